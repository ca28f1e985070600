"""Games that put the server and the page to the test."""

import threading
import time

import attrs

from cardkit import Amount, Deck, Outcome, Scene

MARKUP = "<img src=x onerror=alert(1)>"

is_thinking = threading.Event()
may_move = threading.Event()
is_edited = threading.Event()  # which stands for a change to the rules of Flawed
MULLING_SECONDS = 0.3


def ponderous(turn):
    """Think for as long as the test likes."""
    is_thinking.set()
    may_move.wait(60)
    return turn.moves[0]


def clumsy(turn):
    raise ValueError(f"I hold {turn.view.card}")


@attrs.frozen
class BidView:
    card: str
    bids: tuple

    def as_scene(self):
        scene = Scene()
        scene.fan(0, 0, [self.card], label=MARKUP)
        scene.caption(MARKUP)
        if "bid 5" in self.bids:
            scene.hopeless("you bid too little")
        return scene


@attrs.define
class BidState:
    cards: list
    bids: tuple = ()

    @property
    def player(self):
        return len(self.bids) % 2

    def legal_moves(self):
        return [] if len(self.bids) == 4 else [MARKUP, *Amount.range("bid", 5, 60)]

    def apply(self, move, rng):
        self.bids += (str(move),)

    def view(self, player):
        return BidView(self.cards[player], self.bids)

    def outcome(self):
        return None if self.legal_moves() else Outcome(scores=[1, 0], winners=[0])


@attrs.frozen
class Bid:
    """<img src=x onerror=alert(1)>

    Each of two players bids twice. Every text of this game looks like markup.
    """

    motto: str = MARKUP

    name = "bid"
    players = 2
    public_moves = True
    usual_bot = "ponderous"

    @property
    def bots(self):
        return {"ponderous": ponderous, "clumsy": clumsy}

    def deck(self):
        return Deck([f"<b>{number}</b>" for number in range(4)])

    def deal(self, deck, rng):
        return BidState(list(deck))


@attrs.frozen
class LoudBid(Bid):
    """Tells a test in another process when its bot has begun to think."""

    @property
    def bots(self):
        return {"ponderous": lambda turn: print("thinking", flush=True) or ponderous(turn)}


@attrs.frozen
class Misdealt(Bid):
    name = "misdealt"

    def deal(self, deck, rng):
        return BidState(deck.deal_crads(2))


@attrs.frozen
class FlawedView:
    flaw: str

    def as_scene(self):
        scene = Scene()
        scene.stack(0, 0, ["a card"])
        if self.flaw == "scene":
            scene.stack(0, 0)
        return scene


@attrs.define
class FlawedState:
    flaw: str
    made: int = 0
    player = 0

    def legal_moves(self):
        return [] if self.made and self.flaw == "silence" else ["go"]

    def apply(self, move, rng):
        self.made += 1
        if self.flaw == "exit":
            raise SystemExit
        if self.flaw == "apply" or is_edited.is_set():
            Deck.standard().deal_cards(-1)

    def view(self, player):
        return FlawedView(self.flaw if self.made else "")

    def outcome(self):
        return None


@attrs.frozen
class Flawed:
    """A game whose first move, or whose deal, shows up an author's mistake."""

    flaw: str = ""

    name = "flawed"
    counts_as_patience = True
    players = 1

    def deck(self):
        return Deck(["a card"])

    def deal(self, deck, rng):
        if self.flaw == "deal":
            deck.deal_cards(-1)
        if self.flaw == "exit in deal":
            raise SystemExit
        return FlawedState(self.flaw)


@attrs.define
class MullState:
    """Seat 0 has a choice at every other turn. Seat 1 only ever answers."""

    made: int = 0

    @property
    def player(self):
        return self.made % 2

    def legal_moves(self):
        return ["this"] if self.made % 4 else ["this", "that"]

    def apply(self, move, rng):
        self.made += 1

    def view(self, player):
        return FlawedView("")

    def outcome(self):
        return None


def mulling(turn):
    """Take time over a choice, and none over a forced move."""
    time.sleep(MULLING_SECONDS * (len(turn.moves) > 1))
    return turn.moves[0]


@attrs.frozen
class Mull(Bid):
    name = "mull"
    usual_bot = "mulling"

    @property
    def bots(self):
        return {"mulling": mulling}

    def deal(self, deck, rng):
        return MullState()


@attrs.frozen
class SealedView:
    card: str
    own_bid: str | None

    def as_scene(self):
        scene = Scene()
        scene.fan(0, 0, [self.card], label=self.own_bid or "")
        return scene


@attrs.define
class SealedState:
    cards: list
    bids: tuple = ()

    @property
    def player(self):
        return len(self.bids) % 3

    def legal_moves(self):
        return [] if len(self.bids) == 3 else ["low", "high"]

    def early_moves_for_seat(self, seat):
        return self.legal_moves() if seat >= len(self.bids) else []

    def apply(self, move, rng):
        self.bids += (move,)

    def view(self, player):
        return SealedView(self.cards[player], (*self.bids, None, None, None)[player])

    def outcome(self):
        scores = [int(bid == "high") for bid in self.bids]
        return None if self.legal_moves() else Outcome(scores=scores, winners=[0])


@attrs.frozen
class Sealed:
    """Three players each make a secret bid, all at once."""

    name = "sealed"
    players = 3

    def deck(self):
        return Deck(["ash", "elm", "oak"])

    def deal(self, deck, rng):
        return SealedState(list(deck))
