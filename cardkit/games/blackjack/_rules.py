"""The rules of blackjack."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import attrs
from attrs.validators import ge, in_, instance_of, le

from cardkit import Amount, Bot, Deck, Outcome, Pile, PlayingCard, Rng
from cardkit.games.blackjack._chart import Chart, basic_chart
from cardkit.games.blackjack._totals import BET, MOST_HANDS, count, gains, outcome_of, pips, total
from cardkit.games.blackjack._view import BlackjackView, round_in_words

if TYPE_CHECKING:
    from cardkit.fast import Kernel

Move = str | Amount

PLAYS = "stand", "hit", "double", "split"
LONGEST_SHEET = 1_000  # rounds; a longer game keeps no score sheet, so that its moves stay quick
NATURAL_PAYS = {"3:2": BET * 3 // 2, "6:5": BET * 6 // 5}


@attrs.define
class BlackjackState:
    """Blackjack in play."""

    shoe: Deck[PlayingCard]
    """The cards still to deal."""
    rounds_left: int
    """How many rounds are still to start."""
    hits_soft_17: bool
    """Whether the dealer hits a soft 17."""
    natural: int
    """The chips that a natural wins for a bet of 10."""
    max_bet: int = BET
    """The largest bet. If it is above 10, a round begins with a bet in place of ``deal``."""
    discards: Pile[PlayingCard] = attrs.Factory(Pile)
    """The cards of earlier rounds, since the last shuffle."""
    dealer: Pile[PlayingCard] = attrs.Factory(Pile)
    """The dealer's cards, with the hole card face down."""
    hands: list[Pile[PlayingCard]] = attrs.Factory(list)
    """The player's hands, of which there is one until a split."""
    bets: list[int] = attrs.Factory(list)
    """The chips bet on each hand."""
    current: int | None = None
    """The index in ``hands`` of the hand being played, or ``None`` between rounds."""
    won: int = 0
    """The chips won in the latest finished round; negative for a loss."""
    chips: int = 0
    """The chips won in all the finished rounds; negative for a loss."""
    sheet: tuple[int, ...] | None = None
    """The chips won in each finished round, in a game of 2 to 1,000 rounds."""

    player = 0

    def legal_moves(self) -> Sequence[Move]:
        if self.current is None:
            return _openings(self.max_bet) if self.rounds_left else []
        first, second, *more = self.hands[self.current].face_up
        if more:
            return ["stand", "hit"]
        can_split = pips(first) == pips(second) and len(self.hands) < MOST_HANDS
        return ["stand", "hit", "double", "split"] if can_split else ["stand", "hit", "double"]

    def apply(self, move: Move, rng: Rng, /) -> None:
        if self.current is None:
            self._clear_table(rng)
            self._start_round(move.value if isinstance(move, Amount) else BET)
            return
        hand = self.hands[self.current]
        if move == "split":
            self.hands.insert(self.current + 1, Pile(face_up=[hand.take_top()]))
            self.bets.insert(self.current + 1, self.bets[self.current])
        elif move != "stand":
            self._deal_to(hand, rng)
            self.bets[self.current] *= 2 if move == "double" else 1
        self._play_on(self.current + (move in ("stand", "double")), rng)

    def _start_round(self, bet: int = BET) -> None:
        first, up, second, hole = self.shoe.deal_cards(4)
        self.hands, self.bets = [Pile(face_up=[first, second])], [bet]
        self.dealer, self.current = Pile([hole], [up]), 0
        self.rounds_left -= 1
        ours, dealers = total([first, second]) == 21, total([up, hole]) == 21
        if ours or dealers:
            self.dealer.turn_up()
            natural = self.natural * bet // BET
            self._end_round(0 if ours and dealers else natural if ours else -bet)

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
        self._end_round(sum(gains(totals, self.bets, total(self.dealer))))

    def _dealer_hits(self) -> bool:
        points, is_soft = count(self.dealer)
        return points < 17 or (points == 17 and is_soft and self.hits_soft_17)

    def _end_round(self, won: int) -> None:
        self.current, self.won, self.chips = None, won, self.chips + won
        if self.sheet is not None:
            self.sheet += (won,)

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
        # The dealer has looked at the hole card and played on, so it does not make a natural.
        for up in self.dealer.face_up[:1]:
            yield self.dealer, [hole for hole in Deck.standard() if total([up, hole]) == 21]

    def view(self, seat: int, /) -> BlackjackView:
        hands = tuple([hand.face_up for hand in self.hands])
        points, is_soft = count(hand := () if self.current is None else hands[self.current])
        return BlackjackView(
            hand=hand,
            total=points,
            is_soft=is_soft,
            dealer=self.dealer.face_up,
            hands=hands,
            bets=tuple(self.bets),
            current=self.current,
            discards=self.discards.face_up,
            in_shoe=len(self.shoe),
            rounds_left=self.rounds_left,
            chips=self.chips,
            won=self.won,
            sheet=self.sheet or (),
        )

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        told = "A new round is dealt." if move == "deal" else f"You {move}."
        if self.current is not None:
            return told
        return f"{told} {round_in_words(self.view(0))}"

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        has_bets = self.max_bet > BET
        if self.current is None and has_bets:
            return f"a round begins with a bet of {BET} to {self.max_bet}, such as: bet {BET}"
        if self.current is None:
            return "the round is over: deal the next"
        meant = [move for move in (*PLAYS, "deal") if words and move.startswith(words[0])]
        if "double" in meant:
            return "only a hand of two cards can be doubled"
        if "split" in meant and len(self.hands) == MOST_HANDS:
            return f"there can be no more than {MOST_HANDS} hands"
        if "split" in meant:
            return "only two cards of equal value can be split"
        is_early = "deal" in meant or (has_bets and words[0] == "bet")
        return "this round is not over yet" if is_early else None


def _openings(max_bet: int) -> Sequence[Move]:
    """Return the moves that start a round."""
    return Amount.range("bet", BET, max_bet) if max_bet > BET else ["deal"]


@attrs.frozen(kw_only=True)
class Blackjack:
    """Beat the dealer's total without passing 21.

    You bet 10 chips and get two cards. The dealer gets one face up and one face down. Court cards
    count 10. An ace counts 11 if that keeps the total within 21, which makes the hand soft, and
    otherwise it counts 1.

    A natural is 21 in the first two cards, and usually pays 3 to 2. The dealer checks for one, so a
    natural on either side ends the round at once.

    Otherwise, hit to take a card, or stand to stop. You lose if you pass 21. With any two cards you
    may double: the bet is doubled, and you take exactly one more card. With two cards of equal
    value you may split them into two hands, each with its own bet, up to four hands. Split aces get
    one card each, and 21 after a split is not a natural.

    The dealer then draws to 17 or more. You win your bet if the dealer passes 21 or has a lower
    total than yours, and equal totals are a push, which pays nothing. There is no insurance or
    surrender.

    If the option max_bet is above 10, you choose your bet before each round.
    """

    decks: int = attrs.field(default=6, validator=in_(tuple(range(1, 9))))
    """How many decks are in the shoe, from 1 to 8."""
    rounds: int = attrs.field(
        default=1,
        validator=[instance_of(int), ge(1)],
        metadata={"labels": {1: "1", 5: "5", 10: "10", 25: "25"}, "start": 25},
    )
    """How many rounds are played. The shoe is shuffled once three quarters of it are gone."""
    hits_soft_17: bool = attrs.field(
        default=False, validator=instance_of(bool), metadata={"label": "Dealer hits soft 17"}
    )
    """Whether the dealer hits a soft 17."""
    natural_pays: Literal["3:2", "6:5"] = attrs.field(
        default="3:2", validator=in_(tuple(NATURAL_PAYS)), metadata={"label": "A natural pays"}
    )
    """What a natural pays: at 3:2 a bet of 10 wins 15, and at 6:5 it wins 12."""
    max_bet: int = attrs.field(
        default=BET,
        validator=[instance_of(int), ge(BET), le(10_000)],
        metadata={"label": "Highest bet", "start": 100},
    )
    """The largest bet. Above 10, you choose a bet of 10 or more before each round."""

    name = "blackjack"
    players = 1
    usual_bot = "basic"

    @property
    def bots(self) -> Mapping[str, Chart]:
        """The bot ``basic``, which plays basic strategy for this game's options."""
        return {"basic": basic_chart(self.decks, self.hits_soft_17)}

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard(copies=self.decks)

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> BlackjackState:
        natural = NATURAL_PAYS[self.natural_pays]
        state = BlackjackState(deck, self.rounds, self.hits_soft_17, natural, self.max_bet)
        state.sheet = () if 1 < self.rounds <= LONGEST_SHEET else None
        if self.max_bet == BET:
            state._start_round()
        return state

    def all_possible_moves(self) -> Sequence[Move]:
        return *PLAYS, *_openings(self.max_bet)

    def kernel_for_bots(self, bots: tuple[Bot[Any, Any], ...], /) -> Kernel[PlayingCard] | None:
        if self.rounds > 1 or self.max_bet > BET or type(bots[0]) is not Chart:
            return None
        from cardkit.games.blackjack._kernels import round_kernel

        return round_kernel(bots[0], self.decks, self.hits_soft_17, NATURAL_PAYS[self.natural_pays])
