"""Oh Hell: take exactly as many tricks as you bid."""

from cardkit.games.oh_hell._rules import OhHell
from cardkit.games.oh_hell._view import OhHellView

__all__ = ["OhHell", "OhHellView"]
