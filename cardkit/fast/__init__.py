"""The compiled path, for games that offer a kernel. It needs the extra ``fast``."""

from cardkit.fast._kernel import Kernel, jit
from cardkit.fast._shuffle import shuffled_decks

__all__ = ["Kernel", "jit", "shuffled_decks"]
