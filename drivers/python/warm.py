"""Answers cases by forking a program that has done all it can without its input."""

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
import traceback
from importlib.machinery import ModuleSpec
from typing import Any, NoReturn

from . import loading, scope
from .forked import Ending, fork_and_wait
from .preload import before_reading, output_before_reading, preload, silenced
from .protocol import Channel
from .script import Script, search_folder
from .tracer import Tracer

_REPORT_BYTES = 1 << 26  # Only the pages that are written take memory.


def serve(channel: Channel, kind: str, words: list[str], most_bytes: int, preloaded: set[str]) -> None:
    if folder := search_folder(kind, words[0]):
        loading.make_importable(folder, preloaded)
    sys.argv = ["-m", *words[1:]]
    output = _import_packages(words[0]) if kind == "module" else b""
    _WarmProgram(channel, Script(kind, words), output, most_bytes).run()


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


class _Forked(BaseException):
    """Takes a fork out of the driver's loop, and back to the program."""


class _WarmProgram:
    def __init__(self, channel: Channel, script: Script, output: bytes, most_bytes: int) -> None:
        self._channel, self._script, self._output, self._most_bytes = channel, script, output, most_bytes
        self._tracer = Tracer(scope.Scope([script.file]))
        self._report = mmap.mmap(-1, _REPORT_BYTES)  # From a fork to this process.
        self._silence = contextlib.ExitStack()
        self._has_succeeded = False
        # Of a fork.
        self._is_watched = False
        self._process = self._known_modules = self._known_sites = 0

    def run(self) -> NoReturn:
        """The program runs here as far as all cases can share it. Each fork goes on from there."""
        script = self._script
        # The program must not meet the limit sooner for the driver's frames.
        sys.setrecursionlimit(sys.getrecursionlimit() + len(list(traceback.walk_stack(sys._getframe()))))
        setup = preload([functools.partial(exec, script.compile(index, index + 1), script.names)
                         for index in range(script.setup_count)])
        rest, names = script.compile(setup.steps), len(script.names)
        output = output_before_reading(lambda: exec(rest, script.names))
        self._output += setup.output + (output or b"")
        if output is None:
            self._serve_until_forked()
        else:
            self._silence.enter_context(silenced())
            before_reading(self._serve_until_forked)
        raised = None
        try:
            exec(rest, script.names)
        except BaseException as error:
            raised = error
        os._exit(self._end_fork(raised, names))

    def _serve_until_forked(self) -> None:
        self._silence.close()
        self._tracer.attach(sys._getframe())
        self._prepare_to_fork()
        try:
            self._channel.serve(self._answer)
        except _Forked:
            self._channel.close()
            self._process = os.getpid()
            if self._is_watched:
                sys.settrace(self._tracer.begin())
        except BaseException:  # The program must not catch it.
            traceback.print_exc()
            os._exit(1)
        else:
            os._exit(0)

    def _prepare_to_fork(self) -> None:
        self._tracer.classify(spec.origin for spec in _specs_since(0) if spec.origin and spec.has_location)
        gc.freeze()  # Or each fork's first collection would copy all pages.

    def _answer(self, case: bytes, watch: int) -> bytes | None:
        ending, report = self._run_case(case, bool(watch))
        if report.get("was_disturbed"):
            ending, _ = self._run_case(case, False)
        self._channel.send(b"killed" if ending.status < 0 else b"exited", self._output + ending.output,
                           abs(ending.status))
        if "imports" in report:
            self._load_like_first_run(report["imports"], report["patterns"])
        if "coverage" not in report:
            return None
        self._tracer.import_run(*report["coverage"])
        return self._tracer.tell(watch)

    def _load_like_first_run(self, names: list[str], patterns: list[tuple[Any, int]]) -> None:
        """Imports the libraries and compiles the patterns that the first successful run did."""
        self._has_succeeded = True
        self._output += preload([functools.partial(_import_if_possible, name) for name in names]).output
        for pattern, flags in patterns:
            with contextlib.suppress(Exception):  # Its warning may be an error here.
                re.compile(pattern, flags)
        self._prepare_to_fork()

    def _run_case(self, case: bytes, is_watched: bool) -> tuple[Ending, dict[str, Any]]:
        self._report[0] = 0
        self._is_watched = is_watched
        self._known_modules, self._known_sites = len(sys.modules), len(self._tracer.sites)
        ending = fork_and_wait(case, self._most_bytes)
        if ending is None:
            raise _Forked
        return ending, marshal.loads(memoryview(self._report)[1:]) if self._report[0] else {}

    def _end_fork(self, raised: BaseException | None, kept_names: int) -> int:
        """Returns the exit status."""
        was_disturbed = self._is_watched and self._tracer.end()
        report: dict[str, Any] = {"was_disturbed": was_disturbed}
        if self._is_watched:
            report["coverage"] = self._tracer.export_run(self._known_sites)
        if was_disturbed:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        status = self._script.end(raised, kept_names)
        if status == 0 and not self._has_succeeded:
            specs = _specs_since(self._known_modules)
            report["imports"] = [spec.name for spec in specs if scope.library_of(spec.origin or "")]
            report["patterns"] = _compiled_patterns()
        if os.getpid() == self._process:  # The program may have forked too.
            data = marshal.dumps(report)
            self._report[1:1 + len(data)] = data
            self._report[0] = 1
        return status
