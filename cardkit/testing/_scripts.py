"""The checks that a script needs in place of those on a state's fields.

A script's cards, views and news are cardkit's own, so they need no checking. What can go wrong is
that its rules do not repeat, or that they act on hidden cards without saying so.
"""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from cardkit._bots.simple import playout_move
from cardkit._primitives.error_text import listed
from cardkit._primitives.errors import NoSampleError, RulesError
from cardkit._primitives.rng import Rng, SeededRng
from cardkit.script._mistakes import line_at, waiting_line
from cardkit.script._round import Round
from cardkit.script._samples import Sampler
from cardkit.script._state import ScriptState
from cardkit.testing import _trial as rule
from cardkit.testing._knowledge import cards_shown
from cardkit.testing._positions import check_offers
from cardkit.testing._trial import Trial

_NEVER_AWAITED = "coroutine .* was never awaited"
_SAY_SO = "If players are meant to learn this, say so first with has() or show()"


def check_script(trial: Trial, state: ScriptState, rng: Rng) -> None:
    """Require that a position can be played again, and sampled for one seat, chosen at random."""
    twin, seat = copy(state), rng.randrange(trial.game.players)
    try:
        twin._live = true = twin._replayed(clues=True)  # every check below shares this replay
    except RulesError as error:
        trial.fail(rule.REPEATABLE, str(error))
    check_offers(trial, state, state)
    with trial.testing(rule.SCENES):
        (view := state.view(seat)).as_scene()
    try:
        sample = (sampler := Sampler(twin, seat, clues=True))(rng)
    except NoSampleError as error:
        trial.fail(rule.SAMPLES, str(error))
    for other in sampler.near_misses:
        _check_question(trial, true, other, seat)
    is_alike = sample.view(seat) == view
    ours, theirs = true.clues or {}, sample._round.clues or {}
    seen = (at for at, event in enumerate(true.log) if event.seen_by >> seat & 1)
    differing = [at for at in seen if ours.get(at) != theirs.get(at)]
    if differing or not is_alike:
        lines = state._replayed(lines=True).lines
        line = lines[differing[0]] if lines and differing else waiting_line(true.rules)
        trial.fail(
            rule.KNOWLEDGE_IS_FAIR,
            f"{line}: this rule depends on hidden cards, so seat {seat} cannot tell what it shows. "
            "Use an if, with a Must for each case",
        )
    _check_words(trial, twin, sample, seat, rng)


@contextmanager
def every_coroutine_awaited(trial: Trial) -> Iterator[None]:
    """Fail if the block drops a coroutine, which Python only warns of."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", _NEVER_AWAITED)
        try:
            yield
        finally:
            for each in caught:
                if re.match(_NEVER_AWAITED, str(each.message)):
                    line = line_at(each.filename, each.lineno)
                    trial.fail(rule.RUNS, f"{line}: {each.message}: put await before it")
    for each in caught:
        warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)


def _check_words(
    trial: Trial, state: ScriptState, sample: ScriptState, seat: int, rng: Rng
) -> None:
    """Make one move in two games that look the same, and require that no text names a secret."""
    if (
        not (moves := state.legal_moves())
        or (move := playout_move(moves, rng)) not in sample.legal_moves()
    ):
        return
    before, luck, start = copy(state), rng.randrange(2**32), len(state._round.log)
    logs, cards = (sample._round.log, state._round.log), frozenset(state._round.kit.cards)
    for position in sample, state:
        position.apply(move, SeededRng(luck))
    for at, (theirs, ours) in [*enumerate(zip(*logs, strict=False))][start:]:
        if ours.told_to(seat)._replace(text=theirs.text) != theirs.told_to(seat):
            return
        if named := cards_shown(ours.text, cards) - cards_shown(theirs.text, cards):
            before._live = before._replayed(lines=True)  # finding lines is slow
            lines = before._live.lines
            before.apply(move, SeededRng(luck))
            line = lines[at] if lines else ""
            fault = f"{line}: everyone is told of {listed(named)}, which seat {seat} cannot see"
            trial.fail(rule.TOLD, f"{fault}. To tell one player, use show(to=...). {_SAY_SO}")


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
