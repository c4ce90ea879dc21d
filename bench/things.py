"""Usage: things.py FILE

An MCP server with the tools in the JSON FILE. Each takes an object with a name and a count.
"""

import json
import sys
from pathlib import Path

CONTENT = [{"type": "text", "text": '{"id":7}'}]


def is_thing(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("name"), str) and type(value.get("count")) in (int, float)


def serve(tools: object) -> None:
    results = {"initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}},
               "tools/list": {"tools": tools}}
    for line in sys.stdin.buffer:
        try:
            request = json.loads(line)
            if "id" not in request:
                continue
            called = {"content": CONTENT, "isError": not is_thing(request.get("params", {}).get("arguments"))}
            reply = {"id": request["id"], "result": results.get(request["method"], called)}
        except (ValueError, RecursionError):
            reply = {"id": None, "error": {"code": -32700, "message": "not JSON"}}
        print(json.dumps({"jsonrpc": "2.0", **reply}), flush=True)


if __name__ == "__main__":
    serve(json.loads(Path(sys.argv[1]).read_bytes()))
