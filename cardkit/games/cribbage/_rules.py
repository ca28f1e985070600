"""The rules of Cribbage."""

from collections.abc import Sequence
from types import MappingProxyType

import attrs
from attrs.validators import ge, instance_of

from cardkit import Group, PlayingCard, Rank
from cardkit.games.cribbage._bots import careful, expert
from cardkit.games.cribbage._counting import (
    LIMIT,
    Score,
    aloud,
    in_the_play,
    in_the_show,
    pips,
    points,
)
from cardkit.games.cribbage._view import (
    COUNTED,
    CRIB,
    GO,
    IN_PLAY,
    LACKS,
    SHOW,
    STARTER,
    CribbageView,
    Move,
    Play,
)
from cardkit.script import Must, Place, Player, Question, Script, Tabletop

_SPENT = Place("Spent", "everyone", "away")
_TARGETS = {"label": "Play to", "labels": {61: "61 points", 121: "121 points"}}


@attrs.frozen(kw_only=True)
class Cribbage(Script[PlayingCard, Move, CribbageView]):
    """Make fifteens, pairs and runs, and be first to peg out.

    Two players get six cards each, and each lays away two to the crib, which is the dealer's. The
    next card is turned up as the starter. If it is a jack, the dealer scores 2 for his heels. Aces
    are low and count 1, and court cards count 10.

    In the play, the non-dealer leads, and you take turns to add a card to the count, which may not
    pass 31. You score 2 for making 15 or 31. You score 2, 6 or 12 for the second, third or fourth
    card of a rank in a row. If the last three or more cards make a run, in any order, you score 1
    for each. A player who cannot play is passed over. When neither can, the last card scores 1
    unless it made 31, and the other player starts a new count.

    In the show, the non-dealer's four cards are counted with the starter, then the dealer's, and
    then the crib. Each way to make 15 scores 2, each pair 2, and each run of three or more 1 a
    card. Four cards of one suit in the hand score 4, or 5 if the starter matches; in the crib, only
    all five count. The jack of the starter's suit scores 1 for his nob.

    The deal alternates. The game ends as soon as a player reaches the target, which is usually 121.
    """

    target: int = attrs.field(default=121, validator=[instance_of(int), ge(1)], metadata=_TARGETS)
    """The points that win the game."""

    name, players, aim, view_class = "cribbage", 2, "lead", CribbageView
    bots, usual_bot = MappingProxyType({"careful": careful, "expert": expert}), "careful"

    async def play(self, table: Tabletop) -> None:
        dealer, me = table.dealer, table.dealer.left
        table.deal(6, to=[me, dealer])
        await table.together(map(_lay_away, [me, dealer]))
        kept = {player: tuple(player.hand) for player in (me, dealer)}
        [starter] = table.stock.move(to=table[STARTER], say="the starter is {cards}")
        if starter.rank is Rank.JACK:
            self._peg(dealer, [Score("his heels", 2, [0])], [starter])
        while me.hand:
            last = await self._play_a_count(me, table)
            table[_SPENT].gather(table[IN_PLAY])
            me = last.left if last.left.hand else last
        for player, what in (dealer.left, "hand"), (dealer, "hand"), (dealer, "crib"):
            table[_SPENT].gather(table[SHOW])
            if what == "crib":
                table[SHOW].gather(dealer.left[CRIB], dealer[CRIB])
            else:
                table[_SPENT].move_cards(*kept[player], to=table[SHOW], say="")
            table[COUNTED] = player.seat, what
            scores = in_the_show(table[SHOW], starter, is_crib=what == "crib")
            self._peg(player, scores, [*table[SHOW], starter], what)

    async def _play_a_count(self, me: Player, table: Tabletop) -> Player:
        """Play cards until neither player can, and return who played the last."""
        while True:
            count = sum(map(pips, table[IN_PLAY]))
            await _add_to(count, me)
            room = LIMIT - count - pips(table[IN_PLAY].top)
            scores = in_the_play([card.value for card in table[IN_PLAY]])
            following = next((player for player in (me.left, me) if _can_play(player, room)), None)
            scores += [Score("the last card", 1, [-1])] if room and not following else []
            if scores:
                self._peg(me, scores, table[IN_PLAY])
            me.left[GO] = following is me and bool(me.left.hand)
            if me.left[GO]:
                me.left.announce("say go")
            if not following:
                return me
            me = following

    def _peg(
        self, me: Player, scores: list[Score], cards: Sequence[PlayingCard], what: str = ""
    ) -> None:
        """Count aloud, and move a peg as far as the target. ``what`` is "hand" or "crib"."""
        total, said = points(scores), aloud(scores)
        say = f"peg {total or 'nothing'}{f' for the {what}' * bool(what)}"
        is_brief = len(scores) == 1 and not what
        say += f" for {scores[0].words}" if is_brief else f": {', '.join(said)}" * bool(scores)
        lit = [[cards[at] for at in score.places] for score in scores]
        parts = zip(said, lit, strict=True) if scores[1:] else ()
        every = dict.fromkeys(card for part in lit for card in part)
        me.score(
            min(total, self.target - me.total), cards=every, parts=parts, say=say, wait=bool(what)
        )
        if me.total == self.target:
            me.table.end(me)

    def order(self, card: PlayingCard) -> tuple[int, str]:
        return card.value, card.suit.value

    def move(self, word: str, card: PlayingCard) -> Play:
        return Play(card)

    def all_possible_moves(self) -> Sequence[Move]:
        return Group.any_of("crib", self.deck(), 2, 2) + list(map(Play, self.deck()))


def _lay_away(me: Player) -> Question[tuple[PlayingCard, ...]]:
    prompt = f"Choose two cards for {me.table.dealer}'s crib."
    asked = me.play_several(2, 2, to=me[CRIB], word="crib", prompt=prompt, say="lay away {cards}")
    return asked.refusing({"play": "first lay away two cards to the crib"})


def _add_to(count: int, me: Player) -> Question[PlayingCard]:
    fits = Must(f"not take the count past {LIMIT}", lambda card: count + pips(card) <= LIMIT)
    prompt, to = "Play a card." if count else "Lead any card.", me.table[IN_PLAY]
    asked = me.play(fits, to=to, prompt=prompt, say=lambda c: f"play {c}, making {count + pips(c)}")
    return asked.refusing({"crib": "the crib is already made"})


def _can_play(me: Player, room: int) -> bool:
    if not (can := me.hand.has(lambda card: pips(card) <= room)):
        me[LACKS] = max(me[LACKS], room)
    return can
