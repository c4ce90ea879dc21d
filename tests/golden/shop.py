"""A program with planted faults: shop.py process|stream|PORT FAULT...

Its failures are written out here, so that they read the same under every version of Python.
"""

import json
import os
import signal
import sys
import time

how, *faults = sys.argv[1:]

TRACEBACK = """Traceback (most recent call last):
  File "shop.py", line 9, in <module>
    main()
  File "shop.py", line 5, in main
    {}
{}
"""


class Refusal(Exception):
    pass


class Crash(Exception):
    pass


def check(text, order):
    items = order["items"]
    if "slash" in faults and b"A\\/7" in text:
        raise Refusal("no such order")
    if "tab" in faults and b":\t" in text:
        raise Crash(TRACEBACK.format("key, value = line.split(': ')", "ValueError: not enough values to unpack"))
    if "null" in faults and any(isinstance(item, dict) and item.get("count", 0) is None for item in items):
        raise Crash(TRACEBACK.format("total += item['count']", "TypeError: unsupported operand"))
    if "segv" in faults and order.get("note") == "":
        os.kill(os.getpid(), signal.SIGSEGV)
    if "exit" in faults and order.get("note") is True:
        os._exit(3)
    if "hang" in faults and order.get("id", "") is None:
        time.sleep(60)
    if "late" in faults and b'"price":21,' in text.replace(b" ", b""):
        signal.signal(signal.SIGALRM, lambda *_: os.abort())
        signal.setitimer(signal.ITIMER_REAL, 0.05)


def answer(text):
    try:
        order = json.loads(text)
        prices = [item["price"] for item in order["items"]]
    except (ValueError, RecursionError, LookupError, TypeError):
        raise Refusal("not an order") from None
    check(text, order)
    result = {"items": len(prices)}
    if "float" in faults:
        result["whole"] = [isinstance(price, int) for price in prices]
    if "first" in faults:
        result["first"] = next(iter(order))
    if "inf" in faults:
        result["finite"] = next((price for price in prices if price == float("inf")), True)
    return json.dumps(result).encode() + b"\n"


def process():
    try:
        os.write(1, answer(sys.stdin.buffer.read()))
    except (Refusal, Crash) as error:
        sys.exit(str(error).rstrip())


def stream():
    for line in sys.stdin.buffer:
        try:
            os.write(1, answer(line))
        except Refusal:
            os.write(1, b'"refused"\n')
        except Crash as error:
            sys.exit(str(error).rstrip())


def serve(port):
    import socket

    with socket.create_server(("127.0.0.1", port), reuse_port=True) as server:
        while True:
            with server.accept()[0] as connection, connection.makefile("rb") as request:
                head = dict(line.lower().partition(b":")[::2] for line in iter(lambda: request.readline().strip(), b""))
                if head:
                    connection.sendall(respond(request.read(int(head[b"content-length"]))))


def respond(text):
    try:
        status, body = 200, answer(text)
    except (Refusal, Crash) as error:
        status, body = 400 if isinstance(error, Refusal) else 500, str(error).encode()
    return b"HTTP/1.1 %d .\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s" % (status, len(body), body)


{"process": process, "stream": stream}.get(how, lambda: serve(int(how)))()
