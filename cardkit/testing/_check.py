"""The conformance check, from the game's class down to its single positions."""

import warnings
from collections.abc import Hashable, Iterable
from typing import Any

import attrs

from cardkit._play.deals import check_is_game, game_numbers, given_order, numbers_from
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.rng import check_seed
from cardkit._protocol import Game
from cardkit.testing import _trial as rule
from cardkit.testing._kernels import check_kernels
from cardkit.testing._playthrough import check_another_process, check_playthrough
from cardkit.testing._search_hooks import check_hooks
from cardkit.testing._trial import Trial

GAMES = 50
MOVE_LIMIT = 300

_KERNEL_GAMES_EACH = 10  # these are cheap, so a kernel plays this many for each game asked for


def check_game(
    game: Game[Any, Any, Any],
    games: int = GAMES,
    *,
    seed: int = 1,
    first_game: int = 1,
    deck: Iterable[Hashable] | str | None = None,
    move_limit: int = MOVE_LIMIT,
) -> None:
    """Play seeded random games, and raise `ConformanceError` at the first broken rule.

    The keywords are those of `cardkit.simulate`. Reaching the move limit is no fault. Each check
    that could not be made, such as the kernel's without Numba, is named in a warning.

    >>> from cardkit import load_game
    >>> check_game(load_game("one-pile", values=5), games=2)
    """
    for gap in run_checks(game, games, seed, first_game, deck, move_limit):
        warnings.warn(gap, RuntimeWarning, stacklevel=2)


def run_checks(
    game: Game[Any, Any, Any],
    games: int,
    seed: int,
    first_game: int,
    deck: Iterable[Hashable] | str | None,
    move_limit: int,
) -> list[str]:
    """Make every check that can be made, and return what stopped the others."""
    check_is_game(game)
    numbers = game_numbers(first_game, games)
    whole_number("move_limit", move_limit)
    first = Trial(game, check_seed(seed), numbers.start, None, move_limit)
    with first.testing(rule.RUNS):
        _check_class(first)
    first.order = given_order(game, deck)
    has_ended, judged = False, set()
    for number in numbers:
        trial = attrs.evolve(first, number=number, moves=[])
        with trial.testing(rule.RUNS):
            states = check_playthrough(trial)
            has_ended |= states[-1].outcome() is not None
        with trial.testing(rule.HOOKS):
            judged.add(check_hooks(trial, states))
    check_another_process([attrs.evolve(first, number=number) for number in numbers[:GAMES]])
    with first.testing(rule.KERNEL):
        check_kernels(first, numbers_from(first_game)[: games * _KERNEL_GAMES_EACH])
    if not has_ended:
        first.gaps.add(f"no game ended within {move_limit:,} moves, so no ending was checked")
    if judged == {False}:
        first.gaps.add(
            "the plain search decided no position, so the hooks' verdicts were not checked"
        )
    return sorted(first.gaps)


def _check_class(trial: Trial) -> None:
    game = trial.game
    if type(game).__hash__ in (None, object.__hash__):
        trial.fail(rule.OPTIONS, f"put @attrs.frozen on {type(game).__name__}")
    deck = game.deck()
    if not isinstance(deck, Deck):
        trial.fail(rule.RUNS, f"deck gave {quoted(deck)}, not a Deck")
    if deck is game.deck() or deck != game.deck():
        trial.fail(rule.REPEATABLE, "deck must return a new Deck each time, in the same order")
    known: dict[str, Hashable] = {}
    for card in deck:
        if (other := known.setdefault(str(card), card)) != card:
            trial.fail(rule.CARD_TEXT, f"{card!r} and {other!r} are both {str(card)!r}")
