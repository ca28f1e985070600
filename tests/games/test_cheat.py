import json

import attrs
import pytest

from cardkit import (
    Group,
    IllegalMoveError,
    Rank,
    Session,
    Table,
    parse_cards,
    simulate,
)
from cardkit.games.cheat import Cheat
from cardkit.script._state import ScriptState
from cardkit.testing import check_game
from toys import altered

# Seat 0 gets AC AD AH 2C, seat 1 gets AS 2D 2H 2S, and seats 2 and 3 get threes and fours.
TOP = "AC AS 3C 4C  AD 2D 3D 4D  AH 2H 3H 4H  2C 2S 3S 4S"
ACCEPTED = ["accept"] * 3


def after(*moves, **options):
    session = Session(Cheat(**options), seed=1, first_cards=TOP)
    for move in moves:
        session.play(move)
    return session


@attrs.frozen(kw_only=True)
class Rigged(Cheat):
    cards: tuple

    async def play(self, table):
        for player, text in zip(table.players, self.cards, strict=True):
            table.stock.move_cards(*parse_cards(text), to=player.hand)


def with_hands(*hands, seed=1):
    """Return a session in which the seats hold only those cards."""
    return Session(Rigged(players=len(hands), cards=hands), seed=seed)


@pytest.mark.parametrize(
    ("players", "held"), [(3, (18, 17, 17)), (5, (11, 11, 10, 10, 10)), (6, (9, 9, 9, 9, 8, 8))]
)
def test_all_the_cards_are_dealt_one_at_a_time_from_seat_0(players, held):
    session = Session(Cheat(players=players), seed=1)
    assert session.view().held == held
    assert set(session.view(1).hand) == set(list(session.deck)[1::players])


@pytest.mark.parametrize("options", [{"players": 2}, {"players": 7}, {"max_claims": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Cheat(**options)


def test_any_one_to_four_cards_may_be_laid_in_any_order():
    assert len(after().legal_moves()) == 13 + 78 + 286 + 715
    assert after().play("lay 2c ac") == Group("lay", parse_cards("AC 2C"))
    with pytest.raises(IllegalMoveError, match="lay takes 1 to 4 cards, not 5"):
        after().play("lay " + " ".join(map(str, after().view().hand[:5])))


def test_the_rank_and_the_turn_go_round_whether_or_not_a_claim_is_called():
    session, due = after(), []
    for claim in range(15):
        due.append((session.player, session.view().due.value))
        session.play_bot("first")
        for _ in range(3):
            session.play("accept" if claim % 2 else "cheat")
    assert due == [(claim % 4, claim % 13 + 1) for claim in range(15)]


@pytest.mark.parametrize(
    ("claim", "answers", "held"),
    [
        ("lay 2D 2H", "accept accept accept", (12, 11, 13, 13)),
        ("lay 2D 2H", "accept cheat cheat", (12, 11, 13, 16)),
        ("lay 2D 2H", "accept accept cheat", (15, 11, 13, 13)),
        ("lay 2D AS", "cheat accept cheat", (12, 14, 13, 13)),
    ],
)
def test_a_liar_takes_the_pile_or_else_the_first_caller_to_the_left(claim, answers, held):
    view = after("lay AC", *ACCEPTED, claim, *answers.split()).view()
    assert (view.held, view.pile, view.seat, view.due) == (held, 52 - sum(held), 2, Rank.THREE)


@pytest.mark.parametrize(
    ("card", "answer", "scores"),
    [("AC", "cheat", (0, 2, 1)), ("KC", "accept", (0, 1, 1)), ("KC", "cheat", None)],
)
def test_a_seat_wins_when_its_last_cards_stand(card, answer, scores):
    session = with_hands(card, "5C", "6C")
    for move in f"lay {card}", answer, "accept":
        assert session.outcome() is None
        session.play(move)
    outcome = session.outcome()
    assert (outcome and (outcome.scores, outcome.winners)) == (scores and (scores, {0}))


def test_after_the_last_claim_the_fewest_cards_win():
    session = after("lay AC", *ACCEPTED, "lay 2D", *ACCEPTED, max_claims=2)
    assert (session.outcome().scores, session.outcome().winners) == ((12, 12, 13, 13), {0, 1})
    assert "fewest cards win" in session.view(0).as_scene().as_dict()["ending"]


def test_everyone_answers_at_once_and_learns_nothing_until_all_have():
    seen = []
    for answer in "accept", "cheat":
        table = Table(after("lay AC 2C"), ["human"])
        assert [bool(table.seat(n).early_moves()) for n in range(4)] == [False, True, True, True]
        table.seat(3).choose(answer)
        table.seat(1).choose("accept")
        table.advance()
        seen.append(json.dumps([table.seat(0).as_dict(), table.seat(2).as_dict(), table.news()]))
        assert table.seat(2).early_moves()
    assert seen[0] == seen[1]
    table.seat(2).choose("cheat")
    table.advance()
    assert table.seat(0).news() == [
        "You lay 2C AC, and claim two aces.",
        "Seat 2 calls cheat.",
        "You show 2C AC.",
        "It was a lie!",
        "You take 2 cards.",
    ]


def test_a_table_does_not_wait_for_answers_once_the_nearest_seat_has_called():
    table = Table(after("lay AC 2C"), ["human"])
    table.seat(1).choose("cheat")
    table.advance()
    assert table.seat(0).news()[1:4] == ["Seat 1 calls cheat.", "You show 2C AC.", "It was a lie!"]
    assert table.news()[0] == "Seat 0 lays 2 cards, and claims two aces."


def test_a_call_is_shown_as_a_moment_with_the_false_cards_marked_and_the_pile_not_yet_taken():
    session = after("lay AC", *ACCEPTED, "lay 2D AS", "accept", "cheat", "accept")
    [moment] = session.view(1).as_scene().as_dict()["moments"]
    piles = {(pile["seat"], pile["role"]): pile for pile in moment["piles"]}
    shown = [(card["text"], card["marked"]) for card in piles[1, "played"]["cards"]]
    assert (shown, piles[None, None]["face_down"]) == ([("2D", False), ("AS", True)], 1)
    assert {card["text"] for card in piles[1, "hand"]["cards"]} == {
        *map(str, after().view(1).hand)
    } - {"2D", "AS"}
    waits = [session.view(seat).as_scene().as_dict()["moments"][0]["wait"] for seat in range(4)]
    assert waits == [False, True, False, True]  # only the liar and the caller are kept waiting
    session.play("lay 3C")
    assert session.view(1).as_scene().as_dict()["moments"] == []


def test_a_pile_that_is_taken_does_not_show_who_laid_which_card():
    def taken(first, second):
        session = with_hands(f"{first} 8D", f"{second} 9D", "5C 6C", "7C 7D")
        for move in f"lay {first}", *ACCEPTED, f"lay {second}", *ACCEPTED, "lay 5C":
            session.play(move)
        for move in "cheat", "accept", "accept":
            session.play(move)
        return attrs.evolve(session.view(2), game=None)  # which holds the rigged hands

    assert len(taken("KS", "4H").hand) == 4
    assert taken("KS", "4H") == taken("4H", "KS")


def answers_of_careful(*moves):
    sessions = [Session(Cheat(), seed=seed, first_cards=TOP) for seed in range(20)]
    for session in sessions:
        for move in moves:
            session.play(move)
    return {session.play_bot("careful") for session in sessions}


def test_careful_calls_every_lie_that_it_can_be_sure_of():
    assert answers_of_careful("lay AC AD AH 2C") == {"cheat"}  # it holds the fourth ace
    assert answers_of_careful("lay AC AD AH") == {"accept"}
    before = "lay AC", *ACCEPTED, "lay AS", *ACCEPTED, "lay 3C 3D", *ACCEPTED
    assert answers_of_careful(*before, "lay 4C") == {"accept"}


def test_careful_remembers_its_own_cards_in_the_pile_and_those_shown_going_elsewhere():
    for first in [["lay 2C 2D 2H 2S", "accept", "accept"], ["lay 2C 2D 2H 2S", "cheat", "accept"]]:
        for seed in range(8):
            session = with_hands("2C 2D 2H 2S 9C", "5C 6C", "7C", seed=seed)
            for move in *first, "lay 5C":
                session.play(move)
            answers = [session.play_bot("careful") for _ in range(2)]
            assert answers[0 if "cheat" in first else 1] == "cheat"


def test_careful_calls_a_claim_that_would_win():
    session = with_hands("AC", "5C", "6C")
    session.play("lay AC")
    assert session.play_bot("careful") == "cheat"


def test_careful_sometimes_lies_when_it_need_not():
    sessions = [Session(Cheat(), seed=seed) for seed in range(100)]
    able = [s for s in sessions if any(card.rank is Rank.ACE for card in s.view().hand)]
    lies = [any(card.rank is not Rank.ACE for card in s.play_bot("careful").cards) for s in able]
    assert 0.1 < sum(lies) / len(lies) < 0.4


@pytest.mark.parametrize("players", [3, 4, 6])
def test_careful_bots_finish_before_the_limit_of_claims(players):
    result = simulate(Cheat(players=players), 40, seed=1, bots="careful")
    assert sum(scores[0] for scores in result.scores) == 40  # each game's winner has no cards


def test_careful_beats_random_play():
    assert simulate(Cheat(), 20, seed=1, bots=["careful", *["random"] * 3]).wins[0] >= 14


def test_a_bots_samples_believe_half_the_claims_and_forget_the_other_answers():
    def spy(turn):
        samples.extend(turn.sample() for _ in range(100))
        assert {sample.view(2) for sample in samples} == {turn.view}
        return "accept"

    samples = []
    after("lay 2C AC", "cheat").play_bot(spy)
    assert 35 < sum(all(c.rank is Rank.ACE for c in s.view(0).own_claim) for s in samples) < 65
    assert {sample.view(1).answer for sample in samples} == {"accept"}


@pytest.mark.parametrize("effort", [100, 1000])
def test_search_keeps_to_its_effort(effort, monkeypatch):
    made, apply = [], ScriptState.apply
    monkeypatch.setattr(ScriptState, "apply", lambda *args: made.append(apply(*args)))

    def doubting(turn):  # a playout lasts until the pile is taken, and is never cut short
        if turn.view.claimed:
            return "accept" if turn.rng.randrange(6) else "cheat"
        return turn.moves[0]

    bots = {"careful": doubting}
    Session(altered(Cheat, bots=bots)(), seed=1).play_bot(f"search:{effort}")
    assert effort / 2 < len(made) < 1.5 * effort


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("players", [3, 6])
def test_it_passes_the_check(players):
    check_game(Cheat(players=players, max_claims=4), 1)


def test_expert_adds_the_card_that_it_needs_last_to_a_lone_true_one_but_keeps_its_last():
    assert str(with_hands("AC 4C 7C JC", "5C", "6C").play_bot("expert")) == "lay JC AC"
    assert str(with_hands("AC 4C", "5C", "6C").play_bot("expert")) == "lay AC"


def test_monte_carlo_stops_its_long_playouts_when_the_pile_is_taken(monkeypatch):
    made, apply = [], ScriptState.apply
    monkeypatch.setattr(ScriptState, "apply", lambda *args: made.append(apply(*args)))
    after("lay AC", *ACCEPTED, max_claims=60).play_bot("monte-carlo")
    assert len(made) < 8_000  # where 20 samples, played to the end, would take about 70,000
