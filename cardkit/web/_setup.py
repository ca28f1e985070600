"""What the first page asks for: a game, its options, the seats and the deal."""

import re
import secrets
from contextlib import suppress
from typing import Any, Self

import attrs

from cardkit import (
    ArgumentError,
    Game,
    OptionError,
    SeededRng,
    Session,
    Table,
    load_game,
    ms_deal,
    winnable_deal,
)
from cardkit.web import _limits as limits
from cardkit.web._catalogue import described
from cardkit.web._messages import Message, games_own_code

HUMAN = "human"

_CODE = re.compile(r"(\d{1,20})(?:-(\d{1,20}))?")


def code_of(session: Session[Any, Any, Any]) -> str:
    """Return what brings a deal back: its seed, and which game of that seed if not the first."""
    return f"{session.seed}-{session.game_number}".removesuffix("-1")


def limited_game(name: str, options: dict[str, str]) -> Game[Any, Any, Any]:
    """Load a game, unless its options would make it too large to serve."""
    known = described(load_game(name))["options"]
    usual, labels = (
        {option["name"]: option[key] for option in known} for key in ("value", "label")
    )
    for option, value in options.items():
        default = _largest_number(usual.get(option.replace("-", "_"), ""))
        most = max(limits.OPTION_NUMBER, limits.OPTION_GROWTH * default)
        if _largest_number(value) > most:
            label = labels.get(option, option)
            raise ArgumentError(f"{label} can be at most {most:,.0f} in a browser")
    try:
        game = load_game(name, **options)
    except OptionError as error:  # which starts with the option's name, if it is about one
        option, _, fault = str(error).partition(" ")
        raise OptionError(f"{labels.get(option, option)} {fault}") from error
    with games_own_code():
        cards = len(game.deck())
    if game.players > limits.SEATS or cards > limits.CARDS:
        raise ArgumentError(
            f"in a browser, a game can have at most {limits.SEATS} seats and {limits.CARDS:,} cards"
        )
    return game


def _largest_number(text: str) -> float:
    """Return the size of the largest number in an option's value, which may be a list."""
    largest = 0.0
    for item in text.split(","):
        with suppress(ValueError):
            largest = max(largest, abs(float(item)))
    return largest


@attrs.frozen(kw_only=True)
class Setup:
    """What the host chose on the first page. It is kept in the table's save."""

    game: str
    options: dict[str, str]
    seats: list[str]  # "human" or a bot's name
    names: list[str]  # what to call each seat at first, or ""
    deal: str  # "shuffled", "winnable", "numbered" or "seed"
    number: str  # of a numbered deal, or a deal's code; as text, which JavaScript cannot round
    safe_moves: bool  # whether safe cards go up by themselves, at first

    @classmethod
    def read(cls, message: Message) -> Self:
        """Return the setup that a browser asks for."""
        seats = message.get("seats", list)
        names = message.get("names", list, [""] * len(seats))
        if len(names) != len(seats):
            raise ArgumentError("give one name for each seat")
        if HUMAN not in seats:
            raise ArgumentError("at least one seat must be a person's")
        return cls(
            game=message.get("game", str),
            options=message.get("options", dict, {}),
            seats=seats,
            names=names,
            deal=message.get("deal", str, "shuffled"),
            number=message.get("number", str, "").strip(),
            safe_moves=message.get("safe_moves", bool, False),
        )

    @property
    def are_people(self) -> list[bool]:
        """Whether each seat was set up for a person."""
        return [who == HUMAN for who in self.seats]

    @property
    def is_chosen(self) -> bool:
        """Whether the host picked the very deal, and so may know every card."""
        return self.deal in ("numbered", "seed")

    def again(self, safe_moves: bool) -> Self:
        """Return the setup for another game on a fresh deal, with no one named yet."""
        deal = "shuffled" if self.is_chosen else self.deal
        return attrs.evolve(self, deal=deal, number="", names=[], safe_moves=safe_moves)

    def dealt(self) -> Table[Any, Any, Any]:
        """Deal the game, and seat its players."""
        game = limited_game(self.game, self.options)
        known = [HUMAN, *described(game)["bots"]]  # so "search:1000000" cannot set an effort
        if len(self.seats) != game.players or not set(self.seats) <= set(known):
            choices = ", ".join(known)
            raise ArgumentError(f"{game.name} needs {game.players} seats, each one of: {choices}")
        table = Table(self._session(game), self.seats)
        table.safe_moves = self.safe_moves
        for seat, name in enumerate(self.names):
            table.rename(seat, name)
        return table

    def _session(self, game: Game[Any, Any, Any]) -> Session[Any, Any, Any]:
        # A seed that Session draws is short, so a player could find it from their own hand.
        seed, number, deck = secrets.randbits(64), 1, None
        code = _CODE.fullmatch(self.number)
        match self.deal:
            case "seed" if code:
                seed, number = int(code[1]), int(code[2] or 1)
                SeededRng(seed, number)  # refuses those that are out of range
            case "seed":
                raise ArgumentError("a deal's code is a whole number, or two as in 8123-4")
            case "numbered" if code and not code[2]:
                deck = ms_deal(int(self.number))
            case "numbered":
                raise ArgumentError("the deal's number must be a whole number of up to 20 digits")
            case other if other not in ("shuffled", "winnable"):
                raise ArgumentError("a deal is shuffled, winnable, numbered or seed")
        with games_own_code():
            if self.deal != "winnable":
                return Session(game, seed=seed, game_number=number, deck=deck)
            if session := winnable_deal(game, seed):
                return session
        raise ArgumentError("no deal was proved winnable in time: try a shuffled one")
