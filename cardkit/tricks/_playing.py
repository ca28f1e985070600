"""Plays a hand's tricks at a script's table.

Most of a simulation's time is spent here. So once no one is watching, no more questions are asked:
each card is picked from those that the rules allow, and the tricks are counted at the end.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from cardkit.script import Must, Player
from cardkit.tricks._rules import POINTS, SPENT, TAKEN, TRICKS, Ranking
from cardkit.tricks._trick import Trick
from cardkit.tricks._view import counted

_More = Callable[[Trick[Any, Any]], Iterable[Must[Any]]]


class Tricks:
    """The tricks of one hand. ``more`` gives any rules that depend on the trick so far."""

    def __init__(self, leader: Player[Any], ranking: Ranking, more: _More | None) -> None:
        self._leader, self._ranking, self._more = leader, ranking, more
        self._stage, playing = ranking.opening, leader.table.playing
        self._orders = {player: playing[at:] + playing[:at] for at, player in enumerate(playing)}
        self.played: list[Any] = []  # in order, while anyone is watching

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that play no cards."""
        return tuple(player.seat for player in self._leader.table.players if player.is_out)

    async def play(self) -> None:
        """Play out the hands."""
        round_ = self._leader._round
        # Any cards that were left in front of the players go with the first trick, so it is asked.
        if any(player.played._list for player in self._orders) and self._leader.hand:
            await self._ask_for_one()
        while self._leader.hand and not round_.nobody:
            await self._ask_for_one()
        if round_.nobody and not self._pick_the_rest(*round_.nobody):
            await self._leader.choose("", ["stop"])  # no more moves may be made, so it waits here

    async def _ask_for_one(self) -> None:
        players, musts, cards = self._orders[self._leader], self._stage.leading, list[Any]()
        for player in players:
            musts = self._with_more(musts, self._leader, cards)
            prompt = "" if cards else "Lead a card."
            cards.append(await player.play(*musts, to=player.played, prompt=prompt))
            musts = self._stage.following[cards[0]]
        best = max(cards, key=self._ranking.strengths[cards[0]].__getitem__)
        self._leader, self._stage = players[cards.index(best)], self._stage.after(cards)
        self.played += cards
        _take(self._leader, dict(zip(players, cards, strict=True)), self._ranking.points)

    def _pick_the_rest(self, turns: Iterator[int], pick: Callable[[int, int, int], int]) -> bool:
        """Play all the tricks that are left, and say whether there were enough turns for that."""
        leader, stage, orders, more = self._leader, self._stage, self._orders, self._more
        strengths, has_copies = self._ranking.strengths, leader._round.kit.has_copies
        hands = {player: player.hand._look() for player in orders}
        won: dict[Player[Any], list[Any]] = {player: [] for player in orders}
        while hands[leader]:
            first, musts, highest = leader, stage.leading, -1
            cards: list[Any] = []
            for player in orders[first]:
                if (made := next(turns, None)) is None:
                    return False
                hand = options = hands[player]
                for must in self._with_more(musts, first, cards) if more else musts:
                    options = [*filter(must.allows, options)] or options
                count = len(options := [*dict.fromkeys(options)] if has_copies else options)
                hand.remove(card := options[pick(player.seat, made, count) if count > 1 else 0])
                if not cards:
                    musts, strength_of = stage.following[card], strengths[card]
                if (strength := strength_of[card]) > highest:
                    leader, highest = player, strength
                cards.append(card)
            stage = stage.after(cards) if stage.may_end else stage
            won[leader] += cards
        for player, cards in won.items():
            if cards:
                _take_unwatched(player, cards, len(cards) // len(won), self._ranking.points)
        return True

    def _with_more(self, musts: Sequence[Any], leader: Player[Any], cards: Any) -> Sequence[Any]:
        if self._more is None:
            return musts
        return *musts, *self._more(self._ranking.trick(leader.seat, cards, self.out))


def _take(taker: Player[Any], plays: dict[Player[Any], Any], worth: dict[Any, int]) -> None:
    points, spent = sum([worth.get(card, 0) for card in plays.values()]), taker.table[SPENT]
    cost = f", with {counted(points, 'point')}" if points else ""
    taker.announce(f"take the trick{cost}", cards=[plays[taker]])
    taker[TRICKS] += 1
    if points:
        taker[POINTS] += points
    for player, card in plays.items():
        (taker[TAKEN] if card in worth else spent).gather(player.played)


def _take_unwatched(taker: Player[Any], won: list[Any], tricks: int, worth: dict[Any, int]) -> None:
    facts, seat = taker._round.facts, taker.seat
    facts[TRICKS, seat] = facts.get((TRICKS, seat), 0) + tricks
    if worth and (counting := [*filter(worth.__contains__, won)]):
        facts[POINTS, seat] = facts.get((POINTS, seat), 0) + sum(map(worth.__getitem__, counting))
        taker._round.place(TAKEN, seat)._list += counting
