"""Bucket queues, the priority queues of every compiled search.

A priority is a small whole number, called a *level*, and the lowest level comes out first. Each
level has a linked list of items, newest first. The items are records in an array that the caller
owns. Each has a field ``links``, with a place for every queue that it can be in at the same time.
A link is the index of the next item plus 1, so that 0 ends a list.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardkit.patience._solvers.shared.compiling import helper, record

Queue: TypeAlias = Any  # one record of the array that `new_queues` returns


def new_queues(count: int, levels: int) -> NDArray[Any]:
    """Return empty queues, each with that many levels."""
    # No item lies below the level ``least`` or above ``most``, which keeps scans short.
    fields = [(name, "i8") for name in ("least", "most", "waiting")]
    return np.zeros(count, record(*fields, ("heads", "i4", levels)))


@helper
def push(queue: Queue, items: NDArray[Any], link: int, level: int, index: int) -> None:
    """Add the item at ``index``, using that place of its ``links``. The level is kept in range."""
    level = min(max(level, 0), len(queue.heads) - 1)
    items[index].links[link], queue.heads[level] = queue.heads[level], index + 1
    queue.least = min(queue.least, level) if queue.waiting else level
    queue.most = max(queue.most, level)
    queue.waiting += 1


@helper
def pop(queue: Queue, items: NDArray[Any], link: int, first: int = 0) -> int:
    """Remove the best item at level ``first`` or above. Return its index, or else -1."""
    for level in range(max(first, queue.least), queue.most + 1 if queue.waiting else 0):
        if queue.heads[np.uint64(level)]:  # an unsigned index saves a test for a negative one
            index = queue.heads[level] - 1
            queue.heads[level] = items[index].links[link]
            queue.waiting -= 1
            if first <= queue.least:
                queue.least = level
            return int(index)
    return -1


@helper
def clear(queue: Queue) -> None:
    """Remove every item."""
    for level in range(queue.least, queue.most + 1):
        queue.heads[level] = 0
    queue.most = queue.waiting = 0
