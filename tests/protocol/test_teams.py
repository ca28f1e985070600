import pytest

from cardkit import RulesError, compare, load_game
from cardkit._protocol import teams_of
from toys import Duel, altered


@pytest.mark.parametrize("teams", [((0, 2), (1,)), [(0, 2), (1,)], [{2, 0}, range(1, 2)]])
def test_teams_may_be_any_collections_that_share_out_the_seats(teams):
    assert teams_of(altered(Duel, players=3, teams=teams)()) == ((0, 2), (1,))
    assert teams_of(Duel()) is None


def test_teams_in_a_list_are_compared_as_sides():
    euchre = load_game("euchre", target=1)
    listed = altered(type(euchre), teams=[(0, 2), (1, 3)])(target=1)
    usual, other = (compare(game, "careful", "random", 5, seed=1) for game in (euchre, listed))
    assert other.to_json() == usual.to_json()


@pytest.mark.parametrize(
    "teams",
    [2, True, (), ("NS", "EW"), (0, 1), ((0,),), ((0, 1), (1,)), ((0, 1), ()), (("N", 1),)],
)
def test_any_other_teams_are_refused(teams):
    with pytest.raises(RulesError, match="must hold each of its seats once"):
        compare(altered(Duel, teams=teams)(), "first", "random", 1)
