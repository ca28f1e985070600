"""Numbers a game's moves as actions. It needs no package from outside the standard library."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from cardkit._play.deals import check_is_game
from cardkit._primitives.error_text import quoted
from cardkit._primitives.errors import RulesError, UnsupportedGameError
from cardkit._protocol import AnyGame
from cardkit._protocol.groups import Group
from cardkit._protocol.hooks import HasAllMoves
from cardkit._protocol.many_moves import split
from cardkit._protocol.offers import offers


class Pick(NamedTuple):
    """What an action does if it makes no move yet, but adds a card to those picked for a group."""

    card: Hashable


class Actions:
    """A game's actions: its moves in order, then the cards of any groups, then their words.

    A group takes several actions, one for each of its cards and then one for its word.
    """

    def __init__(self, game: AnyGame) -> None:
        check_is_game(game)
        if not offers(game, HasAllMoves[Any]):
            raise UnsupportedGameError(
                f"{game.name} does not list its moves. Give {type(game).__name__} a method "
                "that returns every move that can ever be legal, such as:\n\n"
                "    def all_possible_moves(self):\n"
                '        return [Play(card) for card in self.deck()] + ["draw"]'
            )
        whole, words = split(game.all_possible_moves())
        self.cards = tuple(dict.fromkeys(card for groups in words for card in groups.cards))
        self.moves = (*whole, *self.cards, *(groups.word for groups in words))
        self._name, texts = game.name, list(map(str, whole))
        keys = [*texts, *map(Pick, self.cards), *(Group(groups.word, ()) for groups in words)]
        self._numbers = {key: number for number, key in enumerate(keys)}
        if not self.moves or len(self._numbers) < len(self.moves):
            twice = [text for number, text in enumerate(texts) if self._numbers[text] != number]
            fault = f"{quoted(twice[0])} twice" if twice else "no move"
            raise RulesError(f"all_possible_moves of {game.name} lists {fault}")

    def numbered(self, legal: Sequence[object], picked: Sequence[Hashable] = ()) -> dict[int, Any]:
        """Return what each allowed action does: a move, or a `Pick`.

        Once cards have been ``picked``, every allowed action leads on to a group that holds them.
        """
        whole, words = split(legal)
        allowed = {} if picked else {self._number(str(move), move): move for move in whole}
        for groups in words:
            word = self._number(Group(groups.word, ()), groups)
            if (group := Group(groups.word, picked)) in groups:
                allowed[word] = group
            for card in groups.joining(picked):
                allowed[self._number(Pick(card), f"{groups.word} with {card}")] = Pick(card)
        return allowed

    def _number(self, key: Hashable, move: object) -> int:
        if (number := self._numbers.get(key)) is None:
            raise RulesError(
                f"{str(move)!r} is legal, but all_possible_moves of {self._name} does not list it. "
                "If it is inherited from other rules, override it"
            )
        return number
