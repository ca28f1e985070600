"""Durak: attack, defence, and others joining in."""

import attrs

from cardkit import Deck, PlayingCard, Rank, Suit, ace_high
from cardkit.script import Fact, Must, Place, Player, Script, Tabletop

LAST_CARD = Place("Last card", seen_by="everyone")
BOUT = Place("Attacks and defences", seen_by="everyone", look="spread")
BEATEN = Place("Beaten", seen_by="everyone", look="away")
TRUMPS = Fact[Suit]("{} are trumps")
DEFENDING = Fact("defending", False)


def beat(attack: PlayingCard, trumps: Suit) -> Must:
    """Make the rule for a defence: a higher card of the suit, or else a trump."""

    def beats(card: PlayingCard) -> bool:
        if card.suit is attack.suit:
            return ace_high(card) > ace_high(attack)
        return card.suit is trumps

    return Must(f"beat {attack}", beats)


@attrs.frozen
class Durak(Script):
    """Get rid of your cards. The last player who has any is the fool.

    The deck has 36 cards, from six to ace, and everyone gets six. One more is turned up. Its suit
    is trumps, and it is the last card to be drawn.

    On your turn, attack the player on your left with any card. They beat it with a higher card of
    its suit or with a trump, or else take all the cards on the table. After each defence, anyone
    else may attack with a rank that is on the table, and the first from the attacker counts. A bout
    has at most six attacks, and stops if the defender has no cards.

    If every attack is beaten, the cards leave the game and the defender attacks next. A defender
    who takes them misses that turn. Everyone then draws up to six cards, with the attacker first
    and the defender last. With nothing left to draw, a player who has no cards is safe.
    """

    players: int = attrs.field(default=3, validator=attrs.validators.in_(range(2, 6)))
    """How many people play."""

    name = "durak"
    aim = "win"

    def deck(self) -> Deck[PlayingCard]:
        return Deck.of([rank for rank in Rank if not 1 < rank.value < 6], Suit)

    async def play(self, table: Tabletop) -> None:
        table.deal(6)
        [turned] = table.stock.move(to=table[LAST_CARD])
        table[TRUMPS] = turned.suit

    async def turn(self, table: Tabletop, me: Player) -> Player:
        defender, attackers = me.left, [me, *me.others[1:]]
        defender[DEFENDING] = True
        if is_beaten := await self.bout(table, defender, attackers):
            defender.announce("beat off the attack")
            table[BOUT].move_all(to=table[BEATEN])
        else:
            table[BOUT].move_all(to=defender.hand)
        defender[DEFENDING] = False
        for player in *attackers, defender:
            for source in table.stock, table[LAST_CARD]:
                player.draw(6 - len(player.hand), source=source)
            if not player.hand:
                player.drop_out("safe")
                player.score(1, "getting rid of every card", say="are safe")
        if len(table.playing) < 2:
            for fool in table.playing:
                fool.announce("are the fool")
            table.end()
        return defender if is_beaten and not defender.is_out else defender.left

    async def bout(self, table: Tabletop, defender: Player, attackers: list[Player]) -> bool:
        """Play the attacks on one defender, and say whether they are all beaten."""
        cards = table[BOUT]
        await attackers[0].play(to=cards, word="attack with", prompt=f"Attack {defender}.")
        while await defender.play(
            beat(cards.top, table[TRUMPS]), to=cards, word="defend with", may="take"
        ):
            if len(cards) == 12 or not defender.hand:
                return True
            join = Must("match a rank on the table", lambda c: c.rank in [o.rank for o in cards])
            if not await table.first_of(
                me.play(join, to=cards, word="attack with", may="pass")
                for me in attackers
                if me.hand
            ):
                return True
        return False
