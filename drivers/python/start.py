"""From the driver's command line to its loop."""

from __future__ import annotations

import os

from . import call, loading
from .protocol import Channel


def start(arguments: list[str], preloaded: set[str], callee: call.Callee | None) -> None:
    """`preloaded` names the modules that the interpreter had before the driver imported any."""
    marker, mode, *rest = arguments
    channel = Channel(marker)
    try:
        if mode == "warm":
            if not hasattr(os, "fork"):
                raise loading.LoadError("this system cannot fork")
            from . import warm
            most_bytes, kind, *words = rest
            warm.serve(channel, kind, words, int(most_bytes), preloaded)
        elif callee is None:
            function, file = loading.load_function(rest[0], preloaded)
            call.serve(channel, (function, ()), rest[1], file)
        else:
            call.serve(channel, callee, rest[1], "")
    except loading.LoadError as error:
        channel.send(b"failed", str(error).encode(errors="backslashreplace"))
