"""Which game of which run: the one place where a seed becomes a deal."""

from collections.abc import Hashable, Iterable
from typing import Any

from cardkit._primitives.cards import C
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import quoted, whole_number
from cardkit._primitives.errors import ArgumentError
from cardkit._primitives.rng import (
    CHANCE_STREAM,
    MAX_GAME_NUMBER,
    Rng,
    SeededRng,
    check_game_number,
)
from cardkit._primitives.text import arrange
from cardkit._protocol import Game, M, State, V


def check_is_game(game: object) -> None:
    """Refuse the usual slips: a game's name or its class, in place of the game."""
    if isinstance(game, type):
        raise ArgumentError(f"{game.__name__} is a class: pass a game, as in {game.__name__}()")
    if isinstance(game, str):
        raise ArgumentError(f"{quoted(game)} is a name: pass a game, as in load_game({game!r})")
    missing = [name for name in ("name", "players", "deck", "deal") if not hasattr(game, name)]
    if missing:
        raise ArgumentError(f"{quoted(game)} is not a game: it has no {', '.join(missing)}")
    whole_number("players", getattr(game, "players", None), 1)


def numbers_from(first_game: int) -> range:
    """Return every game number from this one on."""
    return range(check_game_number(first_game), MAX_GAME_NUMBER + 1)


def game_numbers(first_game: int, games: int) -> range:
    """Return the numbers of a run's games."""
    count = whole_number("games", games, 1)  # apart, so that the usual slip gets a short message
    numbers = numbers_from(first_game)
    return numbers[: whole_number("games", count, 1, len(numbers))]


def given_order(
    game: Game[C, Any, Any], deck: Iterable[Hashable] | str | None
) -> tuple[C, ...] | None:
    """Return the deck that a caller gave, if any, checked against the game's own."""
    return None if deck is None else tuple(arrange(game.deck(), deck))


def shuffled_deck(game: Game[C, Any, Any], rng: Rng) -> Deck[C]:
    """Return the game's deck, shuffled."""
    deck = game.deck()
    deck.shuffle(rng)
    return deck


def deal(
    game: Game[C, M, V], seed: int, number: int, order: Iterable[C] | None = None
) -> tuple[State[M, V], Rng]:
    """Deal one game of a run, and return it with the generator for its chance."""
    deck = shuffled_deck(game, SeededRng(seed, number)) if order is None else Deck(order)
    chance = SeededRng(seed, number, CHANCE_STREAM)
    return game.deal(deck, chance), chance
