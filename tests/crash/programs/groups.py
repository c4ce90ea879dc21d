"""Reads a command as JSON in a task, and fails there in the way that it names. See record."""
import asyncio
import json
import logging
import sys

text = sys.stdin.read()


async def first(order):
    return order["x"][order["n"]]


async def second(order):
    return order["x"][order["n"]]


async def parse(source):
    return json.loads(source)


async def wrap(order):
    try:
        await first(order)
    except IndexError as error:
        raise RuntimeError("no price") from error


async def handle(order):
    try:
        await parse("{")
    except ValueError:
        return order["missing"]


async def together(*jobs):
    async with asyncio.TaskGroup() as tasks:
        for job in jobs:
            tasks.create_task(job)


async def nursery(order):
    import anyio
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(first, order)


async def work():
    order = await parse(text)
    match order["do"]:
        case "first" | "logged" | "rewrapped":
            await first(order)
        case "second":
            await second(order)
        case "same-class":
            raise ValueError("two lines\nKeyError: of message")
        case "nested":
            await together(together(first(order)))
        case "many":
            await together(*(first(order) for _ in range(order["n"] * 3)))
        case "both":
            jobs = [first(order), second(order)]
            await together(*(jobs if order["n"] == 3 else reversed(jobs)))
        case "mixed":
            await together(parse("{"), second(order))
        case "refusals":
            await together(parse("{"), together(parse("[")))
        case "caused":
            await wrap(order)
        case "chained":
            await handle(order)
        case "anyio":
            await nursery(order)
        case "unraised":
            raise ExceptionGroup("checks", [KeyError(order["n"])])
        case "unraised-elsewhere":
            raise ExceptionGroup("more checks", [KeyError(order["n"])])


if "starred" in text:
    try:
        asyncio.run(together(first(json.loads(text)), parse("{")))
    except* ValueError:
        raise LookupError("no parser")
try:
    asyncio.run(together(work()))
except ExceptionGroup as group:
    if "rewrapped" in text:
        raise RuntimeError("the tasks failed") from group
    if "logged" not in text:
        raise
    logging.exception("could not bill the order")
    sys.exit(1)
