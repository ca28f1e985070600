"""Directives that draw the manual's pictures from the library itself, as it is built."""

import io

from docutils import nodes
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import cardkit


def _embedded(markup: str) -> nodes.raw:
    return nodes.raw("", f'<div style="overflow-x:auto;margin:1em 0">{markup}</div>', format="html")


class Notebook(SphinxDirective):
    """Shows an expression, and then what Jupyter would draw for it."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """Evaluate the expression."""
        code = "\n".join(self.content)
        value = eval(code, {name: getattr(cardkit, name) for name in cardkit.__all__})
        draw = getattr(value, "_repr_svg_", None) or value._repr_html_
        return [nodes.literal_block(code, code, language="python"), _embedded(draw())]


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
        picture = io.StringIO()
        with rc_context({"svg.hashsalt": "cardkit"}):
            figure.savefig(picture, format="svg", metadata={"Date": None})
        markup = picture.getvalue()
        return [_embedded(markup[markup.index("<svg") :])]


def setup(app: Sphinx) -> None:
    """Register the directives."""
    app.add_directive("notebook", Notebook)
    app.add_directive("clock-chart", ClockChart)
