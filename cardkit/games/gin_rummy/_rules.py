"""The rules of Gin Rummy, with what each seat knows and is told."""

from collections.abc import Sequence
from types import MappingProxyType

import attrs
from attrs.validators import ge, instance_of

from cardkit import Deck, Outcome, Pile, PlayingCard, Rng, State
from cardkit.games._two_seats import first_to, leads
from cardkit.games._words import says
from cardkit.games.gin_rummy._careful import careful
from cardkit.games.gin_rummy._melds import deadwood_without, in_order, lay_down
from cardkit.games.gin_rummy._moves import (
    LEFT_IN_STOCK,
    MOST_TO_KNOCK,
    MOST_TURNS,
    Discard,
    Knock,
    Move,
)
from cardkit.games.gin_rummy._view import GinRummyView, Result

BONUS = 25  # for gin, or for an undercut


@attrs.define
class GinRummyState:
    """A match of Gin Rummy in play."""

    target: int
    dealer: int = 1
    totals: tuple[int, int] = (0, 0)
    sheet: tuple[tuple[int, int], ...] = ()  # what each seat scored in each finished hand
    just_ended: Result | None = None  # if the last move ended a hand
    hands: list[Pile[PlayingCard]] = attrs.field(init=False)
    stock: Deck[PlayingCard] = attrs.field(init=False)
    discards: Pile[PlayingCard] = attrs.field(init=False)
    taken: PlayingCard | None = attrs.field(init=False)  # from the discards, in this turn
    passes: int = attrs.field(init=False)
    turns: int = attrs.field(init=False)
    player: int = attrs.field(init=False)

    def start_hand(self, deck: Deck[PlayingCard]) -> None:
        self.player, dealt = 1 - self.dealer, deck.deal_hands(2, 10)
        self.hands = [Pile(dealt[seat - self.player], seen_by=[seat]) for seat in (0, 1)]
        self.discards, self.stock = Pile(face_up=[deck.deal_card()]), deck
        self.taken, self.passes, self.turns = None, 0, 0

    def legal_moves(self) -> Sequence[Move]:
        if max(self.totals) >= self.target:
            return []
        hand = self.hands[self.player]
        if len(hand) == 10 and self.turns:
            return ["take", "draw"]
        if len(hand) == 10:
            return ["take", "pass"] if self.passes < 2 else ["draw"]
        cards = [card for card in in_order(hand) if card != self.taken]
        deadwood = deadwood_without(hand)
        knocks = [Knock(card) for card in cards if deadwood[card] <= MOST_TO_KNOCK]
        return [*map(Discard, cards), *knocks]

    def apply(self, move: Move, rng: Rng, /) -> None:
        hand, self.just_ended = self.hands[self.player], None
        if move == "take":
            self.taken = self.discards.take_top()
            hand.add_card_face_up(self.taken)  # everyone saw it
        elif move == "draw":
            hand.add_card_face_down(self.stock.deal_card())
        elif isinstance(move, Discard | Knock):
            self.discards.add_card_face_up(hand.take(move.card))
            self.taken, self.turns = None, self.turns + 1
            if isinstance(move, Knock):
                self.end_hand(self.score_knock(), rng)
            elif len(self.stock) == LEFT_IN_STOCK or self.turns == MOST_TURNS:
                self.end_hand(Result(move.card, len(self.stock)), rng)
            else:
                self.player = 1 - self.player
        else:
            self.player, self.passes = 1 - self.player, self.passes + 1

    def score_knock(self) -> Result:
        knocker, other = self.player, 1 - self.player
        ours, theirs = lay_down(self.hands[knocker], self.hands[other])
        if not ours.deadwood:
            scorer, points = knocker, BONUS + theirs.deadwood
        elif ours.deadwood < theirs.deadwood:
            scorer, points = knocker, theirs.deadwood - ours.deadwood
        else:
            scorer, points = other, BONUS + ours.deadwood - theirs.deadwood
        scored = (0, points) if scorer else (points, 0)
        return Result(self.discards.top, len(self.stock), scored, knocker, (ours, theirs))

    def end_hand(self, result: Result, rng: Rng) -> None:
        self.just_ended, self.sheet = result, (*self.sheet, result.points)
        self.totals = self.totals[0] + result.points[0], self.totals[1] + result.points[1]
        if max(self.totals) < self.target:
            self.dealer, deck = 1 - self.dealer, Deck.standard()
            deck.shuffle(rng)
            self.start_hand(deck)

    def outcome(self) -> Outcome | None:
        return first_to(self.target, self.totals)

    def payoffs_between_hands(self) -> Sequence[float] | None:
        return leads(self.totals) if self.just_ended else None

    def view(self, seat: int, /) -> GinRummyView:
        hand = self.hands[seat]
        newest = self.taken or hand.face_down[-1] if len(hand) == 11 else None
        return GinRummyView(
            seat=seat,
            hand=in_order(hand),
            newest=newest,
            seen=(self.hands[0].face_up, self.hands[1].face_up),
            other_holds=len(self.hands[1 - seat]),
            discards=self.discards.face_up,
            in_stock=len(self.stock),
            dealer=self.dealer,
            passes=self.passes,
            turns=self.turns,
            totals=self.totals,
            target=self.target,
            sheet=self.sheet,
            just_ended=self.just_ended,
        )

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        if isinstance(move, Discard | Knock):
            told = f"{says(mover, seat, 'discard')} {move.card}."
            return f"{told} {self.just_ended.in_words(seat)}" if self.just_ended else told
        if move == "take":
            return f"{says(mover, seat, 'take')} {self.taken}."
        if move == "draw":
            card = self.hands[mover].face_down[-1] if seat == mover else "from the stock"
            return f"{says(mover, seat, 'draw')} {card}."
        return f"{says(mover, seat, 'pass')}."

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        hand, moves = self.hands[self.player], self.legal_moves()
        if "pass" in moves:
            return f"first take {self.discards.top}, or pass"
        if "take" in moves:
            return f"first take {self.discards.top}, or draw"
        if "draw" in moves:
            return f"you have both passed {self.discards.top}, so you must draw"
        if not (named := [card for card in Deck.standard() if str(card) in words]):
            return "name a card to discard, or to knock with"
        if len(named) > 1:
            return "discard one card at a time"
        if (card := named[0]) not in hand:
            return f"you do not hold {card}"
        if card == self.taken:
            return f"you have just taken {card}, so you must keep it for this turn"
        deadwood = deadwood_without(hand)[card]
        if "knock".startswith(words[0]) and deadwood > MOST_TO_KNOCK:
            return f"that leaves {deadwood} deadwood, and a knock needs {MOST_TO_KNOCK} or less"
        return None


@attrs.frozen(kw_only=True)
class GinRummy:
    """Make sets and runs, and knock when little else is left.

    Two players get ten cards each, and the next card starts the discards. A meld is three or four
    cards of a rank, or a run of three or more in a suit, with aces low. Your other cards are
    deadwood: an ace counts 1, a court card 10, and the rest their numbers.

    On your turn, take the top discard or draw from the stock, and then discard a card, but not one
    that you have just taken. At the start, the non-dealer and then the dealer may only take or
    pass. If both pass, the non-dealer draws.

    If your discard leaves 10 or less deadwood, you may knock with it, which ends the hand. The
    melds are made for you. Your opponent may add cards to your melds, unless you have gin, which is
    no deadwood at all. You score the difference in deadwood, and 25 more for gin. But if you lack
    gin, and your opponent has no more deadwood than you, they score the difference and 25.

    No one scores if a discard leaves two cards in the stock, or ends the hand's 100th turn. The
    deal alternates. The first to reach the target, which is usually 100 points, wins.
    """

    target: int = attrs.field(
        default=100,
        validator=[instance_of(int), ge(1)],
        metadata={
            "label": "Play to",
            "labels": {1: "One hand", 50: "50 points", 100: "100 points"},
        },
    )
    """The points that win the match. With 1, the first hand that scores ends it."""

    name = "gin-rummy"
    players = 2
    bots = MappingProxyType({"careful": careful})
    usual_bot = "careful"

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> State[Move, GinRummyView]:
        state = GinRummyState(self.target)
        state.start_hand(deck)
        return state

    def all_possible_moves(self) -> Sequence[Move]:
        return ["take", "draw", "pass", *map(Discard, self.deck()), *map(Knock, self.deck())]
