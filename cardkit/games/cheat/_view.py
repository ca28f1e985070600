"""What a seat at Cheat sees."""

import attrs

from cardkit import Group, PlayingCard, Rank, Scene
from cardkit.script import HAND, Fact, Place, View

Move = Group[PlayingCard] | str  # the others are "accept" and "cheat"


@attrs.frozen
class Challenge:
    """A claim that was called, so that its cards were shown to everyone."""

    number: int
    """Which claim of the game it was, counted from 1."""
    claimant: int
    """The seat that laid the cards."""
    caller: int
    """The seat whose call counted."""
    rank: Rank
    """What the cards were said to be."""
    shown: tuple[PlayingCard, ...]
    """What they were."""
    taken: int
    """How many cards the pile held, with those."""

    @property
    def taker(self) -> int:
        """The seat that took the pile: a liar, or else the caller."""
        is_true = all(card.rank is self.rank for card in self.shown)
        return self.caller if is_true else self.claimant


CLAIM = Place("Claim", "owner", "spread")  # the cards that are being answered
LAID = Place("Pile", "owner", "away")  # each player's part of the pile, which they remember
CLAIMS = Fact("Claims", 0, shown=False)
CHALLENGE = Fact[Challenge | None]("Latest call", None, shown=False)


class CheatView(View[PlayingCard]):
    """All that one seat at Cheat may know. Its ``hand`` is in order of rank."""

    @property
    def laid(self) -> tuple[PlayingCard, ...]:
        """This seat's own cards in the pile."""
        return () if self.seat is None else self[LAID, self.seat]

    @property
    def held(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple([len(self[HAND, seat]) for seat in range(len(self.totals))])

    @property
    def pile(self) -> int:
        """How many cards are in the pile, without those of a claim that is being answered."""
        return sum(len(self[LAID, seat]) for seat in range(len(self.totals)))

    @property
    def due(self) -> Rank:
        """The rank that is to be laid, or that is being claimed."""
        return Rank(self.claims % 13 + 1)

    @property
    def claimant(self) -> int:
        """The seat that is to lay, or whose claim is being answered."""
        return self.claims % len(self.totals)

    @property
    def claimed(self) -> int:
        """How many cards are in the claim that is being answered, or else 0."""
        return len(self[CLAIM, self.claimant])

    @property
    def own_claim(self) -> tuple[PlayingCard, ...]:
        """Those cards, if this seat laid them."""
        return self[CLAIM, self.claimant] if self.seat == self.claimant else ()

    @property
    def answer(self) -> str | None:
        """This seat's answer to that claim, once it is made. The others' are secret."""
        return next((e.move for e in self.events if e.kind == "choice" and e.move), None)

    @property
    def claims(self) -> int:
        """How many claims have been settled."""
        return self[CLAIMS]

    @property
    def claims_left(self) -> int:
        """How many more may be settled before the fewest cards win."""
        return int(self.game.max_claims) - self.claims

    @property
    def challenge(self) -> Challenge | None:
        """The latest claim that was called."""
        return self[CHALLENGE]

    def draw(self, scene: Scene) -> None:
        """Lay out the hands round the pile, with a claim in front of the seat that made it."""
        scene.stack(0, 0, face_down=self.pile, label="Pile")
        for seat in range(len(self.totals)):
            scene.hand(seat, self[HAND, seat], face_down=self[HAND, seat].count(None))
        scene.scores(self.held, label="Cards")
        if cards := self[CLAIM, self.claimant]:
            label = in_words(self.due, len(cards)).capitalize()
            scene.played(self.claimant, cards, face_down=cards.count(None), label=label)
        elif not self.is_over:
            scene.note(self.claimant, f"to lay {in_words(self.due)}")
            scene.mark(c for c in self.hand if c.rank is self.due and self.seat == self.claimant)
            if self.claims_left <= 2 * len(self.totals):
                scene.caption(f"Claims left before the fewest cards win: {self.claims_left}")
        if self.challenge and self.challenge.number > self.claims:
            scene.note(self.challenge.caller, "Cheat!")


def in_words(rank: Rank, count: int = 0) -> str:
    """Write "one ace" or "three sixes", or with no count just "aces"."""
    name = rank.name.lower() + ("" if count == 1 else "es" if rank is Rank.SIX else "s")
    return ("", "one ", "two ", "three ", "four ")[count] + name
