"""The checks that a game's kernels and search hooks agree with its rules."""

from collections.abc import Sequence
from itertools import accumulate, product
from typing import Any

import attrs

from cardkit._bots.seating import named_bots
from cardkit._bots.simple import any_of
from cardkit._measure.engines import find_kernel
from cardkit._measure.lineup import Lineup
from cardkit._play.deals import deal
from cardkit._play.session import Session
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import Rng, SeededRng
from cardkit._protocol import MOVE_LIMIT, AnyState
from cardkit._protocol.hooks import HasCompiledSearch, HasKernel, HasKernelForBots
from cardkit._protocol.offers import has_search_hooks, offers
from cardkit._runs.extra_fast import has_numba
from cardkit._runs.threads import sheltered
from cardkit._solve.breadth_first import BreadthFirst
from cardkit._solve.searched import (
    Hooks,
    NoChance,
    after,
    ignores_move_limit,
    is_won,
    searched_copy,
)
from cardkit._solve.verdicts import find_win
from cardkit._state.copies import copy_state
from cardkit._state.keys import Snapshots
from cardkit.testing import _trial as rule
from cardkit.testing._plain_search import PLAIN_POSITIONS, PlainSearch
from cardkit.testing._trial import Trial

_HOOKED_POSITIONS = 3_000
_NEIGHBOURHOODS = 4  # how many places along a game the state's key is tried at
_NEIGHBOURHOOD = 40  # the most keys that are explored from one such place
_WALK = 100  # moves in the random walk that must stay among those keys
_STEPS_BACK = (0, 1, 2, 3, 5, 8, 12, 18, 27, 40)


def check_kernels(trial: Trial, numbers: range) -> None:
    """Compare each kernel on offer with the objects, game by game."""
    game = trial.game
    if not (offers(game, HasKernel[Any]) or offers(game, HasKernelForBots[Any])):
        return
    if not has_numba():
        trial.gaps.add("the extra 'fast' is not installed, so the kernel was not checked")
        return
    names = sorted(named_bots(game))
    seatings = product(names, repeat=game.players) if game.players <= 2 else zip(names)
    for bots in seatings:
        lineup = Lineup.set(game, bots, trial.seed, None, MOVE_LIMIT)
        if (kernel := find_kernel(lineup)) is None:
            continue
        from cardkit.fast._batches import play_batches

        batches = play_batches(kernel, game.deck(), game.players, trial.seed, numbers)
        rows = (row for batch in batches for row in zip(*batch, strict=True))
        for number, (scores, won) in zip(numbers, rows, strict=True):
            ending = tuple(scores.tolist()), frozenset(won.nonzero()[0].tolist())
            compiled, plain = kernel.outcome(*ending), lineup.play(number)
            if compiled != plain:
                attrs.evolve(trial, number=number, order=None, moves=_moves(lineup, number)).fail(
                    rule.KERNEL,
                    f"with the bots {', '.join(bots)}, it gives {compiled} "
                    f"where the rules give {plain}",
                )


def _moves(lineup: Lineup, number: int) -> list[Any]:
    session = Session(lineup.game, seed=lineup.seed, game_number=number)
    moves: list[Any] = []
    while session.legal_moves() and len(moves) < lineup.move_limit:
        moves.append(session.play_bot(lineup.bots[session.player].name))
    return moves


def check_hooks(trial: Trial) -> bool | None:
    """Hold the hooks to the rules along a random game, and along a winning one if one is found.

    Returns whether any verdict could be judged, or ``None`` if there is none to judge.
    """
    start, chance = deal(trial.game, trial.seed, trial.number, trial.order)
    if trial.game.players > 1 or not has_search_hooks(start):
        return None
    states = [copy_state(start)]
    for move in trial.moves:
        start.apply(move, chance)
        states.append(copy_state(start))
    if offers(states[0], HasCompiledSearch[Any]) and not sheltered(has_numba):
        trial.gaps.add("the extra 'fast' is not installed, so the compiled search was not checked")
    try:
        is_judged = _check_line(trial, states, trial.moves)
        trial.moves = []
        solution = find_win(trial.game, states[0], _HOOKED_POSITIONS)
        if solution.verdict == "solvable":
            winning = [*accumulate(solution.moves, after, initial=states[0])]
            is_judged |= _check_line(trial, winning, solution.moves)
    except UnsupportedGameError:
        return None  # it uses chance, so the solver refuses it and its hooks are never called
    return is_judged


def _check_line(trial: Trial, states: list[AnyState], moves: Sequence[Any]) -> bool:
    """Check positions from the line's end back, and say whether any verdict was judged."""
    _check_in_step(trial, states, moves)
    rng, search = SeededRng(trial.seed, trial.number), PlainSearch()
    judged_from = len(moves) + 1
    for made in sorted({max(0, len(moves) - back) for back in _STEPS_BACK}, reverse=True):
        trial.moves, state = list(moves[:made]), states[made]
        is_decided = _check_verdict(trial, state, search)
        if len(choices := state.legal_moves()) > 1:
            trial.moves.append(choices[rng.randrange(len(choices))])
            _check_verdict(trial, after(state, trial.moves[-1]), search)
        if not is_decided:
            break
        judged_from = made
    for made in range(0, len(moves), len(moves) // _NEIGHBOURHOODS + 1) if judged_from else ():
        trial.moves = list(moves[:made])
        _check_key(trial, searched_copy(states[made]), rng)
    return judged_from < len(moves) or judged_from == 0


def _check_key(trial: Trial, start: AnyState, rng: Rng) -> None:
    """If a search by key soon runs out of positions, require that a random walk finds no more."""
    key = Hooks(start).key
    if isinstance(key, Snapshots):
        return
    search = BreadthFirst(start, key)
    if any(len(search.seen) > _NEIGHBOURHOOD for _ in search):
        return
    state = copy_state(start)
    for _ in range(_WALK):
        if not (moves := state.legal_moves()):
            return
        trial.moves.append(any_of(moves, rng))
        state.apply(trial.moves[-1], NoChance())
        if key(state) not in search.seen:
            trial.fail(
                rule.HOOKS,
                "the search would never reach this position, since one on the way to it has the "
                "key of another; key must tell apart the positions along a necessary path",
            )


def _check_in_step(trial: Trial, states: list[AnyState], moves: Sequence[Any]) -> None:
    """Play a game on the solver's copy or stand-in, and require that it matches the true states."""
    searched = searched_copy(states[0])
    hooks = Hooks(searched)
    for made, state in enumerate(states):
        trial.moves, legal = list(moves[:made]), state.legal_moves()
        if not legal and ignores_move_limit(state) and not is_won(state):
            break  # it may have ended by a limit on moves, which its searches ignore
        own, texts = searched.legal_moves(), sorted(map(str, legal))
        # The true state is known to have an outcome only when it has no moves.
        if sorted(map(str, own)) != texts or searched.outcome() != (
            None if legal else state.outcome()
        ):
            trial.fail(rule.HOOKS, "the stand-in has other moves, or another outcome")
        if not set(map(str, hooks.moves(searched))).issubset(texts):
            trial.fail(rule.HOOKS, "promising_moves lists a move that is not legal")
        if undo := hooks.undo:
            before = trial.snapshot(searched)
            for move in list(own):
                searched.apply(move, NoChance())
                undo(searched, move)
                if trial.snapshot(searched) != before:
                    trial.fail(rule.HOOKS, f"undo does not exactly take back {move}")
        if made < len(moves):
            searched.apply(moves[made], NoChance())


def _check_verdict(trial: Trial, state: AnyState, search: PlainSearch) -> bool:
    """Test the hooks' verdict on a position, and say whether the true one was found."""
    hooked = find_win(trial.game, state, PLAIN_POSITIONS, shortens=False).verdict
    if hooked == "solvable":
        return True  # the win has been replayed under the rules
    plain = search(state)
    if plain == "solvable" and hooked == "unknown":
        hooked = find_win(trial.game, state, _HOOKED_POSITIONS, shortens=False).verdict
    if plain == "solvable" and hooked == "unsolvable":
        trial.fail(rule.HOOKS, f"with them this position is {hooked}, and without them {plain}")
    return plain != "unknown"
