"""Makes the moves that no one is asked for: bots' moves, early choices and automatic moves."""

from typing import Any

from cardkit._bots.seating import find_bot
from cardkit._primitives.errors import BotError, IllegalMoveError
from cardkit._table.news import HUMAN
from cardkit._table.players import Player
from cardkit._table.requests import make_asked
from cardkit._table.table_state import TableState

AnyTableState = TableState[Any, Any]


def make_next(table: AnyTableState) -> bool:
    """Make the next move, unless it is for a person to make or play has ended."""
    while True:  # again if another thread changes the table while the bot thinks
        think(table)
        with table.timeline.lock:
            if not table.is_in_play():
                return False
            seat, early = table.session.player, table.early_now()
            if seat in early.held:
                if table.players[seat] == HUMAN and not table.is_everyone_ready():
                    return False
                try:
                    make_asked(table, early.held[seat], lambda text: None)
                    return True
                except IllegalMoveError:  # it was on offer but is not legal, so the player is asked
                    table.early = early.with_choice(seat, None)
            elif table.players[seat] == HUMAN:
                for move in (moves := table.automatic_move(table.timeline.state)):
                    table.make(move)
                return bool(moves)
            elif table.thought and table.thought[0] == _turn(table):
                table.make(table.thought[1])
                return True


def think(table: AnyTableState) -> None:
    """Let the bot that is to move decide, if it has not, without holding the lock."""
    with table.timeline.lock:
        if not table.is_in_play() or table.session.player in table.early_now().held:
            return
        if (turn := _turn(table))[1] == HUMAN or (table.thought and table.thought[0] == turn):
            return
        session = table.session
        if (bot := find_bot(session.game, turn[1])).is_simple:  # quicker than copying the state
            table.thought = turn, session._question(bot, table.timeline.state)()
            return
        ask = session._question(bot, session.state)
    try:
        table.thought = turn, ask()
    except (BotError, IllegalMoveError) as error:
        # Its words have the seed and the bot's moves, which would tell one player too much.
        is_shared = table.players.count(HUMAN) > 1
        raise BotError("a bot failed to move" if is_shared else str(error)) from error


def _turn(table: AnyTableState) -> tuple[int, Player]:
    return table.position, table.players[table.session.player]
