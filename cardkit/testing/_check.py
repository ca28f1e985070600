"""The conformance check, from the game's class down to its single positions."""

import warnings
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import attrs

from cardkit._play.deals import check_is_game, game_numbers, given_order, numbers_from
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.rng import check_seed
from cardkit._protocol import Game
from cardkit._protocol.hooks import HasUsualBot
from cardkit._protocol.offers import offers
from cardkit.script import Script
from cardkit.testing import _trial as rule
from cardkit.testing._fast_paths import check_hooks, check_kernels
from cardkit.testing._playthrough import (
    check_another_process,
    check_playthrough,
    check_save,
    positions,
)
from cardkit.testing._scripts import every_coroutine_awaited
from cardkit.testing._trial import ConformanceError, Trial

GAMES = 50
MOVE_LIMIT = 300

_LAST_RESORT = 10_000  # the move limit of one more game, played if no other has ended
_LONG_GAME = 120  # moves; after a longer game, only some positions of the next are checked
_LONG_AFTER_PLENTY = 80  # what counts as long once plenty of positions have been checked
_PLENTY = 1_000
_SCRIPT_COST = 8  # a script is played again at each position, so one counts as this many
_POSITIONS_EACH = 8  # about how many positions are checked in a game after a long one
_THOROUGH_EVERY = 20  # one long game in this many gets the checks that play it all over again
_KERNEL_GAMES_EACH = 10  # these are cheap, so a kernel plays this many for each game asked for


def check_game(
    game: Game[Any, Any, Any],
    games: int = GAMES,
    *,
    seed: int = 1,
    first_game: int = 1,
    deck: Iterable[Hashable] | str | None = None,
    first_cards: Iterable[Hashable] | str | None = None,
    move_limit: int = MOVE_LIMIT,
    progress: Callable[[int], object] | None = None,
) -> None:
    """Test a game by playing it at random, and raise `ConformanceError` at the first fault.

    It checks that the game keeps the protocol's rules: for example, that no card is lost and that
    no view shows a hidden card. The keywords are those of `cardkit.simulate`. Reaching the move
    limit is not a fault. It warns of a check that cannot be made, as for a kernel without Numba.
    ``progress`` is called after each game, with how many have been checked.

    >>> from cardkit import load_game
    >>> check_game(load_game("one-pile", values=5), games=2)
    """
    for gap in run_checks(game, games, seed, first_game, deck, first_cards, move_limit, progress):
        warnings.warn(gap, RuntimeWarning, stacklevel=2)


def run_checks(
    game: Game[Any, Any, Any],
    games: int,
    seed: int,
    first_game: int,
    deck: Iterable[Hashable] | str | None,
    first_cards: Iterable[Hashable] | str | None,
    move_limit: int,
    progress: Callable[[int], object] | None = None,
) -> list[str]:
    """Make every check that can be made, and return the warnings."""
    check_is_game(game)
    numbers = game_numbers(first_game, games)
    whole_number("move_limit", move_limit)
    first = Trial(game, check_seed(seed), numbers.start, None, move_limit)
    with first.testing(rule.RUNS):
        _check_class(first)
    first.order = given_order(game, deck, first_cards)
    has_ended, judged, length, long_games = False, set(), 0, 0
    thorough, positions_checked = [], 0
    cost = _SCRIPT_COST if isinstance(game, Script) else 1
    for done, number in enumerate(numbers, 1):
        trial = attrs.evolve(first, number=number, moves=[])
        long_game = _LONG_GAME if positions_checked < _PLENTY else _LONG_AFTER_PLENTY // cost
        stride = length // _POSITIONS_EACH if length > long_game else 1
        # Random play at a patience can go round in circles, which one long game is enough to try.
        has_ended |= _check_one(trial, stride, skips_circles=stride == 1 and long_games > 0)
        length = len(trial.moves)
        positions_checked += cost * length // stride
        long_games += length > _LONG_GAME
        if length <= _LONG_GAME or long_games % _THOROUGH_EVERY == 1:
            thorough.append(attrs.evolve(first, number=number))
            with trial.testing(rule.SAVES):
                check_save(trial)
            with trial.testing(rule.HOOKS):
                judged.add(check_hooks(trial))
        if progress:
            progress(done)
    if not has_ended and move_limit == MOVE_LIMIT:  # the caller set none, so look further
        move_limit = _LAST_RESORT
        has_ended = _check_to_the_end(attrs.evolve(first, moves=[], move_limit=move_limit))
    check_another_process(thorough[:GAMES])
    with first.testing(rule.KERNEL):
        check_kernels(first, numbers_from(first_game)[: games * _KERNEL_GAMES_EACH])
    if not has_ended:
        first.gaps.add(f"no game ended within {move_limit:,} moves, so no ending was checked")
    if judged == {False}:
        first.gaps.add(
            "the plain search decided no position, so the hooks' verdicts were not checked"
        )
    return sorted(first.gaps)


def _check_to_the_end(trial: Trial) -> bool:
    """Check one long game, and say whether it ended.

    Random play may never get there, as in Gin Rummy, where it hardly ever knocks. So the usual bot
    plays if it can finish the game.
    """
    if offers(trial.game, HasUsualBot):
        sensible = attrs.evolve(trial, by_usual_bot=True)
        with sensible.testing(rule.RUNS):
            *_, (end, _) = positions(sensible)
            if end.outcome() is not None:
                return _check_one(sensible, len(sensible.moves) // _LONG_GAME + 1)
    return _check_one(trial, _LONG_GAME)


def _check_one(trial: Trial, stride: int, *, skips_circles: bool = False) -> bool:
    """Check a game, and say whether it ended."""
    try:
        with every_coroutine_awaited(trial), trial.testing(rule.RUNS):
            return (
                check_playthrough(trial, stride, skips_circles=skips_circles).outcome() is not None
            )
    except ConformanceError:
        if (
            stride > 1 or skips_circles
        ):  # the fault may have begun at a position that was passed over
            _check_one(trial, 1)
        raise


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
