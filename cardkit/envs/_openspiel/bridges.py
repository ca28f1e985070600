"""A policy of OpenSpiel as a bot, and a bot as a policy."""

from __future__ import annotations

import math
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

import pyspiel
from open_spiel.python.policy import Policy

from cardkit._bots.seating import find_bot
from cardkit._bots.turn import Bot, Turn
from cardkit._primitives.errors import ArgumentError, UnsupportedGameError
from cardkit._primitives.rng import Rng, SeededRng
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.groups import Group
from cardkit._state.hidden_cards import Samples
from cardkit.envs._actions import Pick
from cardkit.envs._openspiel.game import SpielGame, SpielState, state_after
from cardkit.envs._openspiel.knowledge import Memory, Sight, remembered
from cardkit.envs._openspiel.tree import Node

_UNKNOWN = Memory(None, Sight("", (), ""))  # what a bot knows of another seat's memory


class PolicyBot:
    """The bot that `bot_from_policy` returns."""

    def __init__(self, game: SpielGame, policy: Any) -> None:
        self._game, self._policy = game, None  # the policy is kept only if it cannot be copied
        self._table: dict[str, dict[int, float]] = {}  # each action's chance, by information state
        if isinstance(policy, pyspiel.TabularPolicy):
            self._table = {known: dict(each) for known, each in policy.policy_table().items()}
        elif (histories := game.tree.histories()) is not None:
            for known, history in histories.items():
                with suppress(KeyError, pyspiel.SpielError):  # it may be for only one seat
                    self._table[known] = dict(
                        policy.action_probabilities(state_after(game, history))
                    )
        elif isinstance(policy, pyspiel.Policy):  # it would crash Python once its solver is freed
            raise UnsupportedGameError(
                f"{game.tree.game.name} is too large for a compiled policy to be copied. Give a "
                "pyspiel.TabularPolicy, or a policy from open_spiel.python.algorithms"
            )
        else:
            self._policy = policy

    def __call__(self, turn: Turn[Any, Any], /) -> Any:
        """Choose a move, with an action for each of its cards if it is a group."""
        tree = self._game.tree
        if turn._past is None:
            raise UnsupportedGameError(
                "a bot that is made from a policy needs the history of its seat, which it does "
                "not get in another bot's playouts, in a hint out of turn or in exact odds"
            )
        memories = [_UNKNOWN] * tree.game.players
        memories[turn.seat] = remembered(tree.game, tree.actions, turn._past, turn.seat)
        node = tree.decision(Node(turn.seat, None, memories, 0), turn.moves)  # it has no position
        while isinstance(move := node.actions[self._action(node, turn.rng)], Pick):
            node = tree.picking(node, move.card)
        return move

    def _action(self, node: Node, rng: Rng) -> int:
        chances = self._table.get(node.information(node.player))
        if self._policy is not None:
            with suppress(KeyError):
                chances = dict(self._policy.action_probabilities(SpielState(self._game, node)))
        if not chances:
            raise UnsupportedGameError(
                f"the policy does not cover this position of seat {node.player}. Either it left "
                f"the position or the seat out, or this game is not {self._game.tree.game!r}"
            )
        weights = [float(chances.get(action, 0)) for action in node.actions]
        if min(weights) < 0 or not math.isclose(math.fsum(weights), 1, abs_tol=1e-4):
            legal = list(node.actions)
            raise ArgumentError(f"the policy's chances of {legal} do not add up to 1: {chances}")
        totals = list(accumulate(weights))
        drawn = rng.randrange(2**32) / 2**32 * totals[-1]
        return next(a for a, total in zip(node.actions, totals, strict=True) if drawn < total)


class BotPolicy(Policy):  # type: ignore[misc]
    """The policy that `policy_from_bot` returns."""

    def __init__(self, game: SpielGame, bot: str | Bot[Any, Any], tries: int, seed: int) -> None:
        super().__init__(game, list(range(game.num_players())))
        self._bot, self._tries, self._seed = find_bot(game.tree.game, bot), tries, seed
        self._chances: dict[str, dict[Any, float]] = {}  # of each move, by information state

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        """Return the chance that the bot takes each legal action."""
        node = state.node
        if node.player < 0 or player_id not in (None, node.player):
            return {}
        if (known := str(node.memories[node.player])) not in self._chances:
            self._chances[known] = self._chances_of_moves(state, zlib.crc32(known.encode()))
        weights = dict.fromkeys(node.actions, 0.0)
        for move, chance in self._chances[known].items():
            if (action := self._towards(move, node)) is not None:
                weights[action] += chance
        if not (total := math.fsum(weights.values())):  # the bot never picks those cards
            return dict.fromkeys(weights, 1 / len(weights))
        return {action: weight / total for action, weight in weights.items()}

    def _towards(self, move: object, node: Node) -> int | None:
        """Return the next action of a move, or ``None`` if the cards picked are not its own."""
        order, count = self.game.tree.actions.cards.index, len(node.picked)
        cards = tuple(sorted(move.cards, key=order)) if isinstance(move, Group) else ()
        if cards[:count] != node.picked:
            return None
        text = str(Pick(cards[count]) if cards[count:] else move)
        return next(action for action, does in node.actions.items() if str(does) == text)

    def _chances_of_moves(self, spiel_state: SpielState, stream: int) -> dict[Any, float]:
        tree, node = self.game.tree, spiel_state.node
        if node.position is None:
            raise UnsupportedGameError("this policy is made from a bot: seat that bot itself")
        state, seat, past = tree.real_state(node), node.player, tree.past(spiel_state.history())

        def ask(rng: Rng) -> Any:
            turn = Turn(
                seat=seat,
                view=state.view(seat),
                moves=node.moves,
                rng=rng,
                sample=Samples(state, seat, rng),
                usual=self._bot.usual,
                past=past,
            )
            return checked(self._bot.bot(turn), node.moves)

        try:
            answers = list(_every_way(ask, self._tries))
        except _TooManyWays:
            rngs = (SeededRng(self._seed, number + 1, stream) for number in range(self._tries))
            answers = [(ask(rng), 1 / self._tries) for rng in rngs]
        chances = defaultdict[Any, float](float)
        for move, chance in answers:
            chances[move] += chance
        return chances


class _TooManyWays(BaseException):
    """Stops a bot. It is no ``Exception``, so that the bot is unlikely to catch it."""


class _Rolls:
    """A generator that gives some set numbers, and then zeros. It notes what it was asked for."""

    def __init__(self, values: list[int], most_ways: int) -> None:
        self.values, self.stops, self._most_ways = values, list[int](), most_ways

    def randrange(self, stop: int, /) -> int:
        self.stops.append(stop)
        if math.prod(self.stops) > self._most_ways:
            raise _TooManyWays
        self.values += [0] * (len(self.stops) - len(self.values))
        return self.values[len(self.stops) - 1]


def _every_way(ask: Callable[[Rng], Any], most: int) -> Iterator[tuple[Any, float]]:
    """Yield the answer for each way that the random numbers can fall, with its chance."""
    values: list[int] = []
    while True:
        answer = ask(rolls := _Rolls(values, most))
        yield answer, 1 / math.prod(rolls.stops)
        while values and values[-1] + 1 == rolls.stops[len(values) - 1]:
            values.pop()
        if not values:
            return
        values[-1] += 1
