import functools

import attrs
import pytest

from cardkit import (
    ArgumentError,
    BotError,
    MonteCarlo,
    Outcome,
    SeededRng,
    Session,
    Turn,
    UnsupportedGameError,
    compare,
    load_game,
    simulate,
)
from cardkit._bots.seating import find_bot
from cardkit._bots.simple import first_bot, random_bot
from cardkit._state.hidden_cards import redeal
from crazy_eights import CrazyEights
from toys import Duel, Maze, altered, last_move


def test_a_bot_gets_its_view_its_moves_and_samples_that_fit_them():
    session, turns = Session(Duel(), seed=1), []
    session.play_bot("first")
    truth = session.state

    def spy(turn):
        turns.append((turn, [turn.sample() for _ in range(10)]))
        turn.sample().stock.deal_card()
        return turn.moves[0]

    session.play_bot(spy)
    session.undo()
    turn, samples = turns[0]
    assert (turn.seat, turn.view, turn.moves) == (1, session.view(1), session.legal_moves())
    assert {sample.view(1) for sample in samples} == {turn.view}
    assert len({sample.hands[0].face_down for sample in samples}) > 1
    assert session.state == truth


@pytest.mark.parametrize("game", [CrazyEights(), CrazyEights(players=3), load_game("golf")])
def test_monte_carlo_chooses_alike_whatever_the_hidden_cards_are(game):
    bot, real_choices = find_bot(game, MonteCarlo(samples=2)), 0
    for seed in range(10):
        state = Session(game, seed=seed).state
        worlds = [state, *(redeal(state, 0, SeededRng(other)) for other in range(3))]
        assert worlds[0] != worlds[1]
        assert len({bot.choose(world, state.legal_moves(), seed, 1, 0) for world in worlds}) == 1
        real_choices += len(state.legal_moves()) > 1
    assert real_choices >= 3


def test_monte_carlo_avoids_both_a_loss_and_an_endless_game():
    maze = Maze(((1, 2, 3), (), (2,), (-1,)))
    assert Session(maze, seed=1).play_bot(MonteCarlo(samples=1)) == 3


@pytest.mark.parametrize(("name", "function"), [("first", first_bot), ("random", random_bot)])
def test_shortcuts_for_the_simple_bots_choose_as_they_do(name, function):
    by_name = simulate(Duel(), 50, seed=1, bots=name)
    assert by_name.scores == simulate(Duel(), 50, seed=1, bots=lambda turn: function(turn)).scores


def test_changing_a_bot_changes_neither_the_deal_nor_the_chance():
    def greedy(turn):
        turn.rng.randrange(10)
        turn.sample()
        return turn.moves[0]

    plain = simulate(Duel(), 50, seed=1, bots=["first", "random"])
    assert plain.scores == simulate(Duel(), 50, seed=1, bots=[greedy, "random"]).scores


def test_a_game_may_bring_its_own_bots():
    game = altered(Duel, bots={"last": last_move})()
    by_name = simulate(game, 20, seed=1, bots="last")
    assert by_name.scores == simulate(game, 20, seed=1, bots=last_move).scores


def test_results_name_every_kind_of_bot():
    bots = [functools.partial(last_move), MonteCarlo(samples=1)]
    assert simulate(Duel(), 1, seed=1, bots=bots).bots == ("last_move", "MonteCarlo(samples=1)")


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("montecarlo", "did you mean 'monte-carlo'"),
        (["first"] * 3, "2 seats, but 3"),
        ([], "but 0"),
        (7, "not 7"),
        (MonteCarlo, "a function of"),
    ],
)
def test_bad_bots_are_refused(bots, message):
    with pytest.raises(ArgumentError, match=message):
        simulate(Duel(), 1, bots=bots)


def test_monte_carlo_needs_a_sample():
    with pytest.raises(ArgumentError, match="samples"):
        attrs.evolve(MonteCarlo(), samples=0)


def test_an_unfinished_playout_is_worse_than_any_finished_one():
    def outcome(self):
        return Outcome(scores=[0], winners=[0], payoffs=[-1]) if self.room < 0 else None

    maze = altered(Maze, {"outcome": outcome})(((1, -1), (1,)))
    assert Session(maze, seed=1).play_bot("monte-carlo") == -1


def test_monte_carlo_does_not_repeat_a_harmless_move_for_ever():
    waiting_room = Maze(((0, -1),))  # its first move stays put, and still wins every playout
    assert simulate(waiting_room, 5, seed=1, bots="monte-carlo:2", move_limit=50).wins == (5,)


def test_playouts_that_tell_nothing_give_a_warning_and_no_favourite():
    with pytest.warns(RuntimeWarning, match="no playout ended"):
        moves = {
            Session(Maze(((0, 1), (1,))), seed=s).play_bot(MonteCarlo(samples=1)) for s in range(9)
        }
    assert moves == {0, 1}


def test_monte_carlo_takes_as_many_samples_as_it_is_told(monkeypatch):
    taken, sample = [], Turn.sample
    monkeypatch.setattr(Turn, "sample", lambda turn: taken.append(1) or sample(turn))
    Session(Duel(), seed=1).play_bot(MonteCarlo(samples=7))
    assert len(taken) == 7


def test_monte_carlo_plays_for_its_own_seat():
    def outcome(self):
        return Outcome(scores=[0, 0], winners=[-1 - self.room]) if self.room < 0 else None

    game = altered(Maze, {"outcome": outcome, "player": 1}, players=2)(((-1, -2),))
    assert Session(game, seed=1).play_bot("monte-carlo") == -2


def test_a_kept_turn_refuses_to_sample_a_later_position():
    turns = []
    Session(Duel(), seed=1).play_bot(lambda turn: turns.append(turn) or turn.moves[0])
    with pytest.raises(BotError, match="a turn that is over"):
        turns[0].sample()


def test_knowledge_that_new_rules_have_outdated_names_the_method_to_override():
    stale = {"ruled_out_for_seat": lambda self, seat: [(self.stock, range(100, 110))]}
    with pytest.raises(BotError, match="override it, or set ruled_out_for_seat = None"):
        Session(altered(Duel, stale)(), seed=1).play_bot("search")


@attrs.frozen
class Chatty:
    effort: int = 1

    def __call__(self, turn):
        turn.remark("thinking")
        turn.remark(f"thought {self.effort}")
        return turn.moves[-1]


@pytest.mark.parametrize(
    ("name", "remark"),
    [("chatty", "thought 1"), ("chatty:30", "thought 30"), ("random", ""), ("search:20", "")],
)
def test_advice_is_the_bots_move_with_its_own_last_remark(name, remark):
    game = altered(Duel, bots={"chatty": Chatty()}, usual_bot="chatty")()
    state, bot = Session(game, seed=1).state, find_bot(game, name)
    for seed in range(5):
        asked = state, state.legal_moves(), seed, 1, 0
        assert bot.advise(*asked) == (bot.choose(*asked), remark)


def test_a_bot_that_cannot_run_here_is_reported_in_its_own_words():
    def needy(turn):
        raise UnsupportedGameError("install the extra")

    for run in (
        lambda: Session(Duel()).play_bot(needy),
        lambda: simulate(Duel(), 1, bots=needy),
        lambda: compare(Duel(), "first", needy, 1),
    ):
        with pytest.raises(UnsupportedGameError, match=r"^install the extra$"):
            run()
