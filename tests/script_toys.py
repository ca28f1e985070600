"""Small scripts that between them use every call of the script layer."""

import attrs

from cardkit import Deck, Rank, Suit
from cardkit.script import Fact, Must, Place, Script


def script(play, *, turn=None, players=2, deck=None, **members):
    """Make a game of some functions."""
    members |= {"name": "toy", "players": players, "play": lambda self, table: play(table)}
    if turn:
        members["turn"] = lambda self, table, me: turn(table, me)
    if deck is not None:
        members["deck"] = lambda self: Deck(deck)
    return attrs.frozen(type("Toy", (Script,), members))()


@attrs.frozen
class Spies(Script):
    """Peeks, swaps and elimination, with copies of cards and secrets in local variables."""

    name, players, aim = "spies", 3, "win"

    def deck(self):
        return Deck.from_counts({"guess": 4, "peek": 2, "duel": 2, "swap": 2, "scout": 2, "ace": 1})

    async def play(self, table):
        table.stock.move(to=table[Place("Burnt")])
        table.deal(1)
        me = table.players[0]
        while table.stock and me.others:
            me.draw()
            card = await me.play(to=table.discards)
            them = await me.pick("Whom?", me.others)
            mine, theirs = me.hand.top, them.hand.top
            if card == "guess":
                if await me.pick("Which?", ["peek", "duel", "swap"], word="name") == theirs:
                    self.knock_out(them)
                else:
                    table.announce("Wrong.")
            elif card == "peek":
                them.hand.show(to=me)
            elif card == "scout":
                table.stock.show(top=2, to=me)
            elif card == "duel":
                them.hand.show(to=me)
                me.hand.show(to=them)
                if mine != theirs:
                    self.knock_out(me if mine > theirs else them)
                else:
                    table.announce("A tie.")
            elif card == "swap":
                me.hand.move_cards(mine, to=them.hand)
                them.hand.move_cards(theirs, to=me.hand)
            me = me.left
        table.end(*table.playing)

    def knock_out(self, player):
        player.hand.move_all(to=player.table.discards)
        player.drop_out()


BLIND = Place("Held", seen_by="others", look="spread")


@attrs.frozen
class Blind(Script):
    """Cards that all but their holder see, a die, a card taken at random and one put under."""

    name, players, hands = "blind", 3, 2

    def deck(self):
        return Deck.of(list(Rank)[:5], Suit)

    async def play(self, table):
        table.deal(3)
        for me in table.players:
            table.stock.move(2, to=me[BLIND])
        for me in table.players * 2:
            if await me.choose("Which?", ["steal", "bury"]) == "steal" and me.left.hand:
                me.left.hand.move(to=me.hand, at_random=True)
            elif me.hand:
                [card] = me[BLIND].move(to=table.stock, under=True)
                me.draw()
                table.stock.shuffle() if table.choice([False, True]) else None
            else:
                me.draw()
            if me[BLIND]:
                [card] = me[BLIND].move(to=table.discards)
                me.score(card.value)
            table.stock.move(to=me[BLIND]) if len(table.stock) > 1 else None
            table.stock.refill(table.discards)


@attrs.frozen
class Auction(Script):
    """Sealed bids, a secret that is never told, and cards passed one at a time."""

    name, players = "auction", 3

    async def play(self, table):
        table.deal(5)
        await table.together(
            me.play_several(2, 2, to=me.left.hand, word="pass", one_at_a_time=True)
            for me in table.players
        )
        hidden = await table.players[0].pick("Any number.", range(3), secret=True)
        for _ in range(2):
            bids = await table.together(
                me.pick("Bid.", range(9), word="bid") for me in table.players
            )
            winner = table.players[bids.index(max(bids))]
            await winner.play_several(0, 2, to=table[Place("Aside")], word="bury")
            winner.score(10 - max(bids))
        table.players[1].score(hidden)


PILE, LAID, TURNS = Place("Pile"), Place("Laid", "owner"), Fact("Turns", 0)
RED = Must("lay red cards", lambda card: card.suit.is_red)


@attrs.frozen
class Bluff(Script):
    """Hidden plays, secret reactions, and piles that are picked up unseen."""

    name, players, aim, lowest_wins = "bluff", 3, "win", True
    turns: int = 25

    async def play(self, table):
        table.deal()

    async def turn(self, table, me):
        cards = await me.play_several(1, 3, to=me[LAID], word="lay")
        doubts = (them.choose("True?", ["doubt"], may="accept") for them in me.others)
        if doubt := await table.first_of(doubts, secret=True):
            me[LAID].show()
            taker = doubt[0] if all(map(RED.allows, cards)) and len(me.hand) > 3 else me
            me[LAID].move_all(to=table[PILE])
            table[PILE].move_all(to=taker.hand)
        else:
            me[LAID].move_all(to=table[PILE])
        table[TURNS] += 1
        if not me.hand or table[TURNS] == self.turns:
            for player in table.players:
                player.score(len(player.hand))
            table.end()
