"""Reads the asker's own code for the names that it uses, and for tests of identity."""

import builtins
import dis
import functools
import types
from collections.abc import Collection, Iterable, Mapping

_UNKNOWN = object()


@functools.lru_cache(256)
def names_in(code: types.CodeType) -> tuple[set[str], set[str], set[str]]:
    """Return the global variables, the attributes and the modules that some code names."""
    variables, attributes, imports = set[str](), set[str](), set[str]()
    for instruction in dis.get_instructions(code):
        action, argument = instruction.opname, instruction.argval
        if isinstance(argument, types.CodeType):
            for names, more in zip(
                (variables, attributes, imports), names_in(argument), strict=True
            ):
                names |= more
        elif action.endswith(("_GLOBAL", "_NAME")):
            (imports if action == "IMPORT_NAME" else variables).add(argument)
        elif isinstance(argument, str) and "FAST" not in action and "DEREF" not in action:
            attributes.add(argument)  # a text counts too, since it may be for getattr
    return variables, attributes, imports


def identity_test(functions: Iterable[types.FunctionType], kinds: Collection[type]) -> str:
    """Say where a stand-in for a card of those types might be told from the card itself."""
    # Built-ins such as join raise TypeError for the stand-in of a text or a number.
    may_raise = any(issubclass(kind, str | bytes | int | float | tuple) for kind in kinds)
    for function in functions if kinds else ():
        names, codes = vars(builtins) | function.__globals__, [function.__code__]
        if codes[0].co_filename.startswith("<attrs") or "__create_fn__" in codes[0].co_qualname:
            continue  # attrs or dataclasses wrote it
        for code in codes:
            codes += [inner for inner in code.co_consts if isinstance(inner, types.CodeType)]
            steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
            for at, step in enumerate(steps):
                if step.opname == "IS_OP":
                    other = _operand(steps, at, names)
                    if other is _UNKNOWN or any(k is other or k is type(other) for k in kinds):
                        return f"{_line(code, step)} uses 'is', where == would do"
                is_function = step.opname == "LOAD_GLOBAL" and step.argval in ("type", "id")
                if is_function or (step.opcode in dis.hasname and step.argval in ("is_", "is_not")):
                    return f"{_line(code, step)} uses {step.argval}()"
                if may_raise and step.opname == "PUSH_EXC_INFO":
                    return f"{code.co_name} catches exceptions"
    return ""


def _operand(steps: list[dis.Instruction], at: int, names: Mapping[str, object]) -> object:
    """Return what an ``is`` compares with, if that is a constant such as ``Suit.SPADES``."""
    if steps[at - 1].argval == "__class__":  # which a stand-in answers truly
        return None
    if steps[at - 1].opname == "LOAD_COMMON_CONSTANT":
        return None  # Python 3.14 adds this test to a call of any, all or tuple
    start = at - 1
    while steps[start].opname == "LOAD_ATTR":
        start -= 1
    first, *attributes, _ = chain = steps[start : at + 1]
    if any(step.is_jump_target for step in chain[1:]):
        return _UNKNOWN
    if first.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
        return first.argval
    value = names.get(first.argval, _UNKNOWN) if first.opname == "LOAD_GLOBAL" else _UNKNOWN
    for step in attributes:
        value = getattr(value, step.argval, _UNKNOWN)
    return value


def _line(code: types.CodeType, step: dis.Instruction) -> str:
    return f"line {step.positions and step.positions.lineno} of {code.co_filename}"
