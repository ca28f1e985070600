"""The moves that people have chosen ahead of their turns."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from cardkit._primitives.errors import IllegalMoveError
from cardkit._protocol import AnyState
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.offers import early_moves_of

# A seat's revision counts the changes of position, plus this for each of its own early choices.
# So a request that its own later choice has overtaken is stale, and no other seat can tell.
PER_CHOICE = 10**9


class EarlyChoices(NamedTuple):
    """The choices that are waiting in one position. A change makes a new one."""

    revision: int  # the table's, in that position
    held: Mapping[int, str]  # each seat's choice
    # For each seat that may choose, the revision at which it was first asked. A choice that was
    # made before then is the answer to an earlier question.
    asked_at: Mapping[int, int]

    @classmethod
    def none(cls, state: AnyState, seats: int, revision: int) -> Self:
        """Start afresh in a position, with nothing chosen."""
        asked = [seat for seat in range(seats) if early_moves_of(state, seat)]
        return cls(revision, {}, dict.fromkeys(asked, revision))

    def with_choice(self, seat: int, choice: str | None) -> Self:
        """Set or withdraw one seat's choice."""
        held = {other: text for other, text in self.held.items() if other != seat}
        return self._replace(held=held if choice is None else held | {seat: choice})

    def after(self, mover: int, state: AnyState, seats: int, revision: int) -> Self:
        """Carry the other seats' choices past a move, as long as they can still be made."""
        asked_at = {
            seat: revision if seat == mover else self.asked_at.get(seat, revision)
            for seat in self.none(state, seats, revision).asked_at
        }
        held = {s: text for s, text in self.held.items() if s != mover and _stands(text, state, s)}
        return type(self)(revision, held, asked_at)


def _stands(choice: str, state: AnyState, seat: int) -> bool:
    """Say whether a choice is still on offer, or else is legal."""
    for moves in early_moves_of(state, seat), state.legal_moves() if state.player == seat else ():
        try:
            checked(choice, moves)
        except IllegalMoveError:
            continue
        return True
    return False
