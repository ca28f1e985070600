"""The rules of Gin Rummy."""

from collections.abc import Sequence
from types import MappingProxyType

import attrs
from attrs.validators import ge, instance_of

from cardkit import PlayingCard
from cardkit.games.gin_rummy._bots import careful, expert
from cardkit.games.gin_rummy._melds import PLACES, deadwood_without, lay_down
from cardkit.games.gin_rummy._view import (
    KNOCKED,
    LEFT_IN_STOCK,
    MOST_TO_KNOCK,
    MOST_TURNS,
    Discard,
    GinRummyView,
    Knock,
    Move,
)
from cardkit.script import Player, Question, Script, Tabletop

BONUS = 25  # for gin, or for an undercut
_TARGETS = {"label": "Play to", "labels": {1: "One hand", 50: "50 points", 100: "100 points"}}


@attrs.frozen(kw_only=True)
class GinRummy(Script[PlayingCard, Move, GinRummyView]):
    """Make sets and runs, and knock when little else is left.

    Two players get ten cards each, and the next card starts the discards. A meld is three or four
    cards of a rank, or a run of three or more in a suit, with aces low. Your other cards are
    deadwood: an ace counts 1, a court card 10, and the rest their numbers.

    On your turn, take the top discard or draw from the stock, and then discard a card, but not one
    that you have just taken. At the start, the non-dealer and then the dealer may only take or
    pass. If both pass, the non-dealer draws.

    If your discard leaves 10 or less deadwood, you may knock with it, which ends the hand. The
    melds are made for you. Your opponent may lay off cards on your melds, unless you have gin,
    which is no deadwood at all. You score the difference in deadwood, and 25 more for gin. But if
    you lack gin, and your opponent has no more deadwood than you, that is an undercut: they score
    the difference and 25.

    No one scores if a discard leaves two cards in the stock, or ends the hand's 100th turn. The
    deal alternates. The first to reach the target, which is usually 100 points, wins.
    """

    target: int = attrs.field(default=100, validator=[instance_of(int), ge(1)], metadata=_TARGETS)
    """The points that win the match. With 1, the first hand that scores ends it."""
    oklahoma: bool = False
    """Whether the value of the first discard, in place of 10, is the most deadwood for a knock."""

    name, players, aim, view_class = "gin-rummy", 2, "lead", GinRummyView
    bots, usual_bot = MappingProxyType({"careful": careful, "expert": expert}), "careful"

    async def play(self, table: Tabletop) -> None:
        table.deal(10)
        [first] = table.stock.move(to=table.discards, say="")
        table[MOST_TO_KNOCK] = min(first.value, 10) if self.oklahoma else 10
        for me in table.dealer.left, table.dealer:
            if (way := await _take_or(me, "pass")) == "take":
                break
        else:
            me, why = me.left, f"you have both passed {first}, so you must draw"
            way = await me.choose("Draw from the stock.", ["draw"], say="").refusing({"take": why})
        for turn in range(MOST_TURNS):
            way = await _take_or(me := me.left, "draw") if turn else way
            [card] = me.draw(source=table.discards if way == "take" else table.stock)
            if await _discard(me, keeping=card if way == "take" else None):
                return _score(me, me.left)
            if len(table.stock) == LEFT_IN_STOCK:
                return table.announce("The stock is down to two cards, so no one scores.")
        return table.announce("The turns are up, so no one scores.")

    def order(self, card: PlayingCard) -> tuple[int, int]:
        return PLACES[card]

    def all_possible_moves(self) -> Sequence[Move]:
        return ["take", "draw", "pass", *map(Discard, self.deck()), *map(Knock, self.deck())]


def _take_or(me: Player, other: str) -> Question[str]:
    offer = f"{me.table.discards.top}, or {'draw from the stock' if other == 'draw' else other}"
    asked = me.choose(f"Take {offer}.", ["take", other], say=lambda way: way * (way == "pass"))
    return asked.refusing(
        dict.fromkeys(["draw", "pass", "discard", "knock"], f"first take {offer}")
    )


async def _discard(me: Player, keeping: PlayingCard | None) -> bool:
    """Have a player discard, and return whether that was a knock."""
    most, deadwood = me.table[MOST_TO_KNOCK], deadwood_without(me.hand)
    knocks = [card for card in deadwood if deadwood[card] <= most and card != keeping]

    def ways(card: PlayingCard) -> dict[Move, bool]:
        moves: dict[Move, bool] = {Discard(card): False} if card != keeping else {}
        return moves | {Knock(card): True} if card in knocks else moves

    has_gin = any(not deadwood[card] for card in knocks)
    ending = ", or go gin." if has_gin else ", or knock with it." if knocks else "."
    prompt, to = f"Discard one card{ending}", me.table.discards
    asked = me.play(ways=ways, to=to, word="discard", prompt=prompt, say="discard {cards}")
    needs = f"deadwood, and a knock needs {most} or less"
    why = {f"knock {card}": f"that leaves {n} {needs}" for card, n in deadwood.items() if n > most}
    why |= dict.fromkeys(["take", "draw"], "name a card to discard")
    kept = f"you have just taken {keeping}, so you must keep it for this turn"
    return await asked.refusing(why | {f"discard {keeping}": kept, f"knock {keeping}": kept})


def _score(me: Player, other: Player) -> None:
    ours, theirs = lay_down(me.hand, other.hand)
    for player in me, other:
        player.hand.show(say="")
    me[KNOCKED] = "knocked" if ours.deadwood else "gin"
    me.announce(f"knock with {ours.deadwood} deadwood" if ours.deadwood else "go gin!")
    for meld, added in zip(ours.melds, theirs.laid_off, strict=False):
        if added:
            other.announce(f"lay off {' '.join(map(str, added))} on {' '.join(map(str, meld))}")
    other.announce(f"have {theirs.deadwood} deadwood")
    lead = theirs.deadwood - ours.deadwood
    if not ours.deadwood:
        me.score(lead + BONUS, say=f"score {lead + BONUS}: {lead} + {BONUS} for gin")
    elif lead > 0:
        me.score(lead, "the difference")
    else:
        other.score(BONUS - lead, say=f"score {BONUS - lead}: {-lead} + {BONUS} for the undercut")
