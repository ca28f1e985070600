"""The rules of blackjack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal

import attrs
from attrs.validators import ge, in_, instance_of

from cardkit import Deck, Outcome, Pile, PlayingCard, Rng
from cardkit.games.blackjack import _view
from cardkit.games.blackjack._chart import BASIC_CHART, Chart
from cardkit.games.blackjack._totals import BET, MOST_HANDS, count, outcome_of, pips, total

if TYPE_CHECKING:
    from cardkit import Bot
    from cardkit.fast import Kernel

NATURAL_PAYS = {"3:2": BET * 3 // 2, "6:5": BET * 6 // 5}


@attrs.define
class BlackjackState:
    """Blackjack in play."""

    shoe: Deck[PlayingCard]
    """The cards still to deal."""
    rounds_left: int
    """How many rounds are still to start."""
    hits_soft_17: bool
    """As for `Blackjack`."""
    natural: int
    """The chips that a natural wins."""
    discards: Pile[PlayingCard] = attrs.Factory(Pile)
    """The cards of earlier rounds, since the last shuffle."""
    dealer: Pile[PlayingCard] = attrs.Factory(Pile)
    """The dealer's cards, with the hole card face down."""
    hands: list[Pile[PlayingCard]] = attrs.Factory(list)
    """The player's hands, of which there is one until a split."""
    bets: list[int] = attrs.Factory(list)
    """The chips on each hand."""
    current: int | None = None
    """The index of the hand being played, until the round is over."""
    won: int = 0
    """What the last round won."""
    chips: int = 0
    """What all the rounds have won."""

    player = 0

    def legal_moves(self) -> Sequence[str]:
        if self.current is None:
            return ["deal"] if self.rounds_left else []
        first, second, *more = self.hands[self.current].face_up
        if more:
            return ["stand", "hit"]
        can_split = pips(first) == pips(second) and len(self.hands) < MOST_HANDS
        return ["stand", "hit", "double", "split"] if can_split else ["stand", "hit", "double"]

    def apply(self, move: str, rng: Rng, /) -> None:
        if self.current is None:
            self._clear_table(rng)
            self._start_round()
            return
        hand = self.hands[self.current]
        if move == "split":
            self.hands.insert(self.current + 1, Pile(face_up=[hand.take_top()]))
            self.bets.insert(self.current + 1, BET)
        elif move != "stand":
            self._deal_to(hand, rng)
            self.bets[self.current] *= 2 if move == "double" else 1
        self._play_on(self.current + (move in ("stand", "double")), rng)

    def _start_round(self) -> None:
        first, up, second, hole = self.shoe.deal_cards(4)
        self.hands, self.bets = [Pile(face_up=[first, second])], [BET]
        self.dealer, self.current = Pile([hole], [up]), 0
        self.rounds_left -= 1
        ours, dealers = total([first, second]) == 21, total([up, hole]) == 21
        if ours or dealers:
            self.dealer.turn_up()
            self._end_round(0 if ours and dealers else self.natural if ours else -BET)

    def _play_on(self, start: int, rng: Rng) -> None:
        """Move to the first hand that has a choice to make; after the last, the dealer plays."""
        for index, hand in enumerate(self.hands[start:], start):
            is_split_ace = len(hand) == 1 and pips(hand.top) == 1
            if len(hand) == 1:
                self._deal_to(hand, rng)
            if total(hand) < 21 and not is_split_ace:
                self.current = index
                return
        self.dealer.turn_up()
        totals = [total(hand) for hand in self.hands]
        while min(totals) <= 21 and self._dealer_hits():
            self._deal_to(self.dealer, rng)
        dealers = total(self.dealer) if total(self.dealer) <= 21 else 0
        signs = [-1 if ours > 21 else (ours > dealers) - (ours < dealers) for ours in totals]
        self._end_round(sum(sign * bet for sign, bet in zip(signs, self.bets, strict=True)))

    def _dealer_hits(self) -> bool:
        points, is_soft = count(self.dealer)
        return points < 17 or (points == 17 and is_soft and self.hits_soft_17)

    def _end_round(self, won: int) -> None:
        self.current, self.won, self.chips = None, won, self.chips + won

    def _clear_table(self, rng: Rng) -> None:
        for pile in self.dealer, *self.hands:
            pile.move_run(len(pile), self.discards)
        if len(self.discards) >= 3 * len(self.shoe):
            self._shuffle_discards_in(rng)

    def _deal_to(self, pile: Pile[PlayingCard], rng: Rng) -> None:
        if not self.shoe:
            self._shuffle_discards_in(rng)
        pile.add_card_face_up(self.shoe.deal_card())

    def _shuffle_discards_in(self, rng: Rng) -> None:
        self.shoe.put_back(self.discards.take_all())
        self.shoe.shuffle(rng)

    def outcome(self) -> Outcome | None:
        return None if self.legal_moves() else outcome_of(self.chips)

    def payoffs_between_hands(self) -> Sequence[float] | None:
        return [self.chips / BET] if self.current is None else None

    def ruled_out_for_seat(
        self, seat: int, /
    ) -> Iterator[tuple[Pile[PlayingCard], list[PlayingCard]]]:
        # The dealer has peeked, so the hole card makes no natural.
        up = self.dealer.face_up[0]
        yield self.dealer, [hole for hole in Deck.standard() if total([up, hole]) == 21]

    view = _view.view_for_seat
    announcement_for_seat = _view.announcement
    reason_for_refusal = _view.refusal


@attrs.frozen(kw_only=True)
class Blackjack:
    """Beat the dealer's total without passing 21."""

    decks: int = attrs.field(default=6, validator=in_(tuple(range(1, 9))))
    """How many decks the shoe has."""
    rounds: int = attrs.field(default=1, validator=[instance_of(int), ge(1)])
    """How many rounds are played from it."""
    hits_soft_17: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether the dealer does."""
    natural_pays: Literal["3:2", "6:5"] = attrs.field(
        default="3:2", validator=in_(tuple(NATURAL_PAYS))
    )
    """The odds that a natural is paid at."""

    name = "blackjack"
    players = 1
    bots = MappingProxyType({"basic": Chart(BASIC_CHART)})
    usual_bot = "basic"

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard(copies=self.decks)

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> BlackjackState:
        state = BlackjackState(
            deck, self.rounds, self.hits_soft_17, NATURAL_PAYS[self.natural_pays]
        )
        state._start_round()
        return state

    def all_possible_moves(self) -> Sequence[str]:
        return "stand", "hit", "double", "split", "deal"

    def kernel_for_bots(self, bots: tuple[Bot[Any, Any], ...], /) -> Kernel[PlayingCard] | None:
        if self.rounds > 1 or type(bots[0]) is not Chart:
            return None
        from cardkit.games.blackjack._kernels import round_kernel

        return round_kernel(bots[0], self.decks, self.hits_soft_17, NATURAL_PAYS[self.natural_pays])
