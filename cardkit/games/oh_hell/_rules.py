"""The rules of Oh Hell."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

import attrs
from attrs.validators import in_

from cardkit import PlayingCard
from cardkit.games._words import counted
from cardkit.games.oh_hell._careful import careful, read_bids
from cardkit.games.oh_hell._view import BID, SIZE, OhHellView
from cardkit.script import Must, Place, Player, Tabletop
from cardkit.tricks import TRICKS, TRUMPS, Expert, TrickGame

_TURNED, _UNDEALT = Place("Trumps", "everyone"), Place("Undealt", look="away")


@attrs.frozen(kw_only=True)
class OhHell(TrickGame[PlayingCard, Any, OhHellView]):
    """Take exactly as many tricks as you bid.

    The first hand has ten cards each, or as many as the deck allows. Each later hand has one fewer,
    down to one card, and then the hands grow again. After the deal the next card is turned up, and
    its suit is trumps.

    Starting at the dealer's left, each player bids a number of tricks, which may be 0. The dealer
    bids last, and may not make the bids add up to the number of tricks in the hand.

    The player on the dealer's left leads. Follow suit if you can. The highest trump takes the
    trick, or else the highest card of the suit led, and its player leads to the next. Aces are
    high.

    You score 1 for each trick, and 10 more for taking exactly your bid. The highest total after the
    last hand wins.
    """

    players: int = attrs.field(default=4, validator=in_(range(3, 8)))
    """How many people play, from 3 to 7."""
    sizes: tuple[int, ...] = attrs.field(
        default=(), converter=tuple, metadata={"label": "Cards in each hand"}
    )
    """The cards that each player is dealt in each hand. With none, they go down and up again."""

    name = "oh-hell"
    view_class = OhHellView
    bots = MappingProxyType({"careful": careful, "expert": Expert(advice=read_bids)})
    usual_bot = "careful"

    def __attrs_post_init__(self) -> None:
        if wrong := [size for size in self.sizes if not 1 <= size <= 51 // self.players]:
            fits = f"{self.players} players can have 1 to {51 // self.players} cards each"
            raise ValueError(f"{fits}, and not {wrong[0]}")

    @property
    def hands(self) -> int:  # type: ignore[override]
        """How many hands are played."""
        return len(self._sizes)

    @property
    def _sizes(self) -> Sequence[int]:
        most = min(10, 51 // self.players)
        return self.sizes or [*range(most, 1, -1), *range(1, most + 1)]

    async def set_up(self, table: Tabletop) -> None:
        table[SIZE] = size = self._sizes[table.hands_played]
        table.deal(size)
        table[TRUMPS] = table.stock.move(to=table[_TURNED])[0].suit
        table[_UNDEALT].gather(table.stock)
        for me in table.dealer.others:
            await _bid(me)
        left = size - sum(me[BID] for me in table.dealer.others)
        await _bid(table.dealer, Must(f"not bid {left}, as the dealer", lambda bid: bid != left))

    def score(self, table: Tabletop) -> None:
        for me in table.players:
            reason = counted(me[TRICKS], "trick") + (", as bid" if me[TRICKS] == me[BID] else "")
            me.score(me[TRICKS] + 10 * (me[TRICKS] == me[BID]), reason)


async def _bid(me: Player, *musts: Must[int]) -> None:
    bids = range(len(me.hand) + 1)
    me[BID] = await me.pick("How many tricks will you take?", bids, *musts, word="bid")
