"""Explains why a patience move is not legal. It reads only the view, so it reveals no card."""

from collections.abc import Sequence
from itertools import pairwise

from cardkit import Card, PlayingCard, Rank
from cardkit.patience._moves import (
    CARDS,
    DEAL,
    DRAW,
    REDEAL,
    WHOLE_SUITS,
    Run,
    Source,
    builds_on,
    fills_space,
    foundations_of,
    is_numbered,
    longest_run,
    moves_with,
)
from cardkit.patience._view import PatienceView

_CARDS = {str(card): card for card in CARDS}
_PLACES = "foundation", "cell", "space", "waste", "reserve"


def fits(words: Sequence[str], move: object) -> bool:
    """Say whether the words abbreviate a move, as ``AS f`` does ``AS to foundation``."""
    rest = iter(text := str(move).split())
    if words[0] in _CARDS and words[0] != text[0]:  # it must be the card that moves
        return False
    return all(any(w == own or (w.isalpha() and own.startswith(w)) for own in rest) for w in words)


def refusal(view: PatienceView, words: Sequence[str]) -> str | None:
    """Say what stops the move that some words ask for, given that they fit no legal move."""
    if (card := next(filter(None, map(_CARDS.get, words)), None)) is None:
        return _why_no_turn(view, words[0])
    rest = words[words.index(str(card)) + 1 :]
    places = [_place(word) for word in rest if word not in ("from", "to", "on", "onto")]
    found = _runs_headed_by(view, card)
    if found and places and ("from" in rest or len(places) > 1):
        source = places.pop(0)
        found = [(place, run) for place, run in found if place == source]
        if not found and source:
            return f"{card} is not face up in {place_name(source)}"
    # Where cards repeat, the words are taken to mean a copy that can be picked up.
    free = [(place, run) for place, run in found if not _why_not_free(view, place, run)]
    if not free:
        return _why_not_free(view, *found[0]) if found else f"{card} is not face up"
    if len(places) != 1 or (to := places[0]) is None:
        return None if places else f"{card} has nowhere to go"
    reasons = [_why_not_to(view, place, run, to) for place, run in free]
    if all(reasons):
        way = "on" if isinstance(to, Card) else "to"
        return f"{card} cannot go {way} {place_name(to)}: {reasons[0]}"
    if not is_numbered(view.rules) or not (isinstance(to, Card) or to == "space"):
        return None
    source = free[reasons.index(None)][0]
    ending = () if to == "space" else (to,)
    column = next(n for n, own in enumerate(view.columns, 1) if own[-1:] == ending and n != source)
    # The player may have meant a copy that is covered, so say that first.
    stuck = [
        f"in {place_name(place)}, {why}; "
        for place, run in found
        if (why := _why_not_free(view, place, run))
    ]
    advice = f"name the columns by number, as in {card} from {source} to {column}"
    return "".join([*stuck[:1], advice])


def _place(word: str) -> PlayingCard | int | str | None:
    """Return the card, the number of a column or the kind of place that a word means."""
    if word.isdecimal():
        return int(word)
    return _CARDS.get(word) or next((place for place in _PLACES if place.startswith(word)), None)


def place_name(place: PlayingCard | int | str) -> str:
    """Name where a move starts or ends, as in "column 3", "the waste" or "a cell"."""
    if isinstance(place, str):
        return f"the {place}" if place in ("waste", "reserve") else f"a {place}"
    return f"column {place}" if isinstance(place, int) else str(place)


def _runs_headed_by(view: PatienceView, card: PlayingCard) -> list[tuple[Source, Run]]:
    """Return each place that shows a card, with the card and all that lies on it there."""
    piles: list[tuple[Source, Run]] = [*enumerate(view.columns, 1), ("waste", view.waste)]
    piles += [("cell", (own,)) for own in view.cells if own]
    piles += [("reserve", (own,)) for own in view.reserve]
    for top in filter(None, view.foundations):
        piles.append(("foundation", CARDS[CARDS.index(top) - top.value + 1 :][: top.value]))
    return [(place, cards[~cards[::-1].index(card) :]) for place, cards in piles if card in cards]


def _why_no_turn(view: PatienceView, word: str) -> str | None:
    if not (asked := [move for move in (DRAW, REDEAL, DEAL) if move.startswith(word)]):
        return None
    if not view.rules.stock:
        return "this game has no stock"
    if view.rules.deal_onto != "waste":
        if not view.in_stock:
            return "the stock is empty"
        return "fill the empty columns first" if DEAL in asked else "the stock's move is deal"
    if view.in_stock:
        return "the stock is not empty yet" if REDEAL in asked else "the stock's move is draw"
    if not view.waste:
        return "the stock and the waste are both empty"
    return f"the stock is empty, {'and no redeal is left' if view.redeals == 0 else 'so redeal'}"


def _why_not_free(view: PatienceView, source: Source, run: Run) -> str | None:
    card, rules = run[0], view.rules
    if source == "foundation" and not rules.worry_back:
        return f"{card} is on its foundation, and cannot come back"
    if not isinstance(source, int):
        return f"{card} is covered by {run[-1]}" if len(run) > 1 else None
    if all(moves_with(above, below, rules.build, rules.runs) for below, above in pairwise(run)):
        return None
    kind = "a run of one suit" if rules.runs == "one-suit" else "a run"
    return f"{card} is covered by cards that are not {kind} with it"


def _why_not_to(
    view: PatienceView, source: Source, run: Run, to: PlayingCard | int | str
) -> str | None:
    if to == source:
        return "it is in one already" if to == "cell" else "it is there already"
    if isinstance(to, int):
        if not 1 <= to <= len(view.columns):
            return f"the columns are numbered from 1 to {len(view.columns)}"
        to = view.columns[to - 1][-1] if view.columns[to - 1] else "space"
    if not isinstance(to, str):
        return _why_not_on(view, source, run, to)
    checks = {"foundation": _why_not_up, "cell": _why_no_cell, "space": _why_no_space}
    return checks[to](view, source, run) if to in checks else "no card may be put there"


def _why_not_on(view: PatienceView, source: Source, run: Run, below: PlayingCard) -> str | None:
    if below.value != run[0].value + 1:
        return "ranks must go down by one"
    if not builds_on(run[0], below, view.rules.build):
        return "suits must match" if view.rules.build == "same-suit" else "colours must alternate"
    if not (ends := {n for n, column in enumerate(view.columns, 1) if column[-1:] == (below,)}):
        return f"{below} is not at the end of a column"
    if ends == {source}:
        return "they are in the same column"
    return _why_too_long(view, run, view.columns.count(()))


def _why_not_up(view: PatienceView, source: Source, run: Run) -> str | None:
    if view.rules.goes_up == "whole-suits":
        return None if run in WHOLE_SUITS else "only a whole suit goes up, from king down to ace"
    card = run[0]
    tops = [view.foundations[index] for index in foundations_of(card, view.rules)]
    heights = [top.value if top else 0 for top in tops]
    wanted = Card(Rank(1 + max(height for height in heights if height < card.value)), card.suit)
    return f"{wanted} must go first" if card != wanted else _why_not_single(run)


def _why_no_cell(view: PatienceView, source: Source, run: Run) -> str | None:
    if None not in view.cells:
        return "none is empty" if view.cells else "this game has none"
    return "it may only go to a column" if source == "foundation" else _why_not_single(run)


def _why_no_space(view: PatienceView, source: Source, run: Run) -> str | None:
    if () not in view.columns:
        return "no column is empty"
    if not fills_space(run[0], view.rules):
        return "only a king may" if view.rules.spaces == "king" else "spaces stay empty"
    has_row = view.rules.deal_onto != "waste" and view.in_stock
    at = source - 1 if isinstance(source, int) else None
    if at is not None and not (has_row or view.face_down[at]) and run == view.columns[at]:
        return "it is at the bottom of its column already"
    return _why_too_long(view, run, view.columns.count(()) - 1)


def _why_not_single(run: Run) -> str | None:
    return f"it is covered by {run[-1]}" if len(run) > 1 else None


def _why_too_long(view: PatienceView, run: Run, spaces: int) -> str | None:
    most = longest_run(view.rules, view.cells.count(None), spaces)
    return f"there is room to move {most} at once, not {len(run)}" if len(run) > most else None
