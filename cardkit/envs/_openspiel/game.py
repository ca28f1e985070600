"""The classes that OpenSpiel asks of a game that is written in Python."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pyspiel

from cardkit._primitives.errors import ArgumentError, IllegalMoveError
from cardkit._protocol import AnyGame
from cardkit._protocol.offers import title_of
from cardkit.envs._openspiel.tree import CHANCE, TERMINAL, Bounds, Node, Tree


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A cardkit game, as OpenSpiel sees it."""

    def __init__(self, game: AnyGame, bounds: Bounds) -> None:
        tree, kinds = Tree(game, bounds), pyspiel.GameType
        utilities = {None: kinds.Utility.GENERAL_SUM, 0.0: kinds.Utility.ZERO_SUM}
        kind = pyspiel.GameType(
            short_name=f"cardkit_{game.name.replace('-', '_')}",
            long_name=title_of(game),
            dynamics=kinds.Dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kinds.Information.IMPERFECT_INFORMATION,
            utility=utilities.get(bounds.payoff_sum, kinds.Utility.CONSTANT_SUM),
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=game.players,
            min_num_players=game.players,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=False,
        )
        info = pyspiel.GameInfo(
            num_distinct_actions=len(tree.actions.moves),
            max_chance_outcomes=max(len(tree.cards), bounds.max_roll),
            num_players=game.players,
            min_utility=bounds.min_payoff,
            max_utility=bounds.max_payoff,
            utility_sum=bounds.payoff_sum,
            max_game_length=tree.longest,
        )
        super().__init__(kind, info, {})
        self.tree = tree

    def new_initial_state(self) -> SpielState:
        """Return the state before the deal."""
        return SpielState(self, self.tree.root)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        """Return what writes a seat's information state, or else its latest view."""
        if params:
            raise ArgumentError(f"the observer of a cardkit game takes no parameters, not {params}")
        if iig_obs_type is None:
            return _Observer(has_recall=False)
        is_one_seats = iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not (is_one_seats and iig_obs_type.public_info):
            raise ArgumentError("a cardkit game can be observed only as one of its seats sees it")
        return _Observer(has_recall=iig_obs_type.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.tree.game, self.tree.bounds)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A node of the game's tree."""

    def __init__(self, game: SpielGame, node: Node) -> None:
        super().__init__(game)
        self.node = node

    def current_player(self) -> int:
        """Return the seat to act, or OpenSpiel's number for chance or for a finished game."""
        return self.node.player

    def is_terminal(self) -> bool:
        """Say whether the game is over."""
        return self.node.player == TERMINAL

    def returns(self) -> list[float]:
        """Return each seat's payoff, which is 0 until the end."""
        return list(self.node.payoffs) or [0.0] * self.num_players()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return each card or number that chance can give, with its probability."""
        return [(action, float(branch.chance)) for action, branch in self.node.actions.items()]

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.node.actions)

    def _apply_action(self, action: int) -> None:
        if self.node.position is None:
            raise IllegalMoveError(
                "a bot's policy sees only what its seat knows, so cannot play on"
            )
        if action not in self.node.actions:
            raise IllegalMoveError(f"the legal actions are {list(self.node.actions)}, not {action}")
        self.node = self.get_game().tree.child(self.node, action)

    def _action_to_string(self, player: int, action: int) -> str:
        tree = self.get_game().tree
        if player != CHANCE:
            return str(tree.actions.moves[action])
        return f"deal {tree.cards[action]}" if self.node.is_card else f"roll {action}"

    def __str__(self) -> str:
        views = (" ".join(memory.view) for memory in self.node.memories)
        return "\n".join([f"actions {self.history()}", *views])

    def __reduce__(self) -> tuple[Any, ...]:
        return state_after, (self.get_game(), self.history())


def state_after(game: SpielGame, history: Sequence[int]) -> SpielState:
    """Return the state that some actions lead to."""
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    """OpenSpiel's interface for an observer that has a text and no tensor."""

    tensor = None

    def __init__(self, *, has_recall: bool) -> None:
        self._has_recall, self.dict = has_recall, dict[str, Any]()

    def set_from(self, state: SpielState, player: int) -> None:
        """Fill in the tensor, of which there is none."""

    def string_from(self, state: SpielState, player: int) -> str:
        """Return the seat's information state, or its latest view."""
        node = state.node
        if self._has_recall:
            return node.information(player)
        picked = map(str, node.picked if player == node.player else ())
        return " ".join([*node.memories[player].view, *picked]) if node.memories else ""
