"""Plays a trick at a script's table."""

from cardkit import Suit, ace_high
from cardkit.script import Fact, Must, Place, Player

TRICKS = Fact("took {}", 0)
"""How many tricks a player has taken in this hand."""
TAKEN = Place("Taken", "everyone", "away")
"""The cards in the tricks that a player has taken."""


def _follow(suit: Suit) -> Must:
    return Must(f"follow {suit.name.lower()}", lambda card: card.suit is suit)


_FOLLOW = {suit: _follow(suit) for suit in Suit}


async def play_trick(leader: Player, trumps: Suit | None = None) -> Player:
    """Play one trick, in which all must follow suit if they can, and return who takes it."""
    others = leader.others
    taker, best = leader, await leader.play(to=leader.played, prompt="Lead a card.")
    follow = _FOLLOW[best.suit]
    for player in others:
        card = await player.play(follow, to=player.played)
        if ace_high(card) > ace_high(best) if card.suit is best.suit else card.suit is trumps:
            taker, best = player, card
    taker.announce("take the trick", cards=[best])
    taker[TRICKS] += 1
    taken = taker[TAKEN]
    for player in leader, *others:
        player.played.move(to=taken, say="")
    return taker
