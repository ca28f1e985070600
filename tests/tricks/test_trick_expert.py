"""The bot ``expert``. tests/benchmarks/tricks.py measures how strong it is."""

import subprocess
import sys

import pytest
import trick_toys as toys
from trick_toys import dealt

from cardkit import SeededRng, Session, Table, load_game
from cardkit._bots.seating import find_bot
from cardkit._state.hidden_cards import redeal
from whist import Whist

EUCHRE, SPADES = load_game("euchre", target=1), load_game("spades", hands=1)
HEARTS = load_game("hearts", target=1, first_pass="none")


def advice(game, state, bot="expert", seed=0):
    move, remark = find_bot(game, bot).advise(state, state.legal_moves(), seed, 1, 0)
    return str(move), remark


def choices(session, bot="expert"):
    """Return the moves that a bot makes in a position, with a few different seeds."""
    return {advice(session.game, session.state, bot, seed)[0] for seed in range(4)}


def test_alone_with_the_top_trumps_it_ruffs_high():
    hands = "AC KC QC 9D TD", "JH JD AH 9H AS", "QH 9S TS QD KD", "9C TC JS QS KS"
    session = dealt(EUCHRE, hands, "pass, call hearts alone, discard 9C, AC", "TH")
    assert choices(session) <= {"play AH", "play JD", "play JH"}


def test_it_leads_no_trump_once_both_opponents_have_failed_to_follow_trumps():
    hands = "JH JD AH 9S 9C", "AS KS QS TC JC", "KH QH 9H 9D TD", "AC KC QC AD KD"
    session = dealt(EUCHRE, hands, "pass, " * 4 + "call hearts, JH, TC, 9H, QC", "TS")
    assert choices(session) <= {"play 9S", "play 9C"}


OTHERS = "9S TS 9C TC 9D", "JS QS JC QC TD", "KS KC AC QD KD"


def test_it_does_not_go_alone_into_a_turned_up_jack():
    assert choices(dealt(EUCHRE, ("JD AH KH QH TH", *OTHERS), turned="JH")) == {"call hearts"}


@pytest.mark.parametrize(("ours", "call"), [(9, "call hearts"), (7, "call hearts alone")])
def test_it_goes_alone_only_while_it_needs_more_than_two_points(ours, call):
    state = dealt(game := load_game("euchre"), ("JD AH KH JH AS", *OTHERS), turned="9H").state
    state = type(state)(game, state.start._replace(totals=(ours, 0) * 2), [])
    assert {advice(game, state, seed=seed)[0] for seed in range(4)} == {call}


def test_it_shoots_the_moon_when_it_can():
    hands = (
        "AC KC 3C AD KD AS KS QS AH KH QH JH 9H",
        "2C 4C 5C 6C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
        "7C 8C 9C 5D 6D 7D 8D 5S 6S 7S 5H 6H 7H",
        "TC JC QC 9D TD JD QD 8S 9S TS JS 8H TH",
    )
    table, hints = Table(dealt(HEARTS, hands), ["human", "careful"]), []
    while table.advance() or not table.session.outcome():
        if table.session.player == 0 and not table.session.outcome():
            hints.append(table.seat(0).hint())
            table.seat(0).play(hints[-1].move)
    assert table.session.outcome().scores == (0, 26, 26, 26)
    assert any("to try to shoot the moon" in hint.text for hint in hints)


SHOOTER = (
    "2C AC KC QC JC AD KD AS KS AH QH JH 9H",
    "3C 4C 5C 6C 2D 3D 4D 2S 3S 4S 2H 3H KH",
    "7C 8C 5D 6D 7D 8D 5S 6S 7S QS 5H 6H 7H",
    "9C TC 9D TD JD QD 8S 9S TS JS 8H TH 4H",
)
SO_FAR = "2C, 3C, 7C, 9C, 9D, AD, 2D, 5D, AC, 4C, 8C, TC, KC, 5C, QS, TH, QC, 6C, 7H, 8H, "


def test_it_takes_points_to_stop_a_moon():
    session = dealt(HEARTS, SHOOTER, SO_FAR + "QH")
    assert (choices(session, "careful"), choices(session)) == ({"play 3H"}, {"play KH"})


def test_it_keeps_the_card_that_will_stop_a_moon():
    session = dealt(HEARTS, SHOOTER, SO_FAR + "JC")
    assert choices(session, "careful") == {"play KH"}
    assert "play KH" not in choices(session)


NIL = (
    "9H 2H 3H 2C 3C 4C 5C 2D 3D 4D 5D 2S 3S",
    "4H 7H 8H AC KC 6C 7C 6D 7D 8D AS 4S 5S",
    "AH JH 5H QC JC 8C AD KD 9D KS QS 6S 7S",
    "KH QH TH 6H TC 9C QD JD TD JS TS 9S 8S",
)


@pytest.mark.parametrize("game", [SPADES, load_game("spades")])
def test_it_bids_nil_with_low_cards_and_covers_a_partners_nil(game):
    assert choices(dealt(game, NIL)) == {"bid nil"}
    session = dealt(game, NIL, "bid nil, bid 3, bid 5, bid 3, 9H, 8H")
    assert choices(session) <= {"play AH", "play JH"}


@pytest.mark.parametrize("game", [toys.Jacks(), Whist(hands=1)])
def test_it_beats_random_play_at_an_authors_game(game):
    leads = []
    for seed in range(20):
        for bot in "expert:3000", "random":
            session = Session(game, seed=seed)
            while session.legal_moves():
                session.play_bot("random" if session.player else bot)
            leads.append(session.outcome().payoffs[0])
    assert sum(leads[::2]) > sum(leads[1::2]) + 4


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (toys.MustBeat(), "its own way to play tricks"),
        (toys.ScoresAfterwards(), "its own way to play tricks"),
        (toys.ScoresTheStock(), "its score needs more than facts and tricks"),
        (toys.TwoPacks(), "it has equal cards"),
        (toys.OneOddHeart(), "its score tells cards of equal points apart"),
        (toys.HeadStart(), "something is taken before the first trick"),
    ],
)
def test_it_declines_rules_that_it_cannot_follow_and_says_why(game, why):
    state = Session(game, seed=1).state
    move, remark = advice(game, state)
    assert why in remark
    assert move == advice(game, state, "search")[0]


@pytest.mark.parametrize("game", [EUCHRE, SPADES, load_game("hearts", target=1)])
def test_it_does_not_peek(game):
    """Its move is the same wherever the hidden cards are, even when few playouts decide it."""
    session, changed = Session(game, seed=1), 0
    while session.legal_moves():
        state, seat = session.state, session.player
        other = redeal(state, seat, SeededRng(changed))
        changed += other.view((seat + 1) % 4).hand != state.view((seat + 1) % 4).hand
        assert advice(game, other, "expert:900") == advice(game, state, "expert:900")
        session.play_bot("careful")
    assert changed > 10


@pytest.mark.parametrize(
    "game",
    [
        load_game("euchre", target=5, stick_the_dealer=False),
        load_game("hearts", target=30, players=5, jack_of_diamonds=True),
        load_game("spades", hands=3, blind_nil=True),
        load_game("oh-hell", players=3, sizes=(1, 17)),
    ],
)
def test_with_the_least_effort_it_plays_a_match_among_careless_players(game):
    session = Session(game, seed=2)
    while session.legal_moves():
        move, remark = advice(game, session.state, "random" if session.player % 2 else "expert:1")
        assert "cannot follow" not in remark
        session.play(move)


PROGRAM = """
from cardkit import Session, load_game
for name, count in ("euchre", 12), ("hearts", 20), ("spades", 9), ("oh-hell", 9):
    session = Session(load_game(name), seed=1)
    print(*[session.play_bot("expert:8000") for _ in range(count)])
"""


def test_it_makes_the_same_moves_without_numpy_or_numba(capsys):
    exec(PROGRAM, {})
    without = "import sys; sys.modules.update(numpy=None, numba=None)" + PROGRAM
    done = subprocess.run([sys.executable, "-c", without], capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", capsys.readouterr().out)


def test_numba_is_not_loaded_until_the_expert_has_to_choose():
    program = "import sys, cardkit; cardkit.load_game('hearts'); sys.exit('numba' in sys.modules)"
    assert not subprocess.run([sys.executable, "-c", program]).returncode
