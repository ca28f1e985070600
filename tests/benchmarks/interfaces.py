"""Each public call and command, on a small and a large input, beside a peer or a bare loop.

Name some rows on the command line to run only those, or give ``--list`` for their names. The
first eight have targets. The rest show where the largest gap is.

Times are processor time, with that of any child process. The two rivals are each run once to warm
up, and then take turns for about a second. A ratio is of their total times.

A bare loop does the least that the job needs. For most rows it calls the same game's ``apply``
directly, so the ratio is the price of the interface and not of the rules.
"""

import copy
import itertools
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import combinations
from pathlib import Path

import gymnasium
import icepool
import pyspiel

import cardkit
from cardkit import Deck, SeededRng, Session, Table, envs, load_game, odds, simulate
from cardkit.testing import check_game
from measure import CLOCK, HERE, report

SECONDS = 1
COMMAND = Path(sys.executable).with_name("cardkit")
ROWS = {}


def row(function):
    ROWS[function.__name__.replace("_", "-")] = function
    return function


def cpu_time(job):
    def now():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    job()
    return now() - start


def in_turns(*jobs, seconds=SECONDS):
    """Return each job's mean time."""
    for job in jobs:
        job()
    rounds = []
    while sum(map(sum, rounds)) < seconds:
        rounds.append([*map(cpu_time, jobs)])
    return [sum(times) / len(rounds) for times in zip(*rounds, strict=True)]


def speed(name, ours, rival, least):
    """Report our speed as a share of the rival's."""
    own, other = in_turns(ours, rival, seconds=3 * SECONDS)
    report(f"{name}, speed", other / own, least=least)


def cost(name, ours, rival, most=None):
    """Report our time as a multiple of the rival's."""
    own, other = in_turns(ours, rival)
    if most:
        report(f"{name}, time", own / other, most=most, detail=f"{1000 * own:.3g} ms")
    else:
        print(f"{f'{name}, time':60} {own / other:8,.2f} {1000 * own:9,.2f} ms", flush=True)


def times(count, job, *arguments):
    def repeated():
        for _ in range(count):
            job(*arguments)

    return repeated


def command(*words):
    return partial(subprocess.run, [*map(str, words)], input=b"", capture_output=True, check=True)


# The bare loops.


def bare_clock():
    deck = list(range(13)) * 4
    random.shuffle(deck)
    piles = [deck[pile::13] for pile in range(13)]
    current = 12
    while piles[current]:
        current = piles[current].pop()
    return sum(1 for pile in piles if pile)


def bare_games(game, games, move_limit=10_000):
    """Play at random through the protocol alone."""
    rng = random.Random(1)
    for _ in range(games):
        deck = game.deck()
        deck.shuffle(rng)
        state = game.deal(deck, rng)
        for _ in range(move_limit):
            if not (moves := state.legal_moves()):
                break
            state.apply(rng.choice(moves), rng)


def bare_replay(session):
    """List the legal moves and make one, at each position of a session's game."""
    chance = SeededRng(session.seed, session.game_number, 1)
    state = session.game.deal(session.deck, chance)
    for move in session.history:
        state.legal_moves()
        state.apply(move, chance)


def played(name, moves, bot="random", seed=1):
    session = Session(load_game(name), seed=seed)
    while session.legal_moves() and len(session.history) < moves:
        session.play_bot(bot)
    return session


def openspiel_games(game, games):
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()


# The rows with targets.


@row
def scripts():
    """Hearts and Euchre are single hands, as in OpenSpiel, and Cribbage is a whole game.

    Each run has a new seed, since Cribbage remembers the hands that it has counted.
    """
    seeds = itertools.count(1)
    for name, options, rules, games, least in (
        ("hearts", {"target": 1}, {"qs_breaks_hearts": False}, 100, 0.4),
        ("euchre", {"target": 1}, {}, 200, 0.2),
        ("cribbage", {}, {}, 20, 0.2),
    ):
        ours = partial(simulate, load_game(name, **options), games)
        theirs = partial(openspiel_games, pyspiel.load_game(name, rules), games)
        speed(f"random {name} / OpenSpiel", lambda job=ours: job(seed=next(seeds)), theirs, least)


@row
def memory():
    """A process's peak starts at its parent's size, so each run has a small parent of its own."""

    def peak(*line):
        parent = "import sys, measure; print(measure.run(*sys.argv[1:]))"
        return float(command(sys.executable, "-c", parent, *line)(cwd=HERE).stdout)

    for game, games in ("hearts", 1_000), ("cribbage", 1_000):
        line = COMMAND, "simulate", game, "--seed", 1, "--workers", 1, "--games"
        few, many = peak(*line, games), peak(*line, 5 * games)
        name = f"peak memory of {game}, at five times the games"
        report(name, many / few, most=1.1, detail=f"{many:.0f} MB")


@row
def clock():
    ours = partial(simulate, load_game("clock"), 2_000, seed=1, engine="objects")
    speed("Clock's objects / a bare loop", ours, times(2_000, bare_clock), 0.5)


@row
def blackjack():
    """Both players hit below 17. The time includes every reset, and so our shuffle of 312 cards."""

    def stepping(name, total):
        env = gymnasium.make(name)

        def play():
            seen = env.reset(seed=1)
            for _ in range(1_000):
                observation, _, terminated, _, info = env.step(int(total(*seen) < 17))
                seen = env.reset() if terminated else (observation, info)

        return play

    ours = stepping("cardkit.envs:cardkit/blackjack-v0", lambda _, info: info["view"].total)
    theirs = stepping("Blackjack-v1", lambda observation, _: observation[0])
    speed("blackjack's steps / Blackjack-v1's", ours, theirs, 0.8)


def seat_moves(session):
    """Make a game's moves again at a table, and write the seat's JSON after each one."""
    fresh = Session(session.game, seed=session.seed)
    table = Table(fresh, ["human"] * session.game.players)
    for move in session.history:
        (seat := table.seat(fresh.player)).play(str(move))
        json.dumps(seat.as_dict())


@row
def spider():
    """The first 50 random moves of 20 deals, each timed once, since a repeat would be quicker."""
    taken, made = Counter(), Counter()
    for seed in range(21):
        for name in "spider", "klondike":
            spent = cpu_time(partial(seat_moves, session := played(name, 50, seed=seed)))
            if seed:  # the first deal warms up
                taken[name] += spent
                made[name] += len(session.history)
    ours, theirs = (taken[name] / made[name] for name in taken)
    name, detail = "a Spider seat's move and JSON / Klondike's, time", f"{1000 * ours:.2f} ms"
    report(name, ours / theirs, most=2, detail=detail)


@row
def cheat():
    def first_move(bot):
        return lambda: Session(load_game("cheat"), seed=1).play_bot(bot)

    ours, theirs = first_move("monte-carlo"), first_move("search")
    cost("monte-carlo's first move in Cheat / search's", ours, theirs, most=5)


@row
def check():
    """One run of each game, after a short one that fills Numba's cache."""
    for name in cardkit.game_names():
        command(COMMAND, "check", name, "--games", 1, "--move-limit", 5)()
        taken = cpu_time(command(COMMAND, "check", name, "--seed", 1))
        report(f"cardkit check {name}, seconds", taken, most=5)


@row
def start():
    python = command(sys.executable, "-c", "import attrs")
    cost("normal 10 / import attrs", command(*CLOCK, "normal", 10), python, most=2.5)
    cost("cardkit list / import attrs", command(COMMAND, "list"), python, most=4)


# The other calls.


@row
def cards():
    def dealt(copies):
        deck = Deck.standard(copies=copies)
        deck.shuffle(SeededRng(1))
        deck.deal_hands(4, 13)

    for copies in 1, 8:
        deck = list(Deck.standard(copies=copies))
        size, text = len(deck), " ".join(map(str, deck))
        by_text = {str(card): card for card in deck}
        shuffle = times(50, random.shuffle, deck)
        look_up = times(50, lambda text, known: [known[w] for w in text.split()], text, by_text)
        deck_list = "\n".join(f"4 Card {number}" for number in range(size))
        split = times(50, lambda text: [s.split(" ", 1) for s in text.splitlines()], deck_list)
        cost(f"shuffle and deal {size} / random.shuffle", times(50, dealt, copies), shuffle)
        cost(f"parse_cards, {size} / a dict", times(50, cardkit.parse_cards, text), look_up)
        parse = times(50, cardkit.parse_deck_list, deck_list)
        cost(f"parse_deck_list, {size} / split", parse, split)
    shuffle = times(50, random.shuffle, list(range(52)))
    cost("ms_deal / random.shuffle", times(50, cardkit.ms_deal, 1), shuffle)


@row
def runs():
    game = load_game("golf")
    for games in 2, 200:
        bare = partial(bare_games, game, games)
        for name, ours in {
            "simulate": lambda games: simulate(game, games, seed=1),
            "outcomes": lambda games: list(cardkit.outcomes(game, games, seed=1)),
            "compare": lambda games: cardkit.compare(game, "random", "first", games // 2, seed=1),
            "measure": lambda games: odds.measure(game, is_won, games, seed=1),
        }.items():
            cost(f"{name}, {games} games of Golf / a bare loop", partial(ours, games), bare)


def is_won(session):
    return bool(session.outcome().winners)


@row
def sessions():
    def again(session):
        fresh = Session(session.game, seed=session.seed)
        for move in session.history:
            fresh.play(move)

    def back_and_forth(session):
        for _ in range(len(session.history)):
            session.undo()
        while session.can_redo:
            session.redo()

    for name, moves in ("klondike", 10), ("klondike", 300), ("hearts", 300):
        session = played(name, moves)
        size, text = f"{len(session.history)} moves of {name}", session.to_json()
        bare, state = partial(bare_replay, session), session.state
        cost(f"Session.play, {size} / apply", partial(again, session), bare)
        cost(f"undo and redo, {size} / apply", partial(back_and_forth, session), bare)
        cost(f"from_json, {size} / apply", partial(Session.from_json, text), bare)
        cost(f"to_json, {size} / json", session.to_json, partial(json.dumps, json.loads(text)))
        copies = [partial(copier, state) for copier in (cardkit.copy_state, copy.deepcopy)]
        cost(f"copy_state, {size} / deepcopy", *copies)


@row
def tables():
    for name, moves in ("klondike", 10), ("klondike", 300), ("hearts", 300):
        session = played(name, moves)
        size = f"{len(session.history)} moves of {name}"
        table = Table(session, ["human"] * session.game.players)
        text, seat = table.to_json(), table.seat(0)
        bare, dump = partial(bare_replay, session), partial(json.dumps, seat.as_dict())
        cost(f"play and as_dict, {size} / apply", partial(seat_moves, session), bare)
        opened = partial(Table.from_json, text), partial(Session.from_json, text)
        cost(f"Table.from_json, {size} / Session's", *opened)
        cost(f"picture, {size} / json", seat.picture, dump)
        cost(f"str(seat), {size} / json", partial(str, seat), dump)


@row
def solving():
    """No peer is a Python package, so the rival is one random game. See also ``patience``."""
    for name, deals in ("golf", 1), ("freecell", 20):
        game = load_game(name)
        bare = partial(bare_games, game, 1, 100)
        cost(f"solve {name} / a game", partial(cardkit.solve, game, seed=1), bare)
        cost(f"winnable_deal {name} / a game", partial(cardkit.winnable_deal, game, seed=1), bare)
        many = partial(cardkit.winnability, game, deals, seed=1)
        cost(f"winnability, {deals} of {name} / a game", many, bare)
        cost(f"review {name} / a game", partial(cardkit.review, played(name, 10)), bare)


@row
def questions():
    """The rival of an exact answer about a game is a hundred random games. See also ``odds``."""
    ranks = icepool.Deck(range(13), times=4)

    def pattern(count):
        return odds.chances(
            Deck.standard(), lambda shoe: shoe.draw(count).pattern(lambda c: c.rank)
        )

    def every_card(count):
        return odds.chances(range(20), lambda shoe: shoe.draw(count).sorted()[0])

    def bare(count):
        return [sorted(hand)[0] for hand in combinations(range(20), count)]

    for count in 5, 13:
        theirs = lambda count=count: ranks.deal(count).all_counts()  # noqa: E731
        cost(f"chances, ranks in {count} cards / icepool", partial(pattern, count), theirs)
    for count in 2, 5:
        jobs = partial(every_card, count), partial(bare, count)
        cost(f"chances, every {count} of 20 / combinations", *jobs)
    for ranks_used in 2, 3:
        game = load_game("clock", ranks=ranks_used)
        for call in odds.exact_odds, odds.best_play:
            name = f"{call.__name__}, Clock of {ranks_used} ranks / 100 games"
            cost(name, partial(call, game, by=lambda c: c.rank), partial(bare_games, game, 100))
    seat = Table(Session(game := load_game("golf"), seed=1), ["human"]).seat(0)
    for samples in 5, 100:
        values = partial(odds.move_values, seat, bots="random", samples=samples, seed=1)
        playouts = partial(bare_games, game, samples * len(seat.legal_moves()))
        cost(f"move_values, {samples} samples / the playouts", values, playouts)


@row
def environments():
    def gymnasium_game(env):
        _, info = env.reset(seed=1)
        while (legal := info["action_mask"].nonzero()[0]).size:
            info = env.step(random.choice(legal))[-1]

    def pettingzoo_game(env):
        env.reset(seed=1)
        for _ in env.agent_iter():
            legal = env.last()[0]["action_mask"].nonzero()[0]
            env.step(random.choice(legal) if legal.size else None)

    for game in load_game("one-pile"), load_game("hearts", target=1):
        bare = partial(bare_games, game, 5)
        for name, ours in {
            "gymnasium_env": times(5, gymnasium_game, envs.gymnasium_env(game)),
            "pettingzoo_env": times(5, pettingzoo_game, envs.pettingzoo_env(game)),
            "openspiel_game": partial(openspiel_games, envs.openspiel_game(game), 5),
            "check_game": partial(check_game, game, 5),
        }.items():
            cost(f"{name}, {game.name} / a bare loop", ours, bare)


@row
def commands():
    """``serve`` has a benchmark of its own, ``web``."""
    python = command(sys.executable, "-c", "import attrs")
    with tempfile.TemporaryDirectory() as folder:
        for moves in 10, 300:
            played("hearts", moves).save(Path(folder, f"{moves}.json"))
        for line in (
            "simulate hearts --games 1 --seed 1",
            "simulate hearts --games 100 --seed 1 --workers 1",
            "compare golf --games 10 --seed 1 --bot random --bot first",
            "compare golf --games 1000 --seed 1 --bot random --bot first --workers 1",
            "odds clock -o ranks=2 --ignore-suits",
            "odds one-pile --bot first",
            "solve freecell --ms-deal 1",
            "solve freecell --games 100 --seed 1 --workers 1",
            f"replay --auto {folder}/10.json",
            f"replay --auto {folder}/300.json",
            "play clock --auto --seed 1",
            "play hearts --seat random --auto --seed 1",
        ):
            name = line.replace(f"{folder}/", "").partition(" --seed")[0].replace("--", "")
            cost(f"{name} / import attrs", command(COMMAND, *line.split()), python)


if __name__ == "__main__":
    if "--list" in sys.argv or not ROWS.keys() >= set(sys.argv[1:]):
        sys.exit(f"the rows are {', '.join(ROWS)}")
    for chosen in sys.argv[1:] or ROWS:
        ROWS[chosen]()
