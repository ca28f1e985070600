"""Counts the ways to deal cards, without going through the deals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, repeat
from math import comb
from typing import Any, NamedTuple, TypeAlias

from cardkit.odds._limits import Limits

Column: TypeAlias = tuple[int, ...]  # a number for each kind of card in the deck
Taken: TypeAlias = tuple[tuple[int, int], ...]  # the index of each heap taken from, and how many
Table: TypeAlias = dict[tuple[Any, ...], dict[Any, int]]


class Ask(NamedTuple):
    """Asks for the total of a column, or for the pattern of cards that are equal in it."""

    column: Column
    is_pattern: bool = False


class Group(NamedTuple):
    """Cards to be dealt, all of which are treated alike."""

    kinds: int  # a bitmask of the kinds that they may be
    times: tuple[int, ...]  # how many times each ask counts them, which is usually 0 or 1
    size: int


def hands(heaps: Sequence[int], count: int) -> Iterator[tuple[int, int, Taken]]:
    """Yield each way to take that many cards from heaps of these sizes, after its chance.

    The chance is a numerator and a denominator.
    """
    held = [(at, size) for at, size in enumerate(heaps) if size]
    total = comb(sum(heaps), count)
    if not count or len(held) == sum(heaps):  # each heap is one card
        return zip(repeat(1), repeat(total), combinations(held, count))
    return (_of_two_heaps if len(held) == 2 else _of_many_heaps)(held, count, total)


def _of_two_heaps(held: list[tuple[int, int]], count: int, total: int) -> Iterator[Any]:
    """Work each number out from the last, which matters when they are huge."""
    (first, a), (second, b) = held
    least = max(0, count - b)
    ways = comb(a, least) * comb(b, count - least)
    for k in range(least, min(a, count) + 1):
        yield ways, total, tuple(pair for pair in ((first, k), (second, count - k)) if pair[1])
        ways = ways * ((a - k) * (count - k)) // ((k + 1) * (b - count + k + 1))


def _of_many_heaps(held: list[tuple[int, int]], count: int, total: int) -> Iterator[Any]:
    after = [*accumulate((size for _, size in reversed(held)), initial=0)][-2::-1]

    def longer(hand: Taken, ways: int, lacking: int, start: int) -> Iterator[Any]:
        for place, (at, size) in enumerate(held[start:], start):
            for k in range(max(1, lacking - after[place]), min(size, lacking - 1) + 1):
                yield (*hand, (at, k)), ways * comb(size, k), lacking - k, place + 1

    begun = [iter([((), 1, count, 0)])]  # a stack, as a hand can be too long for recursion
    while begun:
        if (part := next(begun[-1], None)) is None:
            begun.pop()
            continue
        hand, ways, lacking, start = part
        for at, size in held[start:]:  # one heap gives all the rest
            if lacking <= size:
                yield ways * comb(size, lacking), total, (*hand, (at, lacking))
        if lacking > 1:
            begun.append(longer(*part))


def joint_table(
    counts: Sequence[int], groups: Sequence[Group], asks: Sequence[Ask], limits: Limits
) -> Table:
    """Weigh each answer to the last ask, under each tuple of answers to those before it.

    This is dynamic programming over cells, where a cell holds the cards that no ask or group tells
    apart. Each cell in turn is shared out among the groups, and deals that agree so far merge.
    """
    cells = _cells(counts, groups, asks)
    fields = _Fields(groups, asks)
    weight_bits = sum(min(sum(counts), g.size * sum(counts).bit_length()) for g in groups)
    most = limits.most_entries(fields.bits + weight_bits)
    states = {sum(group.size << at for group, at in zip(groups, fields.rooms, strict=True)): 1}
    for done, (kind, size) in enumerate(cells, 1):
        later, to_come = cells[done:], sum(n for _, n in cells[done - 1 :])
        takers = [
            (at, fields.step(group, at, kind), sum(n for k, n in later if group.kinds >> k & 1))
            for group, at in zip(groups, fields.rooms, strict=True)
            if group.kinds >> kind & 1
        ]
        shares: dict[int, list[tuple[int, int]]] = {}
        merged: dict[int, int] = defaultdict(int)
        kept = 0  # how many shares are stored
        for number, (state, weight) in enumerate(states.items()):
            if (rooms := state & fields.all_rooms) not in shares:
                if kept > most // 2:
                    shares, kept = {}, 0
                spare = to_come - sum(rooms >> at & fields.room for at in fields.rooms)
                found = _shares(size, takers, rooms, fields.room, limits, most // 10)
                shares[rooms] = [(step, ways) for step, ways, left in found if left <= spare]
                kept += 1 + len(shares[rooms])
            for step, ways in shares[rooms]:
                merged[state + step] += weight * ways
            if len(merged) > most or not number % 64:
                limits.check(len(merged), most)
        states = fields.fold(merged, kind, [k for k, _ in later])
    table: Table = defaultdict(dict)
    for answers, weight in zip(fields.read(states), states.values(), strict=True):
        table[answers[:-1]][answers[-1]] = weight
    return table


def _cells(
    counts: Sequence[int], groups: Sequence[Group], asks: Sequence[Ask]
) -> list[tuple[int, int]]:
    """Return for each cell one of its kinds, and its size."""
    sizes, first = Counter[int](), dict[tuple[int, ...], int]()
    for kind, count in enumerate(counts):
        traits = *[ask.column[kind] for ask in asks], *[g.kinds >> kind & 1 for g in groups]
        sizes[first.setdefault(traits, kind)] += count
    # The order only affects speed. Fewer deals differ if each tally is finished before the next,
    # and if small cells and small values come first.
    tallies = [a.column for a in asks if a.is_pattern or len(set(a.column)) == 2]
    tallies.sort(key=lambda column: -len(set(column)))

    def order(kind: int) -> list[int]:
        places = [-column[kind] for column in tallies] + [g.kinds >> kind & 1 for g in groups]
        return [*places, sizes[kind], asks[-1].column[kind]]

    return [(kind, sizes[kind]) for kind in sorted(sizes, key=order)]


def _shares(
    size: int, takers: list[tuple[int, int, int]], rooms: int, mask: int, limits: Limits, most: int
) -> list[tuple[int, int, int]]:
    """Return each way to share out a cell: its step, how often it occurs, and the cards left."""
    shares = [(0, 1, size)]
    for at, step, still_to_come in takers:
        room, before, shares = rooms >> at & mask, shares, []
        for total, ways, left in before:
            for k in range(max(0, room - still_to_come), min(room, left) + 1):
                shares.append((total + k * step, ways * comb(left, k), left - k))
                if left > 1_000 or not len(shares) % 1_000:
                    limits.check(len(shares), most)
    return shares


class _Fields:
    """Packs a partly made deal into one integer, so that dealing a card is one addition.

    It has a field for the room left in each group, and one for each total. A pattern has a field
    for each value in its column. When no more cards of that value are to come, the field is folded
    into a histogram of sizes, which forgets the value and so lets deals merge.
    """

    def __init__(self, groups: Sequence[Group], asks: Sequence[Ask]) -> None:
        width = max(group.size for group in groups).bit_length()
        self.rooms = range(0, width * len(groups), width)
        self.bits, self.room = self.rooms.stop, (1 << width) - 1
        self.all_rooms = (1 << self.bits) - 1
        self._asks: list[tuple[Ask, int, int, int, int]] = []
        for number, ask in enumerate(asks):
            cards, least = sum(g.size * g.times[number] for g in groups), min(ask.column)
            largest = cards if ask.is_pattern else cards * (max(ask.column) - least)
            self._asks.append((ask, self.bits, largest.bit_length(), cards, least))
            fields = cards + max(ask.column) + 1 if ask.is_pattern else 1
            self.bits += fields * largest.bit_length()

    def step(self, group: Group, room: int, kind: int) -> int:
        """Return what is added to a state when the group is dealt one card of the kind."""
        step = -1 << room
        for times, (ask, at, width, cards, least) in zip(group.times, self._asks, strict=True):
            if ask.is_pattern:
                step += times << at + width * (cards + ask.column[kind])
            else:
                step += times * (ask.column[kind] - least) << at
        return step

    def fold(self, states: dict[int, int], kind: int, later: list[int]) -> dict[int, int]:
        """Fold each pattern's field for this kind's value, unless a later kind shares it."""
        for (column, is_pattern), at, width, cards, _ in self._asks:
            if is_pattern and all(column[other] != column[kind] for other in later):
                field, mask = at + width * (cards + column[kind]), (1 << width) - 1
                before, states = states, defaultdict(int)
                for state, weight in before.items():
                    if size := state >> field & mask:
                        state += (1 << at + width * (size - 1)) - (size << field)
                    states[state] += weight
        return states

    def read(self, states: dict[int, int]) -> Iterator[tuple[Any, ...]]:
        """Return the answers to all the asks, in each of these finished states."""
        answers: list[list[Any]] = []
        for ask, at, width, cards, least in self._asks:
            mask = (1 << width * (cards if ask.is_pattern else 1)) - 1
            codes = [state >> at & mask for state in states]
            meanings = {
                code: _sizes(code, width) if ask.is_pattern else code + cards * least
                for code in set(codes)
            }
            answers.append([meanings[code] for code in codes])
        return zip(*answers, strict=True)


def _sizes(histogram: int, width: int) -> tuple[int, ...]:
    sizes: list[int] = []
    while histogram:
        below = (histogram.bit_length() - 1) // width
        how_many, histogram = divmod(histogram, 1 << below * width)
        sizes += [below + 1] * how_many
    return tuple(sizes)
