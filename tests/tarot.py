"""A game whose ranks are its own Enum."""

from enum import Enum

import attrs

from cardkit import Card, Deck, Outcome, Pile, Scene, Suit

Own = Enum("Own", "UNDER_KNAVE KNIGHT KING FOOL")


@attrs.frozen
class View:
    hand: tuple

    def as_scene(self):
        scene = Scene()
        scene.fan(0, 0, self.hand)
        return scene


@attrs.define
class Hands:
    hand: Pile
    player = 0

    def legal_moves(self):
        return [f"play {card}" for card in self.hand]

    def apply(self, move, rng):
        self.hand.take(next(card for card in self.hand if move == f"play {card}"))

    def view(self, seat):
        return View(tuple(self.hand))

    def outcome(self):
        return None if self.hand else Outcome(scores=[0], winners=[0])


@attrs.frozen
class Tarot:
    name = "tarot"
    players = 1

    def deck(self):
        return Deck([*Deck.of(list(Own)[:3], [Suit.CLUBS, Suit.HEARTS]), Card(Own.FOOL, None)])

    def deal(self, deck, rng):
        return Hands(Pile(deck.deal_cards(7), seen_by=[0]))
