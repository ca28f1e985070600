"""A described patience's state: its position, and all that cardkit's tools ask of one."""

from collections.abc import Sequence

import attrs

from cardkit.hooks import SlicedSearch
from cardkit.patience._boards import write_board
from cardkit.patience._moves import DEAL, DRAW, AnyMove, Move, NumberedMove
from cardkit.patience._position import Position, tops_of
from cardkit.patience._refusals import fits, place_name, refusal
from cardkit.patience._solvers import search_from
from cardkit.patience._solvers.general import SearchedPosition
from cardkit.patience._view import PatienceView


@attrs.define(kw_only=True)
class PatienceState(Position):
    """A position in a patience that is described by `Rules`, hidden cards included."""

    def view(self, player: int, /) -> PatienceView:
        """Return all that the player has seen."""
        return PatienceView(
            self.rules,
            tuple([column.number_of_face_down for column in self.columns]),
            tuple([column.face_up for column in self.columns]),
            tops_of(self.foundations),
            tops_of(self.cells),
            self.reserve.face_up,
            self.waste.face_up,
            self.stock.face_down if self.stock.seen_by else (),
            len(self.stock),
            self.redeals,
            None if self.stall_limit is None else self.stall_limit - self.stalled,
            most_up=self.most_up,
        )

    def announcement_for_seat(self, move: AnyMove, mover: int, seat: int | None, /) -> str:
        """Tell of a move in a sentence, which names the card that a draw shows."""
        if isinstance(move, Move):
            source = f" from {place_name(move.source)}" if isinstance(move, NumberedMove) else ""
            return f"You move {move.card}{source} to {place_name(move.to)}."
        if move == DRAW:
            return f"You draw {self.waste.top}."
        return "You deal a row." if move == DEAL else "You turn the waste over."

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        """Say why the words that a player typed are not a legal move, if the reason is clear."""
        is_a_move = any(fits(words, move) for move in self.legal_moves())
        return None if is_a_move else refusal(self.view(0), words)

    def as_board(self) -> str:
        """Return the position as a board."""
        return write_board(self)

    def compiled_search(self, max_positions: int, /) -> SlicedSearch[AnyMove] | None:
        """Return the family's compiled search from this position, if it can take it."""
        return search_from(self, max_positions)

    def stand_in(self) -> "PatienceState":
        """Return this position with the family's key and move order, for the general search."""
        return _StandIn.of(self)


@attrs.define(kw_only=True)
class _StandIn(SearchedPosition, PatienceState):
    """A state that also has the search hooks. They count only on a class that names them."""

    key = SearchedPosition.key
    promising_moves = SearchedPosition.promising_moves
    distance_to_win = SearchedPosition.distance_to_win
