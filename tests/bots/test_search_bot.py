from collections import Counter

import pytest

from cardkit import ArgumentError, Outcome, Search, SeededRng, Session, compare, load_game
from cardkit._bots.seating import find_bot
from cardkit._state.hidden_cards import redeal
from cardkit.games.hearts import Hearts
from toys import Duel, Maze, MazeState, altered, last_move


def test_it_finds_the_win_and_avoids_a_loop():
    assert Session(Maze(((1, 2, 0, 3), (), (2,), (-1,))), seed=1).play_bot("search") == 3


def test_it_plays_out_with_the_usual_bot():
    # From room 2 only the last door wins, which random play rarely finds; room 1 wins by half.
    doors = ((1, 2), (-1, 3), (3, 4, 5, 6, 7, -1), (), (), (), (), ())
    guided = altered(Maze, bots={"last": last_move}, usual_bot="last")
    assert [Session(game(doors), seed=1).play_bot("search") for game in (Maze, guided)] == [1, 2]


def test_it_overrules_the_usual_bot_when_that_is_wrong():
    guided = altered(Maze, bots={"last": last_move}, usual_bot="last")
    assert Session(guided(((-1, 1), ())), seed=1).play_bot("search") == -1


def lottery(chances, **members):
    """Return a game of one choice, in which door ``-n`` wins with the n-th chance, in percent."""

    def apply(self, move, rng):
        rolls = [rng.randrange(100) for _ in chances]  # so that each door has luck of its own
        self.room = -1 if rolls[-1 - move] < chances[-1 - move] else -2

    def outcome(self):
        return Outcome(scores=[0], winners=[0] * (self.room == -1)) if self.room < 0 else None

    doors = tuple(range(-1, -1 - len(chances), -1))
    return altered(Maze, {"apply": apply, "outcome": outcome}, **members)((doors,))


def choices(game, bot):
    return [Session(game, seed=seed).play_bot(bot) for seed in range(40)]


def test_it_overrules_the_usual_bot_for_a_noisy_gain_but_seldom_for_none():
    guided = {"bots": {"last": last_move}, "usual_bot": "last"}
    assert choices(lottery([70, 40], **guided), "search:600").count(-1) >= 38
    assert choices(lottery([50, 50], **guided), "search:600").count(-1) <= 17


def test_each_round_drops_the_worse_half_of_the_moves():
    tried = Counter()
    game = altered(Maze, {"apply": lambda *args: tried.update([args[1]]) or MazeState.apply(*args)})
    Session(game((tuple(range(-1, -9, -1)),)), seed=1).play_bot("search:144")
    tried[-1] -= 1  # the move that it made
    assert sorted(tried.values()) == [1, 1, 1, 1, 3, 3, 7, 7]


def test_its_choice_does_not_depend_on_the_hidden_cards():
    session, bot = Session(Hearts(), seed=1), find_bot(Hearts(), "search:600")
    for _ in range(20):
        session.play_bot()
    state = session.state
    worlds = [state, *(redeal(state, state.player, SeededRng(seed)) for seed in range(3))]
    assert len({bot.choose(world, state.legal_moves(), 1, 1, 0) for world in worlds}) == 1


def test_in_a_match_it_looks_to_the_end_of_the_hand_and_keeps_to_its_effort(monkeypatch):
    moves, state = [], type(Session(Hearts(), seed=1).state)
    apply = state.apply
    monkeypatch.setattr(state, "apply", lambda *args: moves.append(1) or apply(*args))
    chosen = {Session(Hearts(target=target), seed=1).play_bot("search:3000") for target in (1, 100)}
    assert len(chosen) == 1
    assert 2 * 2000 < len(moves) < 2 * 4000


@pytest.mark.slow
def test_it_beats_random_play():
    assert compare(load_game("golf"), "search:700", "random", 8, seed=1).payoff_difference.low > 0


def test_a_games_own_bot_replaces_it():
    game = altered(Duel, bots={"search": last_move})()
    assert (find_bot(game, "search").bot, find_bot(Duel(), "search").bot) == (last_move, Search())


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("search:0", "at least 1"),
        ("search:lots", "not 'lots'"),
        ("first:3", "no effort"),
        ("serch:3", "did you mean"),
    ],
)
def test_a_bad_effort_is_refused(name, message):
    with pytest.raises(ArgumentError, match=message):
        find_bot(Duel(), name)
