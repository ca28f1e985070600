"""The optional members of a game, a state or a view, each as a protocol.

A game need not import these or inherit from them, since cardkit finds a member by its name. To
have a type checker verify a member's signature, write ``_: type[HasKey] = MyState``.
"""

from cardkit._protocol.hooks import *  # noqa: F403
from cardkit._protocol.hooks import __all__ as __all__
