"""The checks that a game's fast paths, its kernel and its search hooks, agree with its rules."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import attrs

from cardkit._bots.seating import named_bots
from cardkit._measure.engines import find_kernel
from cardkit._measure.lineup import Lineup
from cardkit._play.session import Session
from cardkit._primitives.errors import UnsupportedGameError
from cardkit._primitives.rng import SeededRng
from cardkit._protocol import MOVE_LIMIT, AnyState
from cardkit._solve.depth_first import HOOKS, NoChance, hook, search
from cardkit._solve.solve import solve_state
from cardkit._state.copies import copy_state
from cardkit.testing import _trial as rule
from cardkit.testing._positions import move_texts
from cardkit.testing._trial import Trial

_PLAIN_POSITIONS = 300  # the plain search is slow, so it judges only positions near the end
_HOOKED_POSITIONS = 3_000
_STEPS_BACK = (0, 1, 2, 3, 5, 8, 12, 18, 27, 40)


def check_kernels(trial: Trial, numbers: range) -> None:
    """Compare each kernel on offer with the objects, game by game."""
    game = trial.game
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
            compiled = tuple(scores.tolist()), [seat for seat, has in enumerate(won) if has]
            outcome = lineup.play(number)
            plain = outcome and (outcome.scores, sorted(outcome.winners))
            if compiled != plain:
                attrs.evolve(trial, number=number, order=None, moves=_moves(lineup, number)).fail(
                    rule.KERNEL,
                    f"with the bots {', '.join(bots)}, its scores and winners are {compiled} "
                    f"where the rules give {plain}",
                )


def _moves(lineup: Lineup, number: int) -> list[Any]:
    session = Session(lineup.game, seed=lineup.seed, game_number=number)
    while session.legal_moves() and len(session.history) < lineup.move_limit:
        session.play_bot(lineup.bots[session.player].name)
    return list(session.history)


def check_hooks(trial: Trial, states: list[AnyState]) -> None:
    """Hold the hooks to the rules along a random game, and along a winning one if one is found."""
    if trial.game.players > 1 or not any(hook(states[0], name) for name in HOOKS):
        return
    try:
        _check_line(trial, states, trial.moves)
        trial.moves = []
        solution = solve_state(trial.game, states[0], _HOOKED_POSITIONS, None)
        if solution.verdict == "solvable":
            winning = [states[0]]
            for move in solution.moves:
                winning.append(_after(winning[-1], move))
            _check_line(trial, winning, solution.moves)
    except UnsupportedGameError:
        return  # it uses chance, so the solver refuses it and its hooks are never called


def _after(state: AnyState, move: object) -> AnyState:
    state = copy_state(state)
    state.apply(move, NoChance())
    return state


def _check_line(trial: Trial, states: list[AnyState], moves: Sequence[Any]) -> None:
    _check_in_step(trial, states, moves)
    rng = SeededRng(trial.seed, trial.number)
    for made in sorted({max(0, len(moves) - back) for back in _STEPS_BACK}, reverse=True):
        trial.moves, state = list(moves[:made]), states[made]
        is_decided = _check_verdict(trial, state)
        if len(choices := state.legal_moves()) > 1:
            trial.moves.append(choices[rng.randrange(len(choices))])
            _check_verdict(trial, _after(state, trial.moves[-1]))
        if not is_decided:
            break


def _check_in_step(trial: Trial, states: list[AnyState], moves: Sequence[Any]) -> None:
    """Walk what the solver would search beside the plain states."""
    searched = copy_state(states[0])
    if stand_in := hook(searched, "stand_in"):
        searched = stand_in(searched)
    undo, promising = hook(searched, "undo"), hook(searched, "promising_moves")
    for made, state in enumerate(states):
        trial.moves = list(moves[:made])
        legal, outcome = move_texts(state), state.outcome()
        if sorted(move_texts(searched)) != sorted(legal) or searched.outcome() != outcome:
            trial.fail(rule.HOOKS, "the stand-in has other moves, or another outcome")
        if promising and not set(map(str, promising(searched))) <= set(legal):
            trial.fail(rule.HOOKS, "promising_moves lists a move that is not legal")
        if undo:
            before = trial.snapshot(searched)
            for move in list(searched.legal_moves()):
                searched.apply(move, NoChance())
                undo(searched, move)
                if trial.snapshot(searched) != before:
                    trial.fail(rule.HOOKS, f"undo does not exactly take back {move}")
        if made < len(moves):
            searched.apply(moves[made], NoChance())


def _check_verdict(trial: Trial, state: AnyState) -> bool:
    """Compare the two searches, and say whether the plain one reached a verdict."""
    plain = search(state, _PLAIN_POSITIONS, hooks=False).verdict
    if plain == "unknown":
        return False
    hooked = solve_state(trial.game, state, _HOOKED_POSITIONS, None).verdict
    if hooked not in (plain, "unknown"):
        trial.fail(rule.HOOKS, f"with them this position is {hooked}, and without them {plain}")
    return True
