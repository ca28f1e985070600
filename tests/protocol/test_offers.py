"""A fast path answers only for the rules that it was written for. All else is inherited."""

import dataclasses

import attrs
import pytest

from cardkit import (
    ArgumentError,
    BoardError,
    Deck,
    IllegalMoveError,
    Pile,
    Session,
    ms_deal,
    simulate,
    solve,
)
from cardkit._protocol.offers import early_moves_of, offers, stated_patience, title_of
from cardkit._solve.limits import Limits
from cardkit._solve.verdicts import search
from cardkit.games.blackjack import Blackjack
from cardkit.games.golf import Golf, GolfState, Play
from cardkit.games.klondike import Klondike
from cardkit.games.one_pile import OnePileSolitaire
from cardkit.hooks import (
    HasAllMoves,
    HasCompiledSearch,
    HasKernel,
    HasKernelForBots,
    HasKey,
    HasStandIn,
)
from toys import MazeState, altered, last_move


class Burning(OnePileSolitaire):
    def deal(self, deck, rng):
        deck.deal_cards(6)
        return super().deal(deck, rng)


class AnyTop(GolfState):
    def legal_moves(self):
        return [Play(column.top) for column in self.columns if column]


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
    assert verdicts == [search(state, Limits(2000), hooks=False).verdict for state in states]


def test_a_name_a_default_or_a_new_bot_keeps_the_speed():
    @attrs.frozen(kw_only=True)
    class Mine(OnePileSolitaire):
        """Mine."""

        pile_size: int = 7
        name = "mine"
        bots = {"last": last_move}  # noqa: RUF012

        def helper(self):
            return 1

    how = {"games": 300, "seed": 1, "bots": "first"}
    assert simulate(Mine(), **how, engine="kernel") == simulate(Mine(), **how, engine="objects")
    knowing = altered(Mine, kernel=Mine.kernel)  # its kernel may rely on what "last" does
    added = altered(knowing, bots=Mine.bots | {"other": min})
    replaced = altered(knowing, bots={"last": min})
    assert [offers(game(), HasKernel) for game in (added, replaced)] == [True, False]


def test_a_kernel_that_is_handed_its_bots_outlasts_new_ones():
    assert offers(altered(Blackjack, bots={"basic": last_move})(), HasKernelForBots)


def test_a_new_default_keeps_the_speed_of_a_dataclass_but_a_new_constant_does_not():
    members = {"deal": min, "kernel": min, "LIMIT": 21}
    parent = dataclasses.make_dataclass("Parent", [("size", int, 1)], namespace=members)
    larger = dataclasses.make_dataclass("Larger", [("size", int, 2)], bases=(parent,))
    stricter = type("Stricter", (parent,), {"LIMIT": 17})
    assert [offers(game(), HasKernel) for game in (larger, stricter)] == [True, False]


def test_a_patience_with_another_name_and_rules_keeps_its_compiled_search():
    rules = attrs.evolve(Klondike().rules, spaces="any")
    game = altered(Klondike, name="easy", rules=rules)()
    assert offers(Session(game).state, HasCompiledSearch)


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


def test_a_state_that_only_looks_different_keeps_its_hooks():
    state = type("Pretty", (GolfState,), {"view": lambda self, player: "", "__str__": repr})
    assert offers(Session(golf_with(state)).state, HasStandIn)


def test_hooks_in_a_mixin_belong_to_the_class_that_mixes_them_in():
    keyed = type("Keyed", (), {"key": lambda self: 0})
    mixed = type("Mixed", (keyed, MazeState), {"outcome": lambda self: None})
    changed = type("Changed", (mixed,), {"legal_moves": lambda self: []})
    vouched = type("Vouched", (changed,), {"key": keyed.key})
    states = [kind(Deck(), ()) for kind in (mixed, changed, vouched)]
    assert [offers(state, HasKey) for state in states] == [True, False, True]


def test_a_field_is_not_taken_for_a_hook():
    assert not offers(dataclasses.make_dataclass("Locked", ["key"])(len), HasKey)


def test_a_title_is_the_games_own_or_is_made_from_its_name():
    titled = altered(Golf, name="bakers-game", proper_title="Baker's Game")
    assert title_of(titled()) == title_of(altered(titled)()) == "Baker's Game"
    assert title_of(altered(titled, name="forty-thieves")()) == "Forty Thieves"
    assert title_of(altered(Golf, name="my_game", proper_title=len)()) == "My Game"


def test_only_a_bool_says_whether_a_game_is_a_patience():
    games = [altered(Golf, counts_as_patience=said)() for said in (True, False, 1, "yes")]
    assert [stated_patience(game) for game in games] == [True, False, None, None]


def test_there_are_no_early_moves_without_the_method_or_after_the_end():
    eager = type("Eager", (GolfState,), {"early_moves_for_seat": lambda self, seat: ["wait"]})
    session = Session(golf_with(eager), seed=1)
    assert early_moves_of(Session(Golf()).state, 0) == ()
    assert early_moves_of(session.state, 0) == ["wait"]
    while session.state.outcome() is None:
        session.play(session.state.legal_moves()[0])
    assert early_moves_of(session.state, 0) == ()
