"""What a `TrickGame` does between its set-up and its score."""

import attrs
import pytest
from trick_toys import Jacks, MustBeat, Plain, dealt

from cardkit import IllegalMoveError, RulesError, Session, Suit, parse_cards
from cardkit.games.hearts import Hearts
from cardkit.testing import check_game
from cardkit.tricks import POINTS, TAKEN, TRICKS, Rule, voids

HANDS = "5H 2C 3C 4C", "9H 2H KS 2D", "AS AD AC KC"


def legal(session):
    return {str(move).removeprefix("play ") for move in session.legal_moves()}


def test_the_highest_card_of_the_suit_led_takes_the_trick_and_leads():
    session = dealt(Plain(), HANDS, "5H")
    assert legal(session) == {"2H", "9H"}
    with pytest.raises(IllegalMoveError, match="you must follow hearts"):
        session.play("play KS")
    view = dealt(Plain(), HANDS, "5H, 9H, AS, KS").state.view(0)
    assert [view[TRICKS, seat] for seat in range(3)] == [0, 1, 0]
    assert view.played == tuple(parse_cards("5H 9H AS KS"))
    assert (view.last_trick.winner(), view.trick.leader, view.trick.to_play) == (1, 1, 2)
    assert voids(view.tricks, 2) == {Suit.HEARTS}


def test_a_rule_may_depend_on_the_trick():
    assert legal(dealt(MustBeat(), HANDS, "5H")) == {"9H"}


def test_players_see_the_full_trick_with_who_took_it_and_what_it_cost():
    hands = (
        "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2D",
        "AC 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD",
        "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS 2H",
        "AS 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH",
    )
    session = dealt(Hearts(first_pass="none"), hands, "2C, AC, 2S, AS, 3D, QS, AH, 2D")
    view = session.state.view(0)
    assert (view[POINTS, 1], {*view[TAKEN, 1]}) == (14, {*parse_cards("QS AH")})
    [moment] = view.as_scene().as_dict()["moments"]
    assert moment["text"] == "Seat 1 takes the trick, with 14 points."
    assert all(card in str(moment) for card in ("3D", "QS", "AH", "2D"))
    assert "14 points" in str(view)


def test_hands_of_different_sizes_are_a_mistake_with_the_authors_line():
    @attrs.frozen
    class Uneven(Plain):
        async def set_up(self, table):
            table.deal()

    with pytest.raises(RulesError, match=r"test_trick_game\.py.*hands hold \[18, 17, 17\]"):
        Session(Uneven(), seed=1)


def test_a_rule_must_say_when_it_applies():
    with pytest.raises(ValueError, match="first lead"):
        Rule("lead low", bool, "always")


@pytest.mark.parametrize("game", [Jacks(), MustBeat()])
def test_an_authors_game_passes_the_check(game):
    check_game(game, games=2)


def test_a_view_lists_only_the_cards_of_the_latest_tricks():
    @attrs.frozen
    class GoesOn(Plain):
        async def play(self, table):
            for me in table.players[:2]:
                table.dealer = me
                await super().play(table)
                me.draw()
                await me.play(to=table.discards)
            await me.choose("Done?", ["stop"])

    session = Session(GoesOn(), seed=1)
    cards = [session.play_bot().card for _ in range(2 * (12 + 1))]
    assert session.view().played == tuple(cards[13:25])
