"""Draws a script's table from a view, so that a script needs no drawing code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from cardkit._drawing.scene import Scene
from cardkit.script._declarations import HAND, PLAYED, STOCK, Place
from cardkit.script._events import Event, Lot, Moment
from cardkit.script._kit import sides_of
from cardkit.script._words import fact_in_words, sentence, sentences

if TYPE_CHECKING:
    from cardkit.script._view import View

_STACKS_IN_A_ROW = 5
_LONGEST_NOTE = 20  # characters


def scene_of(view: View[Any]) -> Scene:
    """Draw the table, after each moment that the last move passed through."""
    scene, sides = Scene(seat=view.seat), sides_of(view.game)
    groups = list(_shown_together(view._moments))
    last = groups.pop() if view.is_over and groups and _is_now(groups[-1][-1], view) else []
    for group in groups:
        told = sentences([moment.event for moment in group], view.seat, sides)
        then = scene.moment(
            " ".join(told) or "The hand is over." * group[-1].wait, wait=group[-1].wait
        )
        view._at(group[-1]).draw(then)
        _light(then, group)
    view.draw(scene)
    _light(scene, last)
    if view.is_over:
        told = sentences([moment.event for moment in last], view.seat, sides)
        scene.ending(" ".join([*told, *_why_it_ends(view)]))
    else:
        _tell_what_is_new(view, scene, sides)
    if view._asked:
        scene.prompt(view._asked.prompt)
    return scene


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
        if sizes[0] != sizes[1] or is_new_light or (last.wait and not is_hands_end):
            yield group
            group = []
        group.append(moment)
    if group:
        yield group


def _light(scene: Scene, group: Sequence[Moment]) -> None:
    """Mark the cards that some moments are about, and draw those that are not in view."""
    for event in (moment.event for moment in group):
        cards = [card for card in event.cards if card is not None]
        owner = event.source[1] if event.source else event.seat
        own = [pile for pile in scene._piles if pile.seat in (owner, None) or event.kind == "news"]
        drawn = {card for pile in own for card in pile.cards}
        if drawn.issuperset(cards):
            scene.mark(cards if event.kind in ("news", "score") else ())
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


def _tell_what_is_new(view: View[Any], scene: Scene, sides: Sequence[Any]) -> None:
    """Show what the others have just said and done, and mark the cards that this seat has got."""
    events = view.events if len(view.events) > len(view._latest) else view._latest
    said: dict[int | None, Event] = {}
    got: list[Event] = []
    for event in events if view.events or view.game.turn else ():
        if event.kind == "move":
            said[event.seat] = event
            got = [] if event.seat == view.seat and event.answers is None else got
        if event.kind == "news" or (event.kind == "cards" and event.target != (HAND, view.seat)):
            said = {seat: e for seat, e in said.items() if e is events[0] or e.cards}
        if event.target == (HAND, view.seat) and (
            event.text != "" or event.source != (STOCK, None)
        ):
            got.append(event)
    for seat, event in said.items():
        if seat is not None and not event.cards and event.move is not None:
            scene.note(seat, f'"{event.move}"' if len(str(event.move)) <= _LONGEST_NOTE else "")
    scene.mark(card for event in got for card in event.cards if card in view.hand)
    shown = {moment.event for moment in view._moments}
    hidden = [
        e for e in view._latest if e not in shown and not (e.target and e.target[0] == PLAYED)
    ]
    for line in sentences(hidden, view.seat, sides)[-3:]:
        scene.caption(line)


def draw_places(view: View[Any], scene: Scene, without: tuple[Place, ...]) -> None:
    """Draw the shared places in the middle, and each player's at their seat."""
    asked = view._asked
    lots = [lot for lot in view._places if lot.place.look != "away" and lot.place not in without]
    target = asked and asked.target != asked.source and asked.target
    if target and target[1] is None and target not in [lot[:2] for lot in view._places]:
        lots += [Lot(*target, (), 0)] if target[0].look != "away" else []
    shared = [lot for lot in lots if lot.seat is None and (lot.cards or lot.place != STOCK)]
    stacks = [stack for lot in shared if lot.place.look != "spread" for stack in _stacks(lot)]
    for at, (lot, label, cards) in enumerate(stacks):
        row, column = divmod(at, _STACKS_IN_A_ROW)
        name = "draw" if lot.place == STOCK else asked.word if asked and lot[:2] == target else ""
        scene.stack(row, column, cards, face_down=cards.count(None), label=label, name=name)
        _offer(scene, view, lot)
    spreads = [lot for lot in shared if lot.place.look == "spread"]
    for at, lot in enumerate(spreads):
        row, column = divmod(len(stacks), _STACKS_IN_A_ROW)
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


def _stacks(lot: Lot) -> list[tuple[Lot, str, tuple[Any, ...]]]:
    if lot.place.look != "piles" or None in lot.cards:
        return [(lot, lot.place.label, lot.cards)]
    return [(lot, f"{count} left", (card,)) for card, count in Counter(lot.cards).items()]


def _draw_own(view: View[Any], scene: Scene, lot: Lot, seat: int) -> None:
    place, cards = lot.place, view.hand if lot[:2] == (HAND, view.seat) else lot.cards
    label = "" if place in (HAND, PLAYED) else place.label
    if place.look == "stack" and cards:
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
            scene.caption(text[0].upper() + text[1:] + "." * (text[-1] not in ".!?"))
        elif seat is not None:
            scene.note(seat, text)


def draw_scores(view: View[Any], scene: Scene) -> None:
    """Give the scores, once there are any or if the game has several hands."""
    game = view.game
    is_match = game.target or game.hands > 1
    if is_match or any(view.totals):
        scene.scores(view.totals, hands=view.sheet if is_match else (), target=game.target or None)
