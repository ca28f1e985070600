"""A game with its bots seated, ready to play any game of a run."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, Self, TypeVar

import attrs

from cardkit._bots.seating import SeatedBot, game_at, seat_bots
from cardkit._bots.simple import random_bot
from cardkit._bots.turn import Bots
from cardkit._play.deals import check_is_game, deal, given_order, is_whole_deck
from cardkit._play.past import played_again
from cardkit._primitives.error_text import counted, located, whole_number
from cardkit._primitives.errors import BotError, IllegalMoveError, RulesError, UnsupportedGameError
from cardkit._primitives.rng import bot_draws, choose_seed
from cardkit._protocol import AnyGame, AnyState, Outcome, teams_of
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._state.audience import Nobody, play_for

R = TypeVar("R")


@attrs.frozen
class Lineup:
    """Everything that decides a run's games, apart from their numbers."""

    game: AnyGame
    bots: tuple[SeatedBot, ...]
    seed: int
    order: tuple[Hashable, ...] | None  # the cards that are dealt first, or all of them
    move_limit: int
    _are_random: tuple[bool, ...] = attrs.field(init=False)  # empty unless all the bots are simple

    @_are_random.default
    def _look_at_bots(self) -> tuple[bool, ...]:
        are_simple = all(seated.is_simple for seated in self.bots)
        return tuple(seated.bot is random_bot for seated in self.bots if are_simple)

    @classmethod
    def set(
        cls,
        game: AnyGame,
        bots: Bots[Any, Any],
        seed: int | None,
        deck: Iterable[Hashable] | str | None,
        move_limit: int,
        first_cards: Iterable[Hashable] | str | None = None,
    ) -> Self:
        """Check a caller's arguments, and seat the bots."""
        check_is_game(game)
        limit = whole_number("move_limit", move_limit)
        return cls(
            game,
            seat_bots(game, bots),
            choose_seed(seed),
            given_order(game, deck, first_cards),
            limit,
        )

    @property
    def is_one_deal(self) -> bool:
        """Whether the whole deck was given, so that nothing is shuffled."""
        return is_whole_deck(self.game, self.order)

    def play(self, number: int) -> Outcome | None:
        """Play one game, and return its outcome unless it reaches the move limit."""
        return self.play_each([number])[0]

    def play_each(
        self, numbers: Iterable[int], lengths: list[int] | None = None
    ) -> list[Outcome | None]:
        """Play some games. The number of moves of each that finishes is added to ``lengths``."""
        finished = None

        def play(number: int) -> Outcome | None:
            nonlocal finished
            state, chance = deal(self.game, self.seed, number, self.order, finished)
            outcome = self.finish(state, number, chance, lengths=lengths)
            finished = outcome and state
            return outcome

        return [self.blaming_the_rules(play, number) for number in numbers]

    def blaming_the_rules(self, play: Callable[[int], R], number: int) -> R:
        """Call ``play`` for that game. An error that no bot caused is the game's fault."""
        try:
            return play(number)
        except (BotError, IllegalMoveError, UnsupportedGameError):
            raise
        except Exception as error:
            raise rules_failure(self.game, self.seed, number, error) from error

    def finish(
        self,
        state: AnyState,
        number: int,
        chance: Any,
        made_before: int = 0,
        *,
        apply: Callable[[Any, Any], object] | None = None,
        lengths: list[int] | None = None,
    ) -> Outcome | None:
        """Let the bots play a state to its end. It cannot be viewed afterwards.

        If it is a session's state, give ``apply(move, chance)`` to make each move in the session.
        """
        seed, bots, pick = self.seed, self.bots, self._picker(number)
        turns = iter(range(made_before, last := made_before + self.move_limit))
        history: list[object] = []
        past = None
        if not (pick or made_before):
            past = partial(played_again, self.game, seed, number, self.order, history)
        if apply is None:
            play_for(state, Nobody(turns, pick) if pick else "bots")
            apply = state.apply
        for made in turns:
            if not (moves := state.legal_moves()):
                break
            if pick is None:
                history.append(bots[state.player].choose(state, moves, seed, number, made, past))
                apply(history[-1], chance)
            elif len(moves) == 1:
                apply(moves[0], chance)
            else:
                apply(moves[pick(state.player, made, len(moves))], chance)
        else:
            made = last
        outcome = checked_outcome(state)
        if outcome is not None and len(outcome.scores) != len(bots):
            raise RulesError(f"it has {counted(len(bots), 'seat')} but scored {outcome.scores}")
        if outcome is not None and lengths is not None:
            lengths.append(made)
        return outcome

    def _picker(self, number: int) -> Callable[[int, int, int], int] | None:
        """If all the bots are simple, return the function that picks their moves for `Nobody`."""
        if not (are_random := self._are_random):
            return None
        draw = bot_draws(self.seed, number)
        if all(are_random):
            return draw
        return lambda seat, made, count: draw(seat, made, count) if are_random[seat] else 0


def sides_of(game: AnyGame) -> tuple[tuple[int, ...], ...]:
    """Return the seats of each side. In a game without teams, every seat is a side."""
    return teams_of(game) or tuple((seat,) for seat in range(game.players))


def rules_failure(game: AnyGame, seed: int, number: int, error: Exception) -> RulesError:
    """Report an exception from a game's code, with what reproduces it."""
    reason = error if isinstance(error, RulesError) else located(error)
    return RulesError(f"{game.name} failed in {game_at(seed, number)}: {reason}")
