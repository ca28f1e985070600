"""Whist for two partnerships, over several hands: the manual's example of tricks and secrets."""

from collections.abc import Iterator, Sequence

import attrs

from cardkit import Deck, Outcome, Pile, PlayingCard, Rng, Scene, Suit, ace_high
from cardkit.tricks import Trick, voids

TRUMPS = Suit.HEARTS, Suit.SPADES, Suit.DIAMONDS, Suit.CLUBS  # for each hand in turn
UNOBSERVED = {"observed": False}  # marks a field that an environment leaves out


@attrs.frozen
class View:
    """All that one seat may know."""

    hand: tuple[PlayingCard, ...]
    trumps: Suit
    trick: Trick
    last_trick: Trick | None
    points: tuple[int, int]
    seat: int = attrs.field(default=0, metadata=UNOBSERVED)
    takers: tuple[int, ...] = attrs.field(default=(), metadata=UNOBSERVED)
    sheet: tuple[tuple[int, int], ...] = attrs.field(default=(), metadata=UNOBSERVED)

    def as_scene(self) -> Scene:
        scene, led = Scene(seat=self.seat), self.trick.led
        if self.last_trick and not led:  # the last move finished a trick
            then = scene.moment(takes(self.takers[-1], self.seat))
            self.draw(then, self.last_trick, self.takers[:-1])
            then.mark(card for by, card in self.last_trick.plays() if by == self.takers[-1])
        if len(self.takers) == 13:  # and that trick finished a hand
            points = max(self.sheet[-1])
            side = "Your side" if self.sheet[-1][self.seat % 2] else "The other side"
            text = f"{side} took {points + 6} tricks, and scores {points}."
            self.draw(scene.moment(text, wait=True) if self.hand else scene, Trick(0), self.takers)
            scene.ending("" if self.hand else text)
        if self.hand:
            self.draw(scene, self.trick, self.takers if len(self.takers) < 13 else ())
            scene.mark(card for card in self.hand if card.suit is self.trumps)
            scene.caption(f"{self.trumps.name.capitalize()} are trumps.")
            scene.prompt(f"Follow {led.name.lower()} if you can." if led else "Lead any card.")
        return scene

    def draw(self, scene: Scene, trick: Trick, takers: tuple[int, ...]) -> None:
        """Seat the players round a trick. ``takers`` says who took each earlier one."""
        for seat in range(4):
            played = [card for by, card in trick.plays() if by == seat]
            held = 13 - len(takers) - len(played)
            if seat == self.seat and held:
                scene.hand(seat, self.hand)
            else:
                scene.hand(seat, face_down=held)
            scene.played(seat, played)
            scene.note(seat, f"took {takers.count(seat)}" if seat in takers else "")
        is_last = len(takers) == 12 and trick.is_complete  # so its hand is not yet scored
        rows = [row * 2 for row in (self.sheet[:-1] if is_last else self.sheet)]
        scene.scores([sum(row[seat] for row in rows) for seat in range(4)], hands=rows)


def takes(taker: int, hearer: int | None) -> str:
    """Say who takes a trick."""
    return "You take the trick." if taker == hearer else f"Seat {taker} takes the trick."


@attrs.define
class WhistState:
    """A match in play. A move is just a card."""

    hands_to_play: int
    hands_played: int = 0
    hands: list[Pile[PlayingCard]] = attrs.Factory(list)
    played: Pile[PlayingCard] = attrs.Factory(Pile)
    trick: Trick = attrs.Factory(lambda: Trick(leader=0))
    tricks: tuple[Trick, ...] = ()
    last_trick: Trick | None = None
    points: tuple[int, int] = (0, 0)  # for seats 0 and 2, and for seats 1 and 3
    sheet: tuple[tuple[int, int], ...] = ()  # what they scored in each hand
    takers: tuple[int, ...] = ()  # who took each trick, kept until the next hand's first lead

    @property
    def player(self) -> int:
        return self.trick.to_play

    @property
    def trumps(self) -> Suit:
        return TRUMPS[self.hands_played % 4]

    def start_hand(self, deck: Deck[PlayingCard]) -> None:
        dealt = deck.deal_hands(4, 13)
        self.hands = [Pile(cards, seen_by=[seat]) for seat, cards in enumerate(dealt)]
        for hand in self.hands:
            hand.sort(key=lambda card: (card.suit.value, ace_high(card)))
        self.played, self.tricks, self.trick = Pile(), (), Trick(leader=self.hands_played % 4)

    def legal_moves(self) -> Sequence[PlayingCard]:
        return self.trick.follow_suit(self.hands[self.player])

    def apply(self, move: PlayingCard, rng: Rng, /) -> None:
        self.takers = self.takers if self.played else ()
        self.played.add_card_face_up(self.hands[self.player].take(move))
        self.trick = self.trick.adding(move)
        if self.trick.is_complete:
            self.tricks, self.last_trick = (*self.tricks, self.trick), self.trick
            self.trick = Trick(leader=self.trick.winner(self.trumps))
            self.takers += (self.trick.leader,)
        if len(self.tricks) == 13:
            self.end_hand(rng)

    def end_hand(self, rng: Rng) -> None:
        """Score a point for each trick over six, and deal again unless the match is over."""
        odd = sum(seat % 2 for seat in self.takers)
        scored = max(0, 7 - odd), max(0, odd - 6)
        self.points = self.points[0] + scored[0], self.points[1] + scored[1]
        self.sheet += (scored,)
        self.hands_played += 1
        if self.hands_played < self.hands_to_play:
            deck = Deck.standard()
            deck.shuffle(rng)
            self.start_hand(deck)

    def view(self, player: int, /) -> View:
        hand = self.hands[player].face_down
        return View(
            hand,
            self.trumps,
            self.trick,
            self.last_trick,
            self.points,
            player,
            self.takers,
            self.sheet,
        )

    def outcome(self) -> Outcome | None:
        if any(self.hands):
            return None
        winners = [seat for seat, lead in enumerate(self.leads()) if lead > 0]
        scores = self.points * 2
        return Outcome(scores=scores, winners=winners, payoffs=self.leads(), drawn=not winners)

    def leads(self) -> list[int]:
        """Say how far ahead each seat's side is."""
        lead = self.points[0] - self.points[1]
        return [lead, -lead, lead, -lead]

    def payoffs_between_hands(self) -> list[int] | None:
        return self.leads() if self.hands_played and not self.played else None

    def ruled_out_for_seat(
        self, seat: int, /
    ) -> Iterator[tuple[Pile[PlayingCard], list[PlayingCard]]]:
        for other, hand in enumerate(self.hands):
            lacks = voids([*self.tricks, self.trick], other)
            yield hand, [card for card in Deck.standard() if card.suit in lacks]

    def announcement_for_seat(self, move: PlayingCard, mover: int, seat: int | None, /) -> str:
        told = f"You play {move}." if mover == seat else f"Seat {mover} plays {move}."
        return told if self.trick.cards else f"{told} {takes(self.takers[-1], seat)}"

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        is_held = words[0] in map(str, self.hands[self.player])
        led = self.trick.led
        return f"you must follow {led.name.lower()}" if led and is_held and not words[1:] else None


@attrs.frozen
class Whist:
    """Take more tricks than the other partnership.

    Seats 0 and 2 play against seats 1 and 3, with 13 cards each. Aces are high. Trumps are hearts
    in the first hand, then spades, diamonds and clubs.

    Follow suit if you can. The highest trump takes the trick, or else the highest card of the suit
    led, and its player leads to the next. A side scores a point for each trick over six. The side
    with more points after the last hand wins.
    """

    hands: int = attrs.field(default=4, validator=attrs.validators.ge(1))
    """How many hands are played."""

    name = "whist"
    players = 4
    teams = (0, 2), (1, 3)

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> WhistState:
        state = WhistState(self.hands)
        state.start_hand(deck)
        return state

    def all_possible_moves(self) -> list[PlayingCard]:
        return list(self.deck())


Table = WhistState  # programs may know the state by this name
