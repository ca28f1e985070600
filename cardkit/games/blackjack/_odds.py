"""Calculates what a chart wins in a round from a fresh shoe, over every way the cards can fall.

Here a card is what it counts, with an ace as 1. A shoe is a tuple of how many are left of each.

The order in which unseen cards are dealt makes no difference to any chance. So the dealer's hole
card is drawn last here, and a hand's value leaves out the deals in which it makes a natural: those
are counted once, in `Rounds.payoff`.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from operator import mul
from typing import TypeAlias

from cardkit import ArgumentError
from cardkit.games.blackjack._chart import Chart, basic_chart
from cardkit.games.blackjack._rules import NATURAL_PAYS, Blackjack
from cardkit.games.blackjack._totals import BET, MOST_HANDS

_Shoe: TypeAlias = tuple[int, ...]
_Play: TypeAlias = Callable[[_Shoe, int, bool, bool], float]

CARDS = range(1, 11)
_BUST = 22


def exact_payoff(game: Blackjack, chart: Chart | None = None) -> float:
    """Return a chart's mean payoff in one round from a fresh shoe, as a share of the bet.

    Nothing is sampled: the figure is exact apart from a float's rounding. It takes many seconds.
    The default chart is the game's bot ``basic``. A game of several rounds is refused, and so is a
    subclass of the game or the chart, whose rules this cannot know.
    """
    if type(game) is not Blackjack:
        raise ArgumentError(f"exact_payoff knows only the rules of Blackjack itself, not {game!r}")
    if game.rounds > 1:
        raise ArgumentError(f"exact_payoff is for one round, not {game.rounds}: use simulate")
    chart = basic_chart(game.decks, game.hits_soft_17) if chart is None else chart
    if type(chart) is not Chart:
        raise ArgumentError(f"give a chart as Chart(text), not as a {type(chart).__name__}")
    payoffs = [Rounds(game, up).payoff(chart) for up in CARDS]
    return (sum(payoffs) + 3 * payoffs[-1]) / 13  # four ranks count 10


def _best(hard: int, has_ace: bool) -> int:
    return hard + 10 if has_ace and hard <= 11 else hard


def _without(shoe: _Shoe, card: int) -> _Shoe:
    return (*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:])


def _draws(shoe: _Shoe) -> list[tuple[int, float, _Shoe]]:
    """Return each card that could come next, with its chance and the shoe that it leaves."""
    size = sum(shoe)
    return [(c, shoe[c - 1] / size, _without(shoe, c)) for c in CARDS if shoe[c - 1]]


class _Dealer:
    """Works out how the dealer's hand ends, from one up card, for any shoe.

    The chance of drawing some cards is the same in every order. So each set of cards is listed
    once, sorted, with how many of its orders end the hand. Sets that start alike share the chance
    of that start: each of ``_layers`` lists, for the starts of one length, the index of the start
    that is one card shorter, and then the last card and how many of it came before.
    """

    def __init__(self, up: int, hits_soft_17: bool) -> None:
        growing, ended = Counter[tuple[int, ...]]({(): 1}), Counter[tuple[tuple[int, ...], int]]()
        while growing:
            before, growing = growing, Counter()
            for drawn, orders in before.items():
                hard, has_ace = up + sum(drawn), up == 1 or 1 in drawn
                total = _best(hard, has_ace)
                if total < 17 or (hits_soft_17 and has_ace and hard == 7):
                    growing.update({tuple(sorted((*drawn, card))): orders for card in CARDS})
                elif total != 21 or len(drawn) > 1:
                    ended[drawn, min(total, _BUST)] += orders
        starts = {drawn[:size] for drawn, _ in ended for size in range(len(drawn) + 1)}
        index = {start: at for at, start in enumerate(sorted(starts, key=lambda s: (len(s), s)))}
        self._layers: list[tuple[list[int], list[int]]] = []
        for size in range(1, max(map(len, starts)) + 1):
            layer = [start for start in index if len(start) == size]
            lasts = [10 * (start.count(start[-1]) - 1) + start[-1] - 1 for start in layer]
            self._layers.append(([index[start[:-1]] for start in layer], lasts))
        self._endings = [
            [*zip(*[(index[d], n) for (d, t), n in ended.items() if t == total], strict=True)]
            for total in range(17, _BUST + 1)
        ]

    def __call__(self, shoe: _Shoe) -> list[float]:
        """Return the chances that the dealer ends on 17 to 21, or busts, with no natural."""
        chances, size = [1.0], sum(shoe)
        for drawn, (shorter, lasts) in enumerate(self._layers):
            # Past the last copy of a card, the chance is 0 already, and stays so.
            odds = [(n - before) / (size - drawn) for before in range(drawn + 1) for n in shoe]
            chances += [chances[at] * odds[last] for at, last in zip(shorter, lasts, strict=True)]
        chance = chances.__getitem__
        return [sum(map(mul, map(chance, hands), orders)) for hands, orders in self._endings]


class Rounds:
    """The rounds in which the dealer shows one up card."""

    def __init__(self, game: Blackjack, up: int) -> None:
        self._up, self._column = up, 11 if up == 1 else up
        self._natural_pays = NATURAL_PAYS[game.natural_pays] / BET
        self._shoe = _without((4 * game.decks,) * 9 + (16 * game.decks,), up)
        self._dealer = cache(_Dealer(up, game.hits_soft_17))

    def _natural(self, shoe: _Shoe) -> float:
        """Return the chance that the hole card makes a natural."""
        return shoe[10 - self._up] / sum(shoe) if self._up in (1, 10) else 0

    def _stand(self, shoe: _Shoe, total: int) -> float:
        if total > 21:
            return self._natural(shoe) - 1
        *stands, busts = self._dealer(shoe)
        return busts + sum(p * ((total > t) - (total < t)) for t, p in enumerate(stands, 17))

    def _one_card(self, shoe: _Shoe, hard: int, has_ace: bool) -> float:
        """Return the value of taking one card and then standing."""
        draws = _draws(shoe)
        return sum(
            p * self._stand(rest, _best(hard + c, has_ace or c == 1)) for c, p, rest in draws
        )

    def payoff(self, chart: Chart, pair: int | None = None) -> float:
        """Return the mean payoff, or just the share of it that comes from one pair."""

        @cache
        def play(shoe: _Shoe, hard: int, has_ace: bool, may_double: bool) -> float:
            total = _best(hard, has_ace)
            kind = "soft" if total > hard else "hard"
            code = chart.look_up(kind, total, self._column) if total < 21 else "S"
            if may_double and code[0] == "D":
                return 2 * self._one_card(shoe, hard, has_ace)
            if code in ("S", "Ds"):
                return self._stand(shoe, total)
            draws = _draws(shoe)
            return sum(p * play(rest, hard + c, has_ace or c == 1, False) for c, p, rest in draws)

        payoff = 0.0
        for low, high in [(pair, pair)] if pair else combinations_with_replacement(CARDS, 2):
            rest = _without(self._shoe, low)
            chance = self._shoe[low - 1] / sum(self._shoe) * rest[high - 1] / sum(rest)
            shoe = _without(rest, high)
            if (low, high) == (1, 10):
                value = self._natural_pays * (1 - self._natural(shoe))
            elif low != high or chart.look_up("pair", _best(low, low == 1), self._column) != "P":
                value = play(shoe, low + high, low == 1, True) - self._natural(shoe)
            else:
                value = self._split(shoe, low, play) - self._natural(shoe)
            payoff += chance * value * (1 if low == high else 2)
        return payoff

    def _split(self, shoe: _Shoe, pair: int, play: _Play) -> float:
        """Return what all the hands of a split are worth, splitting again up to four hands."""
        if pair == 1:
            return 2 * self._one_card(shoe, 1, True)

        def hand(shoe: _Shoe, others: int, may_match: bool) -> float:
            """Return one hand's value, over the deals in which ``others`` cards do not match."""
            if others:
                matches = shoe[pair - 1] / sum(shoe)
                excluded = matches and hand(_without(shoe, pair), others - 1, may_match)
                return hand(shoe, others - 1, may_match) - matches * excluded
            return sum(
                p * play(rest, pair + c, c == 1, True)
                for c, p, rest in _draws(shoe)
                if may_match or c != pair
            )

        def hands(shoe: _Shoe, count: int, settled: int) -> float:
            """Deal second cards in turn. ``settled`` hands have had one that does not match."""
            if count in (settled, MOST_HANDS):
                closed = settled and settled * hand(shoe, settled - 1, False)
                return closed + (count > settled and (count - settled) * hand(shoe, settled, True))
            matches = shoe[pair - 1] / sum(shoe)
            again = matches and matches * hands(_without(shoe, pair), count + 1, settled)
            return again + hands(shoe, count, settled + 1)

        return hands(shoe, 2, 0)
