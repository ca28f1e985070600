"""The moves of a described patience, and which card goes on which."""

import functools
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal, TypeAlias

import attrs

from cardkit import Deck, PlayingCard, Rank, Suit
from cardkit.patience._rules import Build, Rules, Runs

DRAW, REDEAL, DEAL = "draw", "redeal", "deal"
CARDS, SUITS = tuple(Deck.standard()), tuple(Suit)
# Each suit from king to ace, as it must lie in a column to go up whole.
WHOLE_SUITS = tuple(tuple(card for card in CARDS[::-1] if card.suit is suit) for suit in Suit)

Run: TypeAlias = tuple[PlayingCard, ...]
Source: TypeAlias = int | Literal["waste", "reserve", "cell", "foundation"]
Target: TypeAlias = int | Literal["foundation", "cell"]


@attrs.frozen
class Move:
    """A card's move, such as ``7H to 8S``. The stock's moves are ``"draw"`` and ``"redeal"``."""

    card: PlayingCard
    """The card that moves, with all that lies on it."""
    to: PlayingCard | Literal["foundation", "cell", "space"]
    """The card that it is put on, or the kind of place that it goes to."""

    def __str__(self) -> str:
        return f"{self.card} to {self.to}"


@attrs.frozen
class NumberedMove(Move):
    """A card's move that names its columns by number, such as ``7H from 3 to 5``.

    It takes the place of `Move` in a game whose cards repeat, or whose stock is dealt onto the
    columns by the move ``"deal"``. Of two equal cards in a column, the higher one moves.
    """

    source: Source
    """The number of the card's column, counted from 1, or the kind of place that it leaves."""
    to: Target  # type: ignore[assignment]  # so that code for unnumbered games need not expect ints
    """The number of the column that it goes to, or the kind of place."""

    def __str__(self) -> str:
        return f"{self.card} from {self.source} to {self.to}"


AnyMove: TypeAlias = Move | str


def is_numbered(rules: Rules) -> bool:
    """Say whether a game's moves must name their columns, because a card does not identify one."""
    return rules.decks > 1 or rules.suits < 4 or rules.deal_onto != "waste"


def is_basic(rules: Rules) -> bool:
    """Say whether a game is like Klondike and FreeCell, with no rule of Spider's or Yukon's."""
    has_basic_runs = rules.runs in ("whole", "card-by-card")
    return has_basic_runs and rules.goes_up == "card-by-card" and not is_numbered(rules)


def suits_of(rules: Rules) -> tuple[Suit, ...]:
    """Return the suit of each foundation."""
    return SUITS[-rules.suits :] * (4 * rules.decks // rules.suits)


def cards_of(rules: Rules) -> Run:
    """Return all of a game's cards, from ace to king in the suit of each foundation."""
    return CARDS[-13 * rules.suits :] * (4 * rules.decks // rules.suits)


def foundations_of(card: PlayingCard, rules: Rules) -> range:
    """Return the indexes of the foundations of a card's suit."""
    return range(SUITS.index(card.suit) % rules.suits, 4 * rules.decks, rules.suits)


def builds_on(card: PlayingCard, below: PlayingCard, build: Build) -> bool:
    """Say whether a card may be put on another in a column."""
    return card.value + 1 == below.value and suits_fit(card.suit, below.suit, build)


def suits_fit(suit: Suit, below: Suit, build: Build) -> bool:
    """Say whether a card of one suit may be built on a card of another."""
    if build == "alternate-colours":
        return suit.is_red != below.is_red
    return build == "any-suit" or suit is below


def moves_with(card: PlayingCard, below: PlayingCard, build: Build, runs: Runs) -> bool:
    """Say whether a card can be picked up together with the one that it lies on."""
    if runs == "any-cards":
        return True
    return builds_on(card, below, "same-suit" if runs == "one-suit" else build)


def fills_space(card: PlayingCard, rules: Rules) -> bool:
    """Say whether a card may be put in an empty column."""
    return rules.spaces == "any" or (rules.spaces == "king" and card.rank is Rank.KING)


def longest_run(rules: Rules, cells: int, spaces: int) -> int:
    """Return how many cards can move at once, given the number of empty cells and spaces."""
    if rules.runs != "card-by-card":
        return 52 * rules.decks
    # Each space doubles the length, since half of the run can wait there. A space that takes
    # only a king is no help: the half that has to wait never starts with one.
    return (cells + 1) << (spaces if rules.spaces == "any" else 0)


def goes_up_safely(card: PlayingCard, heights: Sequence[int], rules: Rules) -> bool:
    """Say whether a card can never be needed in a column, given how many each foundation holds.

    That is so when every card that might be built on it, directly or not, could go up instead.
    """
    if not is_basic(rules):
        # Every copy of each card that fits on it must be up. So must those of the card before it,
        # or its twin might need this foundation more. If cards can come back, all suits count.
        return all(
            height >= card.value - 1
            for height, suit in zip(heights, suits_of(rules), strict=True)
            if suit is card.suit or rules.worry_back or suits_fit(suit, card.suit, rules.build)
        )
    if rules.build != "alternate-colours":
        return rules.build == "same-suit" or card.value <= min(heights) + 2
    clubs, diamonds, hearts, spades = heights
    black, red = min(clubs, spades), min(diamonds, hearts)
    same, opposite = (red, black) if card.suit.is_red else (black, red)
    if card.value <= opposite + 1 and not rules.worry_back:
        return True
    return card.value <= opposite + 2 and card.value <= same + 3


@attrs.frozen(eq=False)
class CardMoves:
    """Every move of one card. They are made once, since listing moves is most of a game's time."""

    suit: int  # the index of its suit
    height: int  # how many cards its foundation must hold before it can go up
    up: Move
    space: Move
    cell: Move
    onto: dict["CardMoves", Move] = attrs.field(factory=dict, repr=False)
    carried_by: set["CardMoves"] = attrs.field(factory=set, repr=False)  # see moves_with


@functools.cache
def card_moves(build: Build, runs: Runs = "whole") -> Mapping[PlayingCard, CardMoves]:
    """Return each card's moves."""
    table = {}
    for card in CARDS:
        up, space, cell = Move(card, "foundation"), Move(card, "space"), Move(card, "cell")
        table[card] = CardMoves(SUITS.index(card.suit), card.value - 1, up, space, cell)
    for card, below in product(CARDS, CARDS):
        if builds_on(card, below, build):
            table[card].onto[table[below]] = Move(card, below)
        if moves_with(card, below, build, runs):
            table[card].carried_by.add(table[below])
    return table
