"""Words a script's events and facts for one hearer."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

from cardkit._primitives.cards import Card
from cardkit.script._declarations import HAND, PLAYED, STOCK, Fact
from cardkit.script._events import Event

NEW_HAND = "A new hand is dealt."
_IRREGULAR = {"are": "is", "have": "has", "were": "was"} | {
    verb: verb for verb in ("can", "cannot", "may", "must", "will")
}


def in_words(value: object) -> str:
    """Return a value as a player would say it, such as "hearts" for a suit."""
    if isinstance(value, Enum) and not isinstance(value, str):
        return value.name.lower().replace("_", " ")
    return ", ".join(map(in_words, value)) if type(value) is tuple else str(value)


def fact_in_words(fact: Fact[Any], value: object) -> str:
    """Return a fact as it is shown, which may be not at all."""
    if not fact.shown or value is None or value == fact.default or value is False:
        return ""
    if "{}" in fact.label:
        return fact.label.replace("{}", in_words(value))
    return fact.label if value is True else f"{fact.label}: {in_words(value)}"


def sentences(events: Iterable[Event], hearer: int | None, sides: Sequence[Any]) -> list[str]:
    """Return what a seat is told of some events, which must already be censored for it."""
    told: list[tuple[Event, str]] = []
    for event in events:
        last = told[-1][0] if told else Event("news")
        if event.kind == "cards" and last._replace(cards=event.cards, at=event.at) == event:
            event = event._replace(cards=told.pop()[0].cards + event.cards)  # one after another
        if text := sentence(event, hearer, sides):
            # "Ada draws." says nothing that "Ada draws a card." does not.
            if told and last.kind == "move" and text.startswith(f"{told[-1][1][:-1]} "):
                told.pop()
            told.append((event, text))
    return [text for _, text in told]


def sentence(event: Event, hearer: int | None, sides: Sequence[Any]) -> str:
    """Return what a seat is told of one event."""
    seat, phrase = _subject(event), _phrase(event, hearer) if event.text is None else event.text
    if not phrase:
        return ""
    phrase = phrase.replace("{cards}", _cards(event.cards))
    side = next((s for s in sides if seat in s), ()) if event.kind == "score" else ()
    if len(side) > 1:
        who = "Your side" if hearer in side else " and ".join(f"Seat {each}" for each in side)
        text = f"{who} {_of_another(phrase) if hearer in side else phrase.replace('(s)', '')}"
    elif seat is None:
        text = phrase[0].upper() + phrase[1:]
    else:
        oneself = "yourself" if seat == hearer else "themselves"
        phrase = re.sub(
            rf"(?<=[^.!?] )Seat {seat}\b", oneself, phrase.replace(f"Seat {seat}'s", "your")
        )
        text = f"You {phrase}" if seat == hearer else f"Seat {seat} {_of_another(phrase)}"
    return to_hearer(text.replace("(s)", "") + "." * (text.rstrip('"')[-1] not in ".!?"), hearer)


def to_hearer(text: str, hearer: int | None) -> str:
    """Put "you" for the hearer, except before a verb at the start of a sentence."""
    text = re.sub(rf"(?<=[^.!?] )Seat {hearer}'s\b", "your", text)
    return re.sub(rf"(?<=[^.!?] )Seat {hearer}\b", "you", text)


def _of_another(phrase: str) -> str:
    """Turn what follows "You" into what follows a name.

    >>> _of_another("pass your turn, and draw(s) two")
    'passes their turn, and draws two'
    """
    verb = re.match(r"\w*", phrase)[0]  # type: ignore[index]
    if not (changed := _IRREGULAR.get(verb)):
        changed = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
        changed += "es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s"
    rest = re.sub(r"\byour\b", "their", phrase[len(verb) :].removeprefix("(s)"))
    return changed + rest.replace("(s)", "s")


def _subject(event: Event) -> int | None:
    if event.kind not in ("cards", "show") or not (event.source and event.target):
        return event.seat
    return event.target[1] if event.source[1] is None else event.source[1]


def _phrase(event: Event, hearer: int | None) -> str:
    """Return the usual words for an event: what follows "You", if it is about a player."""
    match event.kind:
        case "move" if event.cards:
            is_named = event.move is not None and " " in str(event.move) and not event.cards[1:]
            to = f" to Seat {event.value}" if event.value not in (None, event.seat) else ""
            return f"{event.move}{to}" if is_named else f"{event.word} {{cards}}{to}"
        case "move" if event.move is None:
            return "choose in secret" if event.answers is None else ""
        case "move":
            return f"{event.move} nothing" if hasattr(event.move, "cards") else str(event.move)
        case "choice" if event.word and event.move is not None:
            return f"choose to {event.move}"
        case "choice" if event.value:
            return f"choose cards to {event.word}"
        case "score":
            points = (
                f"lose {-event.value}" if event.value < 0 else f"score {event.value or 'nothing'}"
            )
            return f"{points} for {event.word}" if event.word else points
        case "cards" | "show":
            return _movement(event)
        case "shuffle" if event.source:
            label = event.source[0].label.lower()
            return f"the {label} is shuffled" if event.seat is None else f"shuffle your {label}"
    return ""


def _movement(event: Event) -> str:
    (source, giver), (target, taker) = event.source or (STOCK, None), event.target or (STOCK, None)
    if event.kind == "show":
        to = "" if event.value is None else f" to Seat {event.value}"
        return (
            f"show {{cards}}{to}"
            if giver is not None
            else f"the {source.label.lower()} shows {{cards}}{to}"
        )
    if taker is None:
        if giver is not None:
            return f"put {{cards}} on the {target.label.lower()}"
        is_turned_up = source.seen_by == "nobody" and target.seen_by == "everyone"
        return f"{{cards}} {'are' if event.cards[1:] else 'is'} turned up" * is_turned_up
    if giver not in (None, taker):
        return f"give {{cards}} to Seat {taker}"
    if target == HAND:
        return "draw {cards}" if source.seen_by == "nobody" else "take {cards}"
    if target == PLAYED and giver is not None:
        return "lay down {cards}"
    return "take {cards}" if giver is None else f"put {{cards}} in your {target.label.lower()}"


def _cards(cards: Sequence[Any]) -> str:
    if None in cards or len(cards) > 13:
        return f"{len(cards)} cards" if cards[1:] else "a card"
    texts = list(map(str, cards))
    if all(isinstance(card, Card) and " " not in str(card) for card in cards):
        return " ".join(texts)
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
