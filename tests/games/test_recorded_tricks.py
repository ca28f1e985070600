"""Spades, Oh Hell and Hearts' house rules agree with hands played at random in OpenSpiel 2.0.2.

A step is a seat, its move, and the last word of each legal move. OpenSpiel's Spades differs in two
ways. It sometimes forbids a spade lead after one has been played, so those lists follow our rule.
It also lets a failed nil help the partner's bid, and no hand is kept in which that matters.
"""

import json

import pytest

from cardkit import Session, load_game, parse_cards
from programs import DATA

HANDS = [json.loads(line) for line in (DATA / "tricks.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("hand", HANDS, ids=lambda hand: hand["game"])
def test_every_turn_legal_move_and_score_agrees(hand):
    game = load_game(hand["game"], **hand["options"])
    session = Session(game, seed=1, deck=parse_cards(hand["deck"]))
    for seat, move, legal in hand["steps"]:
        assert session.player == seat
        assert sorted(str(each).split()[-1] for each in session.legal_moves()) == legal.split()
        session.play(move)
    assert list(session.outcome().scores) == hand["scores"]
