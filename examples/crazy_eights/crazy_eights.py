"""Crazy Eights, the game that the tutorial builds."""

import attrs

from cardkit import PlayingCard, Rank, Suit
from cardkit.script import Fact, Must, Player, Script, Tabletop

SUIT = Fact[Suit]("Suit to follow")


def ways_to_play(card: PlayingCard) -> dict[str, Suit]:
    """Give each of a card's moves, with the suit that must follow it."""
    if card.rank is Rank.EIGHT:
        return {f"play {card} for {suit.name.lower()}": suit for suit in Suit}
    return {f"play {card}": card.suit}


def penalty(card: PlayingCard) -> int:
    """Score a card that is left in a hand."""
    return 50 if card.rank is Rank.EIGHT else min(card.value, 10)


@attrs.frozen
class CrazyEights(Script):
    """Be first to shed your hand, matching suit or rank; eights are wild.

    Two players get seven cards each, and more get five. On your turn, play a card of the same suit
    or rank as the top discard, or play any eight and name the suit to follow. If you cannot, draw
    one card, which ends your turn. When the stock runs out, the discards are shuffled to renew it.

    The first player with no cards wins. The others score a penalty for each card left: 50 for an
    eight, 10 for a court card, and otherwise its number, with an ace as 1.
    """

    players: int = attrs.field(default=2, validator=attrs.validators.in_((2, 3, 4)))
    """How many people play."""

    name = "crazy-eights"
    aim = "win"

    async def play(self, table: Tabletop) -> None:
        table.deal(7 if self.players == 2 else 5)
        table.stock.move(to=table.discards)
        table[SUIT] = table.discards.top.suit

    async def turn(self, table: Tabletop, me: Player) -> None:
        suit, ranks = table[SUIT], (table.discards.top.rank, Rank.EIGHT)
        match = Must(
            "match the suit or the rank, or play an eight",
            lambda card: card.suit is suit or card.rank in ranks,
        )
        stuck = "draw" if table.stock or len(table.discards) > 1 else "pass"
        if named := await me.play(match, to=table.discards, ways=ways_to_play, otherwise=stuck):
            table[SUIT] = named
        else:
            table.stock.refill(table.discards, keep=1)
            me.draw()
        if not me.hand:
            for other in me.others:
                other.score(sum(map(penalty, other.hand)), "the cards left", cards=other.hand)
            table.end(me)
