import pytest

from programs import python

pytestmark = pytest.mark.slow

HELPER = "from cardkit.fast import jit\nSTEP = {}\n@jit\ndef helper(n):\n    return n * {}\n"
MAIN = (
    "from cardkit.fast import jit\nfrom helper import STEP, helper\n"
    "@jit\ndef main(n):\n    return helper(n) + STEP\n"
    "print(main(10), len(main.stats.cache_hits))"
)


def test_a_cache_that_is_damaged_outdated_or_unwritable_is_compiled_again(tmp_path):
    def run(step=1, factor=2):
        (tmp_path / "helper.py").write_text(HELPER.format(step, factor))
        done = python("-B", tmp_path / "main.py")
        assert done.stderr == ""
        return done.stdout.split()

    (tmp_path / "main.py").write_text(MAIN)
    assert [run(), run()] == [["21", "0"], ["21", "1"]]
    for pattern in "*.nbi", "*.nbc":
        for file in tmp_path.rglob(pattern):
            file.write_bytes(b"")
        assert [run(), run()] == [["21", "0"], ["21", "1"]]
    assert run(step=5, factor=3) == ["35", "0"]
    for file in list(tmp_path.rglob("*.nbi")):
        file.unlink()
        file.mkdir()
    assert run() == ["21", "0"]
