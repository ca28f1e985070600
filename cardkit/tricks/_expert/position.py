"""Turns what a seat sees of a hand of tricks into the numbers that the playouts take."""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any

from cardkit import Rng
from cardkit.script import HAND
from cardkit.script._declarations import OUT
from cardkit.script._fitting import bits_of, fitted
from cardkit.script._kit import kit_of
from cardkit.script._knowledge import Knowledge
from cardkit.tricks._expert import playouts
from cardkit.tricks._expert.bits import array
from cardkit.tricks._expert.deals import MOST_CARDS, Guess
from cardkit.tricks._expert.habits import Pack
from cardkit.tricks._expert.playouts import MOST_SEATS, Contract
from cardkit.tricks._expert.scoring import NotUnderstoodError, Scoring
from cardkit.tricks._rules import LAST_HAND, LEADER, POINTS, TAKEN, TRICKS, TRUMPS, ranking_of
from cardkit.tricks._view import TrickView

_WHENS = [(is_lead, is_first) for is_first in (True, False) for is_lead in (True, False)]
_scoring_of = functools.lru_cache(maxsize=32, typed=True)(Scoring)


@functools.lru_cache(maxsize=64, typed=True)
class _Bits:
    """A bit for each of a game's cards, under one choice of trumps, and its rules on those bits."""

    def __init__(self, game: Any, trumps: Any) -> None:
        ranking, cards = ranking_of(game, trumps), kit_of(game).cards
        suits = sorted(ranking.follow, key=lambda suit: suit == trumps)
        ranked = {(suits.index(ranking.suits[c]), ranking.ranks[c]): c for c in cards}
        if len(ranked) < len(cards) or len(cards) > MOST_CARDS or game.players > MOST_SEATS:
            raise NotUnderstoodError("it has equal cards, or too many cards or players")
        self.of = {ranked[key]: 1 << at for at, key in enumerate(sorted(ranked))}
        self.suits = tuple(self.mask(ranking.follow[suit].allows) for suit in suits)
        self.trumps = self.suits[-1] if trumps is not None and suits[-1] == trumps else 0
        self.points, self.rules, self.opener = [*map(game.points, self.of)], [], 0
        for rule in ranking.rules:
            when = sum(rule.applies(is_lead=a, is_first=b) << n for n, (a, b) in enumerate(_WHENS))
            allowed = self.mask(rule.allows)
            self.rules += when, allowed, self.mask(rule.until) if rule.until else 0
            if rule.when == "first lead" and allowed.bit_count() == 1:
                self.opener = allowed

    def mask(self, test: Callable[[Any], object]) -> int:
        return sum([bit for card, bit in self.of.items() if test(card)])


@functools.lru_cache(maxsize=64)
def _pack(bits: Any, sign: int) -> Pack:
    costs = {1 << at: -sign * points for at, points in enumerate(bits.points) if points}
    bad = [bit for bit in costs if costs[bit] > 0]
    worst = [bit for bit in bad if costs[bit] > 4 * min(map(costs.__getitem__, bad))]
    return Pack(bits.suits, bits.trumps, sum(bad), sum(worst), sum(costs) - sum(bad))


class Position:
    """A hand whose tricks have begun, as one seat knows it. Only that seat's view is read."""

    def __init__(self, view: TrickView[Any], rng: Rng) -> None:
        game, seats = view.game, range(len(view.totals))
        self.me = me = view.seat or 0
        self._bits = bits = _Bits(game, view[TRUMPS])
        self.bit = bits.of.__getitem__
        sizes, allowed = self._read_set_up(view)
        facts = tuple(f for f in view._facts if f[0][0] not in (LEADER, LAST_HAND, TRICKS, POINTS))
        leader = int(view[LEADER])
        self.scoring = scoring = _scoring_of(
            game, sizes[leader], view.totals, view.dealer, facts, view.sheet
        )
        playing = [seat for seat in seats if (OUT, seat) not in dict(facts)]
        known = [own & ~_union(allowed[:at] + allowed[at + 1 :]) for at, own in enumerate(allowed)]
        sides = {seat: sum(1 << s for s in side) for side in kit_of(game).sides for seat in side}
        self.contract = Contract(
            _pack(bits, scoring.sign),
            _union(allowed[seat] for seat in playing),
            bits.opener if allowed[leader] & bits.opener else 0,
            scoring.has_moon,
            len(playing),
            array(bits.rules),
            array([min(playing, key=lambda s: (s - seat - 1) % len(seats)) for seat in seats]),
            array([sides[seat] ^ 1 << seat for seat in seats]),
            array(scoring.wants),
            sum(1 << s for s in seats if sides[s] != 1 << s and not scoring.wants[s] & 1),
            scoring.per_trick,
            array([scoring.units.get(points, 0) for points in bits.points]),
            array(scoring.digits),
        )
        # Go through the tricks so far, to see what each play says about the hidden cards.
        played, had = [*map(self.bit, view.played)], [0] * len(sizes)
        moves = [event for event in view.events if event.kind == "move"]
        for event, card in zip(reversed(moves), reversed(played), strict=False):
            had[event.seat or 0] |= card
            sizes[event.seat or 0] -= 1
        hands = [own & ~sum(played) for own in known]
        hidden = (1 << len(bits.of)) - 1 - sum(hands) - sum(played)
        places = [bit.bit_length() - 1 for bit in bits_of(hidden)]
        odds = array([float(own >> at & 1) for own in allowed for at in range(MOST_CARDS)])
        self.start = array(
            [leader, sizes[leader] + had[leader].bit_count()] + [0] * (playouts.SIZE - 2)
        )
        if played:
            seen = array([*map(int.__or__, hands[:-1], had), hidden])
            playouts.read_plays(self.contract, self.start, array(played), seen, me, odds)
        self.hand, self.out = hands[me], self.contract.live & ~hands[me] & ~sum(played)
        piles = [at for at, size in enumerate(sizes) for _ in range(size - hands[at].bit_count())]
        rows = list(odds) if isinstance(odds, list) else odds.tolist()
        could = [
            sum([1 << n for n in places if rows[at * MOST_CARDS + n]]) for at in range(len(sizes))
        ]
        dealt = fitted([could[at] for at in piles], rng)
        if dealt is None:
            raise NotUnderstoodError("no deal fits the play")
        for at, card in zip(piles, dealt, strict=True):
            hands[at] |= card
        hints = [0.0]
        for seat, worth, least, most in game.hints(view):
            if seat != me:
                worths = [*map(worth, bits.of)]
                total = sum(
                    [worths[bit.bit_length() - 1] for bit in bits_of(hands[seat] | had[seat])]
                )
                hints += seat, least, most, total, total, *worths, *[0] * (MOST_CARDS - len(worths))
        self.guess = Guess(
            array(hands),
            array([card.bit_length() - 1 for card in dealt]),
            array(piles),
            odds,
            array(hints)[1:],
            array([1 + rng.randrange(2**31 - 2)]),
        )
        self.cards_left = int(self.start[playouts.LEFT]) * len(playing)
        takers = int(self.start[playouts.TAKERS])
        self.may_shoot = scoring.has_moon and not takers & ~(1 << me)

    def _read_set_up(self, view: TrickView[Any]) -> tuple[list[int], list[int]]:
        """Return each hand's size before the tricks, and the cards that it could have held.

        After the seats' hands comes one of all the other cards.
        """
        kit = kit_of(view.game)
        knowledge = Knowledge(kit, self.me, None)
        for event in view.events:
            fact = event.value[0] if event.kind == "fact" else None
            if fact == LEADER:
                break
            if fact in (TRICKS, POINTS) or (event.target and event.target[0] == TAKEN):
                raise NotUnderstoodError("something is taken before the first trick")
            if event.source:
                knowledge.learn(event, None)
        knowledge.settle()
        slots = [knowledge.slots.pop((HAND, seat), []) for seat in range(kit.seats)]
        slots.append([slot for place in knowledge.slots.values() for slot in place])
        own = [*map(self.bit, kit.cards)]
        masks = [_union(each) for each in slots]
        return [*map(len, slots)], [
            sum([b for n, b in enumerate(own) if m >> n & 1]) for m in masks
        ]

    def kind_of(self, card: int) -> object:
        """Return the same for any two of this seat's cards that are as good as each other."""
        bits, rivals = self._bits, self.out | int(self.start[playouts.TRICK])
        masks = [card & mask > 0 for mask in (*bits.suits, *bits.rules[1::3], *bits.rules[2::3])]
        return rivals & -card, bits.points[card.bit_length() - 1], *masks

    def use_for_moon(self, card: Any) -> int:
        """Return less for a card that is more in the way of the moon, such as a low penalty."""
        pack, bit = self.contract.pack, self.bit(card)
        suit = next(suit for suit in pack.suits if suit & bit)
        rank, size = (suit & bit - 1).bit_count(), (suit & self.hand).bit_count()
        return rank + 2 * size - 4 * bool(bit & pack.bad & ~pack.worst)

    def try_plans(
        self, plans: Sequence[tuple[int, int, bool]], deals: int
    ) -> tuple[list[float], int]:
        """Return each plan's average lead over some new deals, and how many cards were played."""
        results, size = array([0] * (deals * len(plans))), len(plans)
        flat = array([n for plan in plans for n in plan])
        played = playouts.try_plans(self.contract, self.start, self.guess, self.me, flat, results)
        results = results if isinstance(results, list) else results.tolist()
        paid = [*map(itemgetter(self.me), map(self.scoring.__getitem__, results))]
        return [math.fsum(paid[at::size]) / deals for at in range(size)], played


def _union(masks: Iterable[int]) -> int:
    return functools.reduce(int.__or__, masks, 0)
