"""The strings and numbers that a line of code holds, names or compares. Finding them runs none of the user's code."""

from __future__ import annotations

import dis
import enum
import math
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from inspect import getattr_static
from types import CodeType, FrameType, MappingProxyType
from typing import Any

_LONGEST_STRING = 100
_LARGEST_COLLECTION = 64
_DEEPEST = 2
_SECRET_NAME = re.compile("secret|passw|token$|credential|(api|access|private|signing)_?key", re.IGNORECASE)
_SHORTEST_SECRET = 8
# The constant before one of these is the name of a function, of keyword arguments, or of what is imported.
_TAKES_NAMES = frozenset(["MAKE_FUNCTION", "CALL_FUNCTION_KW", "CALL_KW", "IMPORT_NAME"])
_COMPARISONS = frozenset(["COMPARE_OP", "CONTAINS_OP"])


def _scalars(value: Any, depth: int = 0) -> Iterator[object]:
    kind = type(value)
    if kind is bytes and value.isascii():
        yield from _scalars(value.decode())
    elif kind is str and len(value) <= _LONGEST_STRING and value.isprintable():
        yield value
    elif (kind is int and value.bit_length() <= 128) or (kind is float and math.isfinite(value)):
        yield value
    elif issubclass(kind, enum.Enum):
        yield from _scalars(getattr_static(value, "_value_", None), depth)
    elif issubclass(kind, enum.EnumMeta):
        yield from _scalars(list(vars(value).get("_member_map_", {}).values()), depth)
    elif kind in (tuple, list, dict, MappingProxyType, set, frozenset):
        if depth < _DEEPEST and len(value) <= _LARGEST_COLLECTION:
            found = [scalar for item in list(value) for scalar in _scalars(item, depth + 1)]
            yield from sorted(found, key=repr) if kind in (set, frozenset) else found


def _named_scalars(path: list[str], frame: FrameType) -> list[object]:
    """Of a variable and the attributes that follow it, as in `limits.MOST` or `Op.ADD.value`."""
    if any(_SECRET_NAME.search(name) for name in path):
        return []
    code = frame.f_code
    is_local = path[0] in code.co_varnames + code.co_cellvars + code.co_freevars
    value = (frame.f_locals if is_local else frame.f_globals).get(path[0])
    for name in path[1:]:
        if issubclass(type(value), enum.EnumMeta):
            value = vars(value).get("_member_map_", {}).get(name, value)
        elif not any(True for _ in _scalars(value)):
            value = getattr_static(value, name, None)
    return [scalar for scalar in _scalars(value) if not _is_from_environment(scalar)]


def _is_from_environment(value: object) -> bool:
    return isinstance(value, str) and len(value) >= _SHORTEST_SECRET and value in os.environ.values()


class CodeConstants:
    def __init__(self, code: CodeType) -> None:
        self._literals: dict[int, list[object]] = defaultdict(list)
        self._paths: dict[int, list[list[str]]] = defaultdict(list)
        starts = dict(dis.findlinestarts(code))
        instructions = list(dis.get_instructions(code))
        line = 0
        path: list[str] = []
        operands: list[list[str]] = []  # The locals that were loaded since the last call, jump or assignment.
        for instruction, following in zip(instructions, [*instructions[1:], instructions[-1]]):
            line = starts.get(instruction.offset) or line
            name, argument = instruction.opname, instruction.argval
            if name in _COMPARISONS:
                self._paths[line] += operands
            if not name.startswith(("LOAD_", "BINARY_", "EXTENDED_ARG")):
                operands = []
            if name in ("LOAD_ATTR", "LOAD_METHOD"):
                path.append(argument)
            elif name in ("LOAD_CONST", "RETURN_CONST", "LOAD_SMALL_INT") and following.opname not in _TAKES_NAMES:
                self._literals[line] += _scalars(argument)
                path = []
            elif variables := _variables_loaded(name, argument):
                for variable in variables:
                    path = [variable]
                    (operands if _may_hold_input(code, variable) else self._paths[line]).append(path)
            elif name != "EXTENDED_ARG":
                path = []

    def at(self, line: int, frame: FrameType) -> list[object]:
        named = [scalar for path in self._paths[line] for scalar in _named_scalars(path, frame)]
        return list({repr(scalar): scalar for scalar in self._literals[line] + named}.values())


def _variables_loaded(operation: str, argument: Any) -> tuple[str, ...]:
    if operation == "STORE_FAST_LOAD_FAST":
        return (argument[1],)
    if operation.startswith(("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", "LOAD_FAST")):
        return argument if isinstance(argument, tuple) else (argument,)
    return ()


def _may_hold_input(code: CodeType, variable: str) -> bool:
    """Such a variable counts only where it is compared."""
    return variable != "self" and variable in code.co_varnames + code.co_cellvars
