"""Exceptions as the interpreter prints them, without the driver's frames.

Most cases end in an exception, and the module `traceback` takes many times as long as a usual case.
"""

from __future__ import annotations

import builtins
import functools
import itertools
import linecache
import traceback
from types import TracebackType

from .scope import DRIVER_FOLDER

_OUTERMOST_FRAMES, _INNERMOST_FRAMES = 20, 100
_LONGEST_CHAIN = 10
_LONGEST_MESSAGE = 10_000
_REPEATS_SHOWN = 3
_GROUP = getattr(builtins, "BaseExceptionGroup", ())
_CAUSE = "\nThe above exception was the direct cause of the following exception:\n\n"
_CONTEXT = "\nDuring handling of the above exception, another exception occurred:\n\n"


def users_part(entry: TracebackType | None) -> TracebackType | None:
    """What follows the driver's last frame, and the frames of the import system after that."""
    start = entry
    while entry is not None:
        file = entry.tb_frame.f_code.co_filename
        is_importing = entry is start and ("importlib" in file or "runpy" in file)
        entry = entry.tb_next
        if is_importing or file.startswith(DRIVER_FOLDER):
            start = entry
    return start


def format_summary(error: BaseException) -> str:
    """`Type: message`."""
    kind = type(error)
    name = kind.__qualname__
    if kind.__module__ not in ("builtins", "__main__"):
        name = f"{kind.__module__}.{name}"
    try:
        message = str(error)[:_LONGEST_MESSAGE]
    except BaseException:
        message = "<exception str() failed>"
    return f"{name}: {message}" if message else name


def format_exception(error: BaseException) -> str:
    parts: list[str] = []
    seen: set[int] = set()
    while True:
        seen.add(id(error))
        entry = users_part(error.__traceback__)
        if isinstance(error, _GROUP):
            parts.append("".join(traceback.format_exception(type(error), error, entry, limit=-_INNERMOST_FRAMES)))
            break
        parts.append(f"{_format_stack(_stack_of(entry))}{format_summary(error)}\n")
        earlier = error.__cause__ if error.__suppress_context__ else error.__context__
        if earlier is None or id(earlier) in seen or len(seen) == _LONGEST_CHAIN:
            break
        parts.append(_CAUSE if error.__suppress_context__ else _CONTEXT)
        error = earlier
    return "".join(reversed(parts))


def _stack_of(entry: TracebackType | None) -> tuple[tuple[str, int, str], ...]:
    frames = []
    while entry is not None:
        code = entry.tb_frame.f_code
        frames.append((code.co_filename, entry.tb_lineno or 0, code.co_name))
        entry = entry.tb_next
    return tuple(frames)


@functools.lru_cache(maxsize=1024)
def _format_stack(frames: tuple[tuple[str, int, str], ...]) -> str:
    entries = []
    for (file, line, function), run in itertools.groupby(frames):
        count = len(list(run))
        source = linecache.getline(file, line).strip()
        entry = f'  File "{file}", line {line}, in {function}\n' + (f"    {source}\n" if source else "")
        entries += [entry] * min(count, _REPEATS_SHOWN)
        if (more := count - _REPEATS_SHOWN) > 0:
            entries[-1] += f"  [Previous line repeated {more} more time{'s' if more > 1 else ''}]\n"
    del entries[_OUTERMOST_FRAMES:-_INNERMOST_FRAMES]
    return "Traceback (most recent call last):\n" + "".join(entries) if entries else ""
