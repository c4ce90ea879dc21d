"""Runs jostle on shop_server.py, started by jostle or by the test."""

import contextlib
import json
import shlex
import subprocess
import time
from pathlib import Path

from conftest import jostle, write

ORDER = '{"name": "tea", "price": 21.0, "qty": 3}'
FUZZ = "fuzz", "--only=zero,minus-one", "--max-cases=40"
PROBE = "probe", "--only=order,number,string"


class Shop:
    def __init__(self, holder, code, *flags):
        self.port = holder.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/orders"
        script = Path(__file__).with_name("shop_server.py")
        self.command = ["python3", "-S", str(script), str(self.port), code, *flags]

    def started(self):
        return "--url", self.url, "--start", shlex.join(self.command)

    @contextlib.contextmanager
    def running(self):
        Path("listens").unlink(missing_ok=True)
        with open("server.log", "ab") as log, subprocess.Popen(self.command, stderr=log) as server:
            try:
                while not Path("listens").exists() and server.poll() is None:
                    time.sleep(0.01)
                yield "--url", self.url
            finally:
                server.kill()


def report_of(*words, fixture=ORDER, jobs=1, **options):
    verb, *rest = words
    done = jostle(verb, write("order.json", fixture), "--seed=1", f"--jobs={jobs}", "--format=json", *rest, **options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def causes(report):
    return [(finding["outcome"], finding["input_pointer"]) for finding in report["findings"]]


def is_clean(report):
    return (report["status"], report["flaky"], report["notes"]) == ("passed", [], [])


def problem(report):
    assert report["status"] == "not-tested"
    return report["fixtures"][0]["problem"]
