"""What the player of blackjack sees, and is told."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from cardkit import PlayingCard, Scene
from cardkit.games.blackjack._totals import MOST_HANDS, count

if TYPE_CHECKING:
    from cardkit.games.blackjack._rules import BlackjackState


@attrs.frozen
class BlackjackView:
    """What the table shows."""

    hand: tuple[PlayingCard, ...]
    """The hand being played; empty once the round is over."""
    total: int
    """Its best total."""
    is_soft: bool
    """Whether that counts an ace as 11."""
    dealer: tuple[PlayingCard, ...]
    """The dealer's face-up cards, starting with the up card."""
    hands: tuple[tuple[PlayingCard, ...], ...]
    """All the player's hands."""
    bets: tuple[int, ...]
    """The chips on each."""
    current: int | None
    """The index of the hand being played."""
    discards: tuple[PlayingCard, ...]
    """The cards of earlier rounds, since the last shuffle."""
    in_shoe: int
    """How many cards are in the shoe."""
    rounds_left: int
    """How many rounds are still to start."""
    chips: int
    """What the rounds that are over have won."""

    def as_scene(self) -> Scene:
        """Lay out the dealer's cards, with the player's hands below."""
        scene = Scene()
        scene.stack(0, 0, face_down=self.in_shoe, label="Shoe")
        scene.fan(
            0, 1, self.dealer, face_down=len(self.hand[:1]), label=f"Dealer: {_worded(self.dealer)}"
        )
        for index, (hand, bet) in enumerate(zip(self.hands, self.bets, strict=True)):
            mark = "> " if index == self.current and len(self.hands) > 1 else ""
            scene.fan(
                1 + index // 2,
                1 + index % 2 * 3,
                hand,
                label=f"{mark}You: {_worded(hand)}, bet {bet}",
            )
        if self.rounds_left or self.chips:
            scene.caption(f"Chips: {self.chips:+}    Rounds left: {self.rounds_left}")
        return scene

    def __str__(self) -> str:
        return str(self.as_scene())


def view_for_seat(state: BlackjackState, seat: int, /) -> BlackjackView:
    """Return all that the player has seen."""
    hands = tuple([hand.face_up for hand in state.hands])
    hand = () if state.current is None else hands[state.current]
    return BlackjackView(
        hand,
        *count(hand),
        state.dealer.face_up,
        hands,
        tuple(state.bets),
        state.current,
        state.discards.face_up,
        len(state.shoe),
        state.rounds_left,
        state.chips,
    )


def announcement(state: BlackjackState, move: str, mover: int, seat: int | None, /) -> str:
    """Word a move, with how the round came out if it is over."""
    told = "A new round is dealt." if move == "deal" else f"You {move}."
    if state.current is None:
        ours = " and ".join(_worded(hand.face_up) for hand in state.hands)
        result = (
            f"you {'win' if state.won > 0 else 'lose'} {abs(state.won)}" if state.won else "a push"
        )
        ours = "a natural" if move == "deal" and ours == "21" else ours
        told += f" You have {ours}, and the dealer {_worded(state.dealer.face_up)}: {result}."
    return told


def refusal(state: BlackjackState, words: Sequence[str], /) -> str | None:
    """Say why a move is not open."""
    moves = [move for move in ("deal", "double", "split") if words and move.startswith(words[0])]
    if state.current is None:
        return "the round is over: deal the next"
    if "double" in moves:
        return "only a hand of two cards can be doubled"
    if "split" in moves and len(state.hands) == MOST_HANDS:
        return f"there can be no more than {MOST_HANDS} hands"
    if "split" in moves:
        return "only two cards of equal value can be split"
    return "this round is not over yet" if moves else None


def _worded(cards: Sequence[PlayingCard]) -> str:
    points, is_soft = count(cards)
    if points > 21:
        return f"{points} (bust)"
    return f"soft {points}" if is_soft and len(cards) > 1 and points < 21 else str(points)
