"""Oh Hell: take exactly as many tricks as you bid."""

from collections.abc import Iterator, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

import attrs

from cardkit import Amount, PlayingCard, Scene, Suit, Turn, ace_high
from cardkit.games._to_a_bid import to_lose, to_win
from cardkit.games._words import counted
from cardkit.script import Fact, Move, Must, Place, Tabletop
from cardkit.tricks import TRICKS, TRUMPS, Expert, TrickGame, TrickView

__all__ = ["OhHell", "OhHellView"]

BID, SIZE = Fact("bid {}", -1), Fact("Size", 0, shown=False)
_TURNED, _UNDEALT = Place("Trumps", "everyone"), Place("Undealt", look="away")
_AVERAGE = 0.28  # about what `worth` gives for a card, over the whole deck


class OhHellView(TrickView[PlayingCard]):
    """All that one seat at Oh Hell may know."""

    @property
    def bids(self) -> tuple[int | None, ...]:
        """Each seat's bid, or ``None`` until it is made."""
        return tuple(None if bid < 0 else bid for bid in self.of_each_seat(BID))

    def draw_facts(self, scene: Scene) -> None:
        """Write the facts, and how the bids compare with the tricks that there are to take."""
        super().draw_facts(scene)
        if bids := [bid for bid in self.bids if bid is not None]:
            scene.caption(f"The bids come to {sum(bids)}, for {counted(self[SIZE], 'trick')}.")


def careful(turn: Turn[Any, OhHellView], /) -> Any:
    """Bid what the hand is worth, try to win until the bid is made, and then try to lose."""
    view = turn.view
    if isinstance(turn.moves[0], Amount):
        own = sum(worth(card, view[TRUMPS]) for card in view.hand)
        others = _AVERAGE * len(view.hand) * (len(view.totals) - 1)
        tricks = len(view.hand) * own / (own + others)
        return min(turn.moves, key=lambda bid: abs(bid.value - tricks))
    play = to_win if view[TRICKS, turn.seat] != view[BID, turn.seat] else to_lose
    return Move("play", play(view, [move.card for move in turn.moves]))


def worth(card: PlayingCard, trumps: Suit) -> float:
    """Guess how many tricks a card is worth, with four players."""
    height = (ace_high(card) - 2) / 12
    return 0.35 + 0.65 * height**2 if card.suit is trumps else 0.75 * height**5


def read_bids(view: OhHellView) -> Iterator[tuple[int, Any, float, float]]:
    """Tell ``expert`` what each bid suggests that a hand is worth."""
    size, others = view[SIZE], _AVERAGE * view[SIZE] * (len(view.totals) - 1)
    for seat in range(len(view.totals)):
        tricks = view[BID, seat] - 0.6, view[BID, seat] + 0.6
        least, most = (others * n / max(size - n, 0.1) for n in tricks)
        yield seat, partial(worth, trumps=view[TRUMPS]), least, most


@attrs.frozen(kw_only=True)
class OhHell(TrickGame[PlayingCard, Any, OhHellView]):
    """Take exactly as many tricks as you bid.

    The first hand has ten cards each, or as many as the deck allows. Each later hand has one fewer,
    down to one card, and then the hands grow again. After the deal the next card is turned up, and
    its suit is trumps.

    Starting at the dealer's left, each player bids a number of tricks, which may be 0. The dealer
    bids last, and may not make the bids add up to the number of tricks in the hand.

    The player on the dealer's left leads. Follow suit if you can. The highest trump takes the
    trick, or else the highest card of the suit led, and its player leads to the next. Aces are
    high.

    You score 1 for each trick, and 10 more for taking exactly your bid. The highest total after the
    last hand wins.
    """

    players: int = attrs.field(default=4, validator=attrs.validators.in_(range(3, 8)))
    """How many people play, from 3 to 7."""
    sizes: tuple[int, ...] = attrs.field(default=(), converter=tuple, metadata={"label": "Cards"})
    """The cards that each player is dealt in each hand. With none, they go down and up again."""

    name = "oh-hell"
    view_class = OhHellView
    bots = MappingProxyType({"careful": careful, "expert": Expert(advice=read_bids)})
    usual_bot = "careful"

    def __attrs_post_init__(self) -> None:
        if wrong := [size for size in self.sizes if not 1 <= size <= 51 // self.players]:
            raise ValueError(f"a hand must have 1 to {51 // self.players} cards, not {wrong[0]}")

    @property
    def hands(self) -> int:  # type: ignore[override]
        """How many hands are played."""
        return len(self._sizes)

    @property
    def _sizes(self) -> Sequence[int]:
        most = min(10, 51 // self.players)
        return self.sizes or [*range(most, 1, -1), *range(1, most + 1)]

    async def set_up(self, table: Tabletop) -> None:
        table[SIZE] = size = self._sizes[table.hands_played]
        table.deal(size)
        table[TRUMPS] = table.stock.move(to=table[_TURNED])[0].suit
        table[_UNDEALT].gather(table.stock)
        dealer, prompt, bids = table.dealer, "How many tricks will you take?", range(size + 1)
        for me in dealer.others:
            me[BID] = await me.pick(prompt, bids, word="bid")
        left = size - sum(me[BID] for me in dealer.others)
        must = Must[int](f"not bid {left}, as the dealer", lambda bid: bid != left)
        dealer[BID] = await dealer.pick(prompt, bids, must, word="bid")

    def score(self, table: Tabletop) -> None:
        for me in table.players:
            reason = counted(me[TRICKS], "trick") + (", as bid" if me[TRICKS] == me[BID] else "")
            me.score(me[TRICKS] + 10 * (me[TRICKS] == me[BID]), reason)
