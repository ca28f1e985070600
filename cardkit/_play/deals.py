"""Which game of which run: the one place where a seed becomes a deal."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, cast

from cardkit._notation.card_text import arrange
from cardkit._notation.first_cards import ANY_CARD, read_first_cards
from cardkit._primitives.cards import C
from cardkit._primitives.deck import Deck
from cardkit._primitives.error_text import listed, quoted, whole_number
from cardkit._primitives.errors import ArgumentError, WrongDeckError
from cardkit._primitives.rng import (
    CHANCE_STREAM,
    MAX_GAME_NUMBER,
    Rng,
    SeededRng,
    check_game_number,
)
from cardkit._primitives.shoe import LARGE, ShuffledAsDealt
from cardkit._protocol import AnyGame, Game, M, State, V
from cardkit._protocol.offers import check_members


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
    check_members(cast("AnyGame", game))


def numbers_from(first_game: int) -> range:
    """Return every game number from this one on."""
    return range(check_game_number(first_game), MAX_GAME_NUMBER + 1)


def game_numbers(first_game: int, games: int) -> range:
    """Return the numbers of a run's games."""
    count = whole_number("games", games, 1)  # apart, so that the usual slip gets a short message
    numbers = numbers_from(first_game)
    return numbers[: whole_number("games", count, 1, len(numbers))]


def given_order(
    game: Game[C, Any, Any],
    deck: Iterable[Hashable] | str | None,
    first_cards: Iterable[Hashable] | str | None = None,
) -> tuple[C, ...] | None:
    """Return the cards that a caller wants dealt first, if any: a whole deck, or the top of one.

    `ANY_CARD` stands in each place that is left to chance. It is never the last.
    """
    if first_cards is None:
        return None if deck is None else tuple(arrange(game.deck(), deck))
    if deck is not None:
        raise ArgumentError("give a deck or its first cards, not both")
    held = Counter[Hashable](game.deck())
    own: dict[Hashable, Any] = {card: card for card in game.deck()}
    cards = read_first_cards(own, first_cards)
    if extra := Counter(card for card in cards if card is not ANY_CARD) - held:
        raise WrongDeckError(
            f"the first cards are not all in the deck of {game.name}; "
            f"extra: {listed(extra.elements(), ' ')}"
        )
    if len(cards) > held.total():
        raise WrongDeckError(
            f"the first cards fill {len(cards):,} places, but the deck has only {held.total():,}"
        )
    while cards and cards[-1] is ANY_CARD:
        cards.pop()
    return tuple(own.get(card, card) for card in cards) or None


def is_whole_deck(game: Game[C, Any, Any], order: Sequence[C] | None) -> bool:
    """Say whether those first cards leave nothing to shuffle."""
    return order is not None and len(order) == len(game.deck()) and ANY_CARD not in order


def rest_of(deck: Deck[C], first_cards: Iterable[C]) -> Deck[C]:
    """Take those cards out of a deck, and return it."""
    for card in first_cards:
        if card is not ANY_CARD:
            deck.take(card)
    return deck


def dealing_order(
    game: Game[C, Any, Any], rng: Rng, order: Sequence[C] | None = None, may_wait: bool = False
) -> Deck[C]:
    """Return the game's deck with those cards on top, and the rest shuffled.

    With ``may_wait``, the deck may keep ``rng``, and draw from it as the cards are dealt.
    """
    deck = game.deck()
    if order is None:
        if may_wait and type(deck) is Deck and len(deck) > LARGE:
            return ShuffledAsDealt(deck, rng)
        deck.shuffle(rng)
    elif len(order) == len(deck) and ANY_CARD not in order:
        return Deck(order)
    else:
        rest_of(deck, order).shuffle(rng)
        deck.put_back([deck.deal_card() if card is ANY_CARD else card for card in order])
    return deck


def deal(
    game: Game[C, M, V],
    seed: int,
    number: int,
    order: Sequence[C] | None = None,
    finished: State[M, V] | None = None,
) -> tuple[State[M, V], Rng]:
    """Deal one game of a run, and return it with the generator for its chance.

    A script uses the table of a ``finished`` game again, if it is given one that no one else has.
    """
    shuffler, chance = SeededRng(seed, number), SeededRng(seed, number, CHANCE_STREAM)
    deck = dealing_order(game, shuffler, order, may_wait=True)
    again = getattr(finished, "_deal_again", None)
    return again(game, deck, chance) if again else game.deal(deck, chance), chance
