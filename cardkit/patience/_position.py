"""The rules of play for every described patience, written on real piles."""

from collections.abc import Sequence
from itertools import pairwise

import attrs

from cardkit import Outcome, Pile, PlayingCard, Rng
from cardkit.patience._card_moves import Tableau, moves_of
from cardkit.patience._moves import (
    DEAL,
    DRAW,
    REDEAL,
    AnyMove,
    Move,
    NumberedMove,
    Run,
    builds_on,
    fills_space,
    foundations_of,
    longest_run,
    moves_with,
)
from cardkit.patience._rules import Rules

Cards = Pile[PlayingCard]


@attrs.define(kw_only=True)
class Position:
    """Where every card lies, and how cards move. The solvers and bots need no more of a state."""

    rules: Rules = attrs.field(repr=False)
    """The description of the game."""
    columns: list[Cards]
    """The columns, from left to right."""
    foundations: list[Cards]
    """Four piles for each deck. They take the game's suits in turn, from clubs to spades."""
    cells: list[Cards]
    """The cells, each of which holds one card or none."""
    reserve: Cards
    """The reserve, any card of which may be played."""
    stock: Cards
    """The stock, face down with its next card on top. After one pass, the player knows it."""
    waste: Cards
    """The cards turned from the stock."""
    redeals: int | None
    """How many redeals are left, or ``None`` if there is no limit."""
    stall_limit: int | None
    """How many moves in a row without progress lose the game."""
    stalled: int = 0
    """How many moves in a row have made no progress."""
    most_up: int = 0
    """The most cards that the foundations have held so far. Passing it counts as progress."""

    player = 0

    def legal_moves(self) -> Sequence[AnyMove]:
        """Return the moves to foundations, columns, spaces and cells, and then the stock's."""
        if self._is_won() or self.stalled == self.stall_limit:
            return []
        moves = self._moves_of(self.waste.face_up[-1:], on_table=True)
        if self.rules.deal_onto != "waste":
            return [*moves, DEAL] if self._can_deal() else [*moves]
        if not (self.stock or (self.waste and self.redeals != 0)):
            return [*moves]
        # The game ends early if the player knows that turning the stock can bring no move.
        is_stuck = not moves and self.stock.seen_by and not self._moves_of(self._turnable_cards())
        return [] if is_stuck else [*moves, DRAW if self.stock else REDEAL]

    def apply(self, move: AnyMove, rng: Rng, /) -> None:
        """Make a legal move."""
        self.stalled += 1
        if isinstance(move, Move):
            self._move_between(move, self._source(move), self._target(move))
        elif move == DRAW:
            self._turn_onto([self.waste] * self.rules.draw)
        elif move == DEAL:
            self._turn_onto(self.columns)
            self.stalled = 0
        else:
            self.stock = Pile(self.waste.take_all()[::-1], seen_by=[0])
            self.redeals = None if self.redeals is None else self.redeals - 1

    def outcome(self) -> Outcome | None:
        """Return the result once no move is left. The score is the cards not on foundations."""
        if self.legal_moves():
            return None
        left = 52 * self.rules.decks - sum(map(len, self.foundations))
        return Outcome(scores=[left], winners=[] if left else [0], payoffs=[-left])

    def _is_won(self) -> bool:
        return self.most_up == 52 * self.rules.decks

    def _can_deal(self) -> bool:
        is_too_few = sum(map(len, self.columns)) < len(self.columns)  # to fill every column
        is_ready = self.rules.deal_onto == "columns" or all(self.columns) or is_too_few
        return is_ready and bool(self.stock)

    def _turn_onto(self, piles: list[Cards]) -> None:
        """Turn a card from the stock onto each pile, for as long as the stock lasts."""
        for pile in piles[: len(self.stock)]:
            self.stock.turn_up()
            self.stock.move_run(1, pile)
        if not self.stock:
            self.stock = Pile(seen_by=[0])

    def _turnable_cards(self) -> Run:
        """Return the cards that drawing and redealing alone can bring to the top of the waste."""
        cards, draw = [*self.waste, *self.stock.face_down[::-1]], self.rules.draw
        sizes = [*range(len(self.waste) + draw, len(cards), draw), len(cards)]
        if self.redeals != 0:
            sizes += range(draw, len(cards), draw)
        return tuple([cards[size - 1] for size in dict.fromkeys(sizes) if size])

    def _moves_of(self, turned: Run, *, on_table: bool = False) -> tuple[Move, ...]:
        """Return the moves that some cards would have from the waste, and perhaps all the rest."""
        tableau = Tableau(
            self.rules,
            tuple([column.face_up for column in self.columns]),
            tuple([column.number_of_face_down for column in self.columns]),
            tuple([pile.number_of_face_up for pile in self.foundations]),
            tops_of(self.foundations) if self.rules.worry_back else (),
            tops_of(self.cells),
            self.reserve.face_up,
            self.rules.deal_onto != "waste" and bool(self.stock),
        )
        return moves_of(tableau, turned, on_table)

    def _makes_if_legal(self, move: AnyMove) -> bool:
        """Make a card's move if it is legal, and say if so, without listing all the other moves.

        This is how a win is replayed quickly in a game like Klondike or FreeCell. It leaves draws,
        redeals and moves from a foundation to `legal_moves`, by answering no.
        """
        if not isinstance(move, Move) or self.stalled == self.stall_limit:
            return False
        rules, card, to = self.rules, move.card, move.to
        try:
            source = _showing([*self.columns, *self.cells, self.waste, self.reserve], card)
            run, target = _run_from(source, card), self._target(move)
        except LookupError:  # the card is not face up, or there is no such place for it
            return False
        if len(run) > 1:
            if to in ("foundation", "cell") or id(source) not in map(id, self.columns):
                return False
            cells, spaces = ([*map(len, piles)].count(0) for piles in (self.cells, self.columns))
            is_run = all(moves_with(a, b, rules.build, rules.runs) for b, a in pairwise(run))
            if not is_run or len(run) > longest_run(rules, cells, spaces - (to == "space")):
                return False
        if not isinstance(to, str):
            is_free = target is not source and target.top == to
            is_legal = is_free and builds_on(card, to, rules.build)
        elif to == "space":
            is_whole = len(run) == len(source) and id(source) in map(id, self.columns)
            is_legal = fills_space(card, rules) and not is_whole
        else:
            is_legal = to == "foundation" or id(source) not in map(id, self.cells)
        if is_legal:
            self.stalled += 1
            self._move_between(move, source, target)
        return is_legal

    def _move_between(self, move: Move, source: Cards, target: Cards) -> int:
        """Make a card's move, given its piles. Return how many cards lay from that one up."""
        run, goes_up = _run_from(source, move.card), move.to == "foundation"
        if source is self.reserve:
            target.add_card_face_up(source.take(move.card))
        elif goes_up:
            for _ in run:  # a whole suit goes ace first
                target.add_card_face_up(source.take_top())
        else:
            source.move_run(len(run), target)
        if turns_up := source.number_of_face_down and not source.number_of_face_up:
            source.turn_up()
        up = sum(map(len, self.foundations)) if goes_up else 0
        if turns_up or source is self.waste or source is self.reserve or up > self.most_up:
            self.stalled, self.most_up = 0, max(up, self.most_up)
        return len(run)

    def _source(self, move: Move) -> Cards:
        if isinstance(move, NumberedMove):  # a suit's later foundation is never the higher
            return _showing(self._piles(move.source)[::-1], move.card)
        piles = [*self.columns, *self.cells, self.waste, self.reserve, *self.foundations]
        return _showing(piles, move.card)

    def _target(self, move: Move) -> Cards:
        to: PlayingCard | int | str = move.to
        if isinstance(to, int):
            return self.columns[to - 1]
        if not isinstance(to, str):
            return _showing(self.columns, to)
        if to == "foundation":
            height = 0 if self.rules.goes_up == "whole-suits" else move.card.value - 1
            for index in foundations_of(move.card, self.rules):
                if len(self.foundations[index]) == height:
                    return self.foundations[index]
        else:
            for pile in self.columns if to == "space" else self.cells:
                if not pile:
                    return pile
        raise LookupError(move)

    def _piles(self, place: int | str) -> list[Cards]:
        """Return the piles that a move may mean by a number or a word."""
        if isinstance(place, int):
            return [self.columns[place - 1]]
        rows = {"cell": self.cells, "foundation": self.foundations}
        return rows.get(place, [self.waste if place == "waste" else self.reserve])


def _showing(piles: list[Cards], card: PlayingCard) -> Cards:
    """Return the first pile with a card on top, or else the first in which it lies face up."""
    for pile in piles:
        if pile.number_of_face_up and pile.top == card:
            return pile
    for pile in piles:
        if card in pile.face_up:
            return pile
    raise LookupError(card)


def _run_from(pile: Cards, card: PlayingCard) -> Run:
    """Return a face-up card and all that lie on it. Of two equal cards, the higher is meant."""
    return (card,) if pile.top is card else (cards := pile.face_up)[~cards[::-1].index(card) :]


def tops_of(piles: list[Cards]) -> tuple[PlayingCard | None, ...]:
    """Return each pile's top card, or ``None`` if it has none face up."""
    return tuple([cards[-1] if (cards := pile.face_up) else None for pile in piles])
