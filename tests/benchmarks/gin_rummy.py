"""Gin Rummy's usual bot against OpenSpiel 2.0.2's simple Gin bot.

Each deal is played twice, with the seats swapped. OpenSpiel follows the hand up to the knock, and
its bot sees only its own observation. Both hands are then melded and scored by cardkit's rules.
A rare deal on which its bot makes a move that our rules forbid is replaced by the next.
"""

import statistics
import sys
from itertools import count, islice

import pyspiel

from cardkit import Session
from cardkit.games.gin_rummy import GinRummy
from measure import report

THEIRS = pyspiel.load_game("gin_rummy")
CARDS = [rank + suit for suit in "SCDH" for rank in "A23456789TJQK"]  # in OpenSpiel's order
ACTIONS = [*CARDS, "take", "draw", "pass", "knock"]
DEALS = 1000


def rivals_move(rival, state):
    """Ask OpenSpiel's bot for a move. There, a knock and its discard are two actions."""
    word = ACTIONS[action := rival.step(state)]
    if word == "knock":
        return f"knock {ACTIONS[rival.step(state.child(action))]}"
    return f"discard {word}" if word in CARDS else word


def lead(seed, number, seat):
    """Play one hand, and return our bot's lead. Return ``None`` if the two sets of rules part."""
    session = Session(GinRummy(target=1), seed=seed, game_number=number)
    state, deck = THEIRS.new_initial_state(), list(map(str, session.deck))
    for card in *deck[0:20:2], *deck[1:20:2], deck[20]:
        state.apply_action(ACTIONS.index(card))
    rival, stock = (
        pyspiel.make_simple_gin_rummy_bot(THEIRS.get_parameters(), 1 - seat),
        iter(deck[21:]),
    )
    while True:
        if session.player == seat:
            move = str(session.play_bot("careful"))
        elif (move := rivals_move(rival, state)) in map(str, session.legal_moves()):
            session.play(move)
        else:
            return None  # OpenSpiel lets a player discard the card just taken
        if sheet := session.view(seat).sheet:
            return sheet[0][seat] - sheet[0][1 - seat]
        state.apply_action(ACTIONS.index(move.split()[-1]))
        if move == "draw":
            state.apply_action(ACTIONS.index(next(stock)))


def against_the_simple_bot(seed=1, deals=DEALS):
    pairs = ([lead(seed, number, seat) for seat in (0, 1)] for number in count(1))
    whole = list(islice((pair for pair in pairs if None not in pair), deals))
    means, hands = list(map(statistics.mean, whole)), [one for pair in whole for one in pair]
    margin = 1.96 * statistics.stdev(means) / len(means) ** 0.5
    won, lost = sum(one > 0 for one in hands), sum(one < 0 for one in hands)
    detail = f"± {margin:.2f}; won {won} and lost {lost} of {len(hands)} hands"
    report(
        "careful: points a hand over the simple bot", statistics.mean(means), least=0, detail=detail
    )


if __name__ == "__main__":
    against_the_simple_bot(*map(int, sys.argv[1:]))
