"""The rules of Hearts."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Literal

import attrs

from cardkit import Deck, Outcome, Pile, PlayingCard, Rng
from cardkit.games.hearts import _knowledge, _view, _words
from cardkit.games.hearts._cards import (
    HEARTS,
    PASSES,
    PLACES,
    PLAYS,
    POINTS,
    SEATS,
    TWO_OF_CLUBS,
    Move,
    Pass,
)
from cardkit.games.hearts._careful import careful
from cardkit.tricks import Trick

PASSING = {"left": 1, "right": 3, "across": 2, "none": 0}  # how many seats on the cards go
NEXT_PASSING = {1: 3, 3: 2, 2: 0, 0: 1}


@attrs.define
class HeartsState:
    """A match of Hearts in play."""

    target: int
    """As for `Hearts`."""
    passing: int
    """How many seats on this hand's passes go."""
    hands: list[Pile[PlayingCard]] = attrs.Factory(list)
    """Each seat's cards."""
    chosen: list[Pile[PlayingCard]] = attrs.Factory(list)
    """The cards that each seat has put aside to pass, until all have chosen."""
    passed: list[tuple[PlayingCard, ...]] = attrs.Factory(list)
    """What each seat passed, once all have. Only it and the recipient know."""
    played: Pile[PlayingCard] = attrs.Factory(Pile)
    """The cards played in this hand."""
    trick: Trick = attrs.Factory(lambda: Trick(leader=0))
    """The trick being played."""
    tricks: tuple[Trick, ...] = ()
    """This hand's finished tricks."""
    last_hand: tuple[Trick, ...] = ()
    """The tricks of the hand before."""
    points: list[int] = attrs.Factory(lambda: [0] * 4)
    """What each seat has taken in this hand."""
    totals: tuple[int, ...] = (0, 0, 0, 0)
    """Each seat's score from the hands that are over."""
    is_passing: bool = False
    hearts_broken: bool = False
    player: int = 0

    def _start_hand(self, deck: Deck[PlayingCard]) -> None:
        dealt = [sorted(cards, key=PLACES.__getitem__) for cards in deck.deal_hands(4, 13)]
        self.hands = [Pile(dealt[seat], seen_by=[seat]) for seat in SEATS]
        self.chosen = [Pile(seen_by=[seat]) for seat in SEATS]
        self.passed, self.played, self.hearts_broken = [], Pile(), False
        self.player, self.is_passing = 0, self.passing > 0
        if not self.is_passing:
            self._start_play()

    def legal_moves(self) -> Sequence[Move]:
        hand = self.hands[self.player].face_down
        if self.is_passing:
            return [PASSES[card] for card in hand]
        cards: Sequence[PlayingCard] = hand
        if self.trick.cards:
            cards = self.trick.follow_suit(hand)
            if not self.tricks:
                cards = [card for card in cards if not POINTS[card]] or cards
        elif hand and not self.tricks:
            cards = [TWO_OF_CLUBS]
        elif not self.hearts_broken:
            cards = [card for card in hand if card.suit is not HEARTS] or hand
        return [PLAYS[card] for card in cards]

    def apply(self, move: Move, rng: Rng, /) -> None:
        card = self.hands[self.player].take(move.card)
        if isinstance(move, Pass):
            self._pass(card)
            return
        self.played.add_card_face_up(card)
        self.hearts_broken |= card.suit is HEARTS
        self.trick = self.trick.adding(card)
        self.player = (self.player + 1) % 4
        if len(self.trick.cards) == 4:
            self._end_trick(rng)

    def _pass(self, card: PlayingCard) -> None:
        self.chosen[self.player].add_card_face_down(card)
        if len(self.chosen[self.player]) == 3:
            self.player += 1
        if self.player == len(SEATS):
            self.passed = [tuple(pile.take_all()) for pile in self.chosen]
            for seat, hand in enumerate(self.hands):
                for received in self.passed[seat - self.passing]:
                    hand.add_card_face_down(received)
                hand.sort(key=PLACES.__getitem__)
            self._start_play()

    def _start_play(self) -> None:
        self.player = next(seat for seat in SEATS if TWO_OF_CLUBS in self.hands[seat])
        self.trick, self.is_passing = Trick(leader=self.player), False

    def _end_trick(self, rng: Rng) -> None:
        self.player = self.trick.winner()
        self.points[self.player] += sum([POINTS[card] for card in self.trick.cards])
        self.tricks, self.trick = (*self.tricks, self.trick), Trick(self.player)
        if len(self.tricks) == 13:
            self._end_hand(rng)

    def _end_hand(self, rng: Rng) -> None:
        points, self.points = self.points, [0] * 4
        if 26 in points:  # shooting the moon
            points = [26 - taken for taken in points]
        self.totals = tuple(map(sum, zip(self.totals, points, strict=True)))
        self.last_hand, self.tricks = self.tricks, ()
        if max(self.totals) < self.target:
            self.passing, deck = NEXT_PASSING[self.passing], Deck.standard()
            deck.shuffle(rng)
            self._start_hand(deck)

    def outcome(self) -> Outcome | None:
        if max(self.totals) < self.target:
            return None
        winners = [seat for seat in SEATS if self.totals[seat] == min(self.totals)]
        return Outcome(scores=self.totals, winners=winners, payoffs=[-n for n in self.totals])

    def payoffs_between_hands(self) -> Sequence[float] | None:
        is_fresh = not self.tricks and self.last_hand and sum(map(len, self.hands)) == 52
        return [-total for total in self.totals] if is_fresh and not self.passed else None

    view = _view.view_for_seat
    ruled_out_for_seat = _knowledge.ruled_out
    redealt_for_seat = _knowledge.invent_passes
    announcement_for_seat = _words.announcement
    reason_for_refusal = _words.refusal


@attrs.frozen(kw_only=True)
class Hearts:
    """Avoid taking hearts and the queen of spades, or take them all."""

    target: int = attrs.field(default=100, validator=attrs.validators.ge(1))
    """The match ends after the hand in which a seat reaches this, so 1 is a single hand."""
    first_pass: Literal["left", "right", "across", "none"] = attrs.field(
        default="left", validator=attrs.validators.in_(tuple(PASSING))
    )
    """The first hand's passing. Later hands go on through left, right, across and none."""

    name = "hearts"
    players = 4
    bots = MappingProxyType({"careful": careful})
    usual_bot = "careful"

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> HeartsState:
        state = HeartsState(self.target, PASSING[self.first_pass])
        state._start_hand(deck)
        return state

    def all_possible_moves(self) -> Sequence[Move]:
        return [*PASSES.values(), *PLAYS.values()]
