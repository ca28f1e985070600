"""The bot ``expert``, which plays Euchre by trying its moves on likely deals."""

import attrs

from cardkit import Turn
from cardkit.games._sampling import Deal, best_option, distinct, each, mask
from cardkit.games.euchre import _playouts as quick
from cardkit.games.euchre._bidding import TO_CALL, TO_GO_ALONE, Bidding
from cardkit.games.euchre._cards import Call, Discard, Move, Play
from cardkit.games.euchre._inference import guesses, positions
from cardkit.games.euchre._view import EuchreView
from cardkit.tricks import voids

# A call is not tried if it is this much weaker than is usual for it, or than the best suit.
_BELOW_USUAL, _BELOW_BEST = 110, 50


@attrs.frozen(kw_only=True)
class Expert:
    """Guess the hidden cards from the bidding and the play, and try each move on those guesses."""

    effort: int = attrs.field(default=900, validator=attrs.validators.ge(1))
    """About how many hands to play out, at most, for one decision."""

    def __call__(self, turn: Turn[Move, EuchreView], /) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        if turn.view.caller is None:
            return self._bid(turn)
        *_, (_, position, _) = positions(turn.view, turn.view.caller)
        bits = quick.BITS[turn.view.trick.trumps]
        moves = {bits[move.card]: move for move in turn.moves if isinstance(move, Play | Discard)}
        choose = self._discard if isinstance(turn.moves[0], Discard) else self._play
        return moves[choose(turn, position, sum(moves))]

    def _bid(self, turn: Turn[Move, EuchreView]) -> Move:
        view, bidding = turn.view, Bidding.seen_from(turn.view)
        hand = mask(view.hand, quick.BITS[None])
        strengths, usual = bidding.strengths(hand, view.passes), bidding.usual(hand, view.passes)

        def is_worth_trying(move: Move) -> bool:
            if not isinstance(move, Call):
                return True
            if move.alone and not bidding.can_gain_alone(view.passes):
                return False
            needed = TO_GO_ALONE if move.alone else TO_CALL[view.passes]
            least = max(needed - _BELOW_USUAL, max(strengths) - _BELOW_BEST)
            return strengths[quick.SUITS.index(move.suit)] >= least

        def payoff(move: Move, deal: Deal) -> int:
            position, hands = bidding.finish(move, view.passes, deal)
            return bidding.worth(view.seat, position.caller, quick.play_out(position, hands))

        options = [usual, *(move for move in turn.moves if move != usual and is_worth_trying(move))]
        return best_option(options, guesses(turn), payoff, self.effort)

    def _discard(self, turn: Turn[Move, EuchreView], position: quick.Position, hand: int) -> int:
        view, bidding, usual = turn.view, Bidding.seen_from(turn.view), quick.discard(hand)
        if view.trick.sits_out == view.seat:
            return usual
        turned = quick.BITS[view.trick.trumps][view.turned]

        def payoff(card: int, deal: Deal) -> int:
            deal[view.seat] = hand ^ card | turned
            return bidding.worth(view.seat, position.caller, quick.play_out(position, deal))

        options = [usual, *each(hand & quick.PLAIN & ~usual)]
        return best_option(options, guesses(turn), payoff, self.effort)

    def _play(self, turn: Turn[Move, EuchreView], position: quick.Position, legal: int) -> int:
        view, bidding = turn.view, Bidding.seen_from(turn.view)
        hand = mask(view.hand, quick.BITS[view.trick.trumps])
        out, usual = position.unplayed & ~hand, quick.usual_card(position, hand)
        if not position.trick and hand & quick.PLAIN and _would_draw_only_partners(view, out):
            legal &= quick.PLAIN
            usual = quick.usual_card(position, legal)

        def payoff(card: int, deal: Deal) -> int:
            return bidding.worth(view.seat, position.caller, quick.play_out(position, deal, card))

        options = distinct([usual, *each(legal)], quick.SUIT_OF, out | sum(position.trick))
        return best_option(options, guesses(turn), payoff, self.effort)


def _would_draw_only_partners(view: EuchreView, out: int) -> bool:
    """Whether the partner may hold trumps, while the other side is known to have none."""
    if out & quick.TRUMPS == quick.BITS[view.trick.trumps][view.turned]:  # the dealer holds it
        return view.dealer == (view.seat + 2) % 4 and view.dealer != view.trick.sits_out
    left, partner, right = (
        seat == view.trick.sits_out or view.trick.trumps in voids(view.tricks, seat)
        for seat in ((view.seat + step) % 4 for step in (1, 2, 3))
    )
    return left and right and not partner and bool(out & quick.TRUMPS)
