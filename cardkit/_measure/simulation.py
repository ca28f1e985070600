"""A simulation's result: counts that print, convert to JSON and merge."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from cardkit._measure.intervals import Estimate, wilson
from cardkit._measure.lineup import Lineup, sides_of
from cardkit._measure.means import Mean, Sums, as_json
from cardkit._measure.tally import Tally
from cardkit._primitives.error_text import counted, listed, shortened
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol import Game
from cardkit._protocol.options import options_of, title

_MOST_ROWS = 40  # of a histogram
_BAR_WIDTH = 30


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
    _scores: tuple[tuple[tuple[int, int], ...], ...]
    _payoffs: tuple[Sums, ...]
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
        tally.add(other._tally())
        return attrs.evolve(self, runs=_joined(self._runs + other._runs), **_counts(tally))

    def to_json(self) -> str:
        """Return the result as one JSON object."""
        return json.dumps(
            {
                "game": self.game.name,
                "options": options_of(self.game),
                "bots": self.bots,
                "seed": self.seed,
                "games": self.games,
                "unfinished": self.unfinished,
                "wins": self.wins,
                "win_rates": [attrs.asdict(rate) for rate in self.win_rates],
                "scores": [dict(counts) for counts in self._scores],
                "runs": [run._asdict() for run in self._runs],
                "deck": self._deck,
                "move_limit": self._move_limit,
                "first_cards": self._first_cards,
                "draws": self.draws,
                "mean_scores": [as_json(mean) for mean in self.mean_scores],
                "mean_payoffs": [as_json(mean) for mean in self.mean_payoffs],
            },
            default=str,
        )

    def _tally(self) -> Tally:
        return Tally(list(self.wins), list(self.scores), self._payoffs, self.unfinished, self.draws)

    def __repr__(self) -> str:
        return f"<Simulation of {self._heading()}; wins {self.wins}>"

    def __str__(self) -> str:
        lines = [self._heading()]
        for seat, heading in self._seat_headings():
            rows = _histogram(self._scores[seat])
            labels = max((len(label) for label, _, _ in rows), default=0)
            counts = max((len(f"{count:,}") for _, count, _ in rows), default=0)
            lines += ["", heading]
            lines += [
                f"  score {label:>{labels}}  {count:>{counts},} {count / self.games:7.2%}  "
                f"{'#' * round(bar * _BAR_WIDTH)}".rstrip()
                for label, count, bar in rows
            ]
            lines += [f"  {line}" for line in self._means(seat)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from cardkit._drawing.card_faces import markup_text

        parts = [f"<p><strong>{markup_text(self._heading())}</strong></p>"]
        for seat, heading in self._seat_headings():
            parts.append(f'<p>{markup_text(heading)}</p><table cellpadding="4">')
            parts.append("<tr><th>score</th><th>games</th><th>share</th><th></th></tr>")
            parts += [
                f"<tr><td>{markup_text(label)}</td><td>{count:,}</td>"
                f'<td>{count / self.games:.2%}</td><td><div style="background:#4a7fb8;'
                f'height:0.9em;width:{bar * 12:.2f}em"></div></td></tr>'
                for label, count, bar in _histogram(self._scores[seat])
            ]
            parts += ["</table>", *(f"<p>{markup_text(line)}</p>" for line in self._means(seat))]
        return f"<div>{''.join(parts)}</div>"

    def _heading(self) -> str:
        seeds = listed(dict.fromkeys(run.seed for run in self._runs))
        text = f"{title(self.game)}: {counted(self.games, 'game')}"
        text += " of one given deal" if self._deck else ""
        text += f" starting {listed(self._first_cards, ' ')}" if self._first_cards else ""
        text += f", seeds {seeds}" if self.seed is None else f", seed {seeds}"
        if len(self._runs) == 1 and self._runs[0].first_game > 1:
            text += f", from game {self._runs[0].first_game}"
        if self.unfinished:
            text += f", {self.unfinished:,} unfinished after {counted(self._move_limit, 'move')}"
        return text

    def _means(self, seat: int) -> list[str]:
        drawn = [f"drawn {self.draws:,}: {wilson(self.draws, self.games, self.unfinished)}"]
        means = [f"mean score: {self.mean_scores[seat]}", f"mean payoff: {self.mean_payoffs[seat]}"]
        return drawn + means if self.draws else means

    def _seat_headings(self) -> Iterator[tuple[int, str]]:
        """Yield each part's seat and heading. Partners with the same results share a part."""
        results = list(zip(self.wins, self._scores, map(str, self.mean_payoffs), strict=True))
        for side in sides_of(self.game):
            are_alike = len({results[seat] for seat in side}) == 1
            for seats in [side] if are_alike else zip(side):
                who = "The side of seats" if seats[1:] else "Seat"
                bots, first = " and ".join(dict.fromkeys(self.bots[n] for n in seats)), seats[0]
                won = f"won {self.wins[first]:,}: {self.win_rates[first]}"
                yield first, f"{who} {listed(seats, ' and ')} ({bots}) {won}"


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


def _histogram(scores: tuple[tuple[int, int], ...]) -> list[tuple[str, int, float]]:
    """Return each row's label, count and bar length. Too many scores are grouped in ranges."""
    rows = Counter({str(score): count for score, count in scores})
    if len(rows) > _MOST_ROWS:
        rows, width = Counter(), int(scores[-1][0] - scores[0][0]) // (_MOST_ROWS // 2) + 1
        for score, count in scores:
            low = score // width * width
            rows[f"{low} to {low + width - 1}"] += count
    most = max(rows.values(), default=1)
    return [(label, count, count / most) for label, count in rows.items()]
