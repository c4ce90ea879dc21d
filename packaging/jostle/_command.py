"""From Python's arguments to a run of the executable beside this file."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Union

Document = Union[str, bytes, "os.PathLike[str]", "Mapping[str, Any]", "Sequence[Any]"]
Word = Union[str, float, "os.PathLike[str]"]
Schema = Union[str, "os.PathLike[str]", "Mapping[str, Any]"]
Option = Union[Word, "Sequence[Word]", "Mapping[str, Any]", None]

_EXECUTABLE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "jostle.exe" if os.name == "nt" else "jostle")
_ON_BY_DEFAULT = frozenset(["control", "enrich", "learn"])


class Error(Exception):
    """A mistake in a call of this module. What a tested function does is never one."""

    __module__ = "jostle"


def operand_of(document: Document | None) -> tuple[str, bytes]:
    """A path, or `-` with the bytes for standard input."""
    if isinstance(document, os.PathLike):
        path = os.fspath(document)
        return os.path.join(".", path) if path.startswith("-") else path, b""
    if isinstance(document, bytes):
        return "-", document
    if isinstance(document, str):
        if document.endswith(".json"):
            raise Error(f"a str is taken for JSON text; to name a file, give pathlib.Path({document!r})")
        return "-", document.encode(errors="surrogatepass")
    try:
        return "-", json.dumps(document, ensure_ascii=False, allow_nan=False).encode(errors="backslashreplace")
    except (TypeError, ValueError, RecursionError) as error:
        raise Error(f"the document cannot be written as JSON: {error}") from None


def with_schema_files(options: Mapping[str, Option], folder: str) -> dict[str, Option]:
    """A schema that is a value is written to the folder, and its path takes its place."""
    changed = dict(options)
    for keyword in "schema", "output_schema":
        schema = options.get(keyword)
        if isinstance(schema, Mapping):
            changed[keyword] = path = os.path.join(folder, f"{keyword}.json")
            with open(path, "wb") as file:
                file.write(operand_of(schema)[1])
    return changed


def flags_of(options: Mapping[str, Option], refused: Collection[str] = ()) -> list[str]:
    flags = []
    for keyword, value in options.items():
        name = keyword.rstrip("_").replace("_", "-")
        if name in refused or name == "help":
            raise Error(f"{keyword} is an option of the command only")
        if isinstance(value, bool):
            if value != (name in _ON_BY_DEFAULT):
                flags.append(f"--{name}" if value else f"--no-{name}")
        elif value is not None:
            words = value if isinstance(value, Collection) and not isinstance(value, str) else [value]
            flags += [f"--{name}={word}" for word in words]
    return flags


def run(words: Sequence[str], given: bytes) -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name != "GITHUB_ACTIONS"}
    with subprocess.Popen([_EXECUTABLE, *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          env=environment) as process:
        try:
            output, errors = process.communicate(given)
        except BaseException:
            process.terminate()  # It then ends its own children, and removes its files.
            process.communicate()
            raise
    return subprocess.CompletedProcess(words, process.returncode, output, errors)


def error_of(result: subprocess.CompletedProcess[bytes]) -> Error:
    reason = result.stderr.decode(errors="replace").strip().removeprefix("jostle: ")
    return Error(reason or f"{_EXECUTABLE} ended with status {result.returncode}")
