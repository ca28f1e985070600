"""A small game with people round a table, who all choose at once."""

import attrs

from cardkit import Deck, Outcome, Pile, Rank, Scene, Suit, parse_cards


@attrs.frozen
class SealedView:
    seat: int
    hand: tuple
    held: tuple
    bids: tuple
    shown: tuple
    totals: tuple

    def as_scene(self):
        scene = Scene(seat=self.seat)
        for seat, held in enumerate(self.held):
            is_mine = seat == self.seat
            scene.hand(seat, self.hand if is_mine else (), face_down=0 if is_mine else held)
            scene.played(seat, face_down=self.bids[seat])
        scene.note(2, "after Seat 1")
        scene.caption("Seat 0 bids first.")
        scene.prompt("Outbid seat 1.")
        scene.scores(self.totals)
        scene.ending("Seat 2 bid last.")
        if self.shown and not any(self.bids):
            then = scene.moment("Seat 0 and the rest show their bids.")
            for seat, card in enumerate(self.shown[-3:]):
                then.played(seat, [card])
        return scene


@attrs.define
class SealedState:
    hands: list
    bids: list
    stock: Deck
    shown: Pile
    totals: list
    player: int = 0

    def legal_moves(self):
        return self.early_moves_for_seat(self.player)

    def early_moves_for_seat(self, seat):
        return [] if self.bids[seat] else [f"bid {card}" for card in self.hands[seat]]

    def apply(self, move, rng):
        [card] = parse_cards(move.split()[1])
        self.bids[self.player].add_card_face_down(self.hands[self.player].take(card))
        self.player = (self.player + 1) % 3
        for seat, bid in enumerate(self.bids if all(self.bids) else ()):
            self.shown.add_card_face_up(card := bid.take(bid.face_down[0]))
            self.totals[seat] += card.value

    def view(self, seat):
        held, bids = (tuple(map(len, piles)) for piles in (self.hands, self.bids))
        hand = self.hands[seat].face_down
        return SealedView(seat, hand, held, bids, self.shown.face_up, tuple(self.totals))

    def outcome(self):
        best = [seat for seat in range(3) if self.totals[seat] == max(self.totals)]
        return None if any(self.hands) else Outcome(scores=self.totals, winners=best)


@attrs.frozen
class Sealed:
    """Bid a card face down, three times. The game does not word its moves, which are secret."""

    name = "sealed"
    players = 3
    state = SealedState

    def deck(self):
        return Deck.of([Rank.ACE, Rank.TWO, Rank.THREE], Suit)

    def deal(self, deck, rng):
        hands = [Pile(cards, seen_by=[seat]) for seat, cards in enumerate(deck.deal_hands(3, 3))]
        bids = [Pile(seen_by=[seat]) for seat in range(3)]
        return self.state(hands, bids, deck, Pile(), [0, 0, 0])
