"""Leduc poker, a hold'em of six cards. Try ``cardkit play leduc_poker.py``."""

from itertools import cycle

import attrs

from cardkit import Deck, PlayingCard, Rank, Suit
from cardkit.script import Fact, Place, Player, Script, Tabletop

BOARD = Place("Shared card", seen_by="everyone")
STAKE = Fact("{} in the pot", 0)


async def bet(table: Tabletop, size: int) -> None:
    """Play a round of betting, in which a raise is of that size."""
    raises = 0
    for made, me in enumerate(cycle(table.players)):
        moves = ["fold"] * (raises > 0) + ["call"] + ["raise"] * (raises < 2)
        move = await me.choose(f"A raise is {size} chips.", moves)
        if move == "fold":
            pay(table, me.left, "an unanswered raise")
        raises += move == "raise"
        me[STAKE] = me.left[STAKE] + size * (move == "raise")
        if move == "call" and made:
            return


def pay(table: Tabletop, winner: Player, reason: str) -> None:
    """Give one player the other's stake, which ends the game."""
    winner.score(winner.left[STAKE], reason)
    winner.left.score(-winner.left[STAKE])
    table.end()


@attrs.frozen
class LeducPoker(Script):
    """Bet on one card of your own and one that is shared.

    The deck is two jacks, two queens and two kings. Each player puts one chip in the pot and gets
    one card. There is a round of betting, then a card is turned up, and then a second round.

    In turn, call, raise, or fold to a raise. A call with nothing to match is a check. A raise is 2
    chips in the first round and 4 in the second, and a round has at most two. At the showdown, a
    pair with the shared card wins, or else the higher card. Equal cards share the pot.
    """

    name = "leduc-poker"
    players = 2

    def deck(self) -> Deck[PlayingCard]:
        return Deck.of([Rank.JACK, Rank.QUEEN, Rank.KING], [Suit.HEARTS, Suit.SPADES])

    async def play(self, table: Tabletop) -> None:
        table.deal(1)
        first, second = table.players
        first[STAKE] = second[STAKE] = 1
        await bet(table, 2)
        [shared] = table.stock.move(to=table[BOARD])
        await bet(table, 4)
        for me in table.players:
            me.hand.show()
        if pairs := [me for me in table.players if me.hand.top.rank is shared.rank]:
            pay(table, pairs[0], "a pair")
        if first.hand.top.rank is not second.hand.top.rank:
            pay(table, max(table.players, key=lambda me: me.hand.top.value), "the higher card")

    def all_possible_moves(self) -> list[str]:
        """Number the actions as OpenSpiel's own Leduc poker does."""
        return ["fold", "call", "raise"]
