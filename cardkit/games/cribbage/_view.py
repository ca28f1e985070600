"""What a seat at Cribbage sees, and its moves."""

from typing import Literal

import attrs

from cardkit import Group, PlayingCard, Scene
from cardkit.games._words import says
from cardkit.games.cribbage._counting import LIMIT, Scores, pips, points, spelt_out


@attrs.frozen
class Play:
    """The move ``play 7H``: add a card to the count."""

    card: PlayingCard
    """The card to play."""

    def __str__(self) -> str:
        return f"play {self.card}"


Move = Group[PlayingCard] | Play  # a group is the two cards for the crib
Kind = Literal["starter", "play", "hand", "crib"]


@attrs.frozen
class Pegging:
    """One seat's score for the starter, for a card in the play, or for a hand or a crib."""

    seat: int
    kind: Kind
    cards: tuple[PlayingCard, ...]
    starter: PlayingCard
    scores: Scores
    totals: tuple[int, ...]  # afterwards

    def in_words(self, hearer: int | None) -> str:
        """Say who scores, and spell out the count."""
        pegs = says(self.seat, hearer, "peg")
        what = "" if self.kind in ("starter", "play") else f" for the {self.kind}"
        if not self.scores:
            return f"{pegs} nothing{what}."
        if len(self.scores) == 1 and not what:
            return f"{pegs} {points(self.scores)} for {self.scores[0][0]}."
        return f"{pegs} {points(self.scores)}{what}: {spelt_out(self.scores)}."


@attrs.frozen(kw_only=True)
class CribbageView:
    """All that one seat at Cribbage may know."""

    seat: int
    """The seat whose view this is."""
    hand: tuple[PlayingCard, ...]
    """The cards that this seat still holds, by rank."""
    laid_away: tuple[PlayingCard, ...]
    """The cards that this seat put in the crib."""
    other_holds: int
    """How many cards the other seat still holds."""
    dealer: int
    """The seat that dealt this hand, and so has the crib."""
    starter: PlayingCard | None
    """The starter, once both seats have laid away."""
    played: tuple[tuple[PlayingCard, ...], ...]
    """The cards that each seat has played in this hand."""
    in_play: tuple[PlayingCard, ...]
    """The cards played since the count was last 0, in order."""
    said_go: int | None
    """The seat that holds cards but has just been passed over, if there is one."""
    lacks: tuple[int, ...]
    """For each seat, the count up to which it has shown that it holds no card, or else 0."""
    totals: tuple[int, ...]
    """Each seat's points."""
    target: int
    """The points that win the game."""
    sheet: tuple[tuple[int, ...], ...] = attrs.field(metadata={"observed": False})
    """What each seat scored in each of the hands that are over."""
    _just_pegged: tuple[Pegging, ...] = attrs.field(metadata={"observed": False})

    @property
    def count(self) -> int:
        """What the cards in play add up to."""
        return sum(map(pips, self.in_play))

    def as_scene(self) -> Scene:
        """Lay out the play, after showing each score that the last move led to."""
        scene, pegged = Scene(seat=self.seat), self._just_pegged
        is_over = max(self.totals) >= self.target
        for pegging in pegged[:-1] if is_over else pegged:
            wait = pegging.kind in ("hand", "crib")
            self._draw_pegging(scene.moment(pegging.in_words(self.seat), wait=wait), pegging)
        if is_over:
            self._draw_pegging(scene, pegged[-1])
            scene.ending(pegged[-1].in_words(self.seat))
            return scene
        self._draw_play(scene, self.in_play)
        if self.said_go is not None:
            scene.note(self.said_go, "go")
        scene.scores(self.totals, hands=self.sheet, target=self.target, pegged=True)
        if self.starter:
            scene.prompt(
                f"Play a card, without passing {LIMIT}." if self.in_play else "Lead any card."
            )
        else:
            whose = "your" if self.dealer == self.seat else f"Seat {self.dealer}'s"
            scene.prompt(f"Choose two cards for {whose} crib.")
        return scene

    def _draw_play(self, scene: Scene, in_play: tuple[PlayingCard, ...]) -> None:
        in_crib = len(self.laid_away) + (2 if self.other_holds < 6 else 0)
        _draw_middle(scene, self.starter, in_crib, in_play)
        scene.hand(self.seat, self.hand)
        scene.hand(1 - self.seat, face_down=self.other_holds)
        scene.note(self.dealer, "has the crib")

    def _draw_pegging(self, scene: Scene, pegging: Pegging) -> None:
        is_shown = self._just_pegged[-1].kind in ("hand", "crib")  # so this hand is over
        if pegging.kind in ("hand", "crib"):
            scene.stack(0, 0, [pegging.starter], label="Starter")
            owner = "Your" if pegging.seat == self.seat else f"Seat {pegging.seat}'s"
            scene.fan(0, 1, pegging.cards, label=f"{owner} {pegging.kind}")
        elif is_shown:
            _draw_middle(scene, pegging.starter, 4, pegging.cards)
        else:
            self._draw_play(scene, pegging.cards)
        is_closed = is_shown and pegging is not self._just_pegged[-1]
        sheet = self.sheet[:-1] if is_closed else self.sheet
        scene.scores(pegging.totals, hands=sheet, target=self.target, pegged=True)

    def __str__(self) -> str:
        return str(self.as_scene())


def _draw_middle(
    scene: Scene, starter: PlayingCard | None, in_crib: int, in_play: tuple[PlayingCard, ...]
) -> None:
    scene.stack(0, 0, [starter], face_down=40, label="Starter")
    scene.stack(0, 1, face_down=in_crib, label="Crib")
    if starter:
        scene.fan(0, 2, in_play, label=f"Count: {sum(map(pips, in_play))}")
