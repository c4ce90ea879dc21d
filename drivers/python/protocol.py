"""Batches in, frames out."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable

WATCH_NOTHING, WATCH_NEWS, WATCH_ALL = range(3)
BATCH_SECONDS = 0.05


def flush_prints() -> None:
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except Exception:  # The user's code may have closed or replaced it.
            pass


class Channel:
    """Keeps its own copies of standard input and output, and leaves the user's code an empty input."""

    def __init__(self, marker: str) -> None:
        self._marker = marker.encode()
        self._input = open(os.dup(0), "rb")
        self._output = os.dup(1)
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)

    def close(self) -> None:
        self._input.close()
        os.close(self._output)

    def send(self, kind: bytes, payload: bytes = b"", number: int = 0) -> None:
        flush_prints()
        frame = b"%b %b %d %d\n%b" % (self._marker, kind, number, len(payload), payload)
        while frame:
            frame = frame[os.write(self._output, frame):]

    def serve(self, answer: Callable[[bytes, int], bytes | None]) -> None:
        """`answer` takes a case and what to watch, sends its answer, and returns the coverage to tell, if any."""
        clock = time.perf_counter
        self.send(b"ready")
        for heading in self._input:
            batch = [self._read_case() for _ in range(int(heading.split()[0]))]
            deadline = clock() + BATCH_SECONDS
            answered = 0
            for case, watch in batch:
                coverage = answer(case, watch)
                if coverage is not None:
                    self.send(b"coverage", coverage, answered)
                answered += 1
                if clock() > deadline:
                    break
            self.send(b"done", number=answered)

    def _read_case(self) -> tuple[bytes, int]:
        watch, size = self._input.readline().split()
        return self._input.read(int(size)), int(watch)
