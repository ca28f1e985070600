"""The rules of Euchre, with what each seat knows and is told."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

import attrs

from cardkit import Deck, Outcome, Pile, PlayingCard, Rng, Suit
from cardkit.games._words import says
from cardkit.games.euchre._cards import CARDS, SEATS, Call, Discard, EuchreTrick, Move, Play
from cardkit.games.euchre._careful import careful
from cardkit.games.euchre._expert import Expert
from cardkit.games.euchre._view import EuchreView, hand_result
from cardkit.tricks import voids

CALLS = [Call(suit, alone) for suit in Suit for alone in (False, True)]


@attrs.define
class EuchreState:
    """A match of Euchre in play. A seat's side is ``seat % 2``."""

    target: int
    """The points that win the match."""
    dealer: int = 3
    """The seat that dealt this hand."""
    points: list[int] = attrs.Factory(lambda: [0, 0])
    """Each side's points."""
    last_score: tuple[int, int] = (0, 0)
    """The side that won the latest finished hand, and the points that it scored."""
    last_trick: EuchreTrick | None = None
    """The latest finished trick, even if it ended the previous hand."""
    hands: list[Pile[PlayingCard]] = attrs.field(init=False)
    """Each seat's cards."""
    kitty: Pile[PlayingCard] = attrs.field(init=False)
    """The cards not dealt. The turned card lies face up on them, unless the dealer has taken it."""
    turned: PlayingCard = attrs.field(init=False)
    """The card that was turned up for this hand."""
    discard: Pile[PlayingCard] = attrs.field(init=False)
    """The card that the dealer gave up, which only the dealer sees."""
    played: Pile[PlayingCard] = attrs.field(init=False)
    """The cards played in this hand."""
    passes: int = attrs.field(init=False)
    """How many times a seat has passed in this hand. The fourth pass turns the card down."""
    caller: int | None = attrs.field(init=False)
    """The seat that called trumps, or ``None`` during the bidding."""
    trick: EuchreTrick = attrs.field(init=False)
    """The trick being played. It also holds the trumps, and any seat that sits out."""
    tricks: tuple[EuchreTrick, ...] = attrs.field(init=False)
    """This hand's finished tricks."""
    sheet: tuple[tuple[int, int], ...] = ()
    """What each side scored in each of the hands that are over."""
    just_ended: tuple[int, tuple[EuchreTrick, ...]] | None = None
    """The caller and the tricks of the hand that the last move ended, if it ended one."""

    def _start_hand(self, deck: Deck[PlayingCard]) -> None:
        left, dealt = (self.dealer + 1) % 4, deck.deal_hands(4, 5)
        self.hands = [Pile(dealt[seat - left], seen_by=[seat]) for seat in SEATS]
        self.turned = deck.deal_card()
        self.kitty = Pile(deck, face_up=[self.turned])
        self.discard, self.played = Pile(seen_by=[self.dealer]), Pile()
        self.passes, self.caller, self.trick, self.tricks = 0, None, EuchreTrick(left), ()
        self._sort_hands()

    def _sort_hands(self) -> None:
        suit_of, rank_of = self.trick.suit_in_play, self.trick.rank_in_play
        for hand in self.hands:
            hand.sort(key=lambda card: ("CDSH".index(suit_of(card).value), rank_of(card)))

    @property
    def _is_discarding(self) -> bool:
        return self.caller is not None and self.passes < 4 and not self.discard

    @property
    def player(self) -> int:
        """The seat to move."""
        if self.caller is None:
            return (self.dealer + 1 + self.passes) % 4
        return self.dealer if self._is_discarding else self.trick.to_play

    def legal_moves(self) -> Sequence[Move]:
        if max(self.points) >= self.target:
            return []
        if self.caller is None and self.passes < 4:
            return ["pass", *(call for call in CALLS if call.suit is self.turned.suit)]
        if self.caller is None:
            calls = [call for call in CALLS if call.suit is not self.turned.suit]
            return calls if self.player == self.dealer else ["pass", *calls]
        if self._is_discarding:
            return [Discard(card) for card in self.hands[self.dealer]]
        return [Play(card) for card in self.trick.follow_suit(self.hands[self.player])]

    def apply(self, move: Move, rng: Rng, /) -> None:
        player, self.just_ended = self.player, None
        if isinstance(move, Play):
            self.played.add_card_face_up(self.hands[player].take(move.card))
            self.trick = self.trick.adding(move.card)
            if self.trick.is_complete:
                self._end_trick(rng)
        elif isinstance(move, Discard):
            self.discard.add_card_face_down(self.hands[player].take(move.card))
            self.hands[player].add_card_face_down(self.kitty.take_top())
            self._sort_hands()
        elif isinstance(move, Call):
            sits_out = (player + 2) % 4 if move.alone else None
            leader = next(seat % 4 for seat in range(self.dealer + 1, 8) if seat % 4 != sits_out)
            self.caller = player
            self.trick = EuchreTrick(leader, trumps=move.suit, sits_out=sits_out)
            self._sort_hands()
        else:
            self.passes += 1

    def _end_trick(self, rng: Rng) -> None:
        self.tricks, self.last_trick = (*self.tricks, self.trick), self.trick
        self.trick = attrs.evolve(self.trick, leader=self.trick.winner(), cards=())
        if len(self.tricks) == 5 and self.caller is not None:
            self._end_hand(self.caller % 2, rng)

    def _end_hand(self, callers: int, rng: Rng) -> None:
        taken = sum(trick.winner() % 2 == callers for trick in self.tricks)
        for_all_five = 2 if self.trick.sits_out is None else 4
        side, points = (
            (callers, for_all_five if taken == 5 else 1) if taken >= 3 else (1 - callers, 2)
        )
        self.points[side] += points
        self.last_score = side, points
        self.just_ended = None if self.caller is None else (self.caller, self.tricks)
        self.sheet += ((0, points) if side else (points, 0),)
        if max(self.points) < self.target:
            self.dealer, deck = (self.dealer + 1) % 4, Deck(CARDS)
            deck.shuffle(rng)
            self._start_hand(deck)

    def _leads(self) -> list[int]:
        return [self.points[seat % 2] - self.points[1 - seat % 2] for seat in SEATS]

    def outcome(self) -> Outcome | None:
        if max(self.points) < self.target:
            return None
        winners = [seat for seat in SEATS if self.points[seat % 2] >= self.target]
        return Outcome(scores=self.points * 2, winners=winners, payoffs=self._leads())

    def payoffs_between_hands(self) -> Sequence[float] | None:
        is_fresh = self.last_trick and self.caller is None and not self.passes
        return self._leads() if is_fresh else None

    def view(self, seat: int, /) -> EuchreView:
        return EuchreView(
            seat=seat,
            hand=self.hands[seat].face_down,
            dealer=self.dealer,
            turned=self.turned,
            passes=self.passes,
            caller=self.caller,
            discard=self.discard.face_down if seat == self.dealer else (),
            trick=self.trick,
            tricks=self.tricks,
            last_trick=self.last_trick,
            points=tuple(self.points),
            target=self.target,
            sheet=self.sheet,
            just_ended=self.just_ended,
        )

    def ruled_out_for_seat(
        self, seat: int, /
    ) -> Iterator[tuple[Pile[PlayingCard], list[PlayingCard]]]:
        for other, hand in enumerate(self.hands):
            lacks = voids([*self.tricks, self.trick], other)
            yield hand, [card for card in CARDS if self.trick.suit_in_play(card) in lacks]
        # While the turned card is hidden, it can only be in the dealer's hand.
        for pile in self.kitty, self.discard, *self.hands:
            if pile is not self.hands[self.dealer]:
                yield pile, [self.turned]

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        if isinstance(move, Discard):
            discard = f"discard {move.card}" if mover == seat else "discards a card"
            return f"{says(mover, seat, 'take')} {self.turned} and {discard}."
        if move == "pass":
            turned_down = f" {self.turned} is turned down." if self.passes == 4 else ""
            return f"{says(mover, seat, 'pass')}.{turned_down}"
        verb, rest = str(move).split(maxsplit=1)
        told = [f"{says(mover, seat, verb)} {rest}."]
        if isinstance(move, Play) and (trick := self.last_trick) and not self.trick.cards:
            told.append(f"{says(trick.winner(), seat, 'take')} the trick.")
        if self.just_ended:
            told.append(hand_result(*self.just_ended, self.sheet[-1], seat))
        return " ".join(told)

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        suit = self.turned.suit.name.lower()
        if self.caller is None and self.passes < 4:
            return f"pass, or call {suit}, which is the suit of the turned card"
        if self.caller is None and "pass" in words and self.player == self.dealer:
            return "the dealer may not pass a second time"
        if self.caller is None:
            return f"{suit} were turned down" if suit in words else "trumps are not yet called"
        if self._is_discarding:
            return f"discard one of your five cards, to make room for {self.turned}"
        named = [card for card in CARDS if str(card) in words]
        if not named:
            return "the bidding is over" if words[0] in ("pass", "call") else None
        card, hand = named[0], self.hands[self.player]
        if card not in hand:
            return f"you do not hold {card}"
        if (led := self.trick.led) and card not in self.trick.follow_suit(hand):
            bowers = [c for c in hand if self.trick.suit_in_play(c) is not c.suit]
            aside = f", and {bowers[0]} counts as a trump" if bowers else ""
            return f"you must follow {led.name.lower()}{aside}"
        return None


@attrs.frozen(kw_only=True)
class Euchre:
    """Choose trumps, and take three tricks of five with your partner.

    Seats 0 and 2 play against seats 1 and 3, with the 24 cards from nine to ace. Everyone gets five
    cards, and the next is turned up. Starting at the dealer's left, each player may pass, or call
    that card's suit as trumps. After a call, the dealer takes the card and discards another. If all
    pass, the card is turned down, and each in turn may call another suit. The dealer may not pass
    again. A caller may go alone, and then the caller's partner plays no cards.

    The first player to the dealer's left leads. Follow suit if you can. The highest trump takes the
    trick, or else the highest card of the suit led, and its player leads to the next. The jack of
    trumps is the highest trump. The other jack of that colour is next, and counts as a trump, also
    for following suit. Otherwise aces are high.

    The callers score 1 for three or four tricks, 2 for all five, and 4 for all five alone. If they
    take fewer than three, the other side scores 2. The deal then passes to the left. The first side
    to reach the target, which is usually 10 points, wins.
    """

    target: int = attrs.field(
        default=10,
        validator=attrs.validators.ge(1),
        metadata={"label": "Play to", "labels": {1: "One hand", 5: "5 points", 10: "10 points"}},
    )
    """The points that win the match, so 1 is a single hand."""

    name = "euchre"
    players = 4
    teams = ((0, 2), (1, 3))
    bots = MappingProxyType({"careful": careful, "expert": Expert()})
    usual_bot = "careful"

    def deck(self) -> Deck[PlayingCard]:
        return Deck(CARDS)

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> EuchreState:
        state = EuchreState(self.target)
        state._start_hand(deck)
        return state

    def all_possible_moves(self) -> Sequence[Move]:
        return ["pass", *CALLS, *map(Discard, CARDS), *map(Play, CARDS)]
