"""Go Fish: picking a player, and what a question gives away."""

from collections import Counter

import attrs

from cardkit import PlayingCard, Rank
from cardkit.script import Place, Player, Script, Tabletop

BOOKS = Place("Books", seen_by="everyone", look="away")
NAMES = {rank: f"{rank.name.lower()}s".replace("xs", "xes") for rank in Rank}


def lay_down_books(me: Player) -> None:
    """Score each set of four in a player's hand."""
    for rank in Rank:
        if len(book := [card for card in me.hand if card.rank is rank]) == 4:
            me.hand.move_cards(*book, to=me[BOOKS], say="")
            me.score(1, f"all four {NAMES[rank]}", cards=book)


@attrs.frozen
class GoFish(Script):
    """Collect all four cards of a rank, by asking the others for them.

    Two or three players get seven cards each, and more get five. On your turn, ask someone for a
    rank that you hold. If they have any, they give you them all, and you go again. If not, you go
    fish: draw a card, and your turn ends.

    All four of a rank are laid down at once, and score 1. If your hand is empty, draw a card. If
    there is none to draw, you are out. When every card is laid down, the highest score wins.
    """

    players: int = attrs.field(default=3, validator=attrs.validators.in_(range(2, 6)))
    """How many people play."""

    name = "go-fish"

    async def play(self, table: Tabletop) -> None:
        table.deal(7 if self.players < 4 else 5)
        for me in table.players:
            lay_down_books(me)

    async def turn(self, table: Tabletop, me: Player) -> Player:
        held = dict.fromkeys(card.rank for card in me.hand)
        asks = {f"ask {them} for {NAMES[r]}": (them, r) for them in me.others for r in held}
        them, rank = await me.choose("Ask someone for a rank that you hold.", asks)
        me.hand.has(lambda card: card.rank is rank)  # by asking, I have told everyone so
        if not (caught := them.hand.move_all(to=me.hand, where=lambda card: card.rank is rank)):
            them.announce('say "Go fish!"')
            me.draw()
        for player in table.playing:
            lay_down_books(player)
            if not player.hand and not player.draw():
                player.drop_out("no cards")
        if not table.playing:
            table.end()
        return me if caught and not me.is_out else me.left

    def prospects(self, table: Tabletop, hand_is_over: bool) -> list[float]:
        """Have bots think one turn ahead, with a set of two or three worth part of a point."""
        sets = [Counter(card.rank for card in me.hand).values() for me in table.players]
        return [me.total + sum(n * n for n in sets[me.seat]) / 16 for me in table.players]

    def order(self, card: PlayingCard) -> int:
        return card.value
