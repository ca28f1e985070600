"""The checks on a whole game: it repeats, its copies go their own way, and it can be saved."""

import copy
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

import attrs

from cardkit._bots.seating import find_bot, usual_bot
from cardkit._bots.simple import playout_move
from cardkit._play.deals import deal
from cardkit._play.save_format import Save
from cardkit._play.session import Session, replayed
from cardkit._primitives.error_text import shortened
from cardkit._primitives.rng import Rng, SeededRng, bot_rng
from cardkit._protocol import AnyState
from cardkit._state.copies import copy_state
from cardkit._state.walk import holders
from cardkit.script._state import ScriptState
from cardkit.testing import _trial as rule
from cardkit.testing._knowledge import check_announcements
from cardkit.testing._leaks import check_for_leaks
from cardkit.testing._moves import move_texts, texts_of
from cardkit.testing._positions import (
    Appearance,
    appearance,
    check_optional_members,
    check_position,
)
from cardkit.testing._scripts import check_script
from cardkit.testing._trial import Trial

_DIFFERS = "played twice, it differs; take all chance from rng"
_REPLAYS = 20  # so that the toss of an outside coin is missed once in a million times
_REPLY = b"\0transcripts\0"  # sets the reply apart from anything that the game prints
_IN_ANOTHER_PROCESS = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from cardkit.testing._playthrough import answer; answer()"
)


def positions(trial: Trial) -> Iterator[tuple[AnyState, Rng]]:
    """Play a game, yielding the live state and its chance at each position.

    Random moves are those of the bot ``random``, except that a long run of amounts counts as one
    move, and so do a word's many groups.
    """
    trial.moves = []
    bot = trial.by_usual_bot and find_bot(trial.game, usual_bot(trial.game))
    state, chance = deal(trial.game, trial.seed, trial.number, trial.order)
    yield state, chance
    while len(trial.moves) < trial.move_limit and (moves := state.legal_moves()):
        made = len(trial.moves)
        if bot:
            with trial.testing(rule.USUAL_BOT):
                move = bot.choose(state, moves, trial.seed, trial.number, made, trial.past)
        else:
            move = playout_move(moves, bot_rng(trial.seed, trial.number, state.player, made))
        trial.moves.append(move)
        apply: Callable[[Any, Rng], object] = state.apply
        if apply(trial.moves[-1], chance) is not None:
            trial.fail(rule.IN_PLACE, "it returned a value, which nothing will look at")
        yield state, chance


def check_playthrough(trial: Trial, stride: int, *, skips_circles: bool) -> AnyState:
    """Check one game from its deal to its end, and return its last position.

    Of the positions between those, every ``stride``-th is checked. With ``skips_circles``, a
    position is passed over if its move put the cards just where that move put them earlier.
    """
    seats, rng = range(trial.game.players), SeededRng(trial.seed, trial.number, stream=2**32)
    checked: dict[int, tuple[AnyState, Hashable]] = {}  # a copy and a snapshot, by moves made
    views: list[tuple[object, Appearance]] = []
    reached, cards = set[Hashable](), None

    def check(state: AnyState) -> None:
        if isinstance(state, ScriptState):
            check_script(trial, state, rng)
        else:
            looks = check_position(trial, state, rng)
            views[:] = zip(map(state.view, seats), looks, strict=True)
        check_optional_members(trial, state)
        checked[len(trial.moves)] = copy_state(state), trial.snapshot(state)

    for made, (state, _) in enumerate(positions(trial)):
        if made - 1 in checked:
            twin, snapshot = checked[made - 1]
            if trial.snapshot(twin) != snapshot:
                trial.fail(rule.COPIES, "a move changed a copy that was made before it")
            if not isinstance(state, ScriptState):
                check_announcements(trial, twin, trial.moves[-1], state)
            if any(appearance(trial, view, was[1]) != was for view, was in views):
                trial.fail(rule.FROZEN_VIEWS, "a move changed a view that was taken before it")
        is_due = (made + trial.number) % stride == 0
        if is_due and skips_circles:
            cards_before, cards = cards, trial.snapshot(holders(state))
            place = cards, *texts_of(trial.moves[-1:]), *move_texts(state)
            is_due = place not in reached or cards == cards_before
            reached.add(place)
        if is_due or made == 0:
            check(state)
    if made not in checked:
        check(state)
    with _unless_by_chance(trial):
        _check_repeat(attrs.evolve(trial), checked)
    for made, (twin, _) in checked.items():  # last, since any other fault might pass for a leak
        if not isinstance(twin, ScriptState):
            check_for_leaks(attrs.evolve(trial, moves=trial.moves[:made]), twin, rng)
    return state


def _check_repeat(trial: Trial, checked: dict[int, tuple[AnyState, Hashable]]) -> None:
    chance_before = None
    for made, (state, chance) in enumerate(positions(trial)):
        if made not in checked and chance_before is None:
            continue
        snapshot = trial.snapshot(state)
        if made in checked and snapshot != checked[made][1]:
            trial.fail(rule.REPEATABLE, _DIFFERS)
        # The game repeats, so a copy that now goes another way is the copy's fault.
        if chance_before is not None:
            twin = copy_state(checked[made - 1][0])
            twin.apply(trial.moves[-1], chance_before)
            if trial.snapshot(twin) != snapshot:
                trial.fail(rule.COPIES, "the last move has another effect on a copy")
        # A script's copy is a replay, which `check_script` has tried.
        is_copied = made in checked and not isinstance(state, ScriptState)
        chance_before = copy.copy(chance) if is_copied else None
    if len(trial.moves) != max(checked):
        trial.fail(rule.REPEATABLE, "played twice, it ends at different moves")


@contextmanager
def _unless_by_chance(trial: Trial) -> Iterator[None]:
    """Before a copy or a save is blamed, make sure that the game did not repeat only by luck."""
    try:
        yield
    except Exception:
        first = [trial.snapshot(state) for state, _ in positions(attrs.evolve(trial))]
        for _ in range(_REPLAYS):
            again = attrs.evolve(trial)
            for snapshot, (state, _) in zip(first, positions(again), strict=False):
                if again.snapshot(state) != snapshot:
                    again.fail(rule.REPEATABLE, _DIFFERS)
        raise


def check_save(trial: Trial) -> None:
    """Check that the game just played is the same after it is saved and loaded."""
    session = Session(
        trial.game, seed=trial.seed, game_number=trial.number, first_cards=trial.order
    )
    with _unless_by_chance(trial):
        for move in trial.moves:
            session.play(move)
        loaded = replayed(Save(session.to_json()), type(trial.game))
        if trial.snapshot(loaded.state) != trial.snapshot(session.state):
            trial.fail(rule.SAVES, "the game that was loaded is not the game that was saved")


def check_another_process(trials: list[Trial]) -> None:
    """Catch what only a second process shows, such as moves listed from a set.

    A game that another process cannot import, as in a notebook, goes without this check.
    """
    settings = [(t.game, t.seed, t.number, t.order, t.move_limit) for t in trials]
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    try:
        reply = subprocess.run(
            [sys.executable, "-c", _IN_ANOTHER_PROCESS],
            input=pickle.dumps(sys.path) + pickle.dumps(settings),
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        )
    except (pickle.PicklingError, AttributeError, TypeError, OSError, subprocess.SubprocessError):
        trials[0].gaps.add(
            "another process could not play the game, so it was not checked for relying on hash()"
        )
        return
    transcripts = pickle.loads(reply.stdout.rpartition(_REPLY)[2])
    for trial, transcript in zip(trials, transcripts, strict=True):
        for ours, theirs in zip_longest(_transcript(trial), transcript):
            if ours != theirs:
                trial.fail(
                    rule.REPEATABLE,
                    f"this process has {shortened(ours, 200)} where another has "
                    f"{shortened(theirs, 200)}; "
                    "does the game rely on the order of a set, or on hash()?",
                )


def answer() -> None:
    """Be the other process: read games from standard input, and reply with their transcripts."""
    trials = [Trial(*settings) for settings in pickle.load(sys.stdin.buffer)]
    transcripts = [list(_transcript(trial)) for trial in trials]
    sys.stdout.flush()
    sys.stdout.buffer.write(_REPLY + pickle.dumps(transcripts))


def _transcript(trial: Trial) -> Iterator[Any]:
    for state, _ in positions(trial):
        yield move_texts(state) or state.outcome()
