"""Makes a position out of a view, so that it can be searched without looking at hidden cards."""

from __future__ import annotations

from itertools import chain, cycle, islice
from typing import TYPE_CHECKING

from cardkit import Pile
from cardkit.patience._moves import CARDS, SUITS
from cardkit.patience._solvers.general import SearchedPosition

if TYPE_CHECKING:
    from cardkit.patience._view import PatienceView


def guessed_position(view: PatienceView) -> SearchedPosition:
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
