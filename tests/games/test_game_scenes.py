"""What the shipped games and the examples show to players, apart from the patiences."""

import re

import pytest

from cardkit import Session, Table, load_game
from whist import Whist


def table_of(name, moves="", *, seed=1, first_cards=None, **options):
    session = Session(load_game(name, **options), seed=seed, first_cards=first_cards)
    for move in filter(None, moves.split(", ")):
        session.play(move)
    return Table(session, ["human"])


def after(table, moves, seat=0):
    """Let the first legal move be made that many times, and return what a seat then sees."""
    for _ in range(moves):
        table.session.play_bot("first")
    return table.seat(seat).as_dict()


def texts(pile):
    return [card["text"] for card in pile["cards"]]


def marked(scene):
    return [card["text"] for pile in scene["piles"] for card in pile["cards"] if card["marked"]]


def notes(scene):
    return [(note["seat"], note["text"]) for note in scene["notes"]]


def sizes(scene, role):
    return [len(p["cards"]) + p["face_down"] for p in scene["piles"] if p["role"] == role]


def test_clock_is_played_by_its_marked_pile_which_shows_the_card_just_turned():
    table = table_of("clock", seed=3)
    while (seen := table.seat(0).as_dict())["moves"]:
        [pile] = [pile for pile in seen["piles"] if pile["marked"]]
        assert seen["moves"][0]["source"] == pile["id"]
        for card in texts(pile):
            assert seen["prompt"].startswith(f"{card} goes to the {pile['label'].lower()}.")
            assert seen["news"][-1].startswith(f"You turn {card},")
        assert len(texts(pile)) == bool(seen["made"])
        table.seat(0).play("turn")
    assert sum(pile["face_down"] for pile in seen["piles"]) == 52 - 49
    left = len([pile for pile in seen["piles"] if pile["face_down"]])
    assert (left,) == table.session.outcome().scores
    assert f"The fourth king came with {left} piles unfinished." in seen["outcome"]["text"]
    assert all(pile["marked"] == bool(pile["face_down"]) for pile in seen["piles"])


def test_a_clock_that_comes_out_has_no_backs():
    cards = " ".join(rank + suit for suit in "CDHS" for rank in "23456789TJQKA")
    seen = after(table_of("clock", first_cards=cards), 52)
    assert seen["ending"] == "The fourth king came last, so every card is face up."
    assert not any(pile["face_down"] for pile in seen["piles"])


def test_one_pile_is_played_by_its_cards_and_says_why_it_is_lost():
    table = table_of("one-pile", first_cards="0 0 2 3 1 2", copies=2, pile_size=4)
    seen = table.seat(0).as_dict()
    assert seen["prompt"] == "3 does not go on 1. Draw from the deck."
    seen = after(table, 1)
    labels = {pile["id"]: (pile["label"], pile["marked"]) for pile in seen["piles"]}
    assert [labels[move["source"]] for move in seen["moves"]] == [("Pile", True), ("Deck", False)]
    assert seen["prompt"] == "Play the pile's 3 on the 2, or draw from the deck."
    assert after(table, 1)["news"] == ["You draw 2.", "You play 3, and turn up 2."]
    lost = table_of("one-pile", first_cards="1 3 2 0", copies=1, pile_size=3).seat(0).as_dict()
    assert (
        lost["ending"] == "The deck is empty, and 2 is not one above or below 0. 3 cards are left."
    )


def test_everyone_passes_at_once_in_hearts_and_the_saved_moves_are_single_cards():
    table = table_of("hearts")
    given = [table.seat(seat).view().hand[:3] for seat in range(4)]
    for seat in 3, 1, 2, 0:
        seen = table.seat(seat).as_dict()
        assert (
            seen["prompt"] == f"Choose three cards to pass to Seat {(seat + 1) % 4}, on your left."
        )
        table.seat(seat).choose(" ".join(["pass", *map(str, given[seat])]))
    table.advance()
    assert sorted(map(str, table.session.history)) == sorted(f"pass {c}" for g in given for c in g)
    seen = table.seat(1).as_dict()
    assert (marked(seen), seen["early"]) == (list(map(str, given[0])), [])


TRICK_GAMES = {
    "hearts": (load_game("hearts", target=30), 13),
    "euchre": (load_game("euchre", target=4), 5),
    "spades": (load_game("spades", hands=2), 13),
    "oh-hell": (load_game("oh-hell", sizes=(3, 3)), 3),
    "whist": (Whist(hands=2), 13),
}


@pytest.mark.parametrize(("game", "tricks"), TRICK_GAMES.values(), ids=TRICK_GAMES)
def test_each_trick_and_each_hand_is_shown_once_as_it_ends(game, tricks):
    session, seat, hands, trick, taken = Session(game, seed=2), 1, 0, {}, 0
    while session.legal_moves():
        before, mover, move = session.view(seat), session.player, str(session.play_bot())
        scene, is_over = session.view(seat).as_scene().as_dict(), bool(session.outcome())
        if re.fullmatch(r"(play )?..", move):
            trick[mover] = [move[-2:]]
        if not trick or len(trick) < len(before.trick.seats_in_play()):
            assert [m for m in scene["moments"] if "turned down" not in m["text"]] == []
            views = map(session.view, range(4))
            held = [len(view.hand) + len(view.chosen) * (view.seat != seat) for view in views]
            assert sizes(scene, "hand") == held
            continue
        full, *ends = scene["moments"]
        assert {
            p["seat"]: texts(p) for p in full["piles"] if p["role"] == "played" and p["cards"]
        } == trick
        [winner] = [who for who, cards in trick.items() if cards == marked(full)]
        assert full["text"].startswith("You take" if winner == seat else f"Seat {winner} takes")
        trick, taken = {}, (taken + 1) % tricks
        assert taken == 0 or session.player == winner
        assert len(full["scores"]["hands"]) == hands
        hands += not taken
        assert [end["wait"] for end in ends] == [True] * (not taken and not is_over)
        assert len(scene["scores"]["hands"]) == hands
    totals = [sum(column) for column in zip(*scene["scores"]["hands"], strict=True)]
    assert totals == scene["scores"]["totals"] == list(session.outcome().scores)
    assert hands > 1
    assert scene["ending"]


def test_the_end_of_a_hand_of_hearts_shows_who_took_which_points():
    moment = after(table_of("hearts", first_pass="none"), 52)["moments"][-1]
    taken = [sum(13 if card == "QS" else 1 for card in texts(pile)) for pile in moment["piles"]]
    assert (sum(taken), [taken]) == (26, moment["scores"]["hands"])


def test_a_prompt_in_hearts_forbids_just_what_the_rules_do():
    hand = "3D 4D 5D 6D 7D 8D 9D TD JD QD QS 2H 3H"  # with no clubs for the first trick
    cards = " ".join(f"{card} ?? ?? ??" for card in hand.split())
    session = table_of("hearts", first_cards=cards, target=1, first_pass="none").session
    kinds = set()
    while moves := session.legal_moves():
        view = session.view()
        prompt, cards = view.as_scene().as_dict()["prompt"], [str(card) for card in view.hand]
        for words, allows in [
            ("lead 2C", lambda card: card == "2C"),
            ("not lead a heart", lambda card: card[1] != "H"),
            ("hearts and QS", lambda card: card != "QS" and card[1] != "H"),
            ("follow", lambda card, prompt=prompt: f"follow {card[1].lower()}" in prompt),
        ]:
            if words in prompt:
                cards = list(filter(allows, cards))
                kinds.add(words)
        assert cards == [str(move.card) for move in moves]
        is_void = view.trick.cards and all(card.suit is not view.trick.led for card in view.hand)
        assert prompt.startswith("You have no ") == bool(is_void)
        session.play_bot()
    assert len(kinds) == 4


def test_euchre_shows_the_bidding_and_tells_the_dealer_to_discard():
    cards = "JH 9S JS KS JD TS QS KC AH 9C JC AC KH TC QC QD AS 9D TD 9H TH"
    seen = table_of("euchre", "pass, pass", first_cards=cards).seat(2).as_dict()
    assert notes(seen) == [(3, "dealer"), (0, "passes"), (1, "passes")]
    assert seen["prompt"] == "Make hearts trumps? That would give TH to Seat 3."
    table = table_of("euchre", "call hearts alone", first_cards=cards)
    assert table.seat(3).as_dict()["prompt"] == "Discard one card, to make room for TH."
    seen = table.seat(0).as_dict()
    assert notes(seen) == [(3, "dealer"), (0, "called hearts alone"), (2, "sits out")]
    assert marked(seen) == ["KH", "AH", "JD", "JH"]


def test_spades_shows_bids_tricks_and_bags():
    cards = " ".join(rank + suit for rank in "23456789TJQKA" for suit in "SHDC")
    table = table_of("spades", "bid 4, bid nil, bid 1, bid 2", first_cards=cards)
    seen = after(table, 8)
    assert sorted(notes(seen)) == [
        (0, "2 tricks"),
        (0, "bid 4"),
        (1, "bid nil"),
        (2, "bid 1"),
        (3, "bid 2"),
        (3, "dealer"),
    ]
    assert seen["captions"][1:] == [
        "Your side: 3 tricks to go, 0 bags.",
        "Seat 1's side: 2 tricks to go, 0 bags.",
    ]
    assert "Your side: 8 bags." in after(table, 44)["captions"]


def test_oh_hell_shows_the_bids_and_tells_the_dealer_what_not_to_bid():
    seen = table_of("oh-hell", "bid 2, bid 0", players=3, sizes=(5,)).seat(2).as_dict()
    assert notes(seen) == [(0, "bid 2"), (1, "bid 0")]
    assert "The bids come to 2, for 5 tricks." in seen["captions"]
    assert seen["prompt"].endswith("You must not bid 3, as the dealer.")


def test_blackjack_marks_the_hand_in_play_and_gives_each_hand_its_result():
    table = table_of("blackjack", "split", first_cards="8S 6H 8D TC AS")
    seen = table.seat(0).as_dict()
    assert [pile["marked"] for pile in seen["piles"][2:]] == [True, False]
    table = table_of("blackjack", "split, stand, stand", first_cards="8S 6H 8D TC AS 9D 2C")
    seen = table.seat(0).as_dict()
    assert [p["short_label"] for p in seen["piles"][2:]] == ["soft 19, win 10", "17, lose 10"]
    assert seen["ending"] == "The dealer has 18. You win 10 with soft 19 and lose 10 with 17."
    assert [(m["text"], texts(m["piles"][1])) for m in seen["moments"]] == [
        ("The dealer turns up TC.", ["6H", "TC"]),
        ("The dealer draws 2C.", ["6H", "TC", "2C"]),
    ]


def test_a_natural_is_shown_with_what_it_pays():
    seen = table_of("blackjack", first_cards="AS 6H KD TC", natural_pays="6:5").seat(0).as_dict()
    assert seen["ending"] == "You have a natural, and the dealer 16: you win 12."
    assert seen["scores"]["totals"] == [12]
