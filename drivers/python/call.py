"""Answers cases by calling a function."""

from __future__ import annotations

import faulthandler
import functools
import itertools
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from typing import Any

from .protocol import Channel
from .scope import Scope
from .tracebacks import format_exception, format_summary
from .tracer import Tracer
from .values import ARGUMENT_READERS, encode_result

# A function, and the exceptions with which it refuses.
Callee = tuple[Callable[[Any], object], tuple[type[BaseException], ...]]

_MOST_ITEMS = 1_000_000  # Of a generator, which may have no end.
_FINISHED_TYPES = frozenset([dict, list, str, bytes, int, float, bool, tuple, type(None)])


def serve(channel: Channel, callee: Callee, form: str, named_file: str) -> None:
    function, rejects = callee
    faulthandler.enable(2)
    tracer = Tracer(Scope([named_file, file_of(function)]))
    read_argument = ARGUMENT_READERS[form]

    def answer(case: bytes, watch: int) -> bytes | None:
        try:
            argument = read_argument(case)
        except (ValueError, RecursionError) as error:
            channel.send(b"unsent", format_summary(error).encode())
            return None
        if watch:
            sys.settrace(tracer.begin())
        result, raised = _call(function, argument)
        if watch and tracer.end():
            result, raised = _call(function, read_argument(case))
        if raised is None:
            channel.send(*encode_result(result))
        elif isinstance(raised, rejects):
            channel.send(b"refused", format_summary(raised).encode(errors="backslashreplace"))
        elif isinstance(raised, SystemExit):
            channel.send(b"exited", number=exit_status(raised))
        else:
            channel.send(b"raised", format_exception(raised).encode(errors="backslashreplace"))
        return tracer.tell(watch) if watch else None

    channel.serve(answer)


def file_of(function: object) -> str:
    """Of the module that defines it."""
    while isinstance(function, functools.partial):
        function = function.func
    return getattr(sys.modules.get(getattr(function, "__module__", "")), "__file__", None) or ""


def exit_status(request: SystemExit) -> int:
    """Prints its message, if it has one, as the interpreter would."""
    if request.code is None or isinstance(request.code, int):
        return (request.code or 0) & 0xFF
    try:
        print(request.code, file=sys.stderr)
    except Exception:  # The interpreter ignores that too.
        pass
    return 1


def _call(function: Callable[[Any], object], argument: object) -> tuple[object, BaseException | None]:
    try:
        result = function(argument)
        return result if type(result) in _FINISHED_TYPES else _finish(result), None
    except BaseException as error:
        return None, error


def _finish(result: object) -> object:
    if issubclass(type(result), (Awaitable, AsyncGenerator)):
        result = _event_loop().run_until_complete(_wait_for(result))
    if issubclass(type(result), Iterator):
        return list(itertools.islice(result, _MOST_ITEMS))  # type: ignore[call-overload]
    return result


async def _wait_for(result: Any) -> object:
    if not isinstance(result, AsyncGenerator):
        return await result
    items = []
    async for item in result:
        items.append(item)
        if len(items) == _MOST_ITEMS:
            break
    return items


@functools.cache
def _event_loop() -> Any:
    import asyncio  # It takes longer to import than all the rest.
    return asyncio.new_event_loop()
