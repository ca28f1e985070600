import sys
from fractions import Fraction
from typing import Annotated, Literal, NewType

import attrs
import pytest
from attrs.validators import ge, gt, in_, instance_of, le, lt, max_len, min_len, optional

from cardkit import OptionError, describe, load_game
from cardkit._protocol.options import configure, described_options, options_of, settings_text, title

ANNOTATIONS = [Literal[1, 3], "Literal[1, 3]", Annotated[Literal[1, 3], ""], NewType("Count", int)]
if sys.version_info >= (3, 12):
    exec("type Draw = Literal[1, 3]; ANNOTATIONS += [Draw, Draw | None, 'Draw']")


def with_options(annotations, **defaults):
    return attrs.frozen(type("Game", (), {"__annotations__": annotations, **defaults}))


@pytest.mark.parametrize("annotation", ANNOTATIONS, ids=str)
def test_an_option_is_converted_or_refused_whatever_the_other_annotations(annotation):
    game = with_options({"draw": annotation, "other": "Nowhere"}, draw=attrs.Factory(int), other=0)
    assert configure(game, "game", {"draw": "3", "other": "4"}) == game(3, 4)
    with pytest.raises(OptionError, match="draw must be"):
        configure(game, "game", {"draw": "junk"})


@pytest.mark.parametrize("annotation", [Fraction, list[int], Fraction | None], ids=str)
def test_text_is_not_left_in_an_option_of_another_type(annotation):
    with pytest.raises(OptionError, match="odds cannot be the text '3/2'"):
        configure(with_options({"odds": annotation}), "game", {"odds": "3/2"})
    game = with_options({"odds": annotation}, odds=attrs.field(converter=Fraction))
    assert configure(game, "game", {"odds": "3/2"}).odds == 1.5


def test_saves_and_titles_list_every_option():
    game = with_options({"decks": int, "bet": int}, decks=6, bet=10, name="21")
    assert options_of(game(bet=20)) == {"decks": 6, "bet": 20}
    assert (title(game()), settings_text(game())) == ("21 (decks=6 bet=10)", "decks=6 bet=10")


def test_options_are_described_for_a_form():
    kinds = {"draw": Literal[1, 3], "wrap": bool, "redeals": int | None}
    game = with_options(kinds, draw=3, wrap=False, redeals=None)()
    assert [tuple(option.values())[:4] for option in described_options(game)] == [
        ("draw", "3", "one of 1, 3", ["1", "3"]),
        ("wrap", "false", "true or false", ["false", "true"]),
        ("redeals", "none", "a whole number or none", None),
    ]


@pytest.mark.parametrize(
    ("validator", "value", "message"),
    [
        (in_(range(2, 11)), "11", "players must be from 2 to 10, not 11"),
        (in_((2, 3, 4)), "5", "players must be 2, 3 or 4, not 5"),
        (in_({10, 2}), "5", "players must be 2 or 10, not 5"),
        (optional(in_([2])), "5", "players must be 2, not 5"),
        (ge(1), "0", "players must be at least 1, not 0"),
        ([ge(1), le(4)], "9", "players must be at most 4, not 9"),
        (gt(0), "-1", "players must be more than 0, not -1"),
        (lt(5), "5", "players must be less than 5, not 5"),
        (instance_of(int), "none", "players must be a whole number, not None"),
        (min_len(3), "1,2", "the length of players must be at least 3, not 2"),
        (max_len(1), "1,2", "the length of players must be at most 1, not 2"),
    ],
)
def test_the_usual_validators_refuse_in_plain_words(validator, value, message):
    kind = tuple[int, ...] if "," in value else int | None
    game = with_options({"players": kind}, players=attrs.field(validator=validator))
    with pytest.raises(OptionError, match=f"^{message}$"):
        configure(game, "game", {"players": value})


def test_a_few_values_that_a_validator_allows_are_choices():
    few, many = ([instance_of(int), in_(range(2, stop))] for stop in (5, 10**12))
    fields = {"few": attrs.field(validator=few), "many": attrs.field(validator=many)}
    game = with_options({"few": int, "many": int}, **fields)(2, 2)
    assert [option["choices"] for option in described_options(game)] == [["2", "3", "4"], None]


def test_an_option_has_a_players_words_even_if_it_is_inherited():
    options = {option["name"]: option for option in describe(load_game("klondike"))["options"]}
    assert options["redeals"]["label"] == "Redeals"
    assert options["redeals"]["labels"][0] == ["none", "No limit"]
    assert options["draw"]["meaning"].startswith("How many cards the stock turns at a time.")
    assert "without progress" in options["stall_limit"]["meaning"]


def test_games_have_their_proper_titles():
    titles = [describe(load_game(n))["title"] for n in ("freecell", "bakers-game", "forty-thieves")]
    assert titles == ["FreeCell", "Baker's Game", "Forty Thieves"]
