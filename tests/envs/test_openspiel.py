"""Games in OpenSpiel, and the bridges between its policies and bots."""

import pickle
from collections import Counter
from importlib.metadata import entry_points

import attrs
import pyspiel
import pytest
from open_spiel.python.algorithms import cfr, get_all_states
from open_spiel.python.algorithms.best_response import CPPBestResponsePolicy
from open_spiel.python.algorithms.expected_game_score import policy_value
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.policy import TabularPolicy, UniformRandomPolicy

from cardkit import (
    ArgumentError,
    BotError,
    Deck,
    Group,
    IllegalMoveError,
    Outcome,
    Pile,
    Session,
    Table,
    UnsupportedGameError,
    describe,
    load_game,
    parse_cards,
    simulate,
)
from cardkit.envs import bot_from_policy, gymnasium_env, openspiel_game, policy_from_bot
from cardkit.envs._openspiel import tree
from cardkit.envs._value_text import written
from cardkit.testing import check_game
from go_fish import GoFish
from kuhn_poker import KuhnPoker
from leduc_poker import LeducPoker
from programs import python


def solved(game, iterations):
    solver = cfr.CFRPlusSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return solver.average_policy()


def value(game, policy):
    return policy_value(game.new_initial_state(), [policy] * game.num_players())[0]


def random_play(game, times=1):
    pyspiel.random_sim_test(game, num_sims=times, serialize=False, verbose=False)


@pytest.fixture(scope="module")
def kuhn():
    return openspiel_game(KuhnPoker(), payoff_sum=0)


@pytest.fixture(scope="module")
def best(kuhn):
    return solved(kuhn, 150)


def test_kuhn_has_the_figures_of_openspiels_own(kuhn, best):
    assert exploitability(kuhn, UniformRandomPolicy(kuhn)) == pytest.approx(0.458333, abs=1e-6)
    assert len(best.state_lookup) == 12
    assert value(kuhn, best) == pytest.approx(-1 / 18, abs=1e-4)
    assert exploitability(kuhn, best) < 0.002


@pytest.mark.long
def test_leduc_has_the_figures_of_openspiels_own_and_is_solved_step_for_step_as_it_is():
    ours, theirs = openspiel_game(LeducPoker(), payoff_sum=0), pyspiel.load_game("leduc_poker")
    assert exploitability(ours, UniformRandomPolicy(ours)) == pytest.approx(2.373611, abs=1e-6)
    policy = solved(ours, 4)
    assert len(policy.state_lookup) == 936
    assert value(ours, policy) == pytest.approx(value(theirs, solved(theirs, 4)), abs=1e-9)


def test_a_card_is_dealt_when_it_is_first_looked_at():
    state, dealt = openspiel_game(LeducPoker()).new_initial_state(), []
    while not state.is_terminal():
        if state.is_chance_node():
            dealt.append((len(state.history()), len(state.chance_outcomes())))
            assert state.action_to_string(state.legal_actions()[0]).startswith("deal ")
        state.apply_action(state.legal_actions()[0])
    assert dealt == [(0, 6), (1, 5), (4, 4)]  # the board comes after two checks


SMALL = {"one-pile", "blackjack", "golf"}
OPTIONS = {"target": 1, "stall_limit": 20}  # one hand, and no endless shuffling of a patience


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(entry.name, marks=() if entry.name in SMALL else pytest.mark.long)
        for entry in entry_points(group="cardkit.games")
        if entry.value.startswith("cardkit.")
    ],
)
def test_openspiels_random_play_test_passes_on_a_shipped_game(name):
    known = {option["name"].replace("-", "_") for option in describe(load_game(name))["options"]}
    game = load_game(name, **{key: value for key, value in OPTIONS.items() if key in known})
    random_play(openspiel_game(game))


@attrs.define
class Guessing:
    """Seat 0 glimpses a die, hides cards, and must then name the die. Seat 1 waits."""

    hand: Pile
    die: int
    made: int = 0
    payoff: int = 0

    @property
    def player(self):
        return self.made % 2

    def legal_moves(self):
        return [Group.any_of("hide", self.hand, 2, 2), ["wait"], ["0", "1", "2"], []][self.made]

    def apply(self, move, rng):
        self.made += 1
        self.payoff = int(move == str(self.die))

    def view(self, seat):
        return (self.die, frozenset(self.hand)) if seat == self.made == 0 else ()

    def outcome(self):
        paid = [self.payoff, 1 - self.payoff]
        return Outcome(scores=paid, winners=[], payoffs=paid) if self.made == 3 else None


@attrs.frozen
class Forgetful:
    sides: int = 3
    name = "forgetful"
    players = 2

    def deck(self):
        return Deck(parse_cards("2C 3C 4C"))

    def deal(self, deck, rng):
        return Guessing(Pile(sorted(deck, key=str), seen_by=[0]), rng.randrange(self.sides))

    def all_possible_moves(self):
        return Group.any_of("hide", self.deck(), 2, 2) + ["wait", "0", "1", "2"]  # noqa: RUF005


@pytest.fixture(scope="module")
def forgetful():
    game = openspiel_game(Forgetful(), payoff_sum=1)
    return game, solved(game, 30)


def test_a_seat_recalls_what_its_view_forgets_and_learns_no_secret(forgetful):
    game, policy = forgetful
    random_play(game, 3)
    assert value(game, policy) > 0.99
    # Seat 1 cannot tell the rolls or the hidden cards apart, even while they are being picked.
    states = get_all_states.get_all_states(game, to_string=lambda state: state.history_str())
    assert len({state.information_state_string(1) for state in states.values()}) == 4
    assert len(policy.states_per_player[1]) == 1


@pytest.mark.parametrize("game", [load_game("hearts", target=1), GoFish(), LeducPoker()])
def test_an_information_state_has_every_event_of_a_script_without_repeating_the_hand(game):
    spiel = openspiel_game(game)
    state, turns = spiel.new_initial_state(), 0
    while not state.is_terminal() and turns < 20:
        if (seat := state.current_player()) >= 0:
            events, turns = spiel.tree.real_state(state.node).view(seat).events, turns + 1
            lines = state.information_state_string(seat).splitlines()
            told = "".join(line.partition("_latest=")[2].partition("_moments")[0] for line in lines)
            assert all(written(event) in told for event in events)
        state.apply_action(state.legal_actions()[-1])
    assert "events=" not in state.information_state_string(0)


def test_a_group_is_made_in_only_one_way(forgetful):
    def ways(state):
        if state.current_player() == 1:
            return [()]
        named = [(state.action_to_string(action), action) for action in state.legal_actions()]
        return [(name, *way) for name, action in named for way in ways(state.child(action))]

    state = forgetful[0].new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    assert ways(state) == [("2C", "3C", "hide"), ("2C", "4C", "hide"), ("3C", "4C", "hide")]


def test_a_policys_bot_recalls_it_too_wherever_it_plays(forgetful):
    bot = bot_from_policy(*forgetful)

    class WithBot(Forgetful):
        bots = {"expert": bot}  # noqa: RUF012
        usual_bot = "expert"

    assert simulate(Forgetful(), 60, seed=1, bots=bot, workers=1).mean_payoffs[0].value > 0.95
    for seed in range(6):
        table = Table(Session(WithBot(), seed=seed), ["human", "expert"])
        table.seat(0).play(table.seat(0).hint().move)
        table.advance()
        assert table.seat(0).hint().move == str(table.session.state.die)
        table.session.play_bot("expert")
        assert table.session.outcome().payoffs[0] == 1
    env = gymnasium_env(WithBot(), seat=1, bots="expert", observe=lambda view: [0])
    for seed in range(6):
        _, info = env.reset(seed=seed)
        assert env.step(info["action_mask"].argmax())[1] == 0
    with pytest.raises(UnsupportedGameError, match="needs the history of its seat"):
        Session(WithBot(), seed=1).play_bot("search")


KUHN = openspiel_game(KuhnPoker())


class WithPolicy(KuhnPoker):
    bots = {"uniform": bot_from_policy(KUHN, UniformRandomPolicy(KUHN))}  # noqa: RUF012
    usual_bot = "uniform"


def test_check_game_passes_a_game_whose_usual_bot_is_a_policy():
    check_game(WithPolicy(), games=3)


class Listener:
    """A policy that notes what it is shown, and takes the first action."""

    def __init__(self):
        self.shown = []

    def action_probabilities(self, state):
        self.shown.append(state)
        return {state.legal_actions()[0]: 1}


def test_a_policy_is_shown_nothing_that_its_seat_may_not_know():
    game, listener = load_game("euchre", target=1), Listener()
    bot = bot_from_policy(openspiel_game(game), listener)
    deck = list(Session(game, seed=1).deck)
    for swap, discard in ((1, 1), 0), ((1, 2), 0), ((2, 23), 1), ((0, 1), 0):
        cards = deck.copy()
        cards[swap[0]], cards[swap[1]] = cards[swap[1]], cards[swap[0]]
        session = Session(game, seed=1, deck=cards)
        session.play(session.legal_moves()[1])
        session.play(session.legal_moves()[discard])
        session.play_bot(bot)
    *same, other = [
        (str(state), *map(state.information_state_string, range(4))) for state in listener.shown
    ]
    assert same[0] == same[1] == same[2] != other
    with pytest.raises(IllegalMoveError, match="sees only what its seat knows"):
        listener.shown[0].child(listener.shown[0].legal_actions()[0])


def test_a_policys_bot_bluffs_as_often_as_it_should_and_a_seed_fixes_its_play(kuhn, best):
    bot = bot_from_policy(kuhn, best)

    def reply(seed, bot=bot):
        session = Session(KuhnPoker(), seed=seed, first_cards="QS JS")
        session.play("pass")
        return session.play_bot(bot)

    replies = [*map(reply, range(600))]
    assert Counter(replies)["bet"] / 600 == pytest.approx(1 / 3, abs=0.06)
    again = pickle.loads(pickle.dumps(bot))
    assert [reply(seed, again) for seed in range(30)] == replies[:30]


def reply_to_a_bet(bot, cards):
    session = Session(KuhnPoker(), seed=1, first_cards=cards)
    session.play("bet")
    return session.play_bot(bot)


@pytest.mark.parametrize("method", ["average_policy", "tabular_average_policy"])
def test_a_bot_outlives_a_compiled_solver_and_can_be_pickled(kuhn, method):
    solver = pyspiel.CFRPlusSolver(kuhn)
    for _ in range(20):
        solver.evaluate_and_update_policy()
    bot = bot_from_policy(kuhn, getattr(solver, method)())
    del solver
    for each in bot, pickle.loads(pickle.dumps(bot)):
        assert [reply_to_a_bet(each, cards) for cards in ("QS KS", "QS JS")] == ["bet", "pass"]


def test_a_bot_is_not_changed_by_what_its_policy_learns_later(kuhn):
    policy = TabularPolicy(kuhn)
    policy.action_probability_array[:] = 1, 0
    bot = bot_from_policy(kuhn, policy)
    policy.action_probability_array[:] = 0, 1
    assert reply_to_a_bet(bot, "QS KS") == "pass"


def test_a_compiled_policy_that_cannot_be_copied_is_refused():
    game = openspiel_game(load_game("euchre"))
    solver = pyspiel.OutcomeSamplingMCCFRSolver(game)
    with pytest.raises(UnsupportedGameError, match="too large for a compiled policy to be copied"):
        bot_from_policy(game, solver.average_policy())


def test_a_best_response_can_be_a_bot(kuhn):
    reply = CPPBestResponsePolicy(kuhn, 1, UniformRandomPolicy(kuhn))
    bot = bot_from_policy(kuhn, reply)
    assert [reply_to_a_bet(bot, cards) for cards in ("QS KS", "QS JS")] == ["bet", "pass"]
    both = [UniformRandomPolicy(kuhn), policy_from_bot(kuhn, bot)]
    root = kuhn.new_initial_state()
    assert policy_value(root, both)[1] == pytest.approx(reply.value(root))


def test_a_policy_for_one_seat_plays_that_seat_and_says_that_it_lacks_the_other(kuhn):
    bot = bot_from_policy(kuhn, TabularPolicy(kuhn, players=[1]))
    assert reply_to_a_bet(bot, "QS KS") in ("bet", "pass")
    with pytest.raises(UnsupportedGameError, match=r"of seat 0. Either it left .* the seat out"):
        Session(KuhnPoker(), seed=1).play_bot(bot)


def test_a_short_game_with_a_long_deal_keeps_within_its_move_number():
    game = openspiel_game(load_game("cheat", max_claims=1), max_length=10)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
    chances = sum(item.player < 0 for item in state.full_history())
    assert 10 < chances <= game.max_chance_nodes_in_history()
    assert state.move_number() <= game.max_move_number()


def test_a_bots_policy_is_exact_where_it_can_be_and_estimated_elsewhere(kuhn, best):
    def with_a_king(turn):
        return "bet" if str(turn.view.hand[0]) == "KS" else "pass"

    assert exploitability(kuhn, policy_from_bot(kuhn, "random")) == pytest.approx(11 / 24)
    assert exploitability(kuhn, policy_from_bot(kuhn, "first")) == pytest.approx(1)
    assert exploitability(kuhn, policy_from_bot(kuhn, with_a_king)) == pytest.approx(1 / 4)
    round_trip = policy_from_bot(kuhn, bot_from_policy(kuhn, best), tries=300)
    assert exploitability(kuhn, round_trip) < 0.03


def test_a_bots_policy_follows_unequal_ways_to_a_group(forgetful):
    def bot(turn):
        return turn.moves[turn.rng.randrange(2) and turn.rng.randrange(len(turn.moves))]

    game = forgetful[0]
    state, policy = game.new_initial_state(), policy_from_bot(game, bot)
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    two, three = state.legal_actions()
    assert policy(state) == pytest.approx({two: 5 / 6, three: 1 / 6})
    assert list(policy(state.child(two)).values()) == pytest.approx([4 / 5, 1 / 5])


def test_a_bot_that_samples_cannot_see_the_true_cards_through_a_policy(kuhn):
    def peeker(turn):
        [theirs] = turn.sample().view(1 - turn.seat).hand
        return "bet" if turn.view.hand[0].value > theirs.value else "pass"

    queen = kuhn.new_initial_state()
    queen.apply_action(queen.string_to_action("deal QS"))
    for other in queen.legal_actions():
        assert policy_from_bot(kuhn, peeker)(queen.child(other)) == {0: 0.5, 1: 0.5}


def test_the_tree_is_the_same_when_there_is_no_room_to_keep_it(monkeypatch):
    monkeypatch.setattr(tree, "_ROOM", 0)
    game = openspiel_game(KuhnPoker(), payoff_sum=0)
    assert value(game, UniformRandomPolicy(game)) == pytest.approx(1 / 8)
    assert not game.tree.root.children


class ManyDice(Forgetful):
    def deal(self, deck, rng):
        return Guessing(Pile(deck, seen_by=[0]), sum(rng.randrange(2) for _ in range(6)))


class Unlisted(KuhnPoker):
    all_possible_moves = None


@pytest.mark.parametrize(
    ("game", "bounds", "words"),
    [
        (KuhnPoker(), {"max_payoff": 1}, "min_payoff and max_payoff are -1000 and 1"),
        (KuhnPoker(), {"min_payoff": -1}, "min_payoff and max_payoff are -1 and 1000"),
        (KuhnPoker(), {"payoff_sum": 1}, r"can pay \[.*\], but payoff_sum is 1"),
        (KuhnPoker(), {"max_length": 2}, "more than max_length, which is 2 actions"),
        (Forgetful(sides=101), {}, r"calls randrange\(101\). Give max_roll=101 or more"),
        (ManyDice(), {"max_length": 5}, "roll more than 5 times, which max_length limits too"),
        (Unlisted(), {}, "does not list its moves"),
    ],
)
def test_a_game_that_does_not_fit_is_refused_with_the_reason(game, bounds, words):
    with pytest.raises(UnsupportedGameError, match=words):
        TabularPolicy(openspiel_game(game, **bounds))


def test_a_game_may_reach_its_bounds():
    game = openspiel_game(KuhnPoker(), min_payoff=-2, max_payoff=2, max_length=3, max_roll=1)
    assert len(TabularPolicy(game).states) == 12
    random_play(game, 10)


def test_a_mistake_is_named(kuhn, best):
    class Lopsided:
        def action_probabilities(self, state):
            return {0: 0.5}

    def play(game, policy):
        return Session(game, seed=1).play_bot(bot_from_policy(kuhn, policy))

    class OtherCards(KuhnPoker):
        def deck(self):
            return Deck(parse_cards("2S 3S 4S"))

    for mistake, error, words in [
        (lambda: openspiel_game("euchre"), ArgumentError, "game"),
        (lambda: openspiel_game(KuhnPoker(), max_payoff=float("inf")), ArgumentError, "finite"),
        (lambda: openspiel_game(KuhnPoker(), min_payoff=1000), ArgumentError, "must be below"),
        (lambda: openspiel_game(KuhnPoker(), max_length=0), ArgumentError, "max_length"),
        (lambda: bot_from_policy(KuhnPoker(), best), ArgumentError, "openspiel_game returned"),
        (lambda: bot_from_policy(kuhn, cfr.CFRSolver(kuhn)), ArgumentError, "average_policy"),
        (lambda: policy_from_bot(kuhn, "nobody"), ArgumentError, "there is no bot"),
        (lambda: policy_from_bot(kuhn, "random", tries=0), ArgumentError, "tries"),
        (lambda: kuhn.new_initial_state().child(7), IllegalMoveError, "legal actions are"),
        (lambda: play(OtherCards(), best), UnsupportedGameError, "does not cover this position"),
        (lambda: play(KuhnPoker(), Lopsided()), BotError, "do not add up to 1"),
    ]:
        with pytest.raises(error, match=words):
            mistake()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("absent", "works", "fails", "extra"),
    [
        ("gymnasium=None, pettingzoo=None", "openspiel_game", "gymnasium_env", "rl"),
        ("pyspiel=None, open_spiel=None", "gymnasium_env", "openspiel_game", "openspiel"),
    ],
)
def test_each_extra_works_without_the_other(absent, works, fails, extra):
    program = f"""
import sys; sys.modules.update({absent})
from cardkit import envs, load_game
envs.{works}(load_game("one-pile")); print("works")
envs.{fails}(load_game("one-pile"))
"""
    done = python("-c", program)
    assert done.stdout == "works\n"
    assert done.stderr.splitlines()[-1].endswith(f'pip install ".[{extra}]")')
