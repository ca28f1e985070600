"""The checks on the moves that a position lists, each in time proportional to their number."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from cardkit._primitives.error_text import listed, quoted
from cardkit._primitives.errors import IllegalMoveError
from cardkit._protocol import AnyState
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.groups import Group, Groups, parts_of
from cardkit._protocol.hooks import HasAllMoves
from cardkit._protocol.many_moves import frozen, split
from cardkit._protocol.offers import offers
from cardkit._state.constrained_deal import if_inherited
from cardkit.script import Script
from cardkit.testing import _trial as rule
from cardkit.testing._trial import Trial

_SAMPLE = 4  # how many groups are tried from each Group.any_of
_PAIRS_AMONG = 40  # this many moves are compared in pairs, in case their hashes mislead


def texts_of(moves: Sequence[object]) -> list[str]:
    """Return moves as they would be saved, but with one text for all those of a `Group.any_of`."""
    texts = []
    for part in parts_of(moves):
        if isinstance(part, Groups):
            texts.append(f"{part} from {' '.join(map(str, part.cards))}")
        else:
            texts += map(str, part)
    return texts


def move_texts(state: AnyState) -> list[str]:
    """Return the texts of a position's legal moves."""
    return texts_of(state.legal_moves())


def check_moves(
    trial: Trial, name: str, moves_of: Callable[[AnyState], Any], state: AnyState, twin: AnyState
) -> Sequence[object]:
    """Return the moves that the method ``name`` lists, checked in a position and in a copy."""
    given = moves_of(state)
    if not hasattr(given, "__getitem__") or isinstance(given, dict | str):
        trial.fail(rule.STABLE_MOVES, f"{name} gave a {type(given).__name__}, not a list")
    moves: Sequence[object] = frozen(given)
    tried = _sample(trial, moves)
    for text, count in Counter(map(str, tried)).items():
        if not (text.isascii() and text.isprintable() and text.strip()):
            trial.fail(rule.ASCII_MOVES, f"{text!a} is not one line of printable ASCII")
        if count > 1:
            trial.fail(rule.UNIQUE_MOVES, f"{quoted(text)} is listed {count} times")
    _check_unequal(trial, tried)
    if groups := [move for move in tried if isinstance(move, Group)]:
        _check_text(trial, groups[len(trial.moves) % len(groups)], moves)
    texts = texts_of(moves)
    for position in state, twin:
        if texts_of(again := frozen(moves_of(position))) != texts:
            fault = f"they were {listed(texts)}, and were different when asked again"
            trial.fail(rule.STABLE_MOVES, fault)
        if again != moves:
            trial.fail(rule.STABLE_MOVES, "the same moves are unequal; make them frozen values")
    return moves


def _sample(trial: Trial, moves: Sequence[object]) -> list[object]:
    """Return the moves that are listed one by one, and some from each `Group.any_of`.

    A group that two of those both give is returned twice.
    """
    parts = parts_of(moves)
    lazy = [part for part in parts if isinstance(part, Groups)]
    found = [move for part in parts if not isinstance(part, Groups) for move in part]
    suspects = [move for move in found if isinstance(move, Group)] if lazy else []
    for groups in lazy:
        places = (len(trial.moves) + n * len(groups) // _SAMPLE for n in range(_SAMPLE))
        suspects += [groups[0], *(groups[place % len(groups)] for place in places)]
    return found + [group for group in dict.fromkeys(suspects) for each in lazy if group in each]


def _check_unequal(trial: Trial, moves: list[object]) -> None:
    firsts = [moves.index(move) for move in moves[:_PAIRS_AMONG]]
    try:
        places: dict[Hashable, int] = {}
        by_hash = [places.setdefault(move, place) for place, move in enumerate(moves)]
    except TypeError:  # a move need not be hashable
        by_hash = []
    for place, first in (*enumerate(firsts), *enumerate(by_hash)):
        if first != place:
            pair = f"{str(moves[first])!r} and {str(moves[place])!r}"
            trial.fail(rule.UNIQUE_MOVES, f"{pair} are equal")


def _check_text(trial: Trial, group: Group[Any], moves: Sequence[object]) -> None:
    """Require that a group's text names it, as a save needs, though a card's may be many words."""
    try:
        is_named = checked(str(group), moves) == group
    except IllegalMoveError:
        is_named = False
    if not is_named:
        trial.fail(rule.UNIQUE_MOVES, f"{str(group)!r} can be read as other cards")


def check_all_moves(trial: Trial, state: AnyState) -> None:
    """Require that ``all_possible_moves`` has each legal move, or each group's word and cards."""
    if not offers(game := trial.game, HasAllMoves[Any]):
        return
    if type(game).all_possible_moves is Script.all_possible_moves:
        return  # cardkit finds these itself
    if not (known := trial.all_moves):
        known.update(_actions(game.all_possible_moves()))
        suspects = [text for text, _ in known.most_common(1)]
    else:
        suspects = []
    for text in [*_actions(state.legal_moves()), *suspects]:
        if known[text] != 1:
            advice = if_inherited("all_possible_moves")
            trial.fail(rule.ALL_MOVES, f"{text!r} is listed {known[text]} times. {advice}")


def _actions(moves: Sequence[object]) -> list[str]:
    others, words = split(moves)
    picks = [
        f"{groups.word} with {card}" for groups in words for card in dict.fromkeys(groups.cards)
    ]
    return [*map(str, others), *picks]
