"""Advice for the seat to move, from a bot or from the solver."""

from contextlib import suppress
from typing import Any, Generic

import attrs

from cardkit._bots.seating import find_bot, named_bots, offered_bots, usual_bot
from cardkit._bots.turn import Past
from cardkit._play.session import Session
from cardkit._primitives.error_text import counted
from cardkit._primitives.errors import IllegalMoveError, UnsupportedGameError
from cardkit._primitives.rng import SeededRng
from cardkit._protocol import MOVE_LIMIT, AnyGame, AnyState, M, M_co
from cardkit._protocol.checked_moves import checked
from cardkit._protocol.hooks import HasPatience
from cardkit._protocol.offers import early_moves_of, offers
from cardkit._solve.solve import Solution, solve
from cardkit._state.hidden_cards import Samples, hidden_runs
from cardkit._table.faults import games_own_code

SOLVER, EXPERT = "solver", "expert"
_SECONDS = 15  # for the solver
_SEED = 0  # for a bot; the game's own seed would let its advice depend on the deal


@attrs.frozen
class Hint(Generic[M_co]):
    """What `Seat.hint` advises. It prints as its ``text``."""

    move: M_co | None
    """The move to make, or ``None`` if there is none to advise, as when the solver finds no win."""
    text: str
    """The advice as a sentence, with another if it comes from a look at hidden cards."""
    peeks: bool
    """Whether the advice comes from a look at cards that the player cannot see."""

    def __str__(self) -> str:
        return self.text


def is_patience(game: AnyGame) -> bool:
    """Say whether a game states that it is a puzzle for one, in which the solver may give help."""
    return game.players == 1 and offers(game, HasPatience) and game.counts_as_patience


class Adviser(Generic[M]):
    """Gives one table's hints.

    It keeps to the last win that it found, since a new search might take the last hint back.
    """

    def __init__(self, session: Session[Any, M, Any]) -> None:
        self._session, self._game = session, session.game
        self._expert = [EXPERT] if EXPERT in offered_bots(self._game) else []
        self._usual_bot = usual_bot(self._game)
        self._win: tuple[M, ...] = ()  # every move, from the deal to the end

    def sources(self, state: AnyState) -> list[str]:
        """Name the sources of hints to offer, best first. The first never sees a hidden card."""
        usual = self._usual_bot
        if not is_patience(self._game):
            return list(dict.fromkeys([*self._expert, usual]))
        if self._expert or not any(hidden_runs(state, 0)):
            return [*self._expert, SOLVER]
        return ["search" if usual == "random" else usual, SOLVER]

    def hint(self, by: str | None, state: AnyState, history: tuple[M, ...], past: Past) -> Hint[M]:
        """Advise on a copy of the position, from that source or else the best that can run."""
        is_solver = by == SOLVER and by not in named_bots(self._game) and is_patience(self._game)
        if by is not None and not is_solver:
            return self._from_bot(by, state, len(history), past)
        for source in [by] if by else self.sources(state):
            with suppress(UnsupportedGameError):  # the game draws chance, or a bot lacks its extra
                if source != SOLVER:
                    return self._from_bot(source, state, len(history), past)
                if by or not any(hidden_runs(state, 0)):
                    return self._from_solver(state, history)
        return self._from_bot(self._usual_bot, state, len(history), past)

    def early_hint(self, by: str | None, state: AnyState, seat: int, made: int) -> Hint[M]:
        """Advise an early choice, by asking a bot on the seat's turn in a guess at the game."""
        offered, usual = early_moves_of(state, seat), find_bot(self._game, self._usual_bot)
        adviser = find_bot(self._game, by or self.sources(state)[0])
        guess, words = Samples(state, seat, rng := SeededRng(_SEED))(), list[str]()
        for count in range(made, made + MOVE_LIMIT):
            if not early_moves_of(guess, seat):
                break
            bot = adviser if guess.player == seat else usual
            with games_own_code(UnsupportedGameError):
                move = bot.choose(guess, guess.legal_moves(), _SEED, 1, count)
            if guess.player == seat:
                # Cards that the rules take one at a time add up to one choice, as in "pass 2C QS".
                words += str(move).split(" ")[bool(words) :]
                with suppress(IllegalMoveError):
                    choice = checked(" ".join(words), offered)
                    return Hint(choice, f"Hint: {choice}.", False)
            with games_own_code():
                guess.apply(move, rng)
        return Hint(None, "There is no hint until it is your turn.", False)

    def play_to_a_win(self) -> None:
        """Make the moves of a win, or raise after some moves that the caller must take back."""
        session, bot = self._session, self._usual_bot
        try:
            solution = self._solved(session.state, session.history)
        except UnsupportedGameError:
            pass
        else:
            if solution.verdict == "unsolvable":
                raise IllegalMoveError("this game cannot be won from here")
            for move in solution.moves:
                session.play(move)
        with games_own_code(UnsupportedGameError):
            for _ in range(MOVE_LIMIT):
                if not session.legal_moves():
                    break
                session.play_bot(bot)
        if not ((outcome := session.outcome()) and outcome.winners):
            raise IllegalMoveError(f"neither the solver nor the bot {bot} found a win from here")

    def _from_bot(self, name: str, state: AnyState, made: int, past: Past) -> Hint[M]:
        bot = find_bot(self._game, name)
        with games_own_code(UnsupportedGameError):
            move, remark = bot.advise(state, state.legal_moves(), _SEED, 1, made, past)
        advice = f"{move} ({remark})" if remark else move
        return Hint(move, f"Hint: {advice}.", False)

    def _from_solver(self, state: AnyState, history: tuple[M, ...]) -> Hint[M]:
        solution, peeks = self._solved(state, history), any(hidden_runs(state, 0))
        if solution:
            advice = (
                f"{solution.moves[0]}, and you can win in {counted(len(solution.moves), 'move')}"
            )
        elif solution.verdict == "unsolvable":
            advice = "this game can no longer be won" if history else "this deal cannot be won"
        else:
            advice = "no win was found, but one may exist"
        warning = " This hint looks at the hidden cards." if peeks else ""
        return Hint(solution.moves[0] if solution else None, f"Hint: {advice}.{warning}", peeks)

    def _solved(self, state: AnyState, history: tuple[M, ...]) -> Solution[M]:
        win, made = self._win, len(history)
        if len(win) > made and win[:made] == history:
            return Solution(verdict="solvable", moves=win[made:], positions=0, limit=None)
        with games_own_code(UnsupportedGameError):
            solution = solve(state, max_seconds=_SECONDS)
        if solution:
            self._win = history + solution.moves
        return solution
