"""The optional members of a game, a state or a view, each as a protocol.

A game need not import these or inherit from them, since cardkit finds a member by its name. To
have a type checker verify a member's signature, write ``_: type[HasKey] = MyState``.
"""

import re
from typing import TYPE_CHECKING

from cardkit._protocol.hooks import *  # noqa: F403

if not TYPE_CHECKING:  # a type checker exports whatever that module defines
    __all__ = [name for name in dir() if re.fullmatch("Has[A-Z].*|SlicedSearch", name)]
