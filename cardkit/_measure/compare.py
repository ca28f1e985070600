"""Sets two bots against each other on the same deals."""

from collections import Counter
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

import attrs

from cardkit._bots.seating import SeatedBot, find_bot
from cardkit._bots.turn import Bot
from cardkit._measure.intervals import Estimate, paired, wilson
from cardkit._measure.lineup import Lineup
from cardkit._play.deals import game_numbers
from cardkit._primitives.error_text import counted, whole_number
from cardkit._protocol import MOVE_LIMIT, Game, M, V
from cardkit._protocol.options import title
from cardkit._runs.chunks import Workers, run_chunks


@attrs.frozen(kw_only=True)
class Comparison:
    """What `compare` found. Each pair is for the first bot and then the second."""

    game: Game[Any, Any, Any]
    """The game that was played."""
    bots: tuple[str, str]
    """The two bots' names."""
    seed: int
    """The seed that reproduces this."""
    deals: int
    """How many deals there were. Each bot played every one from every seat."""
    wins: tuple[int, int]
    """How many games each bot won."""
    unfinished: tuple[int, int]
    """How many of each bot's games reached the move limit."""
    difference: Estimate
    """The first bot's win rate less the second's, paired deal by deal."""

    @property
    def win_rates(self) -> tuple[Estimate, Estimate]:
        """Each bot's share of wins. The games of one deal count as a single trial."""
        seats = self.game.players
        first, second = (
            wilson(wins / seats, self.deals, unfinished / seats)
            for wins, unfinished in zip(self.wins, self.unfinished, strict=True)
        )
        return first, second

    def __str__(self) -> str:
        lines = [f"{title(self.game)}: {counted(self.deals, 'deal')}, seed {self.seed}"]
        for side, rate in enumerate(self.win_rates):
            cut_off = f", {self.unfinished[side]:,} unfinished" if self.unfinished[side] else ""
            lines.append(f"{self.bots[side]} won {self.wins[side]:,}{cut_off}: {rate}")
        return "\n".join([*lines, f"difference: {self.difference}"])


@attrs.frozen
class _PlayBothSides:
    """The task that workers are sent."""

    lineup: Lineup
    rivals: tuple[SeatedBot, SeatedBot]

    def __call__(self, numbers: range) -> Counter[tuple[int, ...]]:
        return Counter(map(self._play, numbers))

    def _play(self, number: int) -> tuple[int, ...]:
        """Return one deal's wins for each side, and then its unfinished games for each."""
        seats = range(len(self.lineup.bots))
        counts = [0, 0, 0, 0]
        played = {}  # with two seats, each game serves both sides
        for side in 0, 1:
            for seat in seats:
                sides = tuple(side if other == seat else 1 - side for other in seats)
                if sides not in played:
                    bots = tuple(self.rivals[index] for index in sides)
                    played[sides] = attrs.evolve(self.lineup, bots=bots).play(number)
                if (outcome := played[sides]) is None:
                    counts[2 + side] += 1
                else:
                    counts[side] += seat in outcome.winners
        return tuple(counts)


def compare(
    game: Game[Any, M, V],
    first: str | Bot[M, V],
    second: str | Bot[M, V],
    deals: int,
    *,
    seed: int | None = None,
    move_limit: int = MOVE_LIMIT,
    workers: Workers = None,
    executor: Executor | None = None,
) -> Comparison:
    """Measure how much more often one bot wins than another, on the same deals.

    On each deal, each bot takes every seat in turn while its rival fills the others. The
    keywords are those of `simulate`.

    >>> from cardkit import load_game
    >>> compare(load_game("one-pile"), "first", "random", 200, seed=1).difference.low > 0
    True
    """
    lineup = Lineup.set(game, "random", seed, None, move_limit)
    task = _PlayBothSides(lineup, (find_bot(game, first), find_bot(game, second)))
    numbers = game_numbers(1, whole_number("deals", deals, 1))
    results = Counter[tuple[int, ...]]()
    with closing(run_chunks(task, numbers, workers=workers, executor=executor)) as chunks:
        for _, counts in chunks:
            results.update(counts)
    totals = [sum(row[column] * count for row, count in results.items()) for column in range(4)]
    leads = Counter[float]()
    for row, count in results.items():
        leads[(row[0] - row[1]) / game.players] += count
    return Comparison(
        game=game,
        bots=(task.rivals[0].name, task.rivals[1].name),
        seed=lineup.seed,
        deals=len(numbers),
        wins=(totals[0], totals[1]),
        unfinished=(totals[2], totals[3]),
        difference=paired(leads, max(totals[2:]) / game.players),
    )
