"""Which cards count as one, and how ``by`` is held to its word."""

import dataclasses
from collections.abc import Iterable
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import odds_toys as toys
import pytest
from odds_toys import Toy, any_move, best_by_every_order, by_every_order, hide, nothing

from cardkit import Card, Deck, Suit, UnsupportedGameError, parse_card, parse_cards, simulate
from cardkit.games.clock import ClockSolitaire
from cardkit.odds import best_play, exact_odds

scoring = toys.scoring
QUEEN = parse_card("QS")
STANDARD = tuple(Deck.standard())
RUN = parse_cards("6S 7S 8S")
SMALL = parse_cards("AS AH AD 2S 2H")
ACE, POINTS = SMALL[0], {card: card.value for card in SMALL}


def rank(card):
    return card.rank


@dataclasses.dataclass(frozen=True)
class ByRank:
    rank: int
    suit: str = dataclasses.field(compare=False)

    def beats(self, other):
        return self.rank > other.rank

    def play(self, state):
        state.score += self.rank
        return 0

    __call__ = play


BY_RANK = [ByRank(card.value, str(card.suit)) for card in STANDARD]


def is_the_run(s):
    return all(card.suit == "S" and 6 <= card.rank <= 8 for card in islice(s.stock, 3))


def test_cards_that_compare_by_rank_alone_keep_their_suits(scoring):
    assert exact_odds(scoring(is_the_run, BY_RANK, ())).scores[0][1] == Fraction(1, 22_100)
    with pytest.raises(UnsupportedGameError, match="first_cards cannot tell"):
        exact_odds(scoring(is_the_run, BY_RANK, ()), first_cards=BY_RANK[:1])


@pytest.mark.parametrize(
    ("cards", "look"),
    [
        (STANDARD, lambda s: s.stock.peek(3) == RUN),
        (STANDARD, lambda s: all(card in RUN for card in s.stock.peek(3))),
        (BY_RANK, is_the_run),
        (STANDARD, lambda s: s.stock[0] == QUEEN),
        (STANDARD, lambda s: s.stock[0].value == 7 and s.stock[1] == QUEEN),
        (STANDARD, lambda s: s.stock[0].suit == s.stock[1].suit),
        (STANDARD, toys.caught(BaseException, lambda s: s.stock[0].suit.is_red)),
        (STANDARD * 2, lambda s: s.stock[0] == s.stock[1]),
        (STANDARD * 2, lambda s: s.stock[0] in s.stock[1:2]),
    ],
)
@pytest.mark.parametrize("work_out", [exact_odds, best_play])
def test_a_by_that_is_too_coarse_is_refused(scoring, work_out, cards, look):
    with pytest.raises(UnsupportedGameError, match="by is too coarse"):
        work_out(scoring(look, cards, before=()), by=rank)


def test_so_is_one_that_only_the_bot_sees_through():
    def likes_spades(turn):
        return "a" if turn.view[0][0].suit is Suit.SPADES else "b"

    game = Toy([(nothing, toys.roll)], STANDARD, setup=(toys.draw,))
    with pytest.raises(UnsupportedGameError, match=r"by is too coarse.*card\.suit"):
        exact_odds(game, bots=likes_spades, by=rank)


class Named(NamedTuple):
    rank: int
    suit: str


Court = Enum("Court", "KING QUEEN JACK KNIGHT")
TEXTS = ["1a", "1b", "2a", "2b"]


def by_match(s):
    match s.stock[0]:
        case Card(rank=found):
            return found.value


@pytest.mark.parametrize(
    ("cards", "by", "look"),
    [
        (SMALL, rank, by_match),
        (SMALL, rank, lambda s: s.stock[0].value + isinstance(s.stock[0], Iterable)),
        (SMALL, rank, lambda s: s.stock[0].value + (s.stock[0] == s.stock[1])),
        (SMALL, lambda card: 0, lambda s: s.stock[0].value),
        (BY_RANK[:2] + BY_RANK[13:15], rank, lambda s: s.stock[0].beats(s.stock[1])),
        (
            BY_RANK[:2] + BY_RANK[13:15],
            rank,
            lambda s: s.stock[0].play(s) + s.stock[1](s) + s.score,
        ),
        ([Named(n, suit) for n in (1, 2) for suit in "ab"], rank, lambda s: s.stock[0][0]),
        (TEXTS, lambda card: card[0], lambda s: s.stock[0].startswith("1")),
        ([1, 2, 3, 4], lambda n: n % 2, lambda s: s.stock[0] % 2 + 2 * (s.stock[1] % 2)),
    ],
)
def test_what_alike_cards_agree_on_is_answered_from_fewer_positions(scoring, cards, by, look):
    game = scoring(look, cards, before=[toys.keep])
    odds = exact_odds(game, by=by)
    assert odds.scores[0] == by_every_order(game, any_move)
    assert odds.positions < exact_odds(game).positions


@pytest.mark.parametrize(
    ("cards", "by", "look"),
    [
        (SMALL, rank, lambda s: s.stock[0] is ACE),
        (SMALL, rank, lambda s: ACE is s.stock[0]),
        (SMALL, rank, lambda s: s.stock[0] is (ACE if s.stock else None)),
        (SMALL, rank, lambda s: type(s.stock[0]) is Card and s.stock[0].value),
        (SMALL, rank, lambda s: id(s.stock[0]) == id(ACE)),
        (SMALL, rank, lambda s: POINTS[s.stock[0]]),
        (SMALL, rank, lambda s: f"{s.stock[0]}".count("S")),
        (list(Court), lambda card: card.value % 2, lambda s: s.stock[0] is Court.KING),
        (TEXTS, lambda card: card[0], lambda s: "".join(s.stock[:2]).count("a")),
        (TEXTS, lambda card: card[0], toys.caught(TypeError, lambda s: s.stock[0] in "1a")),
    ],
)
def test_what_a_stand_in_cannot_answer_is_worked_out_with_the_real_cards(scoring, cards, by, look):
    game = scoring(look, cards, before=())
    assert exact_odds(game, by=by).scores[0] == by_every_order(game, any_move)


def test_a_game_that_is_then_too_large_is_told_the_line(scoring):
    game = scoring(lambda s: s.stock.peek(5)[0] is QUEEN, STANDARD, before=())
    with pytest.raises(UnsupportedGameError, match=r"too large.*test_alike_cards.py uses 'is'"):
        exact_odds(game, by=rank)


@pytest.mark.parametrize(
    "look",
    [
        lambda s: any(card.value == 1 for card in s.kept),
        lambda s: not all(card.value != 1 for card in s.kept),
        lambda s: tuple(card.value for card in s.kept) == (1,),
    ],
    ids=["any", "all", "tuple"],
)
def test_a_built_in_over_a_generator_is_no_test_of_identity(scoring, look):
    game = scoring(look, SMALL, before=(toys.keep,))
    merged = exact_odds(game, by=rank)
    assert merged.scores[0][1] == Fraction(3, 5)
    assert merged.positions < exact_odds(game).positions


def name_a_hole_card(s, rng):
    s.kept = s.told = s.hole.face_down[s.stock.peek().value % 2]


def guess_first(s, rng):
    s.score += s.kept == s.hole.face_down[0]


def guess_second(s, rng):
    s.score += s.kept == s.hole.face_down[1]


def show_hole(s, rng):
    s.told = s.told, s.hole.face_down


def is_kept_next(s, rng):
    s.score += s.kept[0] == s.stock.peek()


def swap_in_secret(s, rng):
    s.told, s.score = None, rng.randrange(2)
    s.hole = type(s.hole)(s.hole.face_down[:: 1 - 2 * s.score])


def guess_no_swap(s, rng):
    s.score = 1 - s.score


@pytest.mark.parametrize(
    "turns",
    [
        [toys.same_after_shuffle],
        [toys.copy_stock, toys.shuffle, toys.score_spare],
        [toys.keep_a_peek, toys.shuffle, is_kept_next],
        [hide, hide, name_a_hole_card, show_hole, (guess_first, guess_second)],
        [hide, hide, show_hole, swap_in_secret, show_hole, (nothing, guess_no_swap)],
    ],
)
def test_by_never_confuses_the_same_card_with_one_like_it(turns):
    game = Toy(turns, parse_cards("AS AH AD 2S"))
    assert exact_odds(game, bots="first", by=rank).scores[0] == by_every_order(game, toys.first)
    assert best_play(game, by=rank).mean_payoffs == (best_by_every_order(game),)


def score_odd(s, rng):
    s.score += s.hand.face_down[0] % 2


def score_even(s, rng):
    s.score += 1 - s.hand.face_down[0] % 2


def test_the_best_bot_tells_a_number_from_a_card_that_is_one():
    game = Toy([nothing, nothing, (score_odd, score_even)], [1, 2, 3, 4], setup=(toys.draw,))
    best = best_play(game, by=lambda card: card % 2)
    assert best.mean_payoffs == (1,)
    assert simulate(game, 20, seed=1, bots=best.bot).scores[0] == {1: 20}


class HashingClock(ClockSolitaire):
    def deal(self, deck, rng, /):
        hash(deck.peek(1)[0])
        return super().deal(deck, rng)


def test_a_game_that_is_too_large_says_first_that_by_was_set_aside():
    with pytest.raises(UnsupportedGameError, match="smaller, but its cards cannot be merged"):
        best_play(HashingClock(ranks=3), by=lambda card: card.rank, max_positions=2_000)
