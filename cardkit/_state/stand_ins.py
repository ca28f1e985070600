"""What the rules get in place of a card that ``by`` counts as one with others.

A stand-in puts each question, such as ``card.rank`` or ``card == queen``, to all of those cards.
It answers only if they all agree. So whatever the rules do with it, they would do with any of them.
"""

import functools
import operator
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import product
from types import BuiltinMethodType, MethodType, MethodWrapperType
from typing import Any, NoReturn

from cardkit._primitives.errors import UnsupportedGameError
from cardkit._state.fields import fields_of

BY_IS_TOO_COARSE = "by is too coarse"
_METHODS = MethodType, BuiltinMethodType, MethodWrapperType
# Alike cards always differ in these, though what is done with the answer may be the same for all.
_LABELS = "__hash__", "__str__", "__repr__", "__format__"
_NOT_QUESTIONS = "new init del class getattribute getattr setattr init_subclass subclasshook"


class CannotMergeError(UnsupportedGameError):
    """The cards cannot be merged as they are, though ``by`` may be true."""


class SplitError(CannotMergeError):
    """Fewer cards can be merged: those that also agree in the attribute that is the argument."""


def attribute_of(card: object, name: str) -> object:
    """Return an attribute of a card, or the type of the error that reading it raises."""
    try:
        return getattr(card, name)
    except Exception as error:
        return type(error)


class StandIn:
    """One of some alike cards, though it is not settled which."""

    __slots__ = ("alike",)

    def __getattribute__(self, name: str) -> Any:
        return _alike(self).attribute(self, name)

    def _refuse_key(self) -> NoReturn:
        give_up(self, "a set or a bot keeps a card")


_alike: Callable[[StandIn], "Alike"] = vars(StandIn)["alike"].__get__


class Alike:
    """Some cards of one type that count as one, with a stand-in for each.

    An error is also added to ``stops``, in case the rules catch it.
    """

    def __init__(self, cards: Sequence[Hashable], stops: list[Any]) -> None:
        self._copies, self._stops = Counter(map(id, cards)), stops
        self._cards = list({id(card): card for card in cards}.values())
        self._attributes: dict[str, object] = {}
        kind: type = type(cards[0])
        self.stand_ins = [_stand_in_type(kind)() for _ in cards]
        for stand_in in self.stand_ins:
            stand_in.alike = self  # type: ignore[attr-defined]

    def attribute(self, stand_in: StandIn, name: str) -> object:
        """Return an attribute that the cards share."""
        if name in self._attributes:
            return self._attributes[name]
        first = attribute_of(self._cards[0], name)
        if isinstance(first, _METHODS) and first.__self__ is self._cards[0]:
            # A method that is written in Python may change the state, so it must run only once.
            return functools.partial(getattr(first, "__func__", _method(name)), stand_in)
        # Blackjack reads the value of a king, though it then counts it as a ten.
        answers = {fields_of(attribute_of(card, name)) for card in self._cards}
        if 1 < len(answers) < len({*map(fields_of, self._cards)}):
            self.stop(SplitError(name))
        return self._attributes.setdefault(name, self.ask(name, getattr, stand_in, name))

    def ask(self, name: str, question: Callable[..., Any], *arguments: Any) -> Any:
        """Return what a function gives, whichever cards the stand-ins among its arguments are."""
        vague = {id(x): _alike(x) for x in arguments if issubclass(type(x), StandIn)}
        answers: dict[object, tuple[Any, Exception | None]] = {}
        for cards in product(*[alike._cards for alike in vague.values()]):
            ids = [*map(id, cards)]
            if any(ids.count(n) > of._copies[n] for n, of in zip(ids, vague.values(), strict=True)):
                continue  # two stand-ins are never the same copy of a card
            real = dict(zip(vague, cards, strict=True))
            try:
                answer = question(*[real.get(id(x), x) for x in arguments])
            except Exception as error:
                answers[type(error)] = None, error
            else:
                answers[fields_of(answer)] = answer, None
            if len(answers) > 1:
                if name in _LABELS:
                    self.stop(CannotMergeError(f"{name.strip('_')}(card) is asked for"))
                self.stop(
                    UnsupportedGameError(
                        f"{BY_IS_TOO_COARSE}: the rules, a view or a bot use "
                        f"{'==' if name == '__eq__' else f'card.{name}'}, which tells "
                        f"{cards[0]} from another card that counts as the same"
                    )
                )
        [(answer, raised)] = answers.values()
        if raised:
            raise raised
        return answer

    def stop(self, error: UnsupportedGameError) -> NoReturn:
        """Raise an error that the rules cannot hide."""
        self._stops.append(error)
        raise error


def give_up(stand_in: StandIn, reason: str) -> NoReturn:
    """Say that it has come to matter which card a stand-in is."""
    _alike(stand_in).stop(CannotMergeError(reason))


def _method(name: str) -> Callable[..., Any]:
    def call(self: StandIn, /, *arguments: object, **named: object) -> Any:
        def question(card: object, *rest: object) -> object:
            if name in ("__eq__", "__ne__"):  # the other side may be the one that knows
                return getattr(operator, name)(card, *rest)
            return getattr(card, name)(*rest, **named)

        return _alike(self).ask(name, question, self, *arguments)

    return call


@functools.lru_cache(maxsize=64)
def _stand_in_type(kind: type) -> type[StandIn]:
    """Return a class with the same operators as a type of card, which Python seeks on the class."""
    names = {name for base in kind.__mro__ for name in vars(base) if name[:2] == "__" == name[-2:]}
    names -= {f"__{name}__" for name in _NOT_QUESTIONS.split()}
    methods = {name: _method(name) for name in names if callable(getattr(kind, name, None))}
    if "__call__" in methods:  # it may change the state, as any method may
        methods["__call__"] = kind.__call__
    made = type(kind.__name__, (StandIn,), {**methods, "__slots__": ()})
    if issubclass(kind, tuple):
        Sequence.register(made)  # so that a match statement tries to unpack it
    return made
