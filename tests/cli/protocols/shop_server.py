"""shop_server.py PORT CODE: a server whose CODE may set status, body, headers, drops and closes for each order."""

import gzip  # noqa: F401 (for CODE)
import json
import os  # noqa: F401
import socket
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer

STARTED = time.monotonic()
port, code, *flags = sys.argv[1:]
seen = []


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"]))
        with open("requests", "ab") as file:
            file.write(b" ".join(text.split()) + b"\n")
        names = {"status": 200, "body": b"{}", "headers": {}, "drops": False, "closes": False, "request": self}
        try:
            order = names["order"] = json.loads(text)
            names |= {"text": text, "zero": order.get("qty") == 0, "is_ready": time.monotonic() > STARTED + 1}
        except (ValueError, AttributeError, RecursionError):
            return self.answer(200 if "takes-anything" in flags else 400, b"{}", {})
        exec(code, globals() | names, names)
        self.close_connection = names["drops"] or names["closes"]
        if not names["drops"]:
            self.answer(names["status"], names["body"], names["headers"])
        if names["closes"]:
            time.sleep(0.003)

    do_PUT = do_POST

    def do_GET(self):
        self.answer(200 if self.path == "/health" and time.monotonic() > STARTED + 1 else 503, b"", {})

    def answer(self, status, body, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        self.wfile.flush()

    def log_message(self, *_):
        pass


with open("starts", "a") as starts:
    starts.write("x")
server = (HTTPServer if "one-thread" in flags else ThreadingHTTPServer)(("127.0.0.1", int(port)), Handler, False)
server.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
server.server_bind()
server.server_activate()
open("listens", "w").close()
server.serve_forever()
