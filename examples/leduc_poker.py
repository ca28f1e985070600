"""Leduc poker, a hold'em of six cards. Try ``cardkit play leduc_poker.py``."""

import attrs

from cardkit import Deck, Outcome, Pile, PlayingCard, Rank, Rng, Suit

RAISES = 2, 4  # what a raise adds in each round
MOST_RAISES = 2  # in one round


@attrs.frozen
class View:
    """All that one seat may know."""

    card: PlayingCard
    board: tuple[PlayingCard, ...]
    rounds: tuple[tuple[str, ...], ...]  # the moves of each round of betting
    stakes: tuple[int, ...]
    shown: tuple[PlayingCard, ...]  # both players' cards, after a showdown


@attrs.define
class Hand:
    """A hand in play."""

    cards: list[Pile[PlayingCard]]
    stock: Deck[PlayingCard]
    board: Pile[PlayingCard] = attrs.Factory(Pile)
    rounds: list[list[str]] = attrs.Factory(lambda: [[]])
    stakes: list[int] = attrs.Factory(lambda: [1, 1])

    @property
    def player(self) -> int:
        return len(self.rounds[-1]) % 2

    @property
    def is_called(self) -> bool:
        """Whether the latest round has ended with both players still in."""
        return len(self.rounds[-1]) > 1 and self.rounds[-1][-1] == "call"

    def legal_moves(self) -> list[str]:
        moves = self.rounds[-1]
        if self.is_called or "fold" in moves:
            return []
        may_fold, may_raise = "raise" in moves, moves.count("raise") < MOST_RAISES
        return ["fold"] * may_fold + ["call"] + ["raise"] * may_raise

    def apply(self, move: str, rng: Rng, /) -> None:
        if move != "fold":
            more = RAISES[len(self.board)] if move == "raise" else 0
            self.stakes[self.player] = max(self.stakes) + more
        self.rounds[-1].append(move)
        if self.is_called and not self.board:
            self.board.add_card_face_up(self.stock.deal_card())
            self.rounds.append([])
        elif self.is_called:
            for pile in self.cards:
                pile.turn_up()

    def view(self, player: int, /) -> View:
        [card] = self.cards[player]
        return View(
            card=card,
            board=self.board.face_up,
            rounds=tuple(map(tuple, self.rounds)),
            stakes=tuple(self.stakes),
            shown=tuple(pile.top for pile in self.cards if self.is_called),
        )

    def outcome(self) -> Outcome | None:
        if self.legal_moves():
            return None
        winner = self.player  # the other seat has just folded
        if self.is_called:
            if self.strength(0) == self.strength(1):
                return Outcome(scores=[0, 0], winners=[], drawn=True)
            winner = max(0, 1, key=self.strength)
        won = self.stakes[1 - winner]
        chips = [won if seat == winner else -won for seat in range(2)]
        return Outcome(scores=chips, winners=[winner], payoffs=chips)

    def strength(self, seat: int) -> tuple[bool, int]:
        """Rank a seat's hand: a pair with the board is best, and then the higher card."""
        card = self.cards[seat].top
        return card.rank is self.board.top.rank, card.value


@attrs.frozen
class LeducPoker:
    """Bet on one card of your own and one that is shared.

    The deck is two jacks, two queens and two kings. Each player puts one chip in the pot and gets
    one card. There is a round of betting, then a card is turned up, and then a second round.

    In turn, call, raise, or fold to a raise. A call with nothing to match is a check. A raise is 2
    chips in the first round and 4 in the second, and a round has at most two. At the showdown, a
    pair with the shared card wins, or else the higher card. Equal cards share the pot.
    """

    name = "leduc-poker"
    players = 2
    public_moves = True

    def deck(self) -> Deck[PlayingCard]:
        return Deck.of([Rank.JACK, Rank.QUEEN, Rank.KING], [Suit.HEARTS, Suit.SPADES])

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> Hand:
        return Hand([Pile([deck.deal_card()], seen_by=[seat]) for seat in range(2)], deck)

    def all_possible_moves(self) -> list[str]:
        return ["fold", "call", "raise"]
