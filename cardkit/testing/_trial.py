"""One game under test, and the failure that says how to reproduce it."""

import copy
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import attrs

from cardkit._bots.seating import game_at
from cardkit._play.past import played_again
from cardkit._primitives.error_text import located
from cardkit._primitives.errors import CardkitError
from cardkit._protocol import AnyGame, AnyState
from cardkit._state.keys import Snapshots
from cardkit.script._state import ScriptState

RUNS = "the rules run without error"
OPTIONS = "a game is a frozen value"
CARD_TEXT = "unequal cards have unequal text"
CONSERVED = "cards are conserved"
REPEATABLE = "the same seed gives the same game"
UNIQUE_MOVES = "moves are unique"
ASCII_MOVES = "moves are ASCII"
STABLE_MOVES = "moves are stable in order"
ENDING = "there are no legal moves exactly when there is an outcome"
SEATS = "players and scores fit the seats"
IN_PLACE = "apply changes the state in place"
LOOKING = "looking at a state does not change it"
COPIES = "copies are independent"
FROZEN_VIEWS = "views are frozen values"
SECRET_VIEWS = "no view reveals a hidden card"
SECRET_MOVES = "no legal move reveals a hidden card"
SECRET_EARLY_MOVES = "no move that is offered early reveals a hidden card"
SECRET_TURN = "whose turn it is reveals no hidden card"
SECRET_TOLD = "no secret is announced"
SECRET_PILE = "no secret lies in the open"
SECRET_FIELD = "no field keeps a secret"
SAVES = "saves round-trip"
KNOWLEDGE_IS_TRUE = "the true position fits what a seat knows"
KNOWLEDGE_IS_FAIR = "what a seat knows reveals no hidden card"
TOLD = "nothing that a seat is told reveals a hidden card"
SAMPLES = "bots can guess at the hidden cards"
HANDS = "payoffs between hands fit the seats"
ALL_MOVES = "all possible moves are listed, once each"
USUAL_BOT = "the usual bot makes legal moves"
BOARDS = "a board reads back as the same position"
SCENES = "a view's scene can be drawn"
KERNEL = "the kernel agrees with the rules"
HOOKS = "the search hooks agree with the rules"


class ConformanceError(CardkitError, AssertionError):
    """The error that `check_game` raises when a game breaks one of the protocol's rules."""

    __module__ = "cardkit.testing"

    rule: str
    """The rule that was broken, such as "cards are conserved"."""
    seed: int
    """The seed of the game in which the rule was broken."""
    game_number: int
    """The number of the game in which the rule was broken."""
    moves: tuple[str, ...]
    """The moves that lead from the deal to the fault."""


@attrs.define
class Trial:
    """One seeded game, and the moves made in it so far."""

    game: AnyGame
    seed: int
    number: int
    order: tuple[Hashable, ...] | None
    move_limit: int
    by_usual_bot: bool = False  # or else it is played at random
    moves: list[Any] = attrs.Factory(list)
    snapshots: Snapshots = attrs.Factory(Snapshots)
    gaps: set[str] = attrs.Factory(set)  # checks that could not be made, in the whole run
    all_moves: Counter[str] = attrs.Factory(Counter)  # shared too, so that they are listed once

    def snapshot(self, value: object) -> Any:
        """Return something that stays equal to what a state or a view is now."""
        # A copy of a script's state is only its record, which is quick to make and to compare.
        return copy.copy(value) if isinstance(value, ScriptState) else self.snapshots(value)

    def past(self) -> Iterator[tuple[AnyState, object]]:
        """Play the game again, up to the latest move."""
        return played_again(self.game, self.seed, self.number, self.order, self.moves)

    def fail(self, rule: str, detail: str) -> NoReturn:
        """Report a broken rule."""
        deck, moves = " and the deck given" if self.order else "", ", ".join(map(str, self.moves))
        when = f"after the moves: {moves}" if self.moves else "straight after the deal"
        error = ConformanceError(
            f"{self.game.name} breaks the rule that {rule}: {detail}\n"
            f"To reproduce: {game_at(self.seed, self.number)}{deck}, {when}"
        )
        error.rule, error.seed, error.game_number = rule, self.seed, self.number
        error.moves = tuple(map(str, self.moves))
        raise error

    @contextmanager
    def testing(self, rule: str) -> Iterator[None]:
        """Count any exception from the game's code as a breach of this rule."""
        try:
            yield
        except ConformanceError:
            raise
        except Exception as error:
            self.fail(rule, located(error))
