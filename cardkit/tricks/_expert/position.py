"""Turns what a seat sees of a hand of tricks into the numbers that the playouts take."""

import math
from collections.abc import Sequence
from typing import Any

from cardkit import Rng
from cardkit.script import HAND
from cardkit.script._fitting import bits_of, fitted
from cardkit.script._knowledge import Knowledge, _union
from cardkit.tricks._expert.bits import array, listed
from cardkit.tricks._expert.contract import ranked_kit, terms_of
from cardkit.tricks._expert.deals import MOST_CARDS, WARM_UP, Guess
from cardkit.tricks._expert.playouts import LEFT, SIZE, TAKERS, TRICK, read_plays, try_plans
from cardkit.tricks._expert.scoring import NotUnderstoodError
from cardkit.tricks._rules import LAST_HAND, LEADER, POINTS, TAKEN, TRICKS, TRUMPS
from cardkit.tricks._view import TrickView


class Position:
    """A hand whose tricks have begun, as one seat knows it. Only that seat's view is read."""

    def __init__(self, view: TrickView[Any], rng: Rng, advice: Any = None) -> None:
        self._me, self._kit = view.seat or 0, ranked_kit(view.game, view[TRUMPS])
        self.bit, leader = self._kit.copies.__getitem__, int(view[LEADER])
        slots = self._slots(view)
        allowed, size = [*map(_union, slots)], len(slots[leader])
        facts = tuple(f for f in view._facts if f[0][0] not in (LEADER, LAST_HAND, TRICKS, POINTS))
        terms, self.scoring = terms_of(self._kit, size, view.totals, view.dealer, facts, view.sheet)
        live, opener = _union(allowed[:-1]), self._kit.opener & allowed[leader]
        self.contract = terms._replace(live=live, opener=opener)
        self.now = array([leader, size] + [0] * (SIZE - 2))
        self._hints = [hint for hint in advice(view) if hint[0] != self._me] if advice else []
        self.guess = self._guess(view, allowed, [*map(len, slots)], rng)
        self.cards_left = int(self.now[LEFT]) * terms.playing
        self.may_shoot = terms.has_moon and not self.now[TAKERS] & ~(1 << self._me)

    def _slots(self, view: TrickView[Any]) -> list[list[int]]:
        """Return what each card could be as the tricks began: in each hand, and then elsewhere."""
        known = Knowledge(self._kit, self._me, None)
        for event in view.events:
            if (fact := event.kind == "fact" and event.value[0]) == LEADER:
                break
            if fact in (TRICKS, POINTS) or (event.target and event.target[0] == TAKEN):
                raise NotUnderstoodError("something is taken before the first trick")
            if event.source:
                known.learn(event, None)
        known.settle()
        hands = [known.slots.pop((HAND, seat), []) for seat in range(self._kit.seats)]
        return [*hands, [slot for place in known.slots.values() for slot in place]]

    def _guess(self, view: TrickView[Any], allowed: Any, sizes: list[int], rng: Rng) -> Guess:
        """Go through the cards that have been played, and make a first deal of the hidden ones."""
        played, cards = [*map(self.bit, view.played)], self._kit.cards
        had = [own & ~_union(allowed[:at] + allowed[at + 1 :]) for at, own in enumerate(allowed)]
        moves = [(e.seat or 0, e.cards) for e in view.events if e.kind == "move" and e.cards]
        for seat, [card] in moves[len(moves) - len(played) :]:
            had[seat] |= self.bit(card)
        hidden, odds = 2 ** len(cards) - 1 - sum(had), array([1.0] * MOST_CARDS * len(had))
        for seat, given in moves:  # a seat that gives cards away unseen keeps its trumps
            for at in range(len(cards) - self._kit.trumps.bit_count(), len(cards)):
                odds[seat * MOST_CARDS + at] *= 1 + given.count(None) / sizes[seat]
        allowed = array([own & hidden for own in allowed])
        read_plays(self.contract, self.now, array(played), array(had), allowed, odds)
        piles = [at for at, size in enumerate(sizes) for _ in range(size - had[at].bit_count())]
        dealt = fitted([int(allowed[at]) for at in piles], rng) or []
        for at, card in zip(piles, dealt, strict=True):
            had[at] |= card
        hints = [0.0]
        for seat, worth, least, most in self._hints:
            total = math.fsum(map(worth, map(self._kit.card, bits_of(had[seat]))))
            hints += seat, least, most, total, total, *map(worth, cards)
            hints += [0.0] * (MOST_CARDS - len(cards))
        hands, places = [own & ~sum(played) for own in had], [n.bit_length() - 1 for n in dealt]
        deal, seed = (array(hands), array(places), array(piles)), 1 + rng.randrange(2**31 - 2)
        return Guess(*deal, allowed, odds, array(hints)[1:], array([seed]))

    def kind_of(self, card: int) -> object:
        """Return the same for any two of this seat's cards that are as good as each other."""
        kit, held = self._kit, self.guess.hands
        rivals = int(self.contract.live & (sum(held) - held[self._me]) | self.now[TRICK])
        masks = [card & mask > 0 for mask in (*kit.suits, *kit.rules[1::3], *kit.rules[2::3])]
        return rivals & -card, kit.points[card.bit_length() - 1], *masks

    def use_for_moon(self, card: Any) -> int:
        """Return less for a card that is more in the way of the moon, such as a low penalty."""
        pack, bit, hand = self.contract.pack, self.bit(card), int(self.guess.hands[self._me])
        suit = next(suit for suit in pack.suits if suit & bit)
        rank, size = (suit & bit - 1).bit_count(), (suit & hand).bit_count()
        return rank + 2 * size - 4 * bool(bit & pack.bad & ~pack.worst)

    def tried(self, plans: Sequence[tuple[int, int, bool]], deals: int) -> tuple[list[float], int]:
        """Return each plan's average lead over some new deals, and the effort that it took."""
        results, flat = array([0] * deals * len(plans)), array([n for plan in plans for n in plan])
        steps = len(self.guess.hidden) // 2 + 2 + len(self._hints)
        spent = try_plans(self.contract, self.now, self.guess, steps, self._me, flat, results)
        spent += (deals + WARM_UP) * steps * (3 + len(self._hints)) // 5
        scoring, me = self.scoring, self._me
        paid = [scoring[result][me] for result in listed(results)]
        return [math.fsum(paid[at :: len(plans)]) / deals for at in range(len(plans))], spent
