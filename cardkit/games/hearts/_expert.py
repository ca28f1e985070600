"""The bot ``expert``, which plays Hearts by trying its moves, and minds the moon."""

import itertools
import operator
from collections.abc import Callable, Iterator
from typing import TypeAlias

import attrs

from cardkit import Turn
from cardkit.games._sampling import Deal, best_option, distinct, each, likely_deals, mask
from cardkit.games.hearts import _playouts as quick
from cardkit.games.hearts._cards import SEATS, Move
from cardkit.games.hearts._playouts import BITS, MOON, QUEEN, Moon
from cardkit.games.hearts._view import HeartsView

_OWN_MOON = 6  # it scores 0, but is worth more than a clean hand, since the others score 26
_NOTICED = 4  # how many scoring cards it expects to take before the others resist its moon
_TWO_OF_CLUBS = 1
# A seat with all the points so far is feared to hold high cards: by this much more for each rank.
_FEARS = list(itertools.accumulate([1.15] * 13 * 12, operator.mul, initial=1.0))

_Plan: TypeAlias = tuple[int, bool]  # the card to pass or play, and whether to try for the moon


@attrs.frozen(kw_only=True)
class Expert:
    """Try each move on guesses at the hidden cards, both to avoid points and to take them all."""

    effort: int = attrs.field(default=16_000, validator=attrs.validators.ge(1))
    """About how many cards to play out, at most, for one decision."""

    def __call__(self, turn: Turn[Move, HeartsView], /) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        moves = {BITS[move.card]: move for move in turn.moves}
        card, for_moon = self._pass(turn) if turn.view.is_passing else self._play(turn, sum(moves))
        if for_moon:
            turn.remark("to try to shoot the moon")
        return moves[card]

    def _pass(self, turn: Turn[Move, HeartsView]) -> _Plan:
        """Choose the next card to pass, by trying a few ways to finish the pass."""
        view, me = turn.view, turn.seat
        hand, count = mask(view.hand, BITS), 3 - len(view.passed)
        dangers, losers = quick.dangers(hand), quick.losers(hand)
        # The most dangerous cards, or with a safer one for the last, or without the first.
        passes = {(dangers[0], False): sum(dangers[:count])}
        for card in dangers[count : count + 3]:
            passes[card, False] = card | sum(dangers[: count - 1])
        if count > 1:
            passes[dangers[1], False] = sum(dangers[1 : count + 1])
        passes[losers[0], True] = sum(losers[:count])

        def after_passing(deal: Deal) -> Deal:
            hands = [deal[seat] | deal[4 + seat] for seat in SEATS]
            given = [deal[4 + me] if s == me else sum(quick.dangers(hands[s])[:3]) for s in SEATS]
            return [hands[seat] ^ given[seat] | given[seat - view.passing] for seat in SEATS]

        def payoff(plan: _Plan, deal: Deal) -> int:
            hands = deal.copy()
            hands[me] ^= passes[plan]
            hands[(me + view.passing) % 4] |= passes[plan]
            position = quick.Position(next(s for s in SEATS if hands[s] & _TWO_OF_CLUBS))
            return _worth(position, hands, (_TWO_OF_CLUBS, plan[1]), me)

        deals = map(after_passing, _guesses(turn))
        return best_option(list(passes), deals, payoff, self.effort // len(BITS))

    def _play(self, turn: Turn[Move, HeartsView], legal: int) -> _Plan:
        view, me = turn.view, turn.seat
        hand, unplayed = mask(view.hand, BITS), quick.DECK ^ mask(view.played, BITS)
        trick = [BITS[card] for card in view.trick.cards]
        position = quick.Position(view.trick.leader, trick, unplayed, view.points)
        usual = quick.usual_card(position, hand, legal)
        # The queen is never the equal of the cards beside her, since she scores.
        cards = distinct(
            [usual, *each(legal)], quick.SUIT_OF, unplayed & ~hand | sum(trick) | QUEEN | QUEEN >> 1
        )
        plans = [(card, False) for card in cards]
        takers = [seat for seat in SEATS if view.points[seat]]
        if not takers:
            plans.append((quick.usual_card(position, hand, legal, for_moon=True), True))
        elif takers == [me]:
            plans += [(card, True) for card in cards]
        suspect = takers[0] if len(takers) == 1 and takers != [me] else None
        # It counts on no help from the other two seats in stopping a moon.
        threat = None if suspect is None else Moon(suspect, [1 if s == me else MOON for s in SEATS])

        def payoff(plan: _Plan, deal: Deal) -> int:
            if threat and MOON in quick.play_out(position, deal, plan[0], threat):
                return -MOON
            return _worth(position, deal, plan, me)

        def fear(pile: int, cards: int) -> float:
            return _FEARS[quick.height(cards)] if pile == suspect else 1.0

        playouts = self.effort // unplayed.bit_count()
        if threat:
            return best_option(plans, _guesses(turn, fear), payoff, playouts // 2)
        return best_option(plans, _guesses(turn), payoff, playouts)


def _guesses(
    turn: Turn[Move, HeartsView], likelihood: Callable[[int, int], float] | None = None
) -> Iterator[Deal]:
    """Yield deals of the four hands, followed by the cards that each seat has put aside to pass."""
    return likely_deals(turn, lambda state: [*state.hands, *state.chosen], BITS, likelihood)


def _worth(position: quick.Position, hands: Deal, plan: _Plan, seat: int) -> int:
    """Play out a seat's plan, and return its payoff."""
    card, for_moon = plan
    points = quick.play_out(
        position, hands, card, Moon(seat, [_NOTICED] * 4) if for_moon else Moon()
    )
    if MOON in points:
        return _OWN_MOON if points[seat] else -MOON
    return -points[seat]
