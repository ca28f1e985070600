from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import RulesError, SeededRng
from cardkit._state.constrained_deal import ConstrainedDeal

SIZES = [1, 2, 1]


@settings(max_examples=40)
@given(
    st.sampled_from(["abcd", "aabc"]),
    st.lists(st.frozensets(st.sampled_from("abcd"), max_size=2), min_size=3, max_size=3),
)
def test_every_order_that_fits_is_equally_likely(cards, banned):
    places = [ban for ban, size in zip(banned, SIZES, strict=True) for _ in range(size)]
    fits = {
        order
        for order in permutations(cards)
        if not any(map(frozenset.__contains__, places, order))
    }
    if not fits:
        with pytest.raises(RulesError, match="no deal"):
            ConstrainedDeal(cards, SIZES, banned)
        return
    deal, rng = ConstrainedDeal(cards, SIZES, banned), SeededRng(1)
    found = Counter(tuple(deal(rng)) for _ in range(60 * len(fits)))
    assert set(found) == fits
    assert (
        sum((count - 60) ** 2 / 60 for count in found.values())
        < len(fits) + 6 * (2 * len(fits)) ** 0.5
    )


def test_a_single_deal_in_very_many_is_found_at_once():
    banned = [frozenset(range(39)) - set(range(start, start + 13)) for start in (0, 13, 26)]
    cards = ConstrainedDeal(range(39), [13] * 3, banned)(SeededRng(1))
    assert [card // 13 for card in cards] == [0] * 13 + [1] * 13 + [2] * 13
