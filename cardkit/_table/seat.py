"""One player's place at a table, which gives out only what that player may know."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, cast

from cardkit._drawing.scene import Scene
from cardkit._drawing.scene_parts import seen_from, with_names
from cardkit._play.timeline import Step
from cardkit._play.views import scene_of, text_of
from cardkit._primitives.error_text import listed, whole_number
from cardkit._protocol import M, Outcome, V
from cardkit._protocol.checked_moves import why_refused
from cardkit._protocol.many_moves import frozen, split
from cardkit._protocol.offers import early_moves_of
from cardkit._table.clicks import Clicks
from cardkit._table.early_choices import PER_CHOICE, idle_answer
from cardkit._table.faults import games_own_code
from cardkit._table.hints import Hint
from cardkit._table.look_back import PastMoment, past_moments
from cardkit._table.news import HUMAN
from cardkit._table.requests import make_asked, refuse
from cardkit._table.seat_data import SeatData, move_data, play_data
from cardkit._table.table_state import TableState
from cardkit._table.typed_moves import matching, meant

_STALE = "the table has changed since you chose it"
_TOO_LATE = "too late: play has moved on"
_NO_CHOICE = "there is nothing for you to choose now"


class _Known(NamedTuple):
    """What one seat may know of the position, besides its view."""

    moves: Sequence[Any]
    early: Sequence[Any]
    chosen: str | None
    to_move: int | None
    outcome: Outcome | None


class Seat(Generic[M, V]):
    """One player's place at a `Table`, and all that an app should hand to that player.

    Nothing that a seat gives out, errors included, depends on what its player may not know: other
    hands, other seats' legal or secret moves, the order of the deck, or the seed. The one exception
    is a `hint` that you ask of the solver by name. A seat prints as its view in plain text.
    """

    def __init__(self, table: TableState[M, V], number: int) -> None:
        self._table, self._number, self._lock = table, number, table.timeline.lock
        self._drawn: tuple[Step, Scene] | None = None  # the view's own scene, after that step

    def _known(self) -> _Known:
        """Take from the true position what this seat may know."""
        table, seat = self._table, self._number
        with self._lock, games_own_code():
            state, held = table.timeline.state, table.early_now().held
            moves, outcome = table.standing()
            moves = () if table.stop_now() else moves
            to_move = state.player if moves else None
            may_choose = moves and table.players[seat] == HUMAN and not idle_answer(state)
            return _Known(
                moves=moves if to_move == seat else (),
                early=frozen(early_moves_of(state, seat)) if may_choose else (),
                chosen=held.get(seat),
                to_move=to_move,
                outcome=outcome,
            )

    @property
    def number(self) -> int:
        """Which seat this is, counted from 0."""
        return self._number

    @property
    def made(self) -> int:
        """How many moves have been made. Keep it, and `news` can later tell what has followed."""
        return self._table.timeline.made

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, or ``None`` once play has ended."""
        return self._known().to_move

    def view(self) -> V:
        """Return the game's view for this seat."""
        with self._lock, games_own_code():
            return self._table.timeline.state.view(self._number)

    def legal_moves(self) -> tuple[M, ...]:
        """Return the moves that this seat may make. There are none on another seat's turn.

        Moves from `Group.any_of` come in a sequence that acts as a tuple, without being built.
        """
        return cast("tuple[M, ...]", self._known().moves)

    def early_moves(self) -> Sequence[M]:
        """Return the moves that this seat may `choose` now, whoever's turn it is."""
        return self._known().early

    def matching_moves(self, text: str) -> list[M]:
        """Return the legal moves that some typed text could mean.

        A card or a number is typed whole, and any other word may be cut short or left out. So
        ``4d5c`` matches ``4D to 5C``, and ``s`` matches both ``stand`` and ``split``.
        """
        known = self._known()
        found = matching(text, known.moves, lambda: bool(self._why_refused(text)))
        return found or self._labelled(text, known, known.moves)

    def news(self, since: int = 0) -> list[str]:
        """Return what this seat is told of each move, after the first ``since`` moves."""
        table = self._table
        return table.news[self._number].since(whole_number("since", since), table.company)

    def look_back(self) -> list[PastMoment]:
        """Return the moments of this hand and the last, such as each trick, oldest first.

        Each is as in `as_dict`, with a ``hand`` that is 0 for this hand and 1 for the last.
        """
        with self._lock:
            return past_moments(self._table, self._number)

    def play(self, move: M | str, *, revision: int | None = None) -> M:
        """Make a move, and return it. The bots wait for `Table.advance`.

        Give the move itself, its text, or enough of the text to match only one move. A list such
        as ``qs ks qh`` makes several moves of one kind, and returns the last.

        Pass the ``revision`` that the player was shown, and the move is refused if the table has
        changed since. That stops a double click, or a stale tab, from making a move.
        A refused move raises `IllegalMoveError`, and changes nothing.
        """
        table = self._table
        with self._lock:
            known = self._own_turn(move)
            if revision is not None and revision % PER_CHOICE != table.position:
                refuse(move, _STALE)
            if table.players[self._number] != HUMAN:
                refuse(move, "a bot plays this seat")
            return make_asked(table, self._by_label(move, known), self._why_refused)

    def choose(self, move: M | str | None, *, revision: int | None = None) -> None:
        """Choose one of the `early_moves`, or withdraw a choice with ``None``.

        The table keeps the choice secret, and it can be changed until every person has chosen.
        Then `Table.advance` makes it in its turn. If that is now, it is made at once.

        Other players' moves do not make a ``revision`` stale here. It is refused only if the seat
        has been asked something new since, or has made another choice.
        """
        table, seat = self._table, self._number
        with table.all_or_nothing():
            known, early, text = self._known(), table.early_now(), None
            shown, position = divmod(table.revision() if revision is None else revision, PER_CHOICE)
            if not known.early and not (move is None and known.chosen):
                refuse(move, _TOO_LATE if position < table.position else _NO_CHOICE)
            if move is not None:
                chosen, reason = meant(self._by_label(move, known), known.early, lambda text: None)
                if len(chosen) != 1:
                    refuse(move, reason)
                text = str(chosen[0])
            if not early.asked_at.get(seat, 0) <= position <= table.position:
                refuse(move, _STALE)
            if text == known.chosen:
                return
            made = table.choices.get(seat, 0)
            if not made <= shown <= table.revision() // PER_CHOICE:
                refuse(move, _STALE)
            table.early = early.with_choice(seat, text)
            if text is not None and known.to_move == seat and table.is_everyone_ready():
                self.play(text)
            else:
                table.choices = {**table.choices, seat: (made if revision is None else shown) + 1}

    def hint(self, by: str | None = None, *, early: bool = False) -> Hint[M]:
        """Advise a move. It may take seconds, during which other threads can use the table.

        ``by`` is a bot's name, or ``"solver"`` in a patience. A bot sees only what this seat
        sees, and the solver looks at any hidden cards. By default the advice comes from the
        game's bot ``expert`` if it has one, or else the solver if no card is hidden, or else
        another bot.
        With ``early``, the advice is one of the `early_moves`, whoever's turn it is.
        """
        session, adviser = self._table.session, self._table.adviser
        with self._lock:
            if not early:
                self._own_turn("hint")
            elif not self._known().early:
                refuse("hint", _NO_CHOICE)
            state, history, past = session.state, session.history, self._table.timeline.past()
        # A bot is given only a view and samples.
        if early:
            return adviser.early_hint(by, state, self._number, len(history))
        return adviser.hint(by, state, history, past)

    def scene(self) -> Scene:
        """Return how the table looks from here. A view with no scene gets one from its fields."""
        with self._lock:
            return self._scene(self._known())

    def picture(self) -> str:
        """Return the `scene` as SVG. Each pile and card has the ``id`` that `as_dict` gives it."""
        from cardkit._drawing.pictures import draw_scene

        return draw_scene(self.scene(), with_ids=True)

    def as_dict(self) -> SeatData:
        """Return all that an app needs to draw this seat's table, as plain JSON data.

        The manual's page "Use cardkit in your app" describes each key.
        """
        table, seat = self._table, self._number
        with self._lock:
            scene = self._scene(known := self._known())
            clicks, notice = Clicks(scene), table.early_now().beaten.get(seat)
            return {
                **scene.as_dict(),
                **play_data(table, seat, scene._scores, scene._ending),
                "seat": seat,
                "revision": table.revision(seat),
                "moves": move_data(known.moves, clicks),
                "early": move_data(known.early, clicks),
                "chosen": known.chosen,
                "notice": notice and with_names(notice, table.names),
                "hints": table.adviser.sources(table.timeline.state),
                "can_undo": table.can_undo(),
                "can_redo": table.session.can_redo,
            }

    def __str__(self) -> str:
        with self._lock, games_own_code():
            view = self.view()
            if type(view).__str__ is object.__str__ and scene_of(view):
                return str(self.scene())
            return with_names(text_of(view), self._table.names)

    def _repr_svg_(self) -> str:
        return self.scene()._repr_svg_()

    def _scene(self, known: _Known) -> Scene:
        """Return the view's scene with the players' names, less what does not apply now."""
        table = self._table
        if not self._drawn or self._drawn[0] is not table.timeline.last:
            self._drawn = table.timeline.last, table.scene_of(self.view())
        scene = seen_from(self._drawn[1], self._number, table.names)
        if known.to_move is None:
            scene._hopeless = None
        if not (known.moves or known.early):
            scene._prompt = None
        if not known.outcome:
            scene._ending = None
        if table.stop_now():
            scene._moments = []
        return scene

    def _labelled(self, text: str, known: _Known, moves: Sequence[M]) -> list[M]:
        """Return the moves that some text could mean by their buttons' words, such as "Gin"."""
        with self._lock:
            clicks = Clicks(self._scene(known))
        labels = {clicks.label(str(move)): move for move in split(moves)[0]}
        renamed = [label for label, move in labels.items() if label.lower() != str(move).lower()]
        return [labels[label] for label in matching(text, renamed, lambda: True)]

    def _by_label(self, move: M | str, known: _Known) -> M | str:
        """Return the move that only a label makes clear, or else what was given."""
        moves = known.moves or known.early
        if not isinstance(move, str) or matching(move, moves):
            return move
        if len(found := self._labelled(move, known, moves)) > 1:
            refuse(move, f"it could be {listed(found, ' or ')}")
        return found[0] if found else move

    def _own_turn(self, asked: object) -> _Known:
        if not (known := self._known()).moves:
            whose = with_names(f"it is seat {known.to_move}'s turn", self._table.names)
            refuse(asked, "the game is over" if known.to_move is None else whose)
        return known

    def _why_refused(self, text: str) -> str | None:
        with self._lock, games_own_code():
            is_own_turn = text and self.to_move == self._number
            reason = why_refused(self._table.timeline.state, text) if is_own_turn else None
        return reason and with_names(reason, self._table.names)
