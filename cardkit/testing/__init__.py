"""Checks that a game keeps the protocol's promises, so that every tool can rely on it."""

from cardkit.testing._check import check_game
from cardkit.testing._trial import ConformanceError

__all__ = ["ConformanceError", "check_game"]
