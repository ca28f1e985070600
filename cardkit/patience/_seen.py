"""What the player of a patience has seen, and a position that is made up to fit it."""

from itertools import chain, cycle, islice

import attrs

from cardkit import Pile, PlayingCard
from cardkit.patience._moves import CARDS, SUITS
from cardkit.patience._rules import Rules
from cardkit.patience._solvers.general import SearchedPosition


@attrs.frozen
class Seen:
    """The fields of a view, which are all that the bots work from."""

    rules: Rules = attrs.field(repr=False)
    """The description of the game."""
    face_down: tuple[int, ...]
    """How many cards lie face down in each column."""
    columns: tuple[tuple[PlayingCard, ...], ...]
    """Each column's face-up cards."""
    foundations: tuple[PlayingCard | None, ...]
    """Each foundation's top card, or ``None``. They take the suits in turn, from clubs on."""
    cells: tuple[PlayingCard | None, ...]
    """The card in each cell, or ``None`` if it is empty."""
    reserve: tuple[PlayingCard, ...]
    """The reserve's cards."""
    waste: tuple[PlayingCard, ...]
    """The cards turned from the stock."""
    stock: tuple[PlayingCard, ...]
    """The stock's cards, once the player has turned through them all. Until then it is empty."""
    in_stock: int
    """How many cards are in the stock."""
    redeals: int | None
    """How many redeals are left, or ``None`` if there is no limit."""
    moves_to_stall: int | None
    """How many more moves without progress would lose the game."""
    most_up: int
    """The most cards that the foundations have held so far."""


def guessed_position(view: Seen) -> SearchedPosition:
    """Return a position with this view, in which the unseen cards lie in their standard order.

    In a game whose cards repeat, the face-down cards are mere placeholders.
    """
    up = [CARDS[13 * SUITS.index(t.suit) :][: t.value] if t else () for t in view.foundations]
    seen = {*chain(*view.columns, *up, view.cells, view.reserve, view.waste, view.stock)}
    unseen = chain((card for card in CARDS if card not in seen), cycle(CARDS))
    columns = zip(view.face_down, view.columns, strict=True)
    is_stock_seen = len(view.stock) == view.in_stock
    return SearchedPosition(
        rules=view.rules,
        columns=[Pile(islice(unseen, hidden), cards) for hidden, cards in columns],
        foundations=[Pile(face_up=cards) for cards in up],
        cells=[Pile(face_up=[card] if card else []) for card in view.cells],
        reserve=Pile(face_up=view.reserve),
        stock=Pile(view.stock or islice(unseen, view.in_stock), seen_by=[0] * is_stock_seen),
        waste=Pile(face_up=view.waste),
        redeals=view.redeals,
        stall_limit=None,
        most_up=sum(map(len, up)),
        is_classic=False,
    )
