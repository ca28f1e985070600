"""The bot ``greedy``, which plays any described patience by rules of thumb."""

from cardkit import PlayingCard, Rank, Turn
from cardkit.patience._moves import (
    SUITS,
    AnyMove,
    Move,
    NumberedMove,
    builds_on,
    goes_up_safely,
    is_basic,
)
from cardkit.patience._seen import Seen

_TURN_THE_STOCK = 20
_IDLE = 0  # the worth of a move that could be taken straight back
# How badly a card is placed, by what it lies on.
_COSTS = {"foundation": -1, "off-suit": 6, "space": 6, "misfit": 8, "hidden": 12}
_COSTS |= dict.fromkeys(("waste", "reserve", "cell"), 9)


def greedy(turn: Turn[AnyMove, Seen], /) -> AnyMove:
    """Make the move that looks best now, from the view alone."""
    if len(turn.moves) == 1:
        return turn.moves[0]
    view = turn.view
    if is_basic(view.rules):
        # The value of each foundation's top card, and of each column's.
        up = [top.value if top else 0 for top in view.foundations]
        ends = [column[-1].value if column else 0 for column in view.columns]
        scores = [
            _worth(move, view, up, ends) if isinstance(move, Move) else _TURN_THE_STOCK
            for move in turn.moves
        ]
    else:
        scores = [_gain(move, view) if isinstance(move, Move) else 1 for move in turn.moves]
    most = max(scores)
    best = [move for move, worth in zip(turn.moves, scores, strict=True) if worth == most]
    # Ties are broken at random. The bot has no memory, so a fixed choice could loop for ever.
    return best[turn.rng.randrange(len(best))] if len(best) > 1 else best[0]


def _worth(move: Move, view: Seen, up: list[int], ends: list[int]) -> int:
    card = move.card
    value = card.value
    if up[SUITS.index(card.suit)] >= value:
        return _IDLE - 1  # worrying back
    if move.to == "foundation":
        return 100 if goes_up_safely(card, up, view.rules) else 60
    if view.waste and card == view.waste[-1]:
        return 15 if move.to == "cell" else 40
    for index, column in enumerate(view.columns):
        # Ranks in a run go down by one, so the card's rank says how deep it would have to lie.
        if 0 <= (above := value - ends[index]) < len(column) and column[~above] == card:
            return _worth_from_column(move, column[:~above], view.face_down[index], view, up)
    if move.to == "cell":  # from the reserve, where it was just as free
        return _IDLE - 1
    return 3 if move.to == "space" else 45


def _worth_from_column(
    move: Move, under: tuple[PlayingCard, ...], hidden: int, view: Seen, up: list[int]
) -> int:
    is_parked = isinstance(move.to, str)  # in a cell or a space, which uses it up
    if not under and hidden:
        return (30 if move.to == "cell" else 70) + hidden
    if not under:
        return _IDLE if is_parked else 50 if _wants_space(view) else 10
    if _turns_until_up(under[-1], up) == 1:
        return 35 if is_parked else 55
    if not is_parked:
        return _IDLE if builds_on(move.card, under[-1], view.rules.build) else 50
    # Dig for the card that is nearest both to the surface and to its turn to go up.
    far = min(depth + 2 * _turns_until_up(card, up) for depth, card in enumerate(under[::-1]))
    return max(_IDLE, 18 - far)


def _wants_space(view: Seen) -> bool:
    if view.rules.spaces != "king":
        return view.rules.spaces == "any"
    waiting = [*view.waste[-1:], *view.reserve, *filter(None, view.cells)]
    for hidden, column in zip(view.face_down, view.columns, strict=True):
        waiting += column if hidden else column[1:]
    return all(view.columns) and any(card.rank is Rank.KING for card in waiting)


def _turns_until_up(card: PlayingCard, up: list[int]) -> int:
    return card.value - up[SUITS.index(card.suit)]


def _gain(move: Move, view: Seen) -> int:
    """Rate a move in a game like Spider or Yukon, by how much better a place its card gets.

    A move that gains rates above turning the stock, which rates 1. High cards go first, since
    lower ones can still follow them.
    """
    card, to = move.card, move.to
    if to == "foundation":
        return 10_000
    source = move.source if isinstance(move, NumberedMove) else _source_of(card, view)
    if isinstance(to, int):
        to = view.columns[to - 1][-1] if view.columns[to - 1] else "space"
    if isinstance(source, int):
        column, hidden = view.columns[source - 1], view.face_down[source - 1]
        under = column[: ~column[::-1].index(card)]
        before = _cost(card, under[-1] if under else "hidden" if hidden else "space", view)
    else:
        before = _COSTS[source]
    gain = before - _cost(card, to, view)
    return 13 * gain + card.value if gain > 0 else -(gain < 0)


def _source_of(card: PlayingCard, view: Seen) -> int | str:
    if card in view.foundations:
        return "foundation"
    return next((n for n, column in enumerate(view.columns, 1) if card in column), "waste")


def _cost(card: PlayingCard, below: PlayingCard | str, view: Seen) -> int:
    """Rate how badly a card is placed, when it lies on another card or in a kind of place."""
    must_fill = view.rules.deal_onto == "filled-columns" and view.in_stock
    if below == "space" and must_fill and not any(view.face_down):
        return -1  # there is nothing left to dig for, so get ready for the next row
    if isinstance(below, str):
        return _COSTS[below]
    if not builds_on(card, below, view.rules.build):
        return _COSTS["misfit"] + (card.value > below.value)
    return _COSTS["off-suit"] * (view.rules.runs == "one-suit" and card.suit is not below.suit)
