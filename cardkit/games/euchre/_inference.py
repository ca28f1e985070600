"""What the bidding and the play say about the hidden cards, for the bot ``expert``."""

from collections.abc import Callable, Iterator

from cardkit import Turn
from cardkit.games._sampling import Deal, likely_deals
from cardkit.games.euchre import _playouts as quick
from cardkit.games.euchre._bidding import TO_CALL, TO_GO_ALONE, Bidding, without_trumps
from cardkit.games.euchre._cards import SEATS, Move
from cardkit.games.euchre._view import EuchreView

_DISCARD = 4  # the piles of a deal are the four hands, the dealer's discard and the kitty
_VAGUENESS = 35  # how far from the usual strength, in hundredths of a trick, players still call
# How likely a player is to depart from the rules of thumb in each way, beside following them.
_ODD_BID, _ODD_PLAY, _ODD_DISCARD = 0.02, 0.1, 0.05
_TIMID = 0.2  # keeping the partner, with a hand that could go alone


def positions(view: EuchreView, caller: int) -> Iterator[tuple[int, quick.Position, int]]:
    """Yield each play so far, as its seat, the position before it and its card.

    The last one is the play that is to be made now, and its card is 0.
    """
    bits, taken = quick.BITS[view.trick.trumps], [0, 0]
    sits_out = quick.NOBODY if view.trick.sits_out is None else view.trick.sits_out
    unplayed = sum(bits.values()) - (bits[view.turned] if view.passes >= 4 else 0)
    for trick in *view.tricks, view.trick:
        cards = [bits[card] for card in trick.cards]
        for at, (seat, card) in enumerate(zip(trick.seats_in_play(), [*cards, 0], strict=False)):
            before = quick.Position(caller, sits_out, trick.leader, cards[:at], unplayed, *taken)
            yield seat, before, card
            unplayed ^= card
        if trick.is_complete:
            taken[(trick.winner(trick.trumps) - caller) % 2] += 1


def guesses(turn: Turn[Move, EuchreView]) -> Iterator[Deal]:
    """Yield deals, each about as often as it would have led to this bidding and this play."""
    view, bidding = turn.view, Bidding.seen_from(turn.view)
    plays = [] if view.caller is None else list(positions(view, view.caller))[:-1]
    latest_first = [[play[1:] for play in reversed(plays) if play[0] == seat] for seat in SEATS]
    chances_of_bids = [_chance_of_bids(view, bidding, seat) for seat in SEATS]

    def likelihood(pile: int, cards: int) -> float:
        if pile not in SEATS:
            is_good = pile == _DISCARD and cards & (quick.TRUMPS | quick.ACES)
            return _ODD_DISCARD if is_good else 1.0
        chance = 1.0
        for position, card in latest_first[pile]:
            cards |= card
            if quick.usual_card(position, cards) != card:
                chance *= _ODD_PLAY
        return chance * chances_of_bids[pile](cards)

    bits = quick.BITS[view.trick.trumps]
    return likely_deals(turn, lambda s: [*s.hands, s.discard, s.kitty], bits, likelihood)


def _chance_of_bids(view: EuchreView, bidding: Bidding, seat: int) -> Callable[[int], float]:
    """Return how likely a seat was to bid as it did, as a function of its five cards."""
    passes = range((seat - view.dealer - 1) % 4, view.passes, 4)  # those that were this seat's
    trumps = quick.SUITS.index(view.trick.trumps) if view.trick.trumps else None

    def chance_with(hand: int) -> float:
        chance, hand = 1.0, hand if trumps is None else without_trumps(hand, trumps)
        for earlier in passes:
            chance *= _at_least(TO_CALL[earlier], max(bidding.strengths(hand, earlier)))
        if seat != view.caller or trumps is None:
            return chance
        strengths = bidding.strengths(hand, view.passes)
        strength = strengths[trumps]
        chance *= _at_least(strength + _VAGUENESS, max(strengths))  # it named its best suit
        if view.trick.sits_out is not None:
            return chance * (alone := _at_least(strength, TO_GO_ALONE)) * alone
        with_partner = max(_TIMID, _at_least(TO_GO_ALONE, strength))
        return chance * _at_least(strength, TO_CALL[view.passes]) * with_partner

    return chance_with


def _at_least(one: int, other: int) -> float:
    """Return the chance that a player would judge one strength to be at least the other."""
    chance = 0.5 + (one - other) / (2 * _VAGUENESS)
    return 1.0 if chance > 1 else chance if chance > _ODD_BID else _ODD_BID
