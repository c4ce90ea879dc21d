#!/usr/bin/env python3
"""Usage: rates.py BIN

Measures `fuzz` with --warm and --call beside the same script started for each case, with one job, on the wall clock.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
TURNS = 3
COLD_CASES = 100


class Row(NamedTuple):
    name: str
    cases: int
    program: list[str]
    cold: list[str]


# This interpreter itself, since a version manager's shim in front of it would slow only the yardstick.
COLD_PYTHON = ["--", sys.executable, "orders.py"]
ROWS = [
    Row("--warm", 2000, ["--warm", *COLD_PYTHON], COLD_PYTHON),
    Row("--call, Python", 200_000, ["--call", "orders.py:total", "--interpreter", sys.executable], COLD_PYTHON),
    Row("--call, Node", 200_000, ["--call", "orders.js:total"], ["--", "node", "orders.js"]),
]


def runs_a_second(jostle: Path, cases: int, program: list[str]) -> float:
    """Of a whole run. The yardstick is credited with its baselines too, which are many beside its few cases."""
    with tempfile.TemporaryDirectory() as findings:
        command = [str(jostle), "fuzz", "order.json", "--jobs", "1", "--seed", "1", "--max-cases", str(cases),
                   "--format", "json", "--findings-dir", findings, *program]
        start = time.perf_counter()
        report = json.loads(subprocess.run(command, cwd=HERE, stdout=subprocess.PIPE, check=True).stdout)
        return int(report["runs"]) / (time.perf_counter() - start)


def main(folder: str) -> None:
    jostle = Path(folder).resolve() / "jostle"
    print(f"{'':<16} {'runs/s':>8} {'cold':>6} {'times':>6}")
    for row in ROWS:
        turns = [(runs_a_second(jostle, row.cases, row.program), runs_a_second(jostle, COLD_CASES, row.cold))
                 for _ in range(TURNS)]
        fast, cold = (statistics.median(turn[side] for turn in turns) for side in (0, 1))
        print(f"{row.name:<16} {fast:>8.0f} {cold:>6.1f} {fast / cold:>6.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
