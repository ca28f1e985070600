import re

import pytest

from cardkit import OptionError, PluginError, Session, UnknownGameError, game_names, load_game
from cardkit.games.clock import ClockSolitaire
from programs import python
from toys import Fussy, OwnClock, Speed


def test_shipped_games_are_found_as_plugins():
    assert {"black-hole", "clock", "golf", "one-pile"} <= set(game_names())
    assert load_game("clock") == ClockSolitaire()


def test_only_the_game_asked_for_is_imported():
    code = (
        "import cardkit, sys; cardkit.game_names(); cardkit.load_game('clock'); print(*sys.modules)"
    )
    loaded = python("-c", code).stdout.split()
    games = [name for name in loaded if re.match(r"cardkit\.games\.[^_]", name)]
    assert games == ["cardkit.games.clock"]


def test_an_unknown_name_or_option_suggests_the_nearest():
    with pytest.raises(UnknownGameError, match="did you mean 'one-pile'"):
        load_game("One_Pile")
    with pytest.raises(OptionError, match="did you mean 'pile_size'"):
        load_game("one-pile", pilesize=3)
    with pytest.raises(OptionError, match="there are no options"):
        load_game("black-hole", name="x")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import nowhere_to_be_found", "ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "AttributeError"),
        ("Game = 3", "not a class"),
        ("from toys import Duel as Game", "has the name 'duel'"),
        ("class Game: deck = deal = None", "'name'"),
        ("class Game:\n deck = deal = None\n def __init__(self): 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_broken_plugin_is_named_and_spoils_nothing_else(install, source, reason, tmp_path):
    module = tmp_path.name
    (install("bad-games", bad=f"{module}:Game") / f"{module}.py").write_text(source)
    with pytest.raises(PluginError, match=f"'bad' from bad-games .*{reason}"):
        load_game("bad")
    assert load_game("clock").name == "clock"


def test_a_plugin_replaces_a_shipped_game_and_its_saves_open(install, command):
    install("rival", clock="toys:OwnClock")
    session = Session(load_game("clock"), seed=1)
    assert Session.from_json(session.to_json()).game == session.game == OwnClock()
    assert "from rival (toys:OwnClock); replaces cardkit's own clock" in command("list").out


def test_two_outside_packages_conflict(install):
    install("rival", clock="toys:OwnClock")
    install("other", clock="toys:Duel")
    with pytest.raises(PluginError, match=r"installed twice, by other .* and rival"):
        load_game("clock")
    assert load_game("golf").name == "golf"


def test_a_malformed_package_spoils_no_other(install, command):
    [file] = install("garbled", lost="toys:Duel").rglob("entry_points.txt")
    file.write_text("[cardkit.games]\nlost toys:Duel\n")
    assert load_game("clock") == ClockSolitaire()
    with pytest.raises(UnknownGameError, match="entry points of garbled cannot be read"):
        load_game("lost")
    assert "garbled" in command("list").err


def test_options_may_be_text_or_values(install):
    install(fussy="toys:Fussy")
    values = {"flag": True, "odds": 2, "label": "7", "speed": Speed.VERY_FAST}
    values |= {"side": "right", "cap": 3, "sizes": (4, 5)}
    texts = {"flag": "Yes", "odds": "2", "label": "7", "speed": "very_fast"}
    texts |= {"side": "RIGHT", "cap": " 3", "sizes": "4,5"}
    assert load_game("fussy", **texts) == load_game("fussy", **values) == Fussy(**values)
    assert load_game("fussy", cap="none") == Fussy()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"flag": "maybe"}, "flag must be true or false, not 'maybe'"),
        ({"steps": True}, "steps must be a whole number"),
        ({"steps": "1.5"}, "steps must be a whole number"),
        ({"speed": "warp"}, "one of slow, very_fast"),
        ({"cap": "x"}, "a whole number or none"),
        ({"sizes": "1,x"}, "each item a whole number"),
        ({"seats": 9}, "seats must be at most 4, not 9"),
    ],
)
def test_a_bad_value_says_what_is_allowed(install, options, message):
    install(fussy="toys:Fussy")
    with pytest.raises(OptionError, match=message):
        load_game("fussy", **options)
