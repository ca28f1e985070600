"""The checks on what a game says that a seat has learned, and on what it tells a seat."""

import copy
import functools
import re
from collections import Counter
from collections.abc import Callable, Hashable, Set
from itertools import chain
from typing import Any

from cardkit._primitives.cards import Card, Joker
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import listed, quoted
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import Rng
from cardkit._protocol import AnyState
from cardkit._protocol.hooks import HasAnnouncements, HasKnowledge, HasRefusals, HasSecrets
from cardkit._protocol.offers import offers
from cardkit._state.constrained_deal import if_inherited
from cardkit._state.hidden_cards import Redealer, hidden_runs, redeal, ruled_out, sampler
from cardkit._state.walk import holders, walk
from cardkit.testing import _trial as rule
from cardkit.testing._trial import Trial

_NO_COINCIDENCE = 15  # samples


def check_knowledge(trial: Trial, state: AnyState, seat: int, rng: Rng) -> None:
    """Require that what a seat knows is true, and would be the same wherever the cards lay."""
    if not (offers(state, HasKnowledge) or offers(state, HasSecrets)):
        return
    with trial.testing(rule.KNOWLEDGE_IS_TRUE):
        known = ruled_out(state, seat, runs := hidden_runs(state, seat))
        for run, banned in zip(runs, known, strict=True):
            if wrong := listed((card for card in run if card in banned), " "):
                fault = f"seat {seat} rules {wrong} out of the pile that holds it"
                trial.fail(rule.KNOWLEDGE_IS_TRUE, f"{fault}. {if_inherited('ruled_out_for_seat')}")
    with trial.testing(rule.KNOWLEDGE_IS_FAIR):
        fitting = (sample := sampler(state, seat))(rng)
        # Knowledge that peeks would force a fitting deal to be the true one, so any deal is tried.
        for other in Redealer(state, seat, use_knowledge=False)(rng), fitting:
            if ruled_out(other, seat, hidden_runs(other, seat)) != known:
                trial.fail(
                    rule.KNOWLEDGE_IS_FAIR,
                    f"what seat {seat} rules out changes with what it cannot see",
                )
        twins = sample(copy.copy(rng)), redeal(fitting, seat, copy.copy(rng))
        if trial.snapshot(twins[0]) != trial.snapshot(twins[1]):
            trial.fail(
                rule.KNOWLEDGE_IS_FAIR,
                f"seat {seat}'s samples depend on the secrets that they replace",
            )
        _check_private_fields(trial, state, seat, lambda: sample(rng))


def _check_private_fields(
    trial: Trial, state: AnyState, seat: int, sample: Callable[[], AnyState]
) -> None:
    """Look for a card that another seat remembers in every sample, and this one cannot know."""
    cards = set(trial.game.deck())

    def remembered(position: AnyState, other: int) -> tuple[set[Hashable], set[Hashable]]:
        """Return the cards in a seat's view, and those of them that it cannot now see."""
        shown = cards_shown(position.view(other), cards)
        return shown, shown.intersection(chain(*hidden_runs(position, other)))

    known = cards_shown(state.view(seat), cards)
    for other in set(range(trial.game.players)) - {seat}:
        suspects = dict.fromkeys(remembered(state, other)[1] - known, 0)
        for _ in range(4 * _NO_COINCIDENCE):
            if not suspects:
                break
            shown, unseen = remembered(sample(), other)
            suspects = {card: n + (card in unseen) for card, n in suspects.items() if card in shown}
        if leaked := sorted(str(card) for card, n in suspects.items() if n >= _NO_COINCIDENCE):
            trial.fail(
                rule.KNOWLEDGE_IS_FAIR,
                f"every sample for seat {seat} keeps seat {other}'s secret, {listed(leaked, ' ')}; "
                "invent it afresh in redealt_for_seat",
            )


def check_announcements(trial: Trial, before: AnyState, move: object, after: AnyState) -> None:
    """Require that a move's wording names only cards that its hearer sees, before it or after.

    It may also repeat a card that the move only mentions, such as a guess.
    """
    if not offers(after, HasAnnouncements[Any]):
        return
    seats, cards = range(trial.game.players), frozenset(trial.game.deck())

    @functools.cache
    def shown(seat: int, is_after: bool) -> set[Hashable]:
        return cards_shown((after if is_after else before).view(seat), cards)

    def is_seen(card: Hashable, seat: int) -> bool:
        return card in shown(seat, True) or card in shown(seat, False)

    for seat in *seats, None:
        if not isinstance(text := after.announcement_for_seat(move, before.player, seat), str):
            trial.fail(rule.TOLD, f"announcement_for_seat gave {quoted(text)}, not text")
        named = _named_in(re.sub(r"(?i)\bseat \d+", "", text), cards)
        hearers = seats if seat is None else [seat]
        if not (unseen := {c for c in named if not all(is_seen(c, s) for s in hearers)}):
            continue
        own = cards_shown(move, cards) | {c for c in unseen if _names(str(move), c, re.IGNORECASE)}
        spent = own & _given_up(before, after) if seat != before.player else set()
        # A bare number may be a seat or a score, so it counts only if it is in the move too.
        suspects = [c for c in unseen if c in spent or not (c in own or str(c).isdigit())]
        if leaked := sorted(map(str, suspects)):
            hearer = "an onlooker" if seat is None else f"seat {seat}"
            trial.fail(
                rule.TOLD,
                f"{hearer} is told {quoted(text, 200)}, and cannot see {listed(leaked, ' ')}. "
                "If that is public, show it in the view",
            )


def _given_up(before: AnyState, after: AnyState) -> set[Hashable]:
    """Return the cards that a move took out of the piles that its mover can look through."""
    return {
        card
        for old, new in zip(holders(before), holders(after), strict=False)
        if isinstance(old, Pile) and before.player in old.seen_by
        for card in Counter(old) - Counter(new)
    }


def check_refusals(trial: Trial, state: AnyState, other: Any, rng: Rng) -> None:
    """Require that the reason for refusing a move is the same in ``other``, a re-deal if any."""
    if not offers(state, HasRefusals):
        return
    cards = trial.game.deck()
    for size in 1, 1, 2, 2:
        words = [str(cards[rng.randrange(len(cards))]) for _ in range(size)]
        reason = state.reason_for_refusal(words)
        if other is not None and reason != other.reason_for_refusal(words):
            trial.fail(
                rule.TOLD,
                f"the reason for refusing {' '.join(words)}, {reason!r}, changes with hidden cards",
            )


def cards_shown(view: object, cards: Set[Hashable]) -> set[Hashable]:
    """Return those of the cards that a view holds, or names in a text."""
    parts = walk(view)
    parts += [card for part in parts if isinstance(part, Pile | Deck | frozenset) for card in part]
    kinds = set(map(type, cards))
    found = {part for part in parts if type(part) in kinds and part in cards}
    text = " ".join(part for part in parts if isinstance(part, str))
    return found | _named_in(text, frozenset(cards)) if text else found


@functools.lru_cache(maxsize=4096)  # a game says the same things again and again
def _named_in(text: str, cards: frozenset[Hashable]) -> frozenset[Hashable]:
    return frozenset(card for card in cards if _names(text, card))


def _names(text: str, card: Hashable, flags: int = 0) -> bool:
    return any(
        (flags or spelling in text)
        and re.search(rf"(?<!\w){re.escape(spelling)}(?!\w)", text, flags)
        for spelling in _spellings(card)
    )


@functools.lru_cache(maxsize=1024)
def _spellings(card: Hashable) -> set[str]:
    if not isinstance(card, Card | Joker):
        return {str(card)}
    texts = {format(card, style) for style in ("", "symbol", "glyph", "name")}
    tens = {f"10{text[1]}" for text in texts if len(text) == 2 and text[0] == "T"}
    return (
        texts | tens | {f"{card:name}".capitalize(), f"{card:name}".title().replace(" Of ", " of ")}
    )
