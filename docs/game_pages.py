"""Directives that take the games' rules and options from their code, so that each stands once."""

import inspect
from collections.abc import Iterable, Sequence

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from cardkit import describe, game_names, load_game
from cardkit.patience import Patience, Rules

BUILD = {"alternate-colours": "alternate colours", "same-suit": "one suit", "any-suit": "any suit"}
RUNS = {
    "card-by-card": "a run, if it could go card by card",
    "whole": "any run",
    "one-suit": "a run of one suit",
    "any-cards": "any face-up cards",
}
SPACES = {"any": "any card", "king": "a king", "none": "nothing"}


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = headings, ["---"] * len(headings), *rows
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _link(name: str) -> str:
    """Return a game's name as a link to its class on the API page."""
    kind = type(load_game(name))
    return f"{{class}}`{name} <{kind.__module__.partition('._')[0]}.{kind.__name__}>`"


def _described_patiences() -> dict[str, Rules]:
    games = {name: load_game(name) for name in game_names()}
    return {name: game.rules for name, game in games.items() if isinstance(game, Patience)}


def _other_parts(rules: Rules) -> str:
    """Return what a patience has besides its columns, in words."""
    parts = {
        f"{rules.decks} decks": rules.decks > 1,
        f"{rules.cells} cells": rules.cells,
        f"a reserve of {rules.reserve}": rules.reserve,
        f"a stock of {rules.stock}": rules.stock,
        "aces start up": rules.aces_up,
        "only whole suits go up": rules.goes_up == "whole-suits",
    }
    return "; ".join(words for words, applies in parts.items() if applies)


class GameRules(SphinxDirective):
    """Shows a game's docstring, which is the rules that its players read."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Make a paragraph of each of the docstring's."""
        docstring = inspect.getdoc(load_game(self.arguments[0])) or ""
        return [nodes.paragraph(text=paragraph) for paragraph in docstring.split("\n\n")]


class GameOptions(SphinxDirective):
    """Lists a game's options. Given several games, it says which of them take each option."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        """Make a table."""
        names = self.arguments[0].split()
        takers: dict[tuple[str, str, str], list[str]] = {}
        for name in names:
            for option in describe(load_game(name))["options"]:
                meaning, choices = option["meaning"], option["choices"]
                if choices and choices != ["false", "true"] and choices[-1] not in meaning:
                    meaning += f" One of {', '.join(f'`{choice}`' for choice in choices)}."
                default = option["value"] and f"`{option['value']}`"
                takers.setdefault((f"`{option['name']}`", default, meaning), []).append(name)
        if len(names) == 1:
            return self.parse_text_to_nodes(_table(["option", "default", "means"], takers))
        rows = [("all" if who == names else ", ".join(who), *row) for row, who in takers.items()]
        return self.parse_text_to_nodes(_table(["game", "option", "default", "means"], rows))


class Patiences(SphinxDirective):
    """Compares the described patiences, and links each to its full rules."""

    def run(self) -> list[nodes.Node]:
        """Make a table."""
        headings = (
            "game",
            "columns",
            "they build in",
            "what moves together",
            "a space takes",
            "also",
        )
        rows = [
            (
                _link(name),
                f"{len(rules.columns)}{', partly face down' if any(rules.face_down) else ''}",
                BUILD[rules.build],
                RUNS[rules.runs],
                SPACES[rules.spaces],
                _other_parts(rules),
            )
            for name, rules in _described_patiences().items()
        ]
        return self.parse_text_to_nodes(_table(headings, rows))


def setup(app: Sphinx) -> None:
    """Register the directives."""
    app.add_directive("rules", GameRules)
    app.add_directive("options", GameOptions)
    app.add_directive("patiences", Patiences)
