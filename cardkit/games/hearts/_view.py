"""What a seat at Hearts sees."""

from collections.abc import Iterable, Sequence
from operator import sub

import attrs

from cardkit import PlayingCard, Scene
from cardkit.games._words import counted, says, spaced
from cardkit.games.hearts._cards import HEARTS, PLACES, POINTS, QUEEN_OF_SPADES, SEATS
from cardkit.tricks import Trick

_STILL_TO_PASS = {0: "three cards", 1: "two more cards", 2: "one more card"}
_WHERE = {1: "on your left", 2: "across the table", 3: "on your right"}


@attrs.frozen
class HeartsView:
    """All that one seat at Hearts may know."""

    seat: int
    """The seat whose view this is."""
    hand: tuple[PlayingCard, ...]
    """This seat's cards."""
    is_passing: bool
    """Whether cards are still being chosen to pass."""
    passing: int
    """Where this hand's passed cards go: 1 is left, 2 across, 3 right and 0 no passing."""
    passed: tuple[PlayingCard, ...]
    """The cards that this seat has chosen to pass."""
    received: tuple[PlayingCard, ...]
    """The cards that were passed to this seat, sorted."""
    trick: Trick
    """The trick being played."""
    tricks: tuple[Trick, ...]
    """This hand's finished tricks."""
    last_trick: Trick | None
    """The latest finished trick, even if it ended the previous hand."""
    played: tuple[PlayingCard, ...]
    """Every card played in this hand."""
    points: tuple[int, ...]
    """The points that each seat has taken in this hand."""
    totals: tuple[int, ...]
    """Each seat's score from the hands that are over."""
    target: int
    """The total that ends the match."""
    sheet: tuple[tuple[int, ...], ...] = attrs.field(metadata={"observed": False})
    """What each seat scored in each of the hands that are over."""
    put_aside: int
    """How many cards have been put aside to pass, by all the seats. It is 0 after the passing."""
    just_ended: tuple[Trick, ...] = attrs.field(metadata={"observed": False})
    """The tricks of the hand that the last move ended. At any other time it is empty."""

    def as_scene(self) -> Scene:
        """Seat the players round the trick, after showing any trick or hand that has just ended."""
        scene, ended = Scene(seat=self.seat), self.just_ended
        if (tricks := ended or self.tricks) and not self.trick.cards:
            self._draw_trick(scene.moment(who_takes(tricks[-1], self.seat)), *tricks)
        if ended and not self.hand:
            self._draw_points(scene)
            scene.ending(self._ending())
            return scene
        if ended:
            self._draw_points(scene.moment(self._hand_in_words(), wait=True))
        self._draw_trick(scene, *self.tricks, self.trick)
        scene.prompt(self._prompt())
        if self.received and len(self.hand) == 13:
            giver = (self.seat - self.passing) % 4
            scene.caption(f"Seat {giver} passed you {spaced(self.received)}.")
            scene.mark(self.received)
        return scene

    def _draw_trick(self, scene: Scene, *tricks: Trick) -> None:
        """Draw the table as it is during the last of these tricks."""
        *earlier, trick = tricks
        is_last = len(tricks) == 13 and trick.is_complete  # the next hand may have been dealt
        for seat, taken in enumerate(_scoring_cards(earlier)):
            played = [card for by, card in trick.plays() if by == seat]
            aside = min(3, max(0, self.put_aside - 3 * seat))
            label = "To pass" if aside else ""
            if seat == self.seat:
                scene.hand(seat, () if is_last else self.hand)
                scene.played(seat, self.passed if aside else played, label=label)
            else:
                scene.hand(seat, face_down=13 - len(earlier) - len(played) - aside)
                scene.played(seat, played, face_down=aside, label=label)
            scene.note(seat, counted(_points(taken), "point") if taken else "")
            scene.mark(played if trick.is_complete and seat == trick.winner() else ())
        totals, sheet = self.totals, self.sheet
        if is_last and sheet:  # the players have not yet seen the hand scored
            totals, sheet = tuple(map(sub, totals, sheet[-1])), sheet[:-1]
        scene.scores(totals, hands=sheet, target=self.target)

    def _draw_points(self, scene: Scene) -> None:
        """Show the cards that scored against each seat, in the hand that has just ended."""
        for seat, taken in enumerate(_scoring_cards(self.just_ended)):
            scene.hand(seat, sorted(taken, key=PLACES.__getitem__), label="Took" if taken else "")
            scene.note(seat, counted(_points(taken), "point"))
        scene.scores(self.totals, hands=self.sheet, target=self.target)

    def _hand_in_words(self) -> str:
        told = ["The hand is over."]
        for taker in [
            trick.winner() for trick in self.just_ended if QUEEN_OF_SPADES in trick.cards
        ]:
            told.append("You took QS." if taker == self.seat else f"Seat {taker} took QS.")
        return who_shoots(self.just_ended, self.seat) or " ".join(told)

    def _ending(self) -> str:
        most = max(self.totals)
        has = says(self.totals.index(most), self.seat, "have")
        why = f"{has} {counted(most, 'point')}, which ends the match. The lowest total wins."
        return f"{who_shoots(self.just_ended, self.seat)} {why}".lstrip()

    def _prompt(self) -> str:
        if self.is_passing:
            cards = _STILL_TO_PASS.get(len(self.passed), "")
            to = f"Seat {(self.seat + self.passing) % 4}, {_WHERE[self.passing]}"
            return cards and f"Choose {cards} to pass to {to}."
        if self.trick.to_play != self.seat:
            return ""
        suits, led = {card.suit for card in self.hand}, self.trick.led
        if led and led in suits:
            return f"Follow {led.name.lower()}."
        if led:
            must_spare = not self.tricks and not all(map(POINTS.get, self.hand))
            but = " but a heart or QS" if must_spare else ""
            return f"You have no {led.name.lower()}. Play any card{but}."
        if not self.tricks:
            return "Lead 2C."
        is_broken = any(card.suit is HEARTS for card in self.played)
        but = " but a heart" if HEARTS in suits and len(suits) > 1 and not is_broken else ""
        return f"Lead any card{but}."

    def __str__(self) -> str:
        return str(self.as_scene())


def who_takes(trick: Trick, hearer: int | None) -> str:
    """Say who takes a finished trick, and what it costs."""
    points = _points(trick.cards)
    cost = f", with {counted(points, 'point')}" if points else ""
    return f"{says(trick.winner(), hearer, 'take')} the trick{cost}."


def who_shoots(tricks: Sequence[Trick], hearer: int | None) -> str:
    """Say who shot the moon in a finished hand. If no one did, return an empty text."""
    takers = [seat for seat, taken in enumerate(_scoring_cards(tricks)) if taken]
    return f"{says(takers[0], hearer, 'shoot')} the moon!" if len(takers) == 1 else ""


def _scoring_cards(tricks: Sequence[Trick]) -> list[list[PlayingCard]]:
    """Return the cards that score against each seat."""
    taken: list[list[PlayingCard]] = [[] for _ in SEATS]
    for trick in tricks:
        taken[trick.winner()] += filter(POINTS.get, trick.cards)
    return taken


def _points(cards: Iterable[PlayingCard]) -> int:
    return sum(POINTS[card] for card in cards)
