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
        assert len(call) == 4 and (type(call["id"]) is str or abs(call["id"]) < 2**31 or call["id"] == 17 * 10**11)
    except (ValueError, KeyError, TypeError, AssertionError, RecursionError):
        continue
    reply, zero = {"id": call["id"], "result": 1}, call.get("params") == {"qty": 0}
    exec(sys.argv[1])
    if reply:
        say(reply)
"""


def run(words, code, fixture=CALL):
    command = "python3", "-S", write("rpc.py", PROGRAM), code
    return report_of(*words, "--stream=lines", "--", *command, fixture=fixture)


def test_a_call_that_is_never_answered_is_a_hang():
    assert causes(run(ZERO, "if zero: reply = None")) == [("hung", "/params/qty")]


def test_so_is_one_with_the_fixtures_large_id():
    fixture = CALL.replace('"id": 1', '"id": 1700000000000')
    assert causes(run(ZERO, "if zero: reply = None", fixture)) == [("hung", "/params/qty")]


def test_a_response_with_another_id_is_no_answer():
    assert causes(run(ZERO, "if zero: reply['id'] = 777")) == [("hung", "/params/qty")]
    assert is_clean(run(ZERO, "if zero: say({'id': 777, 'error': {'code': -32603}})"))
    assert is_clean(run(ZERO, "if zero: reply = {'id': None, 'error': {'code': -32602}}"))


@pytest.mark.parametrize("members", ["'error': {'code': -32601}", "'result': {'isError': True}"])
def test_a_fixture_whose_call_is_refused_is_not_tested(members):
    assert "refuses every JSON-RPC call" in problem(run(ZERO, f"reply = {{'id': 1, {members}}}"))


def test_an_internal_error_does_not_hide_behind_a_refusal_in_the_fixtures_batch():
    code = """
errors = [{'id': 2, 'error': {'code': -32603 if zero else -32001}}]
print(json.dumps([{'jsonrpc': '2.0'} | one for one in [reply, *errors]]), flush=True)
reply = None"""
    assert causes(run(ZERO, code)) == [("crashed", "/params/qty")]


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


@pytest.mark.parametrize("message, words", [
    ("Call a/b broke down: the list is empty (at 7)", "Call broke down: the list is empty"),
    ("Call broke down: outer part gave up: there is no row 7", "Call broke down: there is no row"),
    ("No such tool: big hammer", "No such tool"),
    ("Error: the list is empty", "Error the list is empty"),
])
def test_an_internal_error_without_a_stack_is_named_by_its_cause(message, words):
    error = f"if zero: reply = {{'id': 1, 'error': {{'code': -32603, 'message': '{message}'}}}}"
    assert run(ZERO, error)["findings"][0]["detail"] == f'JSON-RPC error -32603 in "{words}"'


def test_a_batch_or_a_list_of_params_that_is_dropped_is_no_hang():
    words = "fuzz", "--only=wrap-in-array", "--max-cases=6", "--timeout=1"
    assert is_clean(run(words, "if type(call['params']) is not dict: reply = None"))
