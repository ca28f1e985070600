"""The plain data that a seat gives to an app, and its types."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from cardkit._drawing.scene_parts import Shown
from cardkit._protocol.amounts import AmountRange
from cardkit._protocol.groups import Groups
from cardkit._protocol.many_moves import entries
from cardkit._table.clicks import Clicks


class AmountData(TypedDict):
    """The moves that differ only in an amount."""

    word: str
    least: int
    most: int


class GroupData(TypedDict):
    """The moves of several cards that share a word."""

    word: str
    least: int
    most: int
    ids: list[str]
    choices: list[str]
    groups: list[list[str]] | None


class MoveData(TypedDict):
    """A move, and what to touch to make it."""

    text: str
    source: str | None
    sources: list[str]
    targets: list[str]
    amount: NotRequired[AmountData]
    cards: NotRequired[GroupData]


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
    """The type of `Seat.as_dict`. The page "Use cardkit in your app" describes each key."""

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


def move_data(moves: Sequence[object], clicks: Clicks) -> list[MoveData]:
    """Return an entry for each move. A run of amounts shares one, and so do a word's groups."""
    return [_entry(move, clicks) for move in entries(moves)]


def _entry(move: object, clicks: Clicks) -> MoveData:
    if isinstance(move, AmountRange):
        amount = AmountData(word=move.word, least=move.least, most=move.most)
        return {**_untouched(f"{move.word} {move.least}"), "amount": amount}
    if isinstance(move, Groups):
        texts = list(map(str, move.cards))
        cards = GroupData(
            word=move.word,
            least=move.least,
            most=move.most,
            ids=[card_id for text in dict.fromkeys(texts) for card_id in clicks.ids(text)],
            choices=texts,
            groups=[list(map(str, group.cards)) for group in move.listed] if move.listed else None,
        )
        return {**_untouched(str(move[0])), "cards": cards}
    sources, targets = clicks.of(str(move))
    source = sources[-1] if sources else None
    return {"text": str(move), "source": source, "sources": sources, "targets": targets}


def _untouched(text: str) -> MoveData:
    return {"text": text, "source": None, "sources": [], "targets": []}
