"""Lists the moves of the cards in a described patience, from the cards that lie face up."""

from functools import cache, lru_cache
from itertools import starmap
from typing import NamedTuple

from cardkit import PlayingCard
from cardkit.patience._moves import (
    WHOLE_SUITS,
    CardMoves,
    Move,
    NumberedMove,
    Run,
    Source,
    Target,
    card_moves,
    fills_space,
    is_numbered,
    longest_run,
)
from cardkit.patience._rules import Rules

Movable = tuple[CardMoves, int, Source]  # a card, the size of the run that it heads, and its place
Step = tuple[Move, Source, Target]  # a move, with the places that a numbered game names

_numbered_move = cache(NumberedMove)  # finding a move is quicker than making it again


class Tableau(NamedTuple):
    """All that decides where cards can move, apart from the stock and the waste."""

    rules: Rules
    columns: tuple[Run, ...]  # the face-up cards
    face_down: tuple[int, ...]
    heights: tuple[int, ...]  # of the foundations
    can_come_back: tuple[PlayingCard | None, ...]  # the foundations' tops, if the rules allow it
    cells: tuple[PlayingCard | None, ...]
    reserve: Run
    has_row_to_deal: bool


@lru_cache(maxsize=256)  # a table, a scene and a bot each ask about the same position
def moves_of(tableau: Tableau, turned: Run, on_table: bool) -> tuple[Move, ...]:
    """Return the moves that some cards would have from the waste, and perhaps all the rest."""
    rules, cells = tableau.rules, tableau.cells.count(None)
    table = card_moves(rules.build, rules.runs)
    # The numbers of the columns that end in each card. The empty ones end in None.
    ends: dict[CardMoves | None, tuple[int, ...]] = {None: ()}
    for number, cards in enumerate(tableau.columns, 1):
        end = table[cards[-1]] if cards else None
        ends[end] = (*ends[end], number) if end in ends else (number,)
    spaces = ends[None]
    movable: list[Movable] = [(table[card], 1, "waste") for card in turned]
    if on_table:
        movable += _cards_on_table(tableau, longest_run(rules, cells, len(spaces)))
    into_space = longest_run(rules, cells, len(spaces) - 1) if spaces else 0
    numbered, found = is_numbered(rules), _moves_up(tableau, movable)
    spaced: list[Step] = []
    celled: list[Step] = []
    for moves, size, source in movable:
        for below in moves.onto:
            if below in ends:
                for to in ends[below]:
                    if to != source:
                        found.append((moves.onto[below], source, to))
        fits_space = size <= into_space and fills_space(moves.up.card, rules)
        if fits_space and _changes_table(tableau, size, source):
            spaced += [(moves.space, source, to) for to in spaces[: None if numbered else 1]]
        if cells and size == 1 and source not in ("cell", "foundation"):
            celled.append((moves.cell, source, "cell"))
    found += spaced + celled
    if not numbered:
        return tuple([step[0] for step in found])
    # Equal cards in one place have the same moves, which are listed once.
    steps = dict.fromkeys([(move.card, source, to) for move, source, to in found])
    return tuple(starmap(_numbered_move, steps))


def _cards_on_table(tableau: Tableau, longest: int) -> list[Movable]:
    """Return each card that can be picked up, apart from the waste's."""
    table = card_moves(tableau.rules.build, tableau.rules.runs)
    found: list[Movable] = [(table[card], 1, "reserve") for card in tableau.reserve]
    for number, cards in enumerate(tableau.columns, 1):
        above, size = None, 0
        for card in cards[:~longest:-1]:
            moves, size = table[card], size + 1
            if above and moves not in above.carried_by:
                break
            found.append((above := moves, size, number))
    found += [(table[top], 1, "cell") for top in tableau.cells if top]
    return found + [(table[top], 1, "foundation") for top in tableau.can_come_back if top]


def _moves_up(tableau: Tableau, movable: list[Movable]) -> list[Step]:
    if tableau.rules.goes_up == "whole-suits":
        return [
            (Move(cards[-13], "foundation"), number, "foundation")
            for number, cards in enumerate(tableau.columns, 1)
            if cards[-13:] in WHOLE_SUITS
        ]
    heights, suits = tableau.heights, tableau.rules.suits
    return [
        (moves.up, source, "foundation")
        for moves, size, source in movable
        if size == 1
        and moves.height in heights[moves.suit % suits :: suits]
        and source != "foundation"
    ]


def _changes_table(tableau: Tableau, size: int, source: Source) -> bool:
    # Moving a whole column to a space changes nothing, unless a row is still to be dealt.
    if not isinstance(source, int) or tableau.has_row_to_deal:
        return True
    return size < tableau.face_down[source - 1] + len(tableau.columns[source - 1])
