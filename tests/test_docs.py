"""Runs the README's code and the manual's commands. The ``docs`` session runs the manual's code."""

import doctest
import re
import shlex
import shutil
import tomllib
from html import escape
from itertools import product

import pytest

from cardkit import Session, load_game
from cardkit._command import build_parser
from cardkit.testing import _trial
from programs import CARDKIT, DATA, ROOT, Terminal, python

README = ROOT / "README.md"
PAGES = [page for page in sorted((ROOT / "docs").rglob("*.md")) if "_build" not in page.parts]


def screenshot():
    """Return Klondike in a terminal as SVG. Each character is placed, so any font will line up."""
    with Terminal(*CARDKIT, "play", "klondike", "--ms-deal", 1) as terminal:
        terminal.look(), terminal.type("")
    inks = {"red": "#ff7b72", "blue": "#6ca0dc", "brown": "#e3b341"}
    shapes = {
        "─": "M0 9H9",
        "│": "M4.5 0V18",
        "┄": "M2 9H7",
        "┆": "M4.5 5V13",
        "▒": "M0 9H9M4.5 2V16",
    }
    shapes |= {"╭": "M9 9Q4.5 9 4.5 14V18", "╮": "M0 9Q4.5 9 4.5 14V18"}
    shapes |= {"╰": "M9 9Q4.5 9 4.5 4V0", "╯": "M0 9Q4.5 9 4.5 4V0"}
    parts = []
    for y, x in product(range(24), range(80)):
        cell, left, top = terminal.screen.buffer[y][x], 10 + 9 * x, 10 + 18 * y
        ink = inks.get(cell.fg, "#ddd")
        if shape := shapes.get(cell.data):
            parts.append(f'<path d="{shape}" transform="translate({left} {top})" stroke="{ink}"/>')
        elif cell.data.strip():
            parts.append(f'<text x="{left}" y="{top + 14}" fill="{ink}">{escape(cell.data)}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="740" viewBox="0 0 740 452" fill="none" '
        'font-family="monospace" font-size="15"><rect width="740" height="452" rx="8" '
        f'fill="#1b1f24"/>{"".join(parts)}</svg>\n'
    )


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def test_the_readmes_library_example():
    [code] = blocks(README, "pycon")
    example = doctest.DocTestParser().get_doctest(code, {"__name__": "__main__"}, "README", None, 0)
    assert tuple(doctest.DocTestRunner().run(example)) == (0, code.count(">>>"))


def test_the_readmes_game_is_the_example_that_the_tests_play():
    [code] = blocks(README, "python")
    assert (ROOT / "examples/high_card.py").read_text("utf-8").partition("\n\n")[2] == code


def test_the_readmes_commands(command):
    commands = re.findall(r"\| `cardkit (.*?)`", README.read_text("utf-8"))
    assert len(commands) == 9
    commands.remove("serve euchre")  # it runs until it is stopped, so tests/web covers it
    for words in commands:
        # The same command, but on few games and a fixed seed.
        words = words.replace("1e8", "100").replace("check golf", "check golf --games 1")
        seed = "" if words.startswith(("list", "odds", "replay")) else " --seed 1"
        assert command(words + seed, typed=["quit"]).status == 0


def test_a_session_draws_the_pinned_picture():
    session = Session(load_game("klondike"), seed=2)
    for _ in range(24):
        session.play_bot("greedy")
    assert (DATA / "klondike.svg").read_text("utf-8") == f"{session._repr_svg_()}\n"


def test_the_manuals_screen_is_what_a_terminal_shows():
    assert (ROOT / "docs/terminal.svg").read_text("utf-8") == screenshot()


def test_the_manuals_entry_point_installs_its_patience(command, install, monkeypatch):
    [text] = blocks(ROOT / "docs/describe-a-patience.md", "toml")
    install(**tomllib.loads(text)["project"]["entry-points"]["cardkit.games"])
    monkeypatch.syspath_prepend(ROOT / "examples")
    assert "Game " in command("play westcliff --seat greedy --seed 1").out


def test_ci_runs_the_readmes_test_command():
    assert "\n" + blocks(README, "sh")[1] in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands_print_what_the_manual_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples/crazy_eights/crazy_eights.py", tmp_path)  # the tutorial's file
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        line, _, expected = example.partition("\n")
        program, *args = shlex.split(line)
        done = python(*(CARDKIT if program == "cardkit" else [ROOT / program]), *args)
        assert done.returncode == 0, done.stderr
        assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), line


def test_the_reference_has_every_flag_and_every_rule():
    [commands] = build_parser()._subparsers._group_actions
    flags = {flag for parser in commands.choices.values() for flag in parser._option_string_actions}
    documented = set(re.findall(r"`(--?[a-z-]+)", (ROOT / "docs/reference/command.md").read_text()))
    assert flags - {"-h"} | {"--version"} == documented
    protocol = (ROOT / "docs/reference/check.md").read_text()
    rules = [rule for name, rule in vars(_trial).items() if name.isupper()]
    assert [rule for rule in rules if f"| {rule} |" not in protocol] == []


if __name__ == "__main__":  # after a change to the terminal's look
    (ROOT / "docs/terminal.svg").write_text(screenshot(), "utf-8")
