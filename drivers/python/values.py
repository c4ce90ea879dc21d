"""From a case to the function's argument, and from its result to JSON."""

from __future__ import annotations

import enum
import json
import math
import re
import sys
from collections.abc import Callable, Collection, Mapping, Set
from types import ModuleType
from typing import Any, NoReturn

_SAFE_RECURSION = 1000
_DEEPEST = 100
_MOST_PARTS = 200_000
_MOST_BITS = 14_000  # Python refuses to write an integer of more than 4,300 digits.
_ADDRESS = re.compile(r" (?:at|@) 0x[0-9a-fA-F]+")


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode
_encode = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode


def _within_stack(convert: Callable[[Any], Any], value: object) -> Any:
    """Under a limit that the user's code has raised, the module `json` would overflow the native stack."""
    limit = sys.getrecursionlimit()
    if limit <= _SAFE_RECURSION:
        return convert(value)
    sys.setrecursionlimit(_SAFE_RECURSION)
    try:
        return convert(value)
    finally:
        sys.setrecursionlimit(limit)


# By the value of --pass. They raise ValueError or RecursionError.
ARGUMENT_READERS: dict[str, Callable[[bytes], object]] = {
    "bytes": bytes,
    "text": bytes.decode,
    "value": lambda case: _within_stack(_decode, case.decode()),
}


def encode_result(result: object) -> tuple[bytes, bytes]:
    """The kind and the bytes of its frame. It never raises, since that would be no fault of the function's."""
    if issubclass(type(result), str):
        return b"text", str.encode(result, errors="backslashreplace")  # type: ignore[arg-type]
    if issubclass(type(result), (bytes, bytearray)):
        return b"text", bytes(memoryview(result))  # type: ignore[arg-type]
    try:
        text: str = _within_stack(_encode, result)
    except BaseException:
        text = _encode(_Simplifier().simplify(result))
    return b"value", text.encode()


def _fields_of(value: object) -> dict[str, object]:
    fields = dict(getattr(value, "__dict__", {}))
    for kind in reversed(type(value).__mro__):
        slots = vars(kind).get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else sorted(slots):
            if not name.startswith("__") and hasattr(value, name):
                fields[name] = getattr(value, name)
    return fields


class _Simplifier:
    """Makes of any object one that JSON can hold, the same in every process."""

    def __init__(self) -> None:
        self._ancestors: list[int] = []
        self._parts = 0

    def simplify(self, value: object) -> object:
        if value is None or type(value) in (bool, str):
            return value
        if id(value) in self._ancestors:
            return "<cycle>"
        self._parts += 1
        if len(self._ancestors) == _DEEPEST or self._parts > _MOST_PARTS:
            return "<more>"
        self._ancestors.append(id(value))
        try:
            return self._simplify_by_type(value)
        except BaseException:
            return f"<{type(value).__name__}>"
        finally:
            self._ancestors.pop()

    def _simplify_by_type(self, value: object) -> object:
        if isinstance(value, enum.Enum):
            return self.simplify(value.value)
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, int):
            return int(value) if value.bit_length() <= _MOST_BITS else hex(value)
        if isinstance(value, float):
            return float(value) if math.isfinite(value) else json.dumps(value)
        if isinstance(value, (bytes, bytearray, memoryview)):
            return bytes(value).decode(errors="backslashreplace")
        if isinstance(value, (type, ModuleType)) or hasattr(value, "__code__"):
            return f"<{getattr(value, '__name__')}>"
        if isinstance(value, Mapping):
            return {self._key(key): self.simplify(member) for key, member in value.items()}
        if isinstance(value, Set):
            return sorted(map(self.simplify, value), key=_encode)
        if hasattr(type(value), "tolist"):  # The arrays and numbers of NumPy.
            return self.simplify(getattr(value, "tolist")())
        if isinstance(value, Collection) and not isinstance(value, range):
            return [self.simplify(item) for item in value]
        return self._simplify_object(value)

    def _simplify_object(self, value: object) -> object:
        kind: type = type(value)
        fields = _fields_of(value)
        public = {name: field for name, field in fields.items() if not name.startswith("_")}
        if isinstance(value, BaseException):
            return {"type": kind.__name__, "message": _ADDRESS.sub("", str(value))}
        has_text = any(getattr(kind, name) is not getattr(object, name) for name in ("__str__", "__repr__"))
        if has_text and (not public or kind.__module__ == "uuid"):
            return _ADDRESS.sub("", str(value))
        return self.simplify(public or fields)

    def _key(self, key: object) -> str:
        simple = self.simplify(key)
        return simple if isinstance(simple, str) else _encode(simple)
