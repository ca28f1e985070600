"""A game that is given to the command as a file, with nothing installed."""

import json
import sys
from pathlib import Path

import pytest

from cardkit import Session, UnknownGameError, load_game
from cardkit._play.game_files import GIVEN
from programs import CARDKIT, python

GAME = '''
import attrs
from cardkit import Deck, Outcome

@attrs.define
class State:
    deck: Deck
    steps: int = 0
    player = 0

    def legal_moves(self):
        return ["up", "on"] if self.steps < 3 else []

    def apply(self, move, rng):
        self.steps += 1

    def view(self, player):
        return self.steps

    def outcome(self):
        return None if self.legal_moves() else Outcome(scores=[self.deck.peek()], winners=[0])

@attrs.frozen
class Climb:
    """Take three steps."""
    name = "climb"
    players = 1

    def deck(self):
        return Deck(range(5))

    def deal(self, deck, rng):
        return State(deck)
'''


@pytest.fixture(autouse=True)
def new_process(monkeypatch, tmp_path):
    """Forget the files that a test gave, and return a function that does so at once."""

    def forget():
        GIVEN.clear()
        for name, module in list(sys.modules.items()):
            if str(vars(module).get("__file__")).startswith(str(tmp_path)):
                del sys.modules[name]

    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "climb.py").write_text(GAME)
    yield forget
    forget()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("play climb.py --seat first", "Game won"),
        ("play ./climb.py:Climb --seat first", "Game won"),
        ("simulate climb.py --games 5", "5 games"),
        ("compare climb.py --bot first --bot random --games 5", "difference"),
        ("solve climb.py", "solvable in 3 moves"),
        ("check climb.py --games 1", "climb passed"),
    ],
)
def test_each_command_takes_a_file(command, words, said):
    status, out, _ = command(f"{words} --seed 1")
    assert (status, said in out) == (0, True)


def test_workers_import_a_file_whose_name_is_taken_and_its_neighbour(command, tmp_path):
    (folder := tmp_path / "my games").mkdir()
    (folder / "steps.py").write_text("MOST = 3")
    (folder / "random.py").write_text("import steps\n" + GAME.replace("< 3", "< steps.MOST"))
    words = "simulate", folder / "random.py", "--games", 40, "--seed", 1, "--json", "--workers"
    done = python(*CARDKIT, *words, 2)
    assert (done.stderr, json.loads(done.stdout)["games"]) == ("", 40)
    assert done.stdout == command("", *words, 1).out


@pytest.mark.parametrize("words", ["play {} --resume game.json", "replay {} game.json"])
@pytest.mark.parametrize("name", ["climb", "golf"])
def test_a_save_names_no_file_so_the_user_is_told_to_give_it(command, new_process, words, name):
    Path("mine.py").write_text(GAME.replace('"climb"', repr(name)))
    out = command("play mine.py --save game.json", typed=["up", "quit"]).out
    assert "give the game's file again: cardkit play mine.py --resume game.json" in out
    assert "mine" not in Path("game.json").read_text()
    new_process()
    status, _, err = command(words.format(""))
    assert (status, f"give that: cardkit {words.format('my_game.py')}" in err) == (2, True)
    assert err.index("give that") < err.index("cannot open")
    status, out, _ = command(words.format("mine.py"), typed=["up", "up"])
    assert (status, "file again" in out) == (0, False)


def test_neither_a_save_nor_load_game_runs_a_file(command):
    Path("trap.py").write_text("open('sprung', 'w').close()")
    save = Session(load_game("clock"), seed=1).to_json().replace('"clock"', '"trap.py"')
    Path("game.json").write_text(save)
    assert command("replay game.json").status == command("play --resume game.json").status == 2
    with pytest.raises(UnknownGameError):
        load_game("trap.py")
    assert not Path("sprung").exists()


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("nowhere.py", "there is no file 'nowhere.py'"),
        ("empty.py", "empty.py defines no game"),
        ("two.py", "give two.py:Climb or two.py:Hike"),
        ("two.py:Hik", "the games in it are Climb, Hike"),
        ("two.py:State", "has no game 'State'"),
    ],
)
def test_a_file_that_gives_no_one_game_gets_one_line(command, game, message):
    Path("empty.py").write_text("")
    Path("two.py").write_text(f"{GAME}\nclass Hike(Climb): name = 'hike'")
    status, _, err = command(f"play {game}")
    assert (status, err.count("\n"), message in err) == (2, 1, True)


def test_a_class_that_the_file_only_imports_is_not_its_game(command):
    Path("hike.py").write_text("from climb import Climb\nclass Hike(Climb): name = 'hike'")
    assert command("play hike.py --seat first").out.startswith("hike\n")


@pytest.mark.parametrize("line", ["1 / 0", "def (", "import nowhere", "raise SystemExit(0)"])
def test_a_file_that_fails_to_import_shows_its_own_traceback(command, line):
    Path("bad.py").write_text(f"\n{line}\n")
    status, _, err = command("play bad.py")
    assert (status, 'bad.py", line 2' in err, line in err) == (1, True, True)
    assert ("importlib" in err, "error: bad.py cannot be imported" in err) == (False, True)


@pytest.mark.parametrize("bug", ["Deck([1]).deal_cards(-1)", "open('no/such')", "1 / 0"])
@pytest.mark.parametrize(
    ("before", "when", "typed"),
    [
        ("self.steps += 1", "True", ["up"]),
        ("return self.steps\n", "self.steps", ["up"]),
        ("return State(deck)", "True", []),
        ("return State(deck)", "Path('dealt').exists()", ["save dealt", "new"]),
    ],
)
def test_an_authors_bug_is_the_games_fault_and_never_the_players(command, bug, before, when, typed):
    source = GAME.replace(before, f"if {when}: {bug}\n        {before}")
    Path("buggy.py").write_text(f"from pathlib import Path\n{source}")
    status, _, err = command("play buggy.py --seed 1", typed=typed)
    assert (status, err.splitlines()[0]) == (1, "Traceback (most recent call last):")
    assert ("buggy.py" in err.splitlines()[1], bug in err) == (True, True)
    assert err.splitlines()[-1].startswith("error: the game's own code raised")


@pytest.mark.parametrize(
    "file", ["climb.v2.py", "Climb.PY", "climb.pyw", "./climb", "__main__.py", "2 é.py", "a.b/c.py"]
)
def test_a_file_may_have_any_name(command, file):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(GAME.replace("< 3", "< 2"))
    assert command("solve", file).out.startswith("solvable in 2 moves")


@pytest.mark.parametrize("package", ["hills", "code", "test", "my-pkg", "a.b", "json/tool"])
@pytest.mark.parametrize("file", ["rules.py", "rules.v2.py", "__init__.py"])
def test_a_file_in_any_package_may_import_the_rest_of_it(command, package, file):
    for folder in [Path(package), *Path(package).parents[:-1]][::-1]:
        folder.mkdir()
        (folder / "__init__.py").write_text("")
    Path(package, "steps.py").write_text("MOST = 2")
    Path(package, file).write_text(f"from .steps import MOST\n{GAME.replace('< 3', '< MOST')}")
    assert command("solve", f"{package}/{file}").out.startswith("solvable in 2 moves")


def test_workers_import_a_file_from_a_package_whose_name_is_taken(tmp_path):
    (tmp_path / "code").mkdir()
    (tmp_path / "code/__init__.py").write_text("")
    (file := tmp_path / "code/climb.v2.py").write_text(GAME)
    done = python(*CARDKIT, "simulate", file, "--games", 40, "--seed", 1, "--json", "--workers", 2)
    assert (done.stderr, json.loads(done.stdout)["games"]) == ("", 40)


def test_two_files_of_one_name_stay_apart(command):
    for name in "climb", "hike":
        Path(name).mkdir()
        Path(name, "my-game.py").write_text(GAME.replace('"climb"', repr(name)))
        assert command(f"solve {name}/my-game.py").status == 0
    assert [load_game(name).name for name in ("climb", "hike")] == ["climb", "hike"]
