"""Plays a hand's tricks at a script's table.

Most of a simulation's time is spent here. So where no one is watching, no question is asked: a
card is picked from those that the rules allow, and goes straight to where it ends up.
"""

from collections.abc import Callable, Iterable
from typing import Any

from cardkit.script import Must, Player
from cardkit.tricks._rules import POINTS, SPENT, TAKEN, TRICKS, Ranking
from cardkit.tricks._trick import Trick
from cardkit.tricks._view import counted


async def play_tricks(
    leader: Player[Any],
    ranking: Ranking,
    more: Callable[[Trick[Any, Any]], Iterable[Must[Any]]] | None,
) -> list[Any]:
    """Play out the hands, and return all the cards in the order that they were played.

    ``more`` gives any rules that depend on the trick so far.
    """
    table, stage, played = leader.table, ranking.opening, list[Any]()
    playing, round_, nobody = table.playing, table._round, None
    out = tuple([player.seat for player in table.players if player not in playing])
    orders = {player: playing[at:] + playing[:at] for at, player in enumerate(playing)}
    hands, has_copies = [player.hand._look() for player in table.players], round_.kit.has_copies
    for _ in range(len(leader.hand)):
        players, musts, nobody = orders[leader], stage.leading, nobody or round_.nobody()
        cards: list[Any] = []
        for player in players:
            if more:
                musts = (*musts, *more(ranking.trick(leader.seat, cards, out)))
            if nobody and (made := next(nobody.turns, None)) is not None:
                hand = options = hands[seat := player.seat]
                for must in musts:
                    options = [*filter(must.allows, options)] or options
                count = len(options := [*dict.fromkeys(options)] if has_copies else options)
                hand.remove(card := options[nobody.pick(seat, made, count) if count > 1 else 0])
            else:
                prompt = "" if cards else "Lead a card."
                card = await player.play(*musts, to=player.played, prompt=prompt)
            cards.append(card)
            musts = stage.following[cards[0]]
        played += cards
        best = max(cards, key=ranking.strengths[cards[0]])
        leader, stage = players[cards.index(best)], stage.after(cards)
        if nobody:
            _take_unwatched(leader, cards, ranking.points)
        else:
            _take(leader, dict(zip(players, cards, strict=True)), ranking.points)
    return played


def _take(taker: Player[Any], plays: dict[Player[Any], Any], worth: dict[Any, int]) -> None:
    points, spent = sum([worth.get(card, 0) for card in plays.values()]), taker.table[SPENT]
    cost = f", with {counted(points, 'point')}" if points else ""
    taker.announce(f"take the trick{cost}", cards=[plays[taker]])
    taker[TRICKS] += 1
    if points:
        taker[POINTS] += points
    for player, card in plays.items():
        (taker[TAKEN] if card in worth else spent).gather(player.played)


def _take_unwatched(taker: Player[Any], cards: list[Any], worth: dict[Any, int]) -> None:
    facts, tricks, points = taker._round.facts, (TRICKS, taker.seat), (POINTS, taker.seat)
    facts[tricks] = facts.get(tricks, 0) + 1
    if worth and (counting := [*filter(worth.__contains__, cards)]):
        facts[points] = facts.get(points, 0) + sum(map(worth.__getitem__, counting))
        taker._round.place(TAKEN, taker.seat)._list += counting
