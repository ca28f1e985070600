"""Plays a hand's tricks at a script's table.

Most of a simulation's time is spent here. So one question is asked again and again. Where no one
is watching, a card goes straight from its hand to where it ends up.
"""

from collections.abc import Callable, Generator, Iterable
from typing import Any

from cardkit.script import Must, Player
from cardkit.script._card_questions import OneCard
from cardkit.tricks._rules import POINTS, SPENT, TAKEN, TRICKS, Ranking
from cardkit.tricks._trick import Trick
from cardkit.tricks._view import counted


class Tricks:
    """Await this to play out the hands. It gives all the cards, in the order that they were played.

    ``more`` gives any rules that depend on the trick so far.
    """

    def __init__(
        self,
        leader: Player[Any],
        ranking: Ranking,
        more: Callable[[Trick[Any, Any]], Iterable[Must[Any]]] | None,
    ) -> None:
        self._leader, self._ranking, self._more = leader, ranking, more

    def __await__(self) -> Generator[Any, Any, list[Any]]:
        leader, ranking, more, played = self._leader, self._ranking, self._more, list[Any]()
        round_, table, rules = leader._round, leader.table, ranking.rules
        hand, playing = leader.hand, table.playing
        out = tuple(player.seat for player in table.players if player not in playing)
        orders = {player: playing[at:] + playing[:at] for at, player in enumerate(playing)}
        ask = OneCard(round_, leader.seat, (), hand, None, "play", None, None, None, "", None)
        for number in range(len(hand)):
            leading, following = ranking.musts_of(rules, not number)
            players, cards, is_quiet = orders[leader], list[Any](), round_.is_unwatched
            ask.musts, ask.prompt = leading, "Lead a card."
            for player in players:
                ask.seat, ask.source, ask.to = player._seat, player._hand, player._played
                if more:
                    musts = following[ranking.suits[cards[0]]] if cards else leading
                    ask.musts = (*musts, *more(ranking.trick(players[0].seat, cards, out)))
                ask.list_moves()
                move = yield ask
                card = ask.cards[ask.moves.index(move)]
                if is_quiet:
                    player._hand._list.remove(card)
                else:
                    ask.carry_out(ask.answer(move))
                if not cards:
                    best, ask.musts, ask.prompt = card, following[ranking.suits[card]], ""
                elif ranking.beats(card, best):
                    best, leader = card, player
                cards.append(card)
            played += cards
            if rules:
                rules = tuple([r for r in rules if not (r.until and any(map(r.until, cards)))])
            self._take(leader, players, cards, best, is_quiet)
        return played

    def _take(
        self, taker: Player[Any], players: list[Any], cards: list[Any], best: Any, is_quiet: bool
    ) -> None:
        round_, worth = taker._round, self._ranking.points
        points = sum([worth.get(card, 0) for card in cards]) if worth else 0
        if is_quiet:
            for fact, more in ((TRICKS, 1), (POINTS, points))[: 1 + bool(points)]:
                round_.facts[fact, taker._seat] = round_.facts.get((fact, taker._seat), 0) + more
            if worth:
                taker[TAKEN]._list += [card for card in cards if card in worth]
            return
        cost = f", with {counted(points, 'point')}" if points else ""
        taker.announce(f"take the trick{cost}", cards=[best])
        taker[TRICKS] += 1
        if points:
            taker[POINTS] += points
        for player, card in zip(players, cards, strict=True):
            (taker[TAKEN] if card in worth else taker.table[SPENT]).gather(player._played)
