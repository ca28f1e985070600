"""Clock solitaire, a patience of pure chance that comes out one time in thirteen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs
from attrs.validators import ge, instance_of, le

from cardkit import Deck, Outcome, Pile, PlayingCard, Rank, Rng, RulesError, Scene
from cardkit.games._words import counted

if TYPE_CHECKING:
    from cardkit.fast import Kernel

__all__ = ["ClockSolitaire", "ClockState", "ClockView"]

PILES = 13
KINGS = PILES - 1  # the place of pile 13 in the list
# The row and column of each hour on the clock's face, and then of its middle.
ROWS, COLUMNS = (0, 1, 2, 3, 4, 4, 4, 3, 2, 1, 0, 0, 2), (3, 4, 4, 4, 3, 2, 1, 0, 0, 0, 1, 2, 2)
OUTCOMES = [Outcome(scores=[score], winners=[] if score else [0]) for score in range(PILES + 1)]


def _plural(pile: int) -> str:
    """Name the cards that belong in the pile with this index."""
    rank = Rank(pile + 1)
    return "sixes" if rank is Rank.SIX else f"{rank.name.lower()}s"


@attrs.frozen
class ClockView:
    """What the table shows in Clock."""

    face_down: tuple[int, ...]
    """How many cards lie face down in each pile."""
    face_up: tuple[tuple[PlayingCard, ...], ...]
    """Each pile's face-up cards, in the order they arrived."""
    current: int
    """The index of the pile whose card is turned next."""

    def as_scene(self) -> Scene:
        """Lay the hours in a ring, with the kings in the middle, and mark the pile to turn."""
        scene, hours, is_over = Scene(), len(self.face_down) - 1, not self.face_down[self.current]
        for index, (down, up) in enumerate(zip(self.face_down, self.face_up, strict=True)):
            place = KINGS if index == hours else (index + 1) * KINGS // hours - 1
            is_next = index == self.current and not is_over
            scene.fan(
                ROWS[place],
                COLUMNS[place],
                up[-1:],
                face_down=down,
                label=_plural(index).capitalize(),
                name="turn" if is_next else "",
                marked=down > 0 if is_over else is_next,
            )
        middle = Rank(hours + 1).name.lower()
        if is_over and (left := len([down for down in self.face_down if down])):
            scene.ending(f"The fourth {middle} came with {counted(left, 'pile')} unfinished.")
        elif is_over:
            scene.ending(f"The fourth {middle} came last, so every card is face up.")
        elif turned := self.face_up[self.current][-1:]:
            scene.prompt(f"{turned[0]} goes to the {_plural(self.current)}. Turn a card there.")
        else:
            scene.prompt("Turn a card from the middle pile.")
        if not is_over:
            scene.caption(f"Turn every card before the fourth {middle} comes.")
        scene.caption(
            f"{_plural(hours).capitalize()} turned: {len(self.face_up[hours])} of 4. "
            f"Face down: {sum(self.face_down)}."
        )
        return scene

    def __str__(self) -> str:
        return "\n".join(
            f"{'>' if index == self.current else ' '} Pile {index + 1:2}: "
            + " ".join(["##"] * down + [str(card) for card in up])
            for index, (down, up) in enumerate(zip(self.face_down, self.face_up, strict=True))
        )


@attrs.define
class ClockState:
    """Clock in play. Its one move is ``"turn"``."""

    piles: list[Pile[PlayingCard]]
    """The twelve hours' piles, from ace to queen, and then the kings' pile."""
    current: int = KINGS
    """The index of the pile whose card is turned next."""

    player = 0

    @property
    def score(self) -> int:
        """How many piles still have a face-down card."""
        return len([pile for pile in self.piles if pile.number_of_face_down])

    def legal_moves(self) -> Sequence[str]:
        if self.piles[self.current].number_of_face_down:
            return ("turn",)
        if self.current != len(self.piles) - 1:
            raise RulesError(f"pile {self.current + 1} ran out, which only the kings' pile can")
        return ()

    def apply(self, move: str, rng: Rng, /) -> None:
        card = self.piles[self.current].remove_card()
        if card is None:
            raise RulesError(f"pile {self.current + 1} has no card to turn")
        self.current = hour = card.value - 1
        self.piles[hour].add_card_face_up(card)

    def view(self, player: int, /) -> ClockView:
        return ClockView(
            face_down=tuple(pile.number_of_face_down for pile in self.piles),
            face_up=tuple(pile.face_up for pile in self.piles),
            current=self.current,
        )

    def outcome(self) -> Outcome | None:
        return None if self.legal_moves() else OUTCOMES[self.score]

    def announcement_for_seat(self, move: str, mover: int, seat: int | None, /) -> str:
        card = self.piles[self.current].face_up[-1]
        return f"You turn {card}, which goes to the {_plural(self.current)}."


@attrs.frozen(kw_only=True)
class ClockSolitaire:
    """Turn every card to its hour before the fourth king shows.

    The cards are dealt face down into 13 piles of four. Twelve piles are the hours of a clock, from
    ace at one o'clock to queen at twelve. The pile in the middle is for kings.

    Turn the top card of the middle pile, and put it face up at the pile for its rank. Then turn
    that pile's top face-down card, and so on. There are no choices to make.

    The game ends when the fourth king is turned, and you win if every card is then face up. Your
    score is the number of piles that still have a face-down card.
    """

    ranks: int = attrs.field(
        default=PILES, validator=[instance_of(int), ge(2), le(PILES)], metadata={"advanced": True}
    )
    """How many ranks are used, from the ace up. The highest takes the kings' part."""

    name = "clock"
    players = 1
    counts_as_patience = True

    def deck(self) -> Deck[PlayingCard]:
        deck = Deck.standard()
        return deck if self.ranks == PILES else Deck(c for c in deck if c.value <= self.ranks)

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> ClockState:
        piles: list[Pile[PlayingCard]] = [Pile(capacity=5) for _ in range(self.ranks)]
        deck.deal_to(*piles, each=4)
        return ClockState(piles, current=self.ranks - 1)

    def all_possible_moves(self) -> Sequence[str]:
        return ("turn",)

    def kernel(self, bots: tuple[str, ...], /) -> Kernel[PlayingCard] | None:
        if self.ranks != PILES:
            return None
        from cardkit.games._kernels import clock_kernel

        return clock_kernel()  # with no choices, every bot plays alike
