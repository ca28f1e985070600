"""Depth-first search for a win, using whichever hooks a state offers."""

from collections.abc import Hashable
from typing import Any

from cardkit._protocol import AnyState
from cardkit._solve.limits import Finding, Held, Limits
from cardkit._solve.searched import Hooks, NoChance, is_won
from cardkit._state.copies import copy_state


class _Frame:
    """A position on the current line, with the moves that are still to try."""

    __slots__ = ("is_proved", "key", "move", "standing", "state", "untried")

    def __init__(
        self, state: AnyState, key: Hashable, standing: tuple[Hashable, int] | None, moves: Any
    ) -> None:
        self.state, self.key, self.standing = state, key, standing
        self.untried = list(moves)[::-1]
        self.move = None
        self.is_proved = True


def depth_first(state: AnyState, hooks: Hooks, limits: Limits) -> Finding:
    """Look for a win from a position. The search changes the state that it is given.

    A position is *proved* lost once every move from it leads to a proved loss. One with a move back
    into the current line is also searched only once. It is not proved lost, because the line that
    it rejoins may still win. Only proved losses are used for dominance.
    """
    seen: dict[Hashable, bool] = {}  # whether each position is proved lost
    best_lost: dict[Hashable, int] = {}  # the highest merit proved lost in each group
    line, chance = list[_Frame](), NoChance()
    key_of, moves_of, undo = hooks.key, hooks.moves, hooks.undo
    dominance, is_dead_end = hooks.dominance, hooks.is_dead_end

    def held() -> Held:
        kept = [frame.untried, frame.move, None if undo else frame.state]
        return [(len(seen), key), (len(best_lost), frame.standing), (len(line), kept)]

    while True:
        # Decide the position at once if possible. Otherwise, add it to the line.
        proved = seen.get(key := key_of(state))
        if proved is None:
            if limit := limits.reached(len(seen), held):
                return Finding("unknown", [], len(seen), limit)
            standing = dominance(state) if dominance else None
            beaten = standing and best_lost.get(standing[0], standing[1] - 1) >= standing[1]
            if beaten or (is_dead_end and is_dead_end(state)):
                proved = seen[key] = True
            elif moves := moves_of(state):
                seen[key] = False
                line.append(_Frame(state, key, standing, moves))
            elif is_won(state):
                return Finding("solvable", [frame.move for frame in line], len(seen) + 1)
            else:
                proved = seen[key] = True
        # Back up to the nearest position with a move still to try.
        while line:
            frame = line[-1]
            if proved is not None:
                frame.is_proved &= proved
                if undo:
                    undo(state, frame.move)
            if frame.untried:
                break
            line.pop()
            proved = seen[frame.key] = frame.is_proved
            if proved and frame.standing:
                group, merit = frame.standing
                best_lost[group] = max(merit, best_lost.get(group, merit))
        else:
            return Finding("unsolvable", [], len(seen))
        frame.move = frame.untried.pop()
        if not undo:  # the last move to try needs no copy
            state = copy_state(frame.state) if frame.untried else frame.state
        state.apply(frame.move, chance)
