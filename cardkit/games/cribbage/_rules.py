"""The rules of Cribbage."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

import attrs
from attrs.validators import ge, instance_of

from cardkit import Deck, Group, PlayingCard, Rank
from cardkit.games.cribbage._bots import careful, expert
from cardkit.games.cribbage._counting import (
    LIMIT,
    Score,
    aloud,
    in_the_play,
    in_the_show,
    pips,
    points,
    value_of,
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
from cardkit.script import Cards, Must, Place, Player, Question, Script, Tabletop

_SPENT = Place("Spent", "everyone", "away")
_FITS = [  # the rule for the next card, at each count
    Must(
        f"not take the count past {LIMIT}",
        {c for c in Deck.standard() if pips(c) <= room}.__contains__,
    )
    for room in range(LIMIT, -1, -1)
]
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
        dealer, spent, show = table.dealer, table[_SPENT], table[SHOW]
        other = me = dealer.left
        table.deal(6, to=[other, dealer])
        await table.together(map(_lay_away, [other, dealer]))
        kept = {other: tuple(other.hand), dealer: tuple(dealer.hand)}
        [starter] = table.stock.move(to=table[STARTER], say="the starter is {cards}")
        if starter.rank is Rank.JACK:
            self._peg(dealer, [Score("his heels", 2, [0])], [starter])
        while me.hand:
            last = await self._play_a_count(me, table[IN_PLAY])
            spent.gather(table[IN_PLAY])
            me = last.left if last.left.hand else last
        for player, what in (other, "hand"), (dealer, "hand"), (dealer, "crib"):
            spent.gather(show)
            if what == "crib":
                show.gather(other[CRIB], dealer[CRIB])
            else:
                spent.move_cards(*kept[player], to=show, say="")
            table[COUNTED], cards = (player.seat, what), tuple(show)
            scores = in_the_show(cards, starter, is_crib=what == "crib")
            self._peg(player, scores, [*cards, starter], what)

    async def _play_a_count(self, me: Player, in_play: Cards) -> Player:
        """Play cards until neither player can, and return who played the last."""
        other, count, cards = me.left, 0, list[PlayingCard]()
        while True:
            cards.append(await _add_to(count, me, in_play))
            count += pips(cards[-1])
            following = other if _can_play(other, count) else me if _can_play(me, count) else None
            scores = in_the_play(*map(value_of, cards))
            if count < LIMIT and not following:
                scores += (Score("the last card", 1, [len(cards) - 1]),)
            if scores:
                self._peg(me, scores, cards)
            other[GO] = says_go = following is me and bool(other.hand)
            if says_go:
                other.announce("say go")
            if not following:
                return me
            if following is other:
                me, other = other, me

    def _peg(
        self, me: Player, scores: Sequence[Score], cards: Sequence[PlayingCard], what: str = ""
    ) -> None:
        """Count aloud, and move a peg as far as the target. ``what`` is "hand" or "crib"."""
        to_go = self.target - me.total
        me.score(
            pegged := min(points(scores), to_go),
            cards=(card for at, card in enumerate(cards) if any(at in s.places for s in scores)),
            parts=_parts(scores, cards),
            say=lambda _: _pegging(scores, what),
            wait=bool(what),
        )
        if pegged == to_go:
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


def _add_to(count: int, me: Player, to: Cards) -> Question[PlayingCard]:
    fits, prompt = _FITS[count], "Play a card." if count else "Lead any card."
    asked = me.play(fits, to=to, prompt=prompt, say=lambda c: f"play {c}, making {count + pips(c)}")
    return asked.refusing({"crib": "the crib is already made"})


def _can_play(me: Player, count: int) -> bool:
    if not (can := me.hand.has(_FITS[count].allows)):
        me[LACKS] = max(me[LACKS], LIMIT - count)
    return can


def _pegging(scores: Sequence[Score], what: str) -> str:
    """Return what follows "You" when a player pegs."""
    say = f"peg {points(scores) or 'nothing'}{f' for the {what}' * bool(what)}"
    if len(scores) == 1 and not what:
        return f"{say} for {scores[0].words}"
    return f"{say}: {', '.join(aloud(scores))}" if scores else say


def _parts(
    scores: Sequence[Score], cards: Sequence[PlayingCard]
) -> Iterator[tuple[str, list[PlayingCard]]]:
    """If several things score, yield the words and the cards of each."""
    if len(scores) > 1:
        for words, score in zip(aloud(scores), scores, strict=True):
            yield words, [cards[at] for at in score.places]
