"""Shows a game on a terminal, with its cards in colour, or plainly anywhere else."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from enum import Enum
from shutil import get_terminal_size

import attrs

from cardkit._primitives.cards import face
from cardkit._protocol import AnyGame, Outcome
from cardkit.terminal._text import can_draw, console, safe, say

_TALLEST = 100  # lines; a dumb terminal may not know its own height


class Screen:
    """Standard output, as a card table."""

    def __init__(self, game: AnyGame) -> None:
        self.is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._faces: dict[str, tuple[str, bool]] = {}
        if can_draw(sys.stdout) and not os.environ.get("NO_COLOR"):
            faces = {str(card): face(card) for card in game.deck()}
            self._faces = {text: look for text, look in faces.items() if look != (text, False)}

    def show(self, text: object = "") -> None:
        """Print text, picking out the game's cards. On an ASCII console, suits stay letters."""
        if not self._faces:
            say(text)
            return
        from rich.text import Text

        line = Text()
        for word in re.split(r"(\w+)", safe(text)):
            if word in self._faces:
                label, is_red = self._faces[word]
                line.append(label, "bold red" if is_red else "bold")
            else:
                line.append(word)
        console(sys.stdout).print(line, soft_wrap=True)

    def show_view(self, view: object) -> None:
        """Print a view's own text or, if it has none, its fields."""
        fields = _fields(view) if type(view).__str__ is object.__str__ else None
        if fields is None:
            self.show(view)
        for name, value in (fields or {}).items():
            self.show(f"{name.replace('_', ' ').capitalize()}: {_value_text(value)}")

    def show_outcome(self, outcome: Outcome, names: Sequence[str]) -> None:
        """Print who won, and the scores."""
        if len(names) == 1:
            result = "won" if outcome.winners else "drawn" if outcome.drawn else "lost"
            self.show(f"Game {result}. Score: {outcome.scores[0]}")
            return
        winners = " and ".join(names[seat] for seat in sorted(outcome.winners))
        self.show(f"Game over: {winners or 'nobody'} won.")
        for name, score in zip(names, outcome.scores, strict=True):
            self.show(f"{name} scored {score}.")

    def ask(self, prompt: str) -> str:
        """Read a line."""
        print(safe(prompt), end="", flush=True)
        answer = input().strip()
        if not self.is_interactive:
            say(answer)  # a pipe does not echo, and the transcript should still read
        return answer

    def hand_over(self, name: str) -> None:
        """Hide one person's cards before the next person looks."""
        if self.is_interactive:
            if can_draw(sys.stdout):
                console(sys.stdout).clear()
            else:  # scroll them away
                say("\n" * max(_TALLEST, get_terminal_size().lines))
            self.ask(f"Pass to {name}, then press Enter. ")


def seat_names(seats: Sequence[str]) -> list[str]:
    """Name each seat with whoever is in it, where that is known."""
    return [f"Seat {seat} ({who})" if who else f"Seat {seat}" for seat, who in enumerate(seats)]


def _fields(view: object) -> dict[str, object] | None:
    if attrs.has(kind := type(view)):
        return {field.name: getattr(view, field.name) for field in attrs.fields(kind)}
    names = getattr(view, "_fields", None) or getattr(view, "__dataclass_fields__", None)
    return {name: getattr(view, name) for name in names} if names else None


def _value_text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{_value_text(key)}: {_value_text(item)}" for key, item in value.items())
    if isinstance(value, Enum) and type(value).__str__ is Enum.__str__:
        return value.name.lower().replace("_", " ")
    if isinstance(value, frozenset | set):
        value = sorted(value, key=str)
    if isinstance(value, tuple | list):
        is_nested = any(isinstance(item, tuple | list) for item in value)
        return (" | " if is_nested else " ").join(map(_value_text, value)) or "-"
    return "-" if value is None else str(value)
