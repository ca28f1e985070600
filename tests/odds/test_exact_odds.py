"""A game's exact odds, against published figures and against playing every order."""

import json
import pickle
from fractions import Fraction

import odds_toys as toys
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odds_toys import RedAndBlack, Toy, any_move, best_by_every_order, by_every_order, first

from cardkit import Session, UnsupportedGameError, load_game, parse_cards, simulate
from cardkit.odds import best_play, exact_odds
from kuhn_poker import KuhnPoker
from leduc_poker import LeducPoker

ONE_PILE = load_game("one-pile")
SMALL = load_game("one-pile", copies=2, pile_size=3)
SIXTEEN = {"first_cards": "TS TD 6H", "by": lambda card: min(card.value, 10), "max_seconds": None}
ONE_DECK = load_game("blackjack", decks=1)


def rank(card):
    return card.rank


def test_one_pile_played_whenever_possible():
    odds = exact_odds(ONE_PILE, bots="first")
    assert odds.win_rates == odds.mean_payoffs == (Fraction(2116, 2145),)
    assert (odds.scores[0][0], sum(odds.scores[0].values())) == (Fraction(2116, 2145), 1)
    assert odds.positions == 15_092  # so spent cards are forgotten


@pytest.mark.long
def test_one_pile_at_random_and_at_best():
    assert exact_odds(ONE_PILE, max_seconds=None).win_rates == (Fraction(57293051, 105431040),)
    assert best_play(ONE_PILE, max_seconds=None).win_rates == (Fraction(2116, 2145),)


@pytest.mark.parametrize("ranks", [2, 3, pytest.param(5, marks=pytest.mark.long)])
def test_every_score_of_a_small_clock_is_equally_likely(ranks):
    odds = exact_odds(load_game("clock", ranks=ranks), by=rank, max_seconds=None)
    assert odds.scores[0] == dict.fromkeys(range(ranks), Fraction(1, ranks))


def without_naturals(payoff):
    """Leave out the 4 hole cards in 49 that are aces, as published tables do."""
    return round(float((payoff + Fraction(4, 49)) / Fraction(45, 49)), 6)


def test_standing_on_sixteen_against_a_ten():
    [payoff] = exact_odds(ONE_DECK, bots="first", **SIXTEEN).mean_payoffs
    assert (round(float(payoff), 6), without_naturals(payoff)) == (-0.580262, -0.542952)


@pytest.mark.long
def test_the_best_play_of_sixteen_against_a_ten():
    best = best_play(ONE_DECK, **SIXTEEN)
    [payoff] = best.mean_payoffs
    assert (round(float(payoff), 6), without_naturals(payoff)) == (-0.547180, -0.506929)
    assert Session(ONE_DECK, first_cards="TS TD 6H KC").play_bot(best.bot) == "hit"


def test_a_place_left_to_chance():
    how = SIXTEEN | {"first_cards": "TS TD 6H ?? 5C"}
    odds = exact_odds(ONE_DECK, bots="basic", **how)
    assert odds.scores[0][-10] == Fraction(4, 48)  # with 21, only a natural beats the player


@pytest.mark.parametrize(("game", "payoff"), [(KuhnPoker(), "1/8"), (LeducPoker(), "-5/64")])
def test_small_pokers_played_at_random(game, payoff):
    odds = exact_odds(game)
    assert odds.mean_payoffs == odds.mean_scores == (Fraction(payoff), -Fraction(payoff))
    assert sum(odds.win_rates) + odds.draw_rate == 1


def test_each_seat_has_its_own_bot():
    def always_bet(turn):
        return "bet"

    assert exact_odds(KuhnPoker(), bots=[always_bet, "first"]).win_rates == (1, 0)
    assert exact_odds(KuhnPoker(), bots=["first", always_bet]).bots == ("first", "always_bet")


def test_a_view_may_show_covered_cards():
    best = best_play(RedAndBlack(4, shows_all=True))
    assert best.mean_payoffs == best_play(RedAndBlack(4)).mean_payoffs == (1,)


def test_when_to_stop_turning_red_and_black():
    game = RedAndBlack()
    best = best_play(game, max_seconds=None)
    assert best.mean_payoffs == (Fraction(41984711742427, 15997372030584),)
    mean = simulate(game, 150, seed=1, bots=best.bot).mean_payoffs[0]
    assert mean.low < best.mean_payoffs[0] < mean.high


def guess_high(s, rng):
    s.score += toys.worth(*s.hole) > 1


def guess_low(s, rng):
    s.score += toys.worth(*s.hole) == 1


def look_at_hole(s, rng):
    toys.worth(*s.hole)


def test_best_play_does_not_peek_at_a_card_that_the_rules_have_seen():
    game = Toy([look_at_hole, (guess_high, guess_low)], [1, 1, 2], setup=(toys.hide,))
    assert best_play(game).mean_payoffs == (Fraction(2, 3),)  # peeking would win every time


def forget(s, rng):
    s.told = None


MEMORY = Toy([toys.tell_of_hole, forget, (guess_high, guess_low)], [1, 1, 2], setup=(toys.hide,))


def test_best_play_remembers_what_the_view_no_longer_shows_and_so_does_its_bot():
    best = best_play(MEMORY)
    assert best.mean_payoffs == (1,)
    bot = pickle.loads(pickle.dumps(best.bot))
    assert simulate(MEMORY, 50, seed=1, bots=bot).scores[0] == {1: 50}
    for deck, guess in ([2, 1, 1], "a"), ([1, 2, 1], "b"):
        session = Session(MEMORY, deck=deck)
        session.play("a"), session.play("a")
        assert session.play_bot(bot) == guess


def test_the_best_bot_refuses_where_it_cannot_know():
    bot = best_play(MEMORY).bot
    with pytest.raises(UnsupportedGameError, match="depends on earlier views"):
        exact_odds(MEMORY, bots=bot)
    with pytest.raises(UnsupportedGameError, match="not in the game"):
        simulate(ONE_PILE, 1, bots=bot)


def test_the_best_bot_has_the_odds_that_come_with_it():
    best = best_play(SMALL)
    assert exact_odds(SMALL, bots=best.bot).scores == best.scores


def test_a_covered_card_that_is_shown_only_later_still_informs_the_player():
    def cover(s, rng):
        toys.turn(s, rng), toys.turn(s, rng), toys.score_bottom(s, rng)
        s.score = 0

    game = Toy([cover, toys.show_table, (guess_high, guess_low)], [1, 1, 2, 2], (toys.hide,))
    assert best_play(game).mean_payoffs == (best_by_every_order(game),) == (Fraction(2, 3),)


PAIRS = parse_cards("AS AH 2S 2H")
DECKS = st.sampled_from([toys.FOUR, (1, 1, 2, 3), parse_cards("AS AS RJ BJ"), (1, 2, 3), PAIRS])
ACTIONS = st.one_of(map(st.sampled_from, [toys.MOVING, toys.MOVING, toys.CHANCE, toys.LOOKING]))
LOOKS = st.sampled_from(toys.LOOKING)
GAMES = st.builds(
    lambda turns, looks, *rest: Toy([*turns, *looks], *rest),
    st.lists(st.lists(ACTIONS, min_size=1, max_size=2).map(tuple), min_size=2, max_size=5),
    st.lists(st.lists(LOOKS, min_size=1, max_size=2).map(tuple), min_size=1, max_size=2),
    DECKS,
    st.lists(ACTIONS, max_size=3).map(tuple),
    st.booleans(),
)


def by_the_view(turn):
    hand, table, *_ = turn.view
    return turn.moves[sum(map(toys.worth, hand + table)) % len(turn.moves)]


BOTS = st.sampled_from([first, any_move, by_the_view])
BY = st.sampled_from([None, toys.worth])


def agrees_with_every_order(game, bot, by):
    try:
        odds, best = exact_odds(game, bots=bot, by=by), best_play(game, by=by)
    except UnsupportedGameError as error:
        if not (by and "by is too coarse" in str(error)):
            raise
    else:
        assert odds.scores[0] == by_every_order(game, bot)
        assert best.mean_payoffs == (best_by_every_order(game),)


@settings(max_examples=15)
@given(GAMES, BOTS, BY)
def test_odds_and_best_play_equal_playing_every_order(game, bot, by):
    agrees_with_every_order(game, bot, by)


@pytest.mark.long
@settings(max_examples=80)
@given(GAMES, BOTS, BY)
def test_they_do_in_many_more_games(game, bot, by):
    agrees_with_every_order(game, bot, by)


def test_a_result_prints_and_converts_to_json():
    odds = exact_odds(KuhnPoker(), bots="first", first_cards="?? QS")
    assert str(odds).splitlines()[:7] == [
        f"kuhn-poker starting ?? QS: exact, from {odds.positions} positions",
        "",
        "Seat 0 (first) wins 1/2 = 50.00%",
        "  score -1  1/2  50.00%  1 in 2",
        "  score  1  1/2  50.00%  1 in 2",
        "  mean score: 0",
        "  mean payoff: 0",
    ]
    data = json.loads(odds.to_json())
    assert data["win_rates"][1] == data["scores"][0]["-1"] == {"fraction": "1/2", "value": 0.5}
    assert odds._repr_html_().count("<table") == 2
    assert pickle.loads(pickle.dumps(odds)) == odds


def test_best_play_says_that_it_knows_the_first_cards():
    best = best_play(SMALL, first_cards="0 1")
    assert "even any that lie face down" in str(best)
    assert "even any that lie face down" in best._repr_html_()
    assert "face down" not in str(best_play(SMALL)) + str(exact_odds(SMALL, first_cards="0 1"))


def test_a_float_payoff_counts_as_the_fraction_that_it_stands_for():
    game = load_game("blackjack", natural_pays="6:5")
    assert exact_odds(game, first_cards="AS 5D KS 5H").mean_payoffs == (Fraction(6, 5),)
