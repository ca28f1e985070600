"""The moves, prompts and refusals that come from each kind of question."""

import pytest

from cardkit import Amount, Deck, IllegalMoveError, Session, Suit, Table, parse_cards
from cardkit.script import DISCARDS, HAND, PLAYED, Fact, Must, Place
from script_toys import script

HEARTS = Must("follow hearts", lambda card: card.suit is Suit.HEARTS)
LOW = Must("play below a five", lambda card: card.value < 5)
ANSWER = Fact("Answer", None)


def asking(question, hand="2C 9H KH 3S", players=2):
    """Give seat 0 a hand and ask it one question, whose answer becomes a fact."""

    async def play(table):
        me = table.players[0]
        table.stock.move_cards(*parse_cards(hand), to=me.hand, say="")
        table[ANSWER] = await question(me, table)
        await me.choose("Done?", ["stop"])

    return Table(Session(script(play, players=players), seed=1), ["human"])


def offered(table):
    seat = table.seat(0)
    return [*map(str, seat.legal_moves())], seat.as_dict()["prompt"]


def answer(table, move):
    table.seat(0).play(move)
    return table.seat(0).view()[ANSWER]


def refusal(table, move):
    with pytest.raises(IllegalMoveError) as refused:
        table.seat(0).play(move)
    return refused.value.reason


def test_a_rule_gives_the_moves_the_prompt_and_the_refusal():
    table = asking(lambda me, table: me.play(HEARTS, LOW, to=table.discards))
    assert offered(table) == (["play 9H", "play KH"], "You must follow hearts.")
    assert refusal(table, "2c") == "you must follow hearts"
    assert refusal(table, "play AH") == "you do not hold AH"
    assert str(answer(table, "kh")) == "KH"
    assert table.seat(1).view()[DISCARDS] == tuple(parse_cards("KH"))


def test_a_rule_that_cannot_be_obeyed_gives_way_to_the_next():
    table = asking(lambda me, table: me.play(HEARTS, LOW, to=table.discards), "2C 9D 3S")
    assert offered(table) == (["play 2C", "play 3S"], "You must play below a five.")


def test_may_is_always_offered_and_otherwise_only_to_one_who_cannot_play():
    def may(me, table):
        return me.play(HEARTS, to=table.discards, may="pass")

    def otherwise(me, table):
        return me.play(HEARTS, to=table.discards, otherwise="draw")

    assert offered(asking(may)) == (
        ["play 9H", "play KH", "pass"],
        "You must follow hearts, or pass.",
    )
    assert offered(asking(otherwise))[0] == ["play 9H", "play KH"]
    assert offered(asking(may, "2C"))[0] == ["pass"]
    assert offered(asking(otherwise, "2C")) == (["draw"], "You cannot follow hearts, so draw.")
    assert answer(asking(may), "pass") is None


def test_a_card_with_nowhere_to_go_is_shown_and_kept():
    table = asking(lambda me, table: me.play(word="show"))
    answer(table, "show 9H")
    assert len(table.seat(0).view().hand) == 4
    assert table.seat(1).news() == ["Seat 0 shows 9H."]


def test_several_cards_may_be_none():
    table = asking(lambda me, table: me.play_several(0, 2, to=table.discards, word="burn"))
    assert len(offered(table)[0]) == 1 + 4 + 6
    assert offered(table)[1] == "Burn up to 2 cards."
    assert answer(table, "burn") == ()
    assert table.seat(1).news() == ["Seat 0 burns nothing."]


def test_several_cards_can_have_to_be_alike_or_to_fit():
    fifteen = Must("make 15", lambda cards: sum(min(card.value, 10) for card in cards) == 15)
    table = asking(lambda me, table: me.play_several(2, 3, to=me.played, fit=fifteen))
    assert offered(table) == (["play 2C 3S KH"], "Play 2 to 3 cards. You must make 15.")
    table = asking(lambda me, t: me.play_several(2, 3, to=me.played, alike=lambda c: c.suit))
    assert offered(table)[0] == ["play 9H KH"]


def test_a_hidden_play_is_told_without_its_cards():
    crib = Place("Crib")
    table = asking(lambda me, table: me.play_several(2, 2, to=table[crib], word="bury"))
    table.seat(0).play("bury kh 2c")
    assert table.seat(0).news() == ["You bury 2C KH."]
    assert table.seat(1).news() == table.news() == ["Seat 0 buries 2 cards."]
    assert table.seat(0).view()[crib] == (None, None)


def test_a_pick_returns_the_thing_itself():
    table = asking(lambda me, table: me.pick("Whom?", me.others, word="rob"), players=3)
    assert offered(table) == (["rob Seat 1", "rob Seat 2"], "Whom?")
    assert answer(table, "rob 2") == 2
    assert table.seat(2).news() == ["Seat 0 robs you."]
    assert answer(asking(lambda me, table: me.pick("Which?", Suit)), "pick hearts") is Suit.HEARTS


def test_whole_numbers_are_amounts_and_a_rule_can_leave_one_out():
    rule = Must("not bid 2", lambda bid: bid != 2)
    table = asking(lambda me, table: me.pick("How many?", range(4), rule, word="bid"))
    assert table.seat(0).legal_moves() == tuple(Amount("bid", n) for n in (0, 1, 3))
    assert offered(table)[1] == "How many? You must not bid 2."
    assert refusal(table, "bid 2") == "you must not bid 2"
    assert answer(table, "bid 3") == 3


def test_a_secret_answer_is_told_to_no_one():
    async def play(table):
        await table.players[0].pick("Any.", range(9), secret=True)
        await table.players[1].choose("Done?", ["stop"])

    tables = [Table(Session(script(play), seed=1), ["human"]) for _ in range(2)]
    for table, move in zip(tables, ["pick 1", "pick 7"], strict=True):
        table.seat(0).play(move)
    assert tables[0].seat(1).as_dict() == tables[1].seat(1).as_dict()
    assert tables[0].seat(1).news() == ["Seat 0 chooses in secret."]


def test_nothing_shows_or_moves_until_all_have_chosen():
    async def play(table):
        table.deal(2)
        await table.together(me.play(to=me.played, may="pass") for me in table.players)
        await table.players[0].choose("Done?", ["stop"])

    sessions = [Session(game, seed=1) for game in [script(play, players=3)] * 2]
    card = sessions[0].play(sessions[0].legal_moves()[0]).card
    sessions[1].play("pass")
    assert sessions[0].view(1) == sessions[1].view(1)
    assert (sessions[0].view(0).chosen, len(sessions[0].view(0).hand)) == ((card,), 1)
    assert [len(sessions[0].state.early_moves_for_seat(seat)) for seat in range(3)] == [0, 3, 3]
    sessions[0].play("pass"), sessions[0].play("pass")
    assert sessions[0].view(1)[PLAYED, 0] == (card,)


@pytest.mark.parametrize(("secret", "moves"), [(False, 2), (True, 3)])
def test_the_first_reaction_counts(secret, moves):
    async def play(table):
        asked = (me.choose("Well?", ["object"], may="allow") for me in table.players)
        who, _ = await table.first_of(asked, secret=secret)
        table.end(who)

    session = Session(script(play, players=3), seed=1)
    for move in ["allow", "object", "object"][:moves]:
        session.play(move)
    assert session.outcome().winners == {1}


def test_cards_chosen_one_at_a_time_are_offered_early_as_a_group():
    async def play(table):
        table.deal(3)
        await table.together(
            me.play_several(2, 2, to=me.left.hand, word="pass", one_at_a_time=True)
            for me in table.players
        )
        await table.players[0].choose("Done?", ["stop"])

    table = Table(Session(script(play), deck=Deck.standard()), ["human"])
    table.seat(1).choose("pass 2C 6C")
    table.seat(0).play("pass AC")
    assert refusal(table, "pass AC") == "you have already chosen AC"
    table.seat(0).play("pass 3C")
    table.advance()
    assert len(table.session.history) == 4
    assert table.seat(0).view()[HAND, 0] == tuple(parse_cards("2C 5C 6C"))
    assert table.seat(0).news()[-1] == "Seat 1 passes 2C 6C to you."


def test_cards_chosen_one_at_a_time_are_listed_as_those_that_are_left_lie():
    async def play(table):
        table.stock.move_cards(*parse_cards("2C 3C 2C"), to=table.discards)
        await table.players[0].play_several(2, 2, source=table.discards, one_at_a_time=True)

    session = Session(script(play, deck=parse_cards("2C 2C 3C")), seed=1)
    assert [*map(str, session.legal_moves())] == ["play 2C", "play 3C"]
    session.play("play 2C")
    assert [*map(str, session.legal_moves())] == ["play 3C", "play 2C"]


def test_the_payoffs_between_hands_include_a_last_hand_that_asks_nothing():
    async def play(table):
        table.players[0].score(5)
        if not table.hands_played:
            await table.players[0].choose("Done?", ["stop"])

    session = Session(script(play, hands=2), seed=1)
    session.play("stop")
    assert session.state.payoffs_between_hands() == (10, 0)
