"""A turn of Cheat with a hand of 40 cards, which has 102,090 moves, against one with 13.

A turn is what an app asks of a seat: the legal moves, a random choice among them, the seat's JSON,
and that move typed with its cards in reverse order and in lower case. Taking the move back is not
timed. The two hands take turns.
"""

import json
import time

from cardkit import SeededRng, Session, Table
from cardkit.games.cheat import Cheat
from measure import report

TURNS = 2_000


def table_with(count):
    class Uneven(Cheat):
        async def play(self, table):
            table.players[0].draw(count)
            table.deal(to=table.players[1:])

    return Table(Session(Uneven(), seed=1), ["human"])


def seconds_of_a_turn(table, rng):
    seat, start = table.seat(0), time.process_time()
    moves = seat.legal_moves()
    move = moves[rng.randrange(len(moves))]
    json.dumps(seat.as_dict())
    seat.play(" ".join(["lay", *map(str, reversed(move.cards))]).lower())
    taken = time.process_time() - start
    table.undo()
    seat.view()  # the position is rebuilt when it is next needed
    return taken


if __name__ == "__main__":
    tables, rng = [table_with(13), table_with(40)], SeededRng(1)
    times = [[seconds_of_a_turn(table, rng) for table in tables] for _ in range(TURNS)]
    small, large = (sum(each) / TURNS for each in zip(*times, strict=True))
    detail = f"{1000 * large:.2f} ms against {1000 * small:.2f} ms"
    report("a turn with 40 cards / with 13, time", large / small, most=5, detail=detail)
