"""Lends a function to the executable where there is no fork: each driver is a new interpreter, which unpickles it."""

from __future__ import annotations

import contextlib
import os
import pickle
import runpy
import sys
from collections.abc import Iterator


@contextlib.contextmanager
def lend(callee: object, folder: str) -> Iterator[list[str]]:
    """Yields the arguments with which Python is the interpreter for `--call`."""
    from ._command import Error  # This file is also run as a script.
    path = os.path.join(folder, "function.pickle")
    with open(path, "wb") as file:
        pickle.dump(sys.path, file)
        try:
            pickle.dump(callee, file)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise Error("this system cannot fork, so the function and its rejects must be defined at the top of a "
                        f"module that can be imported: {error}") from None
    yield [os.path.abspath(__file__), path]


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as pickled:
        sys.path[:] = pickle.load(pickled)
        names = {"CALLEE": pickle.load(pickled)}
    del sys.argv[:2]
    runpy.run_path(sys.argv[0], names)
