"""Finds bots by name, seats them, and checks their moves."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import attrs

from cardkit._bots.monte_carlo import MonteCarlo
from cardkit._bots.search import Search
from cardkit._bots.simple import first_bot, random_bot
from cardkit._bots.turn import Bot, Bots, Past, Turn
from cardkit._primitives.error_text import choices, counted, located, quoted, whole_number
from cardkit._primitives.errors import (
    ArgumentError,
    BotError,
    IllegalMoveError,
    NoSampleError,
    RulesError,
    UnsupportedGameError,
)
from cardkit._primitives.rng import bot_rng
from cardkit._protocol import AnyGame, AnyState, M
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.hooks import HasBots, HasUsualBot
from cardkit._protocol.many_moves import frozen
from cardkit._protocol.offers import offers
from cardkit._state.audience import view_for_bot
from cardkit._state.hidden_cards import Samples

# A game cannot replace these, so a kernel that goes by bots' names can rely on what they do.
_FIXED: Mapping[str, Bot[Any, Any]] = {
    "first": first_bot,
    "monte-carlo": MonteCarlo(),
    "random": random_bot,
}
_REPLACEABLE: Mapping[str, Bot[Any, Any]] = {"search": Search()}


@attrs.frozen
class SeatedBot:
    """A bot, with the name that results give it."""

    bot: Bot[Any, Any]
    name: str
    is_known_by_name: bool  # whether the name alone tells the game's kernel what it does
    usual: Bot[Any, Any] | None = None  # the game's usual bot, which this one may consult

    @property
    def is_simple(self) -> bool:
        """Whether it is sure to make a forced move, and so need not be asked."""
        return self.bot is first_bot or self.bot is random_bot

    def choose(
        self,
        state: AnyState,
        moves: Sequence[M],
        seed: int,
        game: int,
        made: int,
        past: Past | None = None,
    ) -> M:
        """Return the bot's move, checked, when ``made`` moves of that game have been made."""
        if self.bot is first_bot:
            return moves[0]
        if self.bot is random_bot:  # these two need no view, which is costly to build
            return moves[bot_rng(seed, game, state.player, made).randrange(len(moves))]
        return self.advise(state, moves, seed, game, made, past)[0]

    def advise(
        self,
        state: AnyState,
        moves: Sequence[M],
        seed: int,
        game: int,
        made: int,
        past: Past | None = None,
    ) -> tuple[M, str]:
        """Return the move that `choose` would, with the bot's remark on it or else ``""``."""
        seat = state.player
        rng = bot_rng(seed, game, seat, made)
        samples = Samples(state, seat, rng)
        turn = Turn(
            seat=seat,
            view=view_for_bot(state, seat),
            moves=frozen(moves),
            rng=rng,
            sample=samples,
            usual=self.usual,
            past=past,
        )
        try:
            move = self.bot(turn)
        except NoSampleError:
            move = self._without_samples(turn)
        except UnsupportedGameError:  # no bug in the bot: it says why it cannot play here
            raise
        except Exception as error:
            where = self._at(seat, made, seed, game)
            raise BotError(f"{where} raised {located(error)}") from error
        finally:
            samples.close()
        try:
            return checked(move, moves), "".join(turn._remarks[-1:])
        except IllegalMoveError as error:
            where = self._at(seat, made, seed, game)
            raise IllegalMoveError(f"{where} broke the rules: {error}") from None

    def _without_samples(self, turn: Turn[M, Any]) -> M:
        """Return the usual bot's move or, if that needs samples too, a random one."""
        with suppress(NoSampleError):
            if self.usual and self.usual is not self.bot:
                usual: M = self.usual(turn)
                return usual
        return random_bot(turn)

    def _at(self, seat: int, made: int, seed: int, game: int) -> str:
        return f"the bot {self.name} in seat {seat}, at move {made + 1} of {game_at(seed, game)},"


def game_at(seed: int, number: int) -> str:
    """Say which game of which run, so that it can be played again."""
    return f"game {number} with seed {seed}"


def named_bots(game: AnyGame) -> dict[str, Bot[Any, Any]]:
    """Return the bots that this game can be played with, by name."""
    own = _own_bots(game)
    if taken := sorted(own.keys() & _FIXED.keys()):
        raise RulesError(f"{game.name} cannot replace cardkit's bot {taken[0]}: use another name")
    return {**_REPLACEABLE, **own, **_FIXED}


def offered_bots(game: AnyGame) -> dict[str, Bot[Any, Any]]:
    """Return the bots to offer a player: all but those that say that they cannot run here."""
    bots = named_bots(game).items()
    return {name: bot for name, bot in bots if getattr(bot, "can_run", True) is not False}


def _own_bots(game: AnyGame) -> Mapping[str, Bot[Any, Any]]:
    return game.bots if offers(game, HasBots[Any, Any]) else {}


def usual_bot(game: AnyGame) -> str:
    """Return the name of the game's usual bot."""
    name = game.usual_bot if offers(game, HasUsualBot) else "random"
    if name not in named_bots(game):
        raise RulesError(
            f"usual_bot must be the name of one of the bots of {game.name}, not {quoted(name)}"
        )
    return name


def find_bot(game: AnyGame, bot: str | Bot[Any, Any]) -> SeatedBot:
    """Look a bot up by a name such as ``search`` or ``search:500``, or put a name to one."""
    known = named_bots(game)
    usual: Bot[Any, Any] | None = known[usual_bot(game)]
    if usual is random_bot or isinstance(usual, Search | MonteCarlo):
        usual = None  # too weak to defer to, or too slow to play out with
    if not isinstance(bot, str):
        if not callable(bot) or isinstance(bot, type):
            raise ArgumentError(f"a bot is a name or a function of a Turn, not {quoted(bot, 80)}")
        return SeatedBot(bot, _name(bot), False, usual)
    if bot in known:
        return SeatedBot(known[bot], bot, bot in _FIXED or bot in _own_bots(game), usual)
    name, _, effort = bot.rpartition(":")
    if name not in known:
        raise ArgumentError(f"there is no bot {quoted(bot)}: {choices(bot, known, 'bots')}")
    plain: Any = known[name]
    field = "samples" if isinstance(plain, MonteCarlo) else "effort"
    if not attrs.has(type(plain)) or field not in attrs.fields_dict(type(plain)):
        raise ArgumentError(f"the bot {name} has no effort to set: write {name!r} alone")
    count = whole_number(
        f"the effort of {name}", int(effort) if re.fullmatch("[0-9]{1,18}", effort) else effort, 1
    )
    return SeatedBot(attrs.evolve(plain, **{field: count}), bot, False, usual)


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
