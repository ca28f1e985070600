"""A simulation's result: counts that print, convert to JSON and merge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import attrs

from cardkit._measure.intervals import Estimate, percentages, wilson
from cardkit._measure.lineup import Lineup, sides_of
from cardkit._measure.means import Mean, Sums, brief
from cardkit._measure.reports import Bar, Heading, Part, as_html, as_text, heading, json_of
from cardkit._measure.tally import Tally
from cardkit._primitives.error_text import counted, listed, shortened
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol import Game

_Scores: TypeAlias = tuple[tuple[int, int], ...]  # each of a seat's scores, with how often it came

_HEADINGS = "seat", "bot", "wins", "win rate", "mean score", "mean payoff"
_MOST_ROWS = 15  # of scores


class _Run(NamedTuple):
    seed: int
    first_game: int
    games: int


@attrs.frozen(kw_only=True, repr=False)
class Simulation:
    """The result of `simulate`: each seat's wins, scores and payoffs.

    Two results are equal if they cover the same games and have the same counts.
    """

    game: Game[Any, Any, Any]
    """The game that was played."""
    bots: tuple[str, ...]
    """The name of each seat's bot."""
    wins: tuple[int, ...]
    """How many games each seat won."""
    draws: int
    """How many games ended in a draw."""
    unfinished: int
    """How many games reached the move limit. They are left out of wins, scores and means."""
    _scores: tuple[_Scores, ...]
    _payoffs: tuple[Sums, ...]
    _lengths: Sums = attrs.field(eq=False)
    _runs: tuple[_Run, ...]
    _deck: tuple[str, ...] | None
    _first_cards: tuple[str, ...] | None
    _move_limit: int
    _settings: tuple[str | None, ...] = attrs.field(eq=False)  # each bot's, from `settings_of`

    @property
    def seed(self) -> int | None:
        """The run's seed, or ``None`` if runs with different seeds were merged."""
        seeds = {run.seed for run in self._runs}
        return seeds.pop() if len(seeds) == 1 else None

    @property
    def games(self) -> int:
        """How many games were played, finished or not."""
        return sum(run.games for run in self._runs)

    @property
    def scores(self) -> tuple[Counter[int], ...]:
        """For each seat, how many games ended with each score."""
        return tuple(Counter(dict(counts)) for counts in self._scores)

    @property
    def win_rates(self) -> tuple[Estimate, ...]:
        """Each seat's share of wins, with its 95% Wilson interval.

        The interval allows for each unfinished game being either won or lost.
        """
        return tuple(wilson(wins, self.games, self.unfinished) for wins in self.wins)

    @property
    def mean_scores(self) -> tuple[Mean, ...]:
        """Each seat's mean score, over the games that finished."""
        return tuple(Sums.of(counts).mean(self.unfinished) for counts in self._scores)

    @property
    def mean_payoffs(self) -> tuple[Mean, ...]:
        """Each seat's mean payoff, over the games that finished."""
        return tuple(sums.mean(self.unfinished) for sums in self._payoffs)

    @property
    def mean_length(self) -> Mean | None:
        """How many moves a finished game took, by all seats together.

        It is ``None`` if no game finished, or if a kernel played any, since kernels do not count
        moves. So it has no part in equality or in the JSON, which never depend on the engine.
        """
        is_whole = 0 < self._lengths.size == self.games - self.unfinished
        return self._lengths.mean(self.unfinished) if is_whole else None

    def merge(self, other: Simulation) -> Simulation:
        """Return one result for this run and another.

        The runs must have the same game, options, bots, given cards and move limit, and no deal
        in common; otherwise this raises `ArgumentError`. Bots are compared by their names and
        settings, though not by their code. A bot that cannot be compared is refused: a lambda, or
        one that holds anything but plain data, such as a model.
        """
        for field in "game", "bots", "_deck", "_first_cards", "_move_limit":
            if (mine := getattr(self, field)) != (theirs := getattr(other, field)):
                name = field.replace("_", " ").strip()
                raise ArgumentError(f"cannot merge runs that differ in {name}: {mine} and {theirs}")
        for bot, ours, others in zip(self.bots, self._settings, other._settings, strict=True):
            if ours is None or others is None:
                raise ArgumentError(
                    f"cannot merge: there is no telling whether the bot {bot} was the same in both "
                    "runs; make it a named function, or a partial or attrs class of plain data"
                )
            if ours != others:
                both = f"{shortened(ours)} and {shortened(others)}"
                raise ArgumentError(f"cannot merge runs that differ in bots' settings: {both}")
        tally = self._tally()
        tally.update(other._tally())
        return attrs.evolve(self, runs=_joined(self._runs + other._runs), **_counts(tally))

    def to_json(self) -> str:
        """Return the result as one JSON object."""
        means = "mean_scores", "mean_payoffs"
        return json_of(
            self,
            ["bots", "seed", "games", "unfinished", "wins", "win_rates", "draws", *means],
            scores=[dict(counts) for counts in self._scores],
            runs=[run._asdict() for run in self._runs],
            deck=self._deck,
            move_limit=self._move_limit,
            first_cards=self._first_cards,
        )

    def _tally(self) -> Tally:
        counts = self._payoffs, self._lengths, self.unfinished, self.draws
        return Tally(list(self.wins), list(self.scores), *counts)

    def __repr__(self) -> str:
        return f"<Simulation of {self._heading()}; wins {self.wins}>"

    def __str__(self) -> str:
        return "\n\n".join(map(as_text, self._report()))

    def _repr_html_(self) -> str:
        return as_html(self._report())

    def _heading(self) -> str:
        played = counted(self.games, "game") + (" of one given deal" if self._deck else "")
        played += f" starting {listed(self._first_cards, ' ')}" if self._first_cards else ""
        seeds = [*dict.fromkeys(run.seed for run in self._runs)]
        text = heading(self.game, played, seeds, 1 if self._runs[1:] else self._runs[0].first_game)
        if self.unfinished:
            text += f", {self.unfinished:,} unfinished after {counted(self._move_limit, 'move')}"
        return text

    def _report(self) -> list[Part]:
        top, rows = [self._heading()], self._rows()
        if length := self.mean_length:
            top.append(f"Moves in a game: {brief(length)}")
        if self.draws:
            top.append(f"Drawn {self.draws:,}: {wilson(self.draws, self.games, self.unfinished)}")
        seats: list[Sequence[str]] = [[*map(Heading, _HEADINGS)]]
        for name, side in rows.items():
            seat, bots = side[0], " and ".join(dict.fromkeys(self.bots[n] for n in side))
            rate, low, high = percentages(self.win_rates[seat])
            means = brief(self.mean_scores[seat]), brief(self.mean_payoffs[seat])
            seats.append([name, bots, f"{self.wins[seat]:,}", f"{rate} ({low} to {high})", *means])
        note = "The ranges are 95% intervals."
        note += " The means leave out the unfinished games." if self.unfinished else ""
        scores = {name: self._scores[side[0]] for name, side in rows.items()}
        return ["\n".join(top), seats, _score_table(scores, self.games), note]

    def _rows(self) -> dict[str, tuple[int, ...]]:
        """Name the seats of each row of the report. Partners with the same results share a row."""
        results = list(zip(self.wins, self._scores, map(str, self.mean_payoffs), strict=True))
        rows: list[tuple[int, ...]] = []
        for side in sides_of(self.game):
            rows += [side] if len({results[seat] for seat in side}) == 1 else zip(side)
        return {"+".join(map(str, seats)): seats for seats in rows}


def result_of(
    lineup: Lineup, settings: tuple[str | None, ...], numbers: range, tally: Tally
) -> Simulation:
    """Freeze the tally of those games."""
    stacked = None if lineup.order is None else tuple(map(str, lineup.order))
    return Simulation(
        game=lineup.game,
        bots=tuple(bot.name for bot in lineup.bots),
        runs=(_Run(lineup.seed, numbers.start, len(numbers)),),
        deck=stacked if lineup.is_one_deal else None,
        first_cards=None if lineup.is_one_deal else stacked,
        move_limit=lineup.move_limit,
        settings=settings,
        **_counts(tally),
    )


def _counts(tally: Tally) -> dict[str, Any]:
    scores = tuple(tuple(sorted(counts.items())) for counts in tally.scores)
    return attrs.asdict(tally, recurse=False) | {"wins": tuple(tally.wins), "scores": scores}


def _joined(runs: Iterable[_Run]) -> tuple[_Run, ...]:
    joined: list[_Run] = []
    for run in sorted(runs):
        last = joined[-1] if joined and joined[-1].seed == run.seed else None
        if last is None or last.first_game + last.games < run.first_game:
            joined.append(run)
        elif last.first_game + last.games == run.first_game:
            joined[-1] = last._replace(games=last.games + run.games)
        else:
            raise ArgumentError(
                f"cannot merge: both runs hold game {run.first_game} with seed {run.seed}, which "
                "would count twice; use another seed or a later first_game"
            )
    return tuple(joined)


def _score_table(scores: dict[str, _Scores], games: int) -> Part:
    """Give each seat's share of games with each score. Many scores are grouped in round ranges."""
    seen = sorted({score for counts in scores.values() for score, _ in counts})
    width, lows = 1, {score: score for score in seen}
    widths = (step * 10**power for power in count() for step in (2, 5, 10))
    while len({*lows.values()}) > _MOST_ROWS:
        width = next(widths)
        lows = {score: score // width * width for score in seen}
    rows = {low: [0] * len(scores) for low in lows.values()}
    for column, counts in enumerate(scores.values()):
        for score, times in counts:
            rows[lows[score]][column] += times
    headings = "score", *(f"seat {name}" for name in scores), ""
    table: list[Sequence[str | Bar]] = [[*map(Heading, headings)]]
    for low, row in rows.items():
        label = f"{low} to {low + width - 1}" if width > 1 else str(low)
        bar = Bar(0 if row[1:] else row[0] / max(rows.values())[0])
        table.append([label, *(f"{times / games:.2%}" if times else "-" for times in row), bar])
    return table if rows else "No game finished, so there are no scores."
