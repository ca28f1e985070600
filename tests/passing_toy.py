"""A game on the plain protocol whose state keeps a secret outside its piles."""

import attrs

from cardkit import Deck, Outcome, Pile


@attrs.define
class PassingState:
    hands: list
    chosen: list
    stock: Deck
    played: Pile = attrs.Factory(Pile)
    passed: list = attrs.Factory(list)  # each seat's card, which only it and the next seat know
    trick: tuple = ()
    player: int = 0

    def legal_moves(self):
        return list(self.hands[self.player])

    def apply(self, move, rng):
        card, pile = self.hands[self.player].take(move), self.chosen[self.player]
        self.player = (self.player + 1) % 3
        if self.passed:
            self.played.add_card_face_up(card)
            self.trick = (*self.trick, card) if self.player else ()
            return
        pile.add_card_face_down(card)
        if not self.player:
            self.passed = [pile.take_all()[0] for pile in self.chosen]
            for seat, hand in enumerate(self.hands):
                hand.add_card_face_down(self.passed[seat - 1])

    def view(self, seat):
        known = self.passed and (self.passed[seat], self.passed[seat - 1])
        return self.hands[seat].face_down, self.chosen[seat].face_down, self.played.face_up, known

    def outcome(self):
        return None if any(self.hands) else Outcome(scores=(0, 0, 0), winners=[])

    def ruled_out_for_seat(self, seat):
        others = (self.stock, self.hands[seat - 1]) if self.passed else ()
        return [(pile, [self.passed[seat]]) for pile in others]

    def redealt_for_seat(self, seat, rng):
        if self.passed:  # it could be any card that the previous seat has held
            held = [*self.hands[seat - 1], *self.played.face_up[(seat - 1) % 3 :: 3]]
            self.passed[seat - 2] = held[rng.randrange(len(held))]

    def announcement_for_seat(self, move, mover, seat):
        return f"Seat {mover} plays {move}." if self.played else f"Seat {mover} passes a card."


@attrs.frozen
class Passing:
    """Three seats each pass one of six cards to the next seat, and then play them all in turn."""

    name = "passing"
    players = 3
    state = PassingState

    def deck(self):
        return Deck.standard()

    def deal(self, deck, rng):
        hands = [Pile(cards, seen_by=[seat]) for seat, cards in enumerate(deck.deal_hands(3, 6))]
        return self.state(hands, [Pile(seen_by=[seat]) for seat in range(3)], deck)
