"""The checks on what a game may say about a position, apart from its fast paths."""

from typing import Any

from cardkit._primitives.error_text import quoted
from cardkit._primitives.scene import Scene
from cardkit._protocol import AnyState
from cardkit._protocol.hooks import HasBoards, HasBoardText, HasScene
from cardkit._protocol.offers import offers
from cardkit.testing import _trial as rule
from cardkit.testing._positions import move_texts
from cardkit.testing._trial import Trial


def check_descriptions(trial: Trial, state: AnyState) -> None:
    """Check each optional member that the game has, at one position."""
    with trial.testing(rule.BOARDS):
        _check_board(trial, state)
    with trial.testing(rule.SCENES):
        _check_scene(trial, state)


def _check_board(trial: Trial, state: AnyState) -> None:
    game = trial.game
    if not offers(game, HasBoards[Any, Any]):
        return
    if not offers(state, HasBoardText):
        trial.fail(rule.BOARDS, "the game has state_from_board, but its state has no as_board")
    twin = game.state_from_board(text := state.as_board())

    def seen(position: AnyState) -> object:
        views = [trial.snapshot(position.view(seat)) for seat in range(game.players)]
        return views, move_texts(position), position.outcome()

    if not offers(twin, HasBoardText) or twin.as_board() != text or seen(twin) != seen(state):
        trial.fail(rule.BOARDS, f"this one reads back with other views, moves or text:\n{text}")


def _check_scene(trial: Trial, state: AnyState) -> None:
    for view in map(state.view, range(trial.game.players)):
        if offers(view, HasScene) and not isinstance(scene := view.as_scene(), Scene):
            trial.fail(rule.SCENES, f"as_scene gave {quoted(scene)}, not a Scene")
