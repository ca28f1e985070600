"""What can be typed in ``cardkit play`` besides a move."""

from collections.abc import Callable
from contextlib import suppress
from shutil import get_terminal_size
from textwrap import fill

from cardkit import (
    ArgumentError,
    HistoryError,
    IllegalMoveError,
    Session,
    UnsupportedGameError,
    ms_deal,
    review,
    winnable_deal,
)
from cardkit._command.faults import is_from_a_game
from cardkit._command.play.sitting import Sitting
from cardkit.terminal import Progress, parse_count

_HELP = {  # what each command takes after it, and what it does
    "undo": ("[N]", "take back N moves"),
    "redo": ("", "go forward again"),
    "hint": ("[BOT]", "get advice"),
    "finish": ("", "play out a win"),
    "review": ("", "find where it was lost"),
    "restart": ("", "start this deal again"),
    "new": ("[N]", "deal again, or deal N"),
    "rules": ("", "show the rules"),
    "scores": ("", "show the score sheet"),
    "auto": ("", "forced moves on or off"),
    "safe": ("", "safe moves on or off"),
    "save": ("[FILE]", "write the game"),
    "resign": ("", "give the game up"),
    "help": ("", "show this"),
    "quit": ("", "stop"),
}
_FOR_A_PATIENCE = ("finish", "review")
_WHILE_IT_GOES_ON = ("hint", "finish", "auto", "safe", "resign")
_ALWAYS_IN_SIGHT = ("undo", "redo", "hint", "finish", "new", "save", "help", "quit")


class Commands:
    """Each command is a method, which returns whether the table should be shown again."""

    def __init__(self, sitting: Sitting, *, winnable: bool) -> None:
        self._sitting, self._screen, self._winnable = sitting, sitting.screen, winnable
        self.has_quit = False
        is_patience = sitting.about["is_patience"]
        self.names = [name for name in _HELP if is_patience or name not in _FOR_A_PATIENCE]
        self.in_sight = [name for name in self.names if name in _ALWAYS_IN_SIGHT]

    def usable(self) -> list[str]:
        """Name the commands that can do something now."""
        table = self._sitting.table
        scores = self._sitting.seat.scene().as_dict()["scores"]
        can = {"undo": table.can_undo, "redo": table.can_redo}
        can["scores"] = bool(scores and scores["hands"])
        can |= dict.fromkeys(_WHILE_IT_GOES_ON, self._sitting.is_on)
        return [name for name in self.names if can.get(name, True)]

    def offered(self) -> list[str]:
        """Name the few commands that the screen keeps in sight."""
        return [name for name in self.usable() if name in (*self.in_sight, "scores")]

    def find(self, line: str) -> Callable[[], bool] | None:
        """Return the command that a line gives. A slash tells it from a move of the same name."""
        word, _, rest = line.removeprefix("/").partition(" ")
        if (name := word.lower()) not in _HELP or (rest and not _HELP[name][0]):
            return None
        if name not in ("undo", "redo", "scores", *self.usable()):
            why = "only a patience has it" if name not in self.names else "the game is over"
            return lambda: self._refuse(f"There is no {name} here: {why}.")
        return lambda: self._run(name, *[rest.strip()] * bool(rest))

    def offer_to_save_after_a_fault(self) -> None:
        """Let a player keep the moves so far, to carry on with once the game has been mended."""
        if self._screen.is_interactive and self._sitting.saver.is_behind:
            with suppress(EOFError):
                self._screen.refuse("The game has a fault, and must stop.")
                if self._screen.confirm("Save the moves so far?"):
                    self._sitting.saver.save()

    def _run(self, name: str, *words: str) -> bool:
        command: Callable[..., bool] = getattr(self, f"_{name}")
        try:
            return command(*words)
        except (ArgumentError, HistoryError, IllegalMoveError, UnsupportedGameError) as error:
            if is_from_a_game(error):
                raise
            if isinstance(error, HistoryError):
                return self._refuse(f"{str(error).capitalize()}.")
            return self._refuse(f"No {name}: {error}.")

    def _refuse(self, text: str) -> bool:
        self._screen.refuse(text)
        return False

    def _undo(self, count: str = "1") -> bool:
        sitting = self._sitting
        undone = sitting.table.undo(parse_count(count))
        sitting.forget_news()
        # Another person's move may be a secret.
        told = "Undone." if sitting.is_shared else f"Undone: {', '.join(map(str, undone))}"
        self._screen.announce(told, is_typed=True)
        return True

    def _redo(self) -> bool:
        self._sitting.table.redo()
        return True

    def _hint(self, by: str | None = None) -> bool:
        seen, more = self._sitting.seat.as_dict(), ""
        is_early = bool(seen["early"]) and self._screen.is_interactive  # as the menu is
        hint, sources = self._sitting.seat.hint(by, early=is_early), seen["hints"]
        if by is None and sources == ["random"]:
            more = " For a better one, type: hint search"
        elif by is None and "solver" in sources[1:] and not hint.peeks:
            more = " To look at the hidden cards, type: hint solver"
        self._screen.show(f"{hint}{more}")
        return False

    def _finish(self) -> bool:
        self._sitting.table.finish()
        return True

    def _review(self) -> bool:
        table = self._sitting.table
        with Progress(100, unit="percent") as bar:
            found = review(table.session, progress=lambda share: bar.update(round(100 * share)))
        self._screen.show(found)
        if found.rewind_to is None or not self._screen.confirm("Go back to there?"):
            return False
        return self._rewind(found.rewind_to)

    def _restart(self) -> bool:
        return self._rewind(0)

    def _rewind(self, made: int) -> bool:
        self._sitting.table.rewind(made)
        self._sitting.forget_news()
        self._screen.announce(f"Back to {f'before move {made + 1}' if made else 'the deal'}.")
        return True

    def _new(self, number: str = "") -> bool:
        sitting, old = self._sitting, self._sitting.table.session
        game, seed, next_game = old.game, old.seed, old.game_number + 1
        if sitting.is_shared:  # a seed that is told after one game must not give another away
            seed, next_game = None, 1
        if number and not sitting.about["has_numbered_deals"]:
            raise ArgumentError("only games of the standard 52 cards have numbered deals")
        if number:
            session = Session(game, seed=seed, deck=ms_deal(deal := parse_count(number)))
            session.tags["deal"] = f"deal {deal}"
        elif not self._winnable:
            session = Session(game, seed=seed, game_number=next_game)
        elif found := winnable_deal(game, seed=seed, first_game=next_game):
            session = found
        else:
            raise ArgumentError("no deal that was tried was proved winnable")
        if not self._may_leave():
            return False
        sitting.change_game(session)
        return True

    def _rules(self) -> bool:
        rules = self._sitting.about["rules"] or "This game does not give its rules."
        width = min(get_terminal_size().columns, 80) - 1
        self._screen.show("\n".join(fill(line, max(width, 20)) for line in rules.splitlines()))
        return False

    def _scores(self) -> bool:
        if not (seen := self._sitting.seat.as_dict())["scores"]:
            return self._refuse("This game keeps no score sheet.")
        self._screen.show_scores(seen)
        return False

    def _resign(self) -> bool:
        if self._screen.is_interactive and not self._screen.confirm("Give up?"):
            return False
        self._sitting.table.resign(self._sitting.seat.number)
        return True

    def _auto(self) -> bool:
        table = self._sitting.table
        table.forced_moves = not table.forced_moves
        return self._switched("Forced moves", table.forced_moves)

    def _safe(self) -> bool:
        table = self._sitting.table
        table.safe_moves = not table.safe_moves
        return self._switched("Safe moves", table.safe_moves)

    def _switched(self, moves: str, is_on: bool) -> bool:
        self._screen.show(f"{moves} are {'now' if is_on else 'no longer'} made for you.")
        return True

    def _save(self, path: str = "") -> bool:
        if self._sitting.saver.save(path) == "quit":
            return self._quit()
        return False

    def _help(self) -> bool:
        about, names = self._sitting.about, self.usable()
        if self._sitting.is_on:
            names = self.names
            self._screen.show(
                "Type a move's number, or enough of it. Enter draws, or makes the only move."
            )
        self._screen.show_menu(
            [
                f"{name} {_HELP[name][0]}".ljust(12) + _HELP[name][1]
                for name in names
                if name != "help"
            ]
        )
        solver = ["solver"] if about["is_patience"] else []
        self._screen.show(f"A hint can come from: {', '.join(about['bots'] + solver)}.")
        return False

    def _quit(self) -> bool:
        self.has_quit = self._may_leave()
        return self.has_quit

    def _may_leave(self) -> bool:
        """Offer to save a game that is under way, and say whether the player has settled that."""
        saver, is_on = self._sitting.saver, self._sitting.is_on
        if self._screen.is_interactive and saver.is_behind and is_on:
            with suppress(EOFError):
                answer = self._screen.ask("Save the game first? (y/n) ").lower()
                if answer in ("y", "yes"):
                    return saver.save() != "unsaved"
                return answer in ("n", "no")
        return True
