"""The checks for secrets that reach a seat other than through its view.

They rest on one idea. If two ways of playing look the same in a seat's view, then the seat should
be told the same of them, and its bot should draw the same samples from them. So each check makes
some variants of a deal or a move, and compares those that look alike.

A difference shows that the seat can learn more than its view holds. That is a leak, unless the
view merely leaves out something public, and only the author can say which. So these checks warn.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from cardkit._play.deals import deal, dealing_order
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import Rng, SeededRng, shuffled
from cardkit._protocol import AnyState
from cardkit._protocol.hooks import HasAnnouncements, HasPublicMoves
from cardkit._protocol.many_moves import a_few
from cardkit._protocol.offers import offers
from cardkit._state.copies import copy_state
from cardkit._state.hidden_cards import Redealer, hidden_runs, redeal
from cardkit._state.walk import field_names, holders
from cardkit.testing._knowledge import cards_shown
from cardkit.testing._moves import move_texts
from cardkit.testing._trial import Trial

_MOVES = 4  # how many of a position's moves are compared
_VARIANTS = 10  # re-deals that must all look alike before a pile is taken to be out of view
_OF_A_RANK = 4  # a view that shows only ranks cannot tell this many cards apart


class _Variant(NamedTuple):
    state: AnyState
    told: str = ""  # what the seat was told of the move that led here


def check_for_leaks(trial: Trial, state: AnyState, rng: Rng) -> None:
    """Try variants of the next move and, if no move has been made yet, of the deal."""
    # A variant may be a position that play never reaches, so an error in one is no fault.
    with suppress(Exception):
        if not trial.moves:
            _vary_deal(trial, state, rng)
    with suppress(Exception):
        if state.legal_moves():
            _vary_move(trial, state, rng)


def _vary_deal(trial: Trial, state: AnyState, rng: Rng) -> None:
    """Deal again with cards exchanged: the hidden ones, those out of view, and each pile's."""
    order = list(dealing_order(trial.game, SeededRng(trial.seed, trial.number), trial.order))

    def deals(kept: frozenset[Hashable]) -> Iterator[_Variant]:
        yield _Variant(state)
        while True:
            others = iter(shuffled([card for card in order if card not in kept], rng))
            cards = [card if card in kept else next(others) for card in order]
            yield _Variant(deal(trial.game, trial.seed, trial.number, cards)[0])

    for seat in range(trial.game.players):
        visible = frozenset(_visible(state, seat))
        in_view = frozenset(cards_shown(state.view(seat), set(order)))
        for kept in dict.fromkeys([visible, in_view, *map(visible.difference, holders(state))]):
            _compare_redeals(trial, seat, deals(kept))


def _vary_move(trial: Trial, state: AnyState, rng: Rng) -> None:
    """Make one move on several re-deals of a position, and several moves on the position itself."""
    game, mover, luck = trial.game, state.player, rng.randrange(2**32)
    moves = shuffled(list(a_few(state.legal_moves(), rng)), rng)[
        : _MOVES if game.players > 1 else 1
    ]

    def after(start: AnyState, move: object) -> AnyState:
        start.apply(move, SeededRng(luck))
        return start

    def heard(end: AnyState, move: object, seat: int) -> _Variant:
        if offers(end, HasAnnouncements[Any]):
            return _Variant(end, end.announcement_for_seat(move, mover, seat))
        is_public = offers(game, HasPublicMoves) and game.public_moves
        return _Variant(end, str(move) if is_public else "")

    def redeals(seat: int) -> Iterator[_Variant]:
        yield heard(ends[0], moves[0], seat)
        while moves[0] in (start := _shuffled_for(state, seat, mover, rng)).legal_moves():
            yield heard(after(start, moves[0]), moves[0], seat)

    ends = [after(copy_state(state), move) for move in moves]
    _compare_redeals(trial, seat := rng.randrange(game.players), redeals(seat))
    for seat in set(range(game.players)) - {mover}:
        alike: dict[Hashable, list[_Variant]] = {}
        for end, move in zip(ends, moves, strict=True):
            alike.setdefault(_look(trial, end, seat), []).append(heard(end, move, seat))
        for group in alike.values():
            if len(group) > 1 and not _is_innocent(trial, state, seat, group, rng):
                _judge(trial, seat, group)


def _shuffled_for(state: AnyState, seat: int, mover: int, rng: Rng) -> AnyState:
    """Return a copy in which the cards that are hidden from both seats have changed places."""
    twin = copy_state(state)
    unseen = set(map(id, hidden_runs(twin, mover)))
    runs = [run for run in hidden_runs(twin, seat) if id(run) in unseen]
    cards = iter(shuffled([card for run in runs for card in run], rng))
    for run in runs:
        run[:] = islice(cards, len(run))
    return twin


def _compare_redeals(trial: Trial, seat: int, variants: Iterator[_Variant]) -> None:
    """Judge variants that differ in where the cards lay, provided that they all look alike."""
    group = [first := next(variants)]
    look = _look(trial, first.state, seat)
    for variant in islice(variants, _VARIANTS - 1):
        if _look(trial, variant.state, seat) != look:
            return
        group.append(variant)
        if len(group) == 2 and variant.told == first.told and not _leaked(trial, seat, group):
            return  # the usual case, which one variant is enough to settle
    layouts = len({_visible(variant.state, seat) for variant in group})
    is_enough = len(group) == _VARIANTS and (trial.game.players > 1 or layouts > _OF_A_RANK)
    if layouts == 1 or is_enough:
        _judge(trial, seat, group)


def _is_innocent(trial: Trial, start: AnyState, seat: int, group: list[_Variant], rng: Rng) -> bool:
    """Say whether different moves look alike to a seat for a reason that hides no secret."""
    ends = [variant.state for variant in group]
    if not _varies(variant.told for variant in group):
        # A view that shows only ranks cannot tell a few open cards apart, and that is no leak.
        return len(group) < _MOVES and _varies(_visible(end, seat) for end in ends)
    if set(_visible(ends[0], seat)) - set(_visible(start, seat)):
        return True  # the card is played openly
    if not _varies(map(trial.snapshot, ends)):
        return True  # the moves have one effect, as when asking in vain for one rank or another
    # A blind move, such as taking the third card of a hand, is legal wherever the cards lie.
    elsewhere = Redealer(start, seat, use_knowledge=False)(rng)
    return elsewhere.legal_moves() == start.legal_moves() and not _leaked(trial, seat, group)


def _judge(trial: Trial, seat: int, group: Sequence[_Variant]) -> None:
    """Warn if variants that look alike to a seat differ in what it is told, or in its samples."""
    if len(texts := list(dict.fromkeys(variant.told for variant in group))) > 1:
        trial.doubt(
            "a secret may be announced",
            f"seat {seat} can be told {texts[0]!r} or {texts[1]!r}, though its view is the same. "
            "If that is secret, word the move without it in announcement_for_seat, and do not set "
            "public_moves. If it is public, show it in the view",
        )
    elif piles := _differing([v.state for v in group], lambda value: _visible(value, seat)):
        trial.doubt(
            "a hidden card may be lying in the open",
            f"{piles[0]!r} has cards that are face up or seen_by seat {seat}, but are not in its "
            "view, so its bot's samples hold the true ones. If they are secret, keep them face "
            "down, seen_by only the seats that know them. If not, show them in the view",
        )
    elif fields := _leaked(trial, seat, group):
        trial.doubt(
            "a field may keep a secret",
            f"{fields[0]!r} holds something that is not in seat {seat}'s view, and re-dealing "
            "leaves it alone, so its bot's samples hold the truth. If it is secret, work it out "
            "from the piles when it is needed, or invent it afresh in redealt_for_seat. If it is "
            "public, show it in the view",
        )


def _look(trial: Trial, state: AnyState, seat: int) -> Hashable:
    """Return all that a seat rightly knows of a position. Every ending looks different."""
    if not state.legal_moves():
        return object()  # nothing is secret once the game is over
    return trial.snapshot(
        (state.view(seat), state.player, move_texts(state) * (seat == state.player))
    )


def _leaked(trial: Trial, seat: int, group: Sequence[_Variant]) -> list[str]:
    """Return the fields in which the seat's samples differ, though each has the same luck."""
    samples = [redeal(variant.state, seat, SeededRng(trial.seed)) for variant in group]
    fields = _differing(samples, trial.snapshot)
    # A card that a field holds by itself is missing from the piles, so they differ too.
    return sorted(fields, key=lambda name: bool(holders(getattr(samples[0], name))))


def _differing(states: Sequence[AnyState], read: Callable[[object], Hashable]) -> list[str]:
    """Return the names of the fields that do not read the same in all the states."""
    names = field_names(states[0])
    return [name for name in names if _varies(read(getattr(state, name)) for state in states)]


def _visible(value: object, seat: int) -> tuple[Hashable, ...]:
    """Return the cards that a seat is allowed to see in the piles of a state, or of a field."""
    piles = [holder for holder in holders(value) if isinstance(holder, Pile)]
    return tuple(c for pile in piles for c in (pile if seat in pile.seen_by else pile.face_up))


def _varies(values: Iterable[Hashable]) -> bool:
    return len(set(values)) > 1
