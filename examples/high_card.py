"""The tutorial's first game."""

import attrs

from cardkit import ace_high
from cardkit.script import Script, Tabletop


@attrs.frozen
class HighCard(Script):
    """Play your three cards, one at a time. The higher of each pair scores 1."""

    name = "high-card"
    players = 2

    async def play(self, table: Tabletop) -> None:
        table.deal(3)
        for _ in range(3):
            for me in table.players:
                await me.play(to=me.played)
            low, high = sorted(table.players, key=lambda me: ace_high(me.played.top))
            if high.played.top.rank is not low.played.top.rank:
                high.score(1, "the higher card", cards=[high.played.top])
            table.discards.gather(low.played, high.played)
