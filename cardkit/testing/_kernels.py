"""The check that a game's kernels agree with its rules."""

from itertools import product
from typing import Any

import attrs

from cardkit._bots.seating import named_bots
from cardkit._measure.engines import find_kernel
from cardkit._measure.lineup import Lineup
from cardkit._play.session import Session
from cardkit._protocol import MOVE_LIMIT
from cardkit._protocol.hooks import HasKernel, HasKernelForBots
from cardkit._protocol.offers import offers
from cardkit._runs.extra_fast import has_numba
from cardkit.testing import _trial as rule
from cardkit.testing._trial import Trial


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
            compiled = kernel.outcome(*ending) if kernel.outcome else ending
            outcome = lineup.play(number)
            is_whole = kernel.outcome or (outcome and outcome.drawn)  # a draw must be told too
            plain = outcome if is_whole or not outcome else (outcome.scores, outcome.winners)
            if compiled != plain:
                attrs.evolve(trial, number=number, order=None, moves=_moves(lineup, number)).fail(
                    rule.KERNEL,
                    f"with the bots {', '.join(bots)}, it gives {compiled} "
                    f"where the rules give {plain}",
                )


def _moves(lineup: Lineup, number: int) -> list[Any]:
    session = Session(lineup.game, seed=lineup.seed, game_number=number)
    while session.legal_moves() and len(session.history) < lineup.move_limit:
        session.play_bot(lineup.bots[session.player].name)
    return list(session.history)
