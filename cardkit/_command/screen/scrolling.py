"""Prints a game line after line: with its cards in colour on a terminal, and plainly elsewhere."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Container, Sequence
from contextlib import suppress
from shutil import get_terminal_size
from typing import TYPE_CHECKING, Any, Final, Self

from cardkit import Game, Scene, SceneData, Seat, SeatData, describe
from cardkit._command.screen.columns import in_columns
from cardkit.terminal import card_rules, console, draw_table, printable

if TYPE_CHECKING:
    from rich.text import Text

SIZES: Final = "large", "medium", "compact", "small", "listed"
GO_ON = "Press Enter to go on. "
_TALLEST = 100  # lines; a dumb terminal may not know its own height
_SHORT_MENU = 6  # so few moves have a line each


class Screen:
    """A screen that scrolls. Use it in a ``with`` block."""

    def __init__(self, game: Game[Any, Any, Any]) -> None:
        self._game = game
        self.is_interactive = self.waits = sys.stdin.isatty() and sys.stdout.isatty()
        self.window = console(sys.stdout)
        has_colour = self.window is not None and not os.environ.get("NO_COLOR")
        self.draws_cards = has_colour and sys.stdout.encoding.lower().startswith("utf")
        self._faces = _faces_of(game) if has_colour else {}
        self._is_drawn: dict[type, bool] = {}  # whether a kind of view is shown by its scene

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def title(self, more: str, *, brief: str) -> None:
        """Name the game, its options and ``more``. A screen with less room uses ``brief``."""
        self.show(f"{describe(self._game)['heading']}{more}")

    def offer(self, commands: Sequence[str]) -> None:
        """Keep the commands that can be used now in sight, if there is a place for them."""

    def show(self, text: object = "") -> None:
        """Print text, picking out the game's cards. On an ASCII console, suits stay letters."""
        if self.window and self._faces:
            self.window.print(self._coloured(text), soft_wrap=True)
        else:
            print(printable(text))

    def refuse(self, text: str) -> None:
        """Say that something was not done."""
        sys.stdout.flush()
        print(printable(text), file=sys.stderr)

    def announce(self, text: str, *, is_typed: bool = False) -> None:
        """Tell of a move, unless that would only repeat what was just typed."""
        if not is_typed:
            self.show(text)

    def show_table(self, seat: Seat[Any, Any], heading: str = "", menu: Sequence[str] = ()) -> None:
        """Print a position, with what is asked and any moves to choose from."""
        seen, view = seat.scene().as_dict(), seat.view()
        if type(view) not in self._is_drawn:
            is_wanted = has_own_scene(seat) and (self.draws_cards or not _has_own_words(view))
            self._is_drawn[type(view)] = is_wanted
        self.show(f"\n{heading}" if heading else "")
        if self._is_drawn[type(view)]:
            self._print_table(seen, sheet=seat.to_move is None)
            for line in card_rules(seen):
                self.show(line)
        else:
            self.show(seat)
        self.show(f"\n{seen['prompt']}" if seen["prompt"] else "")
        self.show_menu(menu)

    def show_moment(self, moment: SceneData, text: str, *, wait: bool) -> None:
        """Print a position that the last move passed through."""
        self.show()
        self._print_table(moment, sheet=wait)
        self.show(text)
        if wait and self.waits:
            self.ask(GO_ON)

    def show_scores(self, seen: SeatData) -> None:
        """Show the score sheet."""
        bare: SeatData = {**seen, "piles": [], "notes": [], "captions": []}
        lines = draw_table(bare, "plain", width=_columns() - 1, sheet=True)
        self.show("\n".join(line.plain.rstrip() for line in lines))

    def show_menu(self, menu: Sequence[str]) -> None:
        """Print numbered moves."""
        for line in menu if len(menu) <= _SHORT_MENU else in_columns(menu, _columns() - 1):
            self.show(line)

    def show_outcome(self, text: object) -> None:
        """Print how the game ended."""
        self.show(text)

    def ask(self, prompt: str) -> str:
        """Read a line. On a terminal it can be edited, and the arrow keys recall earlier ones."""
        if self.is_interactive:
            with suppress(ImportError):  # Windows has none, and its console does this itself
                import readline  # noqa: F401 - importing it is what makes input() use it
            return input(printable(prompt)).strip()
        print(printable(prompt), end="", flush=True)
        answer = input().strip()
        print(printable(answer))  # a pipe does not echo, and the transcript should still read
        return answer

    def confirm(self, question: str) -> bool:
        """Ask a question, and say whether the answer is yes."""
        return self.ask(f"{question} (y/n) ").lower() in ("y", "yes")

    def hand_over(self, name: str) -> None:
        """Hide one person's cards before the next person looks."""
        if self.is_interactive:
            if self.window:
                self.window.clear()
            else:  # scroll them away
                print("\n" * max(_TALLEST, get_terminal_size().lines))
            self.ask(f"Pass to {name}, then press Enter. ")

    def _print_table(self, scene: SceneData, *, sheet: bool) -> None:
        if not (self.window and self.draws_cards):
            for line in draw_table(scene, "plain", width=_columns() - 1, sheet=sheet):
                self.show(line.plain.rstrip())
            return
        self.window.size = columns, rows = get_terminal_size()
        drawn = self._drawn(scene, sheet)
        fitting = (lines for lines in drawn if fits(lines, columns, rows - 4))
        self.window.print(*next(fitting, drawn[-2]), sep="\n")

    def _drawn(
        self, scene: SceneData | SeatData, sheet: bool, moved: Container[str] = ()
    ) -> list[list[Text]]:
        """Draw a table at each of the sizes. Its captions get suit symbols, as the news does."""
        scene = scene.copy()
        scene["captions"] = [self._coloured(caption).plain for caption in scene["captions"]]
        width = get_terminal_size().columns
        return [draw_table(scene, size, width=width, moved=moved, sheet=sheet) for size in SIZES]

    def _coloured(self, text: object, style: str = "") -> Text:
        from rich.text import Text

        line = Text(style=style)
        for word in re.split(r"(\w+)", printable(text)):
            line.append(*self._faces.get(word, [word]))
        return line


def has_own_scene(seat: Seat[Any, Any]) -> bool:
    """Say whether the game lays its table out. If not, its view is shown as the game words it."""
    return callable(getattr(seat.view(), "as_scene", None))


def fits(lines: Sequence[Text], columns: int, rows: int) -> bool:
    """Say whether a drawn table fits that much of a terminal."""
    return len(lines) <= rows and all(line.cell_len <= columns for line in lines)


def _has_own_words(view: Any) -> bool:
    """Say whether a view that has a scene prints as something else."""
    return str(view) not in (repr(view), str(view.as_scene()))


def _faces_of(game: Game[Any, Any, Any]) -> dict[str, tuple[str, str]]:
    """Return the face and the style of each card that looks different from its text."""
    scene = Scene()
    scene.fan(0, 0, game.deck())
    return {
        card["text"]: (card["face"], "bold red" if card["colour"] == "red" else "bold")
        for card in scene.as_dict()["piles"][0]["cards"]
        if (card["face"], card["colour"]) != (card["text"], "black")
    }


def _columns() -> int:
    return max(2, get_terminal_size().columns) if sys.stdout.isatty() else 80
