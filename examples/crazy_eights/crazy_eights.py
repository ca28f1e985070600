"""Crazy Eights, the game that the tutorial builds."""

import attrs

from cardkit import Deck, Outcome, Pile, PlayingCard, Rank, Rng, Scene, Suit


@attrs.frozen
class Play:
    """Discard a card. An eight also names the suit to follow."""

    card: PlayingCard
    named: Suit | None = None

    def __str__(self) -> str:
        suit = f" for {self.named.name.lower()}" if self.named else ""
        return f"play {self.card}{suit}"


Move = Play | str  # the others are "draw" and "pass"


@attrs.frozen
class View:
    """All that one seat may know."""

    hand: tuple[PlayingCard, ...]
    top_card: PlayingCard
    suit_to_follow: str
    cards_in_each_hand: tuple[int, ...]
    cards_in_stock: int
    seat: int = attrs.field(default=0, eq=False, metadata={"observed": False})  # not for agents

    def as_scene(self) -> Scene:
        scene = Scene(seat=self.seat)
        scene.stack(0, 0, face_down=self.cards_in_stock, label="Stock", name="draw")
        scene.stack(0, 1, [self.top_card], label=f"Follow {self.suit_to_follow}")
        scene.hand(self.seat, self.hand)
        for seat, held in enumerate(self.cards_in_each_hand):
            if seat != self.seat:
                scene.hand(seat, face_down=held)
            if not held:
                who = "You have" if seat == self.seat else f"Seat {seat} has"
                scene.ending(f"{who} no cards left.")
        scene.prompt("Match the suit or the rank, or play an eight. If you cannot, draw.")
        return scene


@attrs.define
class EightsState:
    """A game in play."""

    hands: list[Pile[PlayingCard]]
    stock: Deck[PlayingCard]
    discards: Pile[PlayingCard]
    suit: Suit
    player: int = 0

    def legal_moves(self) -> list[Move]:
        if not all(self.hands):
            return []
        moves: list[Move] = []
        for card in self.hands[self.player]:
            if card.rank is Rank.EIGHT:
                moves += [Play(card, suit) for suit in Suit]
            elif card.suit is self.suit or card.rank is self.discards.top.rank:
                moves.append(Play(card))
        return moves or ["draw" if self.stock or len(self.discards) > 1 else "pass"]

    def apply(self, move: Move, rng: Rng, /) -> None:
        hand = self.hands[self.player]
        if isinstance(move, Play):
            self.discards.add_card_face_up(hand.take(move.card))
            self.suit = move.named or move.card.suit
        elif move == "draw":
            if not self.stock:
                self.reshuffle(rng)
            hand.add_card_face_down(self.stock.deal_card())
        self.player = (self.player + 1) % len(self.hands)

    def reshuffle(self, rng: Rng) -> None:
        """Make a new stock of all the discards but the top one."""
        top = self.discards.take_top()
        self.stock.put_back(self.discards.take_all())
        self.stock.shuffle(rng)
        self.discards.add_card_face_up(top)

    def view(self, player: int, /) -> View:
        return View(
            hand=self.hands[player].face_down,
            top_card=self.discards.top,
            suit_to_follow=self.suit.name.lower(),
            cards_in_each_hand=tuple(map(len, self.hands)),
            cards_in_stock=len(self.stock),
            seat=player,
        )

    def outcome(self) -> Outcome | None:
        if all(self.hands):
            return None
        scores = [sum(map(penalty, hand)) for hand in self.hands]
        winners = [seat for seat, hand in enumerate(self.hands) if not hand]
        return Outcome(scores=scores, winners=winners)

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        verb, space, rest = str(move).partition(" ")
        does = "passes" if verb == "pass" else f"{verb}s"
        return f"You {move}." if mover == seat else f"Seat {mover} {does}{space}{rest}."


def penalty(card: PlayingCard) -> int:
    """Score a card that is left in a hand."""
    return 50 if card.rank is Rank.EIGHT else min(card.value, 10)


@attrs.frozen
class CrazyEights:
    """Be first to shed your hand, matching suit or rank; eights are wild.

    Two players get seven cards each, and more get five. On your turn, play a card of the same suit
    or rank as the top discard, or play any eight and name the suit to follow. If you cannot, draw
    one card, which ends your turn. When the stock runs out, the discards are shuffled to renew it.

    The first player with no cards wins. The others score a penalty for each card left: 50 for an
    eight, 10 for a court card, and otherwise its number, with an ace as 1.
    """

    players: int = attrs.field(default=2, validator=attrs.validators.in_((2, 3, 4)))
    """How many people play."""

    name = "crazy-eights"
    public_moves = True

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> EightsState:
        dealt = deck.deal_hands(self.players, 7 if self.players == 2 else 5)
        hands = [Pile(cards, seen_by=[seat]) for seat, cards in enumerate(dealt)]
        discards = Pile(face_up=[deck.deal_card()])
        return EightsState(hands, deck, discards, discards.top.suit)

    def all_possible_moves(self) -> list[Move]:
        plain = [Play(card) for card in self.deck() if card.rank is not Rank.EIGHT]
        eights = [Play(c, suit) for c in self.deck() if c.rank is Rank.EIGHT for suit in Suit]
        return [*plain, *eights, "draw", "pass"]


# The rest is no part of the game. It lets the pickles of earlier releases load.
def _seat_of_an_old_view(view: View, name: str) -> object:
    return 0 if name == "seat" else object.__getattribute__(view, name)


setattr(View, "__getattr__", _seat_of_an_old_view)  # noqa: B010 - mypy refuses the assignment
Table = EightsState
