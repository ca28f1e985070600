"""Imports a game from a Python file that a user names on the command line."""

import os
import re
import sys
import zlib
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from cardkit._primitives.error_text import choices, described, listed, quoted
from cardkit._primitives.errors import PluginError, UnknownGameError

# A file with no suffix needs a folder, as in ./my_game, to tell it from a game's name.
_FILE_AND_CLASS = re.compile(r"(.*\.pyw?|.*[/\\][^/\\.:]+)(?::(.*))?", re.IGNORECASE | re.DOTALL)


class GameFile(NamedTuple):
    """A game that was imported from a file."""

    path: Path
    module: str
    class_name: str


GIVEN: dict[str, GameFile] = {}  # by name; for the rest of this process they count as installed


def is_file(game: str) -> bool:
    """Say whether the text is ``my_game.py`` or ``my_game.py:Class``, rather than a game's name."""
    return bool(_FILE_AND_CLASS.fullmatch(game))


def add_file(game: str) -> str:
    """Import such a file, add its game to those of this process, and return the game's name.

    This runs the file. So the text must come from the user, and never from a save or a browser.
    """
    file, wanted = _FILE_AND_CLASS.findall(game)[0]
    if not (path := Path(file)).is_file():
        raise UnknownGameError(f"there is no file {quoted(file, 200)}")
    try:
        module = imported(path.resolve())
    except (Exception, SystemExit) as error:
        raise PluginError(f"{file} cannot be imported: {described(error)}") from error
    class_name = _chosen_class(module, file, wanted)
    game_class = getattr(module, class_name)
    name: str = game_class.name if isinstance(game_class.name, str) else game_class().name
    GIVEN[name] = GameFile(path.resolve(), module.__name__, class_name)
    return name


def imported(path: Path) -> ModuleType:
    """Import a file, which may import its neighbours. A worker process does this again."""
    place = path.parent if path.name == "__init__.py" else path.with_suffix("")
    if str(place.parent) not in sys.path:
        sys.path.append(str(place.parent))  # last, so that a neighbour cannot hide another module
    is_name = place.name.isidentifier() and place.name != "__main__" and path.suffix == ".py"
    # For a name that Python cannot import, as my-game.py has, or that is taken, as random.py's is.
    made_up = re.sub(r"\W", "_", f"_file_{place.name}_{zlib.crc32(os.fsencode(path)):x}")
    if (package := place.parent / "__init__.py").is_file() and place != place.parent:
        name = f"{imported(package).__name__}.{place.name if is_name else made_up}"
    else:
        usual = find_spec(place.name) if is_name else None
        name = place.name if usual and usual.origin == str(path) else made_up
    if (known := sys.modules.get(name)) and known.__file__ == str(path):
        return known
    loader = SourceFileLoader(name, str(path))
    spec: Any = spec_from_file_location(name, path, loader=loader)
    module = sys.modules[name] = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _chosen_class(module: ModuleType, file: str, wanted: str) -> str:
    """Name the class that was asked for, or else the only game that the file itself defines."""
    games = {name: value for name, value in vars(module).items() if _is_game_class(value)}
    if wanted in games:
        return wanted
    own = list({c: name for name, c in games.items() if c.__module__ == module.__name__}.values())
    if not own:
        raise UnknownGameError(
            f"{file} defines no game: that is a class with a name, and the methods deck and deal"
        )
    if wanted:
        known = choices(wanted, own, "games in it")
        raise UnknownGameError(f"{file} has no game {quoted(wanted)}: {known}")
    if len(own) > 1:
        either = listed((f"{file}:{name}" for name in own), " or ")
        raise UnknownGameError(f"{file} has several games: give {either}")
    return own[0]


def _is_game_class(value: Any) -> bool:
    return isinstance(value, type) and all(hasattr(value, m) for m in ("name", "deck", "deal"))
