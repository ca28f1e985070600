"""The rules of Cheat, with what each seat is told."""

import math
from collections.abc import Sequence
from types import MappingProxyType

import attrs

from cardkit import Deck, Group, Outcome, Pile, PlayingCard, Rank, Rng
from cardkit.games._words import says, spaced
from cardkit.games.cheat._careful import careful
from cardkit.games.cheat._view import Answer, Challenge, CheatView, Move, in_words, verdict

ANSWERS: tuple[Answer, ...] = "accept", "cheat"


@attrs.define
class CheatState:
    """A game of Cheat in play."""

    max_claims: int
    hands: list[Pile[PlayingCard]]
    laid: list[Pile[PlayingCard]]  # the pile, in a part for each seat, which knows its own cards
    claim: Pile[PlayingCard] = attrs.Factory(Pile)  # the cards that are being answered
    answers: dict[int, Answer] = attrs.Factory(dict)  # secret, from the claimant's left
    claims: int = 0  # how many are settled
    challenge: Challenge | None = None

    @property
    def due(self) -> Rank:
        return Rank(self.claims % 13 + 1)

    @property
    def claimant(self) -> int:
        return self.claims % len(self.hands)

    @property
    def player(self) -> int:
        return (self.claimant + bool(self.claim) + len(self.answers)) % len(self.hands)

    def legal_moves(self) -> Sequence[Move]:
        if self.claim:
            return ANSWERS
        return () if self.outcome() else Group.any_of("lay", self.hands[self.claimant], 1, 4)

    def early_moves_for_seat(self, seat: int, /) -> Sequence[Move]:
        return ANSWERS if self.claim and seat != self.claimant and seat not in self.answers else ()

    def _idle_answer(self) -> Answer | None:
        """Return the answer that a table gives for the seat to move, once a nearer call stands."""
        return "accept" if "cheat" in self.answers.values() else None

    def apply(self, move: Move, rng: Rng, /) -> None:
        if isinstance(move, Group):
            cards = map(self.hands[self.claimant].take, move.cards)
            self.claim = Pile(cards, seen_by=[self.claimant])
        else:
            self.answers[self.player] = move
            if self.player == self.claimant:
                self._settle()

    def _settle(self) -> None:
        """Add the claim to the pile. If it was called, a liar takes them all, or the caller."""
        cards, claimant = tuple(self.claim.take_all()), self.claimant
        for card in cards:
            self.laid[claimant].add_card_face_down(card)
        if callers := [seat for seat, answer in self.answers.items() if answer == "cheat"]:
            pile = [card for part in self.laid for card in part.take_all()]
            self.challenge = Challenge(
                self.claims + 1, claimant, callers[0], self.due, cards, len(pile)
            )
            for card in sorted(pile, key=str):  # so that the order does not say who laid which
                self.hands[self.challenge.taker].add_card_face_down(card)
        self.answers, self.claims = {}, self.claims + 1

    def outcome(self) -> Outcome | None:
        if self.claim or (all(self.hands) and self.claims < self.max_claims):
            return None
        held = [len(hand) for hand in self.hands]
        return Outcome(scores=held, winners=[seat for seat, n in enumerate(held) if n == min(held)])

    def view(self, seat: int, /) -> CheatView:
        return CheatView(
            seat=seat,
            hand=self.hands[seat].face_down,
            laid=self.laid[seat].face_down,
            held=tuple(map(len, self.hands)),
            pile=sum(map(len, self.laid)),
            due=self.due,
            claimant=self.claimant,
            claimed=len(self.claim),
            own_claim=self.claim.face_down if seat == self.claimant else (),
            answer=self.answers.get(seat),
            claims=self.claims,
            claims_left=self.max_claims - self.claims,
            challenge=self.challenge,
        )

    def redealt_for_seat(self, seat: int, rng: Rng, /) -> None:
        # A seat's answer matters only if those before it accepted, so that is the guess to make.
        self.answers |= {other: "accept" for other in self.answers if other != seat}
        # Cards dealt at random would nearly always be a lie, so make half the claims true.
        unseen = [pile for pile in (*self.hands, *self.laid) if seat not in pile.seen_by]
        true = [(pile, card) for pile in unseen for card in pile if card.rank is self.due]
        false = [card for card in self.claim if card.rank is not self.due]
        if seat != self.claimant and 0 < len(false) <= len(true) and rng.randrange(2):
            for (pile, card), lie in zip(true, false, strict=False):
                self.claim.add_card_face_down(pile.take(card))
                pile.add_card_face_down(self.claim.take(lie))

    def payoffs_between_hands(self) -> Sequence[float] | None:
        """Once the pile is taken, guess each seat's chance of winning from the cards it holds."""
        if self.claim or not self.claims or any(self.laid) or not all(self.hands):
            return None
        weights = [1 / len(hand) for hand in self.hands]
        return [weight / math.fsum(weights) for weight in weights]

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        if isinstance(move, Group):
            cards = f" {spaced(move.cards)} as" if seat == mover else ""
            return f"{says(mover, seat, 'lay')}{cards} {in_words(len(move.cards), self.due)}."
        if self.claim:
            return ""
        if not (last := self.challenge) or last.number < self.claims:
            return "Nobody calls."
        return f"{verdict(last, seat)} Shown: {spaced(last.shown)}."


@attrs.frozen(kw_only=True)
class Cheat:
    """Get rid of your cards by saying what they are, truly or not.

    All the cards are dealt. The first player must lay aces, the next twos, and so on round, with
    aces again after kings. On your turn, lay one to four cards face down, as that many of the rank
    that is due. They may be any cards at all.

    Everyone else then accepts your claim or calls cheat, all at once. The first call to your left
    counts, and your cards are shown. If you lied, you take the whole pile. If not, the caller does.

    You win when your last cards stand. If the game reaches its limit of claims first, the fewest
    cards win.
    """

    players: int = attrs.field(default=4, validator=attrs.validators.in_(range(3, 7)))
    """How many play."""
    max_claims: int = attrs.field(
        default=200,
        validator=attrs.validators.ge(1),
        metadata={"label": "Most claims", "advanced": True},
    )
    """After this many claims the game ends, and the fewest cards win."""

    name = "cheat"
    bots = MappingProxyType({"careful": careful})
    usual_bot = "careful"

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> CheatState:
        seats = range(self.players)
        hands = [Pile(deck[seat :: self.players], seen_by=[seat]) for seat in seats]
        return CheatState(self.max_claims, hands, [Pile(seen_by=[seat]) for seat in seats])

    def all_possible_moves(self) -> Sequence[Move]:
        return ANSWERS + Group.any_of("lay", self.deck(), 1, 4)
