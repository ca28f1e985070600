"""Gives a script's view the form that is turned into numbers.

Every seat's part has the same form, and so gets the same layout. A place or a fact that the example
games met at one seat therefore has room at all of them.
"""

from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from cardkit._protocol.amounts import Amount
from cardkit._protocol.many_moves import split
from cardkit.envs._layout import History
from cardkit.script import OUT, Fact, Place, Script, View
from cardkit.script._declarations import UNSET


class _Kept(NamedTuple):
    """What the table or one player has, by label."""

    places: dict[str, tuple[Any, ...]]
    facts: dict[str, Any]


class _Player(NamedTuple):
    kept: _Kept
    total: int
    is_out: bool
    cards_played: History
    cards_seen: History  # shown from this player's places, or moved out of them
    other_moves: History


class _Observed(NamedTuple):
    seat: int | None
    dealer: int
    hands_played: int
    chosen: tuple[Any, ...]
    asked: str | None
    table: _Kept
    players: tuple[_Player, ...]


def observed(view: View[Any]) -> _Observed:
    """Return the view, with its events sorted into what each player has done."""
    seats = range(len(view.totals))
    kept = {seat: _Kept({}, {}) for seat in (None, *seats)}
    for lot in view._places:
        kept[lot.seat].places[lot.place.label] = lot.cards
    # An ending's facts can change no move, and random play may never have met them.
    for (fact, seat), value in () if view.is_over else view._facts:
        if fact != OUT and fact not in view._unobserved:
            kept[seat].facts[fact.label] = value
    out = [seat for (fact, seat), _ in view._facts if fact == OUT]
    played, seen, moves = ([History() for _ in seats] for _ in range(3))
    for event in view.events:
        owner = event.source[1] if event.source else None
        if event.kind == "move" and event.seat is not None:
            played[event.seat] += [card for card in event.cards if card is not None]
            moves[event.seat] += [] if event.cards else [event.move]
        elif event.kind in ("show", "cards") and owner is not None and None not in event.cards:
            seen[owner] += event.cards
    players = [
        _Player(kept[s], view.totals[s], s in out, played[s], seen[s], moves[s]) for s in seats
    ]
    asked = view._asked.word if view._asked else None
    return _Observed(
        view.seat, view.dealer, len(view.sheet), view.chosen, asked, kept[None], tuple(players)
    )


def rare_examples(game: Script[Any, Any, Any], met: list[_Observed]) -> Iterator[_Observed]:
    """Yield made-up views that hold what the game names, in case random play never came to it."""
    first, whole, groups = met[0], *split(game.all_possible_moves())
    kept = [each for view in met for each in (view.table, *(p.kept for p in view.players))]
    labels = {label for each in kept for label in (*each.places, *each.facts)}
    unmet = [each for each in _declared(game) if each.label not in labels]
    facts = [each for each in unmet if isinstance(each, Fact) and each != OUT]
    extra = _Kept(
        {each.label: () for each in unmet if isinstance(each, Place)},
        {fact.label: 0 if fact.default in (UNSET, None) else fact.default for fact in facts},
    )
    for move in *whole, *groups:
        moves = History([move] if isinstance(move, str | Amount) else [])
        players = tuple(p._replace(kept=extra, other_moves=moves) for p in first.players)
        yield first._replace(table=extra, players=players, asked=getattr(move, "word", ""))


def _declared(game: Script[Any, Any, Any]) -> set[Place | Fact[Any]]:
    """Return the places and facts that a game's methods name, or the functions that they call."""
    own = [kind for kind in type(game).__mro__ if kind not in Script.__mro__]
    named = [value for kind in own for value in vars(kind).values()]
    followed = set[FunctionType]()
    for function in named:  # which grows
        if isinstance(function, FunctionType) and function not in followed:
            followed.add(function)
            named += map(function.__globals__.get, _names(function.__code__))
    return {value for value in named if isinstance(value, Place | Fact)}


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
