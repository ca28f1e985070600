"""Estimates for games that are too large to work out: any question, and the value of each move."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Any

from cardkit._bots.seating import game_at, usual_bot
from cardkit._bots.turn import Bots
from cardkit._measure.lineup import Lineup
from cardkit._measure.means import Mean, Sums
from cardkit._play.deals import game_numbers
from cardkit._play.session import Session
from cardkit._primitives.cards import C
from cardkit._primitives.error_text import listed, located, quoted, whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import CHANCE_STREAM, SeededRng
from cardkit._protocol import MOVE_LIMIT, Game, M, V
from cardkit._protocol.checked_moves import checked
from cardkit._runs.chunks import Workers
from cardkit._runs.driver import drive
from cardkit._state.copies import copy_state
from cardkit._state.hidden_cards import sampler
from cardkit._table.seat import Seat
from cardkit.odds._answers import Counts, Estimates, T, distinct, estimates_of, hashable

_MOST_MOVES = 1_000


def measure(
    game: Game[C, M, V],
    question: Callable[[Session[C, M, V]], T],
    games: int,
    *,
    seed: int | None = None,
    bots: Bots[M, V] = "random",
    first_game: int = 1,
    first_cards: Iterable[Hashable] | str | None = None,
    move_limit: int = MOVE_LIMIT,
    workers: Workers = None,
    executor: Executor | None = None,
    progress: Callable[[Estimates[T]], object] | None = None,
) -> Estimates[T]:
    """Play the games that `~cardkit.simulate` would, and count the answers to a question on each.

    The question is given each finished game as a `~cardkit.Session`, and returns any hashable
    answer. The keywords are those of `~cardkit.simulate`. To use several workers, define the
    question at the top level of a module.

    >>> from cardkit import load_game
    >>> lengths = measure(load_game("one-pile"), lambda game: len(game.history), 500, seed=1)
    >>> print(lengths.mean)
    12.75 (95% interval 12.58 to 12.92)
    """
    lineup = Lineup.set(game, bots, seed, None, move_limit, first_cards)
    if not callable(question):
        raise ArgumentError(f"question must be a function of a Session, not {quoted(question)}")
    return drive(
        partial(_ask_each, lineup, question),
        game_numbers(first_game, games),
        lambda _, counts: estimates_of(counts, lineup.seed),
        workers=workers,
        executor=executor,
        progress=progress,
    )


def _ask_each(lineup: Lineup, question: Callable[[Any], T], numbers: range) -> Counts[T]:
    def play(number: int) -> Session[Any, Any, Any] | None:
        session = Session(
            lineup.game, seed=lineup.seed, game_number=number, first_cards=lineup.order
        )
        state = session._timeline.state
        outcome = lineup.finish(state, number, None, apply=lambda move, _: session.play(move))
        return None if outcome is None else session

    counts: Counts[T] = Counter()
    for number in numbers:
        if (session := lineup.blaming_the_rules(play, number)) is None:
            counts[None] += 1
            continue
        try:
            answer = question(session)
        except Exception as error:
            where = game_at(lineup.seed, number)
            raise ArgumentError(f"for {where}, the question raised {located(error)}") from error
        counts[distinct(answer)] += 1
    return counts


class MoveValues(dict[M, Mean]):
    """The result of `move_values`: a dict of each move's mean payoff, which prints as a table."""

    bots: tuple[str, ...] = ()
    """The name of the bot that played on in each seat."""

    def __repr__(self) -> str:
        width = max((len(str(move)) for move in self), default=0)
        heading = f"Mean payoff of each move, with {listed(dict.fromkeys(self.bots))} playing on:"
        return "\n".join([heading, *(f"{move!s:{width}}  {mean}" for move, mean in self.items())])


def move_values(
    seat: Seat[M, V],
    *,
    bots: Bots[M, V] | None = None,
    samples: int = 1_000,
    seed: int | None = None,
    moves: Iterable[M | str] | None = None,
    move_limit: int = MOVE_LIMIT,
    progress: Callable[[int], object] | None = None,
) -> MoveValues[M]:
    """Return the mean payoff of each move that a seat may make now, with its interval.

    For each sample, the cards that the seat cannot see are dealt afresh, as `Turn.sample
    <cardkit.Turn.sample>` does. Every move is tried on that sample, and the bots play on to the
    end of the game. So the values depend only on what the seat knows. The table is not changed.

    Args:
        seat: The seat to move, at a `~cardkit.Table`.
        bots: Who plays on: one bot for all seats, this one included, or one for each. By default
            it is the game's usual bot.
        samples: How many deals to try each move on.
        seed: Decides the samples, so that they can be repeated.
        moves: The moves to try, if not all the legal ones. At most 1,000 are tried.
        move_limit: A game that takes more moves than this is left out, and the mean says so.
        progress: Called after each sample with the number so far.
    """
    if not isinstance(seat, Seat):
        raise ArgumentError(f"give a seat, as in Table(session).seat(0), not {quoted(seat)}")
    session, samples = seat._table.session, whole_number("samples", samples, 1)
    bots = usual_bot(session.game) if bots is None else bots
    lineup = Lineup.set(session.game, bots, seed, None, move_limit)
    with seat._lock:
        legal, state, made = seat.legal_moves(), session.state, seat.made
    if not legal:
        raise ArgumentError(f"seat {seat.number} has no move to make now")
    moves = [moves] if isinstance(moves, str) else moves
    tried = legal if moves is None else [checked(move, legal) for move in moves]
    if len(tried) > _MOST_MOVES:
        raise ArgumentError(f"{len(tried):,} moves are too many to try: choose some with moves=")
    paid = {hashable(move, "a move"): Counter[float]() for move in tried}
    redeal = sampler(state, seat.number)

    def try_each(number: int) -> None:
        sample = redeal(SeededRng(lineup.seed, number))
        for move, payoffs in paid.items():
            twin, luck = copy_state(sample), SeededRng(lineup.seed, number, CHANCE_STREAM)
            twin.apply(move, luck)
            if outcome := lineup.finish(twin, number, luck, made + 1):
                payoffs[outcome.payoffs[seat.number]] += 1

    for number in range(1, samples + 1):
        lineup.blaming_the_rules(try_each, number)
        if progress is not None:
            progress(number)
    values = MoveValues(
        {move: Sums.of(n.items()).mean(samples - n.total()) for move, n in paid.items()}
    )
    values.bots = tuple(bot.name for bot in lineup.bots)
    return values
