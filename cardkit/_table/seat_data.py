"""The plain data that a seat gives to an app, and its types."""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from cardkit._drawing.scene_parts import Scores, Shown
from cardkit._protocol import teams_of
from cardkit._protocol.amounts import AmountRange
from cardkit._protocol.groups import Groups
from cardkit._protocol.many_moves import entries
from cardkit._table.clicks import Clicks
from cardkit._table.news import early_ending, ending, winners_by_default
from cardkit._table.table_state import TableState

_RECENT = 30  # how many moves' news is given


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
    label: str
    verb: str
    seat: int | None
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


class PlayData(TypedDict):
    """How play stands, which an onlooker is told as well as a seat."""

    seats: list[str]
    teams: list[list[int]] | None
    to_move: int | None
    made: int
    ready: list[int]
    news: list[str]
    stopped: StoppedData | None
    outcome: OutcomeData | None


class SeatData(Shown, PlayData):
    """The type of `Seat.as_dict`. The page "Use cardkit in your app" describes each key."""

    seat: int
    revision: int
    moves: list[MoveData]
    early: list[MoveData]
    chosen: str | None
    notice: str | None
    hints: list[str]
    can_undo: bool
    can_redo: bool


def play_data(
    table: TableState[Any, Any], hearer: int | None, scores: Scores | None, reason: str | None
) -> PlayData:
    """Return how play stands, in words for one seat or an onlooker, given its scene's ending."""
    made, company, stop = table.timeline.made, table.company, table.stop_now()
    teams, result = teams_of(table.session.game), outcome_data(table, hearer, scores, reason)
    return {
        "seats": list(company.seats),
        "teams": list(map(list, teams)) if teams else None,
        "to_move": None if result else table.session.player,
        "made": made,
        "ready": sorted(table.early_now().held),
        "news": table.news[hearer].since(max(0, made - _RECENT), company),
        "stopped": stop and {"seat": stop.resigned},
        "outcome": result,
    }


def outcome_data(
    table: TableState[Any, Any], hearer: int | None, scores: Scores | None, reason: str | None
) -> OutcomeData | None:
    """Return how play ended, if it has. A game that was stopped has the score sheet's totals."""
    game, outcome = table.session.game, table.standing()[1]
    if stop := table.stop_now():
        return {
            "scores": scores["totals"] if scores else [0] * game.players,
            "winners": winners_by_default(game, stop.resigned),
            "drawn": False,
            "text": early_ending(game, stop.resigned, table.company, hearer),
        }
    if outcome is None:
        return None
    return {
        "scores": list(map(int, outcome.scores)),
        "winners": sorted(map(int, outcome.winners)),
        "drawn": outcome.drawn,
        "text": ending(game, outcome, table.timeline.made, table.company, hearer, reason),
    }


def move_data(moves: Sequence[object], clicks: Clicks) -> list[MoveData]:
    """Return an entry for each move. A run of amounts shares one, and so do a word's groups."""
    return [_entry(move, clicks) for move in entries(moves)]


def _entry(move: object, clicks: Clicks) -> MoveData:
    if isinstance(move, AmountRange):
        amount = AmountData(word=move.word, least=move.least, most=move.most)
        return {**_untouched(f"{move.word} {move.least}", clicks), "amount": amount}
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
        return {**_untouched(str(move[0]), clicks), "cards": cards}
    sources, targets = clicks.of(str(move))
    source = sources[-1] if sources else None
    return {
        **_untouched(str(move), clicks),
        "source": source,
        "sources": sources,
        "targets": targets,
    }


def _untouched(text: str, clicks: Clicks) -> MoveData:
    return {
        "text": text,
        "label": clicks.label(text),
        "verb": clicks.verb(text),
        "seat": clicks.seat(text),
        "source": None,
        "sources": [],
        "targets": [],
    }
