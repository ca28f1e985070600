"""``cardkit odds``."""

import json
import shlex

import pytest

from programs import ROOT


def test_it_prints_fractions(command):
    done = command("odds clock -o ranks=2 --ignore-suits")
    assert (done.status, done.err) == (0, "")
    assert "Seat 0 (random) wins 1/2 = 50.00%" in done.out


def test_it_takes_a_file_and_a_bot_for_each_seat(command):
    done = command("odds --json --bot random --bot first", ROOT / "examples/kuhn_poker.py")
    assert json.loads(done.out)["mean_payoffs"][0] == {"fraction": "1/2", "value": 0.5}


def test_best_play_from_given_cards(command):
    done = command("odds blackjack --best --ignore-suits --first-cards", "TS TD 6H 8C 5C")
    assert "starting TS TD 6H 8C 5C" in done.out
    assert "Seat 0 (best play) wins 100%" in done.out


@pytest.mark.parametrize(
    ("words", "reason", "instead"),
    [
        ("hearts -o target=1", "too large", "hearts -o target=1"),
        ("clock --max-seconds 0.05", "try --ignore-suits", "clock"),
        (
            "blackjack --best --first-cards 5S,?? --max-positions 9",
            "too large",
            "blackjack --bot basic --first-cards '5S,??'",
        ),
        ("one-pile --bot search:5", "samples the hidden cards", "one-pile --bot search:5"),
        (
            "euchre --ignore-suits --max-positions 99999999999999999",
            "--ignore-suits does not fit",
            "euchre",
        ),
    ],
)
def test_a_refusal_gives_a_simulate_command_that_works(command, words, reason, instead):
    done = command(f"odds {words}")
    assert (done.status, done.out) == (2, "")
    assert reason in done.err
    assert done.err.endswith(f"run: cardkit simulate {instead}\n")
    assert command("simulate --games 1 --workers 1", *shlex.split(instead)).status == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("clock --best --bot first", "not allowed with"),
        ("clock --first-cards ZZ", "--first-cards: 'ZZ'"),
        ("clock --bot frist", "did you mean 'first'"),
        ("clock --max-seconds soon", "not a number of seconds"),
        ("hearts --best", "for one player"),
    ],
)
def test_mistakes_are_named(command, words, message):
    done = command(f"odds {words}")
    assert done.status == 2
    assert message in done.err
