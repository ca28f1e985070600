"""The rules of Hearts."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Literal

import attrs
from attrs.validators import ge, in_

from cardkit import Card, Deck, PlayingCard, Rank, Suit, parse_cards
from cardkit.games.hearts._cards import JACK_OF_DIAMONDS, PLACES, QUEEN_OF_SPADES, Move, Pass, Play
from cardkit.games.hearts._careful import careful
from cardkit.games.hearts._view import PASSING, HeartsView
from cardkit.script import Player, Question, Tabletop
from cardkit.tricks import POINTS, TAKEN, Rule, TrickGame

_STEPS = {"left": 1, "right": -1, "across": 2, "none": 0}  # from a giver's seat to the recipient's
_WHERE = {1: "on your left", -1: "on your right", 2: "across the table"}
_TAKEN_OUT = {3: parse_cards("2D"), 4: [], 5: parse_cards("2D 2C")}
_DECKS = {n: [card for card in Deck.standard() if card not in out] for n, out in _TAKEN_OUT.items()}
_FIRST_LEAD = {n: Card(Rank.THREE if n == 5 else Rank.TWO, Suit.CLUBS) for n in _TAKEN_OUT}
_MOON = {QUEEN_OF_SPADES, *(Card(rank, Suit.HEARTS) for rank in Rank)}
_TARGETS = {"label": "Play to", "labels": {1: "One hand", 50: "50 points", 100: "100 points"}}
_PASSES = {"labels": {"left": "Left", "right": "Right", "across": "Across", "none": "No pass"}}


@attrs.frozen(kw_only=True)
class Hearts(TrickGame[PlayingCard, Move, HeartsView]):
    """Avoid taking hearts and the queen of spades, or take them all.

    Four players get 13 cards each, and aces are high. Each player first chooses three cards to
    pass: to the left in the first hand, then to the right, then across. The fourth hand has no
    passing, and then the cycle starts again.

    Whoever holds the two of clubs leads it. Follow suit if you can. The highest card of the suit
    led takes the trick, and its player leads to the next. No heart or queen of spades may be
    played to the first trick, and hearts may not be led until one has been played, unless you hold
    nothing else.

    Each heart that you take scores 1, and the queen of spades 13. If you take all 26 points, you
    shoot the moon: you score 0, and everyone else 26. The match ends after the hand in which
    someone reaches the target, which is usually 100. The lowest total wins.

    Three players play without 2D, and five without 2D and 2C, so that 3C is led first. They never
    pass across.
    """

    target: int = attrs.field(default=100, validator=ge(1), metadata=_TARGETS)
    """The match ends after the hand in which a seat's total reaches this, so 1 is a single hand."""
    first_pass: Literal["left", "right", "across", "none"] = attrs.field(
        default="left", validator=in_(tuple(_STEPS)), metadata=_PASSES
    )
    """Where cards are passed in the first hand. The cycle is left, right, across and none."""
    players: int = attrs.field(default=4, validator=in_((3, 4, 5)))
    """How many people play."""
    jack_of_diamonds: bool = False
    """Whether the jack of diamonds scores -10. It is not needed to shoot the moon."""
    queen_breaks_hearts: bool = False
    """Whether hearts may also be led once the queen of spades has been played."""

    name = "hearts"
    lowest_wins = True
    view_class = HeartsView
    bots = MappingProxyType({"careful": careful, **TrickGame.bots})
    usual_bot = "careful"

    def __attrs_post_init__(self) -> None:
        if self.first_pass == "across" and self.players != 4:
            raise ValueError(f"only four players can pass across, and there are {self.players}")

    def deck(self) -> Deck[PlayingCard]:
        return Deck(_DECKS[self.players])

    async def set_up(self, table: Tabletop) -> Player:
        table.deal(to=table.players)
        steps = [step for step in _STEPS.values() if step != 2 or self.players == 4]
        step = steps[(steps.index(_STEPS[self.first_pass]) + table.hands_played) % len(steps)]
        table[PASSING] = step % self.players
        if step:
            await table.together(_pass_three(me, step) for me in table.players)
        return next(me for me in table.players if me.hand.has(_FIRST_LEAD[self.players]))

    def rules(self, trumps: None) -> Iterator[Rule[PlayingCard]]:
        club, queen = _FIRST_LEAD[self.players], self.queen_breaks_hearts
        yield Rule(f"lead {club}", lambda card: card == club, "first lead")
        yield Rule("keep hearts and QS out of this trick", lambda c: not _penalty(c), "first trick")
        words = f"not lead a heart until one{' or QS' * queen} has been played"
        breaks = _penalty if queen else lambda card: card.suit is Suit.HEARTS
        yield Rule(words, lambda card: card.suit is not Suit.HEARTS, "lead", until=breaks)

    def points(self, card: PlayingCard) -> int:
        return -10 if self.jack_of_diamonds and card == JACK_OF_DIAMONDS else _penalty(card)

    def score(self, table: Tabletop) -> None:
        if shooter := next((me for me in table.players if _MOON.issubset(me[TAKEN])), None):
            shooter.announce("shoot the moon!")
        for me in table.players:
            me.score(me[POINTS] + (0 if not shooter else -26 if me is shooter else 26))
        if len({me.total for me in table.players}) == 1 and table.dealer.total >= self.target:
            table.end(*table.players)  # they share the win, which is not a draw

    def order(self, card: PlayingCard) -> int:
        return PLACES[card]

    def move(self, word: str, card: PlayingCard) -> Move:
        return Pass(card) if word == "pass" else Play(card)


def _penalty(card: PlayingCard) -> int:
    return 13 if card == QUEEN_OF_SPADES else int(card.suit is Suit.HEARTS)


def _pass_three(me: Player, step: int) -> Question[tuple[PlayingCard, ...]]:
    to = me.table.players[(me.seat + step) % len(me.table.players)]
    prompt = f"Choose three cards to pass to {to}, {_WHERE[step]}."
    return me.play_several(3, 3, to=to.hand, word="pass", one_at_a_time=True, prompt=prompt)
