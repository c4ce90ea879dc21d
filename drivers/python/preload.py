"""Does once, before the forks, those steps of a program that its runs can share."""

from __future__ import annotations

import atexit
import contextlib
import fcntl
import os
import select
import signal
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .forked import run_forked
from .protocol import flush_prints

Step = Callable[[], object]

_STEP_END = b"\0jostle: end of a step\0"
_MOST_PRINTED = 1 << 20


class Preloaded(NamedTuple):
    steps: int
    output: bytes  # What they printed, which each run would have.


def preload(steps: Sequence[Step]) -> Preloaded:
    """Tries them in a fork, and then does those that come before the first that cannot be shared."""
    *printed, _ = run_forked(lambda: _try(steps), b" ", _MOST_PRINTED).output.split(_STEP_END)
    with _silenced():
        for step in steps[:len(printed)]:
            step()
    return Preloaded(len(printed), b"".join(printed))


def _try(steps: Sequence[Step]) -> int:
    """A step cannot be shared if it fails, reads the input, or leaves what a fork would lose or use up."""
    temporary_files: list[str] = []
    sys.addaudithook(lambda event, paths: temporary_files.extend(paths) if event.startswith("tempfile.") else None)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    descriptors = _descriptors_with_position()
    with contextlib.suppress(BaseException):
        for step in steps:
            step()
            flush_prints()
            if (not _is_input_unread() or len(sys._current_frames()) > 1 or _descriptors_with_position() - descriptors
                    or any(signal.getitimer(signal.ITIMER_REAL)) or any(map(os.path.exists, temporary_files))):
                break
            os.write(1, _STEP_END)
    atexit._run_exitfuncs()
    return 0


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
def _silenced() -> Iterator[None]:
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
