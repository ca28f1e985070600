"""Finds the words for an option: its docstring, and what attrs' validators allow."""

import ast
import functools
import inspect
import re
import textwrap
from collections.abc import Collection, Iterable, Set
from itertools import pairwise
from typing import TypeGuard

import attrs

from cardkit._primitives.error_text import listed, quoted, shortened
from cardkit._protocol.option_values import allowed, option_text

_MOST_CHOICES = 12
_COMPARISONS = {"<": "less than", "<=": "at most", ">=": "at least", ">": "more than"}
# The validators lt, le, ge, gt, min_len and max_len give their facts only in this message.
_BOUND = re.compile(r"(Length of )?'_*(\w+)' must be ([<>]=?) (.+?): (.*)", re.DOTALL)


def field_docstring(game_class: type, name: str) -> str:
    """Return the string that follows a field in its class's source, on one line, or else ``""``."""
    found = (_field_docstrings(base).get(name) for base in game_class.__mro__)
    return " ".join(next(filter(None, found), "").replace("`", "").split())


@functools.cache
def _field_docstrings(kind: type) -> dict[str, str]:
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(kind))).body[0]
    except (OSError, SyntaxError, TypeError):  # there is no source, as for a class in a notebook
        return {}
    except SystemError:  # Python 3.11's parser fails if any other thread parses meanwhile
        return _field_docstrings(kind)
    docstrings = {}
    for statements in pairwise(getattr(definition, "body", ())):
        match statements:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docstrings[name] = text
    return docstrings


def validated_choices(validator: object) -> list[str] | None:
    """Return the text of each value that an ``in_`` validator allows, if there are only a few."""
    for part in getattr(validator, "_validators", [validator]):  # a list of validators is one too
        values = getattr(part, "options", None)
        if _are_values(values) and len(values) <= _MOST_CHOICES:
            return _texts(values)
    return None


def validators_refusal(error: Exception) -> str | None:
    """Put the error of one of attrs' usual validators into plain words."""
    match error.args:
        case str(), attrs.Attribute(alias=name), type() as kind, value if type(error) is TypeError:
            return f"{name} must be {allowed(kind)}, not {quoted(value)}"
        case str(), attrs.Attribute(alias=name), values, value if _are_values(values):
            return f"{name} must be {_one_of(values)}, not {shortened(option_text(value), 40)}"
        case [str(message)] if found := _BOUND.fullmatch(message):
            is_length, name, comparison, bound, value = found.groups()
            subject = f"the length of {name}" if is_length else name
            return f"{subject} must be {_COMPARISONS[comparison]} {bound}, not {shortened(value)}"
    return None


def _are_values(values: object) -> TypeGuard[Collection[object]]:
    """Say whether ``in_`` was given values that can be listed, and not just a test for them."""
    return isinstance(values, Collection) and not isinstance(values, str) and bool(values)


def _texts(values: Iterable[object]) -> list[str]:
    texts = list(map(option_text, values))
    return sorted(texts, key=lambda text: (len(text), text)) if isinstance(values, Set) else texts


def _one_of(values: Collection[object]) -> str:
    if isinstance(values, range) and values.step == 1:
        return f"from {values[0]} to {values[-1]}"
    *others, last = _texts(values)
    return f"{listed(others)} or {last}" if others else last
