"""100,000 runs of a program that crashes, hangs, floods and forks leave nothing behind. `make soak` runs this."""

import contextlib
import json
import os
import subprocess
import time
from pathlib import Path

from conftest import ROOT

MARK = f"{os.getpid()}.25"  # As the time for which its children sleep, it tells them from every other process.
UNRULY = f"""
read -r text <"$0"
case $text in
  '{{this'*) exit 1;;
  *'"id": 99,'*true*true*) exec sleep {MARK};;
  *'"name": null'*) kill -SEGV $$;;
  *'"name": 99'*) exec yes;;
  *'"id": null'*) sleep {MARK} & ;;
esac
echo 1
"""


def usage_of(pid):
    for _ in range(2):  # Down to the process that does the run.
        pid = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0]
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmRSS"].split()[0]), len(os.listdir(f"/proc/{pid}/fd"))


def test_nothing_leaks():
    Path("tmp").mkdir()
    options = "--seed 1 --only classic --max-cases 115000 --timeout 1 --max-bytes 1MiB --format json".split()
    command = ["jostle", "fuzz", ROOT / "examples/round_trip/item.json", *options, "--", "sh", "-c", UNRULY, "{input}"]
    samples = []
    with open("report", "wb") as report:
        run = subprocess.Popen(command, stdout=report, env={**os.environ, "TMPDIR": os.path.abspath("tmp")})
    while time.sleep(0.5) or run.poll() is None:
        with contextlib.suppress(OSError, LookupError):  # It has just ended.
            samples.append(usage_of(run.pid))
    report = json.loads(Path("report").read_text())
    quarter = len(samples) // 4
    early, late = (max(kib for kib, _ in part) for part in (samples[:quarter], samples[-quarter:]))
    descriptors = max(count for _, count in samples)
    print(f"{report['runs']} runs, {report['fixtures'][0]['tally']}, {early} then {late} KiB, {descriptors} open")

    assert report["runs"] >= 100_000 and {finding["outcome"] for finding in report["findings"]} == {"crashed", "hung"}
    assert late < early + 4096 and descriptors < 16 + 8 * os.cpu_count()
    assert os.listdir("tmp") == []
    assert MARK not in subprocess.run(["ps", "-eo", "args"], capture_output=True, text=True, check=True).stdout
