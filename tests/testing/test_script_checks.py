"""Each fault of a script is found and placed at its line, and the mended script passes."""

import inspect
import random

import attrs
import pytest

from cardkit import Suit
from cardkit.script import Must, Script
from cardkit.testing import ConformanceError, check_game
from cardkit.testing import _trial as rule

pytestmark = pytest.mark.filterwarnings("ignore:another process could not", "ignore:coroutine")


def is_heart(card):
    return card.suit is Suit.HEARTS


def script(rules):
    async def play(self, table):
        table.deal(2)
        await rules(table, *table.players)
        for me in table.players:
            await me.choose("Finish.", ["finish"])

    return attrs.frozen(type("Toy", (Script,), {"name": "toy", "players": 2, "play": play}))()


async def lead(table, me):
    await me.play(to=table.discards)


async def forgets_to_await(table, me, them):
    lead(table, me)  # here


async def awaits(table, me, them):
    await lead(table, me)


async def uses_outside_chance(table, me, them):
    me.score(random.getrandbits(40))  # here


async def asks_only_a_holder(table, me, them):
    if any(map(is_heart, them.hand)):
        await them.choose("Block?", ["block", "allow"])  # here


async def says_who_holds_it(table, me, them):
    if them.hand.has(is_heart):
        await them.choose("Block?", ["block", "allow"])


async def always_asks(table, me, them):
    await them.play(Must("show a heart", is_heart), word="show", may="allow")


async def has_a_rule_about_hidden_cards(table, me, them):
    wanted = {card.suit for card in me.hand if card.suit is min(me.hand, key=str).suit}
    others = Must("keep your lowest card's suit", lambda card: card.suit not in wanted)
    await me.play(others, to=table.discards)  # here


async def offers_a_hidden_card(table, me, them):
    await me.choose("Guess.", [f"guess {them.hand.top.suit.name}", "pass"])  # here


async def tells_of_hidden_cards(table, me, them):
    them.announce(f"hear of {' '.join(map(str, [*table.stock][:6]))}")  # here


async def forgets_to_await_at_the_end(table, me, them):
    await me.choose("Go?", ["go"])
    lead(table, me)  # here
    table.end()


async def announces_a_hidden_card(table, me, them):
    await me.choose("Peek?", ["peek"])
    me.announce(f"see {them.hand.top}")  # here
    table.end()


async def announces_a_shown_card(table, me, them):
    await me.choose("Peek?", ["peek"])
    them.hand.show()
    me.announce(f"see {them.hand.top}, and not AS")


FAULTS = {
    forgets_to_await_at_the_end: rule.RUNS,
    announces_a_hidden_card: rule.TOLD,
    forgets_to_await: rule.RUNS,
    uses_outside_chance: rule.REPEATABLE,
    asks_only_a_holder: rule.SECRET_TURN,
    has_a_rule_about_hidden_cards: rule.KNOWLEDGE_IS_FAIR,
    offers_a_hidden_card: rule.SECRET_MOVES,
    tells_of_hidden_cards: rule.SAMPLES,
}


@pytest.mark.parametrize("rules", FAULTS)
def test_a_fault_is_named_with_its_line(rules):
    lines, first = inspect.getsourcelines(rules)
    [line] = [number for number, text in enumerate(lines, first) if "# here" in text]
    with pytest.raises(ConformanceError, match=f"script_checks.py, line {line}:") as failure:
        check_game(script(rules))
    assert failure.value.rule == FAULTS[rules]


@pytest.mark.parametrize("rules", [awaits, says_who_holds_it, always_asks, announces_a_shown_card])
def test_a_sound_script_passes(rules):
    assert check_game(script(rules)) is None
