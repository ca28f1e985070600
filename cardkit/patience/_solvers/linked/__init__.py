"""The compiled search for Spider, Yukon, Forty Thieves and any game that ``bitmask`` cannot take.

Each pile is a linked list of cards, so there may be two decks, and any group of cards may move
(see ``encoding``). The search is made of *attempts*. Many are *hasty*: they skip unlikely moves,
which finds a win quickly but proves nothing. One is *exact*, and only that can prove a loss.
"""
