"""The description of a patience."""

from collections.abc import Iterable
from typing import Literal, Self, TypeAlias, final, get_args

import attrs

from cardkit import OptionError

Build: TypeAlias = Literal["alternate-colours", "same-suit", "any-suit"]
Runs: TypeAlias = Literal["whole", "card-by-card", "one-suit", "any-cards"]
Spaces: TypeAlias = Literal["any", "king", "none"]
DealOnto: TypeAlias = Literal["waste", "columns", "filled-columns"]
GoesUp: TypeAlias = Literal["card-by-card", "whole-suits"]

_CHOICES = {
    "build": get_args(Build),
    "runs": get_args(Runs),
    "spaces": get_args(Spaces),
    "deal_onto": get_args(DealOnto),
    "goes_up": get_args(GoesUp),
}


def _sizes(sizes: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(sizes, Iterable):
        raise OptionError(f"give a number for each column, as in [6] * 8, not {sizes!r}")
    return tuple(sizes)


@final
@attrs.frozen(kw_only=True, cache_hash=True)
class Rules:
    """A patience in which columns build down, and foundations go up by suit from ace to king.

    Columns are dealt row by row from the left; then the cells, the reserve and the stock. A
    description that cannot be dealt or played raises `cardkit.OptionError`, with the reason.

    >>> Rules(columns=[6] * 8)
    Traceback (most recent call last):
    cardkit.OptionError: 52 cards must be dealt, but there are places for 48: ...
    """

    columns: tuple[int, ...] = attrs.field(converter=_sizes)
    """How many cards each column is dealt."""
    face_down: tuple[int, ...] = attrs.field(default=(), converter=_sizes)
    """How many of each column's cards lie face down; by default, none."""
    build: Build = "alternate-colours"
    """Columns build down in ``"alternate-colours"``, the ``"same-suit"`` or ``"any-suit"``."""
    runs: Runs = "card-by-card"
    """Which cards move together. ``"whole"``: any built run. ``"card-by-card"``: a built run that
    could be moved a card at a time through the empty cells and spaces. ``"one-suit"``: a built run
    of a single suit. ``"any-cards"``: any face-up card, with all that lies on it."""
    spaces: Spaces = "any"
    """An empty column takes ``"any"`` card, a ``"king"`` or ``"none"``."""
    cells: int = 0
    """How many cells there are. Each holds any one card."""
    filled_cells: int = 0
    """How many of the cells are dealt a card."""
    reserve: int = 0
    """How many cards are dealt to the reserve, where all are playable and none goes back."""
    stock: int = 0
    """How many cards are dealt to the stock."""
    draw: int = 3
    """How many cards the stock turns onto the waste at a time."""
    redeals: int | None = None
    """How many times the waste may be turned over. ``None`` means no limit."""
    worry_back: bool = False
    """Whether a foundation's top card may go back to a column."""
    aces_up: bool = False
    """Whether the aces start on the foundations."""
    decks: int = 1
    """How many decks of 52 cards are used: 1 or 2. Each deck has four foundations."""
    suits: int = 4
    """How many different suits the cards have: 4, 2 (hearts and spades) or 1 (spades)."""
    deal_onto: DealOnto = "waste"
    """Where the stock's cards go. ``"waste"``: they are drawn onto a waste. ``"columns"``: one is
    dealt onto each column. ``"filled-columns"``: likewise, but not while a column is empty."""
    goes_up: GoesUp = "card-by-card"
    """How cards reach the foundations: ``"card-by-card"``, or as ``"whole-suits"``, each of which
    must first be built from king to ace in a column."""

    def __attrs_post_init__(self) -> None:
        self._check_each()
        self._check_combination()
        if not self.columns:
            raise OptionError("there must be at least one column")
        if self.face_down and len(self.face_down) != len(self.columns):
            raise OptionError(
                f"face_down needs a number for each of the {len(self.columns)} columns, "
                f"not for {len(self.face_down)}"
            )
        for size, hidden in zip(self.columns, self.face_down, strict=False):
            if hidden and hidden >= size:
                raise OptionError(
                    f"a column of {size} cannot have {hidden} face down: its top card is face up"
                )
        if self.filled_cells > self.cells:
            raise OptionError(f"cannot fill {self.filled_cells} cells: there are {self.cells}")
        if self.redeals and not self.stock:
            raise OptionError(f"cannot have {self.redeals} redeals: there is no stock")
        cards, in_columns = self.decks * (48 if self.aces_up else 52), sum(self.columns)
        if (places := in_columns + self.filled_cells + self.reserve + self.stock) != cards:
            raise OptionError(
                f"{cards} cards must be dealt, but there are places for {places}: {in_columns} in "
                f"columns, {self.filled_cells} in cells, {self.reserve} in the reserve and "
                f"{self.stock} in the stock"
            )

    def __copy__(self) -> Self:
        return self  # nothing in it can change, so copies of a state share it

    def _check_each(self) -> None:
        check_count("decks", self.decks, 1, 2)
        if type(self.suits) is not int or self.suits not in (1, 2, 4):
            raise OptionError(f"suits must be 1, 2 or 4, not {self.suits!r}")
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                allowed = ", ".join(map(repr, choices))
                raise OptionError(f"{name} must be one of {allowed}, not {value!r}")
        for name in "worry_back", "aces_up":
            if type(value := getattr(self, name)) is not bool:
                raise OptionError(f"{name} must be true or false, not {value!r}")
        check_count("the number of columns", len(self.columns), 0, 52)
        for size in self.columns + self.face_down:
            check_count("a column's number of cards", size, 0, 52 * self.decks)
        for name in "cells", "filled_cells", "reserve", "stock":
            check_count(name, getattr(self, name), 0, 52 * self.decks)
        check_count("draw", self.draw, 1, 52)
        if self.redeals is not None:
            check_count("redeals", self.redeals, 0)

    def _check_combination(self) -> None:
        has_rows, whole_suits = self.deal_onto != "waste", self.goes_up == "whole-suits"
        needs_one_suit = self.suits == 1 or self.runs == "one-suit" or whole_suits
        if self.build == "alternate-colours" and needs_one_suit:
            raise OptionError(
                "a run of one suit cannot be built in alternate colours: "
                "set build to 'same-suit' or 'any-suit'"
            )
        if whole_suits and (self.aces_up or self.worry_back):
            raise OptionError(
                "aces_up and worry_back move single cards, but only whole suits go up"
            )
        if has_rows and not self.stock:
            raise OptionError("cannot deal onto the columns: there is no stock")
        if has_rows and self.redeals:
            raise OptionError(f"cannot have {self.redeals} redeals: there is no waste to turn over")


def check_count(name: str, value: object, least: int, most: int | None = None) -> None:
    """Refuse anything but a whole number within the bounds."""
    if type(value) is not int or value < least or (most is not None and value > most):
        allowed = f"of at least {least}" if most is None else f"from {least} to {most}"
        raise OptionError(f"{name} must be a whole number {allowed}, not {value!r}")
