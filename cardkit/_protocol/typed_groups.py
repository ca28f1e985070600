"""Reads a move of several cards from text, in which the cards may come in any order."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from cardkit._notation.card_text import cards_and_words
from cardkit._primitives.error_text import listed
from cardkit._protocol.groups import Group, Groups


def group_named(text: str, groups: Groups, *, abbreviated: bool = False) -> Group[Any] | None:
    """Return the one of these groups that a text names, if it names one.

    If ``abbreviated``, the word may be cut short or left out.
    """
    # A save has each card's exact text, which is quick to read and tells "a" from "A".
    for spelt in str.split, cards_and_words:
        if (rest := _after_word(spelt(text), spelt(groups.word), abbreviated)) is not None:
            cards, unread = _read(rest, groups, spelt)
            if not unread and (group := Group(groups.word, cards)) in groups:
                return group
    return None


def why_no_group(text: str, words: Sequence[Groups]) -> str | None:
    """Say what is wrong with a text that starts with the word of some groups, but names none."""
    typed = cards_and_words(text)
    for groups in sorted(words, key=lambda groups: -len(groups.word)):  # "lay off" before "lay"
        if (rest := _after_word(typed, cards_and_words(groups.word), False)) is not None:
            return _fault(rest, groups)
    return None


def with_its_word(text: str, words: Sequence[Groups]) -> str:
    """Put back a word that was cut short or left out, if it is clear which word is meant."""
    typed, meant = cards_and_words(text), []
    for groups in words:
        rest = _after_word(typed, cards_and_words(groups.word), True) or []
        starts_with_card = rest and (rest[0].isupper() or _read(rest, groups, cards_and_words)[0])
        if len(rest) < len(typed) or starts_with_card:
            meant.append(" ".join([groups.word, *rest]))
    return meant[0] if len(meant) == 1 else text


def _after_word(typed: list[str], word: list[str], abbreviated: bool) -> list[str] | None:
    """Return what was typed after a move's word, or ``None`` if it must start so and does not."""
    start, rest = typed[: len(word)], typed[len(word) :]
    if start == word:
        return rest
    if not abbreviated or not typed:
        return None
    return rest if len(start) == len(word) and all(map(str.startswith, word, start)) else typed


def _read(
    typed: list[str], groups: Groups, spelt: Callable[[str], list[str]]
) -> tuple[list[Hashable], list[str]]:
    """Return the cards that the typed words name, and the words from the first that names none.

    The text of a game's own kind of card may be several words, such as "red 7".
    """
    known = {tuple(spelt(str(card))): card for card in groups.cards}
    lengths = sorted({len(words) for words in known if words}, reverse=True)
    cards, at = [], 0
    while length := next((n for n in lengths if tuple(typed[at : at + n]) in known), 0):
        cards.append(known[tuple(typed[at : at + length])])
        at += length
    return cards, typed[at:]


def _fault(typed: list[str], groups: Groups) -> str:
    word, (cards, unread) = groups.word, _read(typed, groups, cards_and_words)
    if unread:
        return f"{word} takes {groups.how_many} from {listed(groups.cards, ' ', limit=60)}"
    for card in cards:
        if cards.count(card) > (copies := groups.cards.count(card)):
            return f"{card} can be named only {'once' if copies == 1 else f'{copies} times'}"
    if not cards:
        return f"name the cards too, as in {groups[0]}"
    if not groups.least <= len(cards) <= groups.most:
        return f"{word} takes {groups.how_many}, not {len(cards)}"
    near = [group for group in groups if cards[0] in group.cards]
    return f"those cards do not go together; {cards[0]} is in {listed(near, ' or ', limit=6)}"
