import json

import attrs
import pytest

from cardkit import (
    Outcome,
    compare,
    load_game,
    outcomes,
    simulate,
)
from cardkit._measure.intervals import paired
from toys import Duel, Maze, Stairs, altered, last_move

CLOCK, ONE_PILE = load_game("clock"), load_game("one-pile")


def test_the_paired_interval_is_agresti_and_mins():
    b, c, n = 30 + 0.5, 10 + 0.5, 100 + 2
    margin = 1.959964 * (b + c - (b - c) ** 2 / n) ** 0.5 / n
    expected = 0.2, (b - c) / n - margin, (b - c) / n + margin
    assert attrs.astuple(paired({1: 30, -1: 10, 0: 60})) == pytest.approx(expected)


def test_bots_are_compared_on_the_deals_that_simulate_plays():
    result = compare(ONE_PILE, "first", "random", 400, seed=1)
    assert result.wins == tuple(
        simulate(ONE_PILE, 400, seed=1, bots=bot).wins[0] for bot in result.bots
    )
    assert result.difference.low < 0.986480 - 0.543417 < result.difference.high
    assert f"difference: {result.difference}" in str(result)


def test_each_bot_takes_every_seat():
    one_way = simulate(Duel(), 60, seed=1, bots=["first", "random"]).wins
    swapped = simulate(Duel(), 60, seed=1, bots=["random", "first"]).wins
    result = compare(Duel(), "first", "random", 60, seed=1)
    assert result.wins == (one_way[0] + swapped[1], one_way[1] + swapped[0])
    assert result.win_rates[0].value == result.wins[0] / 120


def test_unfinished_games_leave_a_comparison_open():
    result = compare(Maze(), "first", "first", 30, seed=1, move_limit=2)
    assert (result.unfinished, attrs.astuple(result.difference)) == ((30, 30), (0, -1, 1))


def test_the_difference_is_per_seat_and_exact():
    result = compare(load_game("crazy-eights", players=3), "first", "random", 40, seed=2)
    assert result.wins[0] != result.wins[1]
    assert result.difference.value == (result.wins[0] - result.wins[1]) / 120


def test_a_comparison_has_progress_a_first_game_and_json():
    seen, rivals = [], (Duel(), "first", "random")
    later = compare(*rivals, 20, seed=1, first_game=11, progress=seen.append)
    assert seen[0] == compare(*rivals, seen[0].deals, seed=1, first_game=11) != seen[-1] == later
    early, whole = (compare(*rivals, deals, seed=1) for deals in (10, 30))
    assert early.wins[0] + later.wins[0] == whole.wins[0]
    expected = {"game": "duel", "first_game": 11, "difference": attrs.asdict(later.difference)}
    assert json.loads(later.to_json()).items() >= expected.items()


def test_a_deal_with_any_unfinished_game_is_left_out_of_the_payoffs():
    # Seat 0 wins, loses or goes round for ever, so each bot may finish from only one of its seats.
    def outcome(self):
        return Outcome(scores=[0, 0], winners=[-1 - self.room]) if self.room < 0 else None

    game = altered(Maze, {"outcome": outcome}, players=2)(((-1, -2, 1), (1,)))
    how = {"seed": 1, "move_limit": 5}
    ended = [end for _, end in outcomes(game, 40, bots=["random", "first"], **how) if end]
    result = compare(game, "first", "random", 40, **how)
    assert result.unfinished == (40 - len(ended),) * 2 != (0, 0)
    second = sum(end.payoffs[0] for end in ended) / len(ended) / 2
    assert [mean.value for mean in result.mean_payoffs] == pytest.approx([1 - second, second])
    assert str(result.payoff_difference).endswith(f", leaving out {40 - len(ended)} unfinished")


def test_the_report_does_not_pass_the_difference_off_as_a_lead():
    result = compare(load_game("euchre", target=1), "careful", "random", 10, seed=1)
    assert result.payoff_difference.value == pytest.approx(2 * result.mean_payoffs[0].value)
    assert str(result).endswith("so the difference is twice that gain.")
    hearts = compare(load_game("hearts", target=1), "first", "random", 1, seed=1)
    assert str(hearts).endswith("played against 3 of the other.")


def partnership(teams):
    """Return a game of four seats, in which each seat in turn adds 0 or 1 to its side's score."""

    def apply(self, move, rng):
        self.step, self.trail = self.step + 1, self.trail + bytes([move])

    def outcome(self):
        if self.step < 4:
            return None
        scores = [sum(self.trail[n] for n in side) for s in range(4) for side in teams if s in side]
        winners = [seat for seat in range(4) if scores[seat] > min(scores)]
        return Outcome(scores=scores, winners=winners, payoffs=scores)

    state = {"apply": apply, "outcome": outcome, "player": property(lambda self: self.step % 4)}
    state["legal_moves"] = lambda self: [1, 0] if self.step < 4 else []
    return altered(Stairs, state, players=4, teams=teams)()


@pytest.mark.parametrize("teams", [((0, 2), (1, 3)), ((0,), (1, 2, 3))])
def test_a_bot_takes_all_the_seats_of_each_side(teams):
    result = compare(partnership(teams), "first", last_move, 5, seed=1)
    assert (result.wins, result.win_rates[0].value, result.difference.value) == ((10, 0), 1, 1)
    assert [mean.value for mean in result.mean_payoffs] == [2, 0]
    assert "first's side won 10: 100" in str(result)


def test_a_simulation_reports_each_side_once_and_its_json_each_seat():
    bots = ["first", last_move, "first", "random"]
    result = simulate(partnership(((0, 2), (1, 3))), 9, seed=1, bots=bots)
    _, first, second = str(result).split("\n\n")[1].splitlines()
    assert first.split()[:3] == ["0+2", "first", "9"]
    assert second.split()[:5] == ["1+3", "last_move", "and", "random", "0"]
    assert json.loads(result.to_json())["wins"] == [9, 0, 9, 0]


def test_partners_whose_results_differ_are_reported_apart():
    text = str(simulate(altered(Duel, teams=((0, 1),))(), 9, seed=1))
    assert [row.split()[0] for row in text.split("\n\n")[1].splitlines()] == ["seat", "0", "1"]
