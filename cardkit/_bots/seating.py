"""Finds bots by name, seats them, and checks their moves."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from cardkit._bots.monte_carlo import MonteCarlo
from cardkit._bots.simple import any_of, first_bot, random_bot
from cardkit._bots.turn import Bot, Bots, Samples, Turn
from cardkit._primitives.error_text import choices, counted, located, quoted
from cardkit._primitives.errors import ArgumentError, BotError, IllegalMoveError
from cardkit._primitives.rng import bot_rng
from cardkit._protocol import AnyGame, AnyState, M
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.hooks import HasBots
from cardkit._protocol.offers import offers

_STANDARD: Mapping[str, Bot[Any, Any]] = {
    "first": first_bot,
    "monte-carlo": MonteCarlo(),
    "random": random_bot,
}


@attrs.frozen
class SeatedBot:
    """A bot, with the name that results give it."""

    bot: Bot[Any, Any]
    name: str
    is_named: bool  # whether it was asked for by name, so that a kernel can know what it does

    def identity(self) -> str:
        """Return a text that is the same only for a bot that plays the same."""
        if self.is_named:
            return self.name
        from cardkit._bots.fingerprint import fingerprint

        return fingerprint(self.bot)

    @property
    def is_simple(self) -> bool:
        """Whether it is sure to make a forced move, and so need not be asked."""
        return self.bot is first_bot or self.bot is random_bot

    def choose(self, state: AnyState, moves: Sequence[M], seed: int, game: int, made: int) -> M:
        """Return the bot's move, checked, when ``made`` moves of that game have been made."""
        if self.bot is first_bot:
            return moves[0]
        seat = state.player
        rng = bot_rng(seed, game, seat, made)
        if self.bot is random_bot:  # these two need no view, which is costly to build
            return any_of(moves, rng)
        samples = Samples(state, seat, rng)
        turn = Turn(seat=seat, view=state.view(seat), moves=tuple(moves), rng=rng, sample=samples)
        try:
            move = self.bot(turn)
        except Exception as error:
            where = self._at(seat, made, seed, game)
            raise BotError(f"{where} raised {located(error)}") from error
        finally:
            samples.close()
        try:
            return checked(move, moves)
        except IllegalMoveError as error:
            where = self._at(seat, made, seed, game)
            raise IllegalMoveError(f"{where} broke the rules: {error}") from None

    def _at(self, seat: int, made: int, seed: int, game: int) -> str:
        return f"the bot {self.name} in seat {seat}, at move {made + 1} of {game_at(seed, game)},"


def game_at(seed: int, number: int) -> str:
    """Say which game of which run, so that it can be played again."""
    return f"game {number} with seed {seed}"


def named_bots(game: AnyGame) -> dict[str, Bot[Any, Any]]:
    """Return the bots that this game can be played with, by name."""
    own = game.bots if offers(game, HasBots[Any, Any]) else {}
    return {**own, **_STANDARD}


def find_bot(game: AnyGame, bot: str | Bot[Any, Any]) -> SeatedBot:
    """Look a bot up by name, or put a name to one."""
    if isinstance(bot, str):
        if bot not in (known := named_bots(game)):
            raise ArgumentError(f"there is no bot {quoted(bot)}: {choices(bot, known, 'bots')}")
        return SeatedBot(known[bot], bot, is_named=True)
    if not callable(bot) or isinstance(bot, type):
        raise ArgumentError(f"a bot is a name or a function of a Turn, not {quoted(bot, 80)}")
    return SeatedBot(bot, _name(bot), is_named=False)


def seat_bots(game: AnyGame, bots: Bots[Any, Any]) -> tuple[SeatedBot, ...]:
    """Return a bot for each seat, from one for all of them or one for each."""
    given = list(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots]
    if len(given) not in (1, game.players):
        raise ArgumentError(
            f"{game.name} has {counted(game.players, 'seat')}, but {len(given)} bots were given: "
            "give one for all seats or one for each"
        )
    return tuple(find_bot(game, bot) for bot in given) * (game.players // len(given))


def _name(bot: object) -> str:
    if isinstance(bot, functools.partial):
        return _name(bot.func)
    if attrs.has(type(bot)) and len(text := repr(bot)) <= 60:
        return text
    return getattr(bot, "__name__", type(bot).__name__)
