"""Where the parts of a scene go, as text and as a picture: the seats, the scores and the words."""

from collections.abc import Iterable
from typing import Generic, Literal, Protocol, TypeAlias, TypeVar

from cardkit._drawing.blocks import END, MIDDLE, START, Block, beside, in_rows, stacked
from cardkit._drawing.scene_parts import PileData, Role, SceneData, Scores

T = TypeVar("T")

# "round" puts the cards that are played in the middle. "tight" keeps them beside each player, to
# save height. "listed" gives each seat a line.
Seating: TypeAlias = Literal["round", "tight", "listed"]
Look: TypeAlias = Literal["", "name", "label", "marked", "caption"]


class Painter(Protocol[T]):
    """Draws the parts of a scene in one medium."""

    room: int  # the width to keep within
    letter: int  # the width of a letter
    line: int  # the height of a line of text
    line_gap: int  # between cards and the cards below
    blank_line: int  # between the seats and the grid, where the seats are listed
    seating: Seating

    def words(self, text: str, look: Look = "", align: float = START) -> Block[T]:
        """Draw text."""
        ...

    def grid(self, piles: list[PileData]) -> Block[T]:
        """Draw the piles that belong to no seat, with their labels."""
        ...

    def cards(self, pile: PileData) -> Block[T]:
        """Draw a seat's pile, without its label."""
        ...

    def backs(self, pile: PileData) -> Block[T]:
        """Draw a hand that is all face down, in little room."""
        ...

    def track(self, share: float) -> Block[T]:
        """Draw a track, with a peg that has gone that share of the way."""
        ...


def whole_scene(scene: SceneData, painter: Painter[T]) -> Block[T]:
    """Lay out all that a scene says: each moment, and then the table with any prompt or ending."""

    def told(table: SceneData, *texts: str | None) -> Block[T]:
        lines = [line for text in texts for line in (text or "").splitlines()]
        drawn = table_of(table, painter, sheet=True)
        return stacked([drawn, *(painter.words(line, "caption") for line in lines)])

    moments = [told(moment, moment["text"]) for moment in scene["moments"]]
    now = told(scene, scene["ending"] or scene["prompt"])
    return stacked([*moments, now], 2 * painter.line)


def table_of(scene: SceneData, painter: Painter[T], *, sheet: bool) -> Block[T]:
    """Lay out a scene's piles, seats, scores and captions, and if asked its score sheet."""
    return _Table(scene, painter, sheet).block()


class _Table(Generic[T]):
    def __init__(self, scene: SceneData, painter: Painter[T], sheet: bool) -> None:
        self.scene, self.painter, self.gap = scene, painter, 2 * painter.letter
        self.viewer, scores = scene["seat"] or 0, scene["scores"]
        # The totals are shown once: on a track, on the sheet, or else beside the names.
        self.pegged = scores if scores and scores["pegged"] else None
        self.on_sheet = scores if scores and scores["hands"] and sheet else None
        self.by_names = None if self.pegged or self.on_sheet else scores
        self.grid = painter.grid([pile for pile in scene["piles"] if not pile["role"]])
        # Empty places for a trick keep the table still, unless the grid is using the middle.
        is_played = any(p["role"] == "played" and _shows_something(p) for p in scene["piles"])
        self.keeps_places = painter.seating == "round" and (is_played or not self.grid.height)

    def block(self) -> Block[T]:
        painter, scene = self.painter, self.scene
        seats = {pile["seat"] for pile in scene["piles"] if pile["seat"] is not None}
        seats |= {note["seat"] for note in scene["notes"]}
        seats |= set(range(len(self.by_names["totals"]) if self.by_names else 0))
        others = sorted(seats - {self.viewer}, key=lambda seat: (seat < self.viewer, seat))
        foot = [self.viewer] if self.viewer in seats else []
        is_round = painter.seating != "listed" and any(pile["role"] for pile in scene["piles"])
        table = self._round(others, foot) if is_round else self._listed(others, foot)
        tracks = [self._tracks(self.pegged)] if self.pegged else []
        sheet = [self._sheet(self.on_sheet)] if self.on_sheet else []
        captions = [painter.words(caption, "caption") for caption in scene["captions"]]
        align = MIDDLE if is_round else START
        table = stacked([table, *tracks], painter.line_gap, align)
        return stacked([stacked([table, *sheet], painter.line, align), *captions])

    def _round(self, others: list[int], foot: list[int]) -> Block[T]:
        """Seat the others clockwise from the left. If the sides have no room, all sit opposite."""
        painter, gap, is_tight = self.painter, self.gap, self.painter.seating == "tight"
        sides, across = (others[:: len(others) - 1], others[1:-1]) if others[1:] else ([], others)
        in_front = [] if is_tight else [self._piles(seat, "played") for seat in foot]
        if len(across) == 1 and not is_tight:
            top = [self._player(across[0], is_alone=True)]
            centre = self._column([self._piles(across[0], "played"), self.grid, *in_front])
        else:
            top, centre = self._opposite(across), self._column([self.grid, *in_front])
        if sides and (middle := self._between(centre, *sides)).width > painter.room:
            top, centre = self._opposite(others), self._column([self.grid, *in_front])
        elif sides:
            centre = middle
        own = [self._player(seat, is_alone=True) for seat in foot]
        if is_tight:
            own = [self._flowed([*own, *(self._piles(seat, "played") for seat in foot)], 2 * gap)]
        table = self._column([*top, centre, *own])
        # A steady width keeps the middle of the table still while the hands shrink.
        return table.widened(self._usual_width, MIDDLE)

    @property
    def _usual_width(self) -> int:
        return min(self.painter.room, 72 * self.painter.letter)

    def _between(self, centre: Block[T], left: int, right: int) -> Block[T]:
        """Put two seats at the sides, each with what it has played towards the centre."""
        gap, players = 2 * self.gap, [self._player(seat) for seat in (left, right)]
        played = [self._piles(seat, "played") for seat in (left, right)]
        inner = max(block.width for block in played)
        middle = beside(
            [played[0].widened(inner, END), centre, played[1].widened(inner)], gap, MIDDLE
        )
        outer = max((self._usual_width - middle.width) // 2 - self.gap, *(p.width for p in players))
        row = [players[0].widened(outer), middle, players[1].widened(outer, END)]
        return beside(row, self.gap, MIDDLE)

    def _opposite(self, seats: list[int]) -> list[Block[T]]:
        """Return rows of seats, each seat with all of its cards."""
        blocks = []
        for seat in seats:
            both = self._player(seat, is_alone=len(seats) == 1), self._piles(seat, "played")
            is_tight = self.painter.seating == "tight"
            blocks.append(self._flowed(both, self.gap) if is_tight else self._column(both))
        rows = in_rows(blocks, self.painter.room, 2 * self.gap)
        return [beside(row, 2 * self.gap) for row in rows]

    def _player(self, seat: int, *, is_alone: bool = False) -> Block[T]:
        """Draw a name, notes and a hand. For a seat alone in its row, the words share a line."""
        words, notes = self.painter.words, self._notes(seat)
        name, hand = words(self._plate(seat), "name", END * is_alone), self._piles(seat, "hand")
        if is_alone:
            heading = beside([name, words(", ".join(notes), "label")], self.gap)
            return stacked([heading, hand], align=MIDDLE)
        return stacked([name, *(words(note, "label") for note in notes), hand])

    def _piles(self, seat: int, role: Role) -> Block[T]:
        """Draw a seat's piles of one kind side by side, each under its label."""
        blocks = [stacked(self._label_and_cards(pile)) for pile in self._owned(seat, role)]
        return self._flowed(blocks, self.gap)

    def _listed(self, others: list[int], foot: list[int]) -> Block[T]:
        """Give each seat a line, with the viewer's under the grid."""
        painter, letter = self.painter, self.painter.letter
        names = {seat: painter.words(self._plate(seat), "name") for seat in others + foot}
        indent = max((name.width for name in names.values()), default=0)

        def line(seat: int) -> Block[T]:
            piles = [*self._owned(seat, "hand"), *self._owned(seat, "played")]
            parts = [beside(self._label_and_cards(pile, ":"), letter) for pile in piles]
            if notes := self._notes(seat):
                parts.append(painter.words(f"({', '.join(notes)})", "label"))
            rows = in_rows(parts, painter.room - indent - self.gap, self.gap)
            rest = stacked(beside(row, self.gap) for row in rows)
            return beside([names[seat].widened(indent), rest], self.gap)

        above, below = (stacked(map(line, seats)) for seats in (others, foot))
        return stacked([above, self.grid, below], painter.blank_line)

    def _owned(self, seat: int, role: Role) -> list[PileData]:
        return [
            pile
            for pile in self.scene["piles"]
            if (pile["seat"], pile["role"]) == (seat, role)
            and (_shows_something(pile) or (role == "played" and self.keeps_places))
        ]

    def _label_and_cards(self, pile: PileData, colon: str = "") -> list[Block[T]]:
        painter, label = self.painter, pile["short_label"]
        if pile["role"] == "played" and painter.seating != "round":
            label = label or "Played"  # since its place does not show that
        is_hidden = pile["role"] == "hand" and pile["face_down"] and not pile["cards"]
        cards = painter.backs(pile) if is_hidden else painter.cards(pile)
        look: Look = "marked" if pile["marked"] else "label"
        return [painter.words(label + colon, look), cards] if label else [cards]

    def _name(self, seat: int) -> str:
        names = dict(enumerate(self.scene["names"]))
        return "You" if seat == self.scene["seat"] else names.get(seat) or f"Seat {seat}"

    def _plate(self, seat: int) -> str:
        """Name a seat. A viewer with no name is told their number, which the game's words use."""
        names = self.scene["names"]
        is_unnamed = seat == self.scene["seat"] and len(names) > 1 and not names[seat]
        return f"You (seat {seat})" if is_unnamed else self._name(seat)

    def _notes(self, seat: int) -> list[str]:
        notes = [note["text"] for note in self.scene["notes"] if note["seat"] == seat]
        if (scores := self.by_names) and seat < len(scores["totals"]):
            notes.insert(0, f"{scores['label']} {scores['totals'][seat]}")
            if seat == self.viewer and scores["target"] is not None:
                notes.append(f"game to {scores['target']}")
        return notes

    def _tracks(self, scores: Scores) -> Block[T]:
        words, totals, target = self.painter.words, scores["totals"], scores["target"] or 1
        names = stacked(words(self._name(seat), "name") for seat in range(len(totals)))
        tracks = stacked(self.painter.track(min(max(total / target, 0), 1)) for total in totals)
        counts = stacked((words(f"{total} of {target}", "", END) for total in totals), align=END)
        return beside([names, tracks, counts], self.gap)

    def _sheet(self, scores: Scores) -> Block[T]:
        """Give each seat a row and each hand a column. Early hands that do not fit are left out."""
        words, target = self.painter.words, scores["target"]

        def column(head: object, cells: Iterable[object], look: Look, align: float) -> Block[T]:
            lines = [words(str(cell), look, align) for cell in cells]
            return stacked([words(str(head), "label", align), *lines], align=align)

        names = column("Hand", map(self._name, range(len(scores["totals"]))), "name", START)
        head = scores["label"] + ("" if target is None else f" (to {target})")
        totals = column(head, scores["totals"], "name", END)
        hands = [column(number, row, "", END) for number, row in enumerate(scores["hands"], 1)]
        room = self.painter.room - names.width - totals.width - 2 * self.gap
        latest = in_rows(reversed(hands), room, self.gap)[0]
        return beside([names, *reversed(latest), totals], self.gap)

    def _flowed(self, blocks: Iterable[Block[T]], gap: int) -> Block[T]:
        """Put blocks side by side, in as many rows as they need."""
        return self._column(
            beside(row, gap, END) for row in in_rows(blocks, self.painter.room, gap)
        )

    def _column(self, blocks: Iterable[Block[T]]) -> Block[T]:
        return stacked(blocks, self.painter.line_gap, MIDDLE)


def _shows_something(pile: PileData) -> bool:
    return bool(pile["cards"] or pile["face_down"] or pile["short_label"] or pile["marked"])
