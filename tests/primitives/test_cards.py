import copy
import pickle
import unicodedata

import attrs
import pytest

import cardkit
from cardkit import ArgumentError, Card, Deck, Joker, Rank, Suit

ACE = Card(Rank.ACE, Suit.SPADES)


def test_cards_are_frozen_values():
    assert Card(Rank.ACE, Suit.SPADES) in Deck.standard()
    assert {ACE, copy.copy(ACE), pickle.loads(pickle.dumps(ACE))} == {ACE}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        ACE.rank = Rank.TWO


@pytest.mark.parametrize("other", [None, "AS", 1, Card(1, Suit.SPADES), (Rank.ACE, Suit.SPADES)])
def test_a_card_equals_nothing_else(other):
    assert other != ACE


def test_value_runs_from_ace_to_king():
    assert [card.value for card in Deck.standard()] == list(range(1, 14)) * 4
    assert Card(0, None).value == 0
    with pytest.raises(ArgumentError, match="has no value"):
        _ = Card("skip", "red").value


def test_every_glyph_has_the_cards_unicode_name():
    for card in [*Deck.standard(), *Joker]:
        assert unicodedata.name(f"{card:glyph}") == f"PLAYING CARD {card:name}".upper()
    assert f"{Card(Rank.QUEEN, Suit.SPADES):glyph}" == "\U0001f0ad"


def test_text_of_each_kind_of_card():
    cards = [Card(Rank.TEN, Suit.HEARTS), *Joker, Card(0, None), Card(7, "cups")]
    assert list(map(str, cards)) == ["TH", "RJ", "BJ", "0", "7 of cups"]
    assert f"{Card(7, 'cups'):glyph}" == "7 of cups"


def test_a_format_spec_may_align_and_style():
    assert f"{ACE:>4}|{ACE:symbol}|{ACE:.<15name}" == "  AS|A♠|ace of spades.."
    with pytest.raises(ArgumentError, match="symbol, glyph or name"):
        format(ACE, "fancy")


def test_reprs_can_be_pasted():
    pile = cardkit.Pile([ACE], [Joker.RED], capacity=3, seen_by=[1])
    for value in ACE, Joker.RED, Card(0, None), Deck.standard(jokers=1), pile, cardkit.Pile():
        assert eval(repr(value), vars(cardkit).copy()) == value


def test_every_error_is_also_a_builtin_and_pickles():
    errors = [getattr(cardkit, name) for name in cardkit.__all__ if name.endswith("Error")]
    errors.remove(cardkit.CardkitError)
    for error in errors:
        assert issubclass(error, cardkit.CardkitError)
        assert issubclass(error, ValueError | LookupError | RuntimeError | ImportError)
        assert type(pickle.loads(pickle.dumps(error("why")))) is error
