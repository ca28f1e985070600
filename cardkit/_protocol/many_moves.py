"""How any list of moves is kept, shown and sampled, without building all its groups."""

from collections.abc import Sequence
from typing import Any

from cardkit._primitives.rng import Rng
from cardkit._protocol.amounts import SHORT_RUN, AmountRange, grouped, thinned
from cardkit._protocol.game import M
from cardkit._protocol.groups import Group, Groups, Moves, parts_of


def frozen(moves: Sequence[M]) -> Sequence[M]:
    """Return moves that cannot change: a tuple of them, unless that would build their groups."""
    return moves if type(moves) is Moves else tuple(moves)


def has_groups(moves: Sequence[object]) -> bool:
    """Say whether these moves may include a move of several cards."""
    return type(moves) is Moves or Group in map(type, moves)


def entries(moves: Sequence[M]) -> list[M | AmountRange | Groups]:
    """Return what a menu shows, in order: one entry for a run of amounts or for a word's groups."""
    return [*grouped(_by_word(moves))]


def split(moves: Sequence[M]) -> tuple[Sequence[M], list[Groups]]:
    """Return the moves that are not groups, and then the groups of each word."""
    if not has_groups(moves):
        return moves, []
    found = _by_word(moves)
    return [m for m in found if not isinstance(m, Groups)], [m for m in found if type(m) is Groups]


def a_few(moves: Sequence[M], rng: Rng) -> Sequence[M]:
    """Return the moves with only a few sizes of a long run of amounts, and a sample of many groups.

    It draws from ``rng`` only if a word has more than 16 groups.
    """
    others, words = split(moves)
    if not words:
        return thinned(moves)
    few: list[Any] = []
    for groups in words:
        drawn = (any_group(groups, rng) for _ in range(SHORT_RUN))
        few += groups if len(groups) <= SHORT_RUN else dict.fromkeys(drawn)
    return [*few, *thinned(others)]


def any_group(groups: Groups, rng: Rng) -> Group[Any]:
    """Pick a size at random and then a group, since the largest groups far outnumber the rest."""
    sizes = groups.by_size()
    indexes = sizes[rng.randrange(len(sizes))]
    return groups[indexes[rng.randrange(len(indexes))]]


def _by_word(moves: Sequence[M]) -> Sequence[M | Groups]:
    """Replace all the groups of each word by one `Groups`, in the place of the first."""
    if not has_groups(moves):
        return moves
    found: list[Any] = []
    places: dict[str, int] = {}
    for part in parts_of(moves):
        for item in [part] if isinstance(part, Groups) else part:
            if not isinstance(item, Group | Groups):
                found.append(item)
            elif item.word in places:
                found[places[item.word]].append(item)
            else:
                places[item.word] = len(found)
                found.append([item])
    for place in places.values():
        first, *rest = items = found[place]
        if rest or isinstance(first, Group):
            first = Groups.of([g for i in items for g in (i if isinstance(i, Groups) else [i])])
        found[place] = first
    return found
