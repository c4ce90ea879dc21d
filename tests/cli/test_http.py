"""HTTP servers on loopback, as docs/programs.md describes them."""

import json
import os
import socket
from pathlib import Path

import pytest
from conftest import jostle, write

ORDER = '{"id": "a1", "price": 21.0}'
SECRET = "a/long-secret"

SERVER = """
import json, os, socket, socketserver, sys
from http.server import BaseHTTPRequestHandler

port, fault = sys.argv[1:]
orders = []

class Handler(BaseHTTPRequestHandler):
    def answer(self, status, value):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(value).replace("/", r"\\/").encode())

    def do_DELETE(self):
        orders.clear()
        self.answer(200, None)

    def do_POST(self):
        key = self.headers["X-Key"]
        print("key:", key, file=sys.stderr)
        try:
            order = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        except ValueError:
            return self.answer(400, None)
        if isinstance(order["price"], int) and fault == "dies":
            os.abort()
        if isinstance(order["price"], int) and fault == "fails":
            return self.answer(500, key)
        if isinstance(order["price"], int) and fault == "moves":
            return self.answer(302, {"order": order, "key": key, "count": 0})
        orders.append(order)
        self.answer(200, {"order": order, "key": key, "count": len(orders) if fault == "counts" else 0})

server = socketserver.TCPServer(("127.0.0.1", int(port)), Handler, bind_and_activate=False)
server.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
server.server_bind()
server.server_activate()
server.serve_forever()
"""


def url_of(holder):
    return f"http://127.0.0.1:{holder.getsockname()[1]}/orders"


def probe(holder, fault, *words, **options):
    start = f"python3 -S {write('server.py', SERVER)} {holder.getsockname()[1]} {fault}"
    return jostle("probe", write("order.json", ORDER), "--url", url_of(holder), "--start", start, *words, **options)


def test_the_edit_that_kills_a_shared_server_is_the_only_finding_and_the_server_is_stopped(holder):
    report = json.loads(probe(holder, "dies", "--jobs", 4, "--format", "json").stdout)
    assert [(f["outcome"], f["input_pointer"]) for f in report["findings"]] == [("crashed", "/price")]
    assert report["flaky"] == []
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(holder.getsockname())


def test_a_server_that_keeps_state_is_not_passed(holder):
    result = probe(holder, "counts")
    assert result.returncode == 2 and "unstable at: /count" in result.stderr


def test_reset_can_be_a_request_to_the_server(holder):
    send = "import http.client as h; c = h.HTTPConnection(*%r); c.request('DELETE', '/'); c.getresponse().read()"
    script = write("reset.py", send % (holder.getsockname(),))
    result = probe(holder, "counts", "--reset", f"python3 -S {script}", "--max-cases", 5)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("value, variable", [("${KEY}", "KEY"), (SECRET, "JOSTLE_HEADER_X_KEY")])
def test_a_header_value_is_written_nowhere_and_replay_names_its_variable(holder, value, variable):
    result = probe(holder, "fails", "--header", f"X-Key: {value}", "--reset", f"expr {SECRET} : a/", "--only", "number",
                   env={**os.environ, "KEY": SECRET})
    assert result.returncode == 1
    saved = "".join(path.read_text() for path in Path(".jostle").rglob("*") if path.is_file())
    assert "X-Key" in saved
    assert "long-secret" not in saved + result.stdout + result.stderr

    without = jostle("replay", "--all")
    assert without.returncode == 2
    assert f"variable {variable}" in without.stdout + without.stderr
    assert jostle("replay", "--all", env={**os.environ, variable: SECRET}).returncode == 1


def test_another_status_with_the_same_body_is_another_result(holder):
    result = probe(holder, "moves", "--only", "integer")
    assert result.returncode == 1 and "HTTP 200 -> HTTP 302" in result.stdout


def test_a_port_in_use_is_refused(holder):
    holder.listen()
    result = probe(holder, "none")
    assert result.returncode == 2
    assert "already in use" in result.stdout + result.stderr
