"""Finds games through the ``cardkit.games`` entry points, importing only the one asked for."""

import re
from importlib.metadata import EntryPoint, distributions
from typing import cast

from cardkit._play.game_files import GIVEN
from cardkit._primitives.error_text import choices, described, quoted
from cardkit._primitives.errors import PluginError, UnknownGameError
from cardkit._protocol import AnyGame, Game, OpaqueCard, OpaqueMove
from cardkit._protocol.options import configure

GROUP = "cardkit.games"


def game_names() -> list[str]:
    """Return the names of the installed games, in order, without loading any."""
    return sorted(Plugins().entries)


def load_game(name: str, /, **options: object) -> Game[OpaqueCard, OpaqueMove, object]:
    """Return an installed game by name. An option's value may be given as text.

    Its cards and moves are opaque to a type checker; import the game's class to see them.

    >>> load_game("one-pile", pile_size=7)
    OnePileSolitaire(values=4, copies=4, pile_size=7)
    """
    return Plugins().load(name, options)


class Plugins:
    """The installed games, as one look at the entry points finds them, and any given as files."""

    def __init__(self) -> None:
        self.entries: dict[str, list[EntryPoint]] = {}
        self.faults: list[str] = []  # the packages whose entry points cannot be read
        seen = set()
        for package in distributions():
            try:
                if GROUP not in (package.read_text("entry_points.txt") or ""):
                    continue  # without parsing the file, which is slow
                offered = package.entry_points.select(group=GROUP)
            except Exception as error:
                self.faults.append(
                    f"the entry points of {package.name} cannot be read ({described(error)})"
                )
                continue
            # Of two copies of a package, the first on the path is the one that is imported.
            if offered and (name := re.sub("[-_.]+", "-", str(package.name)).lower()) not in seen:
                seen.add(name)
                for entry in offered:
                    self.entries.setdefault(entry.name, []).append(entry)
        shipped = {name for name, each in self.entries.items() if any(map(_is_shipped, each))}
        for name, entries in self.entries.items():
            self.entries[name] = [entry for entry in entries if not _is_shipped(entry)] or entries
        for name, file in GIVEN.items():
            self.entries[name] = [EntryPoint(name, f"{file.module}:{file.class_name}", GROUP)]
        # The shipped games that a plugin or a file stands in for.
        self.replaced = {name for name in shipped if not _is_shipped(self.entries[name][0])}

    def origin(self, name: str) -> str:
        """Say which package or file a game comes from."""
        return GIVEN[name].path.name if name in GIVEN else _origin(self.entries[name][0])

    def replacement(self, name: str) -> str:
        """Say what replaces the shipped game of that name, or return ``""`` if nothing does."""
        if name not in self.replaced:
            return ""
        return f"{name} comes from {self.origin(name)}, which replaces cardkit's own {name}"

    def load(self, name: str, options: dict[str, object]) -> AnyGame:
        """Build a game with those options."""
        game_class = self.game_class(name)
        try:
            game = configure(game_class, name, options)
            own_name, _ = game.name, game.players
        except ValueError:
            raise
        except Exception as error:
            raise self._broken(name, described(error)) from error
        if own_name != name:  # its saves would never open
            raise self._broken(name, f"its class has the name {quoted(own_name)}")
        return game

    def game_class(self, name: str) -> type[AnyGame]:
        """Import a game's class."""
        if name not in self.entries:
            known = choices(str(name), self.entries, "installed games")
            hints = "; ".join([known, *self.faults])
            raise UnknownGameError(f"there is no game {quoted(name)}: {hints}")
        entries = self.entries[name]
        if len({entry.value for entry in entries}) > 1:
            rivals = " and ".join(sorted(map(_origin, entries)))
            raise PluginError(f"the game {name!r} is installed twice, by {rivals}: uninstall one")
        try:
            loaded = entries[0].load()
        except (Exception, SystemExit) as error:
            raise self._broken(name, described(error)) from error
        if not isinstance(loaded, type) or not all(hasattr(loaded, m) for m in ("deck", "deal")):
            raise self._broken(name, "it is not a class with the methods deck and deal")
        return cast("type[AnyGame]", loaded)

    def _broken(self, name: str, reason: str) -> PluginError:
        return PluginError(f"the game {name!r} from {self.origin(name)} is broken: {reason}")


def _is_shipped(entry: EntryPoint) -> bool:
    return entry.value.startswith("cardkit.games.")


def _origin(entry: EntryPoint) -> str:
    return f"{entry.dist.name} ({entry.value})" if entry.dist else entry.value
