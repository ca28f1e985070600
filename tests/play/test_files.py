"""Writing a save's file."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from cardkit import SaveFile, SaveFileError, Session, load_game
from cardkit._play import files


@pytest.fixture
def path(tmp_path):
    Session(load_game("clock"), seed=1).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_a_file_is_private_from_the_start_and_its_folder_is_synced_last(path, monkeypatch):
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    path.chmod(0o666)
    old, synced = path.read_bytes(), []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd), path.read_bytes())))
    SaveFile(path).write("new", replace=True)
    (draft, held_before), (folder, held_after) = synced
    assert (stat.S_IMODE(draft.st_mode), held_before) == (0o600, old)
    assert (os.path.samestat(folder, path.parent.stat()), held_after) == (True, b"new")
    assert (stat.S_IMODE(path.stat().st_mode), list(path.parent.iterdir())) == (0o600, [path])


def test_a_session_does_not_save_over_anothers_moves(path, monkeypatch):
    one, two = Session.load(path), SaveFile(path).load()
    monkeypatch.chdir(path.parent)
    for spelling in path, "game.json", path:
        one.play("turn")
        one.save(spelling)
    with pytest.raises(SaveFileError, match=r"something else has written it.*replace=True"):
        two.save(path)
    with pytest.raises(SaveFileError, match="it exists already"):
        Session(load_game("clock")).save(path)
    assert len(Session.load(path).history) == 3
    two.save(path, replace=True)
    assert Session.load(path).history == ()


def test_writers_that_race_lose_no_move_that_was_saved(path):
    def saved_moves(_):
        saved = 0
        for _ in range(6):
            session = Session.load(path)
            session.play("turn")
            session.tags["writer"] = os.urandom(8).hex()
            with suppress(SaveFileError):
                session.save(path)
                saved += 1
        return saved

    with ThreadPoolExecutor(4) as pool:
        saved = sum(pool.map(saved_moves, range(4)))
    assert len(Session.load(path).history) == saved >= 6


def test_a_writer_that_is_stuck_neither_hangs_another_nor_is_written_over(path, monkeypatch):
    monkeypatch.setattr(files, "_LOCK_SECONDS", 0.01)
    session = Session.load(path)
    session.play("turn")
    with files._locked(path), ThreadPoolExecutor(1) as other:
        with pytest.raises(SaveFileError, match="another program is saving"):
            other.submit(session.save, path).result()
        session.save(path.with_name("other.json"))
    assert Session.load(path).history == ()
