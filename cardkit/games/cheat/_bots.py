"""The bots ``careful`` and ``expert``, which play Cheat by rules of thumb."""

from cardkit import Group, PlayingCard, Rng, Turn
from cardkit.games.cheat._view import CheatView, Move


def careful(turn: Turn[Move, CheatView], /) -> Move:
    """Lie when it must and now and then when it need not, and call every lie that it can prove."""
    view = turn.view
    if not view.claimed:
        return Group("lay", _cards_to_lay(view, turn.rng))
    accounted = view.claimed + sum(card.rank is view.due for card in _not_with_claimant(view))
    if accounted > 4:
        turn.remark("too many of that rank are elsewhere")
        return "cheat"
    if not view.held[view.claimant]:
        turn.remark("if this claim stands, it wins")
        return "cheat"
    # Calling on a suspicion mostly picks up the pile, and bots that all do so may never finish.
    return "accept"


def expert(turn: Turn[Move, CheatView], /) -> Move:
    """Answer as ``careful`` does, but lay as many false cards as are unlikely to be disproved."""
    if (view := turn.view).claimed:
        return careful(turn)
    true, false = _true_and_false(view)
    # No one else can know of the cards of this rank that this seat has already put in the pile.
    safe = sum(card.rank is view.due for card in view.laid) + (len(true) < 2)
    lies = max(min(safe, 4 - len(true), len(false) - 1), not true)
    return Group("lay", true + false[:lies])


def _not_with_claimant(view: CheatView) -> set[PlayingCard]:
    """Return this seat's cards, in hand and in the pile, and any shown going to a third seat."""
    last = view.challenge
    return {*view.hand, *view.laid, *(last.shown if last and last.taker != view.claimant else ())}


def _cards_to_lay(view: CheatView, rng: Rng) -> list[PlayingCard]:
    """Return every card of the rank that is due, and perhaps the one that is needed last."""
    true, false = _true_and_false(view)
    # The last cards are always called, so a lie must leave some in hand.
    is_honest = true and (len(true) > 2 or len(false) < 2 or rng.randrange(4))
    return true if is_honest else true + false[:1]


def _true_and_false(view: CheatView) -> tuple[list[PlayingCard], list[PlayingCard]]:
    """Return the cards of the rank that is due, and the rest with those needed last first."""
    # The rank moves on by one with each seat, so these are the ones due on this seat's next turns.
    coming = [(view.due.value + len(view.held) * turns) % 13 for turns in range(13)]
    due, hand = view.due, sorted(view.hand, key=lambda card: -coming.index(card.value % 13))
    return [c for c in hand if c.rank is due], [c for c in hand if c.rank is not due]
