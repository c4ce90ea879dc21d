"""Answers cases by forking a program whose imports and definitions are done."""

from __future__ import annotations

import contextlib
import functools
import gc
import importlib.util
import itertools
import marshal
import mmap
import os
import re
import sys
from importlib.machinery import ModuleSpec
from typing import Any

from . import loading, scope
from .forked import Ending, run_forked
from .preload import preload
from .protocol import Channel
from .script import Script, search_folder
from .tracer import Tracer

_REPORT_BYTES = 1 << 26  # Only the pages that are written take memory.
_OWN_FRAMES = 16  # At most so many lie below the program's, which must not meet the recursion limit sooner for them.


def serve(channel: Channel, kind: str, words: list[str], most_bytes: int, preloaded: set[str]) -> None:
    if folder := search_folder(kind, words[0]):
        loading.make_importable(folder, preloaded)
    sys.argv = ["-m", *words[1:]]
    output = _import_packages(words[0]) if kind == "module" else b""
    channel.serve(_WarmProgram(channel, Script(kind, words), output, most_bytes).answer)


def _import_packages(name: str) -> bytes:
    """Those that hold the main module. Returns what they print."""
    def find() -> None:
        spec = importlib.util.find_spec(name)
        if spec is not None and spec.submodule_search_locations is not None:
            importlib.import_module(name)

    done = preload([find])
    if not done.steps:
        raise loading.LoadError(f"the package of {name} does on import what each run must do for itself")
    return done.output


def _import_if_possible(name: str) -> None:
    with contextlib.suppress(Exception):
        importlib.import_module(name)


def _specs_since(count: int) -> list[ModuleSpec]:
    """Of the modules that were imported since there were so many."""
    specs = (getattr(module, "__spec__", None) for module in itertools.islice(sys.modules.copy().values(), count, None))
    return [spec for spec in specs if isinstance(spec, ModuleSpec)]


def _compiled_patterns() -> list[tuple[Any, int]]:
    return [(pattern, int(flags)) for kind, pattern, flags in getattr(re, "_cache", ()) if kind in (str, bytes)]


class _WarmProgram:
    def __init__(self, channel: Channel, script: Script, output: bytes, most_bytes: int) -> None:
        self._channel, self._script, self._most_bytes = channel, script, most_bytes
        self._tracer = Tracer(scope.Scope([script.file]))
        self._report = mmap.mmap(-1, _REPORT_BYTES)  # From a fork to this process.
        self._has_succeeded = False
        setup = preload([functools.partial(exec, script.compile(index, index + 1), script.names)
                         for index in range(script.setup_count)])
        self._output = output + setup.output
        self._rest = script.compile(setup.steps)
        sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
        self._prepare_to_fork()

    def _prepare_to_fork(self) -> None:
        self._tracer.classify(spec.origin or "" for spec in _specs_since(0))
        gc.freeze()  # Or each fork's first collection would copy all pages.

    def answer(self, case: bytes, watch: int) -> bytes | None:
        ending, report = self._run(case, bool(watch))
        if report.get("was_disturbed"):
            ending, _ = self._run(case, False)
        self._channel.send(b"killed" if ending.status < 0 else b"exited", self._output + ending.output,
                           abs(ending.status))
        if "imports" in report:
            self._load_like_first_run(report["imports"], report["patterns"])
        if "coverage" not in report:
            return None
        self._tracer.import_run(*report["coverage"])
        return self._tracer.tell(watch)

    def _load_like_first_run(self, names: list[str], patterns: list[tuple[Any, int]]) -> None:
        """Imports the libraries and compiles the patterns that the first successful run did, as argparse does."""
        self._has_succeeded = True
        self._output += preload([functools.partial(_import_if_possible, name) for name in names]).output
        for pattern, flags in patterns:
            with contextlib.suppress(Exception):  # Its warning may be an error here.
                re.compile(pattern, flags)
        self._prepare_to_fork()

    def _run(self, case: bytes, is_watched: bool) -> tuple[Ending, dict[str, Any]]:
        self._report[0] = 0
        ending = run_forked(functools.partial(self._run_in_fork, is_watched), case, self._most_bytes)
        return ending, marshal.loads(memoryview(self._report)[1:]) if self._report[0] else {}

    def _run_in_fork(self, is_watched: bool) -> int:
        self._channel.close()
        script, tracer, process = self._script, self._tracer, os.getpid()
        names, modules, sites = len(script.names), len(sys.modules), len(tracer.sites)
        raised = None
        sys.settrace(tracer.begin() if is_watched else None)
        try:
            exec(self._rest, script.names)
        except BaseException as error:
            raised = error
        was_disturbed = is_watched and sys.gettrace() is None  # As in call.py.
        sys.settrace(None)

        report: dict[str, Any] = {"was_disturbed": was_disturbed}
        if is_watched:
            report["coverage"] = tracer.export_run(sites)
        if was_disturbed:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        status = script.end(raised, names)
        if status == 0 and not self._has_succeeded:
            report["imports"] = [spec.name for spec in _specs_since(modules) if scope.library_of(spec.origin or "")]
            report["patterns"] = _compiled_patterns()
        if os.getpid() == process:  # The program may have forked too.
            data = marshal.dumps(report)
            self._report[1:1 + len(data)] = data
            self._report[0] = 1
        return status
