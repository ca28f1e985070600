"""The rules of Euchre."""

from functools import lru_cache
from types import MappingProxyType

import attrs

from cardkit import Deck, PlayingCard, Suit
from cardkit.games.euchre._cards import CARDS, Call, Discard, EuchreTrick, Move, Play
from cardkit.games.euchre._careful import careful, read_bids
from cardkit.games.euchre._view import CALLED, DISCARD, LAST_CALLER, PASSES, TURNED, EuchreView
from cardkit.script import Place, Tabletop
from cardkit.tricks import TRICKS, TRUMPS, Expert, TrickGame

_UP, _KITTY = Place("Turned up", "everyone", "away"), Place("Kitty", look="away")
_CALLS = [Call(suit, alone) for suit in Suit for alone in (False, True)]
_TARGETS = {"label": "Play to", "labels": {1: "One hand", 5: "5 points", 10: "10 points"}}


@attrs.frozen(kw_only=True)
class Euchre(TrickGame[PlayingCard, Move, EuchreView]):
    """Choose trumps, and take three tricks of five with your partner.

    Seats 0 and 2 play against seats 1 and 3, with the 24 cards from nine to ace. Everyone gets five
    cards, and the next is turned up. Starting at the dealer's left, each player may pass, or call
    that card's suit as trumps. After a call, the dealer takes the card and discards another. If all
    pass, the card is turned down, and each in turn may call another suit. The dealer may not pass
    again. A caller may go alone, and then the caller's partner plays no cards.

    The first player to the dealer's left leads. Follow suit if you can. The highest trump takes the
    trick, or else the highest card of the suit led, and its player leads to the next. The jack of
    trumps is the highest trump. The other jack of that colour is next, and counts as a trump, also
    for following suit. Otherwise aces are high.

    The callers score 1 for three or four tricks, 2 for all five, and 4 for all five alone. If they
    take fewer than three, the other side scores 2. The deal then passes to the left. The first side
    to reach the target, which is usually 10 points, wins.
    """

    target: int = attrs.field(default=10, validator=attrs.validators.ge(1), metadata=_TARGETS)
    """The points that win the match, so 1 is a single hand."""
    stick_the_dealer: bool = True
    """Whether the dealer must call when all have passed twice. If not, the next player deals."""

    name = "euchre"
    players = 4
    teams = (0, 2), (1, 3)
    aim = "lead"
    view_class = EuchreView
    bots = MappingProxyType({"careful": careful, "expert": Expert(advice=read_bids)})
    usual_bot = "careful"

    def deck(self) -> Deck[PlayingCard]:
        return Deck(CARDS)

    async def set_up(self, table: Tabletop) -> None:
        table.deal(5)
        table[TURNED] = turned = table.stock.move(to=table[_UP])[0]
        dealer, call = table.dealer, await self._bidding(table, turned)
        table[_KITTY].gather(table.stock)
        caller = table.players[(dealer.seat + 1 + table[PASSES]) % 4]
        table[TRUMPS], caller[CALLED] = call.suit, str(call).removeprefix("call ")
        table.sort_hands(_orders(self, call.suit).__getitem__)
        if call.alone:
            caller.others[1].drop_out("sits out")
        if table[PASSES] < 4:
            prompt = f"Discard one card, to make room for {turned}."
            say = f"take {turned} and discard(s) {{cards}}"
            await dealer.play(to=dealer[DISCARD], word="discard", prompt=prompt, say=say)
            dealer.hand.gather(table[_UP])

    async def _bidding(self, table: Tabletop, turned: PlayingCard) -> Call:  # noqa: RET503
        suit, players = turned.suit.name.lower(), [*table.dealer.others, table.dealer]
        prompt = f"Make {suit} trumps? That would give {turned} to {table.dealer}."
        why = {"call": f"pass, or call {suit}, which is the suit of the turned card"}
        for passes, me in enumerate(players * 2):
            bids = ["pass", *(c for c in _CALLS if (c.suit is turned.suit) == (passes < 4))]
            if passes == 4:
                table.announce(f"{turned} is turned down.")
                prompt = f"Make a suit trumps? It cannot be {suit}."
                why = {f"call {suit}": f"{suit} were turned down", "pass": "the dealer must call"}
            if passes == 7 and self.stick_the_dealer:
                prompt, bids = f"As dealer, you must make a suit trumps, but not {suit}.", bids[1:]
            if isinstance(bid := await me.choose(prompt, bids).refusing(why), Call):
                return bid
            table[PASSES] += 1
        table.announce("No one calls, so the deal passes on.")
        table.end_hand()

    def suit_in_play(self, card: PlayingCard, trumps: Suit | None) -> Suit:
        return EuchreTrick(0, trumps=trumps).suit_in_play(card)

    def rank_in_play(self, card: PlayingCard, trumps: Suit | None) -> int:
        return EuchreTrick(0, trumps=trumps).rank_in_play(card)

    def score(self, table: Tabletop) -> None:
        caller = next(me for me in table.players if me[CALLED])
        table[LAST_CALLER], taken = caller.seat, caller.side.sum(TRICKS)
        if taken < 3:
            caller.announce("fail to make the call")
            table.players[caller.seat - 1].score(2, f"{5 - taken} tricks")
        else:
            caller.score(1 if taken < 5 else 2 if len(table.playing) == 4 else 4, f"{taken} tricks")

    def prospects(self, table: Tabletop, hand_is_over: bool) -> list[int]:
        """Count no points past the target, so that a bot goes alone only if it needs to."""
        ours, theirs = (min(side.total, max(self.target, 4)) for side in table.sides)
        return [ours - theirs, theirs - ours] * 2

    def order(self, card: PlayingCard, trumps: Suit | None = None) -> tuple[int, int]:
        return "CDSH".index(self.suit_in_play(card, trumps).value), self.rank_in_play(card, trumps)

    def move(self, word: str, card: PlayingCard) -> Move:
        return Discard(card) if word == "discard" else Play(card)


@lru_cache(maxsize=64, typed=True)
def _orders(game: Euchre, trumps: Suit) -> dict[PlayingCard, tuple[int, int]]:
    """Return where each card goes in a hand, once trumps are known."""
    return {card: game.order(card, trumps) for card in game.deck()}
