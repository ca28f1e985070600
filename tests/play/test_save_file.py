import pytest

from cardkit import DamagedSaveError, Session, load_game
from cardkit._play.save_file import SaveFile


def game(seed):
    return Session(load_game("clock"), seed=seed).to_json()


def test_of_two_programs_that_read_a_file_only_the_first_may_write_it(tmp_path):
    path = tmp_path / "game.json"
    assert SaveFile(path).write(game(1))
    one, two = SaveFile(path), SaveFile(path)
    assert (one.is_current, one.load().seed, two.load().seed) == (False, 1, 1)
    assert (one.write(game(2)), two.write(game(3)), one.write(game(4))) == (True, False, True)
    assert (one.is_current, two.is_current, Session.load(path).seed) == (True, False, 4)


def test_a_file_that_was_never_read_is_replaced_only_on_request(tmp_path):
    (path := tmp_path / "game.json").write_text("mine")
    file = SaveFile(path)
    with pytest.raises(DamagedSaveError, match=r"game\.json"):
        file.load()
    assert (file.write(game(1)), path.read_text()) == (False, "mine")
    assert (file.write(game(1), replace=True), Session.load(path).seed) == (True, 1)


def test_a_file_that_was_removed_is_written_again(tmp_path):
    file = SaveFile(path := tmp_path / "game.json")
    file.write(game(1))
    path.unlink()
    assert (file.is_current, file.write(game(2)), file.is_current) == (False, True, True)
