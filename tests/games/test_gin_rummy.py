"""Gin Rummy. The recorded hands were played in OpenSpiel 2.0.2."""

import json
import random
import warnings
from itertools import combinations

import pytest

from cardkit import (
    ArgumentError,
    Deck,
    IllegalMoveError,
    SeededRng,
    Session,
    Table,
    compare,
    parse_cards,
)
from cardkit._state.hidden_cards import sampler
from cardkit.games.gin_rummy import GinRummy, Knock, least_deadwood
from cardkit.games.gin_rummy._melds import deadwood_without, lay_down, melded
from cardkit.testing import check_game
from programs import DATA

ONE_HAND = GinRummy(target=1)
RECORDED = list(map(json.loads, (DATA / "gin-rummy.jsonl").read_text().splitlines()))
READY = "AC 2C 3C 7D 7H 7S 9S TS JS KD"
SCATTERED = "AD 3D 5H 9H JH KH 2S 4S 6C QC"


def dealt(moves="", hands=(READY, SCATTERED), then="5D", game=ONE_HAND):
    """Deal to seats 0 and 1, then the discard and the stock, and make moves split by commas."""
    cards = [card for row in zip(*map(parse_cards, hands), strict=True) for card in row]
    session = Session(game, seed=1, first_cards=cards + parse_cards(then))
    for move in filter(None, moves.split(", ")):
        session.play(move)
    return session


def texts(session):
    return [str(move) for move in session.legal_moves()]


@pytest.mark.parametrize("hand", RECORDED, ids=range(len(RECORDED)))
def test_recorded_hands(hand):
    session = Session(ONE_HAND, deck=hand["deck"], seed=1)
    for seat, move, *knocks in hand["steps"]:
        ours = {str(legal.card) for legal in session.legal_moves() if isinstance(legal, Knock)}
        assert (session.player, ours) == (seat, set("".join(knocks).split()))
        session.play(move)
    first, second = hand["scores"]
    outcome = session.outcome()
    assert (outcome.scores, outcome.payoffs) == ((first, second), (first - second, second - first))
    assert outcome.winners == {int(second > first)}


def is_meld(cards):
    values = sorted(card.value for card in cards)
    is_run = len({card.suit for card in cards}) == 1 and values[-1] - values[0] == len(cards) - 1
    return len(cards) >= 3 and (is_run or values[0] == values[-1])


def arrangements(cards):
    """Yield every way to meld some cards, as the melds and the rest, from the rules' own words."""
    if not cards:
        yield [], []
        return
    first, *rest = cards
    yield from ((melds, [first, *loose]) for melds, loose in arrangements(rest))
    kin = [card for card in rest if card.rank is first.rank or card.suit is first.suit]
    for size in range(2, len(kin) + 1):
        for others in combinations(kin, size):
            if is_meld(meld := [first, *others]):
                left = [card for card in rest if card not in others]
                yield from (([meld, *melds], loose) for melds, loose in arrangements(left))


def pips(cards):
    return sum(min(card.value, 10) for card in cards)


def after_laying_off(loose, melds):
    """Return the least deadwood, trying every order of adding one card to one meld."""
    tries = [
        after_laying_off(
            [c for c in loose if c != card], [*melds[:n], [*meld, card], *melds[n + 1 :]]
        )
        for card in loose
        for n, meld in enumerate(melds)
        if is_meld([*meld, card])
    ]
    return min(tries, default=pips(loose))


def test_melds_and_lay_offs_are_those_of_brute_force():
    rng, laid_off = random.Random(1), 0
    for low in [1, 4, 7] * 12:  # few ranks, so that melds compete for cards
        cards = rng.sample([card for card in Deck.standard() if 0 <= card.value - low < 7], 21)
        ours, theirs = cards[:10], cards[11:]
        ways = list(arrangements(ours))
        least = min(pips(loose) for _, loose in ways)
        replies = [
            min(after_laying_off(rest, melds if least else []) for _, rest in arrangements(theirs))
            for melds, loose in ways
            if pips(loose) == least
        ]
        knocker, other = lay_down(ours, theirs)
        assert (knocker.deadwood, other.deadwood) == (least, max(replies))
        assert deadwood_without(cards[:11])[cards[10]] == least
        assert least_deadwood(ours) == least
        for meld, added in zip(knocker.melds, other.laid_off, strict=False):
            assert is_meld([*meld, *added])
        laid_off += any(other.laid_off)
    assert laid_off > 10


@pytest.mark.parametrize("hand", ["AC 2C", ["AC"], parse_cards("AC AC"), Deck.standard()])
def test_least_deadwood_refuses_what_is_not_a_hand(hand):
    with pytest.raises(ArgumentError, match="up to 15 different cards"):
        least_deadwood(hand)


def test_aces_are_low_and_a_run_stays_in_its_suit():
    assert melded(parse_cards("QC KC AC QD KD AS 2S")).melds == ()


@pytest.mark.parametrize(
    ("hands", "card", "scores"),
    [
        ((READY, SCATTERED), "5D", (55, 0)),
        # Gin: 4C is not laid off.
        ((READY, "AD 3D 5H 9H JH KH 2S 4C 6C QC"), "QS", (25 + 60, 0)),
        # 4C and then 5C are laid off, and equal deadwood is an undercut.
        ((READY, "4C 5C 2H 3H 4H QC QD QH 2D 3S"), "5D", (0, 25)),
        ((READY, "4C 5C 2H 3H 4H QC QD QH 2D AS"), "5D", (0, 27)),
        # The knocker's 7S could be in either meld, and goes where it keeps 6S from being laid off.
        (("AC 2C 3C 7D 7H 7C 7S 8S 9S KD", "6S 2H 3H 4H QC QD QH 2D 3D 4D"), "TS", (25 + 6, 0)),
        (("7D 7H 7C 7S 8S 9S TS AC 2D KD", "6S 2H 3H 4H QC QD QH 4D 5D 6D"), "AH", (2, 0)),
    ],
)
def test_scores_worked_out_on_paper(hands, card, scores):
    assert dealt("take, knock KD", hands, card).outcome().scores == scores


def test_the_first_discard_is_offered_to_each_and_then_the_non_dealer_must_draw():
    turns = [(s.player, texts(s)) for s in map(dealt, ["", "pass", "pass, pass"])]
    assert turns == [(0, ["take", "pass"]), (1, ["take", "pass"]), (0, ["draw"])]
    assert texts(dealt("pass, take, discard KH")) == ["take", "draw"]


@pytest.mark.parametrize(("move", "turns"), [("draw", 29), ("take", 100)])
def test_a_hand_is_void_at_two_cards_in_the_stock_or_100_turns_and_the_deal_passes(move, turns):
    session = dealt("pass, pass" if move == "draw" else "")
    for _ in range(turns):
        assert not session.view().sheet
        session.play(move)
        session.play(session.legal_moves()[0])
    view = session.view()
    assert (view.sheet, view.dealer, session.player, view.in_stock) == (((0, 0),), 0, 1, 31)
    assert view.as_scene().as_dict()["moments"][0]["text"].endswith("so no one scores.")
    assert session.state.payoffs_between_hands() == (0, 0)


def test_a_card_that_was_taken_stays_in_that_hand_in_every_sample():
    session = dealt("take, discard KD")
    sample = sampler(session.state, 1)
    hands = [set(sample(SeededRng(seed)).view(0).hand) for seed in range(10)]
    assert set.intersection(*hands) == set(session.view(1).seen[0]) == set(parse_cards("5D"))


def test_only_the_player_is_told_the_card_drawn():
    table = Table(dealt("pass, pass, draw", then="5D 8H"), ["human"])
    assert [table.seat(seat).news(2) for seat in (0, 1)] == [
        ["You draw 8H."],
        ["Seat 0 draws a card."],
    ]


def labelled(scene, seat):
    piles = [pile for pile in scene["piles"] if pile["seat"] == seat]
    return [f"{p['short_label']} " + " ".join(card["text"] for card in p["cards"]) for p in piles]


def test_a_hand_is_shown_in_its_melds_and_is_played_by_its_cards():
    seen = Table(dealt("take"), ["human"]).seat(0).as_dict()
    assert labelled(seen, 0) == [
        "Run AC 2C 3C",
        "Run 9S TS JS",
        "Set 7D 7S 7H",
        "Deadwood 15 5D KD",
    ]
    assert seen["prompt"] == "Discard one card, or knock with it."
    assert seen["notes"] == [{"seat": 1, "text": "dealer"}]
    cards = {card["id"]: card for pile in seen["piles"] for card in pile["cards"]}
    assert all(move["text"].endswith(cards[move["source"]]["text"]) for move in seen["moves"])
    assert [card["text"] for card in cards.values() if card["marked"]] == ["5D"]


def test_both_hands_are_shown_after_a_knock_until_the_next_move():
    session = dealt("take, knock KD", (READY, "4C 5C 2H 3H 4H QC QD QH 2D AS"), game=GinRummy())
    [moment] = session.view(1).as_scene().as_dict()["moments"]
    assert moment["text"] == (
        "Seat 0 discards KD. Seat 0 knocks with 5 deadwood. You lay off 4C 5C on AC 2C 3C. "
        "You have 3 deadwood. You score 27: 2 + 25 for the undercut."
    )
    assert labelled(moment, 0)[0] == "Run + lay-off AC 2C 3C 4C 5C"
    assert labelled(moment, 1)[2:] == ["Deadwood 3 AS 2D"]
    cards = [card for pile in moment["piles"] for card in pile["cards"]]
    assert [card["text"] for card in cards if card["marked"]] == ["4C", "5C"]
    assert (moment["wait"], moment["scores"]["hands"]) == (True, [[0, 27]])
    session.play("pass")
    assert not session.view(1).as_scene().as_dict()["moments"]


def test_the_cards_that_the_other_seat_took_are_shown_until_they_are_discarded():
    moves = "take, discard KD, take, discard KH, draw, discard 5D"
    assert labelled(dealt("take, discard KD").view(1).as_scene().as_dict(), 0)[0].endswith(" 5D")
    assert dealt(moves).view().seen == ((), (*parse_cards("KD"),))


@pytest.mark.parametrize("typed", ["gin", "Gin with KD", "gin kd", "knock KD"])
def test_gin_is_called_gin_and_can_be_typed(typed):
    seat = Table(dealt("take", then="4C"), ["human"]).seat(0)
    labels = {move["text"]: move["label"] for move in seat.as_dict()["moves"]}
    assert (labels["knock KD"], labels["knock AC"]) == ("Gin with KD", "Knock AC")
    seat.play(typed)
    assert seat.news()[-1] == "You score 85: 60 + 25 for gin."


@pytest.mark.parametrize(("first", "can_knock"), [("4D", False), ("5D", True), ("KS", True)])
def test_in_oklahoma_the_first_discard_is_the_most_deadwood_for_a_knock(first, can_knock):
    game = GinRummy(oklahoma=True)
    session = dealt("pass, pass, draw", then=f"{first} 5S", game=game)
    assert ("knock KD" in texts(session)) == can_knock
    assert ("knock 5S" in texts(session)) == (first == "KS")
    if not can_knock:
        assert "A knock needs 4 deadwood or less." in str(session.view())
        with pytest.raises(IllegalMoveError, match="leaves 5 deadwood, and a knock needs 4 or"):
            session.play("knock KD")


@pytest.mark.parametrize(
    ("moves", "typed", "reason"),
    [
        ("", "draw", "first take 5D, or pass"),
        ("pass, pass", "take", "you must draw"),
        ("take, discard KD", "discard KH", "first take KD, or draw"),
        ("take", "discard 5D", "you have just taken 5D"),
        ("take", "discard KH", "you do not hold KH"),
        ("take", "knock AC", "that leaves 20 deadwood, and a knock needs 10 or less"),
        ("take", "draw", "name a card to discard"),
        ("take", "discard KD AC", "one card at a time"),
    ],
)
def test_refusals(moves, typed, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        dealt(moves).play(typed)


def test_it_passes_the_conformance_check_with_no_warning():
    cards = dealt(then="QS").deck  # random play almost never knocks, unless it is dealt gin
    with warnings.catch_warnings(action="error"):
        check_game(ONE_HAND, games=3, deck=cards, move_limit=20)


def test_careful_knocks_early_and_later_waits_for_gin():
    assert str(dealt("take").play_bot("careful")) == "knock KD"
    idle = "QH QD KS KC TH TD 8C 8D"
    turns = ", ".join(f"draw, discard {card}" for card in idle.split())
    for card, move in ("2D", "discard KD"), ("QS", "knock KD"):
        session = dealt(f"pass, pass, {turns}, draw", then=f"5D {idle} {card}")
        assert str(session.play_bot("careful")) == move


def test_careful_beats_random():
    assert compare(ONE_HAND, "careful", "random", 10, seed=1).payoff_difference.low > 50


def test_expert_waits_for_gin_and_takes_only_a_card_that_melds():
    assert str(dealt().play_bot("expert")) == "pass"
    assert str(dealt("take").play_bot("expert")) == "discard KD"
    session = dealt(then="4C")
    assert [str(session.play_bot("expert")) for _ in range(2)] == ["take", "knock KD"]
