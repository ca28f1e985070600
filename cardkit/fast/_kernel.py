"""What a game writes to be simulated in compiled code."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any, Generic, TypeVar, cast

import attrs
import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import is_jitted
from numpy.typing import NDArray

from cardkit._protocol import Outcome

C_contra = TypeVar("C_contra", contravariant=True)
F = TypeVar("F", bound=Callable[..., object])

_FIRST_DIGESTS: dict[frozenset[Path], str] = {}  # of some files, when this process first read them


@attrs.frozen(kw_only=True)
class Kernel(Generic[C_contra]):
    """A compiled loop that plays a batch of shuffled decks exactly as the rules and bots would.

    It suits a game that uses no randomness after the shuffle, and ends within 10,000 moves.
    """

    encode: Callable[[C_contra], int]
    """A function from a card to the number, 0 or more, that stands for it in ``decks``."""
    play: Callable[[NDArray[Any], NDArray[np.int64], NDArray[np.bool_]], object]
    """Called as ``play(decks, scores, won)``. Each row of ``decks`` is one game's cards in
    dealing order. It fills in ``scores[game, seat]`` and ``won[game, seat]``, which start at 0.
    """
    outcome: Callable[[tuple[int, ...], frozenset[int]], Outcome]
    """A function from a game's scores and winners to its `~cardkit.Outcome`, which adds the payoffs
    and whether it is drawn.
    """
    cards: int | None = None
    """The most cards that one game can use. If set, ``decks`` holds only that many from the top."""


def jit(function: F) -> F:
    """Compile a function with Numba, so that it runs without the GIL, and cache the code on disk.

    The function is compiled again if the cache is damaged, or after any change to a ``.py`` file
    in a watched folder. Those are its own folder, and the folder of each function that its module
    imports by name from the same package. Nothing else is watched, so keep the helpers and the
    constants that it uses there, and pass anything that varies as an argument. A function that has
    no source file, as in a notebook, is not cached.

    Call one compiled function from another by its name. Passing it as an argument defeats the
    cache.
    """
    compiled = numba.njit(nogil=True)(function)
    with suppress(OSError, RuntimeError):  # no source file, or nowhere to write a cache
        compiled._cache = _FolderCache(function)
    return cast("F", compiled)


def watched_folders(function: Callable[..., object]) -> set[Path]:
    """Return the folders of a function, and of those in its module that come from its package."""
    package = str(function.__module__).partition(".")[0]
    named = [v.py_func if is_jitted(v) else v for v in function.__globals__.values()]
    return {
        Path(other.__code__.co_filename).parent
        for other in [function, *named]
        if isinstance(other, FunctionType) and str(other.__module__).partition(".")[0] == package
    }


class _FolderCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, made to watch whole folders and to survive damage.

    Numba watches only the function's own file, though it compiles in all that the function uses.
    This class relies on Numba's private API, which is why the extra limits Numba's version.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        # Read the files now, at import: by the first call they may no longer be what was loaded.
        own = Path(function.__code__.co_filename)
        files = {own, *(file for at in watched_folders(function) for file in at.glob("*.py"))}
        sources = [file.read_bytes() for file in sorted(files) if file == own or file.is_file()]
        digest = hashlib.sha256(b"\0".join(sources)).hexdigest()
        # If they have changed while this process ran, it may hold a mix of old and new code.
        self._sources = _FIRST_DIGESTS.setdefault(frozenset(files), digest), digest

    def _index_key(self, signature: object, codegen: object) -> object:
        return super()._index_key(signature, codegen), self._sources

    def load_overload(self, signature: object, context: object) -> object:
        """Return the cached code, or ``None`` to have it compiled."""
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, code: object) -> None:
        """Keep the code, if that is possible."""
        with suppress(Exception):
            super().save_overload(signature, code)
