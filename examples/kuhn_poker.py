"""Kuhn poker, the smallest game in which bluffing pays. Try ``cardkit play kuhn_poker.py``."""

import attrs

from cardkit import Deck, PlayingCard, Rank, Suit
from cardkit.script import Fact, Script, Tabletop

STAKE = Fact("{} in the pot", 0)


@attrs.frozen
class KuhnPoker(Script):
    """Bet one chip, or not, on holding the higher card.

    The deck is a jack, a queen and a king. Each player puts one chip in the pot and gets one card.
    In turn, pass or bet one more chip. After a bet, the other player bets too, or passes and gives
    up the pot. If both bet, or both pass, the higher card takes the pot.
    """

    name = "kuhn-poker"
    players = 2

    def deck(self) -> Deck[PlayingCard]:
        return Deck.of([Rank.JACK, Rank.QUEEN, Rank.KING], [Suit.SPADES])

    async def play(self, table: Tabletop) -> None:
        table.deal(1)
        first, second = table.players
        first[STAKE] = second[STAKE] = 1
        for me in first, second, first:
            is_behind = me[STAKE] < me.left[STAKE]
            prompt = "Bet a chip too, or pass and lose." if is_behind else "Bet a chip, or pass."
            me[STAKE] += await me.choose(prompt, {"pass": 0, "bet": 1})
            if is_behind or (me is second and me[STAKE] == 1):
                break
        if is_showdown := first[STAKE] == second[STAKE]:
            first.hand.show()
            second.hand.show()
        loser, winner = sorted(table.players, key=lambda me: (me[STAKE], me.hand.top.value))
        winner.score(loser[STAKE], "the higher card" if is_showdown else "an unanswered bet")
        loser.score(-loser[STAKE])
