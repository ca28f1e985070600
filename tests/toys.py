"""Small games and bots for the tests, at the top of a module so that workers can import them."""

import dataclasses
from enum import Enum
from typing import Literal

import attrs

from cardkit import Deck, Group, Outcome, Pile


@attrs.define
class DuelState:
    hands: list
    stock: Deck
    shown: Pile
    totals: list
    player: int = 0

    def legal_moves(self):
        return [f"show {card}" for card in self.hands[self.player]]

    def apply(self, move, rng):
        card = self.hands[self.player].take(int(move.split()[1]))
        self.shown.add_card_face_up(card)
        self.totals[self.player] += card * rng.randrange(3)
        self.player = 1 - self.player

    def view(self, player):
        return self.hands[player].face_down, self.shown.face_up

    def outcome(self):
        if any(self.hands):
            return None
        best = [seat for seat in (0, 1) if self.totals[seat] > self.totals[1 - seat]]
        return Outcome(scores=self.totals, winners=best)


@attrs.frozen
class Duel:
    """Show three cards each; a die multiplies each one."""

    name = "duel"
    players = 2
    state = DuelState

    def deck(self):
        return Deck(range(100, 110))

    def deal(self, deck, rng):
        hands = [Pile(cards, seen_by=[seat]) for seat, cards in enumerate(deck.deal_hands(2, 3))]
        return self.state(hands, deck, Pile(), [0, 0])


@attrs.define
class MazeState:
    deck: Deck
    doors: tuple
    room: int = 0

    player = 0

    def legal_moves(self):
        return [] if self.room < 0 else list(self.doors[self.room])

    def apply(self, move, rng):
        self.room = move

    def view(self, player):
        return self.room

    def outcome(self):
        won = [0] if self.room < 0 else []
        return None if self.legal_moves() else Outcome(scores=[self.room], winners=won)


@attrs.frozen
class Maze:
    """Walk from room 0 to room -1."""

    doors: tuple[tuple[int, ...], ...] = ((0,),)

    name = "maze"
    players = 1
    counts_as_patience = True
    state = MazeState

    def deck(self):
        return Deck(list("ab"))

    def deal(self, deck, rng):
        return self.state(deck, self.doors)


@attrs.define
class StairsState:
    deck: Deck
    steps: int
    step: int = 0
    trail: bytes = b""

    player = 0

    def legal_moves(self):
        return ["up"] if self.step < self.steps else []

    def apply(self, move, rng):
        self.step += 1

    def view(self, player):
        return self.step

    def outcome(self):
        return None if self.legal_moves() else Outcome(scores=[self.step], winners=[0])


@attrs.frozen
class Stairs:
    """Climb to the top."""

    steps: int = 3

    name = "stairs"
    players = 1
    counts_as_patience = True
    state = StairsState

    def deck(self):
        return Deck(list("ab"))

    def deal(self, deck, rng):
        return self.state(deck, self.steps)


@attrs.define
class DiceState(StairsState):
    def legal_moves(self):
        return ["d6", "d20", "shuffle"] if self.step < self.steps else []

    def apply(self, move, rng):
        self.step += 1
        if move == "shuffle":
            self.deck.shuffle(rng)
        else:
            self.trail += bytes([rng.randrange(int(move[1:]))])


@attrs.frozen
class Dice(Stairs):
    """Roll or shuffle, for a while."""

    steps: int = 200

    name = "dice"
    state = DiceState

    def deck(self):
        return Deck(list("abcdefgh"))

    def deal(self, deck, rng):
        deck.cut(rng.randrange(8))
        return super().deal(deck, rng)


class Speed(Enum):
    SLOW = 1
    VERY_FAST = 2


@attrs.frozen
class Fussy(Stairs):
    """Takes every kind of option."""

    flag: bool = False
    odds: float = 0.5
    label: str = "x"
    speed: Speed = Speed.SLOW
    side: Literal["left", "right"] = "left"
    cap: int | None = None
    sizes: tuple[int, ...] = (1, 2)
    seats: int = attrs.field(default=1, validator=attrs.validators.le(4))

    name = "fussy"


@dataclasses.dataclass(frozen=True)
class Standard:
    """Uses a dataclass where others use attrs."""

    steps: int = 3

    name = "standard"
    players, state, deck, deal = 1, StairsState, Stairs.deck, Stairs.deal


class Plain:
    """Has a setting that is no field."""

    name = "plain"
    players, state, deck, deal = 1, StairsState, Stairs.deck, Stairs.deal

    def __init__(self, steps=3):
        self.steps = steps


@attrs.define
class AuctionState(StairsState):
    def legal_moves(self):
        return ["pass", "0", "1", "2", "save all", "quit"] if self.step < self.steps else []


@attrs.frozen
class Auction(Stairs):
    """Has moves that look like menu numbers and commands."""

    name = "auction"
    state = AuctionState


HOSTILE = "[bold red]x[/]\x1b[2J\x07\x9b<script>\u2660"


@attrs.define
class RudeState(StairsState):
    def view(self, player):
        return HOSTILE + " AS"


@attrs.frozen
class Rude(Stairs):
    __doc__ = HOSTILE
    label: str = HOSTILE

    name = "rude"
    state = RudeState

    def deck(self):
        return Deck.standard()


def altered(base, state=None, **members):
    """Return a game like that one, with some of its own or its state's members replaced."""
    if state:
        members["state"] = attrs.define(type("AlteredState", (base.state,), state))
    return attrs.frozen(type("Altered", (base,), members))


OwnClock = altered(Stairs, name="clock")
Crashing = altered(Stairs, {"apply": lambda self, move, rng: 1 / 0}, name="crashing")
Leaky = altered(Duel, {"view": lambda self, player: self.stock.peek()}, name="leaky")


def fail_on_the_third_step(state, move, rng):
    state.step += 1
    1 / (3 - state.step)


RottenStairs = altered(Stairs, {"apply": fail_on_the_third_step}, name="rotten")


@attrs.define
class SetOrderState(StairsState):
    def legal_moves(self):
        return list({f"door {door}" for door in range(20)}) if self.step < self.steps else []


@attrs.frozen
class SetOrder(Stairs):
    state = SetOrderState


def last_move(turn):
    return turn.moves[-1]


def sometimes_raises(turn):
    if turn.rng.randrange(300) == 0:
        raise KeyError("lost my place")
    return turn.moves[0]


def sometimes_cheats(turn):
    return "cheat" if turn.rng.randrange(300) == 0 else turn.moves[0]


@attrs.define
class SheddingState:
    hands: list
    stock: Deck
    shed: Pile
    player: int = 0

    def legal_moves(self):
        hand = [] if self.outcome() else list(self.hands[self.player])
        return Group.any_of("shed", hand, 1, 4) + ["keep"] * bool(hand)

    def apply(self, move, rng):
        for card in getattr(move, "cards", ()):
            self.shed.add_card_face_up(self.hands[self.player].take(card))
        self.player += 1

    def view(self, seat):
        return self.hands[seat].face_down, self.shed.face_up

    def outcome(self):
        totals = [sum(card.value for card in hand) for hand in self.hands]
        payoffs = [-total for total in totals]
        return Outcome(scores=totals, winners=[], payoffs=payoffs) if self.player == 2 else None


@attrs.frozen
class Shedding:
    """Each of two seats, once, sheds up to four cards from two decks. The rest count against it."""

    cards: int = 40

    name = "shedding"
    players = 2
    state = SheddingState

    def deck(self):
        return Deck.standard(copies=2)

    def deal(self, deck, rng):
        hands = deck.deal_hands(2, self.cards)
        return self.state([Pile(hands[seat], seen_by=[seat]) for seat in (0, 1)], deck, Pile())

    def all_possible_moves(self):
        return Group.any_of("shed", self.deck(), 1, 4) + ["keep"]  # noqa: RUF005
