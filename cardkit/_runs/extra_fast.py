"""Whether the extra ``fast`` is there, and how to get it."""

from importlib.util import find_spec

INSTALL = "install cardkit's extra 'fast' (in its folder: pip install \".[fast]\")"


def has_numba() -> bool:
    """Say whether Numba is installed and works with the NumPy beside it."""
    try:
        return find_spec("numba") is not None and bool(__import__("cardkit.fast"))
    except ImportError:
        return False
