#!/usr/bin/env python3
"""Usage: scaling.py BIN [WORD]

Runs the jostle in the folder BIN on schemas, services, words and a corpus, and on ten times as much of each. Prints the
CPU time and peak memory of the larger, and their ratios to the smaller. With a WORD, only the rows that hold it.
"""

import contextlib
import json
import os
import resource
import shutil
import statistics
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from commands import peak_mib_of, written
from things import is_thing

TOOL_SERVER = Path(__file__).resolve().parent / "things.py"
CASES_PER_OPERATION = 10
MENTIONS = 10

Json = dict[str, object]


class Row(NamedTuple):
    name: str
    size: int
    command: Callable[[int], str]
    turns: int = 7


class Cost(NamedTuple):
    seconds: float
    mib: float


class Service(BaseHTTPRequestHandler):
    """Takes a thing or no body at any path, and gives an id in return."""

    protocol_version = "HTTP/1.1"

    def answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            status = 200 if self.command in ("GET", "DELETE") or is_thing(json.loads(body)) else 400
        except (ValueError, RecursionError):
            status = 400
        headers = b"Content-Type: application/json\r\nContent-Length: 8\r\n"
        self.wfile.write(b'HTTP/1.1 %d \r\n%s\r\n{"id":7}' % (status, headers))

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    do_GET = do_POST = do_PUT = do_DELETE = answer


def record(**members: Json) -> Json:
    return {"type": "object", "required": list(members), "properties": members}


MEMBERS: dict[str, Json] = {"name": {"type": "string"}, "count": {"type": "number"}}
THING = record(**MEMBERS)


def branches(keyword: str, count: int) -> Json:
    return {keyword: [record(kind={"const": f"kind{i}"}, **MEMBERS) for i in range(count)]}


def definitions(count: int) -> Json:
    return {"properties": {f"part{i}": {"$ref": f"#/$defs/thing{i}"} for i in range(count)},
            "$defs": {f"thing{i}": THING for i in range(count)}}


SCHEMAS: dict[str, tuple[int, Callable[[int], Json]]] = {
    "oneOf branches": (100, lambda count: branches("oneOf", count)),
    "oneOf by names": (100, lambda count: {"oneOf": [record(**{f"kind{i}": THING}) for i in range(count)]}),
    "oneOf, optional tag": (100, lambda count: {"oneOf": [
        record(kind={"const": f"kind{i}"}, **MEMBERS) | {"required": list(MEMBERS)} for i in range(count)]}),
    "anyOf branches": (100, lambda count: branches("anyOf", count)),
    "oneOf constants": (400, lambda count: {"oneOf": [{"const": f"kind{i}"} for i in range(count)]}),
    "$defs": (1000, definitions),
    "properties": (2000, lambda count: {"properties": {f"part{i}": {"type": "boolean"} for i in range(count)}}),
}


def schema_rows() -> Iterator[Row]:
    for name, (size, make) in SCHEMAS.items():
        for command in ("generate -n 10 --lines", "generate --invalid -n 10 --lines"):
            def line(count: int, command: str = command, make: Callable[[int], Json] = make) -> str:
                return f"{command} --schema " + written(f"schema{count}.json", json.dumps(make(count)))
            yield Row(f"{name}, {command.partition(' -n')[0]}", size, line)


def api(operations: int, port: int) -> str:
    """Each resource has five operations, of which three need the id that the first gives."""
    paths: Json = {}
    content = {"application/json": {"schema": record(id={"type": "integer"})}}
    reply: Json = {"responses": {"200": {"content": content}}}
    for i in range(operations // 5):
        write: Json = {"requestBody": {"content": {"application/json": {"schema": THING}}}, **reply}
        paths[f"/kind{i}s"] = {"get": reply, "post": write}
        paths[f"/kind{i}s/{{id}}"] = {
            "parameters": [{"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}],
            "get": reply, "put": write, "delete": reply}
    document = written(f"openapi{operations}.json", json.dumps({"openapi": "3.1.0", "paths": paths}))
    return f"api {document} --url http://127.0.0.1:{port} --no-control --max-cases {CASES_PER_OPERATION * operations}"


def mcp(count: int) -> str:
    """Every other tool needs the id that the one before gives."""
    tools: list[Json] = []
    for i in range(count // 2):
        members: dict[str, Json] = {**MEMBERS, f"kind{i}_id": {}}
        tools += [{"name": f"make_kind{i}", "inputSchema": THING},
                  {"name": f"update_kind{i}", "inputSchema": record(**members)}]
    listing = written(f"tools{count}.json", json.dumps(tools))
    return f"mcp --no-control --max-cases {CASES_PER_OPERATION * count} -- {sys.executable} {TOOL_SERVER} {listing}"


def fuzz(options: str) -> str:
    fixture = written("fixture.json", '{"name":"tea","count":1}')
    return f"fuzz {fixture} {options} --no-control --stream lines -- cat"


def word_list(count: int) -> str:
    """Each word stands in several places, since reading few takes less than the cases do."""
    words = "".join(f"word{i}\n" for i in range(count)) * MENTIONS
    return fuzz("--max-cases 300 --words " + written(f"words{count}.txt", words))


def source_words(count: int) -> str:
    source = "".join(f'use(a["part{i}"])\n' for i in range(count)) * (MENTIONS // 2)
    return fuzz("--max-cases 300 --words " + written(f"source{count}.py", source))


def corpus(count: int) -> str:
    shutil.rmtree(f"corpus{count}", ignore_errors=True)  # An earlier run has added to it.
    Path(f"corpus{count}").mkdir()
    for i in range(count):
        written(f"corpus{count}/{i}.json", json.dumps({"name": "tea", **{f"part{i}_{j}": j for j in range(200)}}))
    return fuzz(f"--corpus corpus{count} --max-cases {5 * count}")


def rows(port: int) -> Iterator[Row]:
    yield from schema_rows()
    yield Row("operations, api", 100, lambda count: api(count, port), turns=3)
    yield Row("tools, mcp", 10, mcp, turns=1)
    yield Row("words in a list, fuzz", 10_000, word_list)
    yield Row("words in source code, fuzz", 10_000, source_words)
    yield Row("documents in the corpus, fuzz", 200, corpus, turns=3)


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost_of(line: str) -> Cost:
    name, *options = line.split()
    before = cpu_seconds_of_children()
    peak = peak_mib_of(["jostle", name, "--seed", "1", *options])
    return Cost(cpu_seconds_of_children() - before, peak)


def measure(row: Row) -> str:
    turns = [[cost_of(row.command(size)) for size in (row.size, 10 * row.size)] for _ in range(row.turns)]
    small, large = (Cost(statistics.median(turn[side].seconds for turn in turns), turns[0][side].mib)
                    for side in (0, 1))
    return (f"{10 * row.size:>7} {large.seconds:>8.3f} {large.seconds / small.seconds:>6.1f} "
            f"{large.mib:>6.0f} {large.mib / small.mib:>6.1f}")


def main(folder: str, word: str = "") -> None:
    os.environ["PATH"] = f"{Path(folder).resolve()}{os.pathsep}{os.environ['PATH']}"
    print(f"{'':<36} {'count':>7} {'seconds':>8} {'ratio':>6} {'MiB':>6} {'ratio':>6}")
    with tempfile.TemporaryDirectory() as work, ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        os.chdir(work)
        for row in rows(server.server_port):
            if word in row.name:
                print(f"{row.name:<36} {measure(row)}", flush=True)
        server.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
