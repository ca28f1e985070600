"""The numbered list of moves in ``cardkit play``."""

from collections.abc import Container
from itertools import count

from cardkit import SeatData

_ON_ENTER = ("draw", "redeal")


class Menu:
    """A seat's moves by number, counting from 1. Amounts share a number, and so do groups of cards.

    If that would give one move's own text to another, as with bids of 0, 1 and 2, then each move
    that is a number stands for itself, and the rest take the numbers that are left. If a number
    could be taken for an amount, as 1 for ``bid 1`` where the first move is ``bid nil``, then no
    move has a number.
    """

    def __init__(self, seen: SeatData, *, with_early: bool) -> None:
        moves = (with_early and seen["early"]) or seen["moves"]
        self.texts = texts = [move["text"] for move in moves]
        self.moves = {str(number): text for number, text in enumerate(texts, 1)}
        if any(self.moves.get(text, text) != text for text in texts):
            spare = (str(number) for number in count(1) if str(number) not in texts)
            self.moves = {text if text.isdigit() else next(spare): text for text in texts}
        self.amounts = {move["text"]: move["amount"] for move in moves if "amount" in move}
        if self._could_mislead():
            self.moves = {}
        # A word that allows only one group is an ordinary move.
        self.groups = {
            move["text"]: cards
            for move in moves
            if (cards := move.get("cards"))
            and (
                len(cards["groups"]) > 1
                if cards["groups"]
                else cards["least"] < len(cards["choices"])
            )
        }
        is_forced = len(texts) == 1 and not (self.amounts or self.groups)
        self.on_enter = next((text for text in texts if is_forced or text in _ON_ENTER), None)

    def entries(
        self, only: Container[str] | None = None, *, shows_enter: bool = False
    ) -> list[str]:
        """Return a line for each move, or for only those."""
        lines, numbers = [], {text: f"{number:>2}." for number, text in self.moves.items()}
        for text in self.texts:
            enter = " (Enter)" if shows_enter and text == self.on_enter else ""
            if only is None or text in only:
                lines.append(f"{numbers.get(text, ' -')} {self._words(text)}{enter}")
        return lines

    def how_many(self, text: str) -> str:
        """Say how many cards the groups of that entry have."""
        least, most = self.groups[text]["least"], self.groups[text]["most"]
        return f"{least if least == most else f'{least} to {most}'} card{'s' * (most > 1)}"

    def _could_mislead(self) -> bool:
        """Say whether a number among the amounts stands for a move that is not that amount."""
        spans = {text: range(a["least"], a["most"] + 1) for text, a in self.amounts.items()}
        ends = [end for span in spans.values() for end in (span[0], span[-1])]
        return bool(ends) and any(
            min(ends) <= int(number) <= max(ends) and int(number) not in spans.get(text, ())
            for number, text in self.moves.items()
        )

    def _words(self, text: str) -> str:
        if text in self.amounts:
            return f"{text} to {self.amounts[text]['most']}"
        if text in self.groups:
            return f"{self.groups[text]['word']} {self.how_many(text)}"
        return text
