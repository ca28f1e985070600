"""A game's exact odds, when bots play it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NoReturn

from cardkit._bots.seating import SeatedBot, seat_bots
from cardkit._bots.simple import any_of, random_bot
from cardkit._bots.turn import Bots, Turn
from cardkit._primitives.error_text import located
from cardkit._primitives.errors import BotError, IllegalMoveError, UnsupportedGameError
from cardkit._primitives.rng import Rng
from cardkit._protocol import AnyState, Game, M, V
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.many_moves import frozen
from cardkit.odds._calculation import (
    MAX_POSITIONS,
    MAX_SECONDS,
    ROOT,
    Calculation,
    Edges,
    add,
    endings_of,
)
from cardkit.odds._results import ExactOdds, figures_of


def exact_odds(
    game: Game[Any, M, V],
    *,
    bots: Bots[M, V] = "random",
    first_cards: Iterable[Hashable] | str | None = None,
    by: Callable[[Any], Hashable] | None = None,
    max_positions: int = MAX_POSITIONS,
    max_seconds: float | None = MAX_SECONDS,
    progress: Callable[[int], object] | None = None,
) -> ExactOdds:
    """Return what `~cardkit.simulate` estimates, as exact fractions, for a small game.

    It follows the game's ordinary rules through every way that the cards can fall. Where it cannot
    be sure of the answer, it raises `~cardkit.UnsupportedGameError` with the reason: the game is
    too large or can go round for ever, ``by`` is too coarse, or a bot samples or remembers.

    Args:
        game: The game, with its options set.
        bots: One bot for all seats, or one for each. A bot may use ``turn.rng``.
        first_cards: Cards to put on top of the deck. ``??`` leaves a place to chance.
        by: Says what matters about a card, such as its rank. Cards for which it gives the same
            count as one, which makes a game much smaller.
        max_positions: The most positions to keep in memory.
        max_seconds: The most processor time to spend, or ``None`` for no limit.
        progress: Called about ten times a second with the number of positions so far.

    >>> from cardkit import load_game
    >>> exact_odds(load_game("one-pile", copies=2, pile_size=3), bots="first").win_rates[0]
    Fraction(34, 35)
    """
    work = Calculation(game, first_cards, by, max_positions, max_seconds, progress)
    seated = seat_bots(game, bots)

    def reached(state: AnyState) -> tuple[AnyState | None, object]:
        return (state, None) if state.legal_moves() else (None, work.ending_of(state))

    def deal(deck: Any, rng: Rng) -> tuple[AnyState | None, object]:
        return reached(game.deal(deck, rng))

    def play(state: AnyState, rng: Rng) -> tuple[AnyState | None, object]:
        state.apply(_choice(seated[state.player], state, state.legal_moves(), rng), rng)
        return reached(state)

    def choices_at(node: int) -> list[Edges]:
        edges: Edges = {}
        forgetting = work.dealer.positions.forgetting
        for chance, (position, ending) in work.outcomes(node, deal if node == ROOT else play):
            add(edges, work.number(forgetting(position)) if position else ending, chance)
        return [edges]

    def calculate() -> ExactOdds:
        graph = {node: edges for node, [edges] in work.explore(choices_at).items()}
        return ExactOdds(
            bots=tuple(bot.name for bot in seated),
            positions=len(graph) - 1,
            **figures_of(game, work.order, endings_of(graph)),
        )

    return work.run(calculate, [seat.bot for seat in seated])


def _choice(seated: SeatedBot, state: AnyState, moves: Sequence[M], rng: Rng) -> M:
    """Ask a bot for its move. Its random numbers are gone through, as the rules' are."""
    if seated.is_simple:
        return any_of(moves, rng) if seated.bot is random_bot else moves[0]
    refusals: list[UnsupportedGameError] = []

    def sample() -> NoReturn:
        reason = f"the bot {seated.name} samples the hidden cards, so its play cannot be worked out"
        refusals.append(UnsupportedGameError(f"{reason}: use simulate"))
        raise refusals[0]

    view = state.view(seat := state.player)
    turn = Turn(
        seat=seat, view=view, moves=frozen(moves), rng=rng, sample=sample, usual=seated.usual
    )
    try:
        move = seated.bot(turn)
    except UnsupportedGameError:
        raise
    except Exception as error:
        raise BotError(f"the bot {seated.name} in seat {seat} raised {located(error)}") from error
    if refusals:  # the bot caught it
        raise refusals[0]
    try:
        return checked(move, moves)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"the bot {seated.name} broke the rules: {error}") from None
