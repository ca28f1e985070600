"""The rules of Spades."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import Any

import attrs

from cardkit import Amount, PlayingCard, Suit, ace_high
from cardkit.games._words import counted
from cardkit.games.spades._careful import careful, read_bids
from cardkit.games.spades._view import BAGS, BID, BLIND, SpadesView
from cardkit.script import Player, Side, Tabletop
from cardkit.tricks import TRICKS, TRUMPS, Expert, Rule, TrickGame

_BLIND = "Bid nil before you look at your cards? It wins or loses 200."
_TARGETS = {"label": "Play to", "labels": {200: "200 points", 300: "300 points", 500: "500 points"}}
_HANDS = {"label": "Most hands", "labels": {1: "One hand", 4: "4 hands", 30: "30 hands"}}


@attrs.frozen(kw_only=True)
class Spades(TrickGame[PlayingCard, Any, SpadesView]):
    """Bid the tricks that you and your partner will take, with spades as trumps.

    Seats 0 and 2 play against seats 1 and 3, with 13 cards each. Aces are high. Starting at the
    dealer's left, each player bids a number of tricks, or bids nil to take none. Partners' bids are
    added together, and may not come to more than 13.

    The player on the dealer's left leads. Follow suit if you can. The highest spade takes the
    trick, or else the highest card of the suit led, and its player leads to the next. Spades may
    not be led until one has been played, unless you hold nothing else.

    A side that makes its bid scores 10 for each trick bid, and 1 for each extra trick, which is
    called a bag. Otherwise it loses 10 for each trick bid. Every tenth bag costs 100. Nil scores
    100, or loses 100 if that player takes a trick. Such tricks are bags, and do not help the
    partner's bid.

    The match ends after a hand in which a side reaches the target and leads, or falls to -200. The
    higher total wins.
    """

    target: int = attrs.field(default=500, validator=attrs.validators.ge(1), metadata=_TARGETS)
    """The total that wins the match."""
    hands: int = attrs.field(default=30, validator=attrs.validators.ge(1), metadata=_HANDS)
    """The most hands that are played."""
    blind_nil: bool = False
    """Whether a player whose side is 100 or more behind may bid nil before the deal, for 200."""

    name = "spades"
    players = 4
    teams = (0, 2), (1, 3)
    aim = "lead"
    view_class = SpadesView
    bots = MappingProxyType({"careful": careful, "expert": Expert(advice=read_bids)})
    usual_bot = "careful"

    async def set_up(self, table: Tabletop) -> None:
        players = [*table.dealer.others, table.dealer]
        for me in players:
            may = self.blind_nil and me.left.total - me.total >= 100
            me[BLIND] = may and await me.choose(_BLIND, {"look": False, "bid blind nil": True})
        table.deal(13)
        table[TRUMPS] = Suit.SPADES
        for me in players:
            me[BID] = 0 if me[BLIND] else await _bid(me)

    def rules(self, trumps: Suit) -> Iterator[Rule[PlayingCard]]:
        words = "not lead a spade until one has been played"
        yield Rule(words, lambda c: c.suit is not trumps, "lead", until=lambda c: c.suit is trumps)

    def score(self, table: Tabletop) -> None:
        for side in table.sides:
            _score(side)
        if min(side.total for side in table.sides) <= -200:
            table.announce("A side has fallen to -200, which ends the game.")
            table.end()

    def is_over(self, totals: Sequence[int], hands_played: int) -> bool:
        is_won = max(totals) >= self.target and totals[0] != totals[1]
        return is_won or hands_played >= self.hands

    def prospects(self, table: Tabletop, hand_is_over: bool) -> Sequence[float]:
        """Count each bag as a tenth of the 100 that it will cost, if the match goes on."""
        cost = 0 if self.is_over([me.total for me in table.players], table.hands_played + 1) else 10
        ours, theirs = (side.total - cost * side[0][BAGS] for side in table.sides)
        return [ours - theirs, theirs - ours] * 2

    def order(self, card: PlayingCard) -> tuple[int, int]:
        return "DCHS".index(card.suit.value), ace_high(card)


async def _bid(me: Player) -> int:
    most = 13 - max(0, me.others[1][BID])
    bids = {Amount("bid", tricks) if tricks else "bid nil": tricks for tricks in range(most + 1)}
    why = {"bid 0": "to take no tricks, bid nil", "bid": f"you can bid at most {most}"}
    return await me.choose("How many tricks will you take?", bids).refusing(why)


def _score(side: Side) -> None:
    nils, bid = [me for me in side if me[BID] == 0], side.sum(BID)
    bags = sum(me[TRICKS] for me in nils)
    taken = side.sum(TRICKS) - bags
    if taken < bid:
        side.score(-10 * bid, f"missing a bid of {bid}")
    elif bid:
        side.score(10 * bid, f"a bid of {bid}")
    for me in nils:
        stake = 200 if me[BLIND] else 100
        side.score(-stake if me[TRICKS] else stake, "a failed nil" if me[TRICKS] else "nil")
    if bags := bags + max(0, taken - bid):
        side.score(bags, counted(bags, "bag"))
    tens, side[0][BAGS] = divmod(side[0][BAGS] + bags, 10)
    if tens:
        side.score(-100 * tens, f"reaching {10 * tens} bags")
