"""Every array states its type, since on Windows NumPy 1 makes 32-bit integers by default."""

import ast

import pytest

from programs import ROOT

# For each function that makes an array, which of its arguments is the type.
TYPE_AT = dict.fromkeys(["array", "asarray", "empty", "frombuffer", "fromiter", "ones", "zeros"], 1)
TYPE_AT |= {"full": 2, "indices": 1, "arange": 3}


def untyped_arrays(source):
    """Return the lines that make an array and leave its type to NumPy."""
    lines = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("np"), name)) if name in TYPE_AT:
                if len(node.args) <= TYPE_AT[name] and all(k.arg != "dtype" for k in node.keywords):
                    lines.append(node.lineno)
            case ast.Attribute(ast.Name("np"), "ogrid" | "mgrid" | "r_" | "c_"):
                lines.append(node.lineno)
    return sorted(lines)


def test_the_check_finds_them():
    source = "16 << np.arange(48)\nnp.full(3, -1)\nnp.ogrid[:2]\nnp.zeros(3, np.int64)"
    assert untyped_arrays(source) == [1, 2, 3]


@pytest.mark.parametrize("folder", ["cardkit", "examples", "docs"])
def test_every_array_states_its_type(folder):
    texts = {file: file.read_text("utf-8") for file in (ROOT / folder).rglob("*.py")}
    found = {file: untyped_arrays(text) for file, text in texts.items() if "np." in text}
    assert {file: lines for file, lines in found.items() if lines} == {}
