"""One pile solitaire, a miniature of Golf played with numbered cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

import attrs

from cardkit import Card, Deck, OptionError, Outcome, Pile, Rng, Scene

if TYPE_CHECKING:
    from cardkit.fast import Kernel

__all__ = ["DRAW", "PLAY", "NumberCard", "OnePileSolitaire", "OnePileState", "OnePileView"]

NumberCard: TypeAlias = Card[int, None]
"""A card of One pile, which has a number and no suit."""

PLAY = "play"
"""The move that makes the pile's top card the card to match."""
DRAW = "draw"
"""The move that makes the deck's next card the card to match."""

MOST_CARDS = 10_000  # a move uses up a card, so every game ends within the usual move limit


@attrs.frozen
class OnePileView:
    """What the table shows in One pile."""

    top: NumberCard | None
    """The pile's top card, or ``None`` once the pile is empty."""
    to_match: NumberCard
    """The card most recently played or drawn, which the pile's top card must match."""
    in_pile: int
    """How many cards are in the pile."""
    in_deck: int
    """How many cards are in the deck."""
    values: int
    """How many different values the cards have. The highest value matches 0."""

    def as_scene(self) -> Scene:
        """Lay out the deck, the card to match and the pile, and say what can be done."""
        scene, top, to_match = Scene(), self.top, self.to_match
        gap = top and (top.value - to_match.value) % self.values
        can_play = gap in (1, self.values - 1)
        under = max(0, self.in_pile - 1)
        scene.stack(0, 0, face_down=self.in_deck, label="Deck", name=DRAW)
        scene.stack(0, 1, [to_match], label="To match")
        scene.fan(0, 2, [top], face_down=under, label="Pile", name=PLAY, marked=can_play)
        if top is None:
            scene.ending("You have played every card of the pile.")
        elif can_play or self.in_deck:
            draw = ", or draw from the deck" if self.in_deck else ""
            fails = f"{top} does not go on {to_match}. Draw from the deck."
            scene.prompt(f"Play the pile's {top} on the {to_match}{draw}." if can_play else fails)
            scene.caption("Empty the pile. Play its top card if it is one above or below.")
            scene.caption(f"{self.values - 1} and 0 also go on each other.")
        else:
            left = f"{self.in_pile} cards are" if under else "1 card is"
            scene.ending(
                f"The deck is empty, and {top} is not one above or below {to_match}. {left} left."
            )
        return scene

    def __str__(self) -> str:
        top = "-" if self.top is None else self.top
        return (
            f"Top of pile: {top}    ({self.in_pile} in the pile)\n"
            f"Card to match: {self.to_match}  ({self.in_deck} in the deck)"
        )


@attrs.define
class OnePileState:
    """One pile in play."""

    pile: Pile[NumberCard]
    """The cards to clear; only the top one is face up."""
    waste: Pile[NumberCard]
    """The cards played and drawn, with the card to match on top."""
    deck: Deck[NumberCard]
    """The cards still to draw."""
    values: int
    """How many different values the cards have. The highest value matches 0."""

    player = 0

    def legal_moves(self) -> Sequence[str]:
        if not self.pile:
            return []
        gap = (self.pile.top.value - self.waste.top.value) % self.values
        moves = [PLAY] if gap in (1, self.values - 1) else []
        return [*moves, DRAW] if self.deck else moves

    def apply(self, move: str, rng: Rng, /) -> None:
        if move == DRAW:
            self.waste.add_card_face_up(self.deck.deal_card())
        else:
            self.waste.add_card_face_up(self.pile.take_top())
            if self.pile:
                self.pile.turn_up()

    def view(self, player: int, /) -> OnePileView:
        top = self.pile.top if (in_pile := len(self.pile)) else None
        return OnePileView(top, self.waste.top, in_pile, len(self.deck), self.values)

    def outcome(self) -> Outcome | None:
        if self.legal_moves():
            return None
        return Outcome(scores=[len(self.pile)], winners=[] if self.pile else [0])

    def announcement_for_seat(self, move: str, mover: int, seat: int | None, /) -> str:
        turned = f", and turn up {self.pile.top}" if move == PLAY and self.pile else ""
        return f"You {move} {self.waste.top}{turned}."

    def reason_for_refusal(self, words: Sequence[str], /) -> str | None:
        if PLAY.startswith(words[0]) and PLAY not in self.legal_moves():
            return f"{self.pile.top} is not one above or below {self.waste.top}"
        return "the deck is empty" if DRAW.startswith(words[0]) and not self.deck else None

    def key(self) -> tuple[int, int, int]:
        # Cards leave the pile and the deck in a fixed order, so the sizes say which are left.
        return len(self.pile), len(self.deck), self.waste.top.value


@attrs.frozen(kw_only=True)
class OnePileSolitaire:
    """Clear one pile by playing cards one value up or down.

    The cards have no suits. Usually there are four each of the values 0 to 3, and five are dealt to
    the pile, with only the top one showing. The next card is turned up as the card to match.

    You may play the pile's top card if its value is one above or below the card to match. The
    highest value and 0 match each other. Or you may draw the deck's next card. Either way, that
    card becomes the card to match.

    You win by emptying the pile, and lose if the deck is empty and you cannot play. Your score is
    the number of cards left in the pile.
    """

    values: int = attrs.field(default=4, metadata={"label": "Different numbers"})
    """How many different values the cards have, counting from 0."""
    copies: int = attrs.field(default=4, metadata={"label": "Cards of each number"})
    """How many cards there are of each value."""
    pile_size: int = attrs.field(default=5, metadata={"label": "Cards in the pile"})
    """How many cards are dealt to the pile."""

    name = "one-pile"
    players = 1
    counts_as_patience = True

    def __attrs_post_init__(self) -> None:
        for option, least in ("values", 2), ("copies", 1), ("pile_size", 1):
            if type(value := getattr(self, option)) is not int or value < least:
                raise OptionError(
                    f"{option} must be a whole number of at least {least}, not {value!r}"
                )
        cards = self.values * self.copies
        if cards > MOST_CARDS:
            raise OptionError(f"values times copies must be at most {MOST_CARDS}, not {cards}")
        if self.pile_size >= cards:
            raise OptionError(
                f"pile_size must be at most {cards - 1}, to leave one of the {cards} cards "
                f"to match, not {self.pile_size}"
            )

    def deck(self) -> Deck[NumberCard]:
        return Deck.of(range(self.values), [None], copies=self.copies)

    def deal(self, deck: Deck[NumberCard], rng: Rng, /) -> OnePileState:
        pile: Pile[NumberCard] = Pile()
        deck.deal_to(pile, each=self.pile_size)
        pile.turn_up()
        return OnePileState(pile, Pile(face_up=[deck.deal_card()]), deck, self.values)

    def all_possible_moves(self) -> Sequence[str]:
        return PLAY, DRAW

    def kernel(self, bots: tuple[str, ...], /) -> Kernel[NumberCard] | None:
        if bots != ("first",):
            return None
        from cardkit.games._kernels import one_pile_kernel

        return one_pile_kernel(self.values, self.pile_size)
