"""The result of setting two bots against each other."""

import json
from typing import Any

import attrs

from cardkit._measure.intervals import Estimate, wilson
from cardkit._measure.lineup import sides_of
from cardkit._measure.means import Mean, as_json
from cardkit._primitives.error_text import counted
from cardkit._protocol import Game, teams_of
from cardkit._protocol.options import options_of, title


@attrs.frozen(kw_only=True)
class Comparison:
    """The result of `compare`. In each pair of values, the first bot's comes first."""

    game: Game[Any, Any, Any]
    """The game that was played."""
    bots: tuple[str, str]
    """The two bots' names."""
    seed: int
    """The seed of the deals."""
    first_game: int
    """The number of the first deal."""
    deals: int
    """How many deals there were. Each bot played every one from every seat, or on every side."""
    wins: tuple[int, int]
    """How many games each bot won."""
    unfinished: tuple[int, int]
    """How many of each bot's games reached the move limit."""
    difference: Estimate
    """The first bot's win rate minus the second's, compared deal by deal."""
    mean_payoffs: tuple[Mean, Mean]
    """Each bot's mean payoff per seat and game. A deal with an unfinished game is left out."""
    payoff_difference: Mean
    """The first bot's mean payoff minus the second's, compared deal by deal.

    It is not a lead in the score. Where each of two sides is paid its lead, it is twice the lead.
    """

    @property
    def win_rates(self) -> tuple[Estimate, Estimate]:
        """Each bot's share of wins. The interval counts the games of one deal as one trial."""
        sides = len(sides_of(self.game))
        first, second = (
            wilson(wins / sides, self.deals, unfinished / sides)
            for wins, unfinished in zip(self.wins, self.unfinished, strict=True)
        )
        return first, second

    def to_json(self) -> str:
        """Return the result as one JSON object."""
        fields = attrs.asdict(self, filter=attrs.filters.exclude("game"))
        game = {"game": self.game.name, "options": options_of(self.game)}
        rates = {"win_rates": [attrs.asdict(rate) for rate in self.win_rates]}
        fields["mean_payoffs"] = [as_json(mean) for mean in self.mean_payoffs]
        fields["payoff_difference"] = as_json(self.payoff_difference)
        return json.dumps(game | fields | rates, default=str)

    def __str__(self) -> str:
        start = f", from game {self.first_game}" if self.first_game > 1 else ""
        lines = [f"{title(self.game)}: {counted(self.deals, 'deal')}, seed {self.seed}{start}"]
        names = [f"{bot}'s side" if teams_of(self.game) else bot for bot in self.bots]
        for side, rate in enumerate(self.win_rates):
            cut_off = f", {self.unfinished[side]:,} unfinished" if self.unfinished[side] else ""
            lines.append(f"{names[side]} won {self.wins[side]:,}{cut_off}: {rate}")
        lines += [f"difference: {self.difference}"]
        lines += [
            f"{bot} is paid {mean}" for bot, mean in zip(names, self.mean_payoffs, strict=True)
        ]
        lines += [f"difference in payoff: {self.payoff_difference}"]
        if (sides := len(sides_of(self.game))) == 2:
            lines += ["This is not a lead: if a side is paid its lead, it is twice the lead."]
        elif sides > 2:
            lines += [f"This is not a lead at one table: each bot faced {sides - 1} of the other."]
        return "\n".join(lines)
