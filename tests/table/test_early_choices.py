import pickle

import pytest

from cardkit import IllegalMoveError, Pile, Session, Table, load_game
from durak import Durak
from table_toys import Sealed, SealedState
from toys import altered

CARDS = "AS AH AD 2S 2H 2D 3S 3H 3D"  # seat 0 has the spades, 1 the hearts and 2 the diamonds


@pytest.fixture
def table(install):
    install(sealed="table_toys:Sealed")
    return Table(Session(Sealed(), first_cards=CARDS, seed=1), ["human"])


def test_choices_wait_for_their_turns_and_can_be_changed(table):
    first, second, third = map(table.seat, range(3))
    third.choose("ad"), second.choose("bid AH"), third.choose("3d")
    assert (table.advance(), third.made, third.as_dict()["chosen"]) == (0, 0, "bid 3D")
    first.choose("2s")
    assert table.advance() == 2
    assert table.session.history == ("bid 2S", "bid AH", "bid 3D")
    assert (third.as_dict()["chosen"], first.as_dict()["ready"]) == (None, [])


def test_a_choice_can_be_withdrawn(table):
    table.seat(1).choose("ah"), table.seat(1).choose(None), table.seat(0).play("as")
    assert (table.advance(), table.seat(1).to_move) == (0, 1)


def test_others_learn_who_is_ready_and_nothing_more(table):
    before = table.seat(0).as_dict()
    for choice in "ah", "2h":
        table.seat(1).choose(choice)
        assert table.seat(0).as_dict() == before | {"ready": [1]}
    assert (table.seat(2).as_dict()["moves"], len(table.seat(2).as_dict()["early"])) == ([], 3)


def test_a_choice_is_stored(table):
    shown = table.revision
    table.seat(2).choose("2d"), table.seat(0).play("as")
    for restored in Table.from_json(table.to_json()), pickle.loads(pickle.dumps(table)):
        restored.seat(1).choose("3h", revision=shown)
        assert (restored.advance(), restored.session.history[-1]) == (1, "bid 2D")


def test_an_answer_to_an_earlier_round_is_refused(table):
    shown = table.revision
    for seat, card in enumerate(["as", "ah", "ad"]):
        table.seat(seat).choose(card, revision=shown)
    for seat, card in enumerate(["2s", "2h", "2d"]):
        with pytest.raises(IllegalMoveError, match="has changed"):
            table.seat(seat).choose(card, revision=shown)
    table.seat(2).choose("2d", revision=table.revision)


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [(2, "as", "the legal moves are bid AD, "), (2, "ad 2d", "cannot all"), (0, "2s", "nothing")],
)
def test_a_refused_choice_keeps_the_last(table, seat, move, reason):
    table.seat(2).choose("3d"), table.seat(0).play("as")
    before = table.to_json()
    with pytest.raises(IllegalMoveError, match=reason):
        table.seat(seat).choose(move)
    assert table.to_json() == before


def test_undo_drops_choices(table):
    table.seat(0).play("as"), table.seat(2).choose("3d"), table.undo()
    assert table.seat(2).as_dict()["ready"] == []


def test_a_choice_stands_when_a_bot_takes_the_seat(table):
    table.seat(2).choose("3d"), table.reseat(2, "first"), table.reseat(1, "first")
    table = Table.from_json(table.to_json())
    assert table.seat(2).early_moves() == ()
    table.seat(0).choose("2s"), table.advance()
    assert table.session.history == ("bid 2S", "bid AH", "bid 3D")


def test_anyone_can_change_their_mind_until_the_last_is_ready(table):
    first, second, third = map(table.seat, range(3))
    for seat, card in (first, "as"), (second, "ah"), (first, "2s"), (second, "2h"), (first, "3s"):
        seat.choose(card)
        assert table.advance() == 0
    third.choose("ad"), table.advance()
    assert table.session.history == ("bid 3S", "bid 2H", "bid AD")


def cheat_after_a_claim(*seats):
    table = Table(Session(load_game("cheat", players=5), seed=1), seats or ["human"])
    table.rename(2, "Bo")
    table.seat(0).play(table.seat(0).legal_moves()[0])
    return table


def test_a_call_that_must_count_waits_for_no_one_and_a_beaten_caller_is_told():
    table = cheat_after_a_claim()
    shown = table.revision
    for seat, answer in (3, "cheat"), (2, "cheat"):
        table.seat(seat).choose(answer)
        assert table.advance() == 0  # seat 1 comes first, and may yet call
    table.seat(1).choose("accept"), table.advance()
    assert list(map(str, table.session.history[1:])) == ["accept", "cheat", "accept", "accept"]
    table = Table.from_json(table.to_json())
    notices = [table.seat(seat).as_dict()["notice"] for seat in range(5)]
    assert notices == [None, None, None, "Bo also chose cheat, and comes before you.", None]
    with pytest.raises(IllegalMoveError, match="too late"):
        table.seat(4).choose("cheat", revision=shown)
    table.seat(1).play(table.seat(1).legal_moves()[0])
    assert table.seat(3).as_dict()["notice"] is None


def test_a_bots_call_waits_for_no_one_either():
    table = cheat_after_a_claim("human", lambda turn: "cheat", "human")
    assert table.advance(1) == 1
    assert (table.seat(3).early_moves(), table.advance(3), table.seat(1).to_move) == ((), 3, 1)


def test_a_choice_that_ends_the_question_waits_for_no_one():
    def apply(self, move, rng):
        SealedState.apply(self, move, rng)
        if move == "bid 3S":
            self.hands = [Pile(seen_by=[seat]) for seat in range(3)]

    table = Table(Session(altered(Sealed, {"apply": apply})(), first_cards=CARDS), ["human"])
    table.seat(0).choose("2s")
    assert table.session.history == ()
    table.seat(0).choose("3s")
    assert table.session.outcome()


def test_a_choice_that_is_no_longer_on_offer_is_dropped():
    def early_moves_for_seat(self, seat):
        moves = SealedState.early_moves_for_seat(self, seat)
        return moves[1:] if self.bids[0] else moves

    game = altered(Sealed, {"early_moves_for_seat": early_moves_for_seat})()
    table = Table(Session(game, first_cards=CARDS), ["human"])
    table.seat(1).choose("2h"), table.seat(2).choose("ad"), table.seat(0).play("as")
    assert table.seat(0).as_dict()["ready"] == [1]
    assert (table.advance(), table.seat(2).as_dict()["chosen"]) == (0, None)


def test_a_choice_that_proves_not_to_be_legal_leaves_the_player_to_move():
    def legal_moves(self):
        return self.early_moves_for_seat(self.player)[:1]

    table = Table(
        Session(altered(Sealed, {"legal_moves": legal_moves})(), first_cards=CARDS), ["human"]
    )
    table.seat(1).choose("3h"), table.seat(2).choose("ad"), table.seat(0).play("as")
    assert (table.advance(), table.seat(1).to_move, table.seat(1).as_dict()["chosen"]) == (
        0,
        1,
        None,
    )


def test_a_hint_can_advise_an_early_choice(table):
    assert table.seat(2).hint("first", early=True).move == "bid AD"
    table.seat(0).play("as")
    with pytest.raises(IllegalMoveError, match="nothing for you to choose"):
        table.seat(0).hint(early=True)


@pytest.mark.parametrize("is_own_turn", [False, True])
@pytest.mark.parametrize("read", [lambda t: t.revision, lambda t: t.seat(1).as_dict()["revision"]])
def test_the_latest_choice_stands_when_an_earlier_request_comes_again(table, read, is_own_turn):
    table.seat(2).choose("ad"), table.seat(2).choose("2d")
    sent = []
    for choice in "ah", "2h", "ah", None, "3h":
        sent.append((choice, read(table)))
        for _ in range(2):
            table.seat(1).choose(choice, revision=sent[-1][1])
    if is_own_turn:
        table.seat(0).play("as")
    table = Table.from_json(table.to_json())
    for choice, revision in sent[:-1]:
        with pytest.raises(IllegalMoveError, match="has changed"):
            table.seat(1).choose(choice, revision=revision)
    assert table.seat(1).as_dict()["chosen"] == "bid 3H"


def test_a_seat_that_moves_for_itself_leaves_no_choice_for_the_next_round(table):
    table.seat(2).choose("3d")
    for seat, card in enumerate(["as", "ah", "ad"]):
        table.seat(seat).play(card)
    assert (table.seat(2).as_dict()["chosen"], table.seat(0).as_dict()["ready"]) == (None, [])


def durak_after_a_defence(seats):
    """Return a table where seats 0, 2 and 3 are asked to join in, and seat 2 can."""
    for seed in range(100):
        table = Table(Session(Durak(players=4), seed=seed), seats)
        for _ in range(2):
            table.session.play(table.session.legal_moves()[0])
        if len(table.session.state.early_moves_for_seat(2)) > 1:
            return table
    raise LookupError


def test_in_a_script_the_nearest_yes_waits_for_no_one_even_after_a_refused_request():
    table = durak_after_a_defence(["human"])
    table.seat(0).choose("pass")
    with pytest.raises(IllegalMoveError):
        table.seat(3).choose("nonsense")
    assert table.advance() == 0
    table.seat(2).choose(yes := table.seat(2).early_moves()[0])
    assert (table.advance(), table.session.history[2:]) == (2, ("pass", yes))


def test_waiting_for_a_person_does_not_show_what_a_bot_could_do():
    table = durak_after_a_defence(["human", "human", "first", "human"])
    table.seat(0).choose("pass")
    assert (table.advance(), len(table.session.history)) == (0, 2)
