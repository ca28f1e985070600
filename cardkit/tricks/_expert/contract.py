"""Puts a game's rules on bitmasks, and finds from its scoring what each seat should want."""

import functools
from typing import Any

from cardkit.script._declarations import OUT
from cardkit.script._kit import Kit
from cardkit.script._round import Start
from cardkit.tricks._expert.bits import array
from cardkit.tricks._expert.deals import MOST_CARDS
from cardkit.tricks._expert.habits import Pack
from cardkit.tricks._expert.playouts import MOST_SEATS, Contract
from cardkit.tricks._expert.scoring import NotUnderstoodError, Scoring
from cardkit.tricks._rules import ranking_of

_WHENS = [(is_lead, is_first) for is_first in (True, False) for is_lead in (True, False)]


class RankedKit(Kit):
    """A game's kit in which each suit's bits run from low to high, with the trumps last."""

    def __init__(self, game: Any, trumps: Any) -> None:
        super().__init__(game)
        ranking = ranking_of(game, trumps)
        suits = sorted(ranking.follow, key=lambda suit: suit == trumps)
        ranked = {(suits.index(ranking.suits[c]), ranking.ranks[c]): c for c in self.cards}
        if not len(ranked) == len(self.cards) <= MOST_CARDS or self.seats > MOST_SEATS:
            raise NotUnderstoodError("it has equal cards, or too many cards or players")
        self.cards = [ranked[key] for key in sorted(ranked)]
        self.copies = {card: 1 << at for at, card in enumerate(self.cards)}
        self.points: list[int] = [*map(game.points, self.cards)]
        self.suits = tuple(self.mask(ranking.follow[suit].allows) for suit in suits)
        self.trumps = self.suits[-1] if trumps is not None and suits[-1] == trumps else 0
        self.rules, self.opener = list[int](), 0
        for rule in ranking.rules:
            when = sum(rule.applies(is_lead=a, is_first=b) << n for n, (a, b) in enumerate(_WHENS))
            self.rules += when, self.mask(rule.allows), self.mask(rule.until) if rule.until else 0
            if rule.when == "first lead" and self.rules[-2].bit_count() == 1:
                self.opener = self.rules[-2]


ranked_kit = functools.lru_cache(maxsize=64, typed=True)(RankedKit)


@functools.lru_cache(maxsize=24)
def terms_of(kit: RankedKit, size: int, *standing: Any) -> tuple[Contract, Scoring]:
    """Return the terms of a hand of so many tricks, given its totals, dealer, facts and sheet."""
    start, seats = Start(kit.game.deck(), (), *standing), range(kit.seats)
    try:
        scoring = Scoring(kit, start, size, per_trick=int(not any(kit.points)))
    except NotUnderstoodError:  # perhaps it counts tricks as well as points
        scoring = Scoring(kit, start, size, per_trick=1)
    costs = {1 << at: scoring.cost * points for at, points in enumerate(kit.points) if points}
    bad = [card for card, cost in costs.items() if cost > 0]
    worst = [card for card in bad if costs[card] > 4 * min(map(costs.__getitem__, bad))]
    playing = [seat for seat in seats if (OUT, seat) not in dict(start.facts)]
    sides, wants = kit.side_of, [*map(scoring.wants, seats)]
    return Contract(
        Pack(kit.suits, kit.trumps, sum(bad), sum(worst), sum(costs) - sum(bad)),
        has_moon=scoring.has_moon,
        playing=len(playing),
        rules=array(kit.rules),
        nexts=array([next((s for s in playing if s > seat), playing[0]) for seat in seats]),
        partners=array([sum(1 << s for s in sides[seat] if s != seat) for seat in seats]),
        wants=array(wants),
        shy=sum(1 << seat for seat in playing if sides[seat][1:] and not wants[seat] & 1),
        per_trick=scoring.per_trick,
        per_card=array([scoring.units.get(points, 0) for points in kit.points]),
        digits=array(scoring.digits),
    ), scoring
