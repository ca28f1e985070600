"""A fast path counts only on the class that names it. All else is inherited."""

import dataclasses

import attrs
import pytest

from cardkit import (
    ArgumentError,
    BoardError,
    Deck,
    IllegalMoveError,
    Pile,
    RulesError,
    Session,
    ms_deal,
    simulate,
    solve,
)
from cardkit._protocol.offers import check_members, early_moves_of, offers, title_of
from cardkit._solve.depth_first import depth_first
from cardkit._solve.limits import Limits
from cardkit._solve.searched import Hooks
from cardkit.games.golf import Golf, GolfState, Play
from cardkit.games.klondike import Klondike
from cardkit.games.one_pile import OnePileSolitaire
from cardkit.hooks import (
    HasAllMoves,
    HasCompiledSearch,
    HasKernel,
    HasKey,
    HasStandIn,
)
from toys import altered, last_move


class Burning(OnePileSolitaire):
    def deal(self, deck, rng):
        deck.deal_cards(6)
        return super().deal(deck, rng)


class AnyTop(GolfState):
    def legal_moves(self):
        return [Play(column.top) for column in self.layout if column]


def golf_with(state):
    def deal(self, deck, rng):
        return state(**attrs.asdict(Golf.deal(self, deck, rng), recurse=False))

    return altered(Golf, deal=deal)()


def test_a_subclass_with_another_deal_gets_its_own_odds():
    how = {"games": 20_000, "seed": 1, "bots": "first"}
    assert simulate(Burning(), **how).win_rates[0].value == pytest.approx(0.651, abs=0.01)
    with pytest.raises(ArgumentError, match="no kernel"):
        simulate(Burning(), **how, engine="kernel")


def test_a_subclass_with_other_moves_gets_its_own_verdict():
    assert solve(Golf(), deck=ms_deal(1)).verdict == "unsolvable"
    assert solve(golf_with(AnyTop), deck=ms_deal(1)).verdict == "solvable"


@pytest.mark.parametrize("copies", [1, 2])
def test_golfs_stand_in_is_right_for_any_layout_that_a_subclass_deals(copies):
    def deal(self, deck, rng):
        cards = Deck(card for card in deck if card.value < 5)
        columns = [Pile(face_up=cards.deal_cards(size)) for size in (9, 2, 1)]
        return GolfState(columns, Pile(face_up=cards.deal_cards(1)), cards, wrap=False)

    game = altered(Golf, deal=deal, deck=lambda self: Deck.standard(copies=copies))()
    verdicts = [solve(game, seed=seed, max_positions=2000).verdict for seed in range(8)]
    states = [Session(game, seed=seed).state for seed in range(8)]
    assert verdicts == [depth_first(s, Hooks(None), Limits(2000)).verdict for s in states]


def test_a_fast_path_counts_only_on_the_class_that_names_it():
    renamed = altered(OnePileSolitaire, name="mine")
    vouched = altered(renamed, kernel=OnePileSolitaire.kernel)
    assert [offers(game(), HasKernel) for game in (renamed, vouched)] == [False, True]
    how = {"games": 300, "seed": 1, "bots": "first"}
    assert simulate(vouched(), **how, engine="kernel") == simulate(vouched(), **how)
    states = [Session(golf_with(kind)).state for kind in (GolfState, AnyTop)]
    assert [offers(state, HasStandIn) for state in states] == [True, False]


def test_a_patience_with_another_name_and_rules_keeps_its_compiled_search():
    rules = attrs.evolve(Klondike().rules, spaces="any")
    game = altered(Klondike, name="easy", rules=rules)()
    assert offers(Session(game).state, HasCompiledSearch)
    assert offers(Session(game).state.stand_in(), HasKey)


@pytest.mark.parametrize(
    "members",
    [{"deal": lambda self, *args: Klondike.deal(self, *args)}, {"bots": {"greedy": last_move}}],
)
def test_boards_and_all_possible_moves_are_inherited(members):
    game = altered(Klondike, **members)()
    session = Session(game, seed=1)
    assert Session(game, board=session.as_board()).state == session.state
    assert offers(game, HasAllMoves)


def test_refusals_are_inherited():
    with pytest.raises(IllegalMoveError, match=r"\(KD is covered"):
        Session(golf_with(AnyTop), deck=ms_deal(1)).play("KD")


def test_a_subclass_switches_off_a_method_with_none():
    with pytest.raises(BoardError, match="no boards"):
        Session(altered(Golf, state_from_board=None)(), board=Session(Golf()).as_board())


def test_a_field_is_not_taken_for_a_hook():
    assert not offers(dataclasses.make_dataclass("Locked", [("key", int, 1)])(), HasKey)
    assert not offers(attrs.make_class("Locked", ["key"], slots=True)(len), HasKey)


def test_a_title_is_the_games_own_or_is_made_from_its_name():
    titled = altered(Golf, name="bakers-game", proper_title="Baker's Game")
    assert title_of(titled()) == title_of(altered(titled)()) == "Baker's Game"
    assert title_of(altered(titled, name="forty-thieves")()) == "Forty Thieves"
    assert title_of(altered(Golf, name="my_game")()) == "My Game"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("proper_title", len),
        ("proper_title", " "),
        ("counts_as_patience", "yes"),
        ("public_moves", lambda self: False),
        ("rules_version", "2"),
        ("usual_bot", last_move),
        ("bots", [last_move]),
        ("bots", {"last": "first"}),
        ("all_possible_moves", ("draw",)),
        ("kernel", property(lambda self: 1)),
    ],
)
def test_a_misshapen_member_of_a_game_is_refused(name, value):
    with pytest.raises(RulesError, match=f"Altered.{name} must be"):
        check_members(altered(Golf, **{name: value})())


def test_a_misshapen_member_of_a_state_is_refused():
    state = type("Keyed", (GolfState,), {"key": property(lambda self: 0)})
    with pytest.raises(RulesError, match=r"Keyed\.key must be a method, not 0"):
        solve(golf_with(state), seed=1)


def test_a_slip_inside_a_property_is_not_taken_for_a_missing_member():
    with pytest.raises(AttributeError, match="plyers"):
        check_members(altered(Golf, teams=property(lambda self: self.plyers))())


def test_a_game_cannot_replace_a_bot_that_kernels_know_by_name():
    with pytest.raises(RulesError, match="cannot replace cardkit's bot random"):
        simulate(altered(Golf, bots={"random": last_move})(), 1)


def test_there_are_no_early_moves_without_the_method_or_after_the_end():
    eager = type("Eager", (GolfState,), {"early_moves_for_seat": lambda self, seat: ["wait"]})
    session = Session(golf_with(eager), seed=1)
    assert early_moves_of(Session(Golf()).state, 0) == ()
    assert early_moves_of(session.state, 0) == ["wait"]
    while session.state.outcome() is None:
        session.play(session.state.legal_moves()[0])
    assert early_moves_of(session.state, 0) == ()
