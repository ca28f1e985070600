"""The bot ``careful``, which plays Spades by rules of thumb."""

from collections.abc import Iterator
from functools import partial
from operator import le
from typing import Any

from cardkit import Amount, PlayingCard, Suit, Turn, ace_high
from cardkit.games._to_a_bid import is_top, to_lose, to_win, weakest_first
from cardkit.games.spades._view import BLIND, SpadesView
from cardkit.script import Move
from cardkit.tricks import TRICKS

_TRUMPS, _PLAIN = {14: 1.0, 13: 0.9, 12: 0.7, 11: 0.5}, {14: 0.9, 13: 0.55, 12: 0.2}


def careful(turn: Turn[Any, SpadesView], /) -> Any:
    """Bid what the hand is worth, make the bid, cover a partner's nil, and then avoid bags."""
    view, me = turn.view, turn.seat
    if "look" in turn.moves:  # since a blind nil usually fails
        return "look"
    if not isinstance(turn.moves[0], Move):
        if _can_lose_every_trick(view.hand) and view.bids[me ^ 2] != 0:
            return "bid nil"
        extra_spades = max(0, sum(card.suit is Suit.SPADES for card in view.hand) - 3)
        tricks = sum(worth(card, Suit.SPADES) for card in view.hand) + 0.5 * extra_spades
        bid = min(max(1, int(tricks + 0.3)), len(turn.moves) - 1)
        return Amount("bid", bid) if bid else "bid nil"
    return Move("play", _card(view, me, [move.card for move in turn.moves]))


def worth(card: PlayingCard, trumps: Suit) -> float:
    """Guess how many tricks a card is worth."""
    rank = ace_high(card)
    return _TRUMPS.get(rank, 0.25) if card.suit is trumps else _PLAIN.get(rank, 0)


def _can_lose_every_trick(hand: tuple[PlayingCard, ...]) -> bool:
    """Say whether each suit starts with low cards, and the spades are few and low."""
    *plain, spades = (sorted(ace_high(card) for card in hand if card.suit is s) for s in Suit)
    is_low = all(all(map(le, ranks, (7, 10, 12))) for ranks in (*plain, spades))
    return is_low and len(spades) <= 3 and max(spades, default=0) <= 10


def _card(view: SpadesView, me: int, cards: list[PlayingCard]) -> PlayingCard:
    trick, plays, taken = view.trick, dict(view.trick.plays()), view.of_each_seat(TRICKS)
    nils = [seat for seat, bid in enumerate(view.bids) if bid == 0 and not taken[seat]]
    winner, partner = trick.winner() if plays else None, me ^ 2
    if view.bids[me] == 0 or (winner in nils and winner != partner):
        return to_lose(view, cards)
    if partner in nils and partner not in plays:  # play high, so that the partner can play under
        beating = [card for card in cards if trick.adding(card).winner() == me]
        return max(beating, key=ace_high) if beating else weakest_first(view, cards)[0]
    if partner in nils and winner == partner:
        return to_win(view, cards)
    # Once the bid is made, take more only if that is likely to set the other side.
    can_set = 0 < view.needed(me ^ 1) >= len(view.hand) - 1
    if view.needed(me) <= 0 and not can_set:
        return to_lose(view, cards)
    is_sure = winner == partner and is_top(view, plays[partner])
    is_safe = winner == partner and (len(plays) == 3 or plays[partner].suit is not trick.led)
    return weakest_first(view, cards)[0] if is_sure or is_safe else to_win(view, cards)


def read_bids(view: SpadesView) -> Iterator[tuple[int, Any, float, float]]:
    """Tell ``expert`` what each bid suggests that a hand is worth."""
    for seat, bid in enumerate(view.bids):
        if bid is not None and not view[BLIND, seat]:
            yield seat, partial(worth, trumps=Suit.SPADES), bid - 0.9, max(bid + 0.6, 1.1)
