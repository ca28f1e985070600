"""Draws a script's table from a view, so that a script needs no drawing code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from cardkit._drawing.scene import Scene
from cardkit.script._declarations import HAND, PLAYED, STOCK, Place
from cardkit.script._events import Event, Lot, Moment
from cardkit.script._kit import kit_of, sides_of
from cardkit.script._words import NEW_HAND, fact_in_words, sentence, sentences

if TYPE_CHECKING:
    from cardkit.script._view import View

_STACKS_IN_A_ROW = 5
_LONGEST_CAPTION = 50
_LONGEST_NOTE = 20  # characters


def scene_of(view: View[Any]) -> Scene:
    """Draw the table, after each moment that the last move passed through."""
    scene, sides, untold = Scene(seat=view.seat), sides_of(view.game), list(view._latest)

    def told(group: Sequence[Moment], *, to_the_end: bool = False) -> list[str]:
        """Word the last few events, up to the last of some moments."""
        shown, end = [moment.event for moment in group], 0
        for event in shown:
            end = untold.index(event, end) + 1 if event in untold[end:] else end
        events = untold[: len(untold) if to_the_end else end]
        del untold[: len(events)]
        return sentences(_worth_telling(events), view.seat, sides)[-2 - len(shown) :]

    has_copies = kit_of(view.game).has_copies
    groups = list(_shown_together(view._moments))
    last = groups.pop() if view.is_over and groups and _is_now(groups[-1][-1], view) else []
    for group in groups:
        wait = bool(group[-1].wait)
        then = scene.moment(" ".join(told(group)) or "The hand is over." * wait, wait=wait)
        view._at(group[-1]).draw(then)
        _light(then, group, has_copies)
    view.draw(scene)
    _light(scene, last, has_copies)
    if view.is_over:
        scene.ending(" ".join([*told(last, to_the_end=True), *_why_it_ends(view)]))
    else:
        _show_what_is_new(view, scene)
        news = [s for s in told([], to_the_end=True) if not s.startswith(("You ", NEW_HAND))]
        moves = [e for e in view._latest if e.kind == "move" and e.value not in (None, e.seat)]
        news = sentences([e for e in moves if e.value == view.seat], view.seat, sides) or news
        scene.caption(" ".join(news if len(" ".join(news)) <= _LONGEST_CAPTION else news[:1]))
    if view._asked:
        scene.prompt(view._asked.prompt)
    return scene


def _worth_telling(events: list[Event]) -> list[Event]:
    """Choose the events to word. Where many players show cards, the table itself says which."""
    events = list(filter(_is_worth_telling, events))
    others = [event for event in events if event.kind != "show"]
    return others if others and len(events) - len(others) > 2 else events


def _is_worth_telling(event: Event) -> bool:
    """Leave out routine draws and shuffles, and cards that lie in front of their players."""
    if event.kind == "cards" and event.source and event.target and event.text is None:
        return not (event.source[0].seen_by == "nobody" and event.target[0] == HAND)
    return event.kind != "shuffle" and (event.kind, event.target) != ("move", (PLAYED, event.seat))


def _is_now(moment: Moment, view: View[Any]) -> bool:
    return [lot.cards for lot in moment.places] == [lot.cards for lot in view._places]


def _shown_together(moments: Sequence[Moment]) -> Iterator[list[Moment]]:
    """Join each run of moments that can be seen at once, such as every player's score."""
    group = list(moments[:1])
    for last, moment in pairwise(moments):
        event, sizes = moment.event, [[len(lot.cards) for lot in m.places] for m in (last, moment)]
        lit = [m.event.seat for m in group if m.event.cards and m.event.kind != "show"]
        is_new_light = bool(event.cards) and event.kind != "show" and event.seat in lit
        is_hands_end = event == Event("news")
        is_apart = "part" in (last.event.kind, event.kind) or (last.wait and not is_hands_end)
        if sizes[0] != sizes[1] or is_new_light or is_apart:
            yield group
            group = []
        group.append(moment)
    if group:
        yield group


def _light(scene: Scene, group: Sequence[Moment], has_copies: bool) -> None:
    """Mark the cards that some moments are about, and draw those that are not in view."""
    for event in (moment.event for moment in group):
        cards = [card for card in event.cards if card is not None]
        owner = event.source[1] if event.source else event.seat
        # Where cards have copies, one that is drawn at another seat may not be this one.
        is_anywhere = event.kind == "news" or not has_copies
        own = [pile for pile in scene._piles if pile.seat in (owner, None) or is_anywhere]
        if Counter(cards) <= Counter(card for pile in own for card in pile.cards):
            _mark(scene, cards if event.kind in ("news", "score", "part") else [])
        elif event.kind != "cards" and owner is not None:
            scene.played(owner, cards, label="Shown" * (event.kind == "show"))
        elif event.kind != "cards":
            scene.fan(max((pile.row + 1 for pile in scene._piles), default=0), 0, cards)


def _why_it_ends(view: View[Any]) -> list[str]:
    game, most = view.game, max(view.totals)
    if not game.target or most < game.target:
        return []
    text = f"have {most} point{'s' * (most != 1)}, which ends the game"
    event = Event("score", view.totals.index(most), text=text)
    return [
        sentence(event, view.seat, sides_of(game)),
        *["The lowest total wins."] * game.lowest_wins,
    ]


def _mark(scene: Scene, cards: Sequence[Any]) -> None:
    """Make some cards stand out, unless that would light other copies of them too."""
    drawn = Counter(card for pile in scene._piles for card in pile.cards)
    scene.mark(card for card in cards if drawn[card] <= cards.count(card))


def _show_what_is_new(view: View[Any], scene: Scene) -> None:
    """Note what each player has just said, and mark the cards that this seat has just got."""
    said: dict[int | None, object] = {}
    got: list[Any] = []
    for event in view.events:
        if event.kind == "move":
            said[event.seat] = None if event.cards or event.text == "" else event.move
            got = [] if event.seat == view.seat and event.answers is None else got
        elif event.kind in ("news", "fact") or (event.cards and event.source == (STOCK, None)):
            # What was said is now out of date, or is shown as a fact.
            said = {} if event.kind != "fact" else said | {event.seat: None}
        if event.target == (HAND, view.seat) and (event.text, event.source) != ("", (STOCK, None)):
            got += event.cards
    got += (
        c for e in view._latest if e.target == (HAND, view.seat) and e.text != "" for c in e.cards
    )
    for seat, move in said.items():
        if seat is not None and move is not None and len(str(move)) <= _LONGEST_NOTE:
            scene.note(seat, sentence(Event("move", seat, move), None, ()).split(" ", 2)[2][:-1])
    if not set(got).issuperset(view.hand):
        _mark(scene, [card for card in dict.fromkeys(got) if card in view.hand])


def draw_places(view: View[Any], scene: Scene, without: tuple[Place, ...]) -> None:
    """Draw the shared places in the middle, and each player's at their seat."""
    asked = view._asked
    lots = [lot for lot in view._places if lot.place.look != "away" and lot.place not in without]
    target = asked and asked.target != asked.source and asked.target
    if target and target[1] is None and target not in [lot[:2] for lot in view._places]:
        lots += [Lot(*target, (), 0)] if target[0].look != "away" else []
    shared = [lot for lot in lots if lot.seat is None and (lot.cards or lot.place != STOCK)]
    stacks = [stack for lot in shared if lot.place.look != "spread" for stack in _stacks(view, lot)]
    width = _STACKS_IN_A_ROW if len(stacks) > 8 else 4
    for at, (lot, label, cards) in enumerate(stacks):
        row, column = divmod(at, width)
        name = "draw" if lot.place == STOCK else asked.word if asked and lot[:2] == target else ""
        scene.stack(row, column, cards, face_down=cards.count(None), label=label, name=name)
        _offer(scene, view, lot)
    spreads = [lot for lot in shared if lot.place.look == "spread"]
    for at, lot in enumerate(spreads):
        row, column = divmod(len(stacks), width)
        row, column = (row + at, 0) if at else (row, column)
        name = asked.word if asked and lot[:2] == target else ""
        hidden = lot.cards.count(None)
        scene.fan(row, column, lot.cards, face_down=hidden, label=lot.place.label, name=name)
        _offer(scene, view, lot)
    for seat in range(len(view.totals)):
        own = [lot for lot in lots if lot.seat == seat]
        if HAND not in without and not any(lot.place == HAND for lot in own):
            scene.hand(seat)
        for lot in sorted(own, key=lambda lot: lot.place != HAND):
            _draw_own(view, scene, lot, seat)
    if view.chosen and view.seat is not None:
        scene.played(view.seat, view.chosen, label="Chosen")


def _stacks(view: View[Any], lot: Lot) -> list[tuple[Lot, str, tuple[Any, ...]]]:
    if lot.place.look != "piles" or None in lot.cards:
        return [(lot, lot.place.label, lot.cards)]
    counts = Counter(sorted(lot.cards, key=kit_of(view.game).order))
    return [(lot, f"{count} left", (card,)) for card, count in counts.items()]


def _draw_own(view: View[Any], scene: Scene, lot: Lot, seat: int) -> None:
    place, cards = lot.place, view.hand if lot[:2] == (HAND, view.seat) else lot.cards
    label = "" if place in (HAND, PLAYED) else place.label
    if place.look == "stack" and cards and not (view._asked and view._asked.source == lot[:2]):
        scene.note(seat, f"{label} {len(cards)}")
        return
    if cards or not label:
        add = scene.hand if place.look == "hand" else scene.played
        add(seat, cards, face_down=cards.count(None), label=label)
        _offer(scene, view, lot)


def _offer(scene: Scene, view: View[Any], lot: Lot) -> None:
    """Note whether the pile just drawn is the one that this seat chooses a card from."""
    if view._asked and view._asked.source == lot[:2]:
        scene._offered.append(scene._piles[-1].id)


def draw_facts(view: View[Any], scene: Scene) -> None:
    """Write the table's facts as captions, and each player's as notes."""
    for (fact, seat), value in view._facts:
        if (text := fact_in_words(fact, value)) and seat is None:
            scene.caption(text[0].upper() + text[1:] + "." * (not text.endswith((".", "!", "?"))))
        elif seat is not None:
            scene.note(seat, text)


def draw_scores(view: View[Any], scene: Scene) -> None:
    """Give the scores, once there are any or if the game has several hands."""
    game = view.game
    is_match = game.target or game.hands > 1
    if is_match or any(view.totals):
        scene.scores(view.totals, hands=view.sheet if is_match else (), target=game.target or None)
