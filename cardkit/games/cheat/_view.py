"""What a seat at Cheat sees."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import attrs

from cardkit import Group, PlayingCard, Rank, Scene
from cardkit.games._words import says

Answer: TypeAlias = Literal["accept", "cheat"]
Move: TypeAlias = Group[PlayingCard] | Answer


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


@attrs.frozen
class CheatView:
    """All that one seat at Cheat may know."""

    seat: int
    """The seat whose view this is."""
    hand: tuple[PlayingCard, ...]
    """This seat's cards, with those that it took most recently at the end."""
    laid: tuple[PlayingCard, ...]
    """This seat's own cards in the pile."""
    held: tuple[int, ...]
    """How many cards each seat holds."""
    pile: int
    """How many cards are in the pile, without those of a claim that is being answered."""
    due: Rank
    """The rank that is to be laid, or that is being claimed."""
    claimant: int
    """The seat that is to lay, or whose claim is being answered."""
    claimed: int
    """How many cards are in the claim that is being answered, or else 0."""
    own_claim: tuple[PlayingCard, ...]
    """Those cards, if this seat laid them."""
    answer: Answer | None
    """This seat's answer to that claim, once it is made. The others' are secret."""
    claims: int
    """How many claims have been settled."""
    claims_left: int
    """How many more may be settled before the fewest cards win."""
    challenge: Challenge | None
    """The latest claim that was called."""

    def as_scene(self) -> Scene:
        """Lay out the hands round the pile, with a claim in front of the seat that made it."""
        scene = Scene(seat=self.seat)
        if (last := self.challenge) and last.number == self.claims and not self.claimed:
            self._draw_challenge(scene, last)
        self._draw_table(scene, self.held, self.pile)
        if self.claimed:
            claim, hidden = in_words(self.claimed, self.due), self.claimed - len(self.own_claim)
            scene.played(self.claimant, self.own_claim, face_down=hidden, label=claim.capitalize())
            scene.prompt(f"Seat {self.claimant} claims {claim}. Accept, or call cheat?")
        elif 0 in self.held:
            scene.ending(f"{says(self.held.index(0), self.seat, 'get')} rid of every card.")
        elif not self.claims_left:
            scene.ending("That was the last claim, so the fewest cards win.")
        else:
            scene.note(self.claimant, f"to lay {plural(self.due)}")
            scene.prompt(f"Lay one to four cards as {plural(self.due)}.")
            if self.seat == self.claimant:
                scene.mark(card for card in self.hand if card.rank is self.due)
            if self.claims_left <= 2 * len(self.held):
                scene.caption(f"Claims left before the fewest cards win: {self.claims_left}")
        return scene

    def _draw_challenge(self, scene: Scene, last: Challenge) -> None:
        """Show the cards that were called, just before the pile was taken."""
        then = scene.moment(
            verdict(last, self.seat), wait=self.seat in (last.claimant, last.caller)
        )
        held = [n - last.taken * (seat == last.taker) for seat, n in enumerate(self.held)]
        self._draw_table(then, held, last.taken - len(last.shown))
        then.played(
            last.claimant, last.shown, label=in_words(len(last.shown), last.rank).capitalize()
        )
        then.mark(card for card in last.shown if card.rank is not last.rank)
        then.note(last.caller, "Cheat!")

    def _draw_table(self, scene: Scene, held: Sequence[int], pile: int) -> None:
        scene.stack(0, 0, face_down=pile, label="Pile")
        for seat, count in enumerate(held):
            if seat == self.seat:
                scene.hand(
                    seat, sorted(self.hand[:count], key=lambda card: (card.value, card.suit.value))
                )
            else:
                scene.hand(seat, face_down=count)
        scene.scores(held, label="Cards")

    def __str__(self) -> str:
        return str(self.as_scene())


def plural(rank: Rank) -> str:
    """Write "aces" or "sixes"."""
    return rank.name.lower() + ("es" if rank is Rank.SIX else "s")


def in_words(count: int, rank: Rank) -> str:
    """Write "one ace" or "three sixes"."""
    number = ("one", "two", "three", "four")[count - 1]
    return f"{number} {rank.name.lower() if count == 1 else plural(rank)}"


def verdict(challenge: Challenge, hearer: int | None) -> str:
    """Say who called, whether the claim was true, and who takes the pile."""
    result = "It was true." if challenge.taker == challenge.caller else "It was a lie!"
    taken = f"{challenge.taken} cards" if challenge.taken > 1 else "the card"
    calls, takes = says(challenge.caller, hearer, "call"), says(challenge.taker, hearer, "take")
    return f"{calls} cheat. {result} {takes} {taken}."
