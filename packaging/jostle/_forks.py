"""Lends a function to the executable, with a fork of this process for each driver that it starts.

What the executable starts is _relay.py. That hands its pipes to a server, which is a fork of the caller, and then ends
as the driver has. When the executable kills the relay, the server kills the driver.
"""

from __future__ import annotations

import contextlib
import functools
import gc
import os
import runpy
import selectors
import signal
import socket
import sys
import traceback
from collections.abc import Callable, Iterator

_RELAY = os.path.join(os.path.dirname(os.path.abspath(__file__)), "_relay.py")
_LONGEST_ARGUMENTS = 1 << 16


@contextlib.contextmanager
def lend(callee: object, folder: str) -> Iterator[list[str]]:
    """Yields the arguments with which Python is the interpreter for `--call`."""
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            server = _fork(lambda: _serve(callee, folder, theirs), ours)
        try:
            ours.recv(1)
            yield ["-I", "-S", _RELAY, folder]
        finally:
            with contextlib.suppress(OSError):
                ours.shutdown(socket.SHUT_WR)  # Unlike closing, this works while another thread's fork has a copy.
                os.waitpid(server, 0)


def _fork(run: Callable[[], None], *unneeded: socket.socket) -> int:
    """The fork has a process group of its own, and never returns into the caller's code."""
    child = os.fork()
    if child == 0:
        try:
            gc.freeze()  # The caller's garbage is not the fork's to finalize.
            os.setpgid(0, 0)
            for each in unneeded:
                each.close()
            run()
            os._exit(0)
        except BaseException:
            os.write(2, traceback.format_exc().encode(errors="backslashreplace"))
        finally:
            os._exit(1)
    with contextlib.suppress(OSError):
        os.setpgid(child, child)  # Here too, so that it can be killed at once.
    return child


def _listen(folder: str) -> socket.socket:
    """By a relative name, since a socket's path may have only about a hundred bytes."""
    listener = socket.socket(socket.AF_UNIX)
    home = os.getcwd()
    os.chdir(folder)
    listener.bind("socket")
    os.chdir(home)
    listener.listen(socket.SOMAXCONN)
    return listener


def _serve(callee: object, folder: str, caller: socket.socket) -> None:
    listener = _listen(folder)
    signals, signal_writer = socket.socketpair()
    signal_writer.setblocking(False)
    signal.set_wakeup_fd(signal_writer.fileno(), warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    own = [caller, listener, signals]
    relays: dict[int, socket.socket] = {}  # By their drivers.
    caller.send(b".")
    while caller not in (ready := _await_any([*own, *relays.values()])):
        if signals in ready:
            signals.recv(4096)
        for driver, relay in list(relays.items()):
            if relay in ready:
                _kill(driver)
            ended, status = os.waitpid(driver, 0 if relay in ready else os.WNOHANG)
            if ended:
                _kill(driver)
                with relays.pop(driver), contextlib.suppress(OSError):
                    relay.send(b"%d" % os.waitstatus_to_exitcode(status))
        if listener in ready:
            relay, _ = listener.accept()
            relay.setblocking(True)
            message, pipes, _, _ = socket.recv_fds(relay, _LONGEST_ARGUMENTS, 2)
            run = functools.partial(_drive, callee, os.fsdecode(message).split("\0"), pipes)
            relays[_fork(run, *own, signal_writer, relay, *relays.values())] = relay
            for pipe in pipes:
                os.close(pipe)
    for driver in relays:
        _kill(driver)
        os.waitpid(driver, 0)


def _await_any(sockets: list[socket.socket]) -> list[object]:
    with selectors.PollSelector() as selector:
        for each in sockets:
            selector.register(each, selectors.EVENT_READ)
        return [key.fileobj for key, _ in selector.select()]


def _kill(driver: int) -> None:
    """With all that it has started."""
    with contextlib.suppress(OSError):
        os.killpg(driver, signal.SIGKILL)


def _drive(callee: object, arguments: list[str], pipes: list[int]) -> None:
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if not pipes:  # The relay was killed before it had sent them.
        return
    # They may be pytest's. They are kept, since dropping one would write out what it holds for the caller.
    streams = sys.stdin, sys.stdout, sys.stderr
    for descriptor, pipe in enumerate([*pipes, pipes[1]]):
        os.dup2(pipe, descriptor)
    for pipe in pipes:
        os.close(pipe)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdout, sys.stderr = (open(descriptor, "w", 1, "utf-8", "backslashreplace", closefd=False)
                              for descriptor in (1, 2))
    sys.argv = arguments
    runpy.run_path(arguments[0], {"CALLEE": callee, "_streams": streams})
