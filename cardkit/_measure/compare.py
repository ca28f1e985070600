"""Sets two bots against each other on the same deals."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from fractions import Fraction
from itertools import product
from typing import Any, Self

import attrs

from cardkit._bots.seating import SeatedBot, find_bot
from cardkit._bots.turn import Bot
from cardkit._measure.comparison import Comparison
from cardkit._measure.intervals import paired
from cardkit._measure.lineup import Lineup
from cardkit._play.deals import game_numbers
from cardkit._primitives.error_text import whole_number
from cardkit._protocol import MOVE_LIMIT, Game, M, Outcome, V
from cardkit._runs.chunks import Workers
from cardkit._runs.driver import drive


@attrs.define
class _Record:
    """Running counts over some deals. Each list is for the first bot and then the second."""

    wins: list[int] = attrs.Factory(lambda: [0, 0])
    unfinished: list[int] = attrs.Factory(lambda: [0, 0])
    leads: Counter[int] = attrs.Factory(Counter)  # the deals, by the first bot's lead in wins

    def add(self, other: Self, /) -> None:
        for side in 0, 1:
            self.wins[side] += other.wins[side]
            self.unfinished[side] += other.unfinished[side]
        self.leads.update(other.leads)


@attrs.frozen
class _PlayBothSides:
    """The task that workers are sent."""

    lineup: Lineup
    rivals: tuple[SeatedBot, SeatedBot]

    def __call__(self, numbers: range) -> _Record:
        record = _Record()
        for number in numbers:
            wins = [0, 0]
            for side, seat, outcome in self._games(number):
                if outcome is None:
                    record.unfinished[side] += 1
                else:
                    wins[side] += seat in outcome.winners
            record.add(_Record(wins, leads=Counter([wins[0] - wins[1]])))
        return record

    def _games(self, number: int) -> Iterator[tuple[int, int, Outcome | None]]:
        """Yield how a deal ends for each side in each seat."""
        seats = range(len(self.lineup.bots))
        played = {}  # with two seats, each game serves both sides
        for side, seat in product((0, 1), seats):
            sides = tuple(side if other == seat else 1 - side for other in seats)
            if sides not in played:
                bots = tuple(self.rivals[index] for index in sides)
                played[sides] = attrs.evolve(self.lineup, bots=bots).play(number)
            yield side, seat, played[sides]


def compare(
    game: Game[Any, M, V],
    first: str | Bot[M, V],
    second: str | Bot[M, V],
    deals: int,
    *,
    seed: int | None = None,
    first_game: int = 1,
    move_limit: int = MOVE_LIMIT,
    workers: Workers = None,
    executor: Executor | None = None,
    progress: Callable[[Comparison], object] | None = None,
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
    numbers = game_numbers(first_game, whole_number("deals", deals, 1))

    def result(played: range, record: _Record) -> Comparison:
        leads = {Fraction(lead, game.players): count for lead, count in record.leads.items()}
        return Comparison(
            game=game,
            bots=(task.rivals[0].name, task.rivals[1].name),
            seed=lineup.seed,
            first_game=played.start,
            deals=len(played),
            wins=(record.wins[0], record.wins[1]),
            unfinished=(record.unfinished[0], record.unfinished[1]),
            difference=paired(leads, max(record.unfinished) / game.players),
        )

    return drive(task, numbers, result, workers=workers, executor=executor, progress=progress)
