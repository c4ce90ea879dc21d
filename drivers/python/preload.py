"""Does once, before the forks, those steps of a program that its runs can share."""

from __future__ import annotations

import atexit
import contextlib
import fcntl
import functools
import os
import re
import select
import signal
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from .forked import fork_and_wait
from .protocol import flush_prints

Step = Callable[[], object]

_STEP_END = b"\0jostle: end of a step\0"
_MOST_PRINTED = 1 << 20
_READING_METHODS = "read", "readall", "readinto", "fileno"
# The audit events of what a later run could notice.
_CHANGE = re.compile(r"os\.(?!listdir|scandir|walk|putenv|unsetenv|chdir)|fcntl\.(flock|lockf)"
                     r"|(shutil|socket|sqlite3|subprocess|tempfile)\.")


class Preloaded(NamedTuple):
    steps: int
    output: bytes  # What they printed, which each run would have.


def preload(steps: Sequence[Step]) -> Preloaded:
    """Tries them in a fork, and then does those that come before the first that cannot be shared."""
    def try_steps(pass_if_shareable: Step) -> None:
        try:
            for step in steps:
                step()
                pass_if_shareable()
        finally:
            atexit._run_exitfuncs()

    printed = _try_in_fork(try_steps)
    with silenced():
        for step in steps[:len(printed)]:
            step()
    return Preloaded(len(printed), b"".join(printed))


def output_before_reading(run: Step) -> bytes | None:
    """What it prints before it reads `sys.stdin`. None if it never does, or has changed anything outside itself."""
    def stop_at_change(event: str, arguments: tuple[Any, ...]) -> None:
        changes = arguments[2] & (os.O_WRONLY | os.O_RDWR) if event == "open" else _CHANGE.match(event)
        if changes:
            os._exit(0)

    def try_start(pass_if_shareable: Step) -> None:
        before_reading(lambda: (pass_if_shareable(), os._exit(0)))
        sys.dont_write_bytecode = True
        sys.addaudithook(stop_at_change)
        run()

    printed = _try_in_fork(try_start)
    return printed[0] if printed else None


def before_reading(step: Step) -> None:
    """Has it done once, when the program is about to read `sys.stdin` or asks for its descriptor."""
    raw: Any = getattr(sys.__stdin__, "buffer").raw

    def intercept(method: str, *arguments: object) -> object:
        for name in _READING_METHODS:
            delattr(raw, name)
        step()
        return getattr(raw, method)(*arguments)

    for name in _READING_METHODS:
        setattr(raw, name, functools.partial(intercept, name))


def _try_in_fork(run: Callable[[Step], None]) -> list[bytes]:
    """Returns what was printed in each step that has passed.

    A step cannot be shared if it fails, takes from the input, or leaves what a fork would lose or use up.
    """
    if ending := fork_and_wait(b" ", _MOST_PRINTED):
        return ending.output.split(_STEP_END)[:-1]

    def pass_if_shareable() -> None:
        flush_prints()
        if (not _is_input_unread() or len(sys._current_frames()) > 1 or _descriptors_with_position() - descriptors
                or any(signal.getitimer(signal.ITIMER_REAL)) or any(map(os.path.exists, temporary_files))):
            atexit._run_exitfuncs()
            os._exit(0)
        os.write(1, _STEP_END)

    try:
        temporary_files: list[str] = []
        sys.addaudithook(lambda event, paths: temporary_files.extend(paths) if event.startswith("tempfile.") else None)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        descriptors = _descriptors_with_position()
        run(pass_if_shareable)
    finally:
        os._exit(0)


def _is_input_unread() -> bool:
    pipe = select.poll()
    pipe.register(0, select.POLLIN)
    return any(events & select.POLLIN for _, events in pipe.poll())


def _descriptors_with_position() -> set[int]:
    """The open ones, but for devices and for logs, to which any number of processes can append."""
    found = set()
    for descriptor in map(int, os.listdir("/dev/fd")):
        with contextlib.suppress(OSError):  # One was that of the listing.
            appends = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND
            if not appends and not stat.S_ISCHR(os.fstat(descriptor).st_mode):
                found.add(descriptor)
    return found


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """Standard output and standard error are one pipe, so one copy restores both."""
    pipe = os.dup(1)
    with open(os.devnull, "wb") as nothing:
        os.dup2(nothing.fileno(), 1)
        os.dup2(nothing.fileno(), 2)
    try:
        yield
    finally:
        flush_prints()
        os.dup2(pipe, 1)
        os.dup2(pipe, 2)
        os.close(pipe)
