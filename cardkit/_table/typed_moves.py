"""Finds the moves that a few typed letters could mean."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from cardkit._notation.card_text import cards_and_words
from cardkit._primitives.error_text import listed
from cardkit._primitives.errors import IllegalMoveError
from cardkit._protocol import M
from cardkit._protocol.amounts import Amount
from cardkit._protocol.checked_moves import (
    LONGEST_PHRASE,
    checked,
    plain_amount,
    what_is_legal,
    words_of_move,
)
from cardkit._protocol.many_moves import entries, split
from cardkit._protocol.typed_groups import group_named, with_its_word


def meant(
    move: object, moves: Sequence[M], refusal: Callable[[str], str | None]
) -> tuple[list[M], str]:
    """Return the one move that a player asks for, or the several in a row, or none.

    With them comes the reason to give if there are none, or if one of several proves not to be
    legal when it is reached. ``refusal`` returns the game's own reason for refusing a text.

    >>> meant("lay 5s 3c", ["lay 3C", "lay 5S", "lay 3C 5S"], lambda text: None)
    (['lay 5S', 'lay 3C'], 'write it in this order: lay 3C 5S')
    """
    try:
        return [checked(move, moves)], ""
    except IllegalMoveError:
        text = str(move)
    found = matching(text, moves, lambda: bool(refusal(text))) if isinstance(move, str) else []
    if len(found) > 1:
        choices = entries(found) if not split(found)[1] else found
        return [], f"it could be {listed(choices, ' or ')}"
    if found:
        return found, ""
    others, words = split(moves)
    found = several(text, others)
    if reordered := _reordered(text, others):
        return found, f"write it in this order: {reordered}"
    if found:
        return found, refusal(text) or "those moves cannot all be made now"
    whole = with_its_word(text, words) if len(text) <= LONGEST_PHRASE else text
    return [], refusal(text) or what_is_legal(whole, moves)


def matching(text: str, moves: Sequence[M], is_refused: Callable[[], bool] = bool) -> list[M]:
    """Return the move with that text, or else those that have the typed words, in order.

    Text that starts with a card means a move of that card. Failing that, it may mean a move onto
    that card, unless the game can say why that card cannot move (``is_refused``). A move of
    several cards matches only if all its cards are named, which may be in any order.

    >>> matching("5c", ["4D to 5C", "5C to cell", "draw"])
    ['5C to cell']
    >>> matching("4d5c", ["4D to 5C", "4D to cell"]), matching("st", ["stand", "split"])
    (['4D to 5C'], ['stand'])
    """
    try:
        return [checked(text, moves)]
    except IllegalMoveError:
        if len(text) > LONGEST_PHRASE:
            return []
    moves, words = split(moves)
    groups: list[Any] = [g for each in words if (g := group_named(text, each, abbreviated=True))]
    # "st" may be the ten of spades or the start of a word, and "r7" may be "red 7".
    readings = cards_and_words(text), re.findall(r"\d+|[^\W\d]+|[^\w\s,;]+", text.lower())
    as_amount = (*readings, plain_amount(text, moves).lower().split())
    spelt = [(move, words_of_move(str(move))) for move in moves]

    def fitting(*, loosely: bool) -> list[M]:
        return [
            move
            for move, words in spelt
            if any(
                typed and _fits(typed, words, loosely)
                for typed in (as_amount if isinstance(move, Amount) else readings)
            )
        ]

    return groups + fitting(loosely=False) or ([] if is_refused() else fitting(loosely=True))


def several(text: str, moves: Sequence[M]) -> list[M]:
    """Return the moves that a line lists, if each is the same verb with another card.

    >>> several("pass qs, 2c", ["pass 2C", "pass QS", "pass AH"])
    ['pass QS', 'pass 2C']
    """
    typed = cards_and_words(text) if len(text) <= LONGEST_PHRASE else []
    spelt = [(move, words_of_move(str(move))) for move in split(moves)[0]]
    found = []
    for verb in {words[0] for _, words in spelt if words and not _is_card(words[0])}:
        objects = {words[-1]: move for move, words in spelt if words[:-1] == [verb]}
        rest = [word for word in typed if word in objects or not verb.startswith(word)]
        if len(rest) > 1 and all(word in objects for word in rest):
            found.append([objects[word] for word in rest])
    return found[0] if len(found) == 1 else []


def _reordered(text: str, moves: Sequence[object]) -> str | None:
    """Return a move that has the typed cards in another order, which may matter to its game."""
    typed = cards_and_words(text) if len(text) <= LONGEST_PHRASE else []
    cards, rest = sorted(filter(_is_card, typed)), [word for word in typed if not _is_card(word)]
    for move in map(str, moves) if len(cards) > 1 else ():
        verb, *named = words_of_move(move) or [""]
        if sorted(named) == cards and len(rest) < 2 and verb.startswith("".join(rest)):
            return move
    return None


def _fits(typed: Sequence[str], words: Sequence[str], loosely: bool) -> bool:
    if _is_card(typed[0]) and not loosely and typed[:1] != [*filter(_is_card, words)][:1]:
        return False
    rest = iter(words)
    return all(any(_starts(word, part) for word in rest) for part in typed)


def _starts(word: str, part: str) -> bool:
    return word == part or (not part.isdigit() and not _is_card(word) and word.startswith(part))


def _is_card(word: str) -> bool:
    return word != word.lower()
