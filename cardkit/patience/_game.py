"""The base class that turns a `Rules` description into a playable game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import TYPE_CHECKING, cast

import attrs

from cardkit import BoardError, Bot, Card, Deck, OptionError, Pile, PlayingCard, Rank, Rng
from cardkit.patience._boards import read_board
from cardkit.patience._bots.expert import Expert, suits_expert
from cardkit.patience._bots.greedy import greedy
from cardkit.patience._moves import (
    DEAL,
    DRAW,
    REDEAL,
    AnyMove,
    NumberedMove,
    Source,
    Target,
    card_moves,
    cards_of,
    fills_space,
    is_numbered,
    suits_of,
)
from cardkit.patience._rules import Rules, check_count
from cardkit.patience._state import PatienceState
from cardkit.patience._view import PatienceView

# The shipped games' options that decide which boards they read, with their usual values.
_BOARD_OPTIONS = [("suits", n) for n in (1, 2, 4)] + [("cells", n) for n in range(1, 11)]


class _Bots:
    """Gives every patience ``greedy``, and adds ``expert`` if the rules suit it.

    Unlike a property, it also works on the class, as in ``bots = {**Patience.bots, "mine": mine}``.
    """

    def __get__(self, game: "Patience | None", kind: object) -> Mapping[str, object]:
        expert = {"expert": Expert()} if game is not None and suits_expert(game.rules) else {}
        return MappingProxyType({"greedy": greedy, **expert})


@attrs.frozen(kw_only=True)
class Patience:
    """The base class of a patience that is described by `Rules`.

    A subclass sets ``name`` and ``rules``, and inherits all that a game needs. To give the game
    options, declare them as attrs fields, and make ``rules`` a property that reads them.

    >>> class TenColumns(Patience):
    ...     name = "ten-columns"
    ...     rules = Rules(columns=[5] * 10, reserve=2, build="same-suit")
    >>> from cardkit import Session, ms_deal
    >>> print(*Session(TenColumns(), deck=ms_deal(1)).view().reserve)
    2H 6H
    """

    stall_limit: int = attrs.field(
        default=300, metadata={"label": "Moves without progress", "advanced": True}
    )
    """How many moves in a row without progress lose the game."""

    players = 1
    counts_as_patience = True
    bots = cast(Mapping[str, Bot[AnyMove, PatienceView]], _Bots())
    usual_bot = "greedy"

    if TYPE_CHECKING:
        # A subclass may give each of these as a value or as a property. pyright allows both only
        # if the base class assigns a property to the name, and does not define one under it.
        @property
        def _name(self) -> str: ...
        @property
        def _rules(self) -> Rules: ...

        name = _name
        rules = _rules

    def __attrs_post_init__(self) -> None:
        check_count("stall_limit", self.stall_limit, 1)
        if not hasattr(type(self), "rules") or not isinstance(self.rules, Rules):
            raise OptionError(f"{type(self).__name__} needs its rules: write rules = Rules(...)")

    def deck(self) -> Deck[PlayingCard]:
        """Return the game's cards, unshuffled: the standard 52, unless the rules say otherwise."""
        return Deck(cards_of(self.rules))

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> PatienceState:
        """Deal the columns row by row, and then the cells, the reserve and the stock."""
        rules = self.rules
        aces = [[deck.take(Card(Rank.ACE, s))] if rules.aces_up else [] for s in suits_of(rules)]
        columns: list[list[PlayingCard]] = [[] for _ in rules.columns]
        for row in range(max(rules.columns)):
            for column, size in zip(columns, rules.columns, strict=True):
                if row < size:
                    column.append(deck.deal_card())
        hidden = rules.face_down or [0] * len(columns)
        cells = [deck.deal_cards(int(cell < rules.filled_cells)) for cell in range(rules.cells)]
        return PatienceState(
            rules=rules,
            columns=[Pile(cards[:n], cards[n:]) for cards, n in zip(columns, hidden, strict=True)],
            foundations=[Pile(face_up=cards) for cards in aces],
            cells=[Pile(face_up=cards, capacity=1) for cards in cells],
            reserve=Pile(face_up=deck.deal_cards(rules.reserve)),
            stock=Pile(deck.deal_cards(rules.stock)[::-1], seen_by=[] if rules.stock else [0]),
            waste=Pile(),
            redeals=rules.redeals,
            stall_limit=self.stall_limit,
            most_up=sum(map(len, aces)),
        )

    def all_possible_moves(self) -> Sequence[AnyMove]:
        """Return every move that these rules can allow: each card's, and then the stock's."""
        rules = self.rules
        moves: list[AnyMove] = []
        for card in dict.fromkeys(cards_of(rules)):
            own = card_moves(rules.build)[card]
            if is_numbered(rules):
                moves += _numbered_moves(card, rules)
            else:
                moves += [own.up] * _goes_up(card, rules) + [*own.onto.values()]
                moves += [own.space] * fills_space(card, rules) + [own.cell] * bool(rules.cells)
        if rules.deal_onto != "waste":
            return [*moves, DEAL]
        return [*moves, DRAW, REDEAL] if rules.stock else moves

    def state_from_board(self, text: str, /) -> PatienceState:
        """Return the position that a board describes."""
        try:
            return PatienceState(**read_board(text, self.rules, self.stall_limit))
        except BoardError as error:
            raise BoardError(f"{error}{self._option_for_board(text)}") from None

    def _option_for_board(self, text: str) -> str:
        """Return a sentence that names an option with which a refused board fits, or ``""``."""
        for name, value in _BOARD_OPTIONS:
            with suppress(BoardError, OptionError):
                if name in attrs.fields_dict(type(self)):
                    read_board(text, attrs.evolve(self, **{name: value}).rules, self.stall_limit)
                    return f". This board needs the option {name}={value}, as in -o {name}={value}"
        return ""


def _goes_up(card: PlayingCard, rules: Rules) -> bool:
    """Say whether a move to a foundation can name this card. A whole suit is named by its king."""
    return rules.goes_up == "card-by-card" or card.rank is Rank.KING


def _numbered_moves(card: PlayingCard, rules: Rules) -> list[NumberedMove]:
    columns = range(1, len(rules.columns) + 1)
    sources: dict[Source, object] = {
        "waste": rules.stock and rules.deal_onto == "waste",
        "reserve": rules.reserve,
        "cell": rules.cells,
        "foundation": rules.worry_back,
    }
    targets: dict[Target, object] = {"foundation": _goes_up(card, rules), "cell": rules.cells}
    return [
        NumberedMove(card, source, to)
        for source in (*columns, *filter(sources.get, sources))
        for to in (*columns, *filter(targets.get, targets))
        if source != to
    ]
