"""Writing a save's file."""

import os
import stat

import pytest

from cardkit._play.files import write_atomically


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_file_keeps_its_mode_and_its_folder_is_synced_last(tmp_path, monkeypatch, mode):
    (path := tmp_path / "game.json").touch()
    path.chmod(mode)
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd), path.read_bytes())))
    write_atomically(path, b"new")
    (draft, held_before), (folder, held_after) = synced
    assert (stat.S_IMODE(draft.st_mode), held_before) == (mode, b"")
    assert (os.path.samestat(folder, tmp_path.stat()), held_after) == (True, b"new")
