"""A wait for input ends on a signal, and otherwise lasts until the input comes."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import write

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


def start(line):
    def stop_ignoring():
        for number in SIGNALS:
            signal.signal(number, signal.SIG_DFL)

    return subprocess.Popen(line.split(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, preexec_fn=stop_ignoring)


def wait_until_asleep(pid):
    """Returns when the process and its descendants have all been seen asleep several times in a row."""
    def sleeps(pid):
        task = Path(f"/proc/{pid}/task/{pid}")
        return "\nState:\tS" in (task / "status").read_text() and all(
            map(sleeps, (task / "children").read_text().split()))

    seen = 0
    while seen < 3:
        time.sleep(0.01)
        seen = seen + 1 if sleeps(pid) else 0


@pytest.mark.parametrize("number", SIGNALS)
@pytest.mark.parametrize("line", [
    "jostle probe - -- cat",
    "jostle fuzz fifo -- cat",
    "jostle probe in.json --stream lines --init fifo -- cat",
    "jostle report -",
    "jostle mutate -",
    "json-repr-probe --input fifo cat",
    "json-repr-probe --input /dev/stdin cat",
])
def test_a_signal_ends_the_wait(line, number):
    os.mkfifo("fifo")
    write("in.json", "[1]")
    with start(line) as run:
        try:
            run.stdin.write(b"[1,")
            run.stdin.flush()
            wait_until_asleep(run.pid)
            run.send_signal(number)
            assert run.wait(timeout=20) == -number
        finally:
            run.kill()


def test_the_report_says_that_the_wait_was_interrupted():
    with start("jostle probe - --format json -- cat") as run:
        wait_until_asleep(run.pid)
        run.terminate()
        report = json.load(run.stdout)
    assert report["status"] != "passed" and "cannot read stdin: Interrupted" in report["fixtures"][0]["problem"]


def test_a_fifo_is_read_whole_from_a_writer_that_comes_late():
    os.mkfifo("fifo")
    with start("jostle probe fifo --only exponent -- cat") as run:
        wait_until_asleep(run.pid)
        with open("fifo", "wb", buffering=0) as fifo:
            fifo.write(b"[1,")
            wait_until_asleep(run.pid)
            fifo.write(b"2]")
        run.communicate(timeout=60)
    assert run.returncode == 0
