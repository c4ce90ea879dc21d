#!/usr/bin/env python3
"""Usage: afl.py BIN [SECONDS]

Builds libfuzzer/shop.cpp for AFL++, and has afl-fuzz and one job of the jostle in the folder BIN take turns on it.
Prints the medians of their cases a second.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIXTURE = ROOT / "examples" / "order.json"
TURNS = 3

MAIN = """
#include <unistd.h>
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size);
static unsigned char input[1 << 20];
int main() { return LLVMFuzzerTestOneInput(input, read(0, input, sizeof input)); }
"""
BUILDS = {"a fork for each case": ["main.cpp"], "persistent": ["-fsanitize=fuzzer"]}


def afl_rate(seconds: str) -> float:
    shutil.rmtree("out", ignore_errors=True)
    settings = {"AFL_NO_UI": "1", "AFL_SKIP_CPUFREQ": "1", "AFL_TRY_AFFINITY": "1",
                "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1"}
    subprocess.run(["afl-fuzz", "-V", seconds, "-s", "1", "-i", "in", "-o", "out", "--", "./shop"],
                   env=os.environ | settings, stdout=subprocess.DEVNULL, check=True)
    stats = Path("out/default/fuzzer_stats").read_text(encoding="utf-8")
    return float(re.findall(r"execs_per_sec +: (\S+)", stats)[0])


def jostle_rate(jostle: Path, seconds: str) -> float:
    start = time.monotonic()
    run = subprocess.run([str(jostle), "fuzz", str(FIXTURE), "--jobs", "1", "--seed", "1", "--max-time", seconds,
                          "--output", "none", "--no-control", "--format", "json", "--", "./shop"],
                         stdout=subprocess.PIPE, check=True)
    return int(json.loads(run.stdout)["fixtures"][0]["cases"]) / (time.monotonic() - start)


def main(folder: str, seconds: str = "10") -> None:
    jostle = Path(folder, "jostle").resolve()
    print(f"{'AFL++, cases a second':<24} {'jostle':>8} {'afl-fuzz':>8} {'share':>6}")
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        Path("main.cpp").write_text(MAIN, encoding="utf-8")
        Path("in").mkdir()
        shutil.copy(FIXTURE, "in")
        compiler = ["afl-clang-fast++", "-std=c++17", "-O2"]
        quietly = os.environ | {"AFL_QUIET": "1"}
        subprocess.run([*compiler, "-c", str(ROOT / "bench" / "libfuzzer" / "shop.cpp")], env=quietly, check=True)
        for name, words in BUILDS.items():
            subprocess.run([*compiler, "shop.o", *words, "-o", "shop"], env=quietly, check=True)
            turns = [(jostle_rate(jostle, seconds), afl_rate(seconds)) for _ in range(TURNS)]
            ours, theirs = (statistics.median(turn[side] for turn in turns) for side in (0, 1))
            print(f"{name:<24} {ours:>8.0f} {theirs:>8.0f} {ours / theirs:>6.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
