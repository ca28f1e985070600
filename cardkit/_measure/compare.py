"""Sets two bots against each other on the same deals."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Executor
from fractions import Fraction
from itertools import product
from math import lcm, nan
from typing import Any, Self, TypeAlias

import attrs

from cardkit._bots.seating import SeatedBot, find_bot
from cardkit._bots.turn import Bot
from cardkit._measure.comparison import Comparison
from cardkit._measure.intervals import paired
from cardkit._measure.lineup import Lineup, sides_of
from cardkit._measure.means import Sums
from cardkit._measure.tally import BATCH
from cardkit._play.deals import game_numbers
from cardkit._primitives.error_text import whole_number
from cardkit._protocol import MOVE_LIMIT, Game, M, Outcome, V
from cardkit._runs.chunks import Workers
from cardkit._runs.driver import drive

# One bot's game: which of the two bots it is, the seats that it had, and how the game ended.
_Game: TypeAlias = tuple[int, tuple[int, ...], Outcome | None]


@attrs.define
class _Record:
    """Running counts over some deals. Each list is for the first bot and then the second."""

    wins: list[int] = attrs.Factory(lambda: [0, 0])
    unfinished: list[int] = attrs.Factory(lambda: [0, 0])
    leads: Counter[int] = attrs.Factory(Counter)  # the deals, by the first bot's lead in wins
    # What each bot was paid in a deal, and their difference, over the deals that all finished.
    payoffs: tuple[Sums, ...] = (Sums(),) * 3

    def update(self, other: Self, /) -> None:
        for rival in 0, 1:
            self.wins[rival] += other.wins[rival]
            self.unfinished[rival] += other.unfinished[rival]
        self.leads.update(other.leads)
        self.payoffs = tuple(map(Sums.plus, self.payoffs, other.payoffs))


def _record_of(games: tuple[_Game, ...], count: int) -> _Record:
    """Count that many deals, whose games all ended in these ways."""
    record, wins = _Record(), [0, 0]
    paid: tuple[list[tuple[float, int]], ...] = [], []
    weight = lcm(*(len(side) for _, side, _ in games))  # each side's, shared among its seats
    for rival, side, outcome in games:
        if outcome is None:
            record.unfinished[rival] += count
        else:
            wins[rival] += not outcome.winners.isdisjoint(side)
            paid[rival].extend((outcome.payoffs[seat], weight // len(side)) for seat in side)
    record.wins, record.leads[wins[0] - wins[1]] = [won * count for won in wins], count
    if not any(record.unfinished):
        first, second = (nan if s.has_junk else s.total / s.size for s in map(Sums.of, paid))
        record.payoffs = tuple(Sums.of([(mean, count)]) for mean in (first, second, first - second))
    return record


@attrs.frozen
class _PlayBothSides:
    """The task that workers are sent."""

    lineup: Lineup
    rivals: tuple[SeatedBot, SeatedBot]
    sides: tuple[tuple[int, ...], ...]

    def __call__(self, numbers: range) -> _Record:
        record = _Record()
        for start in range(0, len(numbers), BATCH):
            deals = Counter(tuple(self._games(number)) for number in numbers[start : start + BATCH])
            for games, count in deals.items():
                record.update(_record_of(games, count))
        return record

    def _games(self, number: int) -> Iterator[_Game]:
        """Yield how a deal ends for each bot on each side."""
        seats = range(len(self.lineup.bots))
        played = {}  # with two sides, each game serves both bots
        for rival, side in product((0, 1), self.sides):
            seating = tuple(rival if seat in side else 1 - rival for seat in seats)
            if seating not in played:
                bots = tuple(self.rivals[index] for index in seating)
                played[seating] = attrs.evolve(self.lineup, bots=bots).play(number)
            yield rival, side, played[seating]


def compare(
    game: Game[Any, M, V],
    first: str | Bot[M, V],
    second: str | Bot[M, V],
    deals: int,
    *,
    seed: int | None = None,
    first_game: int = 1,
    deck: Iterable[Hashable] | str | None = None,
    first_cards: Iterable[Hashable] | str | None = None,
    move_limit: int = MOVE_LIMIT,
    workers: Workers = None,
    executor: Executor | None = None,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Measure how much more one bot wins and earns than another, on the same deals.

    On each deal, each bot takes every seat in turn while its rival fills the others. In a game
    with ``teams``, it takes all the seats of each side in turn. The keywords are those of
    `simulate`.

    >>> from cardkit import load_game
    >>> compare(load_game("one-pile"), "first", "random", 200, seed=1).difference.low > 0
    True
    """
    lineup = Lineup.set(game, "random", seed, deck, move_limit, first_cards)
    sides = sides_of(game)
    task = _PlayBothSides(lineup, (find_bot(game, first), find_bot(game, second)), sides)
    numbers = game_numbers(first_game, whole_number("deals", deals, 1))

    def result(played: range, record: _Record) -> Comparison:
        leads = {Fraction(lead, len(sides)): count for lead, count in record.leads.items()}
        paid, rival_paid, gap = (sums.mean(len(played) - sums.size) for sums in record.payoffs)
        return Comparison(
            game=game,
            bots=(task.rivals[0].name, task.rivals[1].name),
            seed=lineup.seed,
            first_game=played.start,
            deals=len(played),
            wins=(record.wins[0], record.wins[1]),
            unfinished=(record.unfinished[0], record.unfinished[1]),
            difference=paired(leads, max(record.unfinished) / len(sides)),
            mean_payoffs=(paid, rival_paid),
            payoff_difference=gap,
        )

    return drive(task, numbers, result, workers=workers, executor=executor, progress=progress)
