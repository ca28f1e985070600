"""What any trick-taking game needs: playing a trick, following suit, its winner, and voids."""

from cardkit.tricks._play import TAKEN, TRICKS, play_trick
from cardkit.tricks._trick import Trick, voids

__all__ = ["TAKEN", "TRICKS", "Trick", "play_trick", "voids"]
