"""The bot ``careful``, which plays Euchre by rules of thumb."""

import functools
from collections.abc import Iterator
from typing import Any

from cardkit import PlayingCard, Rank, Suit, Turn
from cardkit.games.euchre._cards import CARDS, Call, Discard, EuchreTrick, Move, Play
from cardkit.games.euchre._view import EuchreView
from cardkit.tricks import voids

# These numbers were fitted by playing out many deals.
_TO_CALL = 2.05, 1.97, 2.05, 1.93, 1.8, 1.8, 1.8, 1.8  # the tricks needed, by the passes so far
_TO_GO_ALONE = 2.85
_TRUMPS = {9: 0.62, 10: 0.65, 12: 0.68, 13: 0.7, 14: 0.75, 15: 0.8, 16: 1.12}  # by rank in play
_PLAIN = {13: 0.07, 14: 0.42}
_TURNED = -0.62, 0.33, -0.62  # how much of the turned card counts, from the dealer's left


def careful(turn: Turn[Move, EuchreView], /) -> Move:
    """Call with a hand worth over two tricks, and win each trick as cheaply as possible."""
    if len(turn.moves) == 1:
        return turn.moves[0]
    view, me = turn.view, turn.seat
    if (caller := view.caller) is None:
        suits = [move.suit for move in turn.moves if isinstance(move, Call) and not move.alone]
        suit = max(suits, key=lambda suit: _hand_worth(view, suit))
        if (tricks := _hand_worth(view, suit)) < _TO_CALL[view.passes] and "pass" in turn.moves:
            return "pass"
        return Call(suit, alone=tricks >= _TO_GO_ALONE and _can_gain_alone(view, me))
    trick, cards = view.trick, [m.card for m in turn.moves if isinstance(m, Play | Discard)]
    cards.sort(key=lambda card: worth(card, trick.trumps))
    if isinstance(turn.moves[0], Discard):
        return Discard(cards[0])
    if not trick.cards:
        # The callers draw trumps with a bower or three trumps. Otherwise lead the best plain card.
        plain = [card for card in cards if trick.suit_in_play(card) is not trick.trumps]
        is_strong = trick.rank_in_play(cards[-1]) > 14 or len(cards) - len(plain) > 2
        draws_trumps = (
            caller % 2 == me % 2 and is_strong and not _would_draw_only_partners(view, me)
        )
        return Play(cards[-1] if draws_trumps or not plain else plain[-1])
    if trick.winner() % 2 == me % 2:
        return Play(cards[0])
    winners = [card for card in cards if trick.adding(card).winner() == me]
    is_alone = trick.sits_out == (me + 2) % 4
    if winners and is_alone and len(trick.cards) == 1:
        # Alone, every trick counts. So with three top trumps, play one that cannot be beaten.
        best_out = max((worth(card, trick.trumps) for card in _trumps_out(view)), default=0)
        sure = [card for card in winners if worth(card, trick.trumps) > best_out]
        winners = sure if len(sure) > 2 else winners
    return Play((winners or cards)[0])


def _can_gain_alone(view: EuchreView, me: int) -> bool:
    """Say whether this side has a use for four points, and could take all five tricks."""
    is_for_rival = view.passes < 4 and view.dealer % 2 != me % 2
    needs_more = view.target == 1 or view.target - view.points[me % 2] > 2
    return needs_more and not (is_for_rival and view.turned.rank is Rank.JACK)


def _trumps_out(view: EuchreView) -> list[PlayingCard]:
    """Return the trumps that another seat may still hold."""
    gone = {*view.hand, *view.discard, *view.played, *([view.turned] if view.passes >= 4 else [])}
    return [c for c in CARDS if view.trick.suit_in_play(c) is view.trick.trumps and c not in gone]


def _would_draw_only_partners(view: EuchreView, me: int) -> bool:
    """Say whether the partner may hold trumps, while the other side is known to have none."""
    out, trick = _trumps_out(view), view.trick
    holders = {view.dealer} if out == [view.turned] else {0, 1, 2, 3} if out else set()
    holders = {s for s in holders if trick.trumps not in voids(view.tricks, s)}
    return holders - {me, trick.sits_out} == {(me + 2) % 4}


@functools.cache
def worth(card: PlayingCard, trumps: Suit | None) -> float:
    """Guess how many tricks a card is worth. A better card is always worth more."""
    trick = EuchreTrick(0, trumps=trumps)
    rank = trick.rank_in_play(card)
    return _TRUMPS[rank] if trick.suit_in_play(card) is trumps else _PLAIN.get(rank, rank / 1e6)


def _hand_worth(view: EuchreView, trumps: Suit) -> float:
    """Guess how many tricks a hand would take with those trumps, allowing for the turned card."""
    worths, turned = [worth(card, trumps) for card in view.hand], worth(view.turned, trumps)
    if view.passes == 3:
        return sum(worths) - min(worths) + turned
    return sum(worths) + (turned * _TURNED[view.passes] if view.passes < 3 else 0)


def read_bids(view: EuchreView) -> Iterator[tuple[int, Any, float, float]]:
    """Tell ``expert`` what each pass, and then the call, suggests that a hand is worth."""
    turned, is_alone = worth(view.turned, view.turned.suit), view.trick.sits_out is not None
    for passes in range(view.passes + 1):
        extra = turned * _TURNED[passes] if passes < 3 else turned * (passes == 3 < view.passes)
        low, high = _TO_CALL[passes] - extra - 0.4 * (passes == 7), _TO_GO_ALONE - extra
        has_called = passes == view.passes
        least, most = (0, low) if not has_called else (high, 5) if is_alone else (low, high)
        suits = [suit for suit in Suit if (suit is view.turned.suit) == (passes < 4)]
        for suit in [view.trick.trumps] if has_called else suits:
            yield (view.dealer + 1 + passes) % 4, functools.partial(worth, trumps=suit), least, most
