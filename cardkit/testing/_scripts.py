"""The checks that a script needs in place of those on a state's fields."""

import copy
import warnings

from cardkit._primitives.errors import NoSampleError, RulesError
from cardkit._primitives.rng import Rng
from cardkit._protocol import AnyState
from cardkit.script._mistakes import line_at, waiting_line
from cardkit.script._round import Round
from cardkit.script._samples import Sampler
from cardkit.script._state import ScriptState
from cardkit.testing import _trial as rule
from cardkit.testing._trial import Trial

_SAMPLES = "bots can guess at the hidden cards"
_SAY_SO = "If players are meant to learn this, say so first with has() or show()"


def is_script(state: AnyState) -> bool:
    """Say whether a game in play is a script's."""
    return isinstance(state, ScriptState)


def check_script(trial: Trial, state: AnyState, seat: int, rng: Rng) -> None:
    """Require that a position can be played again, and sampled for that seat."""
    assert isinstance(state, ScriptState)  # noqa: S101 - for the type checker
    _check_replay(trial, state)
    sampler, again = Sampler(state, seat), copy.copy(rng)
    try:
        sample = sampler(rng)
    except NoSampleError as error:
        trial.fail(_SAMPLES, str(error))
    for other in sampler.near_misses:
        _check_question(trial, state._round, other, seat)
    if sample.view(seat) != state.view(seat) or Sampler(sample, seat)(again) != sample:
        line = _line_that_differs(state, sample)
        fault = (
            f"{line}: this rule depends on hidden cards, so seat {seat} cannot tell what it shows"
        )
        trial.fail(rule.KNOWLEDGE_IS_FAIR, f"{fault}. Use an if, with a Must for each case")


def _check_replay(trial: Trial, state: ScriptState) -> None:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RuntimeWarning)
        try:
            state._replayed()
        except RulesError as error:
            trial.fail(rule.REPEATABLE, str(error))
    for each in caught:
        if "was never awaited" in str(each.message):
            trial.fail(rule.RUNS, f"{line_at(each.filename, each.lineno)}: {each.message}")


def _check_question(trial: Trial, true: Round, other: Round, seat: int) -> None:
    """Require that the question being asked is asked in any game that has looked the same."""
    if not (asked := true.question):
        return
    later, line = other.log[len(true.log) :], waiting_line(true.rules)
    if any(event.source and event.source[0].look == "hand" for event in later):
        return  # that game goes on to show a hand, so not showing one is plain for all to see
    if other.question is None or other.question.seat != asked.seat:
        trial.fail(
            rule.SECRET_TURN,
            f"{line}: seat {asked.seat} is asked only because of cards that seat {seat} cannot "
            f"see. Ask in every case, with may= for a player who can only decline. {_SAY_SO}",
        )
    if asked.seat == seat and not later:
        fault = f"{line}: seat {seat}'s question changes with cards that it cannot see"
        trial.fail(rule.SECRET_MOVES, f"{fault}. {_SAY_SO}")


def _line_that_differs(state: ScriptState, sample: ScriptState) -> str:
    ours, theirs = (each._replayed(clues=True, lines=True) for each in (state, sample))
    clues = [(each.clues or {}).get for each in (ours, theirs)]
    lines = [line for at, line in enumerate(ours.lines or ()) if clues[0](at) != clues[1](at)]
    return lines[0] if lines else waiting_line(ours.rules)
