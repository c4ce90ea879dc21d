#!/usr/bin/env python3
"""Usage: throughput.py BIN CURL_LOOP [CASES]

Has one job of `jostle api`, from the folder BIN, take turns with a bare libcurl loop on a server that does next to
nothing. Prints the medians of their requests a second, as the server counts them. Then the same on a server that
parses each body, which slows only jostle: some of its cases have a megabyte, and the loop's one body is small.
"""

import http.client
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ORDER = json.loads((HERE.parents[1] / "examples" / "order.json").read_bytes())
TURNS = 5


def document() -> str:
    """The schema has no rule, since the server checks none."""
    body = {"content": {"application/json": {"schema": {}, "example": ORDER}}}
    reply = {"content": {"application/json": {"schema": {"type": "object", "required": ["done"]}}}}
    post = {"requestBody": body, "responses": {"200": reply}}
    return json.dumps({"openapi": "3.1.0", "paths": {"/orders": {"post": post}}})


def rate_of(command: list[str], folder: str, port: int) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - start
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/")
    return int(connection.getresponse().read()) / seconds


def compare(binaries: str, loop: str, cases: str, work: str) -> str:
    with subprocess.Popen(["node", HERE / "server.js", work], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout is not None
            port = int(server.stdout.readline())
            url = f"http://127.0.0.1:{port}"
            api = [str(Path(binaries, "jostle").resolve()), "api", "openapi.json", "--url", url, "--jobs", "1",
                   "--seed", "1", "--no-control", "--max-cases", cases]
            bare = [str(Path(loop).resolve()), f"{url}/orders", json.dumps(ORDER), cases]
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "openapi.json").write_text(document(), encoding="utf-8")
                turns = [(rate_of(api, folder, port), rate_of(bare, folder, port)) for _ in range(TURNS)]
        finally:
            server.terminate()
    ours, theirs = (statistics.median(turn[side] for turn in turns) for side in (0, 1))
    return f"{ours:,.0f} requests a second, {ours / theirs:.0%} of a bare libcurl loop's {theirs:,.0f}"


def main(binaries: str, loop: str, cases: str = "20000") -> None:
    print("jostle api, on a server that only reads:", compare(binaries, loop, cases, "read"))
    print("jostle api, on a server that parses:", compare(binaries, loop, cases, "parse"))


if __name__ == "__main__":
    main(*sys.argv[1:])
