"""Games of tricks as an author might write them, some with rules that the expert cannot follow."""

import attrs

from cardkit import Card, Deck, Rank, Session, Suit, ace_high, parse_cards
from cardkit.script import Must, Place
from cardkit.tricks import POINTS, TAKEN, TRICKS, TRUMPS, Rule, TrickGame

SKAT = Place("Skat", "owner", "away")


@attrs.frozen
class Plain(TrickGame):
    name, players = "plain", 3

    async def set_up(self, table):
        table.deal(4)

    def score(self, table):
        for me in table.players:
            me.score(me[TRICKS])


@attrs.frozen
class Jacks(Plain):
    """Five suits, since the jacks are the trumps. Aces and tens pay, and so do tricks."""

    def deck(self):
        return Deck(card for card in Deck.standard() if ace_high(card) >= 10)

    async def set_up(self, table):
        table.deal(6)
        table[TRUMPS], me = "jacks", table.dealer
        me.draw(2)
        await me.play_several(2, 2, to=me[SKAT], word="bury")
        return me

    def suit_in_play(self, card, trumps):
        return trumps if card.rank is Rank.JACK else card.suit

    def rank_in_play(self, card, trumps):
        return "DHSC".index(card.suit.value) if card.rank is Rank.JACK else ace_high(card)

    def points(self, card):
        return {Rank.ACE: 11, Rank.TEN: 10}.get(card.rank, 0)

    def rules(self, trumps):
        yield Rule("trump if you can", lambda card: card.rank is Rank.JACK, "follow")

    def score(self, table):
        for me in table.players:
            me.score(me[POINTS] + me[TRICKS])


@attrs.frozen
class MustBeat(Plain):
    def musts(self, trick):
        if trick.cards:
            yield Must("beat the trick", lambda card: trick.adding(card).winner() == trick.to_play)


@attrs.frozen
class ScoresTheStock(Plain):
    def score(self, table):
        for me in table.players:
            me.score(me[TRICKS] * (1 if table.stock.top.suit.is_red else -1))


@attrs.frozen
class TwoPacks(Plain):
    def deck(self):
        return Deck([*Deck.standard(), *Deck.standard()])


@attrs.frozen
class OneOddHeart(Plain):
    def points(self, card):
        return int(card.suit is Suit.HEARTS)

    def score(self, table):
        for me in table.players:
            me.score(me[POINTS] - 9 * (Card(Rank.SEVEN, Suit.HEARTS) in me[TAKEN]))


@attrs.frozen
class HeadStart(Plain):
    async def set_up(self, table):
        table.deal(4)
        table.dealer[TRICKS] = 1


@attrs.frozen
class ScoresAfterwards(Plain):
    async def play(self, table):
        await super().play(table)
        table.dealer.score(-5 * table.dealer[TRICKS])


@attrs.frozen
class OpensWithACard(Jacks):
    """A card lies in front of each player when the tricks begin."""

    async def set_up(self, table):
        table.deal(5)
        await table.together(me.play(to=me.played, word="bid") for me in table.players)

    def score(self, table):
        for me in table.players:
            me.score(len(me[TAKEN]) + 10 * len(me.played))


def dealt(game, hands, moves="", turned=""):
    """Deal to each seat from 0, and make moves that have commas between. A bare card is played."""
    cards = [card for row in zip(*map(parse_cards, hands), strict=True) for card in row]
    session = Session(game, seed=1, first_cards=cards + parse_cards(turned))
    for move in filter(None, moves.split(", ")):
        session.play(f"play {move}" if len(move) == 2 else move)
    return session
