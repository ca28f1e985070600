"""A game with its bots seated, ready to play any game of a run."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, Self, TypeVar

import attrs

from cardkit._bots.seating import SeatedBot, game_at, seat_bots
from cardkit._bots.turn import Bots
from cardkit._play.deals import check_is_game, deal, given_order, is_whole_deck
from cardkit._play.past import played_again
from cardkit._primitives.error_text import counted, located, whole_number
from cardkit._primitives.errors import BotError, IllegalMoveError, RulesError, UnsupportedGameError
from cardkit._primitives.rng import Rng, choose_seed
from cardkit._protocol import AnyGame, AnyState, Outcome, teams_of
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._state.audience import play_for

R = TypeVar("R")


@attrs.frozen
class Lineup:
    """Everything that decides a run's games, apart from their numbers."""

    game: AnyGame
    bots: tuple[SeatedBot, ...]
    seed: int
    order: tuple[Hashable, ...] | None  # the cards that are dealt first, or all of them
    move_limit: int
    _are_simple: bool = attrs.field(init=False)

    @_are_simple.default
    def _look_at_bots(self) -> bool:
        return all(bot.is_simple for bot in self.bots)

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

    def play(self, number: int, lengths: list[int] | None = None) -> Outcome | None:
        """Play one game, and return its outcome unless it reaches the move limit.

        If it finishes, its number of moves is added to ``lengths``.
        """
        return self.blaming_the_rules(self._play, number, lengths)

    def blaming_the_rules(self, play: Callable[..., R], number: int, *more: object) -> R:
        """Call ``play`` for that game. An error that no bot caused is the game's fault."""
        try:
            return play(number, *more)
        except (BotError, IllegalMoveError, UnsupportedGameError):
            raise
        except Exception as error:
            raise rules_failure(self.game, self.seed, number, error) from error

    def _play(self, number: int, lengths: list[int] | None) -> Outcome | None:
        state, chance = deal(self.game, self.seed, number, self.order)
        return self.finish(state, number, state.apply, chance, 0, lengths)

    def finish(
        self,
        state: AnyState,
        number: int,
        apply: Callable[[Any, Any], object],
        chance: Rng | None,
        made_before: int = 0,
        lengths: list[int] | None = None,
    ) -> Outcome | None:
        """Let the bots play a state to its end. ``apply(move, chance)`` makes each move on it."""
        seed, bots = self.seed, self.bots
        forced = 1 if self._are_simple else 0  # with this many moves, no bot need be asked
        history: list[object] = []  # it is whole unless all the bots are simple, and never ask
        past = None
        play_for(state, "nobody" if forced else "bots")
        if not (forced or made_before):
            past = partial(played_again, self.game, seed, number, self.order, history)
        for made in range(made_before, made_before + self.move_limit):
            if len(moves := state.legal_moves() or ()) > forced:
                move = bots[state.player].choose(state, moves, seed, number, made, past)
                apply(move, chance)
                history.append(move)
            elif moves:
                apply(moves[0], chance)
            else:
                break
        else:
            made = made_before + self.move_limit
        outcome = checked_outcome(state)
        if outcome is not None and len(outcome.scores) != len(bots):
            raise RulesError(f"it has {counted(len(bots), 'seat')} but scored {outcome.scores}")
        if outcome is not None and lengths is not None:
            lengths.append(made)
        return outcome


def sides_of(game: AnyGame) -> tuple[tuple[int, ...], ...]:
    """Return the seats of each side. In a game without teams, every seat is a side."""
    return teams_of(game) or tuple((seat,) for seat in range(game.players))


def rules_failure(game: AnyGame, seed: int, number: int, error: Exception) -> RulesError:
    """Report an exception from a game's code, with what reproduces it."""
    reason = error if isinstance(error, RulesError) else located(error)
    return RulesError(f"{game.name} failed in {game_at(seed, number)}: {reason}")
