"""The plain data that a seat gives to an app, and its types."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from cardkit._drawing.scene_parts import Shown
from cardkit._protocol.amounts import AmountRange, grouped
from cardkit._table.clicks import Clicks


class AmountData(TypedDict):
    """The moves that differ only in an amount."""

    word: str
    least: int
    most: int


class MoveData(TypedDict):
    """A move, and what to touch to make it."""

    text: str
    source: str | None
    sources: list[str]
    targets: list[str]
    amount: NotRequired[AmountData]


class OutcomeData(TypedDict):
    """How play ended."""

    scores: list[int]
    winners: list[int]
    drawn: bool
    text: str


class StoppedData(TypedDict):
    """The seat that resigned, which is ``None`` if the table was closed."""

    seat: int | None


class SeatData(Shown):
    """The type of `Seat.as_typed_dict`. The page "Use cardkit in your app" describes each key."""

    seat: int
    seats: list[str]
    teams: list[list[int]] | None
    to_move: int | None
    made: int
    revision: int
    moves: list[MoveData]
    early: list[MoveData]
    chosen: str | None
    ready: list[int]
    hints: list[str]
    can_undo: bool
    can_redo: bool
    news: list[str]
    stopped: StoppedData | None
    outcome: OutcomeData | None


def entries(moves: Sequence[object], clicks: Clicks) -> list[MoveData]:
    """Return an entry for each move. Moves that differ only in an amount share one."""
    return [_entry(move, clicks) for move in grouped(moves)]


def _entry(move: object, clicks: Clicks) -> MoveData:
    if isinstance(move, AmountRange):
        amount = AmountData(word=move.word, least=move.least, most=move.most)
        return {**_untouched(f"{move.word} {move.least}"), "amount": amount}
    sources, targets = clicks.of(str(move))
    source = sources[-1] if sources else None
    return {"text": str(move), "source": source, "sources": sources, "targets": targets}


def _untouched(text: str) -> MoveData:
    return {"text": text, "source": None, "sources": [], "targets": []}
