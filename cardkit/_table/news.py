"""Words each move, and the end of the game, for one seat or for an onlooker."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import Any, NamedTuple

from cardkit._drawing.scene_parts import with_names
from cardkit._play.timeline import Step, Timeline
from cardkit._primitives.error_text import counted
from cardkit._protocol import AnyGame, Outcome, teams_of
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


class News:
    """What one seat is told of each move. The seat ``None`` is an onlooker.

    A move's news can be worked out by playing that move again, so none needs to be saved.
    """

    def __init__(self, game: AnyGame, timeline: Timeline[Any, Any], hearer: int | None) -> None:
        self._timeline, self._hearer = timeline, hearer
        self._is_public = game.players == 1 or (offers(game, HasPublicMoves) and game.public_moves)
        # The game's words for each move, by its number. After an undo, the step is another object.
        self._worded: dict[int, tuple[Step, str]] = {}

    def since(self, made: int, company: Company, *, secrets: bool = False) -> list[str]:
        """Return the lines that tell of the moves after that many."""
        with self._timeline.lock, games_own_code():
            steps = self._timeline.steps_after(made)
            if offers(self._timeline.state, HasAnnouncements[Any]):
                texts = [with_names(text, company.names) for text in self._announcements(steps)]
                return [line for text in texts for line in text.splitlines()]
        lines = []
        for step in steps:
            # Another seat's move may hold a secret, unless the game says that none does.
            is_shown = secrets or self._is_public or step.mover == self._hearer
            who = company.name(step.mover, self._hearer)
            lines.append(f"{who}: {step.move if is_shown else 'moved'}")
        return lines

    def keep_up(self) -> None:
        """Word the latest move if the one before it was wanted, which saves playing it again."""
        if self._is_worded(self._timeline.last.link):
            with suppress(Exception):  # a fault in the words is reported to whoever asks for them
                self._announcements([self._timeline.last])

    def _announcements(self, steps: list[Step]) -> list[str]:
        """Return the game's words for the latest steps."""
        timeline = self._timeline
        if new := list(dropwhile(self._is_worded, steps)):
            states: Iterable[Any] = timeline.replay(new[0].made) if new[1:] else [timeline.state]
            for step, state in zip(new, states, strict=True):
                words = state.announcement_for_seat(step.move, step.mover, self._hearer)
                self._worded[step.made] = step, str(words)
        return [self._worded[step.made][1] for step in steps]

    def _is_worded(self, step: Step) -> bool:
        return step.made in self._worded and self._worded[step.made][0] is step

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_worded": {}}  # steps link too deeply to be pickled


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
