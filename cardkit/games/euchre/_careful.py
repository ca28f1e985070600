"""The bot ``careful``, which plays Euchre by rules of thumb."""

from cardkit import PlayingCard, Rank, Suit, Turn
from cardkit.games.euchre._cards import CARDS, SEATS, Call, Discard, EuchreTrick, Move, Play
from cardkit.games.euchre._view import EuchreView
from cardkit.tricks import voids

_TO_CALL, _TO_GO_ALONE = 2.2, 3.0  # how many tricks a hand must be worth


def careful(turn: Turn[Move, EuchreView], /) -> Move:
    """Call with a hand worth over two tricks, and win each trick as cheaply as possible."""
    view, trick = turn.view, turn.view.trick
    if view.caller is None:
        suits = [move.suit for move in turn.moves if isinstance(move, Call) and not move.alone]
        suit = max(suits, key=lambda suit: _hand_worth(view, suit))
        worth = _hand_worth(view, suit)
        is_weak = worth < _TO_CALL and "pass" in turn.moves
        return (
            "pass" if is_weak else Call(suit, alone=worth >= _TO_GO_ALONE and _can_gain_alone(view))
        )
    cards = [move.card for move in turn.moves if isinstance(move, Play | Discard)]
    cards.sort(key=lambda card: _worth(card, trick))
    if isinstance(turn.moves[0], Discard):
        return Discard(cards[0])
    if not trick.cards:
        # The callers draw trumps with a bower or three trumps. Otherwise lead the best plain card.
        plain = [card for card in cards if trick.suit_in_play(card) is not trick.trumps]
        is_strong = trick.rank_in_play(cards[-1]) > 14 or len(cards) - len(plain) > 2
        is_caller = view.caller % 2 == view.seat % 2
        draws_trumps = is_caller and is_strong and not _would_draw_only_partners(view)
        return Play(cards[-1] if draws_trumps or not plain else plain[-1])
    if trick.winner(trick.trumps) % 2 == view.seat % 2:
        return Play(cards[0])
    winners = [card for card in cards if trick.adding(card).winner(trick.trumps) == view.seat]
    is_alone = trick.sits_out == (view.seat + 2) % 4
    if winners and is_alone and len(trick.cards) == 1:
        # Alone, every trick counts. So with three top trumps, play one that cannot be beaten.
        best_out = max((_worth(card, trick) for card in _trumps_out(view)), default=0)
        sure = [card for card in winners if _worth(card, trick) > best_out]
        winners = sure if len(sure) > 2 else winners
    return Play((winners or cards)[0])


def _can_gain_alone(view: EuchreView) -> bool:
    """Say whether this side has a use for four points, and could take all five tricks."""
    is_for_rival = view.passes < 4 and view.dealer % 2 != view.seat % 2
    needs_more = view.target == 1 or view.target - view.points[view.seat % 2] > 2
    return needs_more and not (is_for_rival and view.turned.rank is Rank.JACK)


def _trumps_out(view: EuchreView) -> list[PlayingCard]:
    """Return the trumps that another seat may still hold."""
    played = [card for trick in (*view.tricks, view.trick) for card in trick.cards]
    gone = {*view.hand, *view.discard, *played, *([view.turned] if view.passes >= 4 else [])}
    return [c for c in CARDS if view.trick.suit_in_play(c) is view.trick.trumps and c not in gone]


def _would_draw_only_partners(view: EuchreView) -> bool:
    """Say whether the partner may hold trumps, while the other side is known to have none."""
    out, trick = _trumps_out(view), view.trick
    holders = {view.dealer} if out == [view.turned] else set(SEATS) if out else set()
    holders = {s for s in holders if trick.trumps not in voids(view.tricks, s)}
    return holders - {view.seat, trick.sits_out} == {(view.seat + 2) % 4}


def _worth(card: PlayingCard, trick: EuchreTrick) -> float:
    """Guess a card's chance of taking a trick."""
    above_nine = trick.rank_in_play(card) - 9
    if trick.suit_in_play(card) is trick.trumps:
        return 0.5 + 0.07 * above_nine
    return 0.45 if card.rank is Rank.ACE else 0.02 * above_nine


def _hand_worth(view: EuchreView, trumps: Suit) -> float:
    """Guess how many tricks a hand would take with those trumps, allowing for the turned card."""
    trick = EuchreTrick(view.seat, trumps=trumps)
    worths = sorted(_worth(card, trick) for card in view.hand)
    turned = _worth(view.turned, trick) if view.passes < 4 else 0
    if turned and view.dealer == view.seat:
        return sum(worths[1:]) + turned
    return sum(worths) + (turned if view.dealer % 2 == view.seat % 2 else -turned) / 2
