"""The rules of no-limit Texas hold'em."""

from collections.abc import Sequence
from types import MappingProxyType

import attrs

from cardkit import Amount, OptionError, PlayingCard
from cardkit.script import Player, Script, Tabletop
from texas_holdem.bot import honest
from texas_holdem.hands import best_five, in_words, place
from texas_holdem.view import BET, BOARD, CHIPS, PAID, HoldemView

SMALL_BLIND, BIG_BLIND = 1, 2
MOST_CHIPS = 10_000  # in a stack, since every size of raise is a move

Move = Amount | str  # a raise, or "fold", "check" or "call"


def from_the_left_of(player: Player) -> list[Player]:
    """Return the players who are in the hand, starting from the left of that one."""
    return player.others if player.is_out else [*player.others, player]


def bet_up_to(me: Player, total: int) -> None:
    """Bring a player's bet in this round up to that total, or go all in if the chips run out."""
    more = min(total - me[BET], me[CHIPS])
    me[CHIPS] -= more
    me[BET] += more
    me[PAID] += more


async def bet(table: Tabletop, after: Player) -> None:
    """Play a round of betting, which starts on a player's left."""
    to_match, full_raise, acted = max(me[BET] for me in table.players), BIG_BLIND, set[Player]()
    while len(table.playing) > 1:
        bettors = [me for me in from_the_left_of(after) if me[CHIPS]]
        due = (me for me in bettors if me[BET] < to_match or (me not in acted and bettors[1:]))
        if (me := next(due, None)) is None:
            break
        move = await ask(me, to_match, full_raise, has_acted=me in acted)
        if isinstance(move, Amount):
            to_match, full_raise = move.value, max(full_raise, move.value - to_match)
        if move == "fold":
            me.drop_out("folded")
        else:
            bet_up_to(me, to_match)
        acted.add(after := me)
    for player in table.players:
        player[BET] = 0


async def ask(me: Player, to_match: int, full_raise: int, *, has_acted: bool) -> Move:
    """Ask a player to fold, check, call or raise."""
    all_in, to_call = me[BET] + me[CHIPS], min(to_match - me[BET], me[CHIPS])
    moves: list[Move] = ["call", "fold"] if to_call else ["check"]
    free = "there is no bet to call, so you may check for free"
    reasons = {"check": f"there is a bet of {to_match} to call", "call": free, "fold": free}
    if all_in <= to_match:
        reasons["raise"] = "calling takes all your chips"
    elif has_acted and to_match - me[BET] < full_raise:
        reasons["raise"] = "an all-in that is less than a full raise does not reopen the betting"
    elif all(other[BET] + other[CHIPS] <= to_match for other in me.others):
        reasons["raise"] = "no one has the chips to call a raise"
    else:
        moves += Amount.range("raise", min(to_match + full_raise, all_in), all_in)
    prompt = f"It costs {to_call} to call." if to_call else "Check, or raise."
    question = me.choose(prompt, moves, say=lambda move: str(move).replace(" ", " to "))
    return await question.refusing(reasons)


def pay_the_pots(table: Tabletop) -> None:
    """Show the hands, unless all but one have folded, and pay each pot to the best of them."""
    players, paid = from_the_left_of(table.dealer), {me: me[PAID] for me in table.players}
    fives = {me: best_five([*me.hand, *table[BOARD]]) for me in players if players[1:]}
    for me in fives:
        me.hand.show()
    called = sorted(paid.values())[-2]  # any more than this goes back to whoever bet it
    pots: dict[tuple[Player, ...], int] = {}  # by their winners; each all-in ends one
    for level in sorted({min(paid[me], called) for me in players}):
        places = {me: place(fives[me]) if fives else 0 for me in players if paid[me] >= level}
        winners = tuple(me for me in places if places[me] == min(places.values()))
        more = sum(min(chips, level) for chips in paid.values()) - sum(pots.values())
        pots[winners] = pots.get(winners, 0) + more
    for me, chips in paid.items():
        me.score(-min(chips, called), say="")
        me[CHIPS] += max(0, chips - called)
    names = ["main pot", *["side pot"] * 5] if len(pots) > 1 else ["pot"]
    for name, (winners, pot) in zip(names, pots.items(), strict=False):
        for at, me in enumerate(winners):
            won = pot // len(winners) + (0 if at else pot % len(winners))
            what = f"{won} of the {name}" if winners[1:] else f"the {name} of {won}"
            how = (
                f" with {in_words(fives[me], fives.values())}" if fives else ", as the rest folded"
            )
            me[CHIPS] += won
            cards = fives[me] if fives and name != "side pot" else ()
            me.score(won, say=f"win {what}{how}", cards=cards)


@attrs.frozen(kw_only=True)
class Holdem(Script[PlayingCard, Move, HoldemView]):
    """Win chips at no-limit Texas hold'em.

    The two players to the left of the dealer post blinds of 1 and 2 chips. With only two players,
    the dealer posts the small blind. Everyone gets two private cards, and there is a round of
    betting. Then come three shared cards (the flop), a fourth (the turn) and a fifth (the river),
    each with another round of betting.

    Facing a bet, you may fold, call or raise. Otherwise you may check or raise. "raise 20" makes
    your whole bet in this round 20. A raise must add at least as much as the last one did, and at
    least 2, unless it takes all your chips. An all-in that is less than a full raise does not let
    those who have already acted raise again.

    If all but one fold, that player takes the pot. Otherwise the best five cards from each
    player's two and the shared five win. From best to worst, the hands are: straight flush, four of
    a kind, full house, flush, straight, three of a kind, two pair, a pair, and high card. A player
    who is all in can win from each opponent only as much as they paid themselves.

    The deal then passes to the left. Your score is the chips that you have won.
    """

    stacks: tuple[int, ...] = attrs.field(
        default=(200, 200, 200, 200),
        converter=tuple,
        metadata={
            "label": "Players",
            "labels": {(200,) * n: f"{n}, with 200 chips each" for n in range(2, 7)},
        },
    )
    """The chips that each player starts with, for two to six players."""
    hands: int = attrs.field(default=1, validator=attrs.validators.ge(1), metadata={"start": 20})
    """How many hands are played, unless one player wins all the chips first."""

    name = "holdem"
    proper_title = "Texas Hold'em"
    bots = MappingProxyType({"honest": honest})
    usual_bot = "honest"
    view_class = HoldemView

    def __attrs_post_init__(self) -> None:
        if not 2 <= len(self.stacks) <= 6:
            raise OptionError(f"stacks must be for 2 to 6 seats, not {len(self.stacks)}")
        for chips in self.stacks:
            if type(chips) is not int or not 1 <= chips <= MOST_CHIPS:
                raise OptionError(f"stacks must each be 1 to {MOST_CHIPS} chips, not {chips!r}")

    @property
    def players(self) -> int:
        return len(self.stacks)

    async def play(self, table: Tabletop) -> None:
        for me in table.players:
            me[CHIPS] = self.stacks[me.seat] + me.total
            if not me[CHIPS]:
                me.drop_out()
        if table.dealer.is_out:
            table.dealer = table.dealer.left
        table.deal(2, to=from_the_left_of(table.dealer))
        small = table.dealer.left if len(table.playing) > 2 else table.dealer
        bet_up_to(small, SMALL_BLIND)
        bet_up_to(small.left, BIG_BLIND)
        await bet(table, after=small.left)
        for count in 3, 1, 1:
            if len(table.playing) > 1:
                table.stock.move(count, to=table[BOARD])
                await bet(table, after=table.dealer)
        pay_the_pots(table)

    def is_over(self, totals: Sequence[int], hands_played: int) -> bool:
        left = sum(total > -stack for total, stack in zip(totals, self.stacks, strict=True))
        return left == 1 or hands_played == self.hands

    def all_possible_moves(self) -> list[Move]:
        most = max(self.stacks) if self.hands == 1 else sum(self.stacks)
        return ["fold", "check", "call", *Amount.range("raise", 1, most)]
