"""Streams and servers that die after they have answered."""

import json

import pytest
from conftest import jostle, write

SECRET = "a-long-secret"

# Dies of the bodies for which the condition holds, so many seconds after its answer.
PROGRAM = """
import json, os, socket, socketserver, sys, threading
from http.server import BaseHTTPRequestHandler

condition, delay, *port = sys.argv[1:]
count = 0

def answer(body):
    global count
    count += 1
    try:
        order = json.loads(body)
    except ValueError:
        return b"false\\n"
    if eval(condition):
        threading.Timer(float(delay), os.abort).start()
    return b"true\\n"

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        print("key:", self.headers["X-Key"], file=sys.stderr)
        body = answer(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.send_header("Content-Length", len(body))  # Without it, a reply that a death cuts short looks whole.
        self.end_headers()
        self.wfile.write(body)

for line in [] if port else sys.stdin.buffer:
    os.write(1, answer(line))
if port:
    server = socketserver.TCPServer(("127.0.0.1", int(port[0])), Handler, bind_and_activate=False)
    server.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    server.server_bind()
    server.server_activate()
    server.serve_forever()
"""

FUZZ = "fuzz", "--seed", 1, "--only", "numbers", "--skip", "huge-number,tiny-number", "--max-cases", 40
PROBE = "probe", "--only", "integer,exponent,point-left,tab-after", "--no-enrich"


@pytest.fixture(params=["stream", "server"])
def run(request, holder):
    def with_program(command, condition, delay, jobs=3):
        start = ["python3", "-S", write("program.py", PROGRAM), condition, delay]
        port = holder.getsockname()[1]
        target = ["--stream", "lines", "--", *start]
        if request.param == "server":
            line = " ".join(f'"{word}"' for word in (*start, port))
            target = ["--url", f"http://127.0.0.1:{port}/", "--header", f"X-Key: {SECRET}", "--start", line]
        done = jostle(*command, write("order.json", '{"price": 21.0}'), "--jobs", jobs, "--format", "json", *target)
        assert SECRET not in done.stdout + done.stderr and "Sanitizer" not in done.stderr
        return json.loads(done.stdout)
    return with_program


@pytest.mark.parametrize("delay, jobs", [(0, 1), (0, 3), (0.1, 3)])
def test_fuzz_blames_the_case(run, delay, jobs):
    report = run(FUZZ, "order['price'] == -1", delay, jobs)
    assert [(f["outcome"], f["input_pointer"]) for f in report["findings"]] == [("crashed", "/price")]
    assert json.load(open(report["findings"][0]["input"])) == {"price": -1}
    assert report["flaky"] == [] and report["notes"] == []


@pytest.mark.parametrize("delay", [0, 0.1])
def test_probe_blames_the_spelling(run, delay):
    report = run(PROBE, "type(order['price']) is int", delay)
    assert [(f["outcome"], f["family"]) for f in report["findings"]] == [("crashed", "number")]
    assert report["flaky"] == [] and report["notes"] == []


@pytest.mark.parametrize("command", [FUZZ, PROBE], ids=["fuzz", "probe"])
def test_nothing_is_blamed_if_the_fixture_is_enough(run, command):
    report = run(command, "True", 0.12)
    assert report["status"] == "not-tested" and report["findings"] == []


def test_a_death_that_takes_any_twelve_messages_is_blamed_on_no_edit(run):
    report = run(FUZZ, "count == 12", 0.02, jobs=1)
    assert [(f["family"], len(f["before"])) for f in report["findings"]] == [(None, 11)]
    assert "SIGABRT" in json.dumps(report["findings"])


def test_a_death_at_once_does_not_hide_a_late_one(run):
    report = run(PROBE, "type(order['price']) is int or 9 in body and os.kill(os.getpid(), 11)", 0.1, jobs=1)
    assert sorted(f["family"] for f in report["findings"]) == ["number", "whitespace"]


def test_a_death_on_an_early_message_is_not_taken_for_a_refusal(run):
    report = run(PROBE, "count == 4 and os.abort()", 0, jobs=1)
    assert [(f["outcome"], f["family"], len(f["before"])) for f in report["findings"]] == [("crashed", None, 3)]
