"""The rules of Cheat."""

import math
from collections.abc import Sequence
from types import MappingProxyType

import attrs
from attrs.validators import ge, in_

from cardkit import Group, PlayingCard, Rank
from cardkit.games.cheat._bots import careful, expert
from cardkit.games.cheat._view import (
    CHALLENGE,
    CLAIM,
    CLAIMS,
    LAID,
    Challenge,
    CheatView,
    Move,
    in_words,
)
from cardkit.script import Place, Player, Script, Tabletop

_ANSWERS = "accept", "cheat"
_TAKEN = Place("Taken", look="hand")  # it sorts the pile, so that no order shows who laid which
_LIMIT = {"label": "Most claims", "advanced": True}


@attrs.frozen(kw_only=True)
class Cheat(Script[PlayingCard, Move, CheatView]):
    """Get rid of your cards by saying what they are, truly or not.

    All the cards are dealt. The first player must lay aces, the next twos, and so on round, with
    aces again after kings. On your turn, lay one to four cards face down, as that many of the rank
    that is due. They may be any cards at all.

    Everyone else then accepts your claim or calls cheat, all at once. The first call to your left
    counts, and your cards are shown. If you lied, you take the whole pile. If not, the caller does.

    You win when your last cards stand. If the game reaches its limit of claims first, the fewest
    cards win.
    """

    players: int = attrs.field(default=4, validator=in_(range(3, 7)))
    """How many play."""
    max_claims: int = attrs.field(default=200, validator=ge(1), metadata=_LIMIT)
    """After this many claims the game ends, and the fewest cards win."""

    name, aim, lowest_wins, view_class = "cheat", "win", True, CheatView
    bots, usual_bot = MappingProxyType({"careful": careful, "expert": expert}), "careful"

    async def play(self, table: Tabletop) -> None:
        table.deal()

    async def turn(self, table: Tabletop, me: Player) -> None:
        due = Rank(table[CLAIMS] % 13 + 1)

        def say(cards: Sequence[PlayingCard]) -> str:
            return f"lay {{cards}}, and claim(s) {in_words(due, len(cards))}"

        prompt = f"Lay one to four cards as {in_words(due)}."
        cards = await me.play_several(1, 4, to=me[CLAIM], word="lay", prompt=prompt, say=say)
        me[CLAIM].claim(lambda card: card.rank is due)
        prompt = f"{me} claims {in_words(due, len(cards))}. Accept, or call cheat?"
        calls = [p.choose(prompt, _ANSWERS, may="accept", say="call cheat") for p in me.others]
        if call := await table.first_of(calls, secret=True):
            _challenge(table, me, call[0], due)
        else:
            me[CLAIM].move_all(to=me[LAID], say="go unchallenged")
        table[CLAIMS] += 1
        if not me.hand or table[CLAIMS] >= self.max_claims:
            _end(table, me)

    def prospects(self, table: Tabletop, hand_is_over: bool) -> Sequence[float] | None:
        """Once the pile is taken, guess each seat's chance of winning from the cards it holds."""
        if hand_is_over or not table[CLAIMS] or any(me[LAID] for me in table.players):
            return None
        weights = [1 / len(me.hand) for me in table.players]
        return [weight / math.fsum(weights) for weight in weights]

    def order(self, card: PlayingCard) -> tuple[int, str]:
        return card.value, card.suit.value

    def all_possible_moves(self) -> Sequence[Move]:
        return _ANSWERS + Group.any_of("lay", self.deck(), 1, 4)


def _challenge(table: Tabletop, me: Player, caller: Player, due: Rank) -> None:
    shown, parts = tuple(me[CLAIM]), [player[LAID] for player in table.players]
    false, taken = [card for card in shown if card.rank is not due], sum(map(len, [shown, *parts]))
    table[CHALLENGE] = Challenge(table[CLAIMS] + 1, me.seat, caller.seat, due, shown, taken)
    me[CLAIM].show()
    table.announce("It was a lie!" if false else "It was true.", cards=false)
    taker = me if false else caller
    taker.announce(f"take {taken} cards" if taken > 1 else "take the card", wait=[me, caller])
    table[_TAKEN].gather(*parts, me[CLAIM])
    taker.hand.gather(table[_TAKEN])


def _end(table: Tabletop, me: Player) -> None:
    if me.hand:
        table.announce("That was the last claim, so the fewest cards win.")
    else:
        me.announce("get rid of every card")
    for player in table.players:
        player.score(len(player.hand), say="")
    fewest = min(player.total for player in table.players)
    table.end(*[player for player in table.players if player.total == fewest])
