"""A save never replays into another game, and survives edits that change no play."""

import json
import sys
from itertools import permutations

import pytest

import toys
from cardkit import RulesChangedError, Session, Table, load_game
from cardkit._play.save_format import Save
from cardkit._play.session import replayed
from programs import ROOT
from script_toys import script


@pytest.fixture
def example(install, monkeypatch):
    """Install a game from its source, with some text replaced, as an author's edit would."""
    folder = install(poker="edited_poker:Poker")

    def example(*edit):
        assert not edit or POKER.count(edit[0]) == 1
        (folder / "edited_poker.py").write_text(POKER.replace(*edit or ("", "")))
        sys.modules.pop("edited_poker", None)
        return load_game("poker")

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield example
    sys.modules.pop("edited_poker", None)


POKER = """
import attrs
from cardkit import Deck, Outcome, Pile

@attrs.define
class Hand:
    hands: list
    stock: Deck
    board: Pile = attrs.Factory(Pile)
    moves: tuple = ()

    @property
    def player(self):
        return len(self.moves) % 2

    def legal_moves(self):
        return ["check", "bet"] if len(self.moves) < 4 else []

    def apply(self, move, rng):
        self.moves += (move,)
        if len(self.moves) == 2:
            self.board.add_card_face_up(self.stock.deal_card())

    def view(self, seat):
        return tuple(self.hands[seat]), self.moves

    def outcome(self):
        scores = [max(hand) for hand in self.hands]
        winner = scores.index(max(scores))
        return None if self.legal_moves() else Outcome(scores=scores, winners=[winner])

@attrs.frozen
class Poker:
    name = "poker"
    players = 2

    def deck(self):
        return Deck(range(8))

    def deal(self, deck, rng):
        return Hand([Pile(deck.deal_cards(1), seen_by=[seat]) for seat in (0, 1)], deck)
"""


def saved(game, moves):
    session = Session(game, seed=1)
    for _ in range(moves):
        session.play("bet")
    return session.to_json()


@pytest.mark.parametrize(
    ("old", "new", "moves", "message"),
    [
        ("return Hand(", "deck.deal_card(); return Hand(", 0, "dealt other cards"),
        ("deal_cards(1)", "deal_cards(2)", 0, "dealt other cards"),
        ("seen_by=[seat]", "seen_by=[1 - seat]", 0, "dealt other cards"),
        ("self.board.add", "self.stock.deal_card(); self.board.add", 2, "cards in hand or on"),
        (
            "self.moves += (move,)",
            "self.moves += (move,); self.hands[0] = Pile([9], seen_by=[0])",
            1,
            "cards in hand",
        ),
        ("max(scores)", "min(scores)", 4, "another result"),
        ("max(hand)", "2 * max(hand)", 4, "another result"),
        ("< 4", "< 5", 4, "another result"),
        ("< 4", "< 3", 3, "another result"),
        ("% 2", "// 2 % 2", 4, "other turns"),
        ("len(self.moves) % 2", "1", 0, "other turns"),
        ('"check"', '"check" if self.moves else "fold"', 3, "other moves to choose"),
    ],
)
def test_an_edit_that_changes_the_game_is_refused(example, old, new, moves, message):
    text = saved(example(), moves)
    example(old, new)
    for load in Session.from_json, Table.from_json:
        with pytest.raises(RulesChangedError, match=f"rules of poker have changed.*{message}"):
            load(text)


@pytest.mark.parametrize("moves", range(5))
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tuple(self.hands[seat]), self.moves", "f'You hold {max(self.hands[seat])}'"),
        ('"check", "bet"', '"bet", "check"'),
        ("Pile(deck.deal_cards(1), seen_by=[seat])", "tuple(deck.deal_cards(1))"),
        ("    moves: tuple = ()", "    spare: Pile = attrs.Factory(Pile)\n    moves: tuple = ()"),
        (
            "self.board.add_card_face_up(self.stock.deal_card())",
            "self.board = self.stock.deal_card()",
        ),
        ("len(self.moves) % 2", "min(len(self.moves), 3) % 2"),  # who is to move after the end
        ("winners=[winner]", "winners=[winner], payoffs=scores"),
    ],
)
def test_an_edit_that_changes_no_play_keeps_the_saves(example, old, new, moves):
    before = saved(example(), moves)
    after = saved(example(old, new), moves)
    assert len(Session.from_json(before).history) == moves
    example()
    assert len(Session.from_json(after).history) == moves


def test_a_burn_card_in_kuhn_poker_is_noticed_in_every_deal_before_any_move(install, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    install(**{"kuhn-poker": "kuhn_poker:KuhnPoker"})
    game = load_game("kuhn-poker")
    saves = [Session(game, deck=order).to_json() for order in permutations(game.deck())]
    deal = type(game).deal

    def burning(self, deck, rng):
        deck.deal_card()
        return deal(self, deck, rng)

    monkeypatch.setattr(type(game), "deal", burning)
    for text in saves:
        with pytest.raises(RulesChangedError, match="dealt other cards"):
            Session.from_json(text)


def test_a_game_whose_code_fails_is_saved_and_opens_once_it_is_mended(example):
    session = Session(example("< 4", "< 4 + 0 / (2 - len(self.moves))"), seed=1)
    session.play("bet")
    session.play("bet")
    text = session.to_json()
    example()
    assert Session.from_json(text).legal_moves() == ("check", "bet")


def test_undo_and_redo_leave_the_same_save(example):
    session = Session.from_json(text := saved(example(), 3))
    session.undo()
    assert session.to_json() == saved(example(), 2)
    session.redo()
    assert session.to_json() == text


def test_a_save_does_not_depend_on_when_earlier_ones_were_made(example):
    session = Session(example(), seed=1)
    for step in (lambda: session.play("bet"), session.undo, lambda: session.play("check")):
        step()
        text = session.to_json()
    fresh = Session(example(), seed=1)
    fresh.play("check")
    assert text == fresh.to_json()


def test_saving_a_long_game_replays_no_move_and_expects_no_more(monkeypatch):
    session = Session(toys.Stairs(steps=500))
    session.to_json()
    for _ in range(300):
        session.play("up")
    monkeypatch.setattr(toys.StairsState, "apply", None)
    assert len(json.dumps(json.loads(session.to_json())["expected"])) < 120


def test_a_scripts_edited_scoring_is_noticed_before_the_game_ends():
    def paying(points):
        async def play(table):
            while True:
                table.players[0].score(points)
                await table.players[0].choose("Again?", ["go"])

        return script(play)

    session = Session(paying(1), seed=1)
    session.play("go")
    save = Save(session.to_json())
    assert replayed(save, type(paying(1))).view().totals == (2, 0)
    with pytest.raises(RulesChangedError, match="other scores"):
        replayed(save, type(paying(2)))
