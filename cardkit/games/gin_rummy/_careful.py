"""The bot ``careful``, which plays Gin Rummy by rules of thumb."""

from itertools import combinations

from cardkit import Deck, PlayingCard, Turn
from cardkit.games.gin_rummy._melds import deadwood_without, melded
from cardkit.games.gin_rummy._view import (
    LEFT_IN_STOCK,
    MOST_TO_KNOCK,
    MOST_TURNS,
    Discard,
    GinRummyView,
    Knock,
    Move,
)

_PROMISE = 5.0  # at first, the deadwood that is worth keeping for each card that would make a meld
_GIFT = 5.0  # the deadwood that is worth keeping so as not to give the other seat a meld
_EARLY = 8  # for this many turns, the other seat probably has much deadwood


def careful(turn: Turn[Move, GinRummyView], /) -> Move:
    """Take a card that makes a meld, discard what is high and unpromising, and usually knock."""
    view = turn.view
    if not view.newest:
        return "take" if "take" in turn.moves and _is_worth_taking(view) else turn.moves[-1]
    deadwood = deadwood_without(view.hand)
    if knocks := [move for move in turn.moves if isinstance(move, Knock)]:
        knock = min(knocks, key=lambda move: deadwood[move.card])
        if not _is_worth_waiting(view, knock):
            return knock
        turn.remark("you could knock, but you are close to gin or an undercut")
    loose, theirs = set(melded(view.hand).unmatched), view.seen[1 - turn.seat]
    promise = _PROMISE * (view.in_stock / 30) ** 2  # it fades as the stock runs down
    # The chance that the other seat holds each card that has been seen, and any that has not.
    seen = dict.fromkeys([*view.hand, *view.discards], 0.0) | dict.fromkeys(theirs, 1.0)
    unseen = (10 - len(theirs)) / (10 - len(theirs) + view.in_stock)

    def cost(move: Discard) -> float:
        """Guess how badly off the hand is after a discard."""
        if move.card not in loose:
            return deadwood[move.card] + 4 * promise
        pairs = _PARTNERS[move.card]
        hopes = {c for pair in pairs if not loose.isdisjoint(pair) for c in pair if c not in seen}
        risk = sum(seen.get(one, unseen) * seen.get(other, unseen) for one, other in pairs)
        return deadwood[move.card] + promise * len(hopes) + _GIFT * risk

    return min([move for move in turn.moves if isinstance(move, Discard)], key=cost)


def _is_worth_taking(view: GinRummyView) -> bool:
    """Say whether the top discard lowers the deadwood by joining a meld, or allows a knock."""
    hand, top = (*view.hand, view.discards[-1]), view.discards[-1]
    deadwood = deadwood_without(hand)
    now = deadwood.pop(top)
    least = min(deadwood.values())
    return least < now and (least <= view[MOST_TO_KNOCK] or top not in melded(hand).unmatched)


def _is_worth_waiting(view: GinRummyView, knock: Knock) -> bool:
    """Say whether gin is near, a knock would win little, and there will be another turn."""
    unmatched = melded(card for card in view.hand if card != knock.card).unmatched
    has_time = view.in_stock > LEFT_IN_STOCK + 1 and view.turns < MOST_TURNS - 2
    return len(unmatched) in (1, 2) and view.turns >= _EARLY and has_time


def _partners(card: PlayingCard) -> list[tuple[PlayingCard, ...]]:
    """Return each two cards that make a meld with this one."""
    others = [other for other in Deck.standard() if other != card]
    alike = [other for other in others if other.rank is card.rank]
    suit = {other.value - card.value: other for other in others if other.suit is card.suit}
    runs = [(suit[a], suit[b]) for a, b in [(-2, -1), (-1, 1), (1, 2)] if a in suit and b in suit]
    return [*combinations(alike, 2), *runs]


_PARTNERS = {card: _partners(card) for card in Deck.standard()}
