import warnings
from itertools import groupby

import pytest

from cardkit import (
    Amount,
    ArgumentError,
    Deck,
    IllegalMoveError,
    OptionError,
    SeededRng,
    Session,
    load_game,
    outcomes,
    parse_cards,
    simulate,
)
from cardkit.fast._batches import play_batches
from cardkit.games.blackjack import BASIC_CHART, Blackjack, Chart, exact_payoff
from cardkit.games.blackjack._odds import Rounds
from cardkit.games.blackjack._totals import count
from cardkit.odds import exact_odds
from cardkit.testing import check_game
from programs import DATA


def table(cards, moves="", **options):
    session = Session(Blackjack(**options), seed=1, first_cards=cards)
    for move in moves.split():
        session.play(move)
    return session


@pytest.mark.parametrize(
    ("cards", "expected"), [("9S 2S AS 7S AH", (20, False)), ("AS AH AD 6S", (19, True))]
)
def test_totals(cards, expected):
    assert count(parse_cards(cards)) == expected


@pytest.mark.parametrize(
    ("cards", "moves", "options", "chips"),
    [
        ("AS 9H KD 9C", "", {}, 15),
        ("AS 9H KD 9C", "", {"natural_pays": "6:5"}, 12),
        ("5S TH 6D AC", "", {}, -10),
        ("AS AH KD KC", "", {}, 0),
        ("TS 6H 6D TC KS KH", "hit", {}, -10),  # the dealer would have bust too
        ("5S TH 6D TC KS", "hit", {}, 10),  # 21 stands by itself
        ("5S TH 6D TC 2S", "double", {}, -20),
        ("TS 6H 8D AC 4S", "stand", {}, 10),
        ("TS 6H 8D AC 4S", "stand", {"hits_soft_17": True}, -10),
        ("AS 9H AD 9C KS AH", "split", {}, 0),  # 21 but no natural, and aces split only once
        ("8S TH 8D 9C 3S KS TD", "split double stand", {}, 10),
        ("8S TH 8D 9C 8H 2S TD TS TC", "split split double stand stand", {}, 0),
        ("KS 7H TD TC QS JS 9S 9S 9S 9S", "split split split stand stand stand stand", {}, 40),
    ],
)
def test_rounds_worked_out_on_paper(cards, moves, options, chips):
    outcome = table(cards, moves, **options).outcome()
    assert (outcome.scores, outcome.payoffs) == ((chips,), (chips / 10,))
    assert (bool(outcome.winners), outcome.drawn) == (chips > 0, chips == 0)


def test_there_are_at_most_four_hands_and_each_gets_its_second_card_in_turn():
    session = table("KS 7H TD TC QS JS TS", "split split split")
    assert [len(hand) for hand in session.view().hands] == [2, 1, 1, 1]
    assert session.legal_moves() == ("stand", "hit", "double")


def test_the_payoff_between_rounds_is_what_has_been_won_so_far():
    session = table("TS 9H 9D 9C 5S TH 6D TC 2S", rounds=3)
    payoffs = [session.state.payoffs_between_hands()]
    for move in "stand", "deal", "double":
        session.play(move)
        payoffs.append(session.state.payoffs_between_hands())
    assert payoffs == [None, [1], None, [-1]]


def test_the_shoe_is_shuffled_once_three_quarters_are_gone():
    session, shuffles = table(None, decks=1, rounds=60), 0
    while moves := session.legal_moves():
        before = session.view().in_shoe
        session.play_bot("basic")
        if moves == ("deal",):
            assert session.view().in_shoe == (48 if before <= 13 else before - 4)
            shuffles += before <= 13
    assert shuffles > 4


def test_a_shoe_that_empties_in_a_round_takes_the_discards():
    state = table("2S 9H 3D 9C", decks=1).state
    for card in state.shoe.deal_cards(48):
        state.discards.add_card_face_up(card)
    state.apply("hit", SeededRng(1))
    assert (len(state.shoe), len(state.discards), len(state.hands[0])) == (47, 0, 3)


def test_a_sample_never_gives_the_dealer_the_natural_that_it_peeked_for():
    holes = set()

    def spy(turn):
        holes.update(turn.sample().dealer.face_down[0].value for _ in range(150))
        return "stand"

    table("5S AH 6D 9C", decks=1).play_bot(spy)
    assert holes == set(range(1, 10))


def in_words(hand, up):
    """The basic strategy as sentences, apart from the chart."""
    (total, soft), pair = (
        count(hand),
        min(hand[0].value, 10) == min(hand[1].value, 10) and hand[0].value,
    )
    splits = {1: range(12), 8: range(12), 4: (5, 6), 6: range(7), 9: (2, 3, 4, 5, 6, 8, 9)}
    if up in (range(8) if pair in (2, 3, 7) else splits.get(pair, ())):
        return "split"
    low, high = (
        {13: (5, 6), 14: (5, 6), 15: (4, 6), 16: (4, 6), 17: (3, 6), 18: (3, 6)}
        if soft
        else {9: (3, 6), 10: (2, 9), 11: (2, 10)}
    ).get(total, (0, 0))
    if low <= up <= high:
        return "double"
    if soft:
        return "stand" if total >= 19 or (total == 18 and up <= 8) else "hit"
    return (
        "stand"
        if total >= 17 or (total >= 13 and up <= 6) or (total == 12 and 4 <= up <= 6)
        else "hit"
    )


def test_basic_opens_every_hand_as_the_strategy_says():
    spades = Deck.standard()[39:49]
    for place, first in enumerate(spades):
        for second in spades[place:]:
            for up in spades:
                session = table([first, up, second, spades[4]], decks=4)
                if session.legal_moves():
                    assert session.play_bot("basic") == in_words(
                        [first, second], 11 if up.value == 1 else up.value
                    )


RECKLESS = Chart(BASIC_CHART.replace("Ds", "D").replace("S", "H").replace("-", "P"))
TIMID = Chart(BASIC_CHART.replace("P", "-").replace("H", "Ds"))


@pytest.mark.parametrize(
    ("options", "bot", "first_cards"),
    [
        ({}, "basic", ""),
        ({"decks": 1, "hits_soft_17": True, "natural_pays": "6:5"}, "basic", ""),
        ({"decks": 8}, RECKLESS, "2S 2H 2D 2C 2S 2H"),
        ({"decks": 2}, TIMID, "AS 6H"),
    ],
)
def test_the_kernel_agrees_with_the_objects_game_by_game(options, bot, first_cards):
    game, top = Blackjack(**options), parse_cards(first_cards)
    kernel, rest = game.kernel_for_bots((game.bots.get(bot, bot),)), game.deck()
    for card in top:
        rest.take(card)
    [(scores, _)] = play_batches(kernel, rest, 1, 7, range(1, 1001), top)
    assert scores[:, 0].tolist() == [
        o.scores[0] for _, o in outcomes(game, 1000, seed=7, bots=bot, first_cards=top)
    ]


def test_the_kernel_asks_for_enough_cards_for_the_longest_round():
    game = Blackjack(decks=8)
    lowest_first = sorted(game.deck(), key=lambda card: (card.value != 2, card.value))
    session = Session(game, deck=[*lowest_first[:7], *lowest_first[32:], *lowest_first[7:32]])
    while session.legal_moves():
        session.play_bot(RECKLESS)
    assert 40 < 416 - session.view().in_shoe <= game.kernel_for_bots((RECKLESS,)).cards


@pytest.mark.parametrize(("hits", "edge"), [(False, -0.00406), (True, -0.00621)])
def test_the_house_edge_is_the_known_one(hits, edge):
    result = simulate(Blackjack(hits_soft_17=hits), 5_000_000, seed=1, bots=Chart(BASIC_CHART))
    assert result.mean_payoffs[0].value == pytest.approx(edge, abs=3 * 1.154 / 5_000_000**0.5)


def test_the_default_game_and_the_class_keep_the_basic_chart():
    assert Blackjack().bots == {"basic": Chart(BASIC_CHART)}


@pytest.mark.parametrize(
    ("cards", "options", "move"),
    [("5S AH 6D 9C", {"hits_soft_17": True}, "double"), ("5S 2H 4D 9C", {"decks": 1}, "double")],
)
def test_basic_plays_for_the_games_options(cards, options, move):
    assert (table(cards).play_bot("basic"), table(cards, **options).play_bot("basic")) == (
        "hit",
        move,
    )


class Changed:
    """A chart with one cell changed."""

    def __init__(self, chart, cell, entry):
        self.look_up = lambda *at: entry if at == cell else chart.look_up(*at)


def gain(odds, chart, cell, entry):
    """Return exactly what one change to a chart gains, in rounds with that up card."""
    pair = (1 if cell[1] == 11 else cell[1]) if cell[0] == "pair" else None
    return odds.payoff(Changed(chart, cell, entry), pair) - odds.payoff(chart, pair)


def cells(up):
    rows = {"hard": range(4, 21), "soft": range(12, 21), "pair": range(2, 12)}
    return [(kind, total, up) for kind, totals in rows.items() for total in totals]


@pytest.mark.parametrize("hits", [False, True])
@pytest.mark.parametrize(
    "decks", [6, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2, 3, 4, 5, 7, 8))]
)
def test_each_cell_that_basic_changes_is_better(decks, hits):
    chart, usual = Blackjack(decks=decks, hits_soft_17=hits).bots["basic"], Chart(BASIC_CHART)
    changed = [
        c for up in range(2, 12) for c in cells(up) if chart.look_up(*c) != usual.look_up(*c)
    ]
    assert len(changed) == {1: (13, 13), 2: (6, 8)}.get(decks, (0, 3))[hits]
    for up, group in groupby(changed, key=lambda cell: cell[2]):
        odds = Rounds(Blackjack(decks=decks, hits_soft_17=hits), 1 if up == 11 else up)
        assert [cell for cell in group if gain(odds, chart, cell, usual.look_up(*cell)) >= 0] == []


@pytest.mark.long
def test_no_border_in_the_chart_that_differs_most_would_be_better_moved():
    decks, hits = 1, True
    chart = Blackjack(decks=decks, hits_soft_17=hits).bots["basic"]
    for up in range(2, 12):
        odds = Rounds(Blackjack(decks=decks, hits_soft_17=hits), 1 if up == 11 else up)
        for cell in cells(up):
            beside = {
                chart.look_up(*cell[:2], other) for other in (max(2, up - 1), min(11, up + 1))
            }
            for entry in beside - {chart.look_up(*cell)}:
                assert gain(odds, chart, cell, entry) <= 0, (cell, entry)


@pytest.mark.long
@pytest.mark.parametrize(
    ("decks", "hits", "edge"),
    [(6, False, -0.004059), (6, True, -0.006181), (1, False, 0.001433), (1, True, -0.000448)],
)
def test_the_manuals_house_edges_are_exact_and_simulation_agrees(decks, hits, edge):
    game = Blackjack(decks=decks, hits_soft_17=hits)
    assert round(exact_payoff(game), 6) == edge
    mean = simulate(game, 5_000_000, seed=1, bots="basic").mean_payoffs[0].value
    assert mean == pytest.approx(edge, abs=3 * 1.17 / 5_000_000**0.5)


@pytest.mark.parametrize("entry", ["S", "H", pytest.param("D", marks=pytest.mark.long)])
def test_the_calculator_agrees_with_exact_odds_from_the_rules(entry):
    game = Blackjack(decks=1, hits_soft_17=True)
    chart = Chart(BASIC_CHART.replace("hard 18   " + "S  " * 9 + "S", "hard 18" + f" {entry}" * 10))
    chart = Chart(chart.text.replace("pair 9    P  P  P  P  P  -  P  P", "pair 9" + " -" * 8))
    odds = exact_odds(game, bots=chart, first_cards="9S 9D 9H", by=lambda card: min(card.value, 10))
    of_the_pair = 3 / 51 * 2 / 50
    assert Rounds(game, 9).payoff(chart, 9) == pytest.approx(of_the_pair * odds.mean_payoffs[0])


@pytest.mark.long
def test_the_calculator_takes_any_chart_and_payout():
    game = Blackjack(decks=2, natural_pays="6:5")
    chart = Chart(BASIC_CHART.replace("Ds", "S").replace("D", "H"))
    mean = simulate(game, 5_000_000, seed=1, bots=chart).mean_payoffs[0]
    assert exact_payoff(game, chart) == pytest.approx(mean.value, abs=mean.high - mean.low)


def test_the_calculator_refuses_what_it_does_not_know():
    with pytest.raises(ArgumentError, match="for one round, not 2"):
        exact_payoff(Blackjack(rounds=2))
    with pytest.raises(ArgumentError, match="only the rules of Blackjack"):
        exact_payoff(type("Own", (Blackjack,), {})())
    for chart in BASIC_CHART, type("Own", (Chart,), {})(BASIC_CHART):
        with pytest.raises(ArgumentError, match=r"as Chart\(text\)"):
            exact_payoff(Blackjack(), chart)


def test_no_kernel_answers_for_other_bots_or_several_rounds():
    for game, bot in (
        (Blackjack(), "random"),
        (Blackjack(rounds=2), "basic"),
        (Blackjack(max_bet=20), "basic"),
        (Blackjack(), type("Own", (Chart,), {})(BASIC_CHART)),
    ):
        with pytest.raises(ArgumentError, match="no kernel"):
            simulate(game, 1, bots=bot, engine="kernel")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hard 4 ", "hard 3 ", "line 2 of the chart: a row starts with"),
        ("hard 4 ", "hard 5 ", "line 3 of the chart: hard 5 is given twice"),
        ("hard 4 ", "#", "no row for hard 4"),
        ("Ds", "X", "needs ten of H, S, D, Ds"),
    ],
)
def test_a_bad_chart_is_refused(old, new, message):
    with pytest.raises(ArgumentError, match=message):
        Chart(BASIC_CHART.replace(old, new))


@pytest.mark.parametrize(
    "options",
    [{"decks": 9}, {"rounds": 0}, {"natural_pays": "2:1"}, {"max_bet": 9}, {"max_bet": 10_001}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        load_game("blackjack", **options)


@pytest.mark.parametrize(
    ("cards", "moves", "chips"),
    [
        ("AS 9H KD 9C", ["bet 25"], 37),  # half a chip is not paid
        ("5S TH 6D AC", ["bet 25"], -25),
        ("5S TH 6D TC 2S", ["bet 30", "double"], -60),
        ("8S TH 8D 7C 3S KS TD", ["bet 50", "split", "double", "stand"], 150),
    ],
)
def test_a_round_is_played_for_its_bet(cards, moves, chips):
    session = table(cards, max_bet=50)
    assert (session.view().hands, session.view().dealer) == ((), ())
    assert session.legal_moves() == Amount.range("bet", 10, 50)
    for move in moves:
        session.play(move)
    assert (session.outcome().scores, session.outcome().payoffs) == ((chips,), (chips / 10,))


def test_the_smallest_bets_play_the_same_rounds_as_no_bets():
    plain, betting = (
        [
            outcome
            for _, outcome in outcomes(
                Blackjack(rounds=30, decks=1, max_bet=most), 5, seed=1, bots="basic"
            )
        ]
        for most in (10, 50)
    )
    assert plain == betting


def test_a_bettor_is_told_of_each_shuffle_before_it_bets():
    session, told = table(None, decks=1, rounds=60, max_bet=20), []
    while session.legal_moves():
        before = session.view()
        session.play_bot("basic")
        if not before.hand:
            told.append(before.is_shuffle_due)
            assert before.is_shuffle_due == (session.view().in_shoe > before.in_shoe)
    assert sum(told) > 4


@pytest.mark.parametrize(
    ("moves", "typed", "reason"),
    [
        ([], "hit", "begins with a bet"),
        ([], "bet 51", "10 to 50"),
        (["bet 10"], "bet 10", "not over"),
    ],
)
def test_refusals_with_bets(moves, typed, reason):
    session = table("5S TH 6D TC", max_bet=50)
    for move in moves:
        session.play(move)
    with pytest.raises(IllegalMoveError, match=reason):
        session.play(typed)


def test_a_game_with_bets_passes_the_conformance_check_with_no_warning():
    with warnings.catch_warnings(action="error"):
        check_game(Blackjack(decks=1, rounds=9, max_bet=40), games=2)


def test_a_save_that_lacks_an_option_gets_its_default():
    released = (DATA / "saves/blackjack-v1.json").read_text()
    assert "max_bet" not in released
    assert Session.from_json(released).game.max_bet == 10
    assert Session.from_json(table(None, max_bet=50).to_json()).game.max_bet == 50


def test_the_score_sheet_has_a_line_for_each_round_once_it_is_paid():
    session = table("TS 9H TH 9D  TC 6H 8C TD 5S", "stand deal stand", rounds=3)
    scene = session.view().as_scene().as_dict()
    assert (scene["scores"]["hands"], scene["scores"]["totals"]) == ([[10], [-10]], [0])
    drawing = [(then["scores"]["hands"], then["scores"]["totals"]) for then in scene["moments"]]
    assert drawing == [([[10]], [10])] * 2


@pytest.mark.parametrize(("rounds", "sheet"), [(1, ()), (2, (10,)), (1000, (10,)), (1001, ())])
def test_a_single_round_or_a_very_long_game_has_no_score_sheet(rounds, sheet):
    assert table("TS 9H TH 9D", "stand", rounds=rounds).view().sheet == sheet
