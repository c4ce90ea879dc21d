"""A loopback server that does what each request's body says. Usage: http_server.py PORT [CERTIFICATE]"""

import os
import select
import signal
import socket
import socketserver
import ssl
import sys
import time
from http.server import BaseHTTPRequestHandler


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    busy_seen = 0
    has_dropped = False

    def answer(self, status, body="", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        getattr(self, f"on_{body[:20]}", lambda: self.answer(200, body))()

    do_PUT = do_POST

    def on_who(self):
        self.answer(200, f"{os.getpid()} {self.client_address[1]}")

    def on_request(self):
        self.answer(200, f"{self.command} {self.headers['Content-Type']} {self.headers['Authorization']}")

    def on_refuse(self):
        self.answer(422, "no")

    def on_fail(self):
        print("noise" * 50_000, flush=True)
        print("KeyError", file=sys.stderr, flush=True)
        self.answer(500)

    def on_redirect(self):
        self.answer(307, Location="/elsewhere")

    def on_busy(self):
        Handler.busy_seen += 1
        self.answer(429 if Handler.busy_seen < 3 else 200, str(Handler.busy_seen))

    def on_drop(self):
        self.close_connection = True

    def on_drop_once(self):
        if Handler.has_dropped:
            self.answer(200)
        Handler.has_dropped = self.close_connection = True

    def on_close_at_next(self):
        self.answer(200)
        select.select([self.connection], [], [])
        self.close_connection = True

    def on_nap(self):
        time.sleep(20)

    def on_hang(self):
        time.sleep(600)

    def on_exit(self):
        os._exit(1)

    def on_crash(self):
        signal.raise_signal(signal.SIGSEGV)

    def on_last(self):
        self.answer(200)
        self.on_crash()

    def log_message(self, *_):
        pass


class Server(socketserver.TCPServer):
    request_queue_size = 64

    def server_bind(self):
        # The test holds the port, so that nobody else can take it.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        super().server_bind()


class ThreadingServer(socketserver.ThreadingMixIn, Server):
    pass


server = (Server if os.environ.get("ONE_THREAD") else ThreadingServer)(("127.0.0.1", int(sys.argv[1])), Handler)
if len(sys.argv) > 2:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(sys.argv[2])
    server.socket = context.wrap_socket(server.socket, server_side=True)
server.serve_forever()
