"""The rules of Hearts, with what each seat knows and is told."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import Literal

import attrs

from cardkit import Card, Deck, Group, Outcome, Pile, PlayingCard, Rank, Rng, Suit
from cardkit.games._words import says, spaced
from cardkit.games.hearts._cards import CARDS, HEARTS, PLACES, POINTS, SEATS, Move, Pass, Play
from cardkit.games.hearts._careful import careful
from cardkit.games.hearts._expert import Expert
from cardkit.games.hearts._view import HeartsView, who_shoots, who_takes
from cardkit.tricks import Trick, voids

TWO_OF_CLUBS = Card(Rank.TWO, Suit.CLUBS)
PASSES, PLAYS = {card: Pass(card) for card in CARDS}, {card: Play(card) for card in CARDS}
PASSING = {"left": 1, "right": 3, "across": 2, "none": 0}  # the recipient's seat less the giver's
NEXT_PASSING = {1: 3, 3: 2, 2: 0, 0: 1}


@attrs.define
class HeartsState:
    """A match of Hearts in play."""

    target: int
    """The total that ends the match, once a hand is over."""
    passing: int
    """Where this hand's passed cards go: 1 is left, 2 across, 3 right and 0 no passing."""
    hands: list[Pile[PlayingCard]] = attrs.Factory(list)
    """Each seat's cards."""
    chosen: list[Pile[PlayingCard]] = attrs.Factory(list)
    """The cards that each seat has put aside to pass, until all four seats have chosen."""
    passed: list[tuple[PlayingCard, ...]] = attrs.Factory(list)
    """The cards that each seat passed, once all have chosen. Only giver and recipient know them."""
    played: Pile[PlayingCard] = attrs.Factory(Pile)
    """The cards played in this hand."""
    trick: Trick = attrs.Factory(lambda: Trick(leader=0))
    """The trick being played."""
    tricks: tuple[Trick, ...] = ()
    """This hand's finished tricks."""
    last_hand: tuple[Trick, ...] = ()
    """The tricks of the previous hand."""
    points: list[int] = attrs.Factory(lambda: [0] * 4)
    """The points that each seat has taken in this hand."""
    totals: tuple[int, ...] = (0, 0, 0, 0)
    """Each seat's score from the hands that are over."""
    is_passing: bool = False
    """Whether the seats are still choosing cards to pass."""
    hearts_broken: bool = False
    """Whether a heart has been played in this hand, so that hearts may be led."""
    player: int = 0
    """The seat to move."""
    sheet: tuple[tuple[int, ...], ...] = ()
    """What each seat scored in each of the hands that are over."""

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

    def early_moves_for_seat(self, seat: int, /) -> Sequence[Group[PlayingCard]]:
        left = 3 - len(self.chosen[seat]) if self.is_passing else 0
        return Group.any_of("pass", self.hands[seat], left, left) if left else ()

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
        self.last_hand, self.tricks, self.sheet = self.tricks, (), (*self.sheet, tuple(points))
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

    def view(self, seat: int, /) -> HeartsView:
        tricks = self.tricks or self.last_hand
        is_new = tricks and not self.tricks  # a later hand, before its first trick is taken
        has_ended = is_new and (not self.hands[seat] or self.payoffs_between_hands())
        return HeartsView(
            seat,
            self.hands[seat].face_down,
            self.is_passing,
            self.passing,
            self.passed[seat] if self.passed else self.chosen[seat].face_down,
            self._received(seat) if self.passed else (),
            self.trick,
            self.tricks,
            tricks[-1] if tricks else None,
            self.played.face_up,
            tuple(self.points),
            self.totals,
            target=self.target,
            sheet=self.sheet,
            put_aside=3 * self.player + len(self.chosen[self.player]) if self.is_passing else 0,
            just_ended=self.last_hand if has_ended else (),
        )

    def _received(self, seat: int) -> tuple[PlayingCard, ...]:
        """Return the cards passed to a seat, sorted so that their order cannot be a signal."""
        return tuple(sorted(self.passed[seat - self.passing], key=PLACES.__getitem__))

    def ruled_out_for_seat(
        self, seat: int, /
    ) -> Iterator[tuple[Pile[PlayingCard], list[PlayingCard]]]:
        if self.is_passing:
            return
        tricks, was_broken = (*self.tricks, self.trick), False
        for other, hand in enumerate(self.hands):
            lacks = voids(tricks, other)
            yield hand, [card for card in CARDS if card.suit in lacks]
            if self.passed and other != (seat + self.passing) % len(SEATS):
                yield hand, list(self.passed[seat])
            if other != tricks[0].leader:
                yield hand, [TWO_OF_CLUBS]
        for other, card in tricks[0].plays():
            if POINTS[card]:  # allowed only from a hand of nothing but points
                yield self.hands[other], [card for card in CARDS if not POINTS[card]]
        for trick in tricks:
            if trick.led is HEARTS and not was_broken:  # allowed only from a hand of hearts
                yield self.hands[trick.leader], [card for card in CARDS if card.suit is not HEARTS]
            was_broken |= any(card.suit is HEARTS for card in trick.cards)

    def redealt_for_seat(self, seat: int, rng: Rng, /) -> None:
        tricks = (*self.tricks, self.trick) if any(self.hands) else self.last_hand
        for giver in SEATS if self.passed else ():
            recipient = (giver + self.passing) % len(SEATS)
            if seat == recipient:  # it knows the cards, but not the order they were chosen in
                self.passed[giver] = self._received(seat)
            elif seat != giver:  # they could be any three cards that the recipient has held
                played = [card for trick in tricks for by, card in trick.plays() if by == recipient]
                held = Deck([*self.hands[recipient], *played])
                held.shuffle(rng)
                self.passed[giver] = tuple(held.deal_cards(3))

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        if isinstance(move, Pass):
            told = [f"You pass {move.card}."] if mover == seat else []
            if mover != seat and (self.passed or self.player != mover):
                told.append(f"Seat {mover} passes three cards.")
            if self.passed and seat is not None:
                told.append(f"You receive {spaced(self._received(seat))}.")
            return "\n".join(told)
        told = [f"{says(mover, seat, 'play')} {move.card}."]
        if not self.trick.cards:
            told.append(who_takes((self.tricks or self.last_hand)[-1], seat))
        if not self.trick.cards and not self.tricks:
            told += who_shoots(self.last_hand, seat), "The hand is over."
            for who in SEATS if seat is None else [*SEATS[seat + 1 :], *SEATS[: seat + 1]]:
                told.append(f"{says(who, seat, 'have')} {self.totals[who]}.")
        return " ".join(filter(None, told))

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        hand, legal = self.hands[self.player], [move.card for move in self.legal_moves()]
        named = [card for word in words for card in CARDS if str(card) == word]
        if missing := [card for card in named if card not in hand]:
            return f"you do not hold {missing[0]}"
        if self.is_passing:
            left = 3 - len(self.chosen[self.player])
            return f"choose {left} more to pass, each a different card" if named else None
        if "pass" in words:
            return "the passing is over"
        if len(named) != 1 or named[0] in legal:
            return "play one card at a time" if len(named) > 1 else None
        led = self.trick.led
        if led is None and not self.tricks:
            return "the first trick starts with 2C"
        if led is None:
            return "hearts cannot be led until one has been played"
        if legal[0].suit is led:
            return f"you must follow {led.name.lower()}"
        return "neither a heart nor QS may be played to the first trick"


@attrs.frozen(kw_only=True)
class Hearts:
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
    """

    target: int = attrs.field(
        default=100,
        validator=attrs.validators.ge(1),
        metadata={
            "label": "Play to",
            "labels": {1: "One hand", 50: "50 points", 100: "100 points"},
        },
    )
    """The match ends after the hand in which a seat's total reaches this, so 1 is a single hand."""
    first_pass: Literal["left", "right", "across", "none"] = attrs.field(
        default="left",
        validator=attrs.validators.in_(tuple(PASSING)),
        metadata={
            "labels": {"left": "Left", "right": "Right", "across": "Across", "none": "No pass"}
        },
    )
    """Where cards are passed in the first hand. The cycle is left, right, across and none."""

    name = "hearts"
    players = 4
    bots = MappingProxyType({"careful": careful, "expert": Expert()})
    usual_bot = "careful"

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> HeartsState:
        state = HeartsState(self.target, PASSING[self.first_pass])
        state._start_hand(deck)
        return state

    def all_possible_moves(self) -> Sequence[Move]:
        return [*PASSES.values(), *PLAYS.values()]
