"""What a seat at Hearts is told."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardkit.games.hearts._cards import CARDS, HEARTS, POINTS, Pass, Play

if TYPE_CHECKING:
    from cardkit.games.hearts._rules import HeartsState


def announcement(state: HeartsState, move: Pass | Play, mover: int, seat: int | None, /) -> str:
    """Word a move that was just made, with the trick and the hand that it ended."""

    def says(who: int, verb: str) -> str:
        return (
            f"You {verb}" if who == seat else f"Seat {who} {verb}{'es' if verb == 'pass' else 's'}"
        )

    if isinstance(move, Pass):
        told = [f"{says(mover, 'pass')} {move.card if mover == seat else 'a card'}."]
        if state.passed and seat is not None:
            told.append(f"You receive {' '.join(map(str, state.passed[seat - state.passing]))}.")
        return "\n".join(told)
    told = [f"{says(mover, 'play')} {move.card}."]
    if not state.trick.cards:
        trick = (state.tricks or state.last_hand)[-1]
        points = sum(POINTS[card] for card in trick.cards)
        cost = f", with {points} point{'s' * (points > 1)}" if points else ""
        told.append(f"{says(trick.winner(), 'take')} the trick{cost}.")
        if not state.tricks:
            takers = {t.winner() for t in state.last_hand if any(map(POINTS.get, t.cards))}
            if len(takers) == 1:
                told.append(f"{says(takers.pop(), 'shoot')} the moon!")
            told.append(
                f"The hand is over, and the totals are {', '.join(map(str, state.totals))}."
            )
    return " ".join(told)


def refusal(state: HeartsState, words: Sequence[str], /) -> str | None:
    """Say why a card cannot be passed or played."""
    hand, legal = state.hands[state.player], [move.card for move in state.legal_moves()]
    named = [card for word in words for card in CARDS if str(card) == word]
    if card := next((card for card in named if card not in hand), None):
        return f"you do not hold {card}"
    if state.is_passing:
        left = 3 - len(state.chosen[state.player])
        return f"choose {left} more to pass, each a different card" if named else None
    if "pass" in words:
        return "the passing is over"
    if len(named) != 1 or named[0] in legal:
        return "play one card at a time" if len(named) > 1 else None
    led = state.trick.led
    if led is None and not state.tricks:
        return "the first trick starts with 2C"
    if led is not None and legal[0].suit is led:
        return f"you must follow {led.name.lower()}"
    if led is None and named[0].suit is HEARTS:
        return "hearts cannot be led until one has been played"
    return "neither a heart nor QS may be played to the first trick"
