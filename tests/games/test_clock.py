from collections import Counter
from math import comb

import pytest

from cardkit import Deck, Pile, RulesError, SeededRng, Session, parse_cards
from cardkit.games.clock import ClockSolitaire, ClockState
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
