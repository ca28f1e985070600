"""What a scene is made of, and how it is read: as plain data, and with the players' names."""

from __future__ import annotations

import copy
import functools
import re
from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple, TypeAlias, TypedDict, TypeVar, get_args

import attrs

from cardkit._primitives.cards import Card, Joker, Rank, face
from cardkit._primitives.error_text import choices, quoted
from cardkit._primitives.errors import ArgumentError

Kind: TypeAlias = Literal["stack", "fan", "column", "tile"]
Role: TypeAlias = Literal["hand", "played"]
Colour: TypeAlias = Literal["black", "red", "blue", "green", "yellow", "orange", "purple"]


def known_colour(colour: Colour) -> Colour:
    """Return a card's colour, or refuse it."""
    if colour not in get_args(Colour):
        known = choices(str(colour), get_args(Colour), "colours")
        raise ArgumentError(f"a card cannot be drawn in {quoted(colour)}: {known}")
    return colour


@attrs.frozen(cache_hash=True)
class TitledCard:
    """A card of your own design, which every table can draw. Subclass it to add fields.

    >>> print(TitledCard("Smithy", "blue", corner="4", rules="Draw three cards."))
    Smithy
    """

    title: str
    """The card's name, which is also how moves and saves write it."""
    colour: Colour = attrs.field(default="black", converter=known_colour)
    """Black, red, blue, green, yellow, orange or purple."""
    corner: str = ""
    """A value of one or two characters, such as a cost, which shows even in a crowded hand."""
    rules: str = ""
    """A sentence that tells players what the card does."""

    def __str__(self) -> str:
        return self.title


_BLACK, _RED = TitledCard(""), TitledCard("", "red")


class Spot(NamedTuple):
    """One pile, and its place on the grid or the seat that it belongs to."""

    id: str
    kind: Kind
    row: int
    column: int
    label: str
    name: str
    face_down: int
    cards: tuple[Hashable, ...]
    marked: bool = False
    seat: int | None = None
    role: Role | None = None

    def card_ids(self) -> list[str]:
        """Return an id for each face-up card. It tells where the card lies, not which it is."""
        return [f"{self.id}c{place}" for place in range(len(self.cards))]


class Moment(NamedTuple):
    """A position that the last move passed through."""

    text: str
    wait: bool
    scene: SceneParts


class SceneParts:
    """All that has been put in a `Scene`, which is its subclass."""

    def __init__(self, seat: int | None) -> None:
        self._seat = seat
        self._names: tuple[str, ...] = ()  # a table fills these in
        self._piles: list[Spot] = []
        self._captions: list[str] = []
        self._notes: list[tuple[int, str]] = []
        self._faces: dict[Hashable, tuple[str, Colour]] = {}
        self._marked: set[Hashable] = set()
        self._takes: dict[str, set[str]] = {}  # by the pile's id
        self._safe_moves: list[str] = []
        self._amounts: list[tuple[str, int]] = []
        self._labels: dict[str, str] = {}  # by the move's text
        self._offered: list[str] = []  # the ids of the piles that a card is being chosen from
        self._moments: list[Moment] = []
        self._scores: Scores | None = None
        self._prompt: str | None = None
        self._hopeless: str | None = None
        self._ending: str | None = None


S = TypeVar("S", bound=SceneParts)


class Scores(TypedDict):
    """The arguments of `Scene.scores`."""

    totals: list[int]
    hands: list[list[int]]
    target: int | None
    label: str
    pegged: bool


class CardData(TypedDict):
    """A face-up card."""

    id: str
    text: str
    face: str
    colour: Colour
    name: str
    marked: bool
    title: str
    corner: str
    rules: str
    rank: int | None
    suit: str | None


class PileData(TypedDict):
    """A pile. For a seat's pile, ``label`` also says whose it is, and ``short_label`` does not."""

    id: str
    kind: Kind
    row: int
    column: int
    label: str
    short_label: str
    name: str
    face_down: int
    cards: list[CardData]
    marked: bool
    seat: int | None
    role: Role | None


class NoteData(TypedDict):
    """A word or two about a seat."""

    seat: int
    text: str


class QuickAmountData(TypedDict):
    """A size of bet that a player can choose with one touch."""

    label: str
    amount: int


class Shown(TypedDict):
    """The keys that a scene and a seat both have."""

    names: list[str]
    piles: list[PileData]
    captions: list[str]
    notes: list[NoteData]
    prompt: str | None
    amounts: list[QuickAmountData]
    scores: Scores | None
    moments: list[MomentData]
    hopeless: str | None
    ending: str | None


class SceneData(Shown):
    """The type of `Scene.as_dict`. The page "Use cardkit in your app" describes each key."""

    seat: int | None


class MomentData(SceneData):
    """A moment, as a whole scene."""

    text: str
    wait: bool


def data_of(scene: SceneParts) -> SceneData:
    """Return a scene as plain data."""
    return {
        "seat": scene._seat,
        "names": list(scene._names),
        "piles": [
            _pile(scene, placed, given.label)
            for placed, given in zip(with_places(scene), scene._piles, strict=True)
        ],
        "captions": list(scene._captions),
        "notes": [{"seat": seat, "text": text} for seat, text in scene._notes],
        "prompt": scene._prompt,
        "amounts": [{"label": label, "amount": amount} for label, amount in scene._amounts],
        "scores": copy.deepcopy(scene._scores),
        "moments": [
            {**data_of(then), "text": text, "wait": wait} for text, wait, then in scene._moments
        ],
        "hopeless": scene._hopeless,
        "ending": scene._ending,
    }


def with_places(scene: SceneParts) -> list[Spot]:
    """Return the piles, with each seat's pile in a row of its own and labelled with its owner.

    That is for an app that knows only the grid. The viewer's hand comes last.
    """
    first = max((spot.row + 1 for spot in scene._piles if not spot.role), default=0)
    owned = sorted(
        (spot for spot in scene._piles if spot.role),
        key=lambda spot: (spot.seat == scene._seat, spot.seat, spot.role == "hand"),
    )
    placed = {
        spot.id: spot._replace(row=row, label=_full_label(scene, spot))
        for row, spot in enumerate(owned, first)
    }
    return [placed.get(spot.id, spot) for spot in scene._piles]


def with_names(text: str, names: Sequence[str]) -> str:
    """Put each player's name in place of "Seat 2", where the player has one.

    >>> with_names("Seat 1 passes to seat 0.", ["", "Ada"])
    'Ada passes to seat 0.'
    """
    known = {str(seat): name for seat, name in enumerate(names) if name}
    return re.sub(r"\b[Ss]eat (\d+)\b", lambda m: known.get(m[1], m[0]), text) if known else text


def seen_from(scene: S, seat: int | None, names: Sequence[str]) -> S:
    """Return a copy of a scene for the player in that seat, with the names in all its texts."""

    def named(text: str) -> str:
        return with_names(text, names)

    twin = copy.copy(scene)  # with parts of its own, since its receiver may draw more on it
    vars(twin).update({name: copy.copy(part) for name, part in vars(scene).items()})
    twin._seat, twin._names = seat, tuple(names)
    twin._piles = [spot._replace(label=named(spot.label)) for spot in scene._piles]
    twin._captions = list(map(named, scene._captions))
    twin._notes = [(owner, named(text)) for owner, text in scene._notes]
    twin._moments = [
        Moment(named(text), wait, seen_from(then, seat, names))
        for text, wait, then in scene._moments
    ]
    twin._prompt, twin._hopeless, twin._ending = (
        text and named(text) for text in (scene._prompt, scene._hopeless, scene._ending)
    )
    return twin


def _full_label(scene: SceneParts, spot: Spot) -> str:
    if spot.seat == scene._seat:
        owner = "Your hand" if spot.role == "hand" else "You played"
    else:
        name = with_names(f"Seat {spot.seat}", scene._names)
        owner = name if spot.role == "hand" else f"{name} played"
    return f"{owner}: {spot.label}" if spot.label else owner


def _pile(scene: SceneParts, spot: Spot, short_label: str) -> PileData:
    return {
        "id": spot.id,
        "kind": spot.kind,
        "row": spot.row,
        "column": spot.column,
        "label": spot.label,
        "short_label": short_label,
        "name": spot.name,
        "face_down": spot.face_down,
        "cards": [_card(scene, *each) for each in zip(spot.cards, spot.card_ids(), strict=True)],
        "marked": spot.marked,
        "seat": spot.seat,
        "role": spot.role,
    }


def _card(scene: SceneParts, card: Hashable, card_id: str) -> CardData:
    data = _standard_card(card).copy() if type(card) is Card else _any_card(card)
    data["id"], data["marked"] = card_id, card in scene._marked
    if card in scene._faces:
        data["face"], data["colour"] = scene._faces[card]
    return data


def _any_card(card: Hashable) -> CardData:
    """Return what is true of a card in any scene."""
    printed, is_red = face(card)
    own = card if isinstance(card, TitledCard) else _RED if is_red else _BLACK
    rank, suit = (card.rank, card.suit) if isinstance(card, Card) else (None, None)
    return {
        "id": "",
        "text": str(card),
        "face": own.title if own is card else printed,
        "colour": own.colour,
        "name": f"{card:name}" if isinstance(card, Card | Joker) else str(card),
        "marked": False,
        "title": own.title,
        "corner": own.corner,
        "rules": own.rules,
        "rank": rank.value if isinstance(rank, Rank) else rank if type(rank) is int else None,
        "suit": None if suit is None else str(suit),
    }


_standard_card = functools.cache(_any_card)
