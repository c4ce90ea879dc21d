#!/usr/bin/env python3
"""Usage: commands.py BIN [WORD]

Measures the executables in the folder BIN beside their yardsticks, on the wall clock. With a WORD, only the rows that
hold it.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

MIB = 1 << 20
COMPAT = "json-repr-probe --input {} --max-bytes 16777216 -- cat"
SIZES = MIB // 2, 5 * MIB


class Row(NamedTuple):
    name: str
    work: list[str]
    yardstick: list[str]
    repeats: int = 3


def peak_mib_of(command: list[str]) -> float:
    """GNU time stands between, because a child's peak memory starts at its parent's."""
    subprocess.run(["time", "--format=%M", "--output=peak", *command], stdout=subprocess.DEVNULL, check=True)
    return int(Path("peak").read_text(encoding="ascii")) / 1024


def seconds_of(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def records(size: int) -> str:
    record = '{"id":%d,"customer":"Customer %d","paid":true,"total":%d.5,"tags":["tea","gift"],"note":null}'
    return "[" + ",".join(record % (i, i * 7919 % 100000, i % 1000) for i in range(size // 100)) + "]"


SHAPES: dict[str, Callable[[int], str]] = {
    "records": records,
    "object": lambda size: "{" + ",".join(f'"k{i * 7919 % size:08}":{i % 10}' for i in range(size // 14)) + "}",
    "string": lambda size: '["' + "tea é/" * (size // 7) + '"]',
    "number": lambda size: "[1." + "7" * size + "]",
}


def written(name: str, text: str) -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def in_a_shell(times: int, line: str) -> list[str]:
    return ["sh", "-c", "; ".join([line] * times)]


def overhead_rows() -> Iterator[Row]:
    small = written("small.json", records(100).ljust(133))
    yield Row("json-repr-probe, 133 B", COMPAT.format(small).split(),
              in_a_shell(11, f"/bin/cat <{small}"), 200)
    large = written("large.json", records(5 * MIB))
    yield Row("json-repr-probe, 5 MiB", COMPAT.format(large).split(),
              in_a_shell(11, f"/bin/cat <{large} | /bin/cat"), 9)
    yield Row("probe, 5 MiB", ["jostle", "probe", large, "--", "cat"],
              in_a_shell(100, f"/bin/cat <{large} | /bin/cat"))
    busy = "awk 'BEGIN { for (i = 0; i < 600000; i++) sum += i }'; cat"
    probe = ["jostle", "probe", small, "--format", "json", "--", "sh", "-c", busy]
    runs = json.loads(subprocess.run(probe, capture_output=True, check=True).stdout)["runs"]
    yield Row("probe of a busy program", probe, in_a_shell(runs, f'sh -c "{busy}" <{small}'), 5)


def scaling_rows() -> Iterator[Row]:
    commands = {
        "json-repr-probe": COMPAT,
        "probe": "jostle probe {} -- cat",
        "fuzz": "jostle fuzz {} --seed 1 --max-cases 100 -- cat",
        "respell": "jostle respell {} --only everyday --out spellings",
        "mutate": "jostle mutate {} --seed 1 -n 10",
    }
    for shape, make in SHAPES.items():
        small, large = (written(f"{shape}{size}.json", make(size)) for size in SIZES)
        for name, line in commands.items():
            yield Row(f"10 times: {name}, {shape}", line.format(large).split(), line.format(small).split())
    generate = ["jostle", "generate", "--seed", "1", "--size"]
    yield Row("10 times: generate", [*generate, "1GB"], [*generate, "100MB"])
    # `tac` reverses the lines, and with them the array that --output jsonl makes of them.
    script = "if [ $(wc -c) -gt 2 ]; then tac $0; else cat $0; fi"
    small, large = (written(f"{size}.jsonl", records(size)[1:-1].replace("},{", "}\n{") + "\n") for size in SIZES)
    probe = ["jostle", "probe", written("empty.json", "[]"), "--no-control", "--output", "jsonl", "--unordered", "",
             "--only", "whitespace", "--", "sh", "-c", script]
    yield Row("10 times: probe --unordered", [*probe, large], [*probe, small])


def main(folder: str, word: str = "") -> None:
    os.environ["PATH"] = f"{Path(folder).resolve()}{os.pathsep}{os.environ['PATH']}"
    print(f"{'':<36} {'seconds':>8} {'ratio':>6} {'MiB':>6} {'ratio':>6}")
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        for row in (*overhead_rows(), *scaling_rows()):
            if word not in row.name:
                continue
            peak, usual_peak = peak_mib_of(row.work), peak_mib_of(row.yardstick)
            turns = [(seconds_of(row.work), seconds_of(row.yardstick)) for _ in range(row.repeats)]
            ours, theirs = (statistics.median(turn[side] for turn in turns) for side in (0, 1))
            print(f"{row.name:<36} {ours:>8.3f} {ours / theirs:>6.2f} {peak:>6.0f} {peak / usual_peak:>6.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
