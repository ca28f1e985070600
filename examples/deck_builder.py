"""Harbour, a small deck-building game: a supply, private decks, an attack and a reaction."""

import attrs

from cardkit import Deck, TitledCard
from cardkit.script import DISCARDS, Fact, Must, Place, Player, Script, Tabletop


@attrs.frozen(cache_hash=True)
class Card(TitledCard):
    """A card of this game. The number in its corner is its cost."""

    coins: int = 0
    points: int = 0


PENNY = Card("Penny", "yellow", "0", "Gives 1 coin.", coins=1)
PEARL = Card("Pearl", "yellow", "4", "Gives 3 coins.", coins=3)
HUT = Card("Hut", "green", "2", "Scores 1 at the end.", points=1)
TOWER = Card("Tower", "green", "7", "Scores 5 at the end.", points=5)
NET = Card("Net", "blue", "3", "Draw two cards, and play another blue card.")
BONFIRE = Card("Bonfire", "blue", "2", "Burn up to two cards from your hand.")
PIRATE = Card("Pirate", "blue", "4", "Gain 2 coins. The others discard down to three cards.")
WALL = Card("Wall", "purple", "3", "Gives 1 coin. Show it to stop a Pirate.", coins=1)
ECHO = Card("Echo", "blue", "4", "Play another blue card twice.")
FOR_SALE = {PEARL: 10, HUT: 6, TOWER: 6, NET: 6, BONFIRE: 4, PIRATE: 4, WALL: 4, ECHO: 4}
STARTING_DECK = [PENNY] * 7 + [HUT] * 3

SUPPLY = Place("Supply", seen_by="everyone", look="piles")
BURNT = Place("Burnt", seen_by="everyone", look="away")
DECK = Place("Deck")
COINS = Fact("{} to spend", 0)
TURNS_LEFT = Fact("Turns left", 0)
BLUE = Must[Card]("play a blue card", lambda card: card.colour == "blue")
A_WALL = Must[Card]("show a Wall", lambda card: card == WALL)


def draw(me: Player[Card], count: int) -> None:
    """Draw from a player's own deck, which their discards renew."""
    count -= len(me.draw(count, source=me[DECK]))
    if count:
        me[DECK].refill(me[DISCARDS])
        me.draw(count, source=me[DECK])


async def play_blue_card(me: Player[Card], times: int = 1) -> None:
    """Let a player play a blue card, and do what it says so many times."""
    if me.hand.has(BLUE.allows) and (card := await me.play(BLUE, to=me.played, may="go on")):
        for _ in range(times):
            await obey(me, card)


async def obey(me: Player[Card], card: Card) -> None:
    """Do what a blue card says."""
    if card == NET:
        draw(me, 2)
        await play_blue_card(me)
    elif card == BONFIRE:
        await me.play_several(0, 2, to=me.table[BURNT], word="burn")
    elif card == ECHO:
        await play_blue_card(me, times=2)
    elif card == PIRATE:
        me[COINS] += 2
        for them in me.others:
            spare = len(them.hand) - 3
            if spare > 0 and not await them.play(A_WALL, word="show", may="give in"):
                await them.play_several(spare, spare, to=them[DISCARDS], word="discard")


@attrs.frozen
class Harbour(Script[Card]):
    """Buy cards to build a deck that can afford the Towers.

    Each player has a deck of seven Pennies and three Huts, and holds five cards. On your turn, you
    may play one blue card, and do what it says. The coins in your hand are then laid down, and you
    may buy one card from the supply, for the cost in its corner. It goes to your discards, with all
    the rest of your cards, and you draw five more. When your deck runs out, your discards are
    shuffled to renew it.

    The game ends when the last Tower is bought, or after 20 turns each. The most points win.
    """

    players: int = attrs.field(default=2, validator=attrs.validators.in_((2, 3)))
    """How many people play."""

    name = "harbour"
    aim = "lead"

    def deck(self) -> Deck[Card]:
        return Deck([*STARTING_DECK * self.players, *Deck.from_counts(FOR_SALE)])

    async def play(self, table: Tabletop[Card]) -> None:
        table.stock.move_cards(*self.deck(), to=table[SUPPLY], say="")
        for me in table.players:
            table[SUPPLY].move_cards(*STARTING_DECK, to=me[DISCARDS], say="")
            draw(me, 5)
        table[TURNS_LEFT] = 20 * self.players

    async def turn(self, table: Tabletop[Card], me: Player[Card]) -> None:
        await play_blue_card(me)
        money = me.hand.move_all(
            to=me.played, where=lambda card: card.coins, say="lay down {cards}"
        )
        me[COINS] += sum(card.coins for card in money)
        afford = Must[Card](
            f"buy a card that costs up to {me[COINS]}", lambda c: int(c.corner) <= me[COINS]
        )
        await me.play(afford, source=table[SUPPLY], to=me[DISCARDS], word="buy", may="end the turn")
        me[COINS] = 0
        for cards in me.played, me.hand:
            cards.move_all(to=me[DISCARDS], say="")
        draw(me, 5)
        table[TURNS_LEFT] -= 1
        if TOWER not in table[SUPPLY] or not table[TURNS_LEFT]:
            for player in table.players:
                owned = [*player.hand, *player[DECK], *player[DISCARDS]]
                green = sorted((card for card in owned if card.points), key=str)
                player.score(sum(card.points for card in green), "Huts and Towers", cards=green)
            table.end()
