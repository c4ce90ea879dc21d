#!/usr/bin/env python3
"""An MCP server on stdio that keeps notes in memory. Its bug: a blank note has no first word to be its title."""

import json
import sys
import uuid
from typing import Any

notes: dict[str, str] = {}


def takes(name: str) -> dict[str, Any]:
    return {"type": "object", "properties": {name: {"type": "string"}}, "required": [name]}


TOOLS: list[dict[str, Any]] = [
    {"name": "add_note", "inputSchema": takes("text"), "outputSchema": takes("id")},
    {"name": "get_note", "inputSchema": takes("note_id"), "annotations": {"readOnlyHint": True}},
    {"name": "delete_note", "inputSchema": takes("note_id"), "annotations": {"destructiveHint": True}},
]


def call(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    value = arguments.get("text" if name == "add_note" else "note_id")
    if not isinstance(value, str) or (name != "add_note" and value not in notes):
        return {"isError": True, "content": [{"type": "text", "text": "expected a text, or the id of a note"}]}
    if name == "add_note":
        result = {"id": str(uuid.uuid4())}
        notes[result["id"]] = value.split()[0]
    else:
        result = {"title": notes[value] if name == "get_note" else notes.pop(value)}
    return {"content": [{"type": "text", "text": json.dumps(result)}], "structuredContent": result}


def answer(method: str, params: dict[str, Any]) -> dict[str, Any]:
    if method == "initialize":
        return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                "serverInfo": {"name": "notes", "version": "1"}}
    return {"tools": TOOLS} if method == "tools/list" else call(params["name"], params["arguments"])


for line in sys.stdin.buffer:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        print('{"jsonrpc": "2.0", "id": null, "error": {"code": -32700, "message": "Parse error"}}', flush=True)
        continue
    if "id" in message:
        response = {"jsonrpc": "2.0", "id": message["id"], "result": answer(message["method"], message["params"])}
        print(json.dumps(response), flush=True)
