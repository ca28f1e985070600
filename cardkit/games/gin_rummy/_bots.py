"""The bots ``careful`` and ``expert``, which play Gin Rummy by rules of thumb."""

from itertools import combinations

from cardkit import Deck, PlayingCard, Turn
from cardkit.games.gin_rummy._melds import deadwood_without, left_over, melded
from cardkit.games.gin_rummy._view import MOST_TO_KNOCK, Discard, GinRummyView, Knock, Move

_PROMISE = 5.0  # at first, the deadwood that is worth keeping for each card that would make a meld
_GIFT = 5.0  # the deadwood that is worth keeping so as not to give the other seat a meld
_EARLY = 8  # for this many turns, the other seat probably has much deadwood


def careful(turn: Turn[Move, GinRummyView], /) -> Move:
    """Take a card that makes a meld, discard what is high and unpromising, and usually knock."""
    view = turn.view
    if not view.newest:
        is_good = "take" in turn.moves and _is_worth_taking(view, view[MOST_TO_KNOCK])
        return "take" if is_good else turn.moves[-1]
    deadwood, (knock, unmatched) = deadwood_without(view.hand), _best_knock(turn)
    if knock and not (unmatched in (1, 2) and view.turns >= _EARLY and view._has_next_turn):
        return knock
    if knock:
        turn.remark("you could knock, but you are close to gin or an undercut")
    loose, held = set(melded(view.hand).unmatched), _chances(view)
    promise = _PROMISE * (view.in_stock / 30) ** 2  # it fades as the stock runs down

    def cost(move: Discard) -> float:
        """Guess how badly off the hand is after a discard."""
        if move.card not in loose:
            return deadwood[move.card] + 4 * promise
        pairs = [pair for pair in _PARTNERS[move.card] if not loose.isdisjoint(pair)]
        hopes = {card for pair in pairs for card in pair if 0 < held[card] < 1}
        return deadwood[move.card] + promise * len(hopes) + _GIFT * _risk(move.card, held)

    return min([move for move in turn.moves if isinstance(move, Discard)], key=cost)


def expert(turn: Turn[Move, GinRummyView], /) -> Move:
    """Weigh each discard by every draw that could follow, and hold out for gin or an undercut.

    The weights are in points of deadwood. They were tuned by play against ``careful``.
    """
    if not (view := turn.view).newest:
        is_good = "take" in turn.moves and _is_worth_taking(view, most_to_knock=-1)
        return "take" if is_good else turn.moves[-1]
    knock, unmatched = _best_knock(turn)
    if knock and not (unmatched and view.turns >= 6 * (unmatched - 2) and view._has_next_turn):
        return knock
    if knock:
        turn.remark("you could knock, but gin or an undercut is worth waiting for")
    held = _chances(view)
    outs = [c for c in held if 0 < held[c] < 1 and any(map({*view.hand}.issuperset, _PARTNERS[c]))]

    def cost(move: Discard) -> float:
        now, loose = left_over(kept := [card for card in view.hand if card != move.card])
        total = now + 3 * loose + 13 * _risk(move.card, held)
        for then, still_loose in (left_over([*kept, card]) for card in outs):
            if then <= now:
                worth = 1 + 0.1 * (now - then) + 0.3 * (loose - still_loose)
                total -= worth * view.in_stock / 20 + 2.5 * (still_loose < 2)  # that would be gin
        return total

    return min([move for move in turn.moves if isinstance(move, Discard)], key=cost)


def _is_worth_taking(view: GinRummyView, most_to_knock: int) -> bool:
    """Say whether the top discard lowers the deadwood by joining a meld, or allows a knock."""
    hand, top = (*view.hand, view.discards[-1]), view.discards[-1]
    now = (deadwood := deadwood_without(hand)).pop(top)
    least = min(deadwood.values())
    return least < now and (least <= most_to_knock or top not in melded(hand).unmatched)


def _best_knock(turn: Turn[Move, GinRummyView]) -> tuple[Knock | None, int]:
    """Return any knock that keeps the least deadwood, and how many cards it leaves unmatched."""
    knocks = [move for move in turn.moves if isinstance(move, Knock)]
    kept = {knock: left_over({*turn.view.hand} - {knock.card}) for knock in knocks}
    best = min(kept, key=lambda knock: kept[knock][0], default=None)
    return best, kept[best][1] if best else 0


def _chances(view: GinRummyView) -> dict[PlayingCard, float]:
    """Return the chance that the other seat holds each card."""
    theirs = dict.fromkeys(view.seen[int(not view.seat)], 1.0)
    unseen = dict.fromkeys(_PARTNERS, (10 - len(theirs)) / (10 - len(theirs) + view.in_stock))
    return unseen | dict.fromkeys([*view.hand, *view.discards], 0.0) | theirs


def _risk(card: PlayingCard, held: dict[PlayingCard, float]) -> float:
    """Return how many melds the other seat can expect to make with a card."""
    return sum(held[one] * held[other] for one, other in _PARTNERS[card])


def _partners(card: PlayingCard) -> list[tuple[PlayingCard, ...]]:
    """Return each two cards that make a meld with this one."""
    others = [other for other in Deck.standard() if other != card]
    alike = [other for other in others if other.rank is card.rank]
    suit = {other.value - card.value: other for other in others if other.suit is card.suit}
    runs = [(suit[a], suit[b]) for a, b in [(-2, -1), (-1, 1), (1, 2)] if a in suit and b in suit]
    return [*combinations(alike, 2), *runs]


_PARTNERS = {card: _partners(card) for card in Deck.standard()}
