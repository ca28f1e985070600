"""A game's exact odds: fractions that print, and convert to JSON."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from textwrap import indent
from typing import Any, Generic

import attrs

from cardkit._bots.turn import Bot
from cardkit._measure.reports import Part, as_html, json_of
from cardkit._primitives.error_text import counted, listed
from cardkit._protocol import AnyGame, Game, M, Outcome, V
from cardkit._protocol.options import title
from cardkit.odds._answers import Chances, as_fraction, percentage, with_decimal


@attrs.frozen(kw_only=True, repr=False)
class ExactOdds:
    """The result of `exact_odds`: each seat's wins, scores and payoffs, as exact fractions."""

    game: Game[Any, Any, Any]
    """The game that was worked out."""
    bots: tuple[str, ...]
    """The name of each seat's bot."""
    win_rates: tuple[Fraction, ...]
    """Each seat's chance of winning."""
    draw_rate: Fraction
    """The chance of a draw."""
    mean_payoffs: tuple[Fraction, ...]
    """Each seat's mean payoff. A float such as 1.2 counts as the simple fraction that it rounds."""
    scores: tuple[Chances[int], ...] = attrs.field(hash=False)
    """For each seat, the chance of each score."""
    positions: int = attrs.field(eq=False)
    """How many different positions were gone through."""
    _first_cards: tuple[str, ...] | None

    @property
    def mean_scores(self) -> tuple[Fraction, ...]:
        """Each seat's mean score."""
        return tuple(scores.mean for scores in self.scores)

    def to_json(self) -> str:
        """Return the result as one JSON object. Each figure has a ``fraction`` and a ``value``."""
        return json_of(
            self,
            ["bots"],
            first_cards=self._first_cards,
            positions=self.positions,
            win_rates=[*map(_as_json, self.win_rates)],
            draw_rate=_as_json(self.draw_rate),
            scores=[{str(n): _as_json(p) for n, p in seat.items()} for seat in self.scores],
            mean_scores=[*map(_as_json, self.mean_scores)],
            mean_payoffs=[*map(_as_json, self.mean_payoffs)],
        )

    def __repr__(self) -> str:
        wins = listed(map(percentage, self.win_rates))
        return f"<{type(self).__name__} of {self._heading()}; wins {wins}>"

    def __str__(self) -> str:
        lines = [self._heading(), *self._remarks()]
        for heading, scores, means in self._seats():
            table = indent(indent(str(scores), "score ", lambda line: line[:3] != "and"), "  ")
            lines += ["", heading, table, *(f"  {line}" for line in means)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        parts: list[Part] = [self._heading(), *self._remarks()]
        for heading, scores, means in self._seats():
            parts += [f"{heading}. The chance of each score:", *scores._with_bars(), *means]
        return as_html(parts)

    def _heading(self) -> str:
        start = f" starting {listed(self._first_cards, ' ')}" if self._first_cards else ""
        return f"{title(self.game)}{start}: exact, from {counted(self.positions, 'position')}"

    def _remarks(self) -> list[str]:
        return []

    def _seats(self) -> Iterator[tuple[str, Chances[int], list[str]]]:
        for seat, bot in enumerate(self.bots):
            means = {"score": self.scores[seat].mean, "payoff": self.mean_payoffs[seat]}
            lines = [f"drawn {_rate(self.draw_rate)}"] if self.draw_rate else []
            lines += [f"mean {n}: {with_decimal(x, f'{float(x):.6g}')}" for n, x in means.items()]
            heading = f"Seat {seat} ({bot}) wins {_rate(self.win_rates[seat])}"
            yield heading, self.scores[seat], lines


@attrs.frozen(kw_only=True, repr=False)
class BestPlay(ExactOdds, Generic[M, V]):
    """The result of `best_play`: the `ExactOdds` of the best way to play, and a bot that does."""

    bot: Bot[M, V] = attrs.field(eq=False)
    """A bot that plays that way, in that game and from those first cards."""

    def _remarks(self) -> list[str]:
        knows = "knows all those first cards from the start, even any that lie face down"
        return [f"The player {knows}."] if self._first_cards else []


def _rate(chance: Fraction) -> str:
    return percentage(chance) if chance in (0, 1) else with_decimal(chance, percentage(chance))


def _as_json(value: Fraction) -> dict[str, object]:
    # Unlike an int, a Decimal may be written out however long it is.
    fraction = f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"
    return {"fraction": fraction, "value": float(value)}


def figures_of(
    game: AnyGame, order: Sequence[Hashable] | None, endings: Mapping[Outcome, Fraction]
) -> dict[str, Any]:
    """Return the fields of a result that follow from the chance of each ending."""
    seats = range(game.players)
    wins, payoffs = [Fraction()] * len(seats), [Fraction()] * len(seats)
    scores: list[dict[int, Fraction]] = [defaultdict(Fraction) for _ in seats]
    for outcome, chance in endings.items():
        for seat in seats:
            wins[seat] += chance * (seat in outcome.winners)
            payoffs[seat] += chance * as_fraction(outcome.payoffs[seat])
            scores[seat][outcome.scores[seat]] += chance
    return {
        "game": game,
        "first_cards": None if order is None else tuple(map(str, order)),
        "win_rates": tuple(wins),
        "draw_rate": sum((p for outcome, p in endings.items() if outcome.drawn), Fraction()),
        "mean_payoffs": tuple(payoffs),
        "scores": tuple(Chances(each.items()) for each in scores),
    }
