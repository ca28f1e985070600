"""Directives that draw the manual's pictures from the library itself, as it is built."""

import csv
import io
import runpy
from itertools import pairwise
from pathlib import Path

from docutils import nodes
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import cardkit


def _embedded(markup: str) -> nodes.raw:
    return nodes.raw("", f'<div style="overflow-x:auto;margin:1em 0">{markup}</div>', format="html")


def _chart(figure: Figure) -> nodes.raw:
    picture = io.StringIO()
    with rc_context({"svg.hashsalt": "cardkit"}):
        figure.savefig(picture, format="svg", metadata={"Date": None})
    markup = picture.getvalue()
    return _embedded(markup[markup.index("<svg") :])


class Notebook(SphinxDirective):
    """Shows some code, and then what Jupyter would draw for its last line."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """Run the code."""
        code, names = "\n".join(self.content), {n: getattr(cardkit, n) for n in dir(cardkit)}
        exec("\n".join(self.content[:-1]), names)
        value = eval(self.content[-1], names)
        listing = nodes.literal_block(code, code, language="python")
        if isinstance(value, Figure):
            return [listing, _chart(value)]
        draw = getattr(value, "_repr_svg_", None) or value._repr_html_
        return [listing, _embedded(draw())]


class ClockChart(SphinxDirective):
    """Charts Clock's scores, over the given number of games, against the exact 1/13."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Simulate and plot."""
        games = int(self.arguments[0])
        scores = cardkit.simulate(cardkit.load_game("clock"), games, seed=1).scores[0]
        shares = [scores[score] / games for score in range(13)]
        margins = [1.96 * (share * (1 - share) / games) ** 0.5 for share in shares]
        figure = Figure(figsize=(7, 3.2), layout="constrained")
        axes = figure.subplots()
        axes.axhline(1 / 13, color="#c01c28", label="exact: 1/13")
        label = f"measured in {games:,} games, with 95% intervals"
        axes.errorbar(range(13), shares, margins, fmt="o", color="#35608f", label=label)
        axes.set(xlabel="score", ylabel="share of games", xticks=range(13))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=2))
        figure.legend(loc="outside upper center", ncols=2, frameon=False)
        return [_chart(figure)]


class WinnabilityFigures(SphinxDirective):
    """Sets the measured rates in winnability.csv beside the published ones."""

    def run(self) -> list[nodes.Node]:
        """Make a chart and a table."""
        with Path(__file__).with_name("winnability.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        names = [f"{row['game']} {row['options']}".strip() for row in rows]
        low, high, published = (
            [float(row[column] or "nan") for row in rows] for column in ("low", "high", "published")
        )
        figure = Figure(figsize=(7, 7), layout="constrained")
        axes = figure.subplots()
        axes.hlines(names, low, high, "#8fb0d4", linewidth=9, label="our 95% interval")
        axes.plot(published, names, "|", color="#c01c28", markersize=13, label="published")
        axes.set(xlabel="deals that can be won")
        axes.invert_yaxis()
        axes.grid(axis="y", color="#eee")
        axes.set_axisbelow(True)
        axes.xaxis.set_major_formatter(PercentFormatter())
        figure.legend(loc="outside upper center", ncols=2, frameon=False)
        table = ["| game | deals | won | unknown | rate, if those are lost or won "]
        table[0] += "| 95% interval | published |"
        table.append("| --- " * 7 + "|")
        for name, row in zip(names, rows, strict=True):
            won, unknown, deals = (int(row[column]) for column in ("solvable", "unknown", "deals"))
            rate = f"{won / deals:.2%}" + f" or {(won + unknown) / deals:.2%}" * bool(unknown)
            known = " ± ".join(filter(None, (row["published"], row["margin"])))
            table.append(
                f"| `{name}` | {deals:,} | {won:,} | {unknown} | {rate} "
                f"| {row['low']} to {row['high']} | {known} |"
            )
        return [_chart(figure), *self.parse_text_to_nodes("\n".join(table))]


class LearningCurve(SphinxDirective):
    """Runs examples/learn_one_pile.py a little at a time, and charts how well it plays."""

    def run(self) -> list[nodes.Node]:
        """Learn, measure and plot."""
        example = runpy.run_path(str(Path(__file__).parents[1] / "examples/learn_one_pile.py"))
        bot = example["ENV"].as_bot(example["learned"])
        games, rates = [30, 100, 300, 1000, 3000, 10_000], []
        for seed, (done, wanted) in enumerate(pairwise([0, *games]), 10):
            example["learn"](wanted - done, seed)
            rates.append(
                cardkit.simulate(example["GAME"], 2000, seed=2, bots=bot).win_rates[0].value
            )
        figure = Figure(figsize=(7, 3.2), layout="constrained")
        axes = figure.subplots()
        axes.axhline(2116 / 2145, color="#c01c28", label="the best possible: 98.65%")
        axes.plot(games, rates, "o-", color="#35608f", label="the learned policy")
        axes.set(xlabel="games learned from", ylabel="new games won", xscale="log")
        axes.set_xticks(games, [f"{count:,}" for count in games])
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        figure.legend(loc="outside upper center", ncols=2, frameon=False)
        return [_chart(figure)]


def setup(app: Sphinx) -> None:
    """Register the directives."""
    app.add_directive("notebook", Notebook)
    app.add_directive("clock-chart", ClockChart)
    app.add_directive("winnability", WinnabilityFigures)
    app.add_directive("learning-curve", LearningCurve)
