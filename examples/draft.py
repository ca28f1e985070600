"""Picnic, a small drafting game: choosing at once, and passing whole hands."""

from collections import Counter

import attrs

from cardkit import Deck, TitledCard
from cardkit.script import Place, Player, Script, Tabletop

APPLE = TitledCard("Apple", "green", "2", "Scores 2.")
BREAD = TitledCard("Bread", "orange", "1", "Scores 1, and makes a Cheese worth 5.")
CHEESE = TitledCard("Cheese", "yellow", "5", "Scores 5 with a Bread of its own, or else nothing.")
BERRY = TitledCard("Berry", "purple", "x", "Your Berries score 1, 4, 9, 16 and so on.")
CAKE = TitledCard("Cake", "red", "7", "Whoever has the most Cakes scores 7. A tie shares it.")
UNUSED = Place("Unused", look="away")
PASSING = Place("Passing", seen_by="owner", look="hand")


def score_basket(me: Player[TitledCard], most_cakes: list[Player[TitledCard]]) -> None:
    """Score the cards that a player has kept."""
    kept = Counter(me.played)
    points = {
        "apples": 2 * kept[APPLE],
        "bread": kept[BREAD],
        "cheese": 5 * min(kept[CHEESE], kept[BREAD]),
        "berries": kept[BERRY] ** 2,
        "cake": 7 // len(most_cakes) if me in most_cakes else 0,
    }
    parts = ", ".join(f"{scored} for {name}" for name, scored in points.items() if scored)
    me.score(sum(points.values()), say=f"score {parts or 'nothing'}")


@attrs.frozen
class Picnic(Script[TitledCard]):
    """Pack the best picnic, one card at a time.

    Everyone gets six cards. All choose one to keep at the same time, show it, and pass the rest to
    the left. When no cards are left to pass, each picnic scores what its cards say. After three
    hands, the highest total wins.
    """

    players: int = attrs.field(default=3, validator=attrs.validators.in_(range(2, 6)))
    """How many people play."""

    name = "picnic"
    hands = 3
    aim = "lead"

    def deck(self) -> Deck[TitledCard]:
        return Deck.from_counts({APPLE: 8, BREAD: 8, CHEESE: 7, BERRY: 10, CAKE: 7})

    async def play(self, table: Tabletop[TitledCard]) -> None:
        table.deal(6, to=table.players)
        table[UNUSED].gather(table.stock)
        for _ in range(6):
            await table.together(me.play(to=me.played, word="keep") for me in table.players)
            for me in table.players:
                me.hand.move_all(to=me[PASSING], say="")
            for me in table.players:
                me[PASSING].move_all(to=me.left.hand, say="")
        most = max(me.played.count(CAKE) for me in table.players)
        most_cakes = [me for me in table.players if me.played.count(CAKE) == most > 0]
        for me in table.players:
            score_basket(me, most_cakes)
