"""The compiled search for games that are won by clearing a layout of cards which cover each other.

In all of them, a *step* joins two cards whose ranks fit. Pyramid removes both. Golf, Black Hole and
TriPeaks are *chains*: only the second card is removed, and the next step may start from it.

The cards are numbered: first the layout's, and then the *talon*, which is the waste from its bottom
card followed by the stock from its next one. A position is a bitmask of the cards that are left,
and a *time*: 64 for each redeal so far, plus the number of the card that the stock is turned to.

The search is best-first, and never tries a draw or a redeal by itself. A player may always turn the
stock further, so a position is at least as good as the same one at a later time. Each step is
therefore made at the earliest time that allows it. For the shortest win, it is an A* search.
"""
