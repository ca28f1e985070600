"""How a table looks: the piles, the people round them, and what they are told. It has no pixels."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from operator import attrgetter

from cardkit._drawing.scene_parts import (
    Colour,
    Kind,
    Moment,
    Role,
    SceneData,
    SceneParts,
    Scores,
    Spot,
    data_of,
    known_colour,
)
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.errors import ArgumentError

_PLACE = attrgetter("row", "column", "role")


class Scene(SceneParts):
    """A description of a table, which a view returns from its method ``as_scene``.

    A pile either belongs to a seat (`hand` and `played`), or lies in a row and a column of a grid,
    counted from 0 (`stack`, `fan`, `column` and `tile`). A wide pile spreads into the empty places
    to its right. The seats go round the grid, with the viewer's ``seat`` at the foot. A scene
    prints as plain text, and draws itself in a notebook.

    All the piles but `tile` take these arguments:

    - ``cards`` are the face-up cards, with the top one last. A ``None`` among them is skipped.
    - ``face_down`` is how many hidden cards lie under those.
    - ``label`` is written above the pile.
    - ``name`` is the word by which moves call the pile, such as ``"foundation"`` or ``"draw"``.
      It lets a player make those moves by touching the pile.
    - ``marked`` makes the pile stand out.

    In any text, write "Seat 2" for a player. A `Table` puts in that player's name.

    >>> scene = Scene()
    >>> scene.stack(0, 0, face_down=24, label="Stock", name="draw")
    >>> scene.fan(0, 1, ["7H", "2C"], label="Waste")
    >>> scene.caption("One redeal is left.")
    >>> print(scene)
    Stock Waste
    #24   7H 2C
    One redeal is left.
    """

    def __init__(self, *, seat: int | None = None) -> None:
        super().__init__(None if seat is None else _seat_number(seat))

    def stack(
        self,
        row: int,
        column: int,
        cards: Iterable[Hashable] = (),
        *,
        face_down: int = 0,
        label: str = "",
        name: str = "",
        marked: bool = False,
        takes: Iterable[Hashable] | None = None,
    ) -> None:
        """Add a squared-up pile. It shows its top card, or else how many lie face down.

        Where piles share a name, ``takes`` tells them apart. It lists the only cards that a move
        can put on this one, such as the next card of a foundation.
        """
        top = [card for card in cards if card is not None][-1:]
        self._add("stack", row, column, top, 0 if top else face_down, label, name, marked)
        if takes is not None:
            self._takes[self._piles[-1].id] = set(map(str, takes))

    def fan(
        self,
        row: int,
        column: int,
        cards: Iterable[Hashable] = (),
        *,
        face_down: int = 0,
        label: str = "",
        name: str = "",
        marked: bool = False,
    ) -> None:
        """Add a pile that is spread to the right, such as a hand."""
        self._add("fan", row, column, cards, face_down, label, name, marked)

    def column(
        self,
        row: int,
        column: int,
        cards: Iterable[Hashable] = (),
        *,
        face_down: int = 0,
        label: str = "",
        name: str = "",
        marked: bool = False,
    ) -> None:
        """Add a pile that is spread downwards."""
        self._add("column", row, column, cards, face_down, label, name, marked)

    def tile(
        self, row: int, column: int, card: Hashable = None, *, face_down: bool = False
    ) -> None:
        """Add one place of a layout in which cards overlap, such as a pyramid.

        Here ``column`` counts half cards, and each row of tiles half covers the row before it.
        A tile with no card keeps its place, and nothing is drawn there.
        """
        self._add("tile", row, column, [] if face_down else [card], int(face_down))

    def hand(
        self,
        seat: int,
        cards: Iterable[Hashable] = (),
        *,
        face_down: int = 0,
        label: str = "",
        name: str = "",
        marked: bool = False,
    ) -> None:
        """Add cards that a seat holds. Call it again for each further group, such as a meld."""
        self._add("fan", 0, 0, cards, face_down, label, name, marked, seat, "hand")

    def played(
        self,
        seat: int,
        cards: Iterable[Hashable] = (),
        *,
        face_down: int = 0,
        label: str = "",
        name: str = "",
        marked: bool = False,
    ) -> None:
        """Add cards that lie in front of a seat, such as its card in a trick."""
        self._add("fan", 0, 0, cards, face_down, label, name, marked, seat, "played")

    def note(self, seat: int, text: str) -> None:
        """Add a word or two beside a seat's name, such as ``"dealer"``. Empty text is skipped."""
        self._notes += [(_seat_number(seat), line.strip()) for line in str(text).splitlines()]

    def mark(self, cards: Iterable[Hashable]) -> None:
        """Make these cards stand out wherever they show, such as those just received."""
        if isinstance(cards, str):
            raise ArgumentError(f"mark takes a list of cards, not the text {quoted(cards)}")
        self._marked.update(cards)

    def prompt(self, text: str) -> None:
        """Say what is asked of the player, such as "Discard one card.".

        It is shown in place of "Your turn", and only while the player has something to choose.
        """
        self._prompt = str(text) or None

    def scores(
        self,
        totals: Iterable[int],
        *,
        hands: Iterable[Iterable[int]] = (),
        target: int | None = None,
        label: str = "Score",
        pegged: bool = False,
    ) -> None:
        """Give each seat's score so far. Partners each have their side's.

        Args:
            totals: A number for each seat.
            hands: For the score sheet, what each seat scored in each finished hand.
            target: The score that ends the game.
            label: What is counted, such as ``"Chips"``.
            pegged: Whether to draw the totals as pegs on a track, which ends at the target.
        """
        totals, rows = list(map(int, totals)), [list(map(int, row)) for row in hands]
        if any(len(row) != len(totals) for row in rows):
            raise ArgumentError(f"each hand needs a score for each of the {len(totals)} seats")
        if pegged and target is None:
            raise ArgumentError("scores that are pegged need a target, where the track ends")
        target = None if target is None else whole_number("target", target)
        self._scores = Scores(
            totals=totals, hands=rows, target=target, label=str(label), pegged=bool(pegged)
        )

    def moment(self, text: str, *, wait: bool = False) -> Scene:
        """Add a moment that the last move passed through, and return an empty scene to draw it on.

        A full trick is one: the rules clear it at once, but players need to see it. Moments are
        shown in order, each with its text, before this scene. Each is held for a beat or, with
        ``wait``, until the player goes on.
        """
        then = Scene(seat=self._seat)
        then._faces = self._faces
        self._moments.append(Moment(str(text), bool(wait), then))
        return then

    def ending(self, reason: str) -> None:
        """Say why the game ended. It is shown in place of a bare score, once the game is over."""
        self._ending = str(reason) or None

    def caption(self, text: str) -> None:
        """Add a line of text under the table."""
        self._captions += text.splitlines()

    def face(self, card: Hashable, text: str, colour: Colour = "black") -> None:
        """Say how to draw a card of your own kind, which is otherwise drawn as its ``str``.

        ``text`` is printed on the card, and looks best with one or two characters. ``colour`` is
        black, red, blue, green, yellow, orange or purple.
        """
        self._faces[card] = str(text), known_colour(colour)

    def amount(self, label: str, amount: int) -> None:
        """Offer one size of an `Amount` as a button, such as ``scene.amount("Pot", 30)``."""
        self._amounts.append((str(label), whole_number("amount", amount)))

    def call_move(self, move: object, label: str) -> None:
        """Show a move by other words than its text, such as "Gin with 7H" for ``knock 7H``.

        Players may type either.
        """
        self._labels[str(move)] = str(label)

    def safe_move(self, move: object) -> None:
        """Mark a move that can never hurt, such as putting up an ace.

        A `Table` with ``safe_moves`` turned on makes it for the player, if it is legal.
        """
        self._safe_moves.append(str(move))

    def hopeless(self, reason: str) -> None:
        """Tell the player, in a sentence, why the game can no longer be won.

        The terminal and the browser show it, and offer to undo or to start a new game.
        """
        self._hopeless = str(reason)

    def as_dict(self) -> SceneData:
        """Return all that the scene says as plain JSON data, for code that draws it."""
        return data_of(self)

    def _add(
        self,
        kind: Kind,
        row: int,
        column: int,
        cards: Iterable[Hashable],
        face_down: int,
        label: str = "",
        name: str = "",
        marked: bool = False,
        seat: int = 0,
        role: Role | None = None,
    ) -> None:
        place = whole_number("row", row), whole_number("column", column, 0, 99)
        if not role and (*place, None) in map(_PLACE, self._piles):
            raise ArgumentError(f"row {row}, column {column} of the scene already has a pile")
        shown = tuple([card for card in cards if card is not None])
        hidden, pile_id = whole_number("face_down", face_down), f"p{len(self._piles)}"
        owner = _seat_number(seat) if role else None
        self._piles.append(
            Spot(
                pile_id,
                kind,
                *place,
                str(label),
                str(name),
                hidden,
                shown,
                bool(marked),
                owner,
                role,
            )
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scene):
            return NotImplemented
        # Who is looking makes no difference to a scene without people.
        unseated = {"_seat": None, "_names": ()} if not any(p.role for p in self._piles) else {}
        return vars(self) | unseated == vars(other) | unseated

    def __str__(self) -> str:
        from cardkit._drawing.scene_text import PLAIN, lines_of

        return "\n".join(
            "".join(text for text, _ in line).rstrip() for line in lines_of(self, PLAIN)
        )

    def _repr_svg_(self) -> str:
        from cardkit._drawing.pictures import draw_scene

        return draw_scene(self)


def _seat_number(seat: int) -> int:
    return whole_number("seat", seat, 0, 99)
