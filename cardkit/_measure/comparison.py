"""The result of setting two bots against each other."""

from typing import Any

import attrs

from cardkit._measure.intervals import Estimate, wilson
from cardkit._measure.lineup import sides_of
from cardkit._measure.means import Mean
from cardkit._measure.reports import heading, json_of
from cardkit._primitives.error_text import counted
from cardkit._protocol import Game, teams_of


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
        return json_of(self, [*attrs.fields_dict(Comparison), "win_rates"])

    def __str__(self) -> str:
        lines = [heading(self.game, counted(self.deals, "deal"), [self.seed], self.first_game)]
        names = [f"{bot}'s side" if teams_of(self.game) else bot for bot in self.bots]
        for side, rate in enumerate(self.win_rates):
            cut_off = f", {self.unfinished[side]:,} unfinished" if self.unfinished[side] else ""
            lines.append(f"{names[side]} won {self.wins[side]:,}{cut_off}: {rate}")
        lines += [f"difference: {self.difference}"]
        lines += [
            f"{bot} is paid {mean}" for bot, mean in zip(names, self.mean_payoffs, strict=True)
        ]
        lines += [f"difference in payoff: {self.payoff_difference}"]
        paid, rival_paid = map(float, self.mean_payoffs)
        if (sides := len(sides_of(self.game))) > 2:
            lines += [f"In each game, one of these bots played against {sides - 1} of the other."]
        elif sides == 2 and paid == -rival_paid != 0:
            lines += ["One's gain is the other's loss, so the difference is twice that gain."]
        return "\n".join(lines)
