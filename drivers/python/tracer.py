"""Coverage. An edge leads from a line of a function to the next that ran, or to a return or an exception."""

from __future__ import annotations

import binascii
import functools
import itertools
import json
import sys
from collections.abc import Callable, Iterable
from types import CodeType, FrameType
from typing import Any, NamedTuple, Union

from .constants import CodeConstants
from .protocol import WATCH_ALL
from .scope import Scope

TraceFunction = Callable[[FrameType, str, Any], Any]
Step = Union[int, str]  # A line, or the name of another event.

_MOST_STEPS = 200_000  # Tracing slows a run tenfold or more, which must not make a long one look like a hang.
_IMPORT_SYSTEM = "<frozen importlib._bootstrap>"


class Site(NamedTuple):
    file: str
    line: int
    text: str


class _Exits(dict[Step, "tuple[int, _Exits]"]):
    """For each step that has followed this one, the edge to it and its own exits."""

    def __init__(self, code: _Code, step: Step) -> None:
        self.code = code
        self.step = step


class _Code:
    def __init__(self, frame: FrameType, file: str) -> None:
        code = frame.f_code
        self.file = file
        # No path is part of it, so shards in different folders agree.
        name = f"{frame.f_globals.get('__name__')} {code.co_name} {code.co_firstlineno}"
        self.checksum = binascii.crc32(ascii(name).encode() + code.co_code)
        self.exits: dict[Step, _Exits] = {}
        self._code = code

    @functools.cached_property
    def constants(self) -> CodeConstants:
        return CodeConstants(self._code)

    def exits_of(self, step: Step) -> _Exits:
        return self.exits.setdefault(step, _Exits(self, step))


class Tracer:
    def __init__(self, scope: Scope) -> None:
        self.taken: set[int] = set()  # By the latest run.
        self.sites: dict[int, Site] = {}
        self._scope = scope
        self._told: set[int] = set()
        self._files: dict[str, str] = {}
        # By id(), since a code object computes its hash anew each time. The list keeps those from being reused.
        self._entries: dict[int, _Exits] = {}
        self._codes: list[CodeType] = []
        self._steps_left = _MOST_STEPS
        self._on_call = self._make_trace_function()

    def classify(self, files: Iterable[str]) -> None:
        """Ahead of time, so that no fork has to."""
        self._files.update((file, self._scope.name_of(file)) for file in files)

    def begin(self) -> TraceFunction:
        """Starts a run, and returns what to give to sys.settrace()."""
        self.taken.clear()
        self._steps_left = _MOST_STEPS
        return self._on_call

    def end(self) -> bool:
        """Stops tracing, and returns whether the tracer has disturbed the run.

        It needs stack of its own, so it may meet the recursion limit where the user's code alone would not. Python then
        removes it, and raises the error in that code.
        """
        was_removed = sys.gettrace() is None and self._steps_left > 0
        sys.settrace(None)
        return was_removed

    def attach(self, frame: FrameType | None) -> None:
        """Has a run that begins later cover that frame and its callers too."""
        while frame is not None:
            if frame.f_code.co_filename != _IMPORT_SYSTEM:
                frame.f_trace = self._on_call(frame, "call", None)
            frame = frame.f_back

    def export_run(self, known_sites: int) -> tuple[set[int], dict[int, tuple[str, int, str]]]:
        """For import_run() in the process that this one was forked from, which had so many sites."""
        news = itertools.islice(reversed(self.sites.items()), len(self.sites) - known_sites)
        return self.taken, {edge: (site.file, site.line, site.text) for edge, site in news}

    def import_run(self, taken: set[int], sites: dict[int, tuple[str, int, str]]) -> None:
        self.taken.clear()
        self.taken.update(taken)
        self.sites.update((edge, Site(*site)) for edge, site in sites.items())

    def tell(self, watch: int) -> bytes | None:
        """The bytes of the latest run's `coverage` frame, if it has one."""
        described = self.taken
        if watch != WATCH_ALL:
            described = self.taken - self._told
            if not described:
                return None
            self._told |= described
        sites = ",".join(site.text for site in sorted(self.sites[edge] for edge in described & self.sites.keys()))
        return f'{{"edges":{sorted(self.taken)},"sites":[{sites}]}}'.encode()

    def _make_trace_function(self) -> TraceFunction:
        """These two run for every call and every line, so they call nothing that they need not."""
        files, entries, take, add_edge = self._files, self._entries, self.taken.add, self._add_edge

        def on_call(frame: FrameType, event: str, argument: object) -> TraceFunction | None:
            self._steps_left -= 1
            if self._steps_left <= 0:
                sys.settrace(None)
            code = frame.f_code
            if files.get(code.co_filename) == "":
                return None
            try:
                exits = entries[id(code)]
            except KeyError:
                return self._on_new_code(frame)

            def on_step(frame: FrameType, event: str, argument: object) -> None:
                nonlocal exits
                step = frame.f_lineno if event == "line" else event
                edge, exits = exits.get(step) or add_edge(exits, step, frame)
                take(edge)
                self._steps_left -= 1
                if self._steps_left <= 0:
                    sys.settrace(None)

            return on_step

        return on_call

    def _on_new_code(self, frame: FrameType) -> TraceFunction | None:
        code = frame.f_code
        if code.co_filename == _IMPORT_SYSTEM:
            return self._skip_import() if code.co_name == "_find_and_load" else None
        file = self._files[code.co_filename] = self._scope.name_of(code.co_filename)
        if not file:
            return None
        self._codes.append(code)
        self._entries[id(code)] = _Code(frame, file).exits_of("call")
        self._steps_left += 1  # Or the count would depend on earlier runs.
        on_step: TraceFunction = self._on_call(frame, "call", None)
        return on_step

    def _skip_import(self) -> TraceFunction:
        """A module runs once in a process, so its edges would go to whichever case came first."""
        def on_step(frame: FrameType, event: str, argument: object) -> None:
            if event == "return":
                sys.settrace(self._on_call)

        sys.settrace(lambda frame, event, argument: None)
        return on_step

    def _add_edge(self, exits: _Exits, step: Step, frame: FrameType) -> tuple[int, _Exits]:
        code = exits.code
        edge = binascii.crc32(f"{exits.step} {step}".encode(), code.checksum)
        if isinstance(step, int) and step > 0 and edge not in self.sites:
            site = {"edge": edge, "file": code.file, "lines": [step], "constants": code.constants.at(step, frame)}
            self.sites[edge] = Site(code.file, step, json.dumps(site, separators=(",", ":")))
        exits[step] = edge, code.exits_of(step)
        return exits[step]
