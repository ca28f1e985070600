"""Whether a one-player game can be won, with every card known."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, Literal

import attrs

from cardkit._play.deals import check_is_game
from cardkit._play.session import Session
from cardkit._primitives.error_text import counted, quoted, whole_number
from cardkit._primitives.errors import ArgumentError, UnsupportedGameError
from cardkit._protocol import AnyGame, Game, M, M_co, State
from cardkit._solve.limits import MAX_POSITIONS
from cardkit._solve.verdicts import find_win, suggest_fast


@attrs.frozen(kw_only=True)
class Solution(Generic[M_co]):
    """The result of `solve`. In a condition, it is true only if a win was found."""

    verdict: Literal["solvable", "unsolvable", "unknown"]
    """Whether the game can be won. ``"unknown"`` means that the search reached a limit first."""
    moves: tuple[M_co, ...]
    """The moves of a win, though not always the shortest one. Empty if no win was found."""
    positions: int
    """How many different positions the search reached, including those it cut off."""
    limit: Literal["positions", "time", "memory", "moves"] | None
    """The limit that was reached, if the verdict is unknown. ``"moves"`` means that a win was
    found, but it breaks the game's own limit on moves without progress."""
    is_shortest: bool = False
    """Whether it is proved that no win has fewer moves. Only ``shortest=True`` looks for proof."""

    def __bool__(self) -> bool:
        return self.verdict == "solvable"

    def __str__(self) -> str:
        searched = f"{counted(self.positions, 'position')} searched"
        if self.verdict == "solvable":
            fewest = ", the fewest possible" * self.is_shortest
            return f"solvable in {counted(len(self.moves), 'move')}{fewest} ({searched})"
        reason = f": the limit on {self.limit} was reached" if self.limit else ""
        return f"{self.verdict}{reason} ({searched})"


def solve(
    start: Session[Any, M, Any] | State[M, Any] | Game[Any, M, Any],
    /,
    *,
    seed: int | None = None,
    game_number: int = 1,
    deck: Iterable[Hashable] | str | None = None,
    first_cards: Iterable[Hashable] | str | None = None,
    board: str | bytes | None = None,
    max_positions: int = MAX_POSITIONS,
    max_seconds: float | None = None,
    progress: Callable[[int], object] | None = None,
    shortest: bool = False,
) -> Solution[M]:
    """Search for a win, from a game's deal, a session's position, or a state.

    A game starts from ``seed`` and ``game_number``, ``deck`` or ``board``, as a `Session` does.
    A state, such as ``turn.sample()`` in a bot, is searched as it stands and is not changed. The
    search sees every card, so a solvable deal may be one that no honest player would win.
    A game with several players, or with chance during play, raises `UnsupportedGameError`.
    ``progress`` is called several times a second with the number of positions reached.

    With ``shortest``, what is left of the limits is spent on finding a win of fewer moves. The
    result's ``is_shortest`` says whether it is proved to have the fewest.

    >>> from cardkit import load_game, ms_deal
    >>> solve(load_game("golf"), deck=ms_deal(2)).verdict
    'solvable'
    """
    deal: dict[str, Any] = {"seed": seed, "deck": deck, "first_cards": first_cards, "board": board}
    game: Any = start
    state: Any = None
    if isinstance(start, Session):
        game, state = start.game, start.state
    elif hasattr(start, "legal_moves") and not hasattr(start, "deal"):
        game, state = None, start
    else:
        check_is_game(game)
    check_solvable(game, max_positions, max_seconds)
    if state is not None:
        if game_number != 1 or any(value is not None for value in deal.values()):
            raise ArgumentError(
                "a session or state has its own deal: give no seed, game_number, deck or board"
            )
    elif seed is None and deck is None and board is None:
        raise ArgumentError("say which deal to solve: give a seed, a deck or a board")
    else:
        state = Session(game, game_number=game_number, **deal).state
    suggest_fast(state)
    found = find_win(game, state, max_positions, max_seconds, progress, shortest=shortest)
    fields: dict[str, Any] = found._asdict() | {"moves": tuple(found.moves)}
    return Solution(**fields)


def check_solvable(game: AnyGame | None, max_positions: int, max_seconds: float | None) -> None:
    """Refuse a game of several players, or limits that make no sense."""
    if game is not None:
        check_is_game(game)
    if game is not None and game.players != 1:
        raise UnsupportedGameError(
            f"cannot solve {game.name}: it has {game.players} players, and the solver takes one"
        )
    whole_number("max_positions", max_positions, 1)
    if max_seconds is not None and not (isinstance(max_seconds, int | float) and max_seconds > 0):
        raise ArgumentError(f"max_seconds must be a number above 0, not {quoted(max_seconds)}")
