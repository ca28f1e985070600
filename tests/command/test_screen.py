"""``cardkit play`` on a real pseudo-terminal, read as a person would see it."""

import re
import signal

import pytest

from cardkit import Deck, Session, describe, load_game, parse_cards
from programs import CARDKIT, Terminal

RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
LEAVE = "\x1b[?1049l"


def longest_column(tmp_path, hidden, columns, talon):
    """Write a board with a run from king to ace on top of its first column."""
    rest = [str(card) for card in Deck.standard() if card not in parse_cards(RUN)]
    under, rest = rest[:6], rest[6:]
    lines = [f"Talon: {' '.join(rest[:talon])}"] * bool(talon)
    lines += [" ".join(f"<{card}>" if hidden else card for card in under) + f" {RUN}"]
    lines += [" ".join(rest[talon + n :: columns - 1]) for n in range(columns - 1)]
    (tmp_path / "board").write_text("\n".join(lines))
    return tmp_path / "board"


def symbols(text):
    return text.translate(str.maketrans("CDHS", "♣♦♥♠")).split()


@pytest.mark.parametrize("name", ["blackjack", "clock", "euchre", "klondike", "pyramid", "spider"])
def test_a_game_is_redrawn_in_place(name):
    with Terminal(*CARDKIT, "play", name, "--seed", 5) as terminal:
        first = terminal.look()
        second = terminal.type("hint first")
    for lines in first, second:
        assert lines[0].startswith(f"{describe(load_game(name))['title']}, seed 5")
        assert lines.count(">") == 1
        assert re.search("[╭#]", "".join(lines))
    assert first != second


@pytest.mark.parametrize(
    ("name", "shape"), [("klondike", (True, 7, 21)), ("freecell", (False, 8, 0))]
)
def test_the_longest_column_fits_80_by_24(tmp_path, name, shape):
    board = longest_column(tmp_path, *shape)
    with Terminal(*CARDKIT, "play", name, "--board-file", board, "--no-safe-moves") as terminal:
        for lines in terminal.look(), terminal.type("help"), terminal.type("ks qh"):
            table = "".join(line for line in lines if " to " not in line)
            assert lines[0].lower().startswith(name)
            assert [card for card in symbols(RUN) if card not in table] == []


def test_cards_grow_with_the_window(tmp_path):
    board = longest_column(tmp_path, False, 8, 0)
    with Terminal(*CARDKIT, "play", "freecell", "--board-file", board) as terminal:
        assert "╭" not in "".join(terminal.look())
        terminal.resize(120, 40)
        assert "╭K♠───╮" in "".join(terminal.look())


def test_a_window_too_small_for_the_table_scrolls():
    with Terminal(*CARDKIT, "play", "freecell", "--ms-deal", 1, size=(30, 8)) as terminal:
        terminal.look()
    assert "\x1b[?1049h" not in terminal.text
    assert "J♦" in terminal.text


def test_the_card_that_moved_is_marked():
    with Terminal(*CARDKIT, "play", "klondike", "--ms-deal", 1) as terminal:
        terminal.look()
        lines = terminal.type("ah")
        rows = terminal.screen.buffer.values()
        marked = "".join(cell.data for row in rows for cell in row.values() if cell.reverse)
    assert marked.strip("─") == "A♥"
    assert "You move A♥ to a foundation." in lines


def test_the_moves_since_the_last_prompt_are_all_shown():
    with Terminal(*CARDKIT, "play", "hearts", "--seed", 1) as terminal:
        terminal.look()
        assert "Seat 3 passes J♦ J♥ A♦ to you." in "".join(terminal.type("qs ks qh"))
        news = "".join(terminal.type("9c"))
    assert re.search("You play 9♣.*Seat 1 plays.*takes? the trick", news)


def test_quit_offers_to_save_until_it_is_answered(tmp_path):
    file = tmp_path / "game.json"
    with Terminal(*CARDKIT, "play", "golf", "--ms-deal", 2) as terminal:
        terminal.answer("> ", "ah")
        for answers in [""], ["y", tmp_path / "no/folder"], ["y", file]:
            terminal.answer("\n> ", "quit")
            for prompt, answer in zip(["(y/n) ", "golf.json): "], answers, strict=False):
                terminal.answer(prompt, answer)
        assert terminal.finish() == 0
    assert list(map(str, Session.load(file).history)) == ["play AH"]
    assert "Saved to" in terminal.text.split(LEAVE)[-1]


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_the_ordinary_screen_comes_back_with_the_last_table(number, status):
    with Terminal(*CARDKIT, "play", "klondike", "--ms-deal", 1) as terminal:
        terminal.look()
        terminal.until_reading()
        terminal.process.send_signal(number)
        assert terminal.finish() == status
    assert "J♦" in terminal.text.split(LEAVE)[1]


def test_a_game_with_no_scene_scrolls(install):
    install(duel="toys:Duel")
    with Terminal(*CARDKIT, "play", "duel", "--seed", 1) as terminal:
        terminal.answer("> ", "quit")
        assert terminal.finish() == 0
    assert not re.search(r"\x1b\[(2J|\?1049)", terminal.text)


def test_replay_steps_in_place(tmp_path):
    session = Session(load_game("golf"), seed=1)
    session.play("draw"), session.play("draw")
    session.save(tmp_path / "game.json")
    prompt = "Enter for the next move, b to go back, q to quit: "
    with Terminal(*CARDKIT, "replay", tmp_path / "game.json") as terminal:
        first = terminal.look(prompt)
        assert "Move 1 of 2: draw" in terminal.type("", prompt)
        assert terminal.type("b", prompt)[:12] == first[:12]
