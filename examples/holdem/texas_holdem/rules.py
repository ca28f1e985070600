"""The rules of no-limit Texas hold'em."""

from collections import Counter
from collections.abc import Sequence
from types import MappingProxyType

import attrs

from cardkit import Amount, Deck, OptionError, Outcome, Pile, PlayingCard, Rng
from texas_holdem.bot import honest
from texas_holdem.hands import kind, place
from texas_holdem.view import Result, View, says

SMALL_BLIND, BIG_BLIND = 1, 2
MOST_CHIPS = 10_000  # in a stack, since every size of raise is a move

Move = Amount | str  # a raise, or "fold", "check" or "call"


@attrs.define
class Seat:
    """One player's part in a hand."""

    number: int
    chips: int
    hand: Pile[PlayingCard]
    is_in: bool
    bet: int = 0  # in this round of betting
    paid: int = 0  # in the whole hand
    has_acted: bool = False  # in this round of betting

    def bet_up_to(self, total: int) -> None:
        """Bring this round's bet up to that total, or go all in if the chips run out."""
        more = min(total - self.bet, self.chips)
        self.chips, self.bet, self.paid = self.chips - more, self.bet + more, self.paid + more


@attrs.define
class HoldemState:
    """A game in play."""

    stacks: tuple[int, ...]  # at the start of the game
    hands_left: int
    button: int
    player: int = 0
    seats: list[Seat] = attrs.Factory(list)
    deck: Deck[PlayingCard] = attrs.Factory(Deck)
    board: Pile[PlayingCard] = attrs.Factory(Pile)
    to_match: int = 0  # the largest bet in this round
    full_raise: int = BIG_BLIND  # the least by which it may be raised
    last_hand: Result | None = None

    def still_in(self, after: int) -> list[Seat]:
        """Return the seats that are in the hand, starting from the left of that one."""
        return [seat for seat in self.seats[after + 1 :] + self.seats[: after + 1] if seat.is_in]

    def start_hand(self, chips: Sequence[int], deck: Deck[PlayingCard], rng: Rng) -> None:
        self.seats = [Seat(n, held, Pile(seen_by=[n]), held > 0) for n, held in enumerate(chips)]
        self.deck, self.board = deck, Pile()
        seats = self.still_in(after=self.button)
        for seat in seats * 2:
            seat.hand.add_card_face_down(deck.deal_card())
        small, big = seats[:2] if len(seats) > 2 else seats[::-1]
        small.bet_up_to(SMALL_BLIND)
        big.bet_up_to(BIG_BLIND)
        self.to_match, self.full_raise = max(small.bet, big.bet), BIG_BLIND
        self.play_on(big.number, rng)

    def legal_moves(self) -> list[Move]:
        if not self.hands_left:
            return []
        seat = self.seats[self.player]
        moves: list[Move] = ["call", "fold"] if seat.bet < self.to_match else ["check"]
        if self.why_no_raise(seat) is None:
            all_in = seat.bet + seat.chips
            moves += Amount.range("raise", min(self.to_match + self.full_raise, all_in), all_in)
        return moves

    def why_no_raise(self, seat: Seat) -> str | None:
        if seat.bet + seat.chips <= self.to_match:
            return "calling takes all your chips"
        if seat.has_acted and self.to_match - seat.bet < self.full_raise:
            return "an all-in that is less than a full raise does not reopen the betting"
        for other in self.seats:
            if other.is_in and other is not seat and other.bet + other.chips > self.to_match:
                return None
        return "no one has the chips to call a raise"

    def apply(self, move: Move, rng: Rng, /) -> None:
        seat = self.seats[self.player]
        if isinstance(move, Amount):
            self.full_raise = max(self.full_raise, move.value - self.to_match)
            self.to_match = move.value
        if move == "fold":
            seat.is_in = False
        else:
            seat.bet_up_to(self.to_match)
        seat.has_acted = True
        self.play_on(seat.number, rng)

    def play_on(self, after: int, rng: Rng) -> None:
        """Find the next seat with a choice to make. If there is none, this round is over."""
        seats = self.still_in(after)
        bettors = [seat for seat in seats if seat.chips]
        for seat in bettors:
            if seat.bet < self.to_match or (not seat.has_acted and len(bettors) > 1):
                self.player = seat.number
                return
        for seat in self.seats:
            seat.bet, seat.has_acted = 0, False
        self.to_match, self.full_raise = 0, BIG_BLIND
        if len(seats) == 1 or len(self.board) == 5:
            self.end_hand(rng)
        else:
            for card in self.deck.deal_cards(1 if self.board else 3):
                self.board.add_card_face_up(card)
            self.play_on(self.button, rng)

    def end_hand(self, rng: Rng) -> None:
        """Show the hands, pay the pots, and deal again unless the game is over."""
        seats, won = self.still_in(after=self.button), [0] * len(self.seats)
        for seat in seats if len(seats) > 1 else ():
            seat.hand = Pile(face_up=seat.hand)
        for winners, pot in self.pots(seats).items():
            for number in winners:
                won[number] += pot // len(winners)
            won[winners[0]] += pot % len(winners)
        shown = tuple(seat.hand.face_up for seat in self.seats)
        gains = tuple(won[seat.number] - seat.paid for seat in self.seats)
        self.last_hand = Result(self.board.face_up, shown, gains)
        for seat in self.seats:
            seat.chips, seat.paid = seat.chips + won[seat.number], 0
        left = [seat.number for seat in self.seats if seat.chips]
        self.hands_left = self.hands_left - 1 if len(left) > 1 else 0
        if self.hands_left:
            self.button = next((number for number in left if number > self.button), left[0])
            deck = Deck.standard()
            deck.shuffle(rng)
            self.start_hand([seat.chips for seat in self.seats], deck, rng)

    def pots(self, seats: list[Seat]) -> Counter[tuple[int, ...]]:
        """Return the chips that each set of winners shares. Each all-in ends one side pot."""
        places = {s.number: place([*s.hand, *self.board]) if len(seats) > 1 else 0 for s in seats}
        pots = Counter[tuple[int, ...]]()
        for level in sorted({seat.paid for seat in seats}):
            entrants = [seat.number for seat in seats if seat.paid >= level]
            best = min(places[number] for number in entrants)
            winners = tuple(number for number in entrants if places[number] == best)
            pots[winners] += sum(min(seat.paid, level) for seat in self.seats) - pots.total()
        return pots

    def view(self, player: int, /) -> View:
        return View(
            seat=player,
            hand=tuple(self.seats[player].hand),
            board=self.board.face_up,
            button=self.button,
            pot=sum([seat.paid for seat in self.seats]),
            chips=tuple([seat.chips for seat in self.seats]),
            bets=tuple([seat.bet for seat in self.seats]),
            is_in=tuple([seat.is_in for seat in self.seats]),
            hands_left=self.hands_left,
            last_hand=self.last_hand,
            acted=tuple([seat.number for seat in self.seats if seat.has_acted]),
        )

    def outcome(self) -> Outcome | None:
        if self.hands_left:
            return None
        gains = self.gains()
        winners = [number for number, gain in enumerate(gains) if gain == max(gains) > 0]
        return Outcome(scores=gains, winners=winners, payoffs=gains, drawn=not winners)

    def gains(self) -> list[int]:
        """Return what each seat has won in the hands that are over."""
        return [seat.chips + seat.paid - self.stacks[seat.number] for seat in self.seats]

    def payoffs_between_hands(self) -> list[int] | None:
        is_fresh = not self.board and not any(seat.has_acted for seat in self.seats)
        return self.gains() if self.last_hand and is_fresh else None

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        deed = f"raise to {move.value}" if isinstance(move, Amount) else move
        verb, _, rest = deed.partition(" ")
        told = [f"{says(mover, seat, verb)} {rest}".rstrip() + "."]
        if self.seats[mover].has_acted:  # this round of betting goes on
            return told[0]
        has_ended = not self.hands_left or not self.board
        if not (result := self.last_hand if has_ended else None):
            return f"{told[0]} The board is {' '.join(map(str, self.board))}."
        if any(result.shown):
            told.append(f"The board is {' '.join(map(str, result.board))}.")
        for who, cards in enumerate(result.shown):
            if cards:
                held = kind(cards + result.board)
                told.append(f"{says(who, seat, 'show')} {cards[0]} {cards[1]}, for {held}.")
        return " ".join([*told, result.in_words(seat)])

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        seat = self.seats[self.player]
        if words[0] in ("raise", "bet"):
            return self.why_no_raise(seat)
        if words[0] == "check" and seat.bet < self.to_match:
            return f"there is a bet of {self.to_match} to call"
        if words[0] in ("fold", "call") and seat.bet == self.to_match:
            return "there is no bet to call, so you may check for free"
        return None


@attrs.frozen(kw_only=True)
class Holdem:
    """Win chips at no-limit Texas hold'em.

    The two players to the left of the dealer post blinds of 1 and 2 chips. With only two players,
    the dealer posts the small blind. Everyone gets two private cards, and there is a round of
    betting. Then come three shared cards (the flop), a fourth (the turn) and a fifth (the river),
    each with another round of betting.

    Facing a bet, you may fold, call or raise. Otherwise you may check or raise. "raise 20" makes
    your whole bet in this round 20. A raise must add at least as much as the last one did, and at
    least 2, unless it takes all your chips. An all-in that is less than a full raise does not let
    those who have already acted raise again.

    If all but one fold, that player takes the pot. Otherwise the best five cards from each
    player's two and the shared five win. From best to worst, the hands are: straight flush, four of
    a kind, full house, flush, straight, three of a kind, two pair, a pair, and high card. A player
    who is all in can win from each opponent only as much as they paid themselves.

    The deal then passes to the left. Your score is the chips that you have won.
    """

    stacks: tuple[int, ...] = attrs.field(
        default=(200, 200, 200, 200),
        converter=tuple,
        metadata={
            "label": "Players",
            "labels": {(200,) * n: f"{n}, with 200 chips each" for n in range(2, 7)},
        },
    )
    """The chips that each player starts with, for two to six players."""
    hands: int = attrs.field(default=1, validator=attrs.validators.ge(1), metadata={"start": 20})
    """How many hands are played, unless one player wins all the chips first."""

    name = "holdem"
    proper_title = "Texas Hold'em"
    bots = MappingProxyType({"honest": honest})
    usual_bot = "honest"

    def __attrs_post_init__(self) -> None:
        if not 2 <= len(self.stacks) <= 6:
            raise OptionError(f"stacks must be for 2 to 6 seats, not {len(self.stacks)}")
        for chips in self.stacks:
            if type(chips) is not int or not 1 <= chips <= MOST_CHIPS:
                raise OptionError(f"stacks must each be 1 to {MOST_CHIPS} chips, not {chips!r}")

    @property
    def players(self) -> int:
        return len(self.stacks)

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> HoldemState:
        state = HoldemState(self.stacks, self.hands, button=self.players - 1)
        state.start_hand(self.stacks, deck, rng)
        return state

    def all_possible_moves(self) -> list[Move]:
        most = max(self.stacks) if self.hands == 1 else sum(self.stacks)
        return ["fold", "check", "call", *Amount.range("raise", 1, most)]
