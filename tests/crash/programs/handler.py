"""Catches every exception of a bill, and prints it in the way that its argument names. See record-tools."""
import json
import sys
import traceback

try:
    order = json.load(sys.stdin)
    if order["qty"] == "many":
        raise TypeError("qty must be a number")
    if order["qty"] == "none":
        try:
            order["stock"]
        except KeyError as missing:
            raise ValueError("stock is required") from missing
    if order["qty"] == "other":
        raise KeyError("no such article in stock")
    print(order["sku"].upper(), order["qty"] + 1)
except Exception as error:
    if sys.argv[1] == "stack":
        traceback.print_exc()
    elif sys.argv[1] == "class":
        print(f"error: {type(error).__name__}: {error}", file=sys.stderr)
    else:
        print(json.dumps({"ok": False, "error": {"type": type(error).__name__, "message": str(error)}}))
    sys.exit(1)
