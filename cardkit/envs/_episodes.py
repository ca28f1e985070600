"""The games of a seeded run, played by numbered actions: all that both environments share."""

import operator
import sys
import warnings
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from typing import Any, SupportsIndex, TypeAlias

import attrs
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from cardkit._bots.seating import SeatedBot
from cardkit._bots.turn import Turn
from cardkit._play.deals import deal
from cardkit._play.past import played_again
from cardkit._play.views import scene_of, text_of
from cardkit._primitives.error_text import listed, quoted, whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import choose_seed
from cardkit._protocol import AnyGame, AnyState
from cardkit._protocol.checked_moves import checked_outcome
from cardkit.envs._actions import Actions, Pick
from cardkit.envs._observations import Array, Observe, Observer, worst_payoff

Mask: TypeAlias = NDArray[np.int8]
Policy: TypeAlias = Callable[[Array, Mask], SupportsIndex]

RENDER_MODES = ["ansi", "ansi_list", "human"]


def _mask(actions: Actions, allowed: Sequence[int]) -> Mask:
    """Return a 1 for each of those actions, and a 0 for the rest."""
    mask = np.zeros(len(actions.moves), np.int8)
    for action in allowed:
        mask[action] = 1
    return mask


@attrs.frozen(repr=False, eq=False)
class PolicyBot:
    """A policy, seated as a bot."""

    policy: Policy
    actions: Actions
    observer: Observer

    def __call__(self, turn: Turn[Any, Any], /) -> Any:
        actions, picked = self.actions, list[Hashable]()
        while True:
            legal = actions.numbered(turn.moves, picked)
            seen = self.observer(turn.view, picked)
            action = operator.index(self.policy(seen, _mask(actions, [*legal])))
            if not 0 <= action < len(actions.moves):
                raise ArgumentError(f"{action} is not one of the {len(actions.moves)} actions")
            if picked and action not in legal:
                cards = listed(picked, " ")
                raise ArgumentError(f"action {action} is not allowed after picking {cards}")
            if not isinstance(move := legal.get(action, actions.moves[action]), Pick):
                return move
            picked.append(move.card)

    def __repr__(self) -> str:
        return getattr(self.policy, "__name__", type(self.policy).__name__)


class Episodes:
    """One game after another, dealt as `cardkit.simulate` deals them.

    An environment can pay a reward only for a step. So a game that ends before any agent has
    acted waits for one more step, with action 0 allowed.
    """

    def __init__(
        self, game: AnyGame, observe: Observe | None, move_limit: int, render_mode: str | None
    ) -> None:
        if render_mode in ("rgb_array", "rgb_array_list"):  # Stable-Baselines3 asks by default
            warnings.warn(f"cardkit renders only text, so {render_mode!r} is ignored", stacklevel=3)
            render_mode = None
        if render_mode not in (None, *RENDER_MODES):
            raise ArgumentError(f"render_mode is one of {RENDER_MODES}, not {quoted(render_mode)}")
        self.game, self.actions, self.render_mode = game, Actions(game), render_mode
        self._limit = whole_number("move_limit", move_limit, 1)
        self.observer = Observer(game, observe, self.actions.cards)
        self.seed, self._number = choose_seed(), 0
        self._state: AnyState | None = None
        self._legal: dict[int, object] = {}
        self._picked: list[Hashable] = []  # the cards so far of the group that is being chosen
        self._history: list[object] = []
        self._frames: list[str] = []
        self._least_paid = 0.0  # in any game so far
        self.is_open = False  # whether a step is awaited

    @property
    def state(self) -> AnyState:
        """The true position."""
        if self._state is None:
            raise ResetNeeded("call reset() first, to deal a game")
        return self._state

    @property
    def seat_to_act(self) -> int:
        """The seat whose action is awaited."""
        return self.state.player if self._legal else 0

    def start(self, seed: int | None, bots: Sequence[SeatedBot | None] = ()) -> None:
        """Deal the first game of that seed, or else the next game. Any bots move when they may."""
        if seed is not None:
            self.seed, self._number = choose_seed(seed), 0
        self._number += 1
        self._state, self._chance = deal(self.game, self.seed, self._number)
        self._bots, self._frames, self._picked, self._history = bots, [], [], []
        self._play_on()
        self.is_open = True

    def step(self, action: SupportsIndex) -> bool:
        """Take an action, or the first legal one if it is illegal, and say whether it was.

        So an agent cannot put off a loss by making illegal actions.
        """
        state, number = self.state, operator.index(action)
        if not self.is_open:
            raise ResetNeeded("this game is over: call reset() to deal the next")
        is_illegal = bool(self._legal) and number not in self._legal
        if isinstance(move := self._legal.get(min(self._legal) if is_illegal else number), Pick):
            self._picked.append(move.card)
            self._legal = self.actions.numbered(state.legal_moves(), self._picked)
        elif self._legal:
            state.apply(move, self._chance)
            self._history.append(move)
            self._picked = []
            self._play_on()
        self.is_open = bool(self._legal)
        return is_illegal

    def observation(self, view: object, seat: int) -> Array:
        """Return a seat's view as an array. Only the seat to act is shown the cards picked."""
        is_picking = self._picked and seat == self.seat_to_act
        return self.observer(view, self._picked if is_picking else ())

    def mask(self, *, is_to_act: bool = True) -> Mask:
        """Return the actions that are allowed."""
        return _mask(self.actions, ([*self._legal] or [0]) if self.is_open and is_to_act else [])

    def ending(self) -> tuple[Sequence[float], bool, bool]:
        """Return each seat's reward, and whether the game is terminated, and whether truncated."""
        if self.is_open:
            return [0.0] * self.game.players, False, False
        if (outcome := checked_outcome(self.state)) is None:  # stalling must never pay
            return [min(self._worst_payoff, self._least_paid)] * self.game.players, False, True
        self._least_paid = float(min(self._least_paid, *outcome.payoffs))
        return [float(payoff) for payoff in outcome.payoffs], True, False

    @cached_property
    def _worst_payoff(self) -> float:
        return worst_payoff(self.game)

    def show(self, seat: int) -> None:
        """After a reset or a step, print a seat's table or keep it, if the render mode says so."""
        if self.render_mode == "human":
            self.render(seat)
        elif self.render_mode == "ansi_list":
            self._frames.append(self._text(seat))

    def render(self, seat: int) -> str | list[str] | None:
        """Return or print a seat's table, as the render mode says."""
        text = self._text(seat)
        if self.render_mode == "human":
            sys.stdout.write(f"{text}\n\n")
            return None
        frames, self._frames = self._frames, []
        return frames if self.render_mode == "ansi_list" else text

    def _text(self, seat: int) -> str:
        view = self.state.view(seat)
        return str(scene_of(view) or text_of(view))

    def _play_on(self) -> None:
        """Let the bots move, and note the actions that are legal after them."""
        state, self._legal = self.state, {}
        while len(self._history) < self._limit and (moves := state.legal_moves()):
            if not (bot := self._bots and self._bots[state.player]):
                self._legal = self.actions.numbered(moves, self._picked)
                return
            past = partial(played_again, self.game, self.seed, self._number, None, self._history)
            move = bot.choose(state, moves, self.seed, self._number, len(self._history), past)
            state.apply(move, self._chance)
            self._history.append(move)
