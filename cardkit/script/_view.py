"""What one seat at a script's table may know."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, overload

import attrs

from cardkit._drawing.scene import Scene
from cardkit.script._declarations import EVERYONE, HAND, UNSET, C, Fact, Place, Where
from cardkit.script._events import NO_RECAP, Event, Facts, Lot, Moment
from cardkit.script._scene import draw_facts, draw_places, draw_scores, scene_of
from cardkit.script._words import to_hearer

if TYPE_CHECKING:
    from cardkit.script._questions import OpenQuestion
    from cardkit.script._round import Round

T = TypeVar("T")


class Asked(NamedTuple):
    """The question that a seat has to answer."""

    prompt: str
    word: str
    source: Where | None
    target: Where | None


@attrs.frozen(slots=False)
class View(Generic[C]):
    """All that one seat at a script's table may know.

    Read a place or a fact as ``view[DISCARDS]``, or a player's as ``view[PLAYED, seat]``. A place
    gives its cards from the bottom up, with ``None`` for each that this seat cannot see.
    """

    game: Any = attrs.field(repr=False)
    """The game, with its options."""
    seat: int | None
    """Whose view this is, or ``None`` for an onlooker's."""
    hand: tuple[C, ...]
    """This seat's cards, without any that it has `chosen`."""
    totals: tuple[int, ...]
    """Each seat's score so far."""
    sheet: tuple[tuple[int, ...], ...]
    """What each seat scored in each finished hand."""
    dealer: int
    """The seat that deals this hand."""
    _places: tuple[Lot, ...]
    _facts: Facts
    events: tuple[Event, ...] = ()
    """What has happened in this hand or, in a game of turns, in this turn."""
    chosen: tuple[C, ...] = ()
    """The cards that this seat has chosen, while others are still choosing."""
    is_over: bool = False
    """Whether the game has ended."""
    # These are for drawing, and a bot's view has no prompt, latest events or moments.
    _asked: Asked | None = attrs.field(default=None, eq=False, repr=False)
    _latest: tuple[Event, ...] = attrs.field(default=(), eq=False, repr=False)  # since the move
    _moments: tuple[Moment, ...] = attrs.field(default=(), eq=False, repr=False)

    _unobserved: ClassVar[tuple[Fact[Any], ...]] = ()  # the facts that an environment leaves out

    @overload
    def __getitem__(self, key: Place | tuple[Place, int]) -> tuple[Any, ...]: ...
    @overload
    def __getitem__(self, key: Fact[T] | tuple[Fact[T], int]) -> T: ...
    def __getitem__(self, key: Any) -> Any:
        what, seat = key if type(key) is tuple else (key, None)
        if isinstance(what, Place):
            lots = (lot for lot in self._places if lot.seat == seat and lot.place == what)
            return next((lot.cards for lot in lots), ())
        if (value := dict(self._facts).get((what, seat), what.default)) is UNSET:
            raise KeyError(f"{what.label!r} has not been set, and has no default")
        return value

    def of_each_seat(self, fact: Fact[T]) -> tuple[T, ...]:
        """Return every player's value of a fact, from seat 0."""
        facts = dict(self._facts)
        return tuple([facts.get((fact, seat), fact.default) for seat in range(len(self.totals))])

    def as_scene(self) -> Scene:
        """Return the table, with each moment that the last move passed through."""
        return scene_of(self)

    def draw(self, scene: Scene) -> None:
        """Draw the table on a scene. Override this, or one of its three parts, to change the look.

        It is also called on a view of each moment, which has no `events`.
        """
        self.draw_places(scene)
        self.draw_facts(scene)
        self.draw_scores(scene)

    def draw_places(self, scene: Scene, *, without: tuple[Place, ...] = ()) -> None:
        """Draw the cards, but for those in the places that you draw yourself."""
        draw_places(self, scene, without)

    def draw_facts(self, scene: Scene) -> None:
        """Write each fact under the table, or beside its player."""
        draw_facts(self, scene)

    def draw_scores(self, scene: Scene) -> None:
        """Give the totals and the score sheet."""
        draw_scores(self, scene)

    def _at(self, moment: Moment) -> View[C]:
        """Return the view of a moment."""
        hand = next((lot.cards for lot in moment.places if lot[:2] == (HAND, self.seat)), ())
        totals, sheet, places, facts = moment.totals, moment.sheet, moment.places, moment.facts
        return type(self)(self.game, self.seat, hand, totals, sheet, self.dealer, places, facts)

    def __str__(self) -> str:
        return str(self.as_scene())


def view_of(live: Round, seat: int | None, *, is_drawn: bool) -> View[Any]:
    """Return what a seat knows of a round. Everything is censored on its way in."""
    game, hearer = live.kit.game, live.kit.seats if seat is None else seat
    places, asked, chosen = tuple(live.lots(hearer)), None, tuple[Any, ...]()
    hand = () if seat is None else tuple(live.table.players[seat].hand._look())
    for own in (*live.waiting,) or (live.question,):
        if own and own.seat == seat:
            asked, chosen = _asked(own, is_drawn) if own.moves else None, tuple(own.chosen)
            if chosen and own.source is live.table.players[seat].hand:
                hand = tuple((Counter(hand) - Counter(chosen)).elements())
    story = live.stories.setdefault(hearer, [])
    story += [e if e.seen_by == EVERYONE else e.told_to(hearer) for e in live.events(len(story))]
    recap = live.recap().told_to(hearer) if is_drawn else NO_RECAP
    view_class: type[View[Any]] = game.view_class
    return view_class(
        game,
        seat,
        hand,
        tuple(live.totals),
        live.start.sheet,
        live.dealer,
        places,
        tuple(live.facts.items()),
        tuple(story),
        chosen,
        live.start.outcome is not None,
        asked,
        recap.events,
        recap.moments,
    )


def _asked(question: OpenQuestion, is_drawn: bool) -> Asked:
    source, to = question.source, question.to
    prompt = to_hearer(question.words(), question.seat) if is_drawn else ""
    wheres = None if source is None else source._where, None if to is None else to._where
    return Asked(prompt, question.word, *wheres)
