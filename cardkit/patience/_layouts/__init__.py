"""The rules of the patiences that are won by clearing a layout of cards which cover each other.

``layout`` has what they all share. In ``chains`` (Golf, Black Hole and TriPeaks), a card is cleared
by playing it one rank up or down. In ``pairs`` (Pyramid), two cards that make 13 go together.
"""
