"""A fork that is run like a command, with pipes for its input and output."""

from __future__ import annotations

import contextlib
import os
import select
import signal
from typing import NamedTuple

_BLOCK = 1 << 16
_EXIT_CHECK_MILLISECONDS = 20


class Ending(NamedTuple):
    status: int  # Below zero for a signal.
    output: bytes


def fork_and_wait(given: bytes, most_bytes: int) -> Ending | None:
    """Returns None in the fork, which must end with os._exit(). It is killed once it has printed over `most_bytes`.

    Its standard error is the driver's own. What it leaves running is killed, as it would be after a cold run.
    """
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
    try:
        return _exchange(child, input_writer, memoryview(given), output_reader, most_bytes)
    finally:
        os.close(input_reader)  # While it was open, no write could raise SIGPIPE.
        os.close(output_reader)
        with contextlib.suppress(OSError):
            os.killpg(child, signal.SIGKILL)


def _exchange(child: int, writer: int, unsent: memoryview, reader: int, most_bytes: int) -> Ending:
    os.set_blocking(writer, False)
    pipes = select.poll()
    pipes.register(writer, select.POLLOUT)
    pipes.register(reader, select.POLLIN)
    output = bytearray()
    is_reading = is_writing = True
    ended = status = 0
    while not ended:
        # Something that it has started may hold the pipe after it has exited.
        ended, status = os.waitpid(child, os.WNOHANG if is_reading or is_writing else 0)
        while ready := dict(pipes.poll(0 if ended else _EXIT_CHECK_MILLISECONDS)):
            if writer in ready:
                unsent = unsent[os.write(writer, unsent):]
                if not unsent:
                    is_writing = False
                    pipes.unregister(writer)
                    os.close(writer)
            if reader in ready:
                block = os.read(reader, _BLOCK)
                output += block
                if not block or len(output) > most_bytes:
                    is_reading = False
                    pipes.unregister(reader)
                if len(output) > most_bytes and not ended:
                    os.kill(child, signal.SIGKILL)
            if not ended:
                break
    if is_writing:
        os.close(writer)
    return Ending(0 if len(output) > most_bytes else os.waitstatus_to_exitcode(status), bytes(output[:most_bytes + 1]))
