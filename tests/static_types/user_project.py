"""A user's project, for ``mypy --strict`` and pyright against the installed wheel.

Each ``type: ignore`` marks a mistake that must be caught: strict mode fails if one is not needed.
"""

import random
from collections.abc import Sequence
from typing import Any, assert_type

import attrs
import numpy as np

import cardkit
from cardkit import (
    Amount,
    Card,
    Deck,
    Game,
    Hint,
    Joker,
    Pile,
    PlayingCard,
    Rank,
    Seat,
    Session,
    Suit,
    Table,
    Turn,
)
from cardkit.games.clock import ClockSolitaire, ClockView
from cardkit.games.golf import Draw, Golf, GolfView, Play
from cardkit.games.hearts import Hearts, HeartsView
from cardkit.games.klondike import Klondike
from cardkit.games.one_pile import OnePileSolitaire, OnePileState
from cardkit.hooks import HasKernel, HasKey, HasScene, HasTeams
from cardkit.patience import Move, Patience, PatienceView, Rules
from cardkit.tricks import Trick, voids


@attrs.frozen
class UnoCard:
    colour: str
    number: int


uno = Deck(UnoCard("red", number) for number in range(10))
assert_type(uno.deal_card(), UnoCard)
assert_type(uno.deal_hands(2, 2), list[list[UnoCard]])
assert_type(cardkit.parse_card("x", among=uno), UnoCard)

pile: Pile[PlayingCard] = Pile()
pile.add_card_face_up(uno.deal_card())  # type: ignore[arg-type]
pile.add_card_face_up(Deck.standard(jokers=2).deal_card())  # type: ignore[arg-type]
assert_type(pile.remove_card(), PlayingCard | None)

assert_type(Deck.standard(copies=6), Deck[PlayingCard])
assert_type(Deck.standard(jokers=2), Deck[PlayingCard | Joker])
assert_type(Deck.of([Rank.NINE, Rank.TEN], Suit, copies=2), Deck[PlayingCard])
assert_type(Deck.of(range(4), [None], copies=4), Deck[Card[int, None]])
assert_type(Deck.standard().peek().value, int)
anything: Card[object, object] = Deck.standard().peek()

for rng in random.Random(1), random.SystemRandom(), cardkit.NumpyRng(np.random.default_rng(1)):
    uno.shuffle(rng)
uno.shuffle(np.random.default_rng(1))  # type: ignore[arg-type]

clock: Game[PlayingCard, str, ClockView] = ClockSolitaire()
assert_type(Session(Golf()).view(), GolfView)
assert_type(Session(OnePileSolitaire()).deck, Deck[Card[int, None]])
assert_type(cardkit.solve(Golf(), seed=1).moves, tuple[Play | Draw, ...])
Session(Golf(), deck=cardkit.parse_cards("AS RJ"))  # a deck is checked when the program runs


def caddie(turn: Turn[Play | Draw, GolfView]) -> Play | Draw:
    return turn.moves[0]


cardkit.simulate(Golf(), 10, bots=caddie)
cardkit.simulate(Golf(), 10, bots=["first"])
cardkit.compare(Golf(), caddie, cardkit.MonteCarlo(samples=2), 10)
cardkit.simulate(clock, 10, bots=caddie)  # type: ignore[misc]

plugin = cardkit.load_game("golf")
assert_type(Session(plugin, deck=cardkit.ms_deal(2)).play("draw"), cardkit.OpaqueMove)
cardkit.solve(plugin, deck=cardkit.ms_deal(2))
cardkit.simulate(plugin, 10, deck=cardkit.ms_deal(2))
state = plugin.deal(plugin.deck(), random.Random(1))
assert_type(state.legal_moves()[0], cardkit.OpaqueMove)
state.apply(state.legal_moves()[0], random.Random(1))
state.apply("draw", random.Random(1))  # type: ignore[arg-type]
cardkit.simulator  # type: ignore[attr-defined]  # noqa: B018


class Wrong:
    def key(self, depth: int) -> int:
        return depth


keyed: type[HasKey] = OnePileState
compiled: HasKernel[PlayingCard] = ClockSolitaire()
unkeyed: type[HasKey] = Wrong  # type: ignore[assignment]
assert_type(uno[0], UnoCard)
assert_type(uno[1:], list[UnoCard])
assert_type(cardkit.copy_state(state), cardkit.State[cardkit.OpaqueMove, object])


class TenColumns(Patience):
    name = "ten-columns"
    rules = Rules(columns=[5] * 10, reserve=2)


assert_type(Session(TenColumns()).view(), PatienceView)
assert_type(cardkit.solve(Klondike(draw=1), seed=1).moves, tuple[Move | str, ...])
Rules(columns=[52], build="by-colour")  # type: ignore[arg-type]
assert_type(Session(Hearts()).view(), HeartsView)
assert_type(cardkit.simulate(Hearts(), 1, bots=cardkit.Search()).mean_scores[0], cardkit.Mean)
drawn: type[HasScene] = HeartsView


@attrs.define
class Layout:
    stock: Deck[PlayingCard] = attrs.Factory(Deck)
    waste: Pile[PlayingCard] = attrs.Factory(Pile)


@attrs.frozen
class AuctionView:
    highest: int


@attrs.define
class AuctionState:
    highest: int = 0
    player: int = 0

    def legal_moves(self) -> list[Amount | str]:
        return ["pass", *Amount.range("bid", self.highest + 1, 100)]

    def apply(self, move: Amount | str, rng: cardkit.Rng) -> None:
        self.highest = move.value if isinstance(move, Amount) else self.highest

    def view(self, player: int) -> AuctionView:
        return AuctionView(self.highest)

    def outcome(self) -> cardkit.Outcome | None:
        return None


@attrs.frozen
class Auction:
    name = "auction"
    players = 4
    teams = ((0, 2), (1, 3))

    def deck(self) -> Deck[UnoCard]:
        return uno

    def deal(self, deck: Deck[UnoCard], rng: cardkit.Rng) -> AuctionState:
        return AuctionState()


def bidder(turn: Turn[Amount | str, AuctionView]) -> Amount | str:
    return Amount("bid", turn.view.highest + 1)


partnered: HasTeams = Auction()
table = Table(Session(Auction()), ["human", bidder, "random", bidder])
assert_type(table.session.deck, Deck[UnoCard])
assert_type(table.undo(), list[Amount | str])
assert_type(table.seat(0), Seat[Amount | str, AuctionView])
assert_type(table.seat(0).view(), AuctionView)
untyped: dict[str, Any] = dict(table.seat(0).as_dict())
assert_type(table.seat(0).as_dict()["piles"][0]["cards"][0]["text"], str)
table.seat(0).as_dict()["to_mvoe"]  # type: ignore[typeddict-item]
assert_type(table.seat(0).play("bid 20"), Amount | str)
assert_type(table.seat(0).hint(), Hint[Amount | str])
table.seat(0).play(Draw())  # type: ignore[arg-type]
Table(Session(Auction()), [caddie])  # type: ignore[misc]
Amount.range("bid", 1, 2.5)  # type: ignore[arg-type]
assert_type(Table(Session(Golf())).seat(0).hint().move, Play | Draw | None)


class UnoTrick(Trick[UnoCard, str]):
    def suit_in_play(self, card: UnoCard) -> str:
        return card.colour

    def rank_in_play(self, card: UnoCard) -> int:
        return card.number


assert_type(Trick(leader=0).follow_suit(pile), Sequence[PlayingCard])
assert_type(Trick(leader=0).led, Suit | None)
trick = UnoTrick(leader=0).adding(uno.deal_card())
assert_type(trick, UnoTrick)
assert_type(trick.follow_suit(uno.deal_cards(3)), Sequence[UnoCard])
assert_type(voids([trick], 0), set[str])
trick.winner(trumps=Suit.SPADES)  # type: ignore[arg-type]
