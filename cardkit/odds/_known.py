"""What a question knows about one shuffle, and the chance of each thing that it may learn next.

The deck is held as pieces: sets of cards that nothing has told apart. A draw only cuts a piece in
two. An answer is kept in one of two ways. If it says how many cards of one piece are of which
kinds, the piece is split. Any other, such as a hand's points, is kept as a fact.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import comb, prod
from typing import Any, NamedTuple, TypeAlias

from cardkit.odds._counting import Ask, Column, Group, Table, Taken, hands, joint_table
from cardkit.odds._limits import Limits, too_large

Draws: TypeAlias = tuple[int, ...]  # a question's draws are numbered as it makes them
Classes: TypeAlias = Sequence[tuple[int, int]]  # each value in a column, and a bitmask of its kinds
# Each outcome has a chance, as a numerator and a denominator; an answer; and what is then known.
Outcomes: TypeAlias = Iterator[tuple[int, int, Any, "Known"]]
Pick: TypeAlias = Callable[[Sequence[int], int], Taken]  # takes cards from heaps at random

# A piece's place. Higher numbers are layers on the bottom. Lower ones were out before an attempt.
SHOE, OUT = 0, -1
_FEW_WAYS = 120
_LARGEST_SPLIT = 50_000  # past this, even one binomial coefficient takes seconds


class Piece(NamedTuple):
    """Cards that nothing has told apart."""

    size: int
    kinds: int  # a bitmask of the kinds that they may be
    draws: Draws  # there are several if they were put back and drawn again
    place: int

    @property
    def is_decided(self) -> bool:
        """Whether the cards are known to be of one kind."""
        return self.kinds.bit_count() == 1


class Fact(NamedTuple):
    """An answer that was given about some draws."""

    draws: Draws
    ask: Ask
    answer: Any


class Dealer:
    """Counts the ways to deal one deck, and keeps the counts that are needed again and again."""

    def __init__(self, counts: Sequence[int], limits: Limits, pick: Pick | None = None) -> None:
        self.counts, self.limits, self._pick = counts, limits, pick
        self.every_kind, self.own_kind = (1 << len(counts)) - 1, tuple(range(len(counts)))
        self.classes = lru_cache(1_000)(self._classes)
        self.size = lru_cache(1_000)(self._size)
        self.shuffled = lru_cache(1_000)(self._shuffled)
        self._tables: dict[object, Table] = {}
        self._entries = 0

    def _classes(self, column: Column, kinds: int) -> Classes:
        masks: dict[int, int] = defaultdict(int)
        for kind in _bits(kinds):
            masks[column[kind]] |= 1 << kind
        return [*masks.items()]

    def _size(self, kinds: int) -> int:
        return sum(self.counts[kind] for kind in _bits(kinds))

    def take(self, heaps: Sequence[int], count: int) -> Iterator[tuple[int, int, Taken]]:
        """Yield the chance of each way to take that many cards from heaps of these sizes."""
        if len(heaps) == 1:
            return iter([(1, 1, ((0, count),))])
        if self._pick:
            return iter([(1, 1, self._pick(heaps, count))])
        if min(count, sum(heaps) - count) > _LARGEST_SPLIT:
            raise too_large(f"asks about more than {_LARGEST_SPLIT:,} cards at once")
        return hands(heaps, count)

    def table(self, groups: tuple[Group, ...], asks: tuple[Ask, ...]) -> Table:
        """Return `joint_table`, which all the ways that ask the same things can share."""
        if (table := self._tables.get((groups, asks))) is None:
            if self._entries > self.limits.most_entries(sum(self.counts) + 1_000):
                self._tables, self._entries = {}, 0
            table = self._tables[groups, asks] = joint_table(self.counts, groups, asks, self.limits)
            self._entries += 10 + 2 * len(table) + sum(map(len, table.values()))
        return table

    def _shuffled(self, out: tuple[Piece, ...] = ()) -> Known:
        """Return a new shuffle of every card but those of some decided pieces."""
        sizes = Counter[tuple[int, int]]()
        for piece in out:
            sizes[piece.kinds, piece.place] += piece.size
        sizes[self.every_kind, SHOE] = sum(self.counts) - sizes.total()
        pieces = (Piece(size, kinds, (), place) for (kinds, place), size in sizes.items() if size)
        return Known(self, tuple(pieces), ())


def _bits(mask: int) -> list[int]:
    return [at for at, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]


class Known:
    """All that is known about one shuffle. Each method that yields outcomes is a step to take."""

    __slots__ = ("_pieces", "_split", "dealer", "facts")

    def __init__(
        self,
        dealer: Dealer,
        pieces: tuple[Piece, ...],
        facts: tuple[Fact, ...],
        split: tuple[Piece, dict[int, int], Taken] | None = None,
    ) -> None:
        self.dealer, self._pieces, self.facts, self._split = dealer, pieces, facts, split

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Every piece. Those of a split are made only now, since a last step never needs them."""
        if self._split:
            ((_, _, draws, place), masks, found), self._split = self._split, None
            self._pieces += tuple([Piece(n, masks[value], draws, place) for value, n in found])
        return self._pieces

    @property
    def is_out_decided(self) -> bool:
        """Whether every card outside the shoe is known, so a shuffle owes nothing to the past."""
        return all(piece.is_decided for piece in self.pieces if piece.place < SHOE)

    def cheap_to_decide(self) -> int | None:
        """Return an undecided piece outside the shoe, if all of those have only a few ways."""
        found = {at: p for at, p in enumerate(self.pieces) if p.place < SHOE and not p.is_decided}
        ways = prod(comb(p.size + p.kinds.bit_count() - 1, p.size) for p in found.values())
        return min(found) if found and ways <= _FEW_WAYS else None

    def shuffled(self) -> Known:
        """Return a new shuffle of the shoe. Every card outside it must be decided."""
        return self.dealer.shuffled(tuple([p for p in self.pieces if p.place < SHOE]))

    def moved(self, place: Callable[[Piece], int]) -> Known:
        """Return this with each piece in a new place."""
        pieces = tuple([Piece(*piece[:3], place(piece)) for piece in self.pieces])
        return Known(self.dealer, pieces, self.facts)

    def cut(self, at: int, size: int, draws: Draws, place: int) -> Known:
        """Move some cards of one piece to a piece of their own, which goes last."""
        pieces, (had, kinds, its_draws, its_place) = [*self.pieces], self.pieces[at]
        pieces[at : at + 1] = [Piece(had - size, kinds, its_draws, its_place)] if size < had else []
        return Known(self.dealer, (*pieces, Piece(size, kinds, draws, place)), self.facts)

    def draw(self, number: int, count: int) -> Outcomes:
        """Draw cards. It branches only on how many of them had been put back."""
        if not count:
            yield 1, 1, None, self
            return
        top = min(piece.place for piece in self.pieces if piece.place >= SHOE)
        layer = [at for at, piece in enumerate(self.pieces) if piece.place == top]
        heaps = [self.pieces[at].size for at in layer]
        now = min(count, sum(heaps))
        for ways, total, taken in self.dealer.take(heaps, now):
            known = self
            for heap, size in reversed(taken):
                known = known.cut(layer[heap], size, (*self.pieces[layer[heap]].draws, number), OUT)
            for more, out_of, _, after in known.draw(number, count - now):
                yield ways * more, total * out_of, None, after

    def deal(self, number: int, count: int) -> Outcomes:
        """Draw cards and reveal them."""
        for ways, total, _, known in self.draw(number, count):
            for more, out_of, found, after in known.reveal(number):
                yield ways * more, total * out_of, found, after

    def total(self, draws: Draws, column: Column) -> Outcomes:
        """Learn the total of a column over some draws."""
        ask, told = Ask(column), 0
        for fact in reversed(self.facts):
            if fact.ask == ask and all(fact.draws.count(n) <= draws.count(n) for n in fact.draws):
                draws = tuple((Counter(draws) - Counter(fact.draws)).elements())
                told += fact.answer
        times, fixed = self._terms(draws, ask)
        unknown = [at for at, n in enumerate(times) if n]
        if not unknown:
            yield 1, 1, told + fixed, self
        elif len(unknown) == 1 and self._is_split_by_total(self.pieces[at := unknown[0]], column):
            for ways, out_of, found, after in self.split(at, column):
                yield ways, out_of, told + fixed + times[at] * sum(v * n for v, n in found), after
        else:
            for ways, out_of, answer in self._answers(times, ask):
                facts = *self.facts, Fact(draws, ask, fixed + answer)
                yield ways, out_of, told + fixed + answer, Known(self.dealer, self.pieces, facts)

    def pattern(self, draws: Draws, column: Column) -> Outcomes:
        """Learn how many cards of some draws share each value in a column, largest first."""
        ask = Ask(column, is_pattern=True)
        times, sizes = self._terms(draws, ask)[0], Counter[int]()
        for piece, n in zip(self.pieces, times, strict=True):
            if n and len(classes := self.dealer.classes(column, piece.kinds)) > 1:
                break
            if n:
                sizes[classes[0][0]] += n * piece.size
        else:
            yield 1, 1, tuple(sorted(sizes.values(), reverse=True)), self
            return
        for ways, out_of, answer in self._answers(times, ask):
            facts = *self.facts, Fact(draws, ask, answer)
            yield ways, out_of, answer, Known(self.dealer, self.pieces, facts)

    def reveal(self, number: int) -> Outcomes:
        """Learn every card of a draw. The answer has each kind in it, and how many there are."""
        own = {at: piece for at, piece in enumerate(self.pieces) if number in piece.draws}
        unknown = [at for at, piece in own.items() if not piece.is_decided]
        if not unknown:
            counts: dict[int, int] = defaultdict(int)
            for piece in own.values():
                counts[piece.kinds.bit_length() - 1] += piece.size
            return iter([(1, 1, sorted(counts.items()), self)])
        outcomes = self.split(unknown[0], self.dealer.own_kind)
        if len(own) == 1:
            return outcomes
        return (
            (ways * more, total * out_of, found, after)
            for ways, total, _, known in outcomes
            for more, out_of, found, after in known.reveal(number)
        )

    def split(self, at: int, column: Column) -> Outcomes:
        """Learn how many cards of one piece have each value in a column."""
        dealer, piece = self.dealer, self.pieces[at]
        masks = dict(classes := dealer.classes(column, piece.kinds))
        others = self.pieces[:at] + self.pieces[at + 1 :]
        are_values = [*masks] == [*range(len(masks))]  # each class's index is its value
        for ways, out_of, taken in self._splits(at, classes):
            found = taken if are_values else tuple([(classes[c][0], n) for c, n in taken])
            yield ways, out_of, found, Known(dealer, others, self.facts, (piece, masks, found))

    def _is_split_by_total(self, piece: Piece, column: Column) -> bool:
        """Whether a total tells a piece's values. One in a fact stays whole, to share its table."""
        is_in_fact = any(number in fact.draws for fact in self.facts for number in piece.draws)
        is_two_valued = len(self.dealer.classes(column, piece.kinds)) == 2
        return piece.size == 1 or (is_two_valued and not is_in_fact)

    def _splits(self, at: int, classes: Classes) -> Iterator[tuple[int, int, Taken]]:
        size = self.pieces[at].size
        if heaps := self._heaps(at, classes):
            return self.dealer.take(heaps, size)
        # Give each class a digit of its own, so that one total tells how many there are of each.
        base, column = size + 1, [0] * len(self.dealer.counts)
        for digit, (_, kinds) in enumerate(classes):
            for kind in _bits(kinds):
                column[kind] = base**digit
        times = [int(other == at) for other in range(len(self.pieces))]
        units = [*enumerate(base**digit for digit in range(len(classes)))]
        return (
            (ways, out_of, tuple([(c, n) for c, unit in units if (n := code // unit % base)]))
            for ways, out_of, code in self._answers(times, Ask(tuple(column)))
        )

    def _heaps(self, at: int, classes: Classes) -> list[int] | None:
        """Return the cards left in each class, if the piece is a plain random draw from those.

        It is so if there are no facts, and every other piece is known to lie within one class, or
        can have no kind that this one can, or can have all of them.
        """
        if self.facts:
            return None
        kinds, heaps = self.pieces[at].kinds, [self.dealer.size(mask) for _, mask in classes]
        for size, other, _, _ in self.pieces:
            if other & kinds not in (0, kinds):
                home = next((c for c, (_, mask) in enumerate(classes) if not other & ~mask), None)
                if home is None:
                    return None
                heaps[home] -= size
        return heaps

    def _terms(self, draws: Draws, ask: Ask) -> tuple[list[int], int]:
        """Return how often an ask counts each piece, and the part of a total that is certain."""
        times, fixed = [sum(map(draws.count, piece.draws)) for piece in self.pieces], 0
        for at, piece in enumerate(self.pieces):
            if times[at] and not ask.is_pattern:
                classes = self.dealer.classes(ask.column, piece.kinds)
                if len(classes) == 1:
                    fixed += times[at] * piece.size * classes[0][0]
                    times[at] = 0
        return times, fixed

    def _answers(self, times: list[int], ask: Ask) -> list[tuple[int, int, Any]]:
        """Return the chance of each answer to an ask, given the pieces and the facts."""
        all_times, given = [], []
        for fact in self.facts:
            its_times, fixed = self._terms(fact.draws, fact.ask)
            all_times.append(its_times)
            given.append(fact.answer - fixed if fixed else fact.answer)
        sizes: dict[tuple[int, tuple[int, ...]], int] = defaultdict(int)
        for piece, counted in zip(self.pieces, zip(*all_times, times, strict=True), strict=True):
            if any(counted) or piece.kinds != self.dealer.every_kind:
                sizes[piece.kinds, counted] += piece.size
        groups = tuple(sorted(Group(*traits, size) for traits, size in sizes.items()))
        row = self.dealer.table(groups, (*[fact.ask for fact in self.facts], ask))[tuple(given)]
        total = sum(row.values())
        return [(ways, total, answer) for answer, ways in row.items()]
