from collections import Counter
from math import comb

import pytest

from cardkit import (
    Deck,
    OptionError,
    Pile,
    RulesError,
    SeededRng,
    Session,
    load_game,
    parse_cards,
    simulate,
)
from cardkit.games.clock import ClockSolitaire, ClockState
from cardkit.odds import exact_odds
from programs import DATA

GAMES = 6500


def leads_to_the_kings(bottoms, pile):
    for _ in range(13):
        pile = pile if pile == 12 else bottoms[pile]
    return pile == 12


@pytest.fixture(scope="module")
def played():
    """Each game's bottom cards, steps and outcome."""
    games = []
    for number in range(1, GAMES + 1):
        deck, rng, steps = Deck.standard(), SeededRng(1, number), 0
        deck.shuffle(rng)
        bottoms = [card.value - 1 for card in deck.peek(13)]
        state = ClockSolitaire().deal(deck, rng)
        while state.legal_moves():
            state.apply("turn", rng)
            steps += 1
        games.append((bottoms, steps, state.outcome()))
    return games


def chi_square(counts, chances):
    assert set(counts) <= set(chances)
    return sum((counts[key] - GAMES * p) ** 2 / (GAMES * p) for key, p in chances.items())


def test_each_score_below_13_is_equally_likely(played):
    scores = Counter(outcome.scores[0] for _, _, outcome in played)
    assert chi_square(scores, dict.fromkeys(range(13), 1 / 13)) < 32.9  # 12 degrees, p = 0.001


def test_steps_follow_the_place_of_the_fourth_king(played):
    chances = Counter()
    for steps in range(4, 53):
        chances[max(steps, 15)] += comb(steps - 1, 3) / comb(52, 4)  # the rare ones are pooled
    lengths = Counter(max(steps, 15) for _, steps, _ in played)
    assert chi_square(lengths, chances) < 69.3  # 37 degrees, p = 0.001


def test_a_deal_is_won_exactly_when_its_bottom_cards_lead_to_the_kings(played):
    for bottoms, steps, outcome in played:
        predicted = all(leads_to_the_kings(bottoms, pile) for pile in range(12))
        assert predicted == bool(outcome.winners) == (outcome.scores == (0,)) == (steps == 52)


def test_only_the_kings_pile_may_run_out():
    state = ClockState([Pile() for _ in range(12)] + [Pile(parse_cards("5H"))])
    state.apply("turn", SeededRng(1))
    for ask in state.legal_moves, state.outcome, lambda: state.apply("turn", SeededRng(1)):
        with pytest.raises(RulesError, match="pile 5"):
            ask()


def test_the_view_shows_backs_and_the_current_pile():
    session = Session(ClockSolitaire(), deck=(DATA / "clock-deck.txt").read_text())
    session.play("turn")
    lines = str(session.view()).splitlines()
    assert (lines[8], lines[12]) == ("> Pile  9: ## ## ## ## 9H", "  Pile 13: ## ## ##")
    assert [pile.capacity for pile in session.state.piles] == [5] * 13


@pytest.mark.parametrize("ranks", range(2, 14))
def test_a_small_clock_ends_at_the_fourth_card_of_its_highest_rank(ranks):
    session = Session(ClockSolitaire(ranks=ranks), seed=ranks)
    while session.legal_moves():
        session.play("turn")
    view = session.view()
    assert (len(session.deck), len(view.as_scene().as_dict()["piles"])) == (4 * ranks, ranks)
    assert [card.value for card in view.face_up[view.current]] == [ranks] * 4
    assert simulate(session.game, 1, seed=ranks).scores[0] == {session.outcome().scores[0]: 1}


@pytest.mark.parametrize("ranks", [1, 14, 5.0])
def test_a_clock_has_from_2_to_13_ranks(ranks):
    with pytest.raises(OptionError, match="ranks"):
        load_game("clock", ranks=ranks)


def test_exact_odds_need_not_tell_its_suits_apart():
    game = ClockSolitaire(ranks=2)
    assert 10 * exact_odds(game, by=lambda card: card.rank).positions < exact_odds(game).positions
