"""Nothing that was acknowledged is lost."""

import gc
import http.client
import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from cardkit import Session, Table
from cardkit.web import _limits, create_app
from cardkit.web._room import Room
from programs import DATA
from serving import PATIENCE, Player, serve_command, serving


def test_every_link_and_acknowledged_move_outlasts_a_kill(start, saves):
    acknowledged = {}

    def keep_playing(site, key):
        with suppress(OSError, http.client.HTTPException, ValueError):
            while True:
                fields = {"move": "turn", "revision": acknowledged[key]}
                answer = site.post("act", key=key, action="play", **fields)
                acknowledged[key] = answer.json["revision"]

    with serve_command(saves) as (site, process):
        acknowledged |= {site.keys("clock", seed=1)[0]: 0 for _ in range(4)}
        threads = [threading.Thread(target=keep_playing, args=(site, k)) for k in acknowledged]
        for thread in threads:
            thread.start()
        while sum(acknowledged.values()) < 20 and all(t.is_alive() for t in threads):
            time.sleep(0.001)
        process.kill()
        for thread in threads:
            thread.join()
    assert sum(acknowledged.values()) >= 20
    site = start()
    for key, moves in acknowledged.items():
        player = Player(site, key)
        made = player.view["made"]
        assert made in (moves, moves + 1)  # one more may be saved, but not yet acknowledged
        # The page sends its unanswered move again. Either way, that move is made once.
        player.ask("play", move="turn", revision=moves)
        assert Player(site, key).view["made"] == moves + 1


def test_bots_carry_on_after_a_restart(start):
    site = start(pace=PATIENCE)
    [player] = site.table("hearts", ["careful", "human", "careful", "careful"])
    assert player.view["made"] == 0
    site = start()
    assert Player(site, player.key).until_turn()["made"] == 3


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda text: text[:200], "its save is cut short or damaged"),
        (lambda text: "", "its save is cut short or damaged"),
        (lambda text: text.replace('"moves": []', '"moves": ["x"]'), "its save has been edited"),
        (lambda text: text.replace('version": 1', 'version": 9', 1), "from a newer cardkit"),
        (lambda text: text.replace('"klondike"', '"gone"'), "cardkit serve my_game.py"),
    ],
)
def test_a_damaged_save_spoils_only_its_own_table(start, saves, caplog, damage, reason):
    site = start()
    [spoiled], [sound] = site.keys("klondike"), site.keys("klondike")
    path = saves / f"{spoiled.partition('.')[0]}.json"
    whole = path.read_text()
    path.write_text(damage(whole))
    site = start()
    assert Player(site, spoiled).view["error"].endswith(reason)
    assert str(path) in caplog.text
    assert Player(site, sound).play("draw")["made"] == 1
    assert path.read_text() == damage(whole)
    path.write_text(whole)
    assert Player(site, spoiled).play("draw")["made"] == 1


def test_a_full_disk_refuses_the_move(site, saves, full_disk):
    [player] = site.table("klondike")
    before = player.play("draw")
    with full_disk():
        status, error = player.ask("play", move="draw").refusal
        assert (status, "No space left on device" in error) == (507, True)
        assert site.post("tables", game="clock", seats=["human"]).status == 507
        assert Player(site, player.key).view == before
    assert player.play("draw")["made"] == 2
    assert {path.name for path in saves.iterdir()} == {f"{player.table}.json", ".cardkit.lock"}


def test_a_full_disk_stops_the_bots_until_someone_tries_again(site, full_disk):
    _, key = site.keys("crazy-eights", ["first", "human"])
    with full_disk():
        view = Player(site, key).until(lambda view: view["trouble"])
        assert (view["made"], "No space left on device" in view["trouble"]) == (0, True)
    view = Player(site, key).until_turn()
    assert (view["made"], view["trouble"]) == (1, None)


def test_moves_that_another_program_saved_are_not_overwritten(site, saves):
    [player] = site.table("klondike")
    table = Table.load(path := saves / f"{player.table}.json")
    table.seat(0).play("draw")
    table.save(path)
    player.ask("undo")
    assert player.until(lambda view: view["made"])["made"] == 1
    assert len(Session.load(path).history) == 1


def test_replay_opens_a_tables_game(site, saves, command):
    [player] = site.table("klondike", deal="numbered", number="1")
    player.play("JD to QC")
    assert "JD to QC" in command("replay --auto", saves / f"{player.table}.json").out


def test_an_idle_table_leaves_memory_and_comes_back(site, monkeypatch):
    def wait_until_none(kind):
        deadline = time.monotonic() + PATIENCE
        while any(type(thing) is kind for thing in gc.get_objects()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
            gc.collect()

    gc.freeze()  # which hides all that earlier tests left behind
    try:
        monkeypatch.setattr(_limits, "IDLE_SECONDS", 0.01)
        [player] = site.table("klondike")
        wait_until_none(Table)  # even though a tab is open
        assert player.play("draw")["made"] == 1
        player.socket.close()
        wait_until_none(Room)
    finally:
        gc.unfreeze()


def test_a_table_that_an_earlier_server_saved_still_opens_by_its_link(start, saves):
    key = "klondike-be8c30edc60b848b.647dbd88ebf35ebbe4b4cfbcc9956fac"
    saves.mkdir(exist_ok=True)
    shutil.copy(DATA / "saves/served-klondike.json", saves / f"{key.partition('.')[0]}.json")
    player = Player(start(), key)
    assert (player.view["names"], player.view["made"]) == (["Ann"], 1)
    assert player.play("JD to QC")["made"] == 2


def test_a_second_server_is_refused_the_folder_until_the_first_is_killed(start, saves, command):
    with serve_command(saves) as (first, process):
        [key] = first.keys("klondike")
        refused = command("serve --no-browser --port 0 --saves", saves)
        assert (refused.status, f"already using {saves}: play there" in refused.err) == (2, True)
        second = start()  # a program may still make an app that it does not run
        answer = second.post("act", key=key, action="play", move="draw", revision=0)
        assert answer.refusal == (503, "another server is using this one's folder of saved games")
        process.kill()
        process.wait()
    assert Player(second, key).play("draw")["made"] == 1


def test_two_apps_in_one_process_share_a_folder_and_lose_no_move(site, saves):
    with serving(create_app(saves)) as other, ThreadPoolExecutor(2) as pool:
        for _ in range(5):
            [key] = site.keys("klondike", deal="numbered", number="1")
            answers = [
                pool.submit(each.post, "act", key=key, action="play", move=move, revision=0)
                for each, move in [(site, "draw"), (other, "JD to QC")]
            ]
            assert sorted(answer.result().status for answer in answers) == [200, 409]


def test_what_a_kill_left_behind_is_removed(start, saves):
    saves.mkdir()
    for name in ".cardkit-0123456789ab.tmp", "notes.tmp":
        (saves / name).touch()
    start().keys("clock")
    assert [path.name for path in saves.glob("*.tmp")] == ["notes.tmp"]


def test_a_tables_file_is_private_in_a_folder_that_is_not(start, saves):
    saves.mkdir(0o755)
    [key] = start().keys("klondike")
    [path] = saves.glob("*.json")
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)  # as an earlier release left it
    Player(start(), key).play("draw")
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_save_of_the_same_size_and_age_is_noticed(site, saves):
    [player] = site.table("klondike", names=["Ann"])
    before = (path := saves / f"{player.table}.json").stat()
    table = Table.load(path)
    table.rename(0, "Amy")
    table.save(path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (path.stat().st_size, player.play("draw")["names"]) == (before.st_size, ["Amy"])


def test_redo_outlasts_a_restart(start):
    [player] = start().table("klondike")
    drawn = player.play("draw")["piles"]
    player.do("undo")
    assert Player(start(), player.key).do("redo")["piles"] == drawn
