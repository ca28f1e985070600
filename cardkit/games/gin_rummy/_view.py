"""What a seat at Gin Rummy sees."""

import attrs

from cardkit import PlayingCard, Scene
from cardkit.games._words import says, spaced
from cardkit.games.gin_rummy._melds import Melded, deadwood_without, melded
from cardkit.games.gin_rummy._moves import LEFT_IN_STOCK, MOST_TO_KNOCK


@attrs.frozen
class Result:
    """How a hand ended. A void hand has no knocker, and no cards are shown."""

    discard: PlayingCard
    in_stock: int
    points: tuple[int, int] = (0, 0)
    knocker: int | None = None
    shown: tuple[Melded, ...] = ()  # the knocker's hand, and then the other's

    def in_words(self, hearer: int | None) -> str:
        """Say how the hand ended, and who scores."""
        if self.knocker is None:
            used_up = (
                "stock is down to two cards" if self.in_stock == LEFT_IN_STOCK else "turns are up"
            )
            return f"The {used_up}, so no one scores."
        (ours, theirs), knocker, other = self.shown, self.knocker, 1 - self.knocker
        if ours.deadwood:
            told = [f"{says(knocker, hearer, 'knock')} with {ours.deadwood} deadwood."]
        else:
            told = [f"{says(knocker, hearer, 'go')} gin!"]
        if theirs.laid_off:
            told.append(f"{says(other, hearer, 'lay')} off {spaced(theirs.laid_off)}.")
        undercut = ", which is an undercut" if self.points[other] else ""
        told.append(f"{says(other, hearer, 'have')} {theirs.deadwood} deadwood{undercut}.")
        scorer = other if undercut else knocker
        return " ".join([*told, f"{says(scorer, hearer, 'score')} {self.points[scorer]}."])


@attrs.frozen(kw_only=True)
class GinRummyView:
    """All that one seat at Gin Rummy may know."""

    seat: int
    """The seat whose view this is."""
    hand: tuple[PlayingCard, ...]
    """This seat's cards, by rank."""
    newest: PlayingCard | None
    """The card that this seat has just taken or drawn, until it discards."""
    seen: tuple[tuple[PlayingCard, ...], ...]
    """For each seat, the cards that it took from the discards and still holds."""
    other_holds: int
    """How many cards the other seat holds: 10, or 11 before it discards."""
    discards: tuple[PlayingCard, ...]
    """The discards, with the top one last."""
    in_stock: int
    """How many cards are in the stock."""
    dealer: int
    """The seat that dealt this hand."""
    passes: int
    """How many seats passed the first discard."""
    turns: int
    """How many turns of this hand are over."""
    totals: tuple[int, ...]
    """Each seat's points."""
    target: int
    """The points that win the match."""
    sheet: tuple[tuple[int, ...], ...] = attrs.field(metadata={"observed": False})
    """What each seat scored in each of the hands that are over."""
    _just_ended: Result | None = attrs.field(metadata={"observed": False})

    def as_scene(self) -> Scene:
        """Show this seat's hand in its melds, after both hands if one has just been scored."""
        scene, other, result = Scene(seat=self.seat), 1 - self.seat, self._just_ended
        if result and max(self.totals) >= self.target:
            self._draw_result(scene, result)
            scene.ending(result.in_words(self.seat))
            return scene
        if result:
            self._draw_result(scene.moment(result.in_words(self.seat), wait=True), result)
        scene.stack(0, 0, face_down=self.in_stock, label="Stock", name="draw")
        scene.stack(
            0, 1, self.discards, label="Discards", name="discard" if self.newest else "take"
        )
        scene.hand(other, self.seen[other], face_down=self.other_holds - len(self.seen[other]))
        _draw_hand(scene, self.seat, melded(self.hand))
        scene.mark([self.newest])
        scene.note(self.dealer, "dealer")
        for seat in (1 - self.dealer, self.dealer)[: 0 if self.turns else self.passes]:
            scene.note(seat, "passed")
        scene.scores(self.totals, hands=self.sheet, target=self.target)
        scene.prompt(self._prompt())
        return scene

    def _draw_result(self, scene: Scene, result: Result) -> None:
        scene.stack(0, 0, face_down=result.in_stock, label="Stock")
        scene.stack(0, 1, [result.discard], label="Discards")
        if result.knocker is not None:
            _draw_hand(scene, result.knocker, result.shown[0])
            _draw_hand(scene, 1 - result.knocker, result.shown[1])
            scene.note(result.knocker, "knocked" if result.shown[0].deadwood else "gin")
        scene.scores(self.totals, hands=self.sheet, target=self.target)

    def _prompt(self) -> str:
        if self.newest:
            deadwood = deadwood_without(self.hand)
            if self.newest in self.seen[self.seat]:
                del deadwood[self.newest]
            may_knock = min(deadwood.values()) <= MOST_TO_KNOCK
            return "Discard one card, or knock with it." if may_knock else "Discard one card."
        if self.other_holds == 11:
            return ""
        if self.turns:
            return f"Take {self.discards[-1]}, or draw from the stock."
        return f"Take {self.discards[-1]}, or pass." if self.passes < 2 else "Draw from the stock."

    def __str__(self) -> str:
        return str(self.as_scene())


def _draw_hand(scene: Scene, seat: int, hand: Melded) -> None:
    for meld in hand.melds:
        scene.hand(seat, meld, label="Set" if meld[0].rank is meld[1].rank else "Run")
    if hand.laid_off:
        scene.hand(seat, hand.laid_off, label="Laid off")
    if hand.unmatched:
        scene.hand(seat, hand.unmatched, label=f"Deadwood {hand.deadwood}")
