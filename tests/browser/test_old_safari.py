"""The styles keep to what Safari 16.5 reads. conftest.py does the same for the scripts."""

import re

import pytest

from programs import ROOT

SHEETS = sorted((ROOT / "cardkit/web/page").glob("*.css"))
PREFIXED = "user-select", "backdrop-filter", "text-size-adjust", "box-decoration-break"
TOO_NEW = r"light-dark\(|text-wrap|@starting-style|@scope|\((rgb|hsl)? ?from |\bround\("


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_sheet_uses_nothing_that_old_safari_ignores(sheet):
    text = sheet.read_text("utf-8")
    for name in PREFIXED:
        assert text.count(f" {name}:") == text.count(f" -webkit-{name}:")
    assert not re.search(TOO_NEW, text)
    # A rule within a rule cannot start with an element's name.
    depth = 0
    for head, brace in re.findall(r"([^{};]*)([{}])", re.sub(r"(?s)/\*.*?\*/", "", text)):
        assert not (brace == "{" and depth and head.strip()[0].isalpha()), head
        if brace == "}":
            depth = max(0, depth - 1)
        elif not head.strip().startswith("@"):
            depth += 1
