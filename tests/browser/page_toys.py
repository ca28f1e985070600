"""A game that is as awkward to draw as its test asks."""

import attrs

from cardkit import Deck, Group, Outcome, Scene, TitledCard
from cardkit.patience import Patience, Rules

HAND = "yellow seven", "green skip", "green skip", "wild draw four", "blue two"


@attrs.frozen
class ToyView:
    seat: int
    players: int
    is_seated: bool
    is_shown: bool
    has_discards: bool

    def as_scene(self):
        scene, hand = Scene(seat=self.seat), HAND if self.is_shown else ()
        if not self.is_seated:
            scene.fan(0, 0, hand)
            return scene
        for seat in range(self.players):
            is_own = seat == self.seat
            scene.hand(seat, hand if is_own else (), face_down=0 if is_own else 5)
            scene.played(seat, [f"{seat}"])
        if self.has_discards:
            scene.stack(0, 0, ["red one"], label="Discards", name="discard")
        scene.scores(range(self.players), target=61, pegged=self.players <= 3)
        return scene


@attrs.define
class ToyState:
    game: "Toy"
    player: int = 0
    is_over: bool = False

    def legal_moves(self):
        if self.is_over:
            return []
        return {
            "plain": [f"play {card}" for card in dict.fromkeys(HAND)],
            "many": [f"play blue two for {number}" for number in range(130)],
            "knocks": [
                *(f"discard {card}" for card in dict.fromkeys(HAND)),
                *(f"knock {card}" for card in HAND[-2:]),
            ],
            "groups": [Group("meld", HAND[1:3]), Group("meld", HAND[::2]), "pass"],
        }[self.game.moves]

    def apply(self, move, rng):
        self.is_over = True

    def view(self, player):
        game = self.game
        return ToyView(player, game.players, game.seated, game.shown, game.moves == "knocks")

    def outcome(self):
        return Outcome(scores=[0] * self.game.players, winners=[0]) if self.is_over else None


@attrs.frozen
class Toy:
    """The first seat makes one move, and wins."""

    players: int = 2
    moves: str = "plain"
    seated: bool = True
    shown: bool = True

    name = "toy"
    public_moves = True

    def deck(self):
        return Deck(HAND)

    def deal(self, deck, rng):
        return ToyState(self)


@attrs.frozen
class Neighbours(Toy):
    """The same, for partners who move one after the other."""

    players: int = 4

    name = "neighbours"
    teams = (0, 1), (2, 3)


@attrs.define
class HeapState:
    cards: list
    player = 0

    def legal_moves(self):
        return [f"play {card}" for card in self.cards[-1:]]

    def apply(self, move, rng):
        self.cards.pop()

    def view(self, player):
        return HeapView(tuple(self.cards))

    def outcome(self):
        return None if self.cards else Outcome(scores=[1], winners=[0])


@attrs.frozen
class HeapView:
    cards: tuple

    def as_scene(self):
        scene = Scene()
        scene.stack(0, 0, self.cards)
        return scene


@attrs.frozen
class Heap:
    """One player takes the cards off a heap, one after another."""

    name = "heap"
    players = 1

    def deck(self):
        return Deck.standard()

    def deal(self, deck, rng):
        return HeapState(list(deck))


SMITHY = TitledCard("Smithy", "blue", "4", "Draw three cards, and then look at them all.")
ESTATE = TitledCard("Estate", "green", "2", "Scores 1.")
THIEF = TitledCard("Thief", "red", "5", "Take a card from another player.")


@attrs.frozen
class MarketView:
    seat: int
    is_over: bool

    def as_scene(self):
        scene = Scene(seat=self.seat)
        scene.stack(0, 0, [ESTATE], label="Supply")
        for seat in range(3):
            own = [SMITHY, *[ESTATE] * 6, THIEF] if seat == self.seat else []
            scene.hand(seat, own, face_down=0 if own else 3)
        if self.is_over:
            then = scene.moment("Two for a pair.", wait=True)
            then.hand(self.seat, [SMITHY, ESTATE, THIEF])
            then.mark([SMITHY, THIEF])
        return scene


@attrs.define
class MarketState(ToyState):
    def legal_moves(self):
        moves = "play Smithy", "rob Seat 1 with Thief", "rob Seat 2 with Thief", "spy on Seat 2"
        return [] if self.is_over else list(moves)

    def view(self, player):
        return MarketView(player, self.is_over)


@attrs.frozen
class Market:
    """The first seat makes one move with cards of the game's own, and wins."""

    name = "market"
    players = 3
    public_moves = True

    def deck(self):
        return Deck([SMITHY, ESTATE, THIEF])

    def deal(self, deck, rng):
        return MarketState(self)


@attrs.frozen(kw_only=True)
class WholeSuits(Patience):
    """As in Spider, with each suit dealt in order into a column of its own."""

    name = "sorted"
    rules = Rules(columns=[13] * 4, build="any-suit", runs="one-suit", goes_up="whole-suits")

    def deal(self, deck, rng):
        return super().deal(Deck(sorted(deck, key=lambda card: (-card.value, str(card)))), rng)


@attrs.frozen(kw_only=True)
class OpenStock(WholeSuits):
    """As in Klondike once every column is face up, with the low cards still in the stock."""

    rules = Rules(columns=[10] * 4, stock=12, draw=1)
