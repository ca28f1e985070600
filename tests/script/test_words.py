"""The usual sentences for what a player does to their own places, and to themselves."""

from cardkit import Deck, Session, Table
from script_toys import script


def test_a_player_lays_cards_down_and_picks_themselves():
    async def play(table):
        table.deal(1)
        me = table.players[0]
        await me.pick("Whom?", table.players)
        me.hand.move_all(to=me.played)

    table = Table(Session(script(play), deck=Deck.standard()), ["human"])
    table.seat(0).play("pick Seat 0")
    assert table.seat(0).news() == ["You pick yourself.", "You lay down AC."]
    assert table.seat(1).news() == ["Seat 0 picks themselves.", "Seat 0 lays down AC."]
