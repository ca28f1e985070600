"""Checks a move that a person, a bot or a file supplies, and says why it is refused."""

import functools
import re
from collections.abc import Sequence
from typing import Any, cast

from cardkit._notation.card_text import cards_and_words, plain_words
from cardkit._primitives.error_text import listed, quoted, stray_letter
from cardkit._primitives.errors import IllegalMoveError, RulesError
from cardkit._protocol.amounts import Amount, AmountRange
from cardkit._protocol.game import M, Outcome, State
from cardkit._protocol.groups import Group, Groups, Moves
from cardkit._protocol.hooks import HasRefusals
from cardkit._protocol.many_moves import entries, split
from cardkit._protocol.offers import offers
from cardkit._protocol.typed_groups import group_named, why_no_group, with_its_word

LONGEST_PHRASE = 200  # characters; nobody types more for one move
_LONGEST_GROUP = 10_000  # characters; a hand of a game's own cards may have long names
_THOUSANDS = r"(?<=\d),(?=\d{3}\b)"  # the comma in "raise 1,000"
# How people write an amount: "raise to 20", "bet: $20.00", "bet 20 chips".
_AMOUNT = re.compile(r"(?i)(\D*?)[ :=]*[$£€¥]? ?(-?\d+)(?:\.00)? ?(?:[$£€¥]|chips?)?")

# Every legal move is read for each line that is typed. Do not change the lists that this returns.
words_of_move = functools.lru_cache(maxsize=4096)(cards_and_words)


def checked(move: object, legal: Sequence[M]) -> M:
    """Return the legal move that this is, or that this text names."""
    candidates = legal
    if type(legal) is Moves:  # its groups are not built, so they are not searched one by one
        is_group = type(move) is Group and move in legal
        candidates = [cast("M", move)] if is_group else split(legal)[0]
    for candidate in candidates:
        if candidate is move or candidate == move:
            return candidate
    if isinstance(move, str) and (found := _named(move, legal)):
        return found[0]
    reason = what_is_legal(str(move), legal)
    error = IllegalMoveError(f"{quoted(move, 80)} is not a legal move: {reason}")
    error.reason = reason
    raise error


def _named(text: str, legal: Sequence[M]) -> list[M]:
    """Return the move that a text names, in a list since any value may be a move."""
    others, words = split(legal)
    for wording in dict.fromkeys([text, plain_amount(text, others)]):
        # Respelling is slow. So skip the amounts whose number is not in the text, and any text
        # that is many times as long as every move.
        near = [m for m in others if not isinstance(m, Amount) or str(m.value) in wording[:1000]]
        longest = max((len(str(candidate)) for candidate in near), default=0)
        for spelling in (str, plain_words) if len(wording) < 1000 + 10 * longest else ():
            wanted = spelling(wording) if near else ""
            if len(matches := [m for m in near if spelling(str(m)) == wanted]) == 1:
                return matches
    named = (group_named(text, groups) for groups in words if len(text) <= _LONGEST_GROUP)
    found: list[Any] = [group for group in named if group]
    return found if len(found) == 1 else []


def plain_amount(text: str, moves: Sequence[object]) -> str:
    """Reduce an amount as people write it to its word and its number. Other text is unchanged.

    >>> plain_amount("raise to $1,000", [Amount("raise", 4)])
    'raise 1000'
    """
    words = {move.word.lower() for move in moves if isinstance(move, Amount | AmountRange)}
    text = re.sub(_THOUSANDS, "", text) if words else text
    found = words and len(text) <= LONGEST_PHRASE and _AMOUNT.fullmatch(" ".join(text.split()))
    if not found:
        return text
    word = found[1].lower()  # a game may have both "raise" and "raise to"
    return f"{word if word in words else word.removesuffix(' to')} {found[2]}".strip()


def what_is_legal(text: str, legal: Sequence[object]) -> str:
    """Say what may follow the word that a text starts with, or else list all the legal moves."""
    choices = entries(legal)
    typed = plain_amount(text, choices).strip().lower()
    if fault := why_no_group(text[:_LONGEST_GROUP], [c for c in choices if isinstance(c, Groups)]):
        return fault
    amounts = [
        c
        for c in choices
        if isinstance(c, Amount | AmountRange) and f"{typed} ".startswith(f"{c.word.lower()} ")
    ]
    if not amounts:
        return f"the legal moves are {listed(choices)}" if choices else "the game is over"
    allowed = listed(
        (f"from {c.least} to {c.most}" if isinstance(c, AmountRange) else c.value for c in amounts),
        " or ",
    )
    if re.fullmatch(r"( -?\d+)?", typed.removeprefix(amounts[0].word.lower())):
        return f"the amount must be {allowed}"
    return f"write {amounts[0].word} and then just a whole number, which must be {allowed}"


def why_refused(state: State[M, object], text: str) -> str | None:
    """Return the reason that a text is not a legal move, if one is known."""
    choices = entries(state.legal_moves())
    legal = [choice.word if isinstance(choice, Groups) else str(choice) for choice in choices]
    if len(text) > LONGEST_PHRASE or not legal:
        return None
    if (stray := stray_letter(text, "".join(legal))) or not offers(state, HasRefusals):
        return stray
    # The start of a legal move breaks no rule, so any reason that the game gave would be false.
    words = cards_and_words(with_its_word(text, [c for c in choices if isinstance(c, Groups)]))
    is_unfinished = any(words_of_move(move)[: len(words)] == words for move in legal)
    return None if is_unfinished else state.reason_for_refusal(words)


def checked_outcome(state: State[M, object]) -> Outcome | None:
    """Return a state's outcome, which it must have if it has no legal move."""
    outcome = state.outcome()
    if outcome is None and not state.legal_moves():
        raise RulesError("it has neither a legal move nor an outcome")
    return outcome
