"""The rules of Cribbage, with what each seat knows and is told."""

from collections.abc import Iterable, Iterator, Sequence
from types import MappingProxyType

import attrs
from attrs.validators import ge, instance_of

from cardkit import Deck, Group, Outcome, Pile, PlayingCard, Rank, Rng, State
from cardkit.games._two_seats import first_to, leads
from cardkit.games._words import says, spaced
from cardkit.games.cribbage._careful import careful
from cardkit.games.cribbage._counting import (
    HIS_HEELS,
    LAST_CARD,
    LIMIT,
    Scores,
    in_the_play,
    in_the_show,
    pips,
    points,
)
from cardkit.games.cribbage._view import CribbageView, Kind, Move, Pegging, Play


@attrs.define
class CribbageState:
    """A game of Cribbage in play."""

    target: int
    dealer: int = 1
    totals: list[int] = attrs.Factory(lambda: [0, 0])
    sheet: tuple[tuple[int, ...], ...] = ()  # what each seat scored in each finished hand
    just_pegged: tuple[Pegging, ...] = ()  # all that the last move led to
    hands: list[Pile[PlayingCard]] = attrs.field(init=False)
    crib: list[Pile[PlayingCard]] = attrs.field(init=False)  # each seat knows its own part
    played: list[Pile[PlayingCard]] = attrs.field(init=False)
    deck: Pile[PlayingCard] = attrs.field(init=False)  # the starter is turned up on it
    in_play: tuple[PlayingCard, ...] = attrs.field(init=False)  # since the count was last 0
    lacks: list[int] = attrs.field(init=False)  # a seat has shown that it has no card this low
    said_go: int | None = attrs.field(init=False)
    player: int = attrs.field(init=False)

    def start_hand(self, deck: Deck[PlayingCard]) -> None:
        self.player, dealt = 1 - self.dealer, deck.deal_hands(2, 6)
        self.hands = [Pile(by_rank(dealt[seat - self.player]), seen_by=[seat]) for seat in (0, 1)]
        self.crib, self.played = [Pile(seen_by=[0]), Pile(seen_by=[1])], [Pile(), Pile()]
        self.deck = Pile(reversed(deck))
        self.in_play, self.lacks, self.said_go = (), [0, 0], None

    @property
    def is_over(self) -> bool:
        return max(self.totals) >= self.target

    @property
    def room(self) -> int:
        """How much more the count can take."""
        return LIMIT - sum(map(pips, self.in_play))

    def playable(self, seat: int) -> list[PlayingCard]:
        room = self.room
        return [card for card in self.hands[seat] if pips(card) <= room]

    def legal_moves(self) -> Sequence[Move]:
        if self.is_over:
            return []
        return self.early_moves_for_seat(self.player) or [*map(Play, self.playable(self.player))]

    def early_moves_for_seat(self, seat: int, /) -> Sequence[Move]:
        return () if self.crib[seat] else Group.any_of("crib", self.hands[seat], 2, 2)

    def apply(self, move: Move, rng: Rng, /) -> None:
        seat, self.just_pegged = self.player, ()
        if isinstance(move, Group):
            for card in move.cards:
                self.crib[seat].add_card_face_down(self.hands[seat].take(card))
            self.player = 1 - seat
            if seat == self.dealer and self.deck.turn_up().rank is Rank.JACK:
                self.peg(self.dealer, "starter", (), (HIS_HEELS,))
        else:
            self.play(seat, move.card)
        if not any(self.hands):
            self.show()
        if self.is_over or not any(self.hands):
            self.end_hand(rng)

    def play(self, seat: int, card: PlayingCard) -> None:
        self.played[seat].add_card_face_up(self.hands[seat].take(card))
        self.in_play += (card,)
        other, scores = 1 - seat, in_the_play([card.value for card in self.in_play])
        follower = next((each for each in (other, seat) if self.can_go_on(each)), None)
        if follower is None and self.room:
            scores += (LAST_CARD,)
        if scores:
            self.peg(seat, "play", self.in_play, scores)
        self.said_go = other if follower == seat and self.hands[other] else None
        if follower is None:  # the count starts again
            self.in_play, follower = (), other if self.hands[other] else seat
        self.player = follower

    def can_go_on(self, seat: int) -> bool:
        """Ask a seat whether it can play. If it cannot, everyone learns what it lacks."""
        if not (cards := self.playable(seat)):
            self.lacks[seat] = max(self.lacks[seat], self.room)
        return bool(cards)

    def show(self) -> None:
        for seat in 1 - self.dealer, self.dealer:
            hand = by_rank(self.played[seat])
            self.peg(seat, "hand", hand, in_the_show(hand, self.deck.top, is_crib=False))
        crib = by_rank([*self.crib[0], *self.crib[1]])
        self.peg(self.dealer, "crib", crib, in_the_show(crib, self.deck.top, is_crib=True))

    def peg(self, seat: int, kind: Kind, cards: tuple[PlayingCard, ...], scores: Scores) -> None:
        """Move a seat's peg as far as the target, unless the game is already won."""
        if not self.is_over:
            self.totals[seat] = min(self.totals[seat] + points(scores), self.target)
            pegging = Pegging(seat, kind, cards, self.deck.top, scores, tuple(self.totals))
            self.just_pegged += (pegging,)

    def end_hand(self, rng: Rng) -> None:
        before = [sum(row[seat] for row in self.sheet) for seat in (0, 1)]
        self.sheet += ((self.totals[0] - before[0], self.totals[1] - before[1]),)
        if not self.is_over:
            self.dealer, deck = 1 - self.dealer, Deck.standard()
            deck.shuffle(rng)
            self.start_hand(deck)

    def outcome(self) -> Outcome | None:
        return first_to(self.target, self.totals)

    def payoffs_between_hands(self) -> Sequence[float] | None:
        return leads(self.totals) if self.sheet and not any(self.crib) else None

    def view(self, seat: int, /) -> CribbageView:
        return CribbageView(
            seat=seat,
            hand=by_rank(self.hands[seat]),
            laid_away=self.crib[seat].face_down,
            other_holds=len(self.hands[1 - seat]),
            dealer=self.dealer,
            starter=self.deck.top if all(self.crib) else None,
            played=(self.played[0].face_up, self.played[1].face_up),
            in_play=self.in_play,
            said_go=self.said_go,
            lacks=tuple(self.lacks),
            totals=tuple(self.totals),
            target=self.target,
            sheet=self.sheet,
            just_pegged=self.just_pegged,
        )

    def ruled_out_for_seat(
        self, seat: int, /
    ) -> Iterator[tuple[Pile[PlayingCard], list[PlayingCard]]]:
        for hand, lacks in zip(self.hands, self.lacks, strict=True):
            if lacks:
                yield hand, [card for card in Deck.standard() if pips(card) <= lacks]

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        if isinstance(move, Group):
            away = spaced(move.cards) if seat == mover else "two cards"
            told = [f"{says(mover, seat, 'lay')} away {away}."]
            told += [f"The starter is {self.deck.top}."] if all(self.crib) else []
        else:
            cards = self.just_pegged[0].cards if self.just_pegged else self.in_play
            told = [f"{says(mover, seat, 'play')} {move.card}, making {sum(map(pips, cards))}."]
        told += [pegging.in_words(seat) for pegging in self.just_pegged]
        if self.said_go is not None and not self.is_over:
            told.append(f"{says(self.said_go, seat, 'say')} go.")
        return "\n".join(told)

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        hand = self.hands[self.player]
        named = [card for card in Deck.standard() if str(card) in words]
        if missing := [card for card in named if card not in hand]:
            return f"you do not hold {missing[0]}"
        if not self.crib[self.player]:
            return "first lay away two cards to the crib" if words[0] == "play" else None
        if words[0] == "crib":
            return "the crib is already made"
        if len(named) == 1 and pips(named[0]) > self.room:
            return f"{named[0]} would take the count past {LIMIT}"
        return "play one card at a time" if len(named) > 1 else None


def by_rank(cards: Iterable[PlayingCard]) -> tuple[PlayingCard, ...]:
    """Sort some cards, with aces low."""
    return tuple(sorted(cards, key=lambda card: (card.value, card.suit.value)))


@attrs.frozen(kw_only=True)
class Cribbage:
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

    target: int = attrs.field(
        default=121,
        validator=[instance_of(int), ge(1)],
        metadata={"label": "Play to", "labels": {61: "61 points", 121: "121 points"}},
    )
    """The points that win the game."""

    name = "cribbage"
    players = 2
    bots = MappingProxyType({"careful": careful})
    usual_bot = "careful"

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> State[Move, CribbageView]:
        state = CribbageState(self.target)
        state.start_hand(deck)
        return state

    def all_possible_moves(self) -> Sequence[Move]:
        plays = [Play(card) for card in self.deck()]
        return Group.any_of("crib", self.deck(), 2, 2) + plays
