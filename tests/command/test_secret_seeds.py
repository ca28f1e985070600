"""Where people play each other, nobody can work out the hands from the seed."""

from cardkit import Session, load_game
from programs import CARDKIT, Terminal

SHARED = "play crazy-eights --seat human --save game.json"


def test_a_game_for_several_draws_64_bits():
    seeds = [Session(load_game("hearts")).seed for _ in range(16)]
    assert max(seeds).bit_length() > 60


def test_the_seed_is_told_only_at_the_end(command):
    _, out, err = command(SHARED, typed=["quit"])
    seed = Session.load("game.json").seed
    assert (seed > 2**40, str(seed) in out + err) == (True, False)  # fails once in 16 million
    _, out, err = command("play --resume game.json", typed=["resign"])
    assert (str(seed) in out, err) == (False, f"Seed: {seed}\n")


def test_a_seed_that_is_told_gives_no_other_game_away(command):
    err = command(f"{SHARED} --seed 5", typed=["new", "resign"]).err
    assert err == f"Seed: {Session.load('game-2.json').seed}\n" != "Seed: 5\n"


def test_the_screens_title_keeps_the_seed_back():
    with Terminal(*CARDKIT, "play", "hearts", "--seat", "human", "--seed", 987654) as terminal:
        terminal.look()
        screen = "\n".join(terminal.screen.display)
    assert ("Hearts" in screen, "987654" in screen) == (True, False)
