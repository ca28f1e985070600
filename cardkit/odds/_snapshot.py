"""Notes what some variables and objects hold, and tells later if any has changed."""

import gc
import pickle
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import is_
from typing import Any, NamedTuple, NoReturn

_GAP = (object(),)  # between two holders, so that a value cannot move to the next unnoticed


class _Note(NamedTuple):
    name: str
    read: Callable[[], Iterable[Any]]
    held: list[Any]
    cost: int  # of reading it, in values
    holder: object = None  # if its referents are what is read


class Snapshot:
    """What some things held when they were added. ``refuse`` gets the name of one that changes."""

    def __init__(self, refuse: Callable[[str], NoReturn]) -> None:
        self._refuse, self._notes = refuse, list[_Note]()
        self._variables: dict[tuple[int, str], tuple[Mapping[str, Any], str, object, str]] = {}

    def add(self, name: str, read: Callable[[], Iterable[Any]], holder: object = None) -> None:
        """Watch the values that a function lists."""
        held = [*read()]
        self._notes.append(_Note(name, read, held, len(held), holder))

    def add_holder(self, name: str, holder: object) -> None:
        """Watch the objects that a container, or any object, refers to."""
        self.add(name, partial(gc.get_referents, holder), holder)

    def add_variables(self, module: str, space: Mapping[str, Any], names: Iterable[str]) -> None:
        """Watch some of a module's variables, which need not exist yet."""
        for name in names:
            self._variables[id(space), name] = space, name, space.get(name), module

    def add_pickle(self, name: str, value: object) -> bool:
        """Watch a library's object from outside, and say whether that can be done."""
        write = partial(bytes if type(value) is memoryview else pickle.dumps, value)
        try:
            data = write()
        except Exception:
            return False
        self._notes.append(_Note(name, lambda: [write() == data], [True], 200 + len(data)))
        return True

    def check(self) -> None:
        """Refuse any change."""
        for space, name, value, module in self._variables.values():
            if space.get(name) is not value:
                self._refuse(f"{module}.{name}".lstrip("."))
        for note in self._notes:
            now = [*note.read()]
            if len(now) != len(note.held) or not all(map(is_, now, note.held)):
                self._refuse(note.name)

    def quick_check(self, most: float) -> Callable[[], None]:
        """Return a function that refuses a change to any variable, or to so many other values."""
        holders, reads, held, more = list[object](), list[Any](), list[Any](), list[Any]()
        for note in self._notes:
            if note.cost <= most:
                most -= note.cost
                if note.holder is None:
                    reads.append(note.read)
                    more += note.held
                else:
                    holders += note.holder, _GAP
                    held += *note.held, *_GAP
        held += more
        variables = [*self._variables.values()]

        def check() -> None:
            for space, name, value, _ in variables:
                if space.get(name) is not value:
                    self.check()
            now = gc.get_referents(*holders)
            for read in reads:
                now += read()
            if len(now) != len(held) or not all(map(is_, now, held)):
                self.check()

        return check
