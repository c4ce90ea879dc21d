"""What `replay` replaces of a saved finding, and when it calls one fixed."""

import contextlib
import json
import re
import shlex
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from conftest import jostle, write

FUZZ = "fuzz", "in.json", "--only=set-null", "--at=/a", "--max-cases=3", "--seed=1", "--jobs=1"
CRASH = 'text=$(cat); case $text in *null*) kill -SEGV $$;; esac; echo "$text"'
RESET = "import http.client as h, sys; c = h.HTTPConnection(sys.argv[1].split('/')[2]); c.request('DELETE', '/'); "


@pytest.fixture(autouse=True)
def fixture(in_empty_folder):
    write("in.json", '{"a": 1}')


@contextlib.contextmanager
def serving(has_bug):
    """Yields its address, and a set of the requests that it gets."""
    seen = set()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            seen.add(f"{self.command} {self.path}")
            self.send_response(500 if has_bug and b"null" in body else 200)
            self.end_headers()
            self.wfile.write(b"%d" % len(body))

        do_DELETE = do_POST

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", seen
        finally:
            server.shutdown()


@pytest.mark.parametrize("ending, path", [("", "/orders?v=1"), ("?v=2", "/orders?v=2"), ("/new", "/new"), ("/", "/")])
def test_url_replaces_the_address_and_starts_no_saved_server(ending, path):
    with serving(True) as (old, _), serving(False) as (new, seen):
        assert jostle(*FUZZ, "--url", old + "/orders?v=1").returncode == 1
        (record,) = Path(".jostle").glob("*/finding.json")
        saved = json.loads(record.read_text())
        saved["target"]["start"] = ["touch", "started"]
        record.write_text(json.dumps(saved))
        assert jostle("replay", record.parent.name, "--url", new + ending).returncode == 0
        assert seen == {f"POST {path}"} and not Path("started").exists()
        assert jostle("replay", "--all", "--url", old + ending).returncode == 1


def test_url_takes_the_reset_along_to_the_new_server():
    with serving(True) as (old, seen_by_old), serving(False) as (new, seen):
        reset = shlex.join([sys.executable, "-SIc", RESET + "c.getresponse().read()", old + "/all"])
        assert jostle(*FUZZ, "--url", old + "/orders", "--reset", reset).returncode == 1
        seen_by_old.clear()
        assert jostle("replay", "--all", "--url", new).returncode == 0
        assert (seen_by_old, seen) == (set(), {"POST /orders", "DELETE /"})


def test_url_is_only_for_findings_over_http():
    id_ = re.search(r"FAIL (\w+)", jostle(*FUZZ, "--", "sh", "-c", CRASH).stdout)[1]
    with serving(True) as (old, _), serving(False) as (new, _):
        jostle(*FUZZ, "--url", old)
        done = jostle("replay", id_, "--url", new)
        assert done.returncode == 2 and "not found over HTTP" in done.stderr
        assert "2 findings in .jostle: 1 still failing, 0 not tested" in jostle("replay", "--all", "--url", new).stdout


def test_no_control_replays_on_a_program_that_seems_to_ignore_its_input():
    jostle(*FUZZ, "--", "sh", "-c", CRASH)
    done = jostle("replay", "--all", "--", "echo", "1")
    assert done.returncode == 2 and "--no-control" in done.stderr
    assert jostle("replay", "--all", "--no-control", "--", "echo", "1").returncode == 0


def test_an_input_that_fails_only_once_is_not_fixed_but_can_be_accepted():
    id_ = re.search(r"FAIL (\w+)", jostle(*FUZZ, "--", "sh", "-c", CRASH).stdout)[1]
    once = "replay", id_, "--", "sh", "-c", CRASH.replace("kill", "rm armed 2>/dev/null && kill")
    write("armed", "")
    done = jostle(*once)
    assert done.returncode == 1
    assert re.search(r"failed (\d+) of (\d+) times\nFAIL .* crashes .* \1/\2\n", done.stdout), done.stdout
    jostle("accept", id_, "--reason=known")
    write("armed", "")
    done = jostle(*once)
    assert done.returncode == 0 and "still fails, and is accepted" in done.stdout
