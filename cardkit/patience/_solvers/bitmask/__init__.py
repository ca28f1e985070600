"""The compiled search for games like Klondike and FreeCell, whose 52 cards are all different.

A set of cards is a bitmask, and a position is a few such sets (see ``encoding``). A best-first
search looks for a win, and ``shortening`` then tidies it. In a game with a stock, a depth-first
search runs beside it, because that proves a loss far sooner. Both skip the moves that ``pruning``
shows are never needed.
"""
