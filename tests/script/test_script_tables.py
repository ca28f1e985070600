"""What players are shown and told, and how a match runs, with no code for it in the script."""

import zlib

import attrs
import pytest

from cardkit import Deck, Session, Table, describe, parse_cards, simulate
from cardkit.script import Fact, Place
from deck_builder import Harbour
from draft import Picnic
from durak import Durak
from high_card import HighCard
from kuhn_poker import KuhnPoker
from script_toys import Auction, Blind, Bluff, Spies, script


def table_of(game, *moves, **how):
    table = Table(Session(game, **(how or {"seed": 1})), ["human"])
    for move in moves:
        table.seat(table.session.player).play(move)
    return table


def cards_of(scene, *, marked=False):
    found = [card for pile in scene["piles"] for card in pile["cards"]]
    return sorted(card["text"] for card in found if card["marked"] or not marked)


def test_points_hold_the_table_with_their_cards_lit():
    seat = table_of(HighCard(), "3C", "6C", deck=Deck.standard()).seat(0).as_dict()
    [moment] = seat["moments"]
    assert moment["text"] == "Seat 1 scores 1 for the higher card."
    assert (cards_of(moment), cards_of(moment, marked=True)) == (["3C", "5C", "6C", "AC"], ["6C"])
    assert (cards_of(seat), seat["scores"]["totals"]) == (["5C", "6C", "AC"], [0, 1])


def test_a_card_that_is_played_and_cleared_in_one_move_is_seen_first():
    async def play(table):
        table.deal(2)
        me = table.players[0]
        await me.play(to=me.played)
        me.played.move_all(to=table[Place("Gone", look="away")])
        await me.choose("Done?", ["stop"])

    seat = table_of(script(play), "AC", deck=Deck.standard()).seat(1).as_dict()
    assert [cards_of(scene) for scene in (*seat["moments"], seat)] == [
        ["2C", "4C", "AC"],
        ["2C", "4C"],
    ]


def test_a_showdown_stays_in_view_and_a_fold_shows_nothing():
    deck = parse_cards("KS JS QS")
    shown = table_of(KuhnPoker(), "bet", "bet", deck=deck).seat(1).as_dict()
    assert cards_of(shown) == ["JS", "KS"]
    assert "Seat 0 scores 2 for the higher card. You lose 2." in shown["outcome"]["text"]
    assert cards_of(table_of(KuhnPoker(), "bet", "pass", deck=deck).seat(1).as_dict()) == ["JS"]


def test_a_new_hand_keeps_scores_and_lasting_facts_and_passes_the_deal():
    bags, bid, seen = Fact("{} bags", 0, lasts=True), Fact("Bid", 0), []

    async def play(table):
        table.deal(1)
        me = table.dealer
        seen.append((me.seat, table[bags], table[bid], len(table.playing)))
        await me.choose("Go?", ["go"])
        table[bags] += 1
        table[bid] = 5
        me.drop_out()
        me.score(4)

    table = table_of(script(play, players=3, target=5, lowest_wins=True), "go")
    seat = table.seat(0).as_dict()
    assert [(m["text"], m["wait"]) for m in seat["moments"]] == [
        ("Seat 2 goes. Seat 2 scores 4.", True)
    ]
    assert (seat["captions"], seat["notes"]) == (["1 bags."], [{"seat": 0, "text": "dealer"}])
    assert seat["news"][-1] == "A new hand is dealt."
    assert table.session.state.payoffs_between_hands() == (0, 0, -4)
    for _ in range(3):
        table.session.play("go")
    assert [*dict.fromkeys(seen)] == [(2, 0, 0, 3), (0, 1, 0, 3), (1, 2, 0, 3), (2, 3, 0, 3)]
    assert (table.session.outcome().scores, table.session.outcome().winners) == ((4, 4, 8), {0, 1})
    assert table.seat(0).as_dict()["scores"]["hands"] == [
        [0, 0, 4],
        [4, 0, 0],
        [0, 4, 0],
        [0, 0, 4],
    ]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("have gone out", "Seat 0 has gone out."),
        ("carry your bag, and walk(s) on", "Seat 0 carries their bag, and walks on."),
        ("match Seat 1's bid!", "Seat 0 matches your bid!"),
        ("cannot play", "Seat 0 cannot play."),
    ],
)
def test_a_players_words_are_changed_for_the_others(words, told):
    async def play(table):
        await table.players[0].choose("Go?", ["go"], say="")
        table.players[0].announce(words)

    assert table_of(script(play), "go").seat(1).news() == [told]


def test_a_card_is_bought_from_the_supply_and_not_from_the_hand():
    seat = table_of(Harbour(), seed=3).seat(0).as_dict()
    assert "Hut" in [card["text"] for p in seat["piles"] if p["role"] for card in p["cards"]]
    [buy] = [move for move in seat["moves"] if move["text"] == "buy Hut"]
    [pile] = [p for p in seat["piles"] if any(card["id"] in buy["sources"] for card in p["cards"])]
    assert (pile["role"], pile["label"], pile["cards"][0]["corner"]) == (None, "6 left", "2")


def test_the_rules_that_players_read_explain_each_titled_card():
    assert "\n- Apple (2): Scores 2.\n- Bread (1): " in describe(Picnic())["rules"]


def test_durak_is_played_by_its_rules():
    first_cards = "6C 7C 6H 8C 9D 7D 9C TD 8D TC JD 6D JC QD AD QC KD AH 6S"
    table = table_of(Durak(), "attack with 6C", first_cards=first_cards, seed=1)
    assert [*map(str, table.seat(1).legal_moves())] == ["defend with 7C", "take"]
    table.seat(1).play("7C"), table.seat(0).play("pass")
    assert [*map(str, table.seat(2).legal_moves())] == [
        *(f"attack with {card}" for card in ("6D", "7D", "6H")),
        "pass",
    ]
    table.seat(2).play("6H"), table.seat(1).play("take")
    assert [len(table.seat(seat).view().hand) for seat in range(3)] == [6, 8, 6]
    assert table.session.player == 2


def by_what_it_sees(turn):
    """Let the whole of a view, and now and then of a sample's, decide the move."""
    view = turn.view if turn.rng.randrange(20) else turn.sample().view(turn.seat - 1 & 1)
    return turn.moves[zlib.crc32(repr(attrs.astuple(view)[1:]).encode()) % len(turn.moves)]


@pytest.mark.parametrize(
    "game", [Spies(), Blind(), Auction(), Bluff(), Durak(), Picnic(), Harbour()]
)
@pytest.mark.parametrize("bot", ["random", by_what_it_sees])
def test_a_game_ends_the_same_whether_or_not_anyone_watches(game, bot):
    unwatched = simulate(game, 6, seed=1, bots=bot)
    outcomes = []
    for number in range(1, 7):
        session = Session(game, seed=1, game_number=number)
        while not session.outcome():
            session.play_bot(bot)
        outcomes.append(session.outcome())
    assert unwatched.scores[0] == {
        score: [o.scores[0] for o in outcomes].count(score) for score in unwatched.scores[0]
    }
    assert unwatched.wins[1] == sum(1 in outcome.winners for outcome in outcomes)


def test_a_script_is_simulated_in_other_processes():
    here, there = (simulate(Durak(), 20, seed=1, workers=workers) for workers in (1, 2))
    assert (here.wins, here.scores) == (there.wins, there.scores)
