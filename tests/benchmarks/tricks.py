"""The ``expert`` of games of tricks, beside its rivals, on one core.

    python tests/benchmarks/tricks.py [speed] [memory] [GAME:RIVAL ...] [--deals N] [--seed N]

Each deal is one hand, played twice: ``expert`` has seats 0 and 2 and its rival seats 1 and 3, and
then they change places. A lead is in points a hand between the two sides. Times are CPU time for
a move that is not forced. ``expert`` was tuned on seeds below 100.

A rival is a bot's name, or ``ismcts`` for OpenSpiel's C++ ISMCTSBot, or ``released`` for the
hand-written expert of commit bf00522, which runs in a process of its own.
"""

import argparse
import json
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from unittest import mock

from cardkit import Session, load_game
from cardkit.tricks import TRUMPS
from cardkit.tricks._expert import position
from measure import HERE, Timed, report, run

Whist = runpy.run_path(HERE.parents[1] / "examples/whist.py")["Whist"]
RELEASE = "bf00522"
MATCHES = {
    "hearts:ismcts": 100,
    "oh-hell:ismcts": 100,
    "hearts:released": 240,
    "euchre:released": 400,
    "spades:search:500": 10,
    "oh-hell:search:100": 100,
    "whist:search:500": 20,
}
SERVE_RELEASED = """
import json, sys, time
from cardkit import Session, load_game
for line in sys.stdin:
    name, options, seed, moves = json.loads(line)
    if options is not None:
        session = Session(load_game(name, **options), seed=seed)
    for move in moves:
        session.play(move)
    start = time.process_time()
    move = session.play_bot("expert")
    print(json.dumps([str(move), time.process_time() - start]), flush=True)
"""


def options_of(name, deal):
    if name == "hearts":
        return {"target": 1, "first_pass": ("left", "right", "across", "none")[deal % 4]}
    return {"euchre": {"target": 1}, "oh-hell": {"sizes": (10 - deal % 6,)}}.get(name, {"hands": 1})


def game_of(name, options):
    return Whist(**options) if name == "whist" else load_game(name, **options)


class Named:
    """One of cardkit's bots."""

    def __init__(self, name):
        self.name, self.times = name, []

    def begin(self, name, options, seed, session):
        pass

    def play(self, session, moves):
        start, is_forced = time.process_time(), len(session.legal_moves()) == 1
        move = session.play_bot(self.name)
        self.times += [] if is_forced else [time.process_time() - start]
        return str(move)


class Released:
    """The released expert, which follows the game in its own process."""

    def __init__(self, folder):
        archive = ["git", "-C", HERE.parents[1], "archive", RELEASE, "cardkit"]
        files = subprocess.run(archive, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-xC", folder], input=files, check=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([sys.executable, "-c", SERVE_RELEASED], cwd=folder, **pipes)
        self.times = []

    def begin(self, name, options, seed, session):
        self.game, self.told = [name, options, seed], 0

    def play(self, session, moves):
        print(json.dumps([*self.game, moves[self.told :]]), file=self.process.stdin, flush=True)
        move, seconds = json.loads(self.process.stdout.readline())
        self.game[1], self.told = None, len(moves) + 1
        self.times += [seconds] if len(session.legal_moves()) > 1 else []
        session.play(move)
        return move


class Ismcts:
    """OpenSpiel's bot, on OpenSpiel's copy of the hand. A move gets the expert's average time."""

    def __init__(self, expert):
        import pyspiel

        self.spiel, self.expert, self.times = pyspiel, expert, []
        self.simulations, self.cards, self.done = 300, 0, 0

    def begin(self, name, options, seed, session):
        views = [session.state.view(seat) for seat in range(4)]
        self.is_hearts = name == "hearts"
        if self.is_hearts:
            game = self.spiel.load_game("hearts", {"qs_breaks_hearts": False})
            first = [("none", "left", "across", "right").index(options["first_pass"])]
        else:
            size = len(views[0].hand)
            game = self.spiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": size})
            first = [size, 3]
        self.state, self.told, self.seed = game.new_initial_state(), 0, seed
        for action in first:
            self.state.apply_action(action)
        for cards in zip(*(view.hand for view in views), strict=True):
            for card in cards:
                self.state.apply_action(self.action(f"deal {card}"))
        if not self.is_hearts:
            turned = next(e.cards[0] for e in views[0].events if e.target and e.target[1] is None)
            assert turned.suit is views[0][TRUMPS]
            self.state.apply_action(self.action(f"deal {turned}"))

    def action(self, move):
        word, what = move.split()
        if word == "bid":
            return 52 + int(what)
        return "23456789TJQKA".index(what[0]) * 4 + ("CDHS" if self.is_hearts else "CDSH").index(
            what[1]
        )

    def play(self, session, moves):
        for move in moves[self.told :]:
            self.state.apply_action(self.action(move))
        self.told = len(moves)
        legal = {self.action(str(move)): str(move) for move in session.legal_moves()}
        assert sorted(legal) == self.state.legal_actions(), "the two games' rules differ"
        [action, *others], spiel = legal, self.spiel
        if others:
            final = spiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
            evaluator = spiel.RandomRolloutEvaluator(1, self.seed + len(moves))
            bot = spiel.ISMCTSBot(
                self.seed, evaluator, self.exploration, self.simulations, -1, final
            )
            start = time.process_time()
            action = bot.step(self.state)
            self.times.append(time.process_time() - start)
            self.done += self.simulations
            self.cards += self.simulations * (52 - len(session.state.view(0).played))
            allowed = statistics.mean(self.expert.times or [0.01])
            self.simulations = round(allowed * self.done / sum(self.times)) + 1
        session.play(legal[action])
        return legal[action]

    exploration = 10.0


def play(name, number, seed, bots):
    """Play one deal both ways round. Return the first bot's lead, and each bot's moons."""
    options, lead, moons = options_of(name, number), 0, [0, 0]
    for ours in 0, 1:
        session, moves = Session(game_of(name, options), seed=seed * 10_000 + number), []
        for bot in bots:
            bot.begin(name, options, seed * 10_000 + number, session)
        while session.legal_moves():
            moves.append(bots[(session.player + ours) % 2].play(session, moves))
        scores = session.outcome().scores
        lead += (sum(scores[ours::2]) - sum(scores[1 - ours :: 2])) / 4
        if name == "hearts" and sum(scores) == 3 * 26:
            moons[(scores.index(0) + ours) % 2] += 1
    return -lead if name == "hearts" else lead, *moons


def match(name, rival, deals, seed, folder):
    expert = Named("expert")
    if rival == "ismcts":
        other = Ismcts(expert)
    else:
        other = Released(folder) if rival == "released" else Named(rival)
    play(name, 0, 0, [Named("expert"), Named("random")])  # to load the compiled code
    # OpenSpiel's bot crashes if it is asked to pass at Hearts, so take the hands with no pass.
    numbers = range(3, 4 * deals, 4) if (name, rival) == ("hearts", "ismcts") else range(deals)
    rows = [play(name, number, seed, [expert, other]) for number in numbers]
    leads, ours, theirs = zip(*rows, strict=True)
    mean, error = statistics.mean(leads), 1.96 * statistics.stdev(leads) / deals**0.5
    detail = f"({mean - error:.2f} to {mean + error:.2f}) over {deals} deals"
    detail += f", with {sum(ours)} moons to {sum(theirs)}" if name == "hearts" else ""
    report(f"{name}: points a hand ahead of {rival}", mean, least=0, detail=detail)
    ours, theirs = (1000 * statistics.mean(bot.times) for bot in (expert, other))
    detail = f"{ours:.1f} ms and {theirs:.1f} ms; the longest {1000 * max(expert.times):.0f} ms"
    report("  time a move, to the rival's", ours / theirs, most=1, detail=detail)
    if rival == "released":
        other.process.communicate()


def speed(deals, seed):
    """Count the cards played out at Hearts with no pass, over all the time that a bot is thinking.

    The expert remembers what each result scores for as long as the totals stay the same. So it is
    timed both with that memory kept, as over single hands, and wiped, as in each hand of a match.
    """
    bot, calls, try_plans = Timed(load_game("hearts").bots["expert"]), [], position.try_plans

    def counted(*args):
        start, cards = time.process_time(), try_plans(*args)
        calls.append((cards, time.process_time() - start))
        return cards

    play("hearts", 3, 0, [Named("expert"), Named("random")])
    for memory in "wiped", "kept":
        expert, bot.times, calls[:] = Named(bot), [], []
        other = Ismcts(expert)
        if memory == "wiped":
            expert.begin = lambda *_: position.terms_of.cache_clear()
        with mock.patch.object(position, "try_plans", counted):
            for number in range(deals):
                play("hearts", 4 * number + 3, seed + (memory == "kept"), [expert, other])
        cards, seconds = map(sum, zip(*calls, strict=True))
        ours, theirs = cards / sum(bot.times), other.cards / sum(other.times)
        detail = f"{ours / 1e6:.1f} and {theirs / 1e6:.2f} million; playouts alone "
        detail += f"{cards / seconds / 1e6:.1f}"
        report(f"cards a second to ismcts, scores {memory}", ours / theirs, least=10, detail=detail)


def memory():
    simulate = "simulate", "hearts", "--bot", "expert", "--games", 1, "--seed", 1
    report("megabytes, for a match", run(sys.executable, "-m", "cardkit", *simulate), most=200)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("matches", nargs="*", default=["speed", "memory", *MATCHES])
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()
    for each in args.matches:
        if each in ("speed", "memory"):
            speed(args.deals or 15, args.seed) if each == "speed" else memory()
            continue
        with tempfile.TemporaryDirectory() as folder:
            match(*each.split(":", 1), args.deals or MATCHES.get(each, 100), args.seed, folder)


if __name__ == "__main__":
    main()
