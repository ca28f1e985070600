"""Each check is proved on a game that is broken in just that way."""

import copy
import itertools
import random
import sys
from collections import Counter

import attrs
import pytest

from cardkit import Deck, Group, Outcome, PlayingCard, Scene, SeededRng, Session, load_game, solve
from cardkit._solve.searched import after
from cardkit.fast import Kernel
from cardkit.games.one_pile import OnePileSolitaire
from cardkit.games.pyramid import PyramidState
from cardkit.patience import Rules
from cardkit.testing import ConformanceError, _playthrough, check_game
from cardkit.testing import _trial as rule
from cardkit.testing._plain_search import PlainSearch
from family import described, small_position
from passing_toy import Passing, PassingState
from toys import (
    Dice,
    Duel,
    DuelState,
    Fussy,
    Leaky,
    Maze,
    MazeState,
    SetOrder,
    Shedding,
    Stairs,
    altered,
    last_move,
)

# Most of these games are made on the spot, where no second process can import them.
pytestmark = pytest.mark.filterwarnings("ignore:another process could not")


@pytest.mark.parametrize(
    "game",
    [
        load_game("clock"),
        load_game("one-pile"),
        load_game("golf"),
        load_game("golf", wrap=True, queens_on_kings=False),
        pytest.param(load_game("black-hole"), marks=pytest.mark.slow),
        load_game("crazy-eights"),
        load_game("crazy-eights", players=4),
        pytest.param(load_game("hearts", target=1), marks=pytest.mark.slow),
        load_game("blackjack", decks=1, rounds=12),
        Duel(),
        Shedding(),
        Dice(20),
        Fussy(),
        Stairs(0),
        altered(Dice, {"key": lambda self: self.step})(5),
    ],
    ids=repr,
)
def test_sound_games_pass(game):
    assert check_game(game, 3) is None


def test_a_game_that_never_ends_passes_with_a_warning():
    with pytest.warns(RuntimeWarning, match="no ending was checked"):
        check_game(Maze(), 2, move_limit=20)


def test_the_check_takes_time_in_proportion_to_the_moves_and_reports_its_progress():
    calls, done = Counter(), []

    class Step(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            calls["compared"] += 1
            return int(self) == other

    steps = list(map(Step, range(2000)))
    game = altered(
        Stairs,
        {"legal_moves": lambda self: steps * (self.step < 2)},
        all_possible_moves=lambda self: calls.update(["listed"]) or steps,
    )
    check_game(game(), 3, progress=done.append)
    assert (calls["listed"], done) == (1, [1, 2, 3])
    assert calls["compared"] < 100 * len(steps)  # all the pairs of one position would be 1,000


def test_the_check_builds_only_a_sample_of_the_groups(monkeypatch):
    built, build = [], Group.__init__
    monkeypatch.setattr(Group, "__init__", lambda *args: built.append(build(*args)))
    check_game(Shedding(), 2)
    assert 0 < len(built) < 500


def test_an_ending_that_random_play_never_reaches_is_checked_with_the_usual_bot():
    def outcome(self):
        return Outcome(scores=[0, 0], winners=[]) if self.room < 0 else None

    doors = (*((0, room + 1) for room in range(30)), (-1,))
    game = altered(Maze, {"outcome": outcome}, bots={"last": last_move}, usual_bot="last")(doors)
    with pytest.raises(ConformanceError, match="not an int for each of 1"):
        check_game(game, 1)


@pytest.mark.parametrize(("cut", "in_the_third_game"), [(1, 4), (0, 131)])
def test_after_one_long_game_cards_that_go_round_in_circles_are_passed_over(
    cut, in_the_third_game, monkeypatch
):
    def apply(self, move, rng):
        self.deck.cut(cut)
        self.step += 1

    def deal(self, deck, rng):
        return self.state(deck, 130 if rng.randrange(2) else 3)

    checked = Counter()
    monkeypatch.setattr(
        _playthrough, "check_for_leaks", lambda trial, *_: checked.update([trial.number])
    )
    game = altered(Stairs, {"apply": apply}, deal=deal, deck=lambda self: Deck(["a", "b"]))
    check_game(game(), 3, seed=3)  # a long game, a short one and a long one
    assert checked == {1: 131, 2: 2, 3: in_the_third_game}


@pytest.mark.parametrize(("steps", "positions"), [(80, 15 * 81), (100, 10 * 101 + 5 * 10)])
def test_games_of_middling_length_are_sampled_once_plenty_is_checked(steps, positions, monkeypatch):
    checked = []
    monkeypatch.setattr(_playthrough, "check_for_leaks", lambda *args: checked.append(1))
    check_game(altered(Stairs)(steps), 15)
    assert len(checked) == pytest.approx(positions, abs=5)


def test_a_crash_is_placed_in_the_games_own_code():
    with pytest.raises(ConformanceError, match=r"NotEnoughCardsError.*test_check_game.py, line"):
        check_game(after_each_move(lambda state, rng: state.stock.deal_cards(99))())


def test_a_field_may_hold_a_card_by_itself():
    def deal(self, deck, rng):
        return self.state(deck, 2, trail=deck.deal_card())

    shown = {"view": lambda self, seat: self.trail}
    game = altered(Stairs, shown, deal=deal, deck=lambda self: Deck([b"a", b"b"]))()
    assert check_game(game, 2) is None


def after_each_move(mischief):
    def apply(self, move, rng):
        DuelState.apply(self, move, rng)
        mischief(self, rng)

    return altered(Duel, {"apply": apply})


def with_moves(change):
    return altered(Duel, {"legal_moves": lambda self: change(self, DuelState.legal_moves(self))})


def with_view(view):
    return altered(Duel, {"view": view})


def with_copy(change):
    def copy_it(self):
        twin = attrs.evolve(self, **copy.deepcopy(attrs.asdict(self, recurse=False)))
        change(self, twin)
        return twin

    return altered(Duel, {"__copy__": copy_it})


def with_hooks(**hooks):
    return lambda: altered(Maze, hooks)(((1, 2), (4,), (3,), (-1,), ()))


@attrs.frozen
class Blurting:
    """A view that compares as if it held nothing, but prints a secret."""

    def __str__(self):
        return str(Blurting.secrets[id(self)][1])

    secrets = {}  # noqa: RUF012


def blurt(state, player):
    view = Blurting()
    Blurting.secrets[id(view)] = view, state.stock.peek()
    return view


@attrs.frozen
class WrongKernel(OnePileSolitaire):
    def kernel(self, bots):
        right = super().kernel(bots)

        def play(decks, scores, won):
            right.play(decks, scores, won)
            scores[[6, 7]] += [[1], [-1]]

        return right and Kernel(encode=right.encode, play=play, outcome=right.outcome)


@attrs.frozen
class Doubling(Stairs):
    steps: int = attrs.field(default=1, converter=lambda steps: steps * 2)


@attrs.frozen
class Unseen:
    def as_scene(self):
        return "a table"


class Unfrozen(Duel):
    __hash__ = None


def knowing(ruled_out):
    return altered(
        Duel, {"ruled_out_for_seat": lambda self, seat: [(self.stock, ruled_out(self, seat))]}
    )


def telling(text):
    return altered(
        Duel, {"announcement_for_seat": lambda self, move, mover, seat: text(self, move)}
    )


def passing(**members):
    return altered(Passing, members)


def keep_a_pass(self, seat, rng):
    true = list(self.passed)
    PassingState.redealt_for_seat(self, seat, rng)
    if true:  # seat + 1 passes to seat + 2, in secret from this seat
        self.passed[seat - 2] = true[seat - 2]


def early(moves):
    return altered(Duel, {"early_moves_for_seat": moves})


def with_groups(moves):
    def legal_moves(self):
        return [] if self.outcome() else moves(self, list(self.hands[self.player]))

    return altered(Shedding, {"legal_moves": legal_moves})


def pair(hand):
    return [Group("shed", hand[:2])]


def drawing(draw):
    """Return a game whose views are all equal, and print alike, but know the stock's top card."""

    class View(int):
        def as_scene(self):
            draw(scene := Scene(), self.secret)
            return scene

    def view(state, seat):
        made = View()
        made.secret = state.stock.peek()
        return made

    return with_view(view)


calls = itertools.count()
BROKEN = {
    "raises": (rule.RUNS, after_each_move(lambda state, rng: 1 / 0)),
    "deals a list": (rule.RUNS, altered(Duel, deck=lambda self: [1])),
    "is not frozen": (rule.OPTIONS, Unfrozen),
    "prints two cards alike": (rule.CARD_TEXT, altered(Stairs, deck=lambda self: Deck([1, "1"]))),
    "loses a card": (rule.CONSERVED, after_each_move(lambda state, rng: state.stock.deal_card())),
    "copies a card": (
        rule.CONSERVED,
        after_each_move(lambda state, rng: state.stock.put_back([100])),
    ),
    "loses a card that equals a count": (
        rule.CONSERVED,
        altered(Stairs, deck=lambda self: Deck([0]), deal=lambda self, *_: self.state(Deck(), 1)),
    ),
    "keeps cards in a list": (
        rule.CONSERVED,
        altered(Stairs, deal=lambda self, deck, rng: self.state(list(deck), 1)),
    ),
    "returns a new state": (rule.IN_PLACE, altered(Duel, {"apply": lambda self, *_: self})),
    "names a pile twice": (
        rule.CONSERVED,
        after_each_move(lambda state, rng: state.hands.append(state.shown)),
    ),
    "uses global chance": (
        rule.REPEATABLE,
        after_each_move(lambda state, rng: state.stock.shuffle(random)),
    ),
    "keeps the generator": (
        rule.REPEATABLE,
        after_each_move(lambda state, rng: state.totals.append(rng)),
    ),
    "shares its deck": (
        rule.REPEATABLE,
        altered(Stairs, deck=lambda self, deck=Deck(list("ab")): deck),  # noqa: B008
    ),
    "lists a set": (rule.REPEATABLE, SetOrder),
    "repeats a move": (rule.UNIQUE_MOVES, with_moves(lambda state, moves: moves * 2)),
    "has equal moves": (rule.UNIQUE_MOVES, with_moves(lambda state, moves: [1, 1.0])),
    "has a symbol": (rule.ASCII_MOVES, with_moves(lambda state, moves: [f"{m} ♠" for m in moves])),
    "reorders moves": (
        rule.STABLE_MOVES,
        with_moves(lambda state, moves: moves[:: (-1) ** next(calls)]),
    ),
    "returns a set": (rule.STABLE_MOVES, with_moves(lambda state, moves: set(moves))),
    "never ends": (rule.ENDING, altered(Duel, {"outcome": lambda self: None})),
    "ends early": (
        rule.ENDING,
        altered(Duel, {"outcome": lambda self: Outcome(scores=[0, 0], winners=[])}),
    ),
    "ends with a bool": (rule.ENDING, altered(Duel, {"outcome": lambda self: False})),
    "seats a stranger": (
        rule.SEATS,
        after_each_move(lambda state, rng: setattr(state, "player", -1)),
    ),
    "scores a stranger": (rule.SEATS, after_each_move(lambda state, rng: state.totals.append(0))),
    "changes when seen": (rule.LOOKING, with_view(lambda self, player: self.stock.cut(1))),
    "copies share a pile": (
        rule.COPIES,
        with_copy(lambda state, twin: setattr(twin, "stock", state.stock)),
    ),
    "copies share a list": (
        rule.COPIES,
        with_copy(lambda state, twin: setattr(twin, "totals", state.totals)),
    ),
    "copies forget": (rule.COPIES, with_copy(lambda state, twin: setattr(twin, "player", 0))),
    "views are live": (rule.FROZEN_VIEWS, with_view(lambda self, player: self.shown)),
    "views vary": (rule.FROZEN_VIEWS, with_view(lambda self, player: next(calls))),
    "shows the stock": (rule.SECRET_VIEWS, Leaky),
    "shows a hand": (rule.SECRET_VIEWS, with_view(lambda self, player: self.hands[0].face_down)),
    "prints a secret": (rule.SECRET_VIEWS, with_view(blurt)),
    "names the next card": (
        rule.SECRET_MOVES,
        with_moves(lambda state, moves: [f"{m} {state.stock.peek()}" for m in moves]),
    ),
    "knows what is false": (
        rule.KNOWLEDGE_IS_TRUE,
        knowing(lambda self, seat: [self.stock.peek()]),
    ),
    "knows another's hand": (
        rule.KNOWLEDGE_IS_FAIR,
        knowing(lambda self, seat: self.hands[1 - seat]),
    ),
    "leaves a secret in a sample": (
        rule.KNOWLEDGE_IS_FAIR,
        passing(redealt_for_seat=keep_a_pass),
    ),
    "invents no secrets": (rule.KNOWLEDGE_IS_FAIR, passing(redealt_for_seat=None)),
    "announces a passed card": (
        rule.TOLD,
        passing(announcement_for_seat=lambda self, move, *_: f"{move:name}"),
    ),
    "forgets the last trick": (
        rule.TOLD,
        passing(
            view=lambda self, seat: (
                self.hands[seat].face_down,
                self.trick,
                self.passed and self.passed[seat - 1],
            )
        ),
    ),
    "announces nothing": (rule.TOLD, telling(lambda self, move: None)),
    "refuses with a secret": (
        rule.TOLD,
        altered(Duel, {"reason_for_refusal": lambda self, words: str(self.stock)}),
    ),
    "offers a hidden card early": (
        rule.SECRET_EARLY_MOVES,
        early(lambda self, seat: self.stock[:1]),
    ),
    "offers a move early only to a seat that is behind": (
        rule.SECRET_EARLY_MOVES,
        early(lambda self, seat: ["fold"] * (sum(self.hands[seat]) < sum(self.hands[1 - seat]))),
    ),
    "offers a move early twice": (rule.UNIQUE_MOVES, early(lambda self, seat: ["a", "a"])),
    "offers groups of hidden cards": (
        rule.SECRET_MOVES,
        with_groups(lambda self, hand: Group.any_of("shed", [*hand, self.stock.peek()], 1, 4)),
    ),
    "offers some groups twice": (
        rule.UNIQUE_MOVES,
        with_groups(lambda self, hand: Group.any_of("shed", hand, 1, 2) + pair(hand)),
    ),
    "joins groups that overlap": (
        rule.UNIQUE_MOVES,
        with_groups(
            lambda self, hand: Group.any_of("shed", hand, 1, 3) + Group.any_of("shed", hand, 3, 4)
        ),
    ),
    "has cards that read as others": (
        rule.UNIQUE_MOVES,
        altered(Stairs, {"legal_moves": lambda self: Group.any_of("up", ["a", "b", "a b"], 1, 2)}),
    ),
    "leaves a word out of all its moves": (
        rule.ALL_MOVES,
        altered(Shedding, all_possible_moves=lambda self: ["keep"]),
    ),
    "lists equal moves far apart": (
        rule.UNIQUE_MOVES,
        altered(Stairs, {"legal_moves": lambda self: [*range(1000), 999.0]}),
    ),
    "draws a secret in a moment": (
        rule.SECRET_VIEWS,
        drawing(lambda scene, secret: scene.moment("Look.").hand(0, [secret])),
    ),
    "marks by a secret": (
        rule.SECRET_VIEWS,
        drawing(lambda scene, secret: scene.hand(0, marked=secret % 2)),
    ),
    "prompts with a secret": (
        rule.SECRET_VIEWS,
        drawing(lambda scene, secret: scene.prompt(secret)),
    ),
    "draws a seat too many": (rule.SCENES, drawing(lambda scene, _: scene.moment("").note(2, "a"))),
    "scores too few seats": (rule.SCENES, drawing(lambda scene, _: scene.scores([0]))),
    "pays too few seats": (rule.HANDS, altered(Duel, {"payoffs_between_hands": lambda self: [0]})),
    "omits a possible move": (
        rule.ALL_MOVES,
        altered(Duel, all_possible_moves=lambda self: ["show 100"]),
    ),
    "has a usual bot that cheats": (
        rule.USUAL_BOT,
        altered(Duel, bots={"bad": str}, usual_bot="bad"),
    ),
    "has no scene": (rule.SCENES, with_view(lambda self, player: Unseen())),
    "loses its place on a board": (
        rule.BOARDS,
        altered(
            Stairs,
            {"as_board": lambda self: ""},
            state_from_board=lambda self, text: self.deal(self.deck(), None),
        ),
    ),
    "has an option that JSON lacks": (rule.SAVES, lambda: Fussy(odds=1j)),
    "loads other options": (rule.SAVES, Doubling),
    "miscounts, though not in total": (rule.KERNEL, WrongKernel),
    "merges positions": (rule.HOOKS, with_hooks(key=lambda self: self.room % 2)),
    "undoes wrongly": (rule.HOOKS, with_hooks(undo=lambda self, move: setattr(self, "room", 0))),
    "drops a winning move": (
        rule.HOOKS,
        with_hooks(promising_moves=lambda self: self.legal_moves()[:1]),
    ),
    "invents a move": (rule.HOOKS, with_hooks(promising_moves=lambda self: [-1])),
    "dominates wrongly": (rule.HOOKS, with_hooks(dominance=lambda self: (0, 0))),
    "gives up wrongly": (rule.HOOKS, with_hooks(is_dead_end=lambda self: self.room == 3)),
    "stands in wrongly": (
        rule.HOOKS,
        with_hooks(stand_in=lambda self: MazeState(self.deck, ((),))),
    ),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_game_fails_the_rule_that_it_breaks(fault):
    broken_rule, game = BROKEN[fault]
    with pytest.raises(ConformanceError, match=broken_rule) as failure:
        check_game(game(), 3)
    assert failure.value.rule == broken_rule


def test_outside_chance_that_happens_to_repeat_is_not_blamed_on_a_copy():
    outside = random.Random()

    def toss(state, rng):
        if len(state.shown) == 1:
            state.stock.cut(outside.randrange(2))

    game = after_each_move(toss)()
    for seed in range(20):
        outside.seed(seed)
        with pytest.raises(ConformanceError) as failure:
            check_game(game, 20)
        assert failure.value.rule == rule.REPEATABLE


def test_a_failure_gives_the_seed_and_moves_that_reproduce_it():
    def lose_a_card(state, rng):
        if state.shown.face_up[1:] == (105,):
            state.stock.deal_card()

    game = after_each_move(lose_a_card)()
    with pytest.raises(ConformanceError) as failure:
        check_game(game, seed=7)
    error = failure.value
    assert (
        f"game {error.game_number} with seed 7, after the moves: {', '.join(error.moves)}"
        in str(error)
    )
    session = Session(game, seed=error.seed, game_number=error.game_number)
    for move in error.moves:
        assert len(session.state.stock) == 4
        session.play(move)
    assert len(session.state.stock) == 3


def test_a_given_deck_is_the_one_checked():
    deck = Duel().deck()
    deck.shuffle(SeededRng(1))
    with pytest.raises(ConformanceError, match=f"(?s){deck.peek(7)[6]}.*the deck given"):
        check_game(Leaky(), deck=deck)


@attrs.define
class CarouselState:
    """A stock that cycles for ever, from which only its last card can be taken."""

    deck: Deck
    place: int = 0
    taken: int = 0

    player = 0

    def legal_moves(self):
        return ["turn", "take"] if self.place == 2 else ["turn"]

    def apply(self, move, rng):
        self.place, self.taken = (self.place + 1) % 3, self.taken + (move == "take")

    def view(self, player):
        return self.place

    def outcome(self):
        return None


def test_a_key_is_tried_where_no_game_ends_and_each_check_not_made_is_named():
    def carousel(key):
        state = attrs.define(type("Keyed", (CarouselState,), {"key": key}))
        return altered(Stairs, deal=lambda self, deck, rng: state(deck))()

    with pytest.raises(ConformanceError, match="along a necessary path"):
        check_game(carousel(lambda self: self.taken), 1, move_limit=20)
    with pytest.warns(RuntimeWarning) as gaps:
        check_game(carousel(lambda self: (self.taken, self.place)), 1, move_limit=20)
    for gap, words in zip(gaps, ["another process", "no ending", "hooks' verdicts"], strict=True):
        assert words in str(gap.message)


def test_a_key_is_tried_late_in_a_win_that_the_compiled_search_finds(monkeypatch):
    def key(state):
        return whole_key(state) if sum(map(len, state.layout)) > 12 else state._shown()

    whole_key = PyramidState.key
    monkeypatch.setattr(PyramidState, "key", key)
    with pytest.raises(ConformanceError, match="along a necessary path"):
        check_game(load_game("pyramid"), 4)


def test_a_kernel_that_cannot_be_run_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.warns(RuntimeWarning, match="the kernel was not checked"):
        check_game(load_game("clock"), 1)


def test_an_announcement_that_fails_is_no_leak_and_is_placed_in_the_games_own_file():
    announcing = {"announcement_for_seat": lambda self, move, *_: isinstance(move, PlayingCard)}
    with pytest.raises(
        ConformanceError, match=r"run without error: TypeError.*check_game.py, line"
    ):
        check_game(altered(Stairs, announcing)(), games=1)


@pytest.mark.parametrize("redeals", [0, None])
def test_the_plain_search_sees_through_a_count_of_moves_and_agrees_with_the_solver(redeals):
    rules = Rules(columns=[10] * 4, stock=12, draw=2, redeals=redeals, spaces="none")
    search, verdicts = PlainSearch(), set()
    for seed in range(12):
        state = described(rules).state_from_board(small_position(rules, seed, 12))
        for start in state, *(after(state, move) for move in state.legal_moves()):
            verdicts.add(verdict := search(start))
            assert verdict in ("unknown", solve(start.stand_in()).verdict)
    assert verdicts >= {"solvable", "unsolvable"}
