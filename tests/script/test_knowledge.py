"""What bots remember, seen through their samples."""

from collections import Counter

import pytest

from cardkit import Deck, Rank, SeededRng, Session, Suit, compare, parse_cards
from cardkit._state.hidden_cards import sampler
from cardkit.script import DISCARDS, HAND, STOCK, Must, Place
from cardkit.script._fitting import dealer_for, fitted
from deck_builder import DECK, Harbour
from draft import Picnic
from go_fish import GoFish
from script_toys import script

LOW = Place("Low")


def held_in_samples(session, seat, *wheres, count=60):
    """Return the cards in some places, in each of a seat's samples."""
    sample, rng = sampler(session.state, seat), SeededRng(1)
    rounds = [sample(rng)._round for _ in range(count)]
    return [Counter(card for at in wheres for card in live.place(*at)) for live in rounds]


def stopping(rules, **more):
    async def play(table):
        await rules(table, *table.players)
        await table.players[0].choose("Done?", ["stop"])

    return Session(script(play, **more), deck=more.get("deck") or Deck.standard(), seed=1)


def test_a_broken_rule_shows_a_void_and_an_obeyed_one_shows_nothing():
    async def rules(table, me, them):
        table.deal(4)
        for suit in Suit.HEARTS, Suit.CLUBS:
            await them.play(Must("follow", lambda c, suit=suit: c.suit is suit), to=table.discards)

    session = stopping(rules)
    session.play("play 2C"), session.play("play 4C")
    suits = {card.suit for hand in held_in_samples(session, 0, (HAND, 1)) for card in hand}
    assert suits == set(Suit) - {Suit.HEARTS}


def test_a_card_that_was_seen_stays_in_a_hand_until_it_might_have_left():
    async def rules(table, me, them):
        table.deal(2)
        table.stock.move(to=table.discards)
        them.draw(source=table.discards)
        await me.choose("Go on?", ["wait"])
        await them.play(to=table.stock)

    session, [card] = stopping(rules), parse_cards("5C")
    assert all(hand[card] for hand in held_in_samples(session, 0, (HAND, 1)))
    session.play("wait"), session.play("play 2C")
    assert {hand[card] for hand in held_in_samples(session, 0, (HAND, 1))} == {0, 1}
    assert all(cards[card] for cards in held_in_samples(session, 0, (HAND, 1), (STOCK, None)))


def test_a_peek_is_known_to_the_one_who_peeked_alone():
    async def rules(table, me, them):
        table.stock.show(top=2, to=me)
        them.draw(2)

    session, top = stopping(rules), Counter(parse_cards("AC 2C"))
    assert held_in_samples(session, 0, (HAND, 1)) == [top] * 60

    async def unseen(table, me, them):
        table.stock.show(top=2, to=them)
        them.draw(2)

    assert top not in held_in_samples(stopping(unseen), 0, (HAND, 1))


def test_a_passed_hand_is_remembered():
    session = Session(Picnic(), seed=1)
    hand = Counter(session.view(0).hand)
    hand[session.play_bot("first").card] -= 1
    session.play_bot("first"), session.play_bot("first")
    assert held_in_samples(session, 0, (HAND, 1)) == [+hand] * 60


def test_a_private_deck_keeps_its_owners_cards():
    session = Session(Harbour(), seed=1)
    for _ in range(40):
        session.play_bot("random")
    own = (HAND, 1), (DECK, 1), (DISCARDS, 1)
    true = Counter(card for at in own for card in session.state._round.place(*at))
    assert held_in_samples(session, 0, *own) == [true] * 60
    assert len({frozenset(hand.items()) for hand in held_in_samples(session, 0, (HAND, 1))}) > 1


def test_asking_for_a_rank_is_remembered_in_later_turns():
    session = Session(GoFish(), deck=Deck.standard())
    session.play("ask Seat 1 for aces")  # which Seat 1 has, so Seat 0 goes again
    session.play("ask Seat 1 for fours")
    assert session.state.start.turn is not None
    for hand in held_in_samples(session, 2, (HAND, 0)):
        assert Counter(card.rank for card in hand)[Rank.ACE] >= 2
    for hand in held_in_samples(session, 2, (HAND, 1)):
        assert Rank.ACE not in {card.rank for card in hand}


def test_a_bot_plays_on_though_the_rules_fail_in_a_sample_that_play_could_not_reach():
    async def play(table):
        table.stock.move_cards(
            *[card for card in table.stock if card.value < 3], to=table[LOW], say=""
        )
        for me in table.players:
            me.draw(source=table[LOW])

    async def turn(table, me):
        await me.choose("Well?", ["stay", "go"])
        me.score([0, 1, 2][me.left.hand.top.value])
        if me is table.dealer:
            table.end()

    session = Session(script(play, turn=turn), seed=1)
    assert session.play_bot("search:300") in ("stay", "go")


@pytest.mark.long
def test_search_beats_random_at_go_fish():
    assert compare(GoFish(2), "search:1000", "random", 15, seed=1).payoff_difference.low > 0


def test_every_deal_that_fits_is_as_likely_as_any_other():
    deal, rng = dealer_for([0b0011, 0b0110, 0b1111, 0b1111]), SeededRng(1)
    counts = Counter(tuple(deal(rng)) for _ in range(6_000))
    assert len(counts) == 6
    assert all(900 < count < 1_100 for count in counts.values())


def test_slots_of_very_many_kinds_are_still_filled_to_fit():
    slots = [0b111 << at & 2**30 - 1 | (at > 27) for at in range(30)]
    deal, rng = dealer_for(slots), SeededRng(1)
    deals = [deal(rng) for _ in range(20)]
    assert all(sum(cards) == 2**30 - 1 and all(map(int.__and__, cards, slots)) for cards in deals)
    assert len(set(map(tuple, deals))) > 5
    assert fitted([0b01, 0b01], rng) is None
