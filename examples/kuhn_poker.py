"""Kuhn poker, the smallest game in which bluffing pays. Try ``cardkit play kuhn_poker.py``."""

import attrs

from cardkit import Deck, Outcome, Pile, PlayingCard, Rank, Rng, Suit


@attrs.frozen
class View:
    """All that one seat may know."""

    card: PlayingCard
    moves: tuple[str, ...]
    shown: tuple[PlayingCard, ...]  # both cards, after a showdown


@attrs.define
class Hand:
    """A hand in play."""

    cards: list[Pile[PlayingCard]]
    stock: Deck[PlayingCard]
    moves: tuple[str, ...] = ()

    @property
    def player(self) -> int:
        return len(self.moves) % 2

    @property
    def is_showdown(self) -> bool:
        return self.moves[-2:] in [("pass", "pass"), ("bet", "bet")]

    def legal_moves(self) -> list[str]:
        has_folded = self.moves[-2:] == ("bet", "pass")
        return [] if has_folded or self.is_showdown else ["pass", "bet"]

    def apply(self, move: str, rng: Rng, /) -> None:
        self.moves += (move,)
        if self.is_showdown:
            for pile in self.cards:
                pile.turn_up()

    def view(self, player: int, /) -> View:
        [card] = self.cards[player]
        return View(card, self.moves, tuple(pile.top for pile in self.cards if self.is_showdown))

    def outcome(self) -> Outcome | None:
        if self.legal_moves():
            return None
        winner, won = self.player, 1  # the other seat has just folded
        if self.is_showdown:
            winner = max(0, 1, key=lambda seat: self.cards[seat].top.value)
            won = 2 if "bet" in self.moves else 1
        chips = [won if seat == winner else -won for seat in range(2)]
        return Outcome(scores=chips, winners=[winner], payoffs=chips)


@attrs.frozen
class KuhnPoker:
    """Bet one chip, or not, on holding the higher card.

    The deck is a jack, a queen and a king. Each player puts one chip in the pot and gets one card.
    In turn, pass or bet one more chip. After a bet, the other player bets too, or passes and gives
    up the pot. If both bet, or both pass, the higher card takes the pot.
    """

    name = "kuhn-poker"
    players = 2
    public_moves = True

    def deck(self) -> Deck[PlayingCard]:
        return Deck.of([Rank.JACK, Rank.QUEEN, Rank.KING], [Suit.SPADES])

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> Hand:
        return Hand([Pile([deck.deal_card()], seen_by=[seat]) for seat in range(2)], deck)

    def all_possible_moves(self) -> list[str]:
        return ["pass", "bet"]
