"""What a game must provide and what it may, with the checks on its options and moves."""

# ruff: noqa: I001 - sorting would give each exported name a statement of its own
from cardkit._protocol.game import (
    MOVE_LIMIT as MOVE_LIMIT,
    AnyGame as AnyGame,
    AnyState as AnyState,
    Game as Game,
    M as M,
    M_co as M_co,
    OpaqueCard as OpaqueCard,
    OpaqueMove as OpaqueMove,
    Outcome as Outcome,
    State as State,
    V as V,
    V_co as V_co,
    teams_of as teams_of,
)
