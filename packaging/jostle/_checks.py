"""probe() and fuzz(): the executable runs the engine, and this process lends it the function."""

from __future__ import annotations

import functools
import inspect
import os
import shlex
import sys
import tempfile
from collections.abc import Callable, Iterable
from typing import Any, Union

from ._command import Document, Error, Option, error_of, flags_of, operand_of, run, with_schema_files
from ._report import Report, read_report

Rejects = Union["type[BaseException]", "Iterable[type[BaseException]]"]

# They reach other programs than the function, or say where a report goes.
_COMMAND_ONLY = [
    "against", "call", "color", "cwd", "findings-dir", "format", "header", "init", "input-name", "interpreter", "log",
    "method", "output-file", "ready", "redact", "report", "reset", "shard", "start", "stream", "url", "warm",
]


def probe(fixture: Document | None, function: Callable[[Any], object], *, rejects: Rejects = (), seed: int = 1,
          **options: Option) -> Report:
    """Gives the function the fixture's value in other spellings. Its result must not change.

    The arguments are as for fuzz().
    """
    return _check("probe", fixture, function, rejects, {"seed": seed, **options})


def fuzz(fixture: Document | None, function: Callable[[Any], object], *, rejects: Rejects = (), seed: int = 1,
         max_cases: int | None = None, max_time: float | None = None, **options: Option) -> Report:
    """Gives the function other values than the fixture's. It may raise `rejects`, but must not crash or hang.

    It is given text for a `str` or a path, bytes for `bytes`, and otherwise a value. It runs in forks of this process.
    With a `schema`, which is a path or a value, the fixture may be None.
    Raises Error for a bad option. If the function fails on the fixture itself, the report says so and has not passed.
    """
    options.update(seed=seed, max_cases=max_cases, max_time=max_time)
    return _check("fuzz", fixture, function, rejects, options)


def _check(command: str, fixture: Document | None, function: Callable[[Any], object], rejects: Rejects,
           options: dict[str, Option]) -> Report:
    if not callable(function):
        raise Error(f"the second argument must be the function to test, not of type {type(function).__name__}")
    refusals = tuple(rejects) if isinstance(rejects, Iterable) else (rejects,)
    if not all(isinstance(kind, type) and issubclass(kind, BaseException) for kind in refusals):
        raise Error(f"rejects must be an exception's class or several, not {rejects!r}")
    operand, given = operand_of(fixture)
    operands = [] if fixture is None and "schema" in options else [operand]
    form = "text" if isinstance(fixture, (str, os.PathLike)) else "bytes" if isinstance(fixture, bytes) else "value"
    name, file = _describe(function)
    words = [f"--words={file}"] if command == "fuzz" and file and options.get("learn", True) else []

    if hasattr(os, "fork"):
        from ._forks import lend
    else:
        from ._pickled import lend
    with tempfile.TemporaryDirectory(prefix="jostle-") as folder, lend((function, refusals), folder) as arguments:
        flags = flags_of({"name": name, "pass_": form, **with_schema_files(options, folder)}, _COMMAND_ONLY) + words
        interpreter = shlex.join([sys.executable, *arguments])
        result = run([command, *operands, "--call=caller.py:function", f"--interpreter={interpreter}", "--format=json",
                      f"--findings-dir={os.path.join(folder, 'findings')}", *flags], given)
        if not result.stdout:
            raise error_of(result)
        return read_report(result.stdout)


def _describe(function: Any) -> tuple[str, str]:
    """Its name as `--call` would have it, and its source file if it has one."""
    while isinstance(function, functools.partial):
        function = function.func
    named = function if hasattr(function, "__qualname__") else type(function)
    module = inspect.getmodule(named)
    file = getattr(module, "__file__", None) or ""
    name = f"{getattr(module, '__name__', '')}:{named.__qualname__}"
    return name, file if file.endswith(".py") and os.path.isfile(file) else ""
