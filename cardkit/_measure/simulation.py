"""A simulation's result: counts that print, convert to JSON and merge."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from cardkit._measure.intervals import Estimate, wilson
from cardkit._measure.lineup import Lineup
from cardkit._measure.tally import Tally
from cardkit._primitives.error_text import counted, listed
from cardkit._primitives.errors import ArgumentError
from cardkit._protocol import Game
from cardkit._protocol.options import options_of, title

_MOST_ROWS = 40
_BAR_WIDTH = 30


class _Run(NamedTuple):
    seed: int
    first_game: int
    games: int


@attrs.frozen(kw_only=True, repr=False)
class Simulation:
    """What `simulate` counted. Two results are equal when their games and counts are."""

    game: Game[Any, Any, Any]
    """The game that was played."""
    bots: tuple[str, ...]
    """The name of each seat's bot."""
    wins: tuple[int, ...]
    """How many games each seat won."""
    unfinished: int
    """How many games reached the move limit. They are in no seat's wins or scores."""
    _scores: tuple[tuple[tuple[int, int], ...], ...]
    _runs: tuple[_Run, ...]
    _deck: tuple[str, ...] | None
    _move_limit: int
    _identities: tuple[str, ...] = attrs.field(eq=False)

    @property
    def seed(self) -> int | None:
        """The seed that reproduces this; ``None`` once runs of different seeds are merged."""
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
        """Each seat's share of wins, with a Wilson interval that counts unfinished both ways."""
        return tuple(wilson(wins, self.games, self.unfinished) for wins in self.wins)

    def merge(self, other: Simulation) -> Simulation:
        """Return the result of both runs, which must be alike but share no game."""
        for field in "game", "bots", "_deck", "_move_limit":
            if (mine := getattr(self, field)) != (theirs := getattr(other, field)):
                name = field.replace("_", " ").strip()
                raise ArgumentError(f"cannot merge runs that differ in {name}: {mine} and {theirs}")
        if self._identities != other._identities:
            raise ArgumentError(
                f"cannot merge runs that differ in bots: both are named {listed(self.bots)}, but "
                "their code or what they hold is not the same"
            )
        tally = Tally(list(self.wins), list(self.scores), self.unfinished)
        tally.add(Tally(list(other.wins), list(other.scores), other.unfinished))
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
            },
            default=str,
        )

    def __repr__(self) -> str:
        return f"<Simulation of {self._heading()}; wins {self.wins}>"

    def __str__(self) -> str:
        lines = [self._heading()]
        for heading, rows in self._seats():
            lines += ["", heading]
            labels = max((len(label) for label, _, _ in rows), default=0)
            counts = max((len(f"{count:,}") for _, count, _ in rows), default=0)
            lines += [
                f"  score {label:>{labels}}  {count:>{counts},} {count / self.games:7.2%}  "
                f"{'#' * round(bar * _BAR_WIDTH)}".rstrip()
                for label, count, bar in rows
            ]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from cardkit._primitives.pictures import markup_text

        parts = [f"<p><strong>{markup_text(self._heading())}</strong></p>"]
        for heading, rows in self._seats():
            parts.append(f'<p>{markup_text(heading)}</p><table cellpadding="4">')
            parts.append("<tr><th>score</th><th>games</th><th>share</th><th></th></tr>")
            parts += [
                f"<tr><td>{markup_text(label)}</td><td>{count:,}</td>"
                f'<td>{count / self.games:.2%}</td><td><div style="background:#4a7fb8;'
                f'height:0.9em;width:{bar * 12:.2f}em"></div></td></tr>'
                for label, count, bar in rows
            ]
            parts.append("</table>")
        return f"<div>{''.join(parts)}</div>"

    def _heading(self) -> str:
        seeds = listed(dict.fromkeys(run.seed for run in self._runs))
        text = f"{title(self.game)}: {counted(self.games, 'game')}"
        text += " of one given deal" if self._deck else ""
        text += f", seeds {seeds}" if self.seed is None else f", seed {seeds}"
        if len(self._runs) == 1 and self._runs[0].first_game > 1:
            text += f", from game {self._runs[0].first_game}"
        if self.unfinished:
            text += f", {self.unfinished:,} unfinished after {counted(self._move_limit, 'move')}"
        return text

    def _seats(self) -> Iterator[tuple[str, list[tuple[str, int, float]]]]:
        """Yield each seat's heading and its rows of score, count and bar length."""
        for seat, rate in enumerate(self.win_rates):
            rows = _binned(self._scores[seat])
            most = max(rows.values(), default=1)
            heading = f"Seat {seat} ({self.bots[seat]}) won {self.wins[seat]:,}: {rate}"
            yield heading, [(label, count, count / most) for label, count in rows.items()]


def result_of(
    lineup: Lineup, identities: tuple[str, ...], numbers: range, tally: Tally
) -> Simulation:
    """Freeze the tally of those games."""
    return Simulation(
        game=lineup.game,
        bots=tuple(bot.name for bot in lineup.bots),
        runs=(_Run(lineup.seed, numbers.start, len(numbers)),),
        deck=None if lineup.order is None else tuple(map(str, lineup.order)),
        move_limit=lineup.move_limit,
        identities=identities,
        **_counts(tally),
    )


def _counts(tally: Tally) -> dict[str, Any]:
    scores = tuple(tuple(sorted(counts.items())) for counts in tally.scores)
    return {"wins": tuple(tally.wins), "unfinished": tally.unfinished, "scores": scores}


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


def _binned(scores: tuple[tuple[int, int], ...]) -> dict[str, int]:
    """Label a histogram's rows, in equal ranges of scores if there are too many to list."""
    if len(scores) <= _MOST_ROWS:
        return {str(score): count for score, count in scores}
    width = int(scores[-1][0] - scores[0][0]) // (_MOST_ROWS // 2) + 1
    rows = Counter[str]()
    for score, count in scores:
        low = score // width * width
        rows[f"{low} to {low + width - 1}"] += count
    return rows
