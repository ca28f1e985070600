"""What the player of a patience sees."""

import attrs

from cardkit import PlayingCard, Scene
from cardkit.patience._bots.finishing import finishing_move
from cardkit.patience._bots.hopeless import can_bring_new_cards, is_hopeless
from cardkit.patience._moves import (
    CARDS,
    DEAL,
    DRAW,
    REDEAL,
    SUITS,
    WHOLE_SUITS,
    AnyMove,
    Move,
    NumberedMove,
    Source,
    foundations_of,
    goes_up_safely,
    is_numbered,
    suits_of,
)
from cardkit.patience._seen import Seen, guessed_position

_WARNING = 50  # moves before the stall limit


@attrs.frozen
class PatienceView(Seen):
    """What the player of a described patience sees. Each pile lists its top card last."""

    def as_scene(self) -> Scene:
        """Lay out the table, mark the moves that can never hurt, and say if it is hopeless."""
        scene = self._table()
        if ending := self._why_lost():
            scene.ending(ending)
        elif is_hopeless(self):
            scene.hopeless("The moves that are left only go round in circles.")
        elif self._whole_suits():
            scene.prompt("A suit is complete. Move its king to a foundation.")
        for move in self._safe_moves():
            scene.safe_move(move)
        return scene

    def __str__(self) -> str:
        return str(self._table())

    def _table(self) -> Scene:
        """Lay out the stock, cells, reserve and foundations, with the columns below."""
        scene, rules, at, numbered = Scene(), self.rules, 0, is_numbered(self.rules)
        if rules.deal_onto != "waste":
            scene.stack(0, 0, face_down=self.in_stock, label="Stock", name=DEAL)
            at = 2
        elif rules.stock:
            turn = DRAW if self.in_stock else REDEAL
            scene.stack(0, 0, face_down=self.in_stock, label="Stock", name=turn)
            scene.fan(0, 1, self.waste[-min(rules.draw, 3) :], label="Waste", name="waste")
            at = 2 if numbered and rules.draw == 1 else 3
        for place, card in enumerate(self.cells):
            label, takes = "" if place else "Cells", () if card else None
            scene.stack(0, at + place, [card], label=label, name="cell", takes=takes)
        at += len(self.cells)
        if rules.reserve:
            row, column = (2, 0) if at or rules.reserve > 9 else (0, 0)
            scene.fan(row, column, self.reserve, label="Reserve", name="reserve")
            at = at if row else rules.reserve // 2 + 2
        at = max(at, len(self.columns) - len(self.foundations))
        margin = (at + len(self.foundations) - len(self.columns)) // 2  # centres a shorter row
        for place, card in enumerate(self.foundations):
            label, wanted = "" if place else "Foundations", self._next_up(place)
            scene.stack(0, at + place, [card], label=label, name="foundation", takes=wanted)
        complete = [number for _, number in self._whole_suits()]
        for place, cards in enumerate(self.columns):
            label = str(place + 1) if numbered else ""
            name = label or ("" if cards else "space")
            hidden, marked = self.face_down[place], place + 1 in complete
            column = margin + place
            scene.column(1, column, cards, face_down=hidden, label=label, name=name, marked=marked)
        if rules.stock and rules.deal_onto == "waste" and rules.redeals:
            scene.caption(f"Redeals left: {self.redeals}")
        if (to_stall := self.moves_to_stall) is not None and 0 < to_stall <= _WARNING:
            scene.caption(f"Moves left to get a card up or bring out a new one: {to_stall}")
        return scene

    def _heights(self) -> list[int]:
        return [top.value if top else 0 for top in self.foundations]

    def _next_up(self, place: int) -> list[PlayingCard]:
        """Return the card that a move must name to add to a foundation, unless that is full."""
        height = top.value if (top := self.foundations[place]) else 0
        rank = 12 if self.rules.goes_up == "whole-suits" else height
        suits = suits_of(self.rules)[place : place + 1]
        return [CARDS[13 * SUITS.index(suit) + rank] for suit in suits] if height < 13 else []

    def _whole_suits(self) -> list[tuple[PlayingCard, Source]]:
        """Return the king and the column of each suit that is ready to go up whole."""
        columns = enumerate(self.columns if self.rules.goes_up == "whole-suits" else (), 1)
        return [(cards[-13], number) for number, cards in columns if cards[-13:] in WHOLE_SUITS]

    def _why_lost(self) -> str | None:
        """Say what ended the game and how many cards are left, if it has been lost."""
        left = 52 * self.rules.decks - sum(self._heights())
        goes_on = can_bring_new_cards(self) or guessed_position(self).legal_moves()
        if not left or (goes_on and self.moves_to_stall != 0):
            return None
        if self.moves_to_stall == 0:
            why = "Too many moves in a row brought out no new card"
        elif self.in_stock and self.rules.deal_onto != "waste":
            why = "No card can move, and no row can be dealt while a column is empty"
        elif self.in_stock or (self.waste and self.redeals != 0):
            why = "No card can move, however the stock is turned"
        else:
            why = "No card can move"
        return f"{why}. {left} {'card is' if left == 1 else 'cards are'} left."

    def _safe_moves(self) -> list[AnyMove]:
        """Return the moves that a table may make for the player."""
        # If the player has brought a card down from a foundation, they want it there.
        if self.moves_to_stall == 0 or sum(self._heights()) < self.most_up:
            return []
        if move := finishing_move(self):
            return [move]
        return [
            NumberedMove(card, source, "foundation")
            if is_numbered(self.rules)
            else Move(card, "foundation")
            for card, source in self._safe_cards()
        ]

    def _safe_cards(self) -> list[tuple[PlayingCard, Source]]:
        """Return the cards that can go up now and will not be missed, each with its place."""
        rules, heights = self.rules, self._heights()
        if rules.goes_up == "whole-suits":
            # Players expect a finished suit to go up, though splitting it again can rarely help.
            return self._whole_suits()
        # Until the last row is dealt, any card may be needed to fill a column or to carry another.
        if rules.deal_onto != "waste" and self.in_stock:
            return []
        free: list[tuple[PlayingCard, Source]] = [
            (cards[-1], number) for number, cards in enumerate(self.columns, 1) if cards
        ]
        free += [(card, "cell") for card in self.cells if card]
        free += [(card, "reserve") for card in self.reserve]
        # If several cards are drawn at once, taking the waste's card changes what later draws show.
        free += [(card, "waste") for card in self.waste[-1:] if rules.draw == 1]
        return [
            (card, place)
            for card, place in free
            if card.value - 1 in [heights[index] for index in foundations_of(card, rules)]
            and goes_up_safely(card, heights, rules)
        ]
