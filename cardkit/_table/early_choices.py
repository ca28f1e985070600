"""The moves that people have chosen ahead of their turns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from cardkit._primitives.errors import IllegalMoveError
from cardkit._primitives.rng import SeededRng
from cardkit._protocol import AnyState
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.offers import early_moves_of
from cardkit._state.copies import copy_state

# A seat's revision counts the changes of position, plus this for each of its own early choices.
# So a request that its own later choice has overtaken is stale, and no other seat can tell.
PER_CHOICE = 10**9


class EarlyChoices(NamedTuple):
    """The choices that are waiting in one position. A change makes a new one."""

    position: int
    held: Mapping[int, str]  # each seat's choice
    # For each seat that may choose, the position in which it was first asked. A choice that was
    # made before then is the answer to an earlier question.
    asked_at: Mapping[int, int]
    beaten: Mapping[int, str]  # what to tell each seat whose choice another seat made first

    @classmethod
    def none(cls, state: AnyState, seats: int, position: int) -> Self:
        """Start afresh in a position, with nothing chosen."""
        asked = [seat for seat in range(seats) if early_moves_of(state, seat)]
        return cls(position, {}, dict.fromkeys(asked, position), {})

    def with_choice(self, seat: int, choice: str | None) -> Self:
        """Set or withdraw one seat's choice."""
        held = {other: text for other, text in self.held.items() if other != seat}
        return self._replace(held=held if choice is None else held | {seat: choice})

    def after(self, mover: int, move: str, state: AnyState, now: Self, *, is_same: bool) -> Self:
        """Carry the other seats' choices past a move, as long as they can still count.

        ``now`` is a fresh start in the new position. ``is_same`` says if `question` is unchanged.
        """
        position = now.position
        asked_at = {
            seat: self.asked_at.get(seat, position) if is_same and seat != mover else position
            for seat in now.asked_at
        }
        others = {s: text for s, text in self.held.items() if s != mover}
        held = {s: text for s, text in others.items() if is_same and _stands(text, state, s)}
        # A beaten seat is told so until it has something new to decide.
        beaten = {
            seat: told
            for seat, told in self.beaten.items()
            if asked_at.get(seat) != position and (seat != mover or seat in self.held)
        }
        for seat in others.keys() - held.keys():
            if others[seat] == move:
                beaten[seat] = f"Seat {mover} also chose {move}, and comes before you."
        return now._replace(held=held, asked_at=asked_at, beaten=beaten)

    def are_enough(self, state: AnyState, people: Sequence[int]) -> bool:
        """Say whether these choices leave none of those people anything to decide.

        That is so if they have all chosen, or if a choice ends the question before the turn would
        reach the rest, as a call of Cheat does. To find out, the choices are made on a copy.
        """
        undecided = {seat for seat in people if seat in self.asked_at and seat not in self.held}
        if not undecided or idle_answer(state):
            return True
        ahead, done, choice = copy_state(state), set(undecided), ""
        while (seat := ahead.player) not in done and early_moves_of(ahead, seat):
            # A bot is taken to answer as the seat before it did, since its own moves are secret.
            choice = self.held.get(seat, choice)
            try:
                move = checked(choice, ahead.legal_moves())
            except IllegalMoveError:  # as for a pass of three cards, which is three moves
                return False
            ahead.apply(move, SeededRng(0))
            done.add(seat)
            if idle_answer(ahead) or question(ahead) != question(state):
                return True
        return not any(early_moves_of(ahead, seat) for seat in undecided)


def idle_answer(state: AnyState) -> str | None:
    """Return the answer to give for the seat to move, if another's has settled the question.

    Only a script's state says this, where its rules still take an answer from every seat.
    """
    answer = state._idle_answer() if hasattr(state, "_idle_answer") else None
    return None if answer is None else str(answer)


def question(state: AnyState) -> object:
    """Return what changes when a script asks several seats something new, or else ``None``."""
    return getattr(state, "_asking", None)


def _stands(choice: str, state: AnyState, seat: int) -> bool:
    """Say whether a choice can still count, and is on offer or else legal."""
    if idle_answer(state) not in (None, choice):
        return False
    for moves in early_moves_of(state, seat), state.legal_moves() if state.player == seat else ():
        try:
            checked(choice, moves)
        except IllegalMoveError:
            continue
        return True
    return False
