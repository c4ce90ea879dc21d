"""An MCP server whose tools are those that its arguments name, one on each page. It logs each call to `calls`."""

import json
import sys
import uuid

TEXT = {"type": "object", "properties": {"text": {"type": "string", "maxLength": 20}}, "required": ["text"]}
COUNT = {"type": "object", "properties": {"count": {"type": "integer"}}, "required": ["count"]}
made = {}


def text_of(arguments, most=20):
    if not isinstance(arguments.get("text"), str) or len(arguments["text"]) > most:
        raise ValueError("text must be a short string")
    return arguments["text"]


def make_box(arguments):
    if text_of(arguments) in made.values():
        raise ValueError("that box exists")
    made[name := str(uuid.uuid4())] = arguments["text"]
    return {"id": name}


def fill_box(arguments):
    if str(arguments.get("box_id")) not in made:
        raise ValueError("no such box")
    if not text_of(arguments):
        sys.exit(0)
    return {}


def pick(arguments):
    if text_of(arguments) not in ("amber", "teal"):
        raise ValueError("text must be one of: amber, teal")
    return {}


def refuse(_):
    raise ValueError("not today")


def measure(arguments):
    print("measuring")
    return {"count": len(text_of(arguments))}


TOOLS = {
    "measure": (measure, {"outputSchema": COUNT}),
    "miscount": (lambda arguments: {"count": len(text_of(arguments)) or None}, {"outputSchema": COUNT}),
    "lenient": (lambda arguments: {"count": len(text_of(arguments, 10**9))}, {}),
    "make_box": (make_box, {}),
    "fill_box": (fill_box, {"inputSchema": {**TEXT, "required": ["box_id", "text"],
                                            "properties": {"box_id": {"type": "string"}, **TEXT["properties"]}}}),
    "remove_row": (lambda _: {}, {"inputSchema": {"type": "object", "required": ["row_id"],
                                                  "properties": {"row_id": {}}}}),
    "pick": (pick, {}),
    "refuse": (refuse, {}),
    "quit": (lambda _: sys.exit(3), {"inputSchema": {"type": "object"}}),
    "broken": (measure, {"inputSchema": {"type": "text"}}),
    "erase": (measure, {"annotations": {"destructiveHint": True, "idempotentHint": True}}),
    "browse": (measure, {"annotations": {"readOnlyHint": True, "openWorldHint": True}}),
}


def answer(method, params):
    names = [name for name in sys.argv[1:] if name in TOOLS]
    if method == "initialize":
        return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}}
    if method == "tools/list":
        page = int(params.get("cursor", 0))
        tool = {"name": names[page], "inputSchema": TEXT, **TOOLS[names[page]][1]}
        following = page if "endless" in sys.argv else page + 1
        return {"tools": [tool], **({"nextCursor": str(following)} if following < len(names) else {})}
    print(params["name"], file=calls, flush=True)
    try:
        return {"content": [], "structuredContent": TOOLS[params["name"]][0](params["arguments"])}
    except ValueError as error:
        return {"isError": True, "content": [{"type": "text", "text": str(error)}]}


if "no-limit" in sys.argv:
    TOOLS["lenient"][1]["inputSchema"] = {**TEXT, "properties": {"text": {"type": "string"}}}
print("starting up")
sys.setrecursionlimit(20_000)
sys.set_int_max_str_digits(0)
with open("calls", "a", encoding="utf-8") as calls:
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if "id" in message:
            result = answer(message["method"], message["params"])
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
