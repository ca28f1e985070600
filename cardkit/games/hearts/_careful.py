"""The bot ``careful``, which plays Hearts by rules of thumb and never tries for the moon."""

from cardkit import Turn
from cardkit.games.hearts._cards import JACK_OF_DIAMONDS, PLACES, QUEEN_OF_SPADES, Move, Pass
from cardkit.games.hearts._view import HeartsView

# The bot `search` calls this one for every move of a playout, so cards are numbers here, for speed.
# A card is 13 * suit + rank: suits run clubs, diamonds, spades, hearts, and ranks from two (0) up.
_QUEEN, _JACK = PLACES[QUEEN_OF_SPADES], PLACES[JACK_OF_DIAMONDS]
_SPADES, _HEARTS = _QUEEN // 13, 3
_HIGH_SPADES = _QUEEN + 1, _QUEEN + 2


def careful(turn: Turn[Move, HeartsView], /) -> Move:
    """Shed dangerous cards, lead low, and duck under the card that is winning."""
    view, places = turn.view, [PLACES[move.card] for move in turn.moves]
    cards, played = places, view.played
    if view.game.jack_of_diamonds and JACK_OF_DIAMONDS not in played:
        # Keep the jack and the diamonds that can take it.
        cards = [card for card in places if not _JACK <= card <= _JACK + 3] or places
    trick = [PLACES[card] for card in played[len(played) - len(played) % view.game.players :]]
    if isinstance(turn.moves[0], Pass):
        choice = _to_pass(cards)
    elif not trick:
        choice = _to_lead(cards, view)
    elif places[0] // 13 == trick[0] // 13:
        choice = _to_follow(places, trick, view)
    else:
        choice = _to_discard(cards, view)
    return turn.moves[places.index(choice)]


def _to_pass(hand: list[int]) -> int:
    """Pass high spades first, and then high cards from short suits."""
    suits = [card // 13 for card in hand]
    guards = len([card for card in hand if card // 13 == _SPADES and card < _QUEEN])

    def danger(card: int) -> float:
        suit, rank = divmod(card, 13)
        if suit == _SPADES:  # keep low spades; with four of them, the high ones are safe too
            return -9 if card < _QUEEN else 5 if guards >= 4 else 30 - rank
        return rank - 1.5 * suits.count(suit) + 5 + (suit == _HEARTS) * (2 if rank > 6 else -4)

    return max(hand, key=danger)


def _to_lead(cards: list[int], view: HeartsView) -> int:
    """Lead the card least likely to take points, or a low spade to force out the queen."""
    hand = [PLACES[card] for card in view.hand]
    seen = {*hand, *[PLACES[card] for card in view.played]}
    queen_is_out, suits = _QUEEN not in seen, [card // 13 for card in hand]
    fears_spades = _QUEEN in hand or (queen_is_out and any(card in hand for card in _HIGH_SPADES))

    def risk(card: int) -> float:
        suit, first = card // 13, card - card % 13
        out = [other for other in range(first, first + 13) if other not in seen]
        lower = len([other for other in out if other < card])
        if lower == len(out):  # sure to win, which is worse the fewer seats can follow suit
            value = 2 + (8 - len(out)) * 0.7
        else:
            value = 3 * lower / len(out) + (lower > 0) * (8 - len(out)) * 0.3
        if suit == _SPADES and card >= _QUEEN and (queen_is_out or card == _QUEEN):
            return value + 20 * (lower > 0 or not out)
        if suit == _SPADES and (fears_spades or queen_is_out):
            return value + (3 if fears_spades else -2.5)
        return value + 0.2 * suits.count(suit) + (suit == _HEARTS) * (lower > 1) * 2

    return min(cards, key=risk)


def _to_follow(cards: list[int], trick: list[int], view: HeartsView) -> int:
    """Play high while the trick is unlikely to cost points, and otherwise try to lose it."""
    suit, seats = cards[0] // 13, view.game.players
    winning = max([card for card in trick if card // 13 == suit])
    if _QUEEN in cards and winning > _QUEEN:
        return _QUEEN
    cards = [card for card in cards if card != _QUEEN] or cards
    is_last, is_clean = len(trick) == seats - 1, _QUEEN not in trick and max(trick) // 13 < _HEARTS
    if view.game.jack_of_diamonds and suit == _JACK // 13 and _QUEEN not in trick:
        if _JACK in trick or (is_last and _JACK in cards and winning < _JACK):
            return _JACK if _JACK in cards else max(cards)
        cards = [card for card in cards if card != _JACK] or cards
    if is_clean and (is_last or len(view.played) < seats):
        return max(cards)
    # The first time that clubs or diamonds are played, every seat will probably follow suit.
    is_early = suit < _SPADES and [PLACES[c] // 13 for c in view.played].count(suit) == len(trick)
    if ducks := [card for card in cards if card < winning]:
        return max(cards) if is_clean and is_early else max(ducks)
    return max(cards) if is_last or is_early else min(cards)


def _to_discard(cards: list[int], view: HeartsView) -> int:
    """Throw the queen of spades, or else the spades above her, or else a high card."""
    if _QUEEN in cards:
        return _QUEEN
    queen_is_out, suits = QUEEN_OF_SPADES not in view.played, [card // 13 for card in cards]

    def danger(card: int) -> float:
        suit, rank = divmod(card, 13)
        if suit == _SPADES and queen_is_out:
            return 40 + rank if card > _QUEEN else rank - 12
        return rank - suits.count(suit) + 3 * (suit == _HEARTS)

    return max(cards, key=danger)
