"""Divides by `count` as a function, a stream, a service and an MCP server."""

import itertools
import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

IDS = itertools.count(1000)


def share(order):
    return {"share": 100 // order.get("count", 1)}


def rounded(order):
    return {"id": float(order["id"]) if order["id"] > 2 ** 53 else order["id"]}


def stream():
    is_sharing = False
    for line in sys.stdin:
        try:
            order = json.loads(line)
        except ValueError:
            print('{"error": "not JSON"}', flush=True)
            continue
        if is_sharing:
            share(order)
        is_sharing = is_sharing or order["id"] == 0
        print("{}", flush=True)


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        try:
            order = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, body = (201, {"id": next(IDS)}) if self.path == "/orders" else (200, share(order))
        except (ValueError, ZeroDivisionError) as error:
            status, body = 400 if isinstance(error, ValueError) else 500, {}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def serve(port):
    HTTPServer(("127.0.0.1", int(port)), Service).serve_forever()


def mcp():
    schema = {"type": "object", "required": ["count"], "properties": {"count": {"type": "integer", "default": 2}}}
    for message in map(json.loads, sys.stdin):
        if message["method"] == "tools/call":
            result = {"content": [{"type": "text", "text": json.dumps(share(message["params"]["arguments"]))}]}
        else:
            result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                      "tools": [{"name": "share", "inputSchema": schema}]}
        if "id" in message:
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)


if __name__ == "__main__":
    {"stream": stream, "serve": serve, "mcp": mcp}[sys.argv[1]](*sys.argv[2:])
