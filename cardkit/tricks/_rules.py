"""What a game of tricks declares, and its rules of play under one choice of trumps."""

import functools
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, TypeAlias, get_args

import attrs

from cardkit.script import Fact, Must, Place
from cardkit.script._declarations import T_contra
from cardkit.script._words import in_words
from cardkit.tricks._trick import Trick

When: TypeAlias = Literal["lead", "follow", "first lead", "first trick"]

TRUMPS = Fact[Any]("{} are trumps", None)
"""The suit that is trumps, or ``None``. Set ``table[TRUMPS]`` before the first trick."""
TRICKS = Fact("Tricks", 0, shown=False)
"""How many tricks a player has taken in this hand."""
POINTS = Fact("Points", 0, shown=False)
"""The sum of `TrickGame.points` over the cards that a player has taken in this hand."""
TAKEN = Place("Taken", "everyone", "away")
"""The cards with points that a player has taken in this hand."""

SPENT = Place("Spent", "everyone", "away")  # the other cards of the finished tricks
LEADER = Fact[Any]("First leader", None, shown=False)  # set when the tricks begin
# The latest hand that was played out: its first leader, trumps, seats that sat out, and cards.
LAST_HAND = Fact[Any]("Last hand", None, lasts=True, shown=False)


@attrs.frozen(eq=False)
class Rule(Must[T_contra]):
    """A `~cardkit.script.Must` about the cards that are played to tricks.

    >>> from cardkit import Suit
    >>> is_spade = lambda card: card.suit is Suit.SPADES
    >>> rule = Rule("not lead spades yet", lambda card: not is_spade(card), "lead", until=is_spade)
    """

    when: When = attrs.field(validator=attrs.validators.in_(get_args(When)))
    """It applies to each ``"lead"``, or to each ``"follow"``, which is any later card of a trick.

    Or it applies only to the ``"first lead"``, or to every card of the ``"first trick"``.
    """
    until: Callable[[T_contra], object] | None = attrs.field(default=None, kw_only=True)
    """If set, the rule ends after the first trick with a card that passes this test."""

    def applies(self, *, is_lead: bool, is_first: bool) -> bool:
        """Say whether it applies to a lead or a later card, in the first trick or a later one."""
        if self.when.startswith("first") and not is_first:
            return False
        return self.when == "first trick" or self.when.endswith("lead") == is_lead


class Ranking:
    """A game's rules of play under one choice of trumps, with each worked out for every card."""

    def __init__(self, game: Any, trumps: Hashable) -> None:
        cards = list(game.deck())
        self.trumps, self.seats = trumps, game.players
        self.suits = {card: game.suit_in_play(card, trumps) for card in cards}
        self.ranks = {card: game.rank_in_play(card, trumps) for card in cards}
        self.points = {card: points for card in cards if (points := game.points(card))}
        self.rules = tuple(_tabulated(rule, cards) for rule in game.rules(trumps))
        self.follow = {suit: self._follow(suit) for suit in self.suits.values()}
        strengths = {suit: self._strengths(suit) for suit in self.follow}
        self.strengths = {led: strengths[suit] for led, suit in self.suits.items()}
        self.stage = functools.cache(functools.partial(Stage, self))
        self.opening = self.stage(self.rules, is_first=True)

    def _follow(self, suit: Hashable) -> Must[Any]:
        asides = [
            f" ({card} counts as one of the {in_words(counted)})"
            for card, counted in self.suits.items()
            if counted != (printed := getattr(card, "suit", counted)) and suit in (counted, printed)
        ]
        members = frozenset(card for card, counted in self.suits.items() if counted == suit)
        words = f"follow {in_words(suit)}{asides[0] if len(asides) == 1 else ''}"
        return Must(words, members.__contains__)

    def _strengths(self, led: Hashable) -> dict[Any, int]:
        """Return a number for each card, such that the first largest takes a trick of that suit."""
        tiers = {led: 1} if self.trumps is None else {led: 1, self.trumps: 2}
        keys = {card: (tiers.get(suit, 0), self.ranks[card]) for card, suit in self.suits.items()}
        places = {key: place for place, key in enumerate(sorted(keys.values()))}
        return {card: places[key] for card, key in keys.items()}

    def trick(self, leader: int, cards: Sequence[Any], out: tuple[int, ...]) -> Trick[Any, Any]:
        """Return the record of a trick, in which the seats ``out`` do not play."""
        return RankedTrick(leader, tuple(cards), self.seats, self.trumps, out, self)


ranking_of = functools.lru_cache(maxsize=256, typed=True)(Ranking)


def _tabulated(rule: Rule[Any], cards: Sequence[Any]) -> Rule[Any]:
    """Return the same rule, with its test made once for every card."""
    return attrs.evolve(rule, allows=frozenset(filter(rule.allows, cards)).__contains__)


class Stage:
    """The rules for one trick: for its lead, and for its later cards by the card that was led."""

    def __init__(self, ranking: Ranking, rules: tuple[Rule[Any], ...], *, is_first: bool) -> None:
        self._ranking, self._rules, self._is_first = ranking, rules, is_first
        leading = [rule for rule in rules if rule.applies(is_lead=True, is_first=is_first)]
        later = [rule for rule in rules if rule.applies(is_lead=False, is_first=is_first)]
        self.leading: Sequence[Must[Any]] = leading
        self.following = {led: (ranking.follow[s], *later) for led, s in ranking.suits.items()}
        self._enders = frozenset(
            c for r in rules if r.until for c in filter(r.until, ranking.suits)
        )
        self.may_end = is_first or bool(self._enders)
        self._after = functools.lru_cache(256)(self._without_those_ended_by)

    def after(self, cards: Sequence[Any]) -> "Stage":
        """Return the rules for the trick after one with these cards."""
        if self._enders.isdisjoint(cards) and not self._is_first:
            return self
        return self._after(self._enders.intersection(cards))

    def _without_those_ended_by(self, cards: frozenset[Any]) -> "Stage":
        left = [rule for rule in self._rules if not (rule.until and any(map(rule.until, cards)))]
        return self._ranking.stage(tuple(left), is_first=False)


@attrs.frozen
class RankedTrick(Trick[Any, Any]):
    """A trick that knows its game's trumps, how its cards rank, and who does not play."""

    trumps: Any = None
    out: tuple[int, ...] = ()
    _ranking: Ranking = attrs.field(default=None, eq=False, repr=False)

    def suit_in_play(self, card: Any, /) -> Any:
        return self._ranking.suits[card]

    def rank_in_play(self, card: Any, /) -> int:
        return int(self._ranking.ranks[card])

    def seats_in_play(self) -> Sequence[int]:
        seats = super().seats_in_play()
        return [seat for seat in seats if seat not in self.out] if self.out else seats

    def winner(self, trumps: Any = None, *, key: Callable[[Any], int] | None = None) -> int:
        return super().winner(self.trumps if trumps is None else trumps, key=key)
