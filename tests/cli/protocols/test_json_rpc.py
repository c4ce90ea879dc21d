"""Streams that speak JSON-RPC."""

import pytest
from conftest import write
from servers import causes, is_clean, problem, report_of

CALL = '{"jsonrpc": "2.0", "id": 1, "method": "order", "params": {"qty": 3}}'
ZERO = "fuzz", "--only=zero", "--at=/params", "--timeout=1"

# CODE may change the reply, or set it to None. Like the usual libraries, it drops what is no proper call.
PROGRAM = """
import json, sys, threading

def say(message):
    print(json.dumps({"jsonrpc": "2.0"} | message), flush=True)

def ask(method, params):
    say({"id": "own", "method": method, "params": params})
    return json.loads(sys.stdin.readline())

for line in sys.stdin:
    try:
        call = json.loads(line)
        assert call["jsonrpc"] == "2.0" and type(call["id"]) in (int, str) and type(call["method"]) is str
        assert len(call) == 4 and abs(hash(call["id"]) if type(call["id"]) is int else 0) < 2**31
    except (ValueError, KeyError, TypeError, AssertionError, RecursionError):
        continue
    reply, zero = {"id": call["id"], "result": 1}, call.get("params") == {"qty": 0}
    exec(sys.argv[1])
    if reply:
        say(reply)
"""


def run(words, code):
    return report_of(*words, "--stream=lines", "--", "python3", "-S", write("rpc.py", PROGRAM), code, fixture=CALL)


def test_a_call_that_is_never_answered_is_a_hang():
    assert causes(run(ZERO, "if zero: reply = None")) == [("hung", "/params/qty")]


def test_a_call_that_is_answered_after_later_ones_is_none():
    assert is_clean(run(ZERO, "if zero: threading.Timer(0.4, say, [reply]).start(); reply = None"))


def test_what_is_no_proper_call_needs_no_answer():
    assert is_clean(run(("fuzz", "--only=set-null,remove", "--except=/params", "--max-cases=12"), "pass"))


@pytest.mark.parametrize("question, expected", [
    ("'workspace/configuration', {'items': [{}, {}]}", "{'result': [None, None]}"),
    ("'ping', {}", "{'result': {}}"),
    ("'sampling/createMessage', {}", "{'error': {'code': -32601, 'message': 'Method not found'}}"),
])
def test_the_servers_own_calls_are_answered(question, expected):
    assert is_clean(run(ZERO, f"assert ask({question}) == {{'jsonrpc': '2.0', 'id': 'own'}} | {expected}"))


def test_an_internal_error_is_a_crash_with_the_stack_that_it_holds():
    stack = r"Traceback (most recent call last):\n  File \"a.py\", line 3, in total\n    1 / 0\nZeroDivisionError: x\n"
    error = f"reply = {{'id': 1, 'error': {{'code': -32603, 'message': 'oops', 'data': {{'trace': \"{stack}\"}}}}}}"
    assert run(ZERO, f"if zero: {error}")["findings"][0]["detail"].startswith("ZeroDivisionError in total")
    assert "-32603" in problem(run(ZERO, error))
