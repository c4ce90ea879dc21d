"""From the driver's command line to its loop."""

from __future__ import annotations

import sys

from . import call, loading
from .protocol import Channel


def start(arguments: list[str], preloaded: set[str]) -> None:
    """`preloaded` names the modules that the interpreter had before the driver imported any."""
    marker, mode, *rest = arguments
    channel = Channel(marker)
    if sys.version_info < (3, 9):
        channel.send(b"failed", f"it needs Python 3.9 or later, and this is {sys.version.split()[0]}".encode())
        return
    try:
        name, form = rest
        function, file = loading.load_function(name, preloaded)
        call.serve(channel, function, form, file)
    except loading.LoadError as error:
        channel.send(b"failed", str(error).encode(errors="backslashreplace"))
