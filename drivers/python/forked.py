"""A fork that is run like a command, with pipes for its input and output."""

from __future__ import annotations

import contextlib
import os
import select
import signal
from collections.abc import Callable
from typing import NamedTuple

_BLOCK = 1 << 16
_EXIT_CHECK_MILLISECONDS = 20


class Ending(NamedTuple):
    status: int  # Below zero for a signal.
    output: bytes


def fork() -> Fork | None:
    """Returns None in the fork, which must end with os._exit(). Its standard error is the driver's own."""
    input_reader, input_writer = os.pipe()
    output_reader, output_writer = os.pipe()
    child = os.fork()
    if child == 0:
        os.setpgid(0, 0)
        os.dup2(input_reader, 0)
        os.dup2(output_writer, 1)
        for descriptor in input_reader, input_writer, output_reader, output_writer:
            os.close(descriptor)
        return None
    os.close(output_writer)
    os.set_blocking(input_writer, False)
    return Fork(child, input_writer, output_reader, input_reader)


class Fork:
    def __init__(self, child: int, writer: int, reader: int, input_reader: int) -> None:
        self._child, self._writer, self._reader = child, writer, reader
        self._open = {writer, reader, input_reader}  # While the last is open, no write can raise SIGPIPE.
        self._unsent = memoryview(b"")
        self._status: int | None = None

    def give(self, given: bytes) -> None:
        """Writes what the pipe takes now. wait() writes the rest."""
        self._unsent = memoryview(given)
        self._write()

    def wait(self, most_bytes: int, told_status: Callable[[], int | None] = lambda: None) -> Ending:
        """It is killed once it has printed over `most_bytes`, and what it leaves running is, as after a cold run.

        Exiting takes a fork long. So if it has closed its output and told its status, that is left to reap().
        """
        pipes = select.poll()
        pipes.register(self._reader, select.POLLIN)
        if self._unsent:
            pipes.register(self._writer, select.POLLOUT)
        output = bytearray()
        status = None
        while status is None:
            is_reading = self._reader in self._open
            if is_reading or (status := told_status()) is None:
                # Something that it has started may hold the pipe after it has exited.
                status = self.reap(os.WNOHANG if is_reading or self._unsent else 0)
            while ready := dict(pipes.poll(_EXIT_CHECK_MILLISECONDS if status is None else 0)):
                if self._writer in ready and not self._write():
                    pipes.unregister(self._writer)
                if self._reader in ready and not self._read(output, most_bytes):
                    pipes.unregister(self._reader)
                if status is None:
                    break
        self.close()
        self._kill()
        return Ending(0 if len(output) > most_bytes else status, bytes(output[:most_bytes + 1]))

    def reap(self, options: int = 0) -> int | None:
        if self._status is None:
            ended, status = os.waitpid(self._child, options)
            self._status = os.waitstatus_to_exitcode(status) if ended else None
        return self._status

    def close(self) -> None:
        while self._open:
            os.close(self._open.pop())

    def _write(self) -> bool:
        """Returns whether there is more."""
        self._unsent = self._unsent[os.write(self._writer, self._unsent):]
        if not self._unsent:
            self._close_one(self._writer)
        return bool(self._unsent)

    def _read(self, output: bytearray, most_bytes: int) -> bool:
        """Returns whether there may be more."""
        block = os.read(self._reader, _BLOCK)
        output += block
        if len(output) > most_bytes:
            self._kill()
        elif block:
            return True
        self._close_one(self._reader)
        return False

    def _close_one(self, descriptor: int) -> None:
        self._open.remove(descriptor)
        os.close(descriptor)

    def _kill(self) -> None:
        with contextlib.suppress(OSError):
            os.killpg(self._child, signal.SIGKILL)
