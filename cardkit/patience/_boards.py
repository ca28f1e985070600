"""Reads and writes a patience's position as a board, the text form that solvers share."""

from collections.abc import Sequence
from typing import Any

from cardkit import Board, Pile, PlayingCard, Suit
from cardkit.patience._moves import cards_of, foundations_of, suits_of
from cardkit.patience._position import Position
from cardkit.patience._rules import Rules

_WRITTEN_SUITS = Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES  # as Freecell Solver does


def read_board(text: str, rules: Rules, stall_limit: int) -> dict[str, Any]:
    """Return the fields of the state that a board describes."""
    board = Board(text, deck=cards_of(rules))
    columns = board.columns(len(rules.columns), face_down=any(rules.face_down))
    for column in columns:
        if column and not column.number_of_face_up:
            column.turn_up()
    foundations = _read_foundations(board, rules)
    up = sum(map(len, foundations))
    if (most_up := board.number("Most up", up, max(up, 52 * rules.decks - 1))) < up:
        raise board.error("Most up", f"the foundations hold {up} cards, which is more")
    fields: dict[str, Any] = {
        "rules": rules,
        "columns": columns,
        "foundations": foundations,
        "cells": _read_cells(board, rules.cells),
        "reserve": Pile(face_up=board.cards("Reserve") if rules.reserve else []),
        "stock": Pile(seen_by=[0]),
        "waste": Pile(),
        "redeals": rules.redeals,
        "stalled": board.number("Stalled", 0, stall_limit),
        "stall_limit": stall_limit,
        "most_up": most_up,
    }
    if rules.stock:
        stock, seen = board.cards("Talon"), (board.text("Stock seen") or "no").lower()
        if seen not in ("yes", "no"):
            raise board.error("Stock seen", "write yes or no")
        fields["stock"] = Pile(stock[::-1], seen_by=[0] if seen == "yes" or not stock else [])
    if rules.stock and rules.deal_onto == "waste":
        fields["waste"] = Pile(face_up=board.cards("Waste"))
        if rules.redeals is not None:
            fields["redeals"] = board.number("Redeals", rules.redeals, rules.redeals)
    board.finish()
    return fields


def _read_foundations(board: Board, rules: Rules) -> list[Pile[PlayingCard]]:
    piles = [Pile[PlayingCard]() for _ in suits_of(rules)]
    for card in board.foundations():  # each goes on the first pile that takes it, as in play
        own = (piles[index] for index in foundations_of(card, rules))
        next(pile for pile in own if len(pile) == card.value - 1).add_card_face_up(card)
    if rules.goes_up == "whole-suits" and any(0 < len(pile) < 13 for pile in piles):
        raise board.error("Foundations", "only whole suits go up, so each must end in a king")
    return piles


def _read_cells(board: Board, count: int) -> list[Pile[PlayingCard]]:
    slots = board.slots("Freecells")  # other programs write this line even with no cells
    if len(cards := list(filter(None, slots))) > count:
        raise board.error("Freecells", f"it fills {len(cards)} of the game's {count} cells")
    slots = [*(cards if any(slots[count:]) else slots), *[None] * count]
    return [Pile(face_up=[card] if card else [], capacity=1) for card in slots[:count]]


def write_board(state: Position) -> str:
    """Return a position's board, with only the lines that it needs."""
    piles = zip(suits_of(state.rules), state.foundations, strict=True)
    ordered = sorted(piles, key=lambda item: _WRITTEN_SUITS.index(item[0]))
    ranks = [f"{suit}-{pile.top.rank if pile else 0}" for suit, pile in ordered]
    up = sum(map(len, state.foundations))
    cells = [cell.top if cell else "-" for cell in state.cells]
    above: dict[str, Sequence[object]] = {
        "Talon": state.stock.face_down[::-1],
        "Foundations": ranks if up else [],
        "Freecells": cells if any(state.cells) else [],
    }
    below: dict[str, Sequence[object]] = {
        "Waste": state.waste.face_up,
        "Reserve": state.reserve.face_up,
        "Redeals": [state.redeals] if state.redeals != state.rules.redeals else [],
        "Stock seen": ["yes"] if state.stock and state.stock.seen_by else [],
        "Stalled": [state.stalled] if state.stalled else [],
        "Most up": [state.most_up] if state.most_up > up else [],
    }
    return Board.write(above, state.columns, below)
