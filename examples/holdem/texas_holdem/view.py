"""What a seat at hold'em sees."""

import attrs

from cardkit import PlayingCard, Scene
from texas_holdem.hands import kind

Cards = tuple[PlayingCard, ...]


def says(who: int, hearer: int | None, verb: str) -> str:
    """Start a sentence about a seat, with "You" if that seat is the one being told."""
    return f"You {verb}" if who == hearer else f"Seat {who} {verb}s"


@attrs.frozen
class Result:
    """How a hand ended."""

    board: Cards
    shown: tuple[Cards, ...]  # each seat's cards, if it reached a showdown
    gains: tuple[int, ...]  # what each seat won, or lost if negative

    def in_words(self, hearer: int | None) -> str:
        """Say who won, and with what."""
        told = []
        for seat, (cards, gain) in enumerate(zip(self.shown, self.gains, strict=True)):
            if gain > 0:
                how = f" with {kind(cards + self.board)}" if cards else ", as everyone else folded"
                told.append(f"{says(seat, hearer, 'win')} {gain}{how}.")
        return " ".join(told) or "The pot is shared."


@attrs.frozen
class View:
    """All that one seat may know. Most fields have an item for each seat."""

    seat: int
    hand: Cards
    board: Cards
    button: int
    pot: int  # all that has been paid in this hand, including this round's bets
    chips: tuple[int, ...]  # not counting what is in the pot
    bets: tuple[int, ...]  # in this round of betting
    is_in: tuple[bool, ...]
    hands_left: int  # including this one, so 0 once the game is over
    last_hand: Result | None
    acted: tuple[int, ...]  # the seats that have moved in this round of betting

    @property
    def to_call(self) -> int:
        """What it costs this seat to stay in."""
        return min(max(self.bets) - self.bets[self.seat], self.chips[self.seat])

    def as_scene(self) -> Scene:
        scene, result = Scene(seat=self.seat), self.last_hand
        if result and not self.hands_left:
            self.draw_result(scene, result)
            scene.ending(result.in_words(self.seat))
            return scene
        if result and not self.board and not self.acted:
            self.draw_result(scene.moment(result.in_words(self.seat), wait=True), result)
        scene.fan(0, 0, self.board, label=f"Pot: {self.pot}")
        scene.hand(self.seat, self.hand)
        for seat, is_in in enumerate(self.is_in):
            if seat != self.seat:
                scene.hand(seat, face_down=2 * is_in)
            scene.note(seat, "dealer" if seat == self.button else "")
            scene.note(seat, self.doing(seat))
        scene.scores(self.chips, label="Chips")
        scene.prompt(f"It costs {self.to_call} to call." if self.to_call else "Check, or raise.")
        scene.caption(f"Hands left: {self.hands_left}" if self.hands_left > 1 else "")
        return scene

    def draw_result(self, scene: Scene, result: Result) -> None:
        """Show the end of a hand, with the chips as they were before the next blinds."""
        if result.board:
            scene.fan(0, 0, result.board)
        for seat, (cards, gain) in enumerate(zip(result.shown, result.gains, strict=True)):
            own = self.hand if seat == self.seat and not self.hands_left else ()
            label = kind(cards + result.board) if cards else ""
            scene.hand(seat, cards or own, label=label, marked=bool(cards) and gain > 0)
            scene.note(seat, f"won {gain}" if gain > 0 else f"lost {-gain}" if gain else "")
        scene.scores(map(sum, zip(self.chips, self.bets, strict=True)), label="Chips")

    def doing(self, seat: int) -> str:
        """Say in a word or two what a seat has done in this round of betting."""
        if not self.is_in[seat]:
            return "folded" if self.chips[seat] else "out"
        if not self.chips[seat]:
            return f"all in, {self.bets[seat]}" if self.bets[seat] else "all in"
        return f"bet {self.bets[seat]}" if self.bets[seat] else "checked" * (seat in self.acted)
