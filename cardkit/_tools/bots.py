"""Bots: what one is told, the three that play any game, and how they are seated."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import attrs

from cardkit._primitives.errors import ArgumentError, BotError, IllegalMoveError
from cardkit._primitives.messages import choices, counted, located, quoted, whole_number
from cardkit._primitives.rng import Rng, SeededRng, bot_rng
from cardkit._protocol import M, State, V, V_co
from cardkit._tools.moves import checked
from cardkit._tools.options import AnyGame
from cardkit._tools.states import AnyState, copy_state, redeal

V_contra = TypeVar("V_contra", contravariant=True)

_PLAYOUT_LIMIT = 1_000


@attrs.frozen(kw_only=True, eq=False)
class Turn(Generic[M, V_co]):
    """All that a bot is given to choose one move. The library builds it."""

    seat: int
    """The seat that the bot plays."""
    view: V_co
    """What that seat may know."""
    moves: Sequence[M]
    """The legal moves, of which the bot returns one."""
    rng: Rng
    """The bot's own generator, which the deal and the other seats never touch."""
    _sample: Callable[[], State[M, V_co]] = attrs.field(repr=False)

    def sample(self) -> State[M, V_co]:
        """Return a copy of the game with the cards that this seat cannot see dealt afresh.

        The copy fits the current view, not the history: a card that was shown and then
        hidden again may turn up in any hidden place.
        """
        return self._sample()


class Bot(Protocol[M, V_contra]):
    """Any function from a `Turn` to one of its moves.

    For results to be reproducible, it takes all its chance from ``turn.rng`` and remembers
    nothing from one game to the next.
    """

    def __call__(self, turn: Turn[M, V_contra], /) -> M:
        """Choose a move."""
        ...


Bots: TypeAlias = str | Bot[M, V] | Sequence[str | Bot[M, V]]


def first_bot(turn: Turn[M, object], /) -> M:
    """Choose the first legal move."""
    return turn.moves[0]


def random_bot(turn: Turn[M, object], /) -> M:
    """Choose any legal move, each as likely as the others."""
    return _any_of(turn.moves, turn.rng)


@attrs.frozen(kw_only=True)
class MonteCarlo:
    """The bot ``monte-carlo``, for when you want to set how hard it thinks.

    It re-deals the cards it cannot see, plays each move out at random on every such deal,
    and picks the best total payoff. A playout that passes 1,000 moves pays nothing.
    """

    samples: int = 20
    """How many re-deals to try each move on."""

    def __attrs_post_init__(self) -> None:
        whole_number("samples", self.samples, 1)

    def __call__(self, turn: Turn[M, object], /) -> M:
        """Choose a move."""
        if len(turn.moves) == 1:
            return turn.moves[0]
        totals = [0.0] * len(turn.moves)
        for _ in range(self.samples):
            # Every move meets the same cards and the same luck, which sharpens the comparison.
            world, luck = turn.sample(), turn.rng.randrange(2**32)
            for index, move in enumerate(turn.moves):
                totals[index] += _play_out(copy_state(world), move, turn.seat, SeededRng(luck))
        return turn.moves[totals.index(max(totals))]


def _any_of(moves: Sequence[M], rng: Rng) -> M:
    return moves[rng.randrange(len(moves))] if len(moves) > 1 else moves[0]


def _play_out(state: State[M, object], move: M, seat: int, rng: Rng) -> float:
    for _ in range(_PLAYOUT_LIMIT):
        state.apply(move, rng)
        if not (moves := state.legal_moves()):
            break
        move = _any_of(moves, rng)
    outcome = state.outcome()
    return outcome.payoffs[seat] if outcome else 0.0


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
            return _any_of(moves, rng)
        turn = Turn(
            seat=seat,
            view=state.view(seat),
            moves=tuple(moves),
            rng=rng,
            sample=lambda: redeal(state, seat, rng),
        )
        where = f"the bot {self.name} in seat {seat}, at move {made + 1} of {game_at(seed, game)},"
        try:
            move = self.bot(turn)
        except Exception as error:
            raise BotError(f"{where} raised {located(error)}") from error
        try:
            return checked(move, moves)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{where} broke the rules: {error}") from None


def game_at(seed: int, number: int) -> str:
    """Say which game of which run, so that it can be played again."""
    return f"game {number} with seed {seed}"


def named_bots(game: AnyGame) -> dict[str, Bot[Any, Any]]:
    """Return the bots that this game can be played with, by name."""
    return {**getattr(game, "bots", {}), **_STANDARD}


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
