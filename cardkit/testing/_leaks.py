"""The checks for secrets that reach a seat other than through its view.

They rest on one idea. If two ways of playing look the same to a seat, then it should be told the
same of them, the same seat should move next, and its bot should draw the same samples. So each
check makes some variants of a deal or a move, and compares those that look alike.

A game says that something is public by showing it in the view, or in ``ruled_out_for_seat``.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cardkit._bots.simple import playout_move
from cardkit._play.deals import deal, dealing_order
from cardkit._primitives.error_text import quoted
from cardkit._primitives.pile import Pile
from cardkit._primitives.rng import Rng, SeededRng, shuffled
from cardkit._protocol import AnyState
from cardkit._protocol.hooks import HasAnnouncements, HasKnowledge, HasPublicMoves, HasSecrets
from cardkit._protocol.many_moves import a_few
from cardkit._protocol.offers import offers
from cardkit._state.copies import copy_state
from cardkit._state.hidden_cards import Redealer, hidden_runs, redeal, ruled_out, sampler
from cardkit._state.walk import field_names, holders
from cardkit.testing import _trial as rule
from cardkit.testing._knowledge import cards_shown
from cardkit.testing._moves import move_texts
from cardkit.testing._trial import ConformanceError, Trial

_MOVES = 4  # how many of a position's moves are compared
_MISSES = 4  # samples in a row that do not allow a move, after which no more are drawn
_VARIANTS = 10  # re-deals that must all look alike before a pile is taken to be out of view
_OF_A_RANK = 4  # a view that shows only ranks cannot tell this many cards apart
_IF_PUBLIC = "If it is public, show it in the view"


class _Variant(NamedTuple):
    state: AnyState
    told: str = ""  # what the seat was told of the move that led here


def check_for_leaks(trial: Trial, state: AnyState, rng: Rng) -> None:
    """Try variants of the next move and, if no move has been made yet, of the deal."""
    for vary, applies in (_vary_deal, not trial.moves), (_vary_move, state.legal_moves()):
        try:
            if applies:
                vary(trial, state, rng)
        except ConformanceError:
            raise
        except Exception:  # a variant may be a position that play never reaches
            continue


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
            _compare_redeals(trial, seat, deals(kept), "the deal")


def _vary_move(trial: Trial, state: AnyState, rng: Rng) -> None:
    """Make one move on several re-deals of a position, and several moves on the position itself."""
    game, mover, luck = trial.game, state.player, rng.randrange(2**32)
    if game.players == 1 and not (any(hidden_runs(state, 0)) or offers(state, HasSecrets)):
        return  # every variant would be the position itself
    moves = shuffled(list(a_few(state.legal_moves(), rng)), rng)
    del moves[_MOVES if game.players > 1 else 1 :]

    def after(start: AnyState, move: object) -> AnyState:
        start.apply(move, SeededRng(luck))
        return start

    def heard(end: AnyState, move: object, seat: int) -> _Variant:
        if offers(end, HasAnnouncements[Any]):
            return _Variant(end, end.announcement_for_seat(move, mover, seat))
        is_public = offers(game, HasPublicMoves) and game.public_moves
        return _Variant(end, str(move) if is_public else "")

    def redeals(seat: int) -> Iterator[_Variant]:
        yield (first := heard(ends[0], moves[0], seat))
        sample, misses = sampler(state, seat), 0
        while misses < _MISSES:
            legal = (start := sample(rng)).legal_moves()
            # The mover may now lack the move's cards. Another move will do if it seems the same.
            move = moves[0] if (is_same := moves[0] in legal) else playout_move(legal, rng)
            variant, misses = heard(after(start, move), move, seat), misses + 1
            if is_same or (variant.told, start.player) == (first.told, first.state.player):
                misses = 0
                yield variant

    ends = [after(copy_state(state), move) for move in moves]
    _compare_redeals(trial, seat := rng.randrange(game.players), redeals(seat), repr(str(moves[0])))
    for seat in set(range(game.players)) - {mover} if len(moves) > 1 else ():
        alike: dict[Hashable, list[_Variant]] = {}
        for end, move in zip(ends, moves, strict=True):
            look = _look(trial, end, seat), _turn(end, seat)
            alike.setdefault(look, []).append(heard(end, move, seat))
        for group in alike.values():
            if len(group) > 1 and not _is_innocent(trial, state, seat, group, rng):
                _judge(trial, seat, group)


def _compare_redeals(trial: Trial, seat: int, variants: Iterator[_Variant], step: str) -> None:
    """Judge variants that differ in where the cards lay, provided that they all look alike."""
    group = [first := next(variants)]
    look, turn = _look(trial, first.state, seat), _turn(first.state, seat)
    for variant in islice(variants, _VARIANTS - 1):
        if _look(trial, variant.state, seat) != look:
            return
        if _turn(variant.state, seat) != turn:
            _judge_turn(trial, seat, first.state, variant.state, step)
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
    if Counter(_visible(ends[0], seat)) - Counter(_visible(start, seat)):
        return True  # the card is played openly
    if not _varies(map(trial.snapshot, ends)):
        return True  # the moves have one effect, as when asking in vain for one rank or another
    # A blind move, such as taking the third card of a hand, is legal wherever the cards lie.
    elsewhere = Redealer(start, seat, use_knowledge=False)(rng)
    return elsewhere.legal_moves() == start.legal_moves() and not _leaked(trial, seat, group)


def _judge_turn(trial: Trial, seat: int, one: AnyState, other: AnyState, step: str) -> None:
    """Fail if nothing but hidden cards decides which seat is to move."""
    if one.player != other.player and _visible(one, seat) == _visible(other, seat):
        trial.fail(
            rule.SECRET_TURN,
            f"after {step}, cards that seat {seat} cannot see decide whether seat {one.player} or "
            f"seat {other.player} moves. If they are secret, ask a seat whatever it holds, even if "
            "it can only decline. If seats are meant to learn this, show whose turn it is in the "
            "view, or say what it reveals in ruled_out_for_seat",
        )


def _judge(trial: Trial, seat: int, group: Sequence[_Variant]) -> None:
    """Fail if variants that look alike to a seat differ in what it is told, or in its samples."""
    if len(texts := list(dict.fromkeys(variant.told for variant in group))) > 1:
        trial.fail(
            rule.SECRET_TOLD,
            f"seat {seat} can be told {quoted(texts[0], 200)} or {quoted(texts[1], 200)}, though "
            "its view is the same. If that is secret, word the move without it in "
            f"announcement_for_seat, and do not set public_moves. {_IF_PUBLIC}",
        )
    if piles := _differing([v.state for v in group], lambda value: _visible(value, seat)):
        trial.fail(
            rule.SECRET_PILE,
            f"{piles[0]!r} has cards that are face up or seen_by seat {seat}, but are not in its "
            "view, so its bot's samples hold the true ones. If such a card is secret, keep it face "
            f"down, seen_by only the seats that know it. {_IF_PUBLIC}",
        )
    if fields := _leaked(trial, seat, group):
        trial.fail(
            rule.SECRET_FIELD,
            f"{fields[0]!r} holds something that is not in seat {seat}'s view, and re-dealing "
            "leaves it alone, so its bot's samples hold the truth. If it is secret, work it out "
            "from the piles when it is needed, or invent it afresh in redealt_for_seat. "
            f"{_IF_PUBLIC}",
        )


def _look(trial: Trial, state: AnyState, seat: int) -> Hashable:
    """Return all that the game says that a seat knows. Every ending looks different."""
    if not state.legal_moves():
        return object()  # nothing is secret once the game is over
    knows = ruled_out(state, seat, hidden_runs(state, seat)) if offers(state, HasKnowledge) else ()
    return trial.snapshot(state.view(seat)), *knows


def _turn(state: AnyState, seat: int) -> Hashable:
    """Return the seat to move and, if it is this seat, its moves."""
    return state.player, *(move_texts(state) if seat == state.player else ())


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
