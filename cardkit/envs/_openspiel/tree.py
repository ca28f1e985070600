"""A game's tree, with a node for each card that chance deals and each action that a seat takes.

It grows as it is visited, by running the rules with blank cards. Nodes never change, so copying a
state of OpenSpiel costs nothing, and an algorithm that goes over the tree again runs no rules.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from cardkit._bots.turn import Past
from cardkit._primitives.errors import RulesError, UnsupportedGameError
from cardkit._primitives.rng import Rng
from cardkit._protocol import AnyGame, AnyState
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._protocol.many_moves import frozen
from cardkit._state.blank_dealer import BlankDealer, Branch, Fork, StartAgainError, Step
from cardkit._state.copies import copy_state
from cardkit._state.positions import Position
from cardkit.envs._actions import Actions, Pick
from cardkit.envs._openspiel.knowledge import Memory, Sight, sight

CHANCE, TERMINAL = -1, -4  # OpenSpiel's numbers for these players
_ROOM = 200_000_000  # about how many bytes of nodes are kept; any others are made on each visit
_NODE = 1_500  # about how many bytes a node takes, apart from its position and its texts
# A game is large if the numbers of actions along one line of play multiply to more than this.
# No other game can have more endings than this, so a walk over its whole tree is bounded.
_MOST_WAYS = 2_000_000


class Bounds(NamedTuple):
    """The keywords of `openspiel_game`."""

    min_payoff: float
    max_payoff: float
    payoff_sum: float | None
    max_length: int
    max_roll: int


class Node:
    """A point at which chance or a seat acts, or at which the game is over."""

    __slots__ = (
        "actions",
        "chances",
        "children",
        "is_card",
        "length",
        "memories",
        "moves",
        "payoffs",
        "picked",
        "player",
        "position",
        "step",
    )

    def __init__(self, player: int, position: Any, memories: Sequence[Memory], length: int) -> None:
        self.player, self.memories, self.length = player, memories, length
        self.position: Position = position
        self.chances = 0  # how many chance nodes lead here, as ``length`` counts seats' actions
        self.actions: dict[int, Any] = {}  # in order: each is a move, a Pick or a Branch
        self.children: dict[int, Node] = {}
        self.payoffs: Sequence[float] = ()
        self.moves: Sequence[Any] = ()  # a seat's legal moves
        self.picked: tuple[Hashable, ...] = ()  # the cards that it has picked for a group
        self.step: Any = None  # the deal or move that is waiting for chance
        self.is_card = False  # whether chance gives a card, and not a number

    def information(self, seat: int) -> str:
        """Return a seat's information state."""
        text = str(self.memories[seat]) if self.memories else f"seat {seat}"
        if self.picked and seat == self.player:
            text += f"\npicked {' '.join(map(str, self.picked))} | {list(self.actions)}"
        return text

    def __deepcopy__(self, memo: object) -> Node:
        return self


class Tree:
    """The nodes of one game."""

    def __init__(self, game: AnyGame, bounds: Bounds) -> None:
        self.game, self.bounds, self.actions = game, bounds, Actions(game)
        self._dealer, self._room = BlankDealer(game.deck()), _ROOM
        self.cards = self._dealer.codes.cards
        # OpenSpiel takes one bound for both the seats' actions and the chance nodes.
        self.longest = max(bounds.max_length, len(game.deck()))
        self._steps: dict[str, Step] = {}  # the dealer remembers its runs by the step object
        self._misfit = ""  # why the dealer can no longer be trusted
        self.root = self._reach(Node(CHANCE, self._dealer.start, (), 0), self._deal)

    def child(self, node: Node, action: int) -> Node:
        """Return the node that one of a node's actions leads to."""
        if child := node.children.get(action):
            return child
        if node.player == CHANCE:
            child = self._reach(node, node.step, node.actions[action])
        elif isinstance(move := node.actions[action], Pick):
            child = self.picking(node, move.card)
        else:
            step = self._steps.setdefault(str(move), functools.partial(self._apply, move))
            child = self._reach(node, step)
        if child.player >= 0 and child.length >= self.bounds.max_length:
            raise self._refusal(
                f"it can go on for more than max_length, which is {self.bounds.max_length:,} "
                "actions. Give a larger one, or rules under which every game ends"
            )
        child.chances = node.chances + (node.player == CHANCE)
        if child.player == CHANCE and child.chances >= self.longest:
            raise self._refusal(
                f"chance can deal or roll more than {self.longest:,} times, which max_length "
                "limits too. Give a larger one"
            )
        if self._room > 0:
            node.children[action] = child
            texts = (len(text) for memory in child.memories for text in (memory.line, *memory.view))
            self._room -= _NODE + 8 * len(node.position.leaves) + sum(texts)
        return child

    def decision(self, node: Node, moves: Sequence[Any], picked: tuple[Hashable, ...] = ()) -> Node:
        """Give a seat's node its actions."""
        node.moves, node.picked = moves, picked
        node.actions = dict(self._in_order(moves, picked))
        return node

    def picking(self, node: Node, card: Hashable) -> Node:
        """Return the node at which the seat has picked one more card for a group."""
        child = Node(node.player, node.position, node.memories, node.length + 1)
        return self.decision(child, node.moves, (*node.picked, card))

    def _in_order(self, moves: Sequence[Any], picked: tuple[Hashable, ...]) -> Iterator[Any]:
        """Yield the actions. A group's cards are picked in the order of their numbers.

        So a group is made in only one way, and a seat that recalls its moves recalls its actions.
        """
        first = self.actions.cards.index(picked[-1]) if picked else 0
        for action, move in sorted(self.actions.numbered(moves, picked).items()):
            if not isinstance(move, Pick) or (
                move.card in self.actions.cards[first:]
                and any(self._in_order(moves, (*picked, move.card)))
            ):
                yield action, move

    def _deal(self, deck: Any, rng: Rng) -> tuple[AnyState, object]:
        return (state := self.game.deal(deck, rng)), self._shown(state, None)

    def _apply(self, move: object, state: AnyState, rng: Rng) -> tuple[AnyState, object]:
        mover = state.player
        state.apply(move, rng)
        return state, self._shown(state, (mover, move))

    def _shown(self, state: AnyState, made: tuple[int, object] | None) -> object:
        seats = range(self.game.players)
        sights = [sight(self.game, self.actions, state, seat, made) for seat in seats]
        if moves := state.legal_moves():
            return sights, state.player, frozen(moves)
        outcome: Any = checked_outcome(state)
        return sights, TERMINAL, [float(payoff) for payoff in outcome.payoffs]

    def _reach(self, node: Node, step: Step, *branch: Branch) -> Node:
        """Run a step from a node, until it ends or needs chance."""
        length = node.length + (node.player != CHANCE)
        found = self._attempt(node.position, step, *branch)
        while isinstance(found, Fork) and len(found.branches) == 1:
            found = self._attempt(node.position, step, *found.branches)
        if isinstance(found, Fork):
            if not found.is_card and len(found.branches) > self.bounds.max_roll:
                roll = len(found.branches)
                raise self._refusal(f"it calls randrange({roll}). Give max_roll={roll} or more")
            child = Node(CHANCE, node.position, node.memories, length)
            child.actions = {branch.value: branch for branch in sorted(found.branches)}
            child.step, child.is_card = step, found.is_card
            return child
        sights: Sequence[Sight]
        sights, player, rest = found.shown
        earlier: Sequence[Memory | None] = node.memories or [None for _ in sights]
        child = Node(player, found.position, [*map(Memory, earlier, sights)], length)
        if player != TERMINAL:
            return self.decision(child, rest)
        child.payoffs = self._checked(rest)
        return child

    def _attempt(self, position: Position, step: Step, *branch: Branch) -> Any:
        try:
            if not self._misfit:
                return self._dealer.attempt(position, step, *branch)
        except StartAgainError as error:
            self._misfit = str(error)
        raise self._refusal(self._misfit)

    def _checked(self, payoffs: list[float]) -> list[float]:
        least, most, total, _, _ = self.bounds
        if len(payoffs) != self.game.players:
            raise RulesError(f"{self.game.name} has {self.game.players} seats, but paid {payoffs}")
        if not all(least <= payoff <= most for payoff in payoffs):
            bounds = f"min_payoff and max_payoff are {least:g} and {most:g}"
            raise self._refusal(f"it can pay {payoffs}, but {bounds}")
        if total is not None and not math.isclose(math.fsum(payoffs), total, abs_tol=1e-9):
            raise self._refusal(f"it can pay {payoffs}, but payoff_sum is {total:g}")
        return payoffs

    def _refusal(self, reason: str) -> UnsupportedGameError:
        return UnsupportedGameError(f"{self.game.name} does not fit OpenSpiel: {reason}")

    def histories(self) -> dict[str, tuple[int, ...]] | None:
        """Return actions that lead to each information state, or ``None`` if the game is large."""
        found: dict[str, tuple[int, ...]] = {}
        waiting: list[tuple[Node, tuple[int, ...], int]] = [(self.root, (), 1)]
        while waiting:
            node, history, ways = waiting.pop()
            if (ways := ways * len(node.actions)) > _MOST_WAYS:
                return None
            if node.player >= 0:
                found.setdefault(node.information(node.player), history)
            waiting += [(self.child(node, a), (*history, a), ways) for a in node.actions]
        return found

    def real_state(self, node: Node) -> AnyState:
        """Return the state at a seat's node, with any cards in the places that no one has seen."""
        found = self._attempt(node.position, _look_at_all)
        while isinstance(found, Fork):
            found = self._attempt(node.position, _look_at_all, found.branches[0])
        state: AnyState = copy_state(found.shown)
        return state

    def past(self, history: Sequence[int]) -> Past:
        """Return the positions and moves that these actions went through."""

        def positions() -> Iterator[tuple[AnyState, Any]]:
            node, move = self.root, None
            for action in *history, None:
                if node.player != CHANCE and not node.picked:
                    yield self.real_state(node), move
                if action is not None:
                    move = move if node.player == CHANCE else node.actions[action]
                    node = self.child(node, action)

        return positions


def _look_at_all(state: AnyState, rng: Rng) -> tuple[None, AnyState]:
    return None, state
