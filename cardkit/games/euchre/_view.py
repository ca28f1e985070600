"""What a seat at Euchre sees."""

from collections.abc import Sequence
from operator import sub

import attrs

from cardkit import PlayingCard, Scene
from cardkit.games._words import counted, says
from cardkit.games.euchre._cards import SEATS, EuchreTrick


@attrs.frozen
class EuchreView:
    """All that one seat at Euchre may know. A seat's side is ``seat % 2``."""

    seat: int
    """The seat whose view this is."""
    hand: tuple[PlayingCard, ...]
    """This seat's cards."""
    dealer: int
    """The seat that dealt this hand."""
    turned: PlayingCard
    """The card that was turned up for this hand, even if it has since been taken or turned down."""
    passes: int
    """How many times a seat has passed in this hand. The fourth pass turns the card down."""
    caller: int | None
    """The seat that called trumps, or ``None`` during the bidding."""
    discard: tuple[PlayingCard, ...]
    """The card that this seat discarded as dealer, if it did."""
    trick: EuchreTrick
    """The trick being played. It also holds the trumps, and any seat that sits out."""
    tricks: tuple[EuchreTrick, ...]
    """This hand's finished tricks."""
    last_trick: EuchreTrick | None
    """The latest finished trick, even if it ended the previous hand."""
    points: tuple[int, ...]
    """Each side's points."""
    target: int
    """The points that win the match."""
    sheet: tuple[tuple[int, int], ...] = attrs.field(metadata={"observed": False})
    """What each side scored in each of the hands that are over."""
    just_ended: tuple[int, tuple[EuchreTrick, ...]] | None = attrs.field(
        metadata={"observed": False}
    )
    """The caller and the tricks of the hand that the last move ended, if it ended one."""

    def as_scene(self) -> Scene:
        """Seat the players round the trick, after showing any trick or hand that has just ended."""
        scene = Scene(seat=self.seat)
        caller, tricks = self.just_ended or (self.caller, self.tricks)
        if tricks and not self.trick.cards:
            takes = f"{says(tricks[-1].winner(), self.seat, 'take')} the trick."
            self._draw_trick(scene.moment(takes), caller, tricks[:-1], tricks[-1])
        if self.just_ended:
            text = hand_result(*self.just_ended, self.sheet[-1], self.seat)
            is_over = len(self.tricks) == 5
            then = scene if is_over else scene.moment(text, wait=True)
            self._draw_trick(then, caller, tricks, attrs.evolve(tricks[-1], cards=()))
            if is_over:
                scene.ending(text)
                return scene
        self._draw_trick(scene, self.caller, self.tricks, self.trick)
        self._draw_bidding(scene)
        scene.prompt(self._prompt())
        return scene

    def _draw_trick(
        self, scene: Scene, caller: int | None, earlier: Sequence[EuchreTrick], trick: EuchreTrick
    ) -> None:
        """Draw the table as it is during a trick, which may belong to the previous hand."""
        is_done = len(earlier) + trick.is_complete == 5
        for seat in SEATS:
            played = [card for by, card in trick.plays() if by == seat]
            held = 5 if seat == trick.sits_out else 5 - len(earlier) - len(played)
            if seat == self.seat:
                scene.hand(seat, () if is_done else self.hand)
            else:
                scene.hand(seat, face_down=0 if is_done else held)
            if earlier or trick.cards:  # before the first lead, the turned card has the middle
                scene.played(seat, played)
            scene.mark(played if trick.is_complete and seat == trick.winner() else ())
            scene.note(seat, "dealer" if seat == self.dealer and not is_done else "")
            scene.note(seat, "sits out" if seat == trick.sits_out else "")
            if seat == caller and trick.trumps:
                alone = "" if trick.sits_out is None else " alone"
                scene.note(seat, f"called {trick.trumps.name.lower()}{alone}")
            if taken := [each.winner() for each in earlier].count(seat):
                scene.note(seat, counted(taken, "trick"))
        if trick.trumps:
            scene.caption(f"{trick.trumps.name.capitalize()} are trumps.")
        if not trick.is_complete:
            scene.mark(card for card in self.hand if trick.suit_in_play(card) is trick.trumps)
        points, sheet = self.points, self.sheet
        if is_done and trick.is_complete and sheet:  # the players have not yet seen the hand scored
            points, sheet = tuple(map(sub, points, sheet[-1])), sheet[:-1]
        scene.scores(points * 2, hands=[row * 2 for row in sheet], target=self.target)

    def _draw_bidding(self, scene: Scene) -> None:
        """Show who has passed in this round, and the turned card until the first lead."""
        if self.caller is None:
            for place in range(self.passes % 4):
                scene.note((self.dealer + 1 + place) % 4, "passed")
        if not self.tricks and not self.trick.cards:
            fate = "Turned up" if self.caller is None else "Dealer takes"
            scene.stack(0, 0, [self.turned], label="Turned down" if self.passes >= 4 else fate)

    def _prompt(self) -> str:
        suit, is_dealer = self.turned.suit.name.lower(), self.seat == self.dealer
        if self.caller is None and self.passes < 4:
            taker = "You" if is_dealer else f"Seat {self.dealer}"
            return f"Make {suit} trumps? {taker} would take {self.turned}."
        if self.caller is None:
            if is_dealer:
                return f"As dealer, you must make a suit trumps, but not {suit}."
            return f"Make a suit trumps? It cannot be {suit}."
        if is_dealer and self.passes < 4 and not self.discard:
            return f"Discard one card, to make room for {self.turned}."
        if not (led := self.trick.led):
            return "Lead any card."
        if led in map(self.trick.suit_in_play, self.hand):
            return f"Follow {led.name.lower()}."
        return f"You have no {led.name.lower()}. Play any card."

    def __str__(self) -> str:
        return str(self.as_scene())


def hand_result(
    caller: int, tricks: Sequence[EuchreTrick], points: tuple[int, int], hearer: int | None
) -> str:
    """Say how a finished hand went, and which side scores."""
    side = points.index(max(points))
    taken = [trick.winner() % 2 for trick in tricks].count(side)
    if hearer in (side, side + 2):
        who, scores = "Your side", "scores"
    else:
        who, scores = f"Seat {side} and Seat {side + 2}", "score"
    euchred = "" if side == caller % 2 else f"{says(caller, hearer, 'fail')} to make the call. "
    return f"{euchred}{who} {scores} {max(points)}, for {taken} tricks."
