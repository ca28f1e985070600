import pytest

from cardkit import ArgumentError, Outcome


def test_payoffs_follow_the_winners_not_the_scores():
    assert Outcome(scores=(9, 0, 9), winners=frozenset({1})).payoffs == (0, 1, 0)
    assert Outcome(scores=[3], winners=[], payoffs=[-3]).payoffs == (-3,)


def test_outcomes_are_values():
    assert len({Outcome(scores=[1], winners=[0]), Outcome(scores=(1,), winners={0})}) == 1


@pytest.mark.parametrize(
    "fields", [{"winners": [2]}, {"winners": [True, False]}, {"winners": [], "payoffs": [1]}]
)
def test_an_outcome_must_fit_its_seats(fields):
    with pytest.raises(ArgumentError):
        Outcome(scores=[1, 2], **fields)
