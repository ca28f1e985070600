"""Tricks under other rules than Hearts'. Euchre's are in games/test_euchre.py."""

import attrs
import pytest

from cardkit import Card, Rank, RulesError, Suit, parse_cards
from cardkit.tricks import Trick, voids


def played(trick, cards):
    for card in parse_cards(cards) if isinstance(cards, str) else cards:
        trick = trick.adding(card)
    return trick


@attrs.frozen(kw_only=True)
class SkatTrick(Trick):
    """All four jacks are trumps, with any suit that was declared, and tens rank above kings."""

    seats: int = 3
    declared: Suit | None = None

    def suit_in_play(self, card):
        return "trumps" if card.rank is Rank.JACK or card.suit is self.declared else card.suit

    def rank_in_play(self, card):
        if card.rank is Rank.JACK:
            return 10 + "DHSC".index(card.suit.value)
        return "789QKTA".index(str(card.rank))


@pytest.mark.parametrize(
    ("declared", "cards", "winner"),
    [
        (None, "KH TH QH", 1),
        (None, "AH JD TH", 1),
        (None, "JD AD JH", 2),
        (Suit.SPADES, "AS JD JC", 2),
        (Suit.SPADES, "AH AC 7S", 2),
    ],
)
def test_who_wins_a_trick_of_skat(declared, cards, winner):
    trick = played(SkatTrick(0, declared=declared), cards)
    assert (trick.is_complete, trick.winner("trumps")) == (True, winner)


def test_a_jack_at_skat_follows_trumps_and_not_its_own_suit():
    hand, trick = parse_cards("JH 7H 8S AC"), SkatTrick(0, declared=Suit.SPADES)
    assert played(trick, "AH").follow_suit(hand) == parse_cards("7H")
    assert played(trick, "JC").follow_suit(hand) == parse_cards("JH 8S")
    tricks = [played(trick, "AH JH 7H"), played(trick, "JC 8S AC")]
    assert [voids(tricks, seat) for seat in range(3)] == [set(), {Suit.HEARTS}, {"trumps"}]


@attrs.frozen
class ColourTrick(Trick[str, str]):
    """Cards such as ``red 7``, with seat 1 sitting out."""

    def suit_in_play(self, card):
        return card.split()[0]

    def rank_in_play(self, card):
        return int(card.split()[1])

    def seats_in_play(self):
        return [seat for seat in super().seats_in_play() if seat != 1]


def test_a_games_own_cards_and_a_seat_that_sits_out():
    trick = played(ColourTrick(0), ["red 7"])
    assert (trick.led, trick.to_play, trick.is_complete) == ("red", 2, False)
    assert trick.follow_suit(["blue 1", "red 2"]) == ["red 2"]
    trick = played(trick, ["blue 12", "red 10"])
    assert trick.plays() == [(0, "red 7"), (2, "blue 12"), (3, "red 10")]
    assert (trick.winner(), trick.winner("blue"), voids([trick], 2)) == (3, 2, {"red"})
    with pytest.raises(RulesError, match="complete"):
        trick.adding("red 1")


def test_numbered_cards_need_no_subclass_and_no_suit_is_not_trumps():
    trick = played(Trick(1, seats=3), [Card(3, "red"), Card(9, None), Card(4, "red")])
    assert trick.winner() == 0


def test_the_first_of_equal_cards_wins():
    assert played(Trick(2), "9H AH AH 2H").winner() == 3
