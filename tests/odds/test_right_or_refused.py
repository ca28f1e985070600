"""Games that try to get a wrong fraction. Each must get the right one, or a refusal."""

import dataclasses
import operator
from collections import Counter, OrderedDict, defaultdict, deque
from enum import Enum
from fractions import Fraction
from itertools import islice
from types import SimpleNamespace
from typing import NamedTuple

import attrs
import numpy as np
import odds_toys as toys
import pytest
from odds_toys import Toy, any_move, best_by_every_order, by_every_order, hide, keep, nothing

from cardkit import (
    ArgumentError,
    BotError,
    Card,
    Deck,
    Group,
    IllegalMoveError,
    Joker,
    Outcome,
    Pile,
    RulesError,
    Suit,
    UnsupportedGameError,
    load_game,
    parse_card,
    parse_cards,
)
from cardkit.odds import best_play, exact_odds
from kuhn_poker import KuhnPoker

scoring = toys.scoring
QUEEN = parse_card("QS")
STANDARD = tuple(Deck.standard())
WITH_JOKERS = tuple(Deck.standard(jokers=2))


def by_match(s):
    match s.kept[0]:
        case Card(rank, Suit.SPADES):
            return rank.value
        case Joker.RED:
            return 7
    return 0


LOOKS = {
    "is": lambda s: s.hole.face_down[0] is Joker.RED,
    "is, in a tuple": lambda s: s.kept[0] is Joker.RED,
    "is, in the deck": lambda s: s.stock[-1] is Joker.RED,
    "is, reversed": lambda s: next(reversed(s.stock)) is Joker.RED,
    "is, after take_all": lambda s: s.hole.take_all()[1] is Joker.RED,
    "type": lambda s: type(s.stock.peek()) is Joker,
    "id": lambda s: id(s.kept[0]) == id(Joker.RED),
    "isinstance": lambda s: isinstance(s.kept[0], Joker),
    "hasattr": lambda s: hasattr(s.kept[0], "suit"),
    "attrs.has": lambda s: attrs.has(type(s.kept[0])),
    "match": by_match,
    "in": lambda s: Joker.RED in s.hole,
    "set": lambda s: len({*s.hole} & {*toys.FOUR[:2]}),
    "dict key": lambda s: dict.fromkeys(s.hole, 2).get(Joker.RED, 0),
    "text": lambda s: f"{s.kept[0]}{s.hole}".count("S"),
    "sorted": lambda s: toys.worth(sorted(s.hole, key=str)[0]),
    "except Exception": toys.caught(Exception, lambda s: s.kept[0].rank.value),
    "except BaseException": toys.caught(BaseException, lambda s: s.kept[0].rank.value),
}


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_every_way_to_look_at_a_card_gives_the_right_odds(scoring, look):
    game = scoring(look)
    expected = by_every_order(game, any_move)
    assert len(expected) > 1
    assert exact_odds(game).scores[0] == expected


class Colour(Enum):
    RED, BLUE = 1, 2


@pytest.mark.parametrize(
    ("cards", "look"),
    [
        ("abcd", lambda s: "".join(s.hole).count("a")),
        ("abcd", toys.caught(TypeError, lambda s: "".join(s.hole).count("a"))),
        ([1, 2, 3, 4], lambda s: sum(s.hole) - [5, 3, 2, 8, 1][s.kept[0]]),
        ([None, 1, 2, 3], lambda s: s.kept[0] is None),
        ([(1, "a"), (2, "a"), (1, "b"), (2, "b")], lambda s: s.kept[0][0] + len({*s.kept})),
        ([*Colour] * 2, lambda s: s.kept[0] is s.hole.face_down[0]),
        ([1, True, 1.0, 2], lambda s: len(repr(s.kept[0]))),
    ],
)
def test_so_do_other_kinds_of_card(scoring, cards, look):
    game = scoring(look, cards)
    assert exact_odds(game).scores[0] == by_every_order(game, any_move)


def same(cards, others):
    return sum(map(operator.is_, cards, others))


@pytest.mark.parametrize(
    ("cards", "look", "chance"),
    [
        (STANDARD, lambda s: s.stock[40] is STANDARD[50], Fraction(1, 52)),
        pytest.param(
            STANDARD,
            lambda s: same(s.stock[:2], STANDARD[8:10]) == 2,
            Fraction(1, 52 * 51),
            marks=pytest.mark.long,
        ),
        (
            WITH_JOKERS,
            lambda s: s.stock[0] is Joker.RED and s.stock[7] is Joker.BLACK,
            Fraction(1, 54 * 53),
        ),
    ],
)
def test_a_rare_card_that_is_tested_with_is_is_not_missed(scoring, cards, look, chance):
    assert exact_odds(scoring(look, cards, before=())).scores[0][1] == chance


@pytest.mark.long
def test_three_peeked_cards_that_are_tested_with_is(scoring):
    game = scoring(lambda s: same(s.stock.peek(3), STANDARD[5:8]) == 3, STANDARD, before=())
    assert exact_odds(game, max_seconds=None).scores[0][1] == Fraction(1, 132_600)


@pytest.mark.long
def test_five_cards_of_an_enum_that_are_tested_with_is(scoring):
    cards = list(Enum("Twenty", list("abcdefghijklmnopqrst")))
    game = scoring(
        lambda s: all(any(card is c for c in cards[:5]) for card in islice(s.stock, 5)), cards, ()
    )
    assert exact_odds(game).scores[0][1] == Fraction(1, 15_504)


def test_a_game_that_handles_too_many_unseen_cards_is_refused_with_the_cure(scoring):
    def handle(s, rng):
        s.hole = Pile(s.stock.deal_cards(13))

    def deal(s, rng):
        s.stock.deal_to(s.hole, each=13)

    with pytest.raises(UnsupportedGameError, match=r"too large.*Deck\.deal_to"):
        exact_odds(scoring(lambda s: s.hole.turn_up() is QUEEN, STANDARD, [handle]))
    odds = exact_odds(scoring(lambda s: s.hole.turn_up() is QUEEN, STANDARD, [deal]))
    assert odds.scores[0][1] == Fraction(1, 52)


def sort_the_deck(s, rng):
    s.hand = Pile(s.stock.deal_cards(2))
    s.hand.sort()
    s.stock.sort()


def test_cards_sorted_in_the_deal():
    game = Toy([toys.score_next, toys.sort_hand], setup=(sort_the_deck,))
    assert exact_odds(game).scores[0] == by_every_order(game, any_move)


class Pair(NamedTuple):
    low: object
    high: object


@dataclasses.dataclass(frozen=True)
class Box:
    held: object


class Marked(Pile):
    pass


def marked(card):
    pile = Marked()
    pile.mark = card
    return pile


def with_a_set(holder):
    holder.seen = {1, 9}
    return holder


HOLDERS = {
    "list": (lambda c: [[c]], lambda k: k[0][0]),
    "set": (lambda c: {c}, lambda k: next(iter(k))),
    "frozenset": (lambda c: frozenset([c]), lambda k: next(iter(k))),
    "dict key": (lambda c: Counter([c]), lambda k: next(iter(k))),
    "dict value": (lambda c: defaultdict(list, {1: c}), lambda k: k[2] or k[1]),
    "deque": (lambda c: deque([c], 1), lambda k: k[0]),
    "named tuple": (lambda c: Pair(c, c), lambda k: k.high),
    "namespace": (lambda c: SimpleNamespace(held={c, 99}), lambda k: min(k.held)),
    "dataclass": (Box, lambda k: k.held),
    "pile's own field": (marked, lambda k: k.mark),
}


def store(s, rng):
    s.kept = toys.RULE.put(s.stock.deal_card())


@pytest.mark.parametrize(("put", "get"), HOLDERS.values(), ids=HOLDERS)
def test_a_card_may_be_kept_in_any_container(scoring, put, get):
    def rule(s):
        return 10 * toys.worth(get(s.kept)) + toys.worth(s.stock.peek())

    rule.put = put
    scores = exact_odds(scoring(rule, [1, 2, 3], before=(store, toys.shuffle))).scores[0]
    assert scores == dict.fromkeys([12, 13, 21, 23, 31, 32], Fraction(1, 6))


NO_BID = Box("no bid")


def test_a_constant_in_the_state_stays_itself(scoring):
    def rule(s):
        return s.kept is NO_BID

    rule.put = lambda card: NO_BID if card == 1 else Box(0)
    assert exact_odds(scoring(rule, [1, 2, 3], before=(store,))).scores[0][1] == Fraction(1, 3)


@pytest.mark.parametrize(
    "put",
    [
        lambda card: lambda: card,
        lambda card: iter([card]),
        lambda card: [card].pop,
        lambda card: [[card]] * 2,
        lambda card: [row := np.zeros(2), row[:1]],
        lambda card: with_a_set(OrderedDict()),
    ],
    ids=["closure", "iterator", "method", "shared list", "shared array", "set in a pickle"],
)
def test_a_state_that_cannot_be_followed_is_refused(scoring, put):
    def rule(s):
        return 0

    rule.put = put
    with pytest.raises(UnsupportedGameError, match="cannot be followed"):
        exact_odds(scoring(rule, before=(store,)))


def test_cards_that_could_change_are_refused():
    with pytest.raises(UnsupportedGameError, match="frozen values"):
        exact_odds(Toy([nothing], [type("Token", (), {})() for _ in range(3)]))


def test_equal_cards_that_the_rules_tell_apart_are_followed_apart(scoring):
    twins = [Card(1, None), Card(1, None), Card(2, None)]
    game = scoring(lambda s: s.stock[0] == s.stock[1] and s.stock[0] is twins[0], twins, ())
    assert exact_odds(game).scores[0][1] == Fraction(1, 6)


def test_equal_cards_are_otherwise_merged():
    shared, apart = [Card(1, None)] * 3, [Card(1, None) for _ in range(3)]
    one, other = (exact_odds(Toy([keep, keep, nothing], cards)) for cards in (shared, apart))
    assert one.positions == other.positions == 3


def test_a_constant_is_not_taken_for_a_value_that_equals_it(scoring):
    def rule(s):
        return s.kept is NO_BID

    rule.put = lambda card: NO_BID if card == 2 else Box("no bid")
    assert exact_odds(scoring(rule, [1, 2, 3], before=(store,))).scores[0][1] == Fraction(1, 3)


def test_a_copy_of_the_deck_keeps_its_order_when_the_deck_is_shuffled():
    game = Toy([toys.copy_stock, toys.shuffle, toys.score_spare])
    assert exact_odds(game).scores[0] == by_every_order(game, any_move)


@pytest.mark.parametrize("shown", [lambda s: s.stock, lambda s: [s.hole]], ids=["Deck", "Pile"])
def test_best_play_refuses_a_view_that_holds_hidden_cards(monkeypatch, shown):
    monkeypatch.setattr(toys.Scripted, "view", lambda s, seat: shown(s))
    with pytest.raises(UnsupportedGameError, match="whose cards the player may not see"):
        best_play(Toy([(nothing, toys.score_next)], setup=(hide,)))


def again_unless_six(s, rng):
    s.script = () if rng.randrange(6) == 5 else ((again_unless_six,),)


def count_until_six(s, rng):
    s.script, s.score = () if rng.randrange(6) == 5 else ((count_until_six,),), s.score + 1


def roll_until_six(s, rng):
    while rng.randrange(6) != 5:
        pass


@pytest.mark.parametrize("work_out", [exact_odds, best_play])
def test_a_game_that_can_go_on_for_ever_is_refused(work_out):
    with pytest.raises(UnsupportedGameError, match="go round for ever"):
        work_out(Toy([again_unless_six]))
    with pytest.raises(UnsupportedGameError, match=r"more than 300 positions.*simulate"):
        work_out(Toy([count_until_six]), max_positions=300)
    with pytest.raises(UnsupportedGameError, match="too large"):
        work_out(Toy([roll_until_six]), max_seconds=0.1)


@pytest.mark.parametrize("name", ["hearts", "klondike"])
def test_a_full_sized_game_is_refused_without_waiting_for_a_limit(name):
    with pytest.raises(UnsupportedGameError, match=r"ways at once.*simulate"):
        exact_odds(load_game(name))


def test_a_bot_that_samples_is_refused_even_if_it_hides_that():
    def sly(turn):
        try:
            return turn.sample().legal_moves()[-1]
        except Exception:
            return turn.moves[0]

    for bot in "search", "monte-carlo", sly:
        with pytest.raises(UnsupportedGameError, match="samples the hidden cards"):
            exact_odds(KuhnPoker(), bots=bot)


@attrs.define
class Laying:
    hand: Pile
    stock: Deck
    laid: Pile = attrs.Factory(Pile)

    player = 0

    def legal_moves(self):
        return [] if self.laid else Group.any_of("lay", self.hand, 1, 2)

    def apply(self, move, rng):
        for card in move.cards:
            self.laid.add_card_face_up(self.hand.take(card))

    def view(self, seat):
        return self.hand.face_down

    def outcome(self):
        gap = abs(sum(card.value for card in self.laid) - 2 * self.stock.peek().value)
        return Outcome(scores=[gap], winners=[], payoffs=[-gap]) if self.laid else None


class LayingGame:
    name, players = "laying", 1

    def deck(self):
        return Deck(parse_cards("AS AS 2H 3D 4C"))

    def deal(self, deck, rng):
        return Laying(Pile(deck.deal_cards(3), seen_by=[0]), deck)


def test_moves_of_several_cards():
    game = LayingGame()
    assert exact_odds(game).scores[0] == by_every_order(game, any_move)
    assert best_play(game).mean_payoffs == (best_by_every_order(game),)


def test_each_error_names_who_is_at_fault(scoring):
    with pytest.raises(RulesError, match=r"toy failed: AttributeError.*test_right_or_refused"):
        exact_odds(scoring(lambda s: s.kept[0].rank.value))
    with pytest.raises(BotError, match="seat 0 raised ZeroDivisionError"):
        exact_odds(KuhnPoker(), bots=lambda turn: 1 / 0)
    with pytest.raises(IllegalMoveError, match="broke the rules"):
        exact_odds(KuhnPoker(), bots=lambda turn: "fold")
    with pytest.raises(UnsupportedGameError, match="for one player"):
        best_play(KuhnPoker())
    with pytest.raises(UnsupportedGameError, match="too many values"):
        exact_odds(KuhnPoker(), bots=lambda turn: turn.moves[turn.rng.randrange(2**32) % 2])
    for wrong in {"by": "rank"}, {"by": lambda c: [c]}, {"max_seconds": 0}, {"max_positions": 0}:
        with pytest.raises(ArgumentError, match=next(iter(wrong))):
            exact_odds(KuhnPoker(), **wrong)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, TimeoutError])
def test_progress_is_reported_and_can_stop_the_work(stop):
    seen = []

    def progress(positions):
        seen.append(positions)
        if len(seen) == 2:
            raise stop

    with pytest.raises(stop):
        exact_odds(load_game("clock"), by=lambda card: card.rank, progress=progress)
    assert 0 <= seen[0] <= seen[1]
