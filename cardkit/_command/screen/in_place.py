"""Draws the whole game afresh at each prompt, on the terminal's alternate screen."""

from __future__ import annotations

import re
import sys
import threading
import time
from collections.abc import Sequence
from itertools import groupby
from shutil import get_terminal_size
from typing import TYPE_CHECKING, Any

from cardkit import Game, Scene, SceneData, Seat, SeatData
from cardkit._command.screen.columns import MOST_LINES, in_columns
from cardkit._command.screen.scrolling import GO_ON, SIZES, Screen, fits
from cardkit.terminal import card_rules, printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_MENU_ROOM = 3  # the most lines that are kept free for a menu as tall as earlier ones
_SPARE = 2  # lines to spare before the cards grow again, so that their size does not flicker
_USUAL_NEWS, _MOST_NEWS = 4, 8
_MOST_MOVED = 4  # when more cards than this have changed, picking them all out says nothing
_BEAT = 1.2  # seconds for which a moment is held
_WATCH = 0.1  # seconds between looks at the window's size


class InPlaceScreen(Screen):
    """From the top: a title, the table, the latest moves, the menu, any answer and the prompt.

    When it closes, it leaves the last table on the ordinary screen.
    """

    def __init__(self, game: Game[Any, Any, Any], window: Console) -> None:
        super().__init__(game)
        self._window = window
        self._title = self._commands = self._heading = ""
        self._said = ""  # under the table: what is asked, a moment's text or the outcome
        self._scene: SceneData | SeatData = Scene().as_dict()
        self._has_sheet = self._is_moment = False
        self._places: dict[tuple[object, ...], str] = {}  # ids, by where a card lies and its text
        self._moved: set[str] = set()
        self._news: list[str] = []
        self._fresh = 0  # how much of the news has come since the last answer
        self._menu: Sequence[str] = ()
        self._answers: list[tuple[str, str]] = []  # each with its style
        self._size = 0  # the place in SIZES of the one in use
        self._menu_room = 0
        self._is_open = False

    def __exit__(self, *exception: object) -> None:
        self._open(False)
        self._commands, self._menu = "", ()
        self._window.print(*self._frame(), sep="\n")

    def title(self, more: str, *, brief: str) -> None:
        """Name a new game briefly, on the top line."""
        self._title, self._news, self._fresh = brief, [], 0

    def offer(self, commands: Sequence[str]) -> None:
        """List commands on the top line."""
        self._commands = " ".join(commands)

    def show(self, text: object = "") -> None:
        """Put text above the next prompt."""
        self._answers.append((str(text), ""))

    def refuse(self, text: str) -> None:
        """Put text above the next prompt, to be noticed."""
        self._answers.append((text, "yellow"))

    def announce(self, text: str, *, is_typed: bool = False) -> None:
        """Add to the latest moves."""
        lines = text.strip().splitlines()
        self._news = [*self._news[-4 * _MOST_NEWS :], *lines]
        self._fresh += len(lines)

    def show_table(self, seat: Seat[Any, Any], heading: str = "", menu: Sequence[str] = ()) -> None:
        """Replace the table, and pick out the cards that have just moved."""
        seen = seat.as_dict()
        places: dict[tuple[object, ...], str] = {
            (pile["seat"], pile["role"] or pile["row"], pile["column"], card["text"]): card["id"]
            for pile in seen["piles"]
            for card in pile["cards"]
        }
        if places != self._places:
            changed = places.keys() - self._places.keys() if self._fresh else set()
            said = self._news[-1] if self._fresh else ""
            named = {at for at in changed if re.search(rf"\b{re.escape(str(at[-1]))}\b", said)}
            moved = named or (changed if len(changed) <= _MOST_MOVED else set())
            self._places, self._moved = places, {places[at] for at in moved}
        self._scene, self._heading, self._menu = seen, heading, menu
        self._said, self._is_moment = seen["prompt"] or "", False
        self._has_sheet = seen["outcome"] is not None

    def show_moment(self, moment: SceneData, text: str, *, wait: bool) -> None:
        """Hold a position that the last move passed through, for a beat or until Enter."""
        self._scene, self._said, self._has_sheet, self._is_moment = moment, text, wait, True
        self._heading, self._commands, self._menu = "", "", ()
        if wait:
            fresh = self._fresh
            self.ask(GO_ON)
            self._fresh = fresh  # the news is still to be shown
        else:
            self._draw("")
            time.sleep(_BEAT)

    def show_menu(self, menu: Sequence[str]) -> None:
        """Put numbered moves above the next prompt."""
        self.show("\n".join(in_columns(menu, self._window.width)))

    def show_outcome(self, text: object) -> None:
        """Show how the game ended, in the menu's place."""
        self._said = str(text)

    def ask(self, prompt: str) -> str:
        """Draw everything, and read a line."""
        size, is_answered = get_terminal_size(), threading.Event()
        self._draw("")
        watcher = threading.Thread(target=self._follow_resizing, args=(size, prompt, is_answered))
        watcher.start()
        try:
            answer = super().ask(prompt)
        finally:
            is_answered.set()
            watcher.join()
        self._answers, self._fresh = [], 0
        return answer

    def hand_over(self, name: str) -> None:
        """Take one person's table away before the next person looks."""
        self._scene, self._menu, self._news = Scene().as_dict(), (), []
        self._heading = self._said = self._commands = ""
        self.ask(f"Pass to {name}, then press Enter. ")

    def _follow_resizing(self, size: object, prompt: str, is_answered: threading.Event) -> None:
        """Draw again whenever the window is resized. SIGWINCH could come too soon to be heard."""
        while not is_answered.wait(_WATCH):
            if (now := get_terminal_size()) != size:
                size, editor = now, sys.modules.get("readline")
                typed = editor.get_line_buffer() if editor else ""
                self._draw(prompt + typed)

    def _draw(self, prompt: str) -> None:
        window, frame = self._window, self._frame()
        # The alternate screen cannot be scrolled back, so a frame that is too tall goes without.
        self._open(len(frame) < window.height)
        with window:  # all in one write, which does not flicker
            if self._is_open:
                window.clear()
            window.print(*frame, printable(prompt), sep="\n", end="", markup=False, soft_wrap=True)

    def _open(self, is_open: bool) -> None:
        if is_open != self._is_open:
            if self._is_open:
                self._window.clear()  # an old Windows console has only the one screen
            self._window.set_alt_screen(is_open)
            self._is_open = is_open

    def _frame(self) -> list[Text]:
        """Return the lines above the prompt."""
        self._window.size = width, height = get_terminal_size()
        top, said = self._top(width), self._wrapped(self._said, "bold")
        answers = [line for answer in self._answers for line in self._wrapped(*answer)]
        drawn = self._drawn(self._scene, self._has_sheet, () if self._is_moment else self._moved)
        room = height - 1 - len(top) - len(said)
        news = min(len(self._flowed()), 3) if self._fresh and not self._is_moment else 0
        spare = room - len(answers) - news - min(map(len, drawn))
        menu = in_columns(self._menu, width, min(max(spare, _MENU_ROOM), MOST_LINES))
        self._menu_room = min(max(self._menu_room, len(menu)), _MENU_ROOM)
        below = [*self._wrapped("\n".join(menu), ""), *answers]
        usual_news = min(self._game.players, _USUAL_NEWS)  # a line for each player's move
        table = self._largest(drawn, room - self._menu_room - usual_news, room - len(below) - news)
        room -= len(table) + len(below)
        between = [self._coloured("")] * (room > 0) if self._is_moment else self._news_lines(room)
        # What the cards do is shown only in room that nothing else needs.
        rules = self._wrapped("\n".join(card_rules(self._scene)), "dim")
        table = table + rules if len(rules) <= room - len(between) else table
        return [*top, *table, *between, *said, *below]

    def _top(self, width: int) -> list[Text]:
        heading = f"{self._title}: {self._heading}" if self._heading else self._title
        top = self._wrapped(heading, "bold")
        if top and self._commands and (gap := width - top[-1].cell_len - len(self._commands)) > 1:
            top[-1].append(" " * gap + self._commands, "not bold dim")
            return top
        return top + self._wrapped(self._commands, "dim")

    def _largest(self, drawn: list[list[Text]], usual_room: int, room: int) -> list[Text]:
        """Choose the largest table that fits. Columns lie sideways only if they must."""

        def first_to_fit(start: int, stop: int, rows: int) -> int:
            fitting = (n for n in range(start, stop) if fits(drawn[n], self._window.width, rows))
            return next(fitting, stop)

        upright = len(SIZES) - 2
        if not self._is_moment:  # which is soon gone, so it should not change the size for good
            grown = first_to_fit(0, self._size, usual_room - _SPARE)
            self._size = first_to_fit(grown, upright, usual_room)
        return drawn[first_to_fit(self._size, upright + 1, room)]

    def _news_lines(self, room: int) -> list[Text]:
        """Give each move a line, with older ones dimmed, or run the fresh ones together."""
        old = len(self._news) - min(self._fresh, len(self._news))
        earlier, fresh = (
            [line for text in _counted(news) for line in self._wrapped(text, style)]
            for news, style in ((self._news[:old], "dim"), (self._news[old:], ""))
        )
        if len(fresh) > max(0, min(room, _MOST_NEWS)):
            earlier, fresh = [], self._flowed()
        shown = min(room, _MOST_NEWS, max(len(fresh), 3))
        lines = [*earlier, *fresh][-shown:] if shown > 0 else []
        blank = [self._coloured("")]
        above, below = room > len(lines), bool(lines) and room > len(lines) + 1
        return [*blank * above, *lines, *blank * below]

    def _flowed(self) -> list[Text]:
        packed: list[str] = []
        for text in _counted(self._news[-self._fresh :]):
            if packed and len(both := f"{packed[-1]}  {text}") <= self._window.width:
                packed[-1] = both
            else:
                packed.append(text)
        return self._wrapped("\n".join(packed), "")

    def _wrapped(self, text: str, style: str) -> list[Text]:
        window = self._window
        return list(self._coloured(text, style).wrap(window, window.width)) if text else []


def _counted(news: Sequence[str]) -> list[str]:
    runs = [(text, len(list(same))) for text, same in groupby(news)]
    return [text if times == 1 else f"{text} ({times} times)" for text, times in runs]
