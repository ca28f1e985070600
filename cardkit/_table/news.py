"""Words each move, and the end of the game, for one seat or for an onlooker."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import Any, NamedTuple

from cardkit._drawing.scene_parts import with_names
from cardkit._play.session import Session
from cardkit._play.timeline import Step
from cardkit._primitives.error_text import counted
from cardkit._protocol import AnyGame, AnyState, Outcome, teams_of
from cardkit._protocol.hooks import HasAnnouncements, HasPublicMoves
from cardkit._protocol.offers import offers
from cardkit._table.faults import games_own_code

HUMAN = "human"


class Company(NamedTuple):
    """Who is at a table, and the words for them."""

    seats: Sequence[str]  # "human" or a bot's name
    names: Sequence[str]  # "" for a player who has none

    def name(self, seat: int, hearer: int | None = None) -> str:
        """Name a seat's player, or else the seat and whoever is in it."""
        if seat == hearer:
            return "You"
        return self.names[seat] or seat_name(self.seats, seat)

    def together(self, seats: Iterable[int], hearer: int | None) -> str:
        """Name some seats' players, in the middle of a sentence."""
        return " and ".join("you" if seat == hearer else self.name(seat) for seat in sorted(seats))


class _Told(NamedTuple):
    """One move's news."""

    step: Step  # a new object after an undo
    mover: int
    announcement: str | None  # None in a game that does not word its moves


class News:
    """What one seat is told of each move. The seat ``None`` is an onlooker.

    A move's news is worked out by playing that move again, so none needs to be saved.
    """

    def __init__(self, session: Session[Any, Any, Any], hearer: int | None) -> None:
        self._timeline, self._hearer, game = session._timeline, hearer, session.game
        self._is_public = game.players == 1 or (offers(game, HasPublicMoves) and game.public_moves)
        self._told: dict[int, _Told] = {}  # by the move's number
        self.latest: tuple[Step, int] | None = None  # a step and its mover, if the table knows it

    def since(self, made: int, company: Company, *, secrets: bool = False) -> list[str]:
        """Return the lines that tell of the moves after that many."""
        lines = []
        for step, mover, announcement in self._told_after(made):
            if announcement is not None:
                lines += with_names(announcement, company.names).splitlines()
                continue
            # Another seat's move may hold a secret, unless the game says that none does.
            shown = step.move if secrets or self._is_public or mover == self._hearer else "moved"
            lines.append(f"{company.name(mover, self._hearer)}: {shown}")
        return lines

    def _told_after(self, made: int) -> list[_Told]:
        with self._timeline.lock, games_own_code():
            steps = self._timeline.steps_after(made)
            untold = list(dropwhile(self._is_told, steps))
            if len(untold) == 1 and self.latest and self.latest[0] is untold[0]:
                (step, mover), state = self.latest, self._timeline.state  # so no replay is needed
                self._told[step.made] = _Told(step, mover, self._words(state, step.move, mover))
            elif untold:
                positions = self._timeline.replay(untold[0].made - 1)
                state = next(positions)
                for step in untold:
                    mover, state = state.player, next(positions)
                    self._told[step.made] = _Told(step, mover, self._words(state, step.move, mover))
            return [self._told[step.made] for step in steps]

    def _is_told(self, step: Step) -> bool:
        return step.made in self._told and self._told[step.made].step is step

    def _words(self, state: AnyState, move: object, mover: int) -> str | None:
        if offers(state, HasAnnouncements[Any]):
            return str(state.announcement_for_seat(move, mover, self._hearer))
        return None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_told": {}, "latest": None}  # steps link too deeply to be pickled


def ending(
    game: AnyGame,
    outcome: Outcome,
    made: int,
    company: Company,
    hearer: int | None = None,
    reason: str | None = None,
) -> str:
    """Say who won after that many moves, and why or else what each seat or side scored."""
    if game.players == 1:
        result = "won" if outcome.winners else "drawn" if outcome.drawn else "lost"
        if outcome.winners and not outcome.scores[0]:
            return f"Game won in {counted(made, 'move')}. {reason or ''}".strip()
        return f"Game {result}. {reason or f'Score: {outcome.scores[0]}'}"
    lines = [f"Game over: {company.together(outcome.winners, hearer) or 'nobody'} won."]
    if reason:
        return f"{lines[0]}\n{reason}"
    for side in _sides_of(game):
        both = company.together(side, hearer)
        who = f"Your side ({both})" if hearer in side else f"The side of {both}"
        scores = " and ".join(dict.fromkeys(str(outcome.scores[seat]) for seat in side))
        lines.append(f"{who if len(side) > 1 else company.name(side[0], hearer)} scored {scores}.")
    return "\n".join(lines)


def early_ending(
    game: AnyGame, resigned: int | None, company: Company, hearer: int | None = None
) -> str:
    """Say that a seat resigned or, if none did, that the table was closed."""
    if resigned is None:
        return "The table was closed before the game ended."
    winners = winners_by_default(game, resigned)
    result = f"Game over: {company.together(winners, hearer)} won.\n" if winners else ""
    return f"{result}{company.name(resigned, hearer)} resigned."


def winners_by_default(game: AnyGame, resigned: int | None) -> list[int]:
    """Return the seats that win by a resignation: those of the other side, if there is just one."""
    others = [side for side in _sides_of(game) if resigned not in side]
    return sorted(others[0]) if resigned is not None and len(others) == 1 else []


def _sides_of(game: AnyGame) -> Sequence[tuple[int, ...]]:
    """Return the seats of each side. Without partners, each seat is a side."""
    return teams_of(game) or [(seat,) for seat in range(game.players)]


def seat_name(seats: Sequence[str], seat: int) -> str:
    """Name a seat, with the bot that is in it, if one is."""
    return f"Seat {seat}" if seats[seat] in ("", HUMAN) else f"Seat {seat} ({seats[seat]})"
