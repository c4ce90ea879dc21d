"""Replies and connections, read as HTTP means them."""

import json
import os
from pathlib import Path

import pytest
from conftest import jostle
from servers import FUZZ, PROBE, Shop, causes, is_clean, problem, report_of

SECRET = "Zk9Qx7aBcDeFgH1234567890xyz"


@pytest.mark.parametrize("command", [FUZZ, PROBE], ids=["fuzz", "probe"])
@pytest.mark.parametrize("code", [
    "status, body = 204, b''",
    "if zero: status, body = 205, b''",
    "body, headers = gzip.compress(b'{}'), {'Content-Encoding': 'gzip'}",
    "closes = True",
    "seen.append(1)\nif len(seen) % 3 == 0: status, headers = 503, {'Retry-After': 0}",
])
def test_a_sound_server_passes(holder, command, code):
    assert is_clean(report_of(*command, *Shop(holder, code).started(), jobs=2))


def test_a_server_that_ignores_the_body_is_not_told_of_stdin(holder):
    said = problem(report_of(*FUZZ, *Shop(holder, "pass", "takes-anything").started()))
    assert "does not seem to read its input\n  it gets the input as the body of a request;" in said


def test_503_without_retry_after_is_a_crash(holder):
    assert causes(report_of(*FUZZ, *Shop(holder, "if zero: status = 503").started())) == [("crashed", "/qty")]


@pytest.mark.parametrize("status", [429, 503])
def test_no_wait_outlasts_max_time(holder, status):
    shop = Shop(holder, f"if zero: seen.append(1)\nif seen: status, headers = {status}, {{'Retry-After': 280}}")
    report = report_of(*FUZZ, "--max-time=200", *shop.started())
    assert report["findings"] == [] and "asked to wait" in str(report["notes"])


@pytest.mark.parametrize("status, wait, expected", [(503, 0, "crashed"), (503, 280, "crashed"), (429, 0, "rejected")])
def test_an_input_that_alone_is_told_to_wait_gets_that_as_its_answer(holder, status, wait, expected):
    shop = Shop(holder, f"if zero: status, headers = {status}, {{'Retry-After': {wait}}}")
    report = report_of(*FUZZ, "--max-time=200", *shop.started())
    assert causes(report) == ([("crashed", "/qty")] if expected == "crashed" else [])
    assert report["notes"] == [] and report["fixtures"][0]["tally"][expected] > 0


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_server_that_closes_after_some_answers_passes(holder, jobs):
    shop = Shop(holder, "if zero: request.answer(200, b'{}', {}); time.sleep(0.06); drops = True")
    assert is_clean(report_of(*FUZZ, *shop.started(), jobs=jobs))
    with shop.running() as url:
        assert is_clean(report_of(*FUZZ, *url, jobs=jobs))


def test_the_time_in_which_jostle_was_stopped_is_no_hang(holder):
    code = """import signal
if zero and not os.path.exists('stopped'):
    open('stopped', 'w').close()
    for number, pause in (signal.SIGSTOP, 4), (signal.SIGCONT, 0.2):
        os.kill(os.getppid(), number)
        time.sleep(pause)"""
    assert is_clean(report_of(*FUZZ, "--timeout=3", *Shop(holder, code).started()))
    assert Path("stopped").exists()


def test_a_body_with_an_unknown_coding_is_read_as_it_is(holder):
    code = "status, headers = 201, {'Content-Encoding': 'utf-8'}\nbody = json.dumps(repr(order['qty'])).encode()"
    assert ("changed", "/qty") in causes(report_of(*PROBE, *Shop(holder, code).started()))


def test_a_body_that_cannot_be_unpacked_is_no_result(holder):
    code = "status, body, headers = 201, b'this is no gzip', {'Content-Encoding': 'gzip'}"
    assert "cannot be unpacked" in problem(report_of(*FUZZ, *Shop(holder, code).started()))
    assert causes(report_of(*FUZZ, *Shop(holder, f"if zero: {code}").started())) == [("invalid-output", "/qty")]


def test_a_server_that_closes_after_an_error_is_not_flaky(holder):
    report = report_of(*FUZZ, *Shop(holder, "if zero: status, closes = 500, True").started(), jobs=2)
    assert (causes(report), report["flaky"], report["notes"]) == ([("crashed", "/qty")], [], [])


def test_a_request_that_is_dropped_is_not_sent_again_unseen(holder):
    with Shop(holder, "drops = zero and not seen\nif zero: seen.append(1)").running() as url:
        report = report_of(*FUZZ, *url)
    assert [json.loads(flaky["input_text"])["qty"] for flaky in report["flaky"]] == [0]
    assert len(Path("requests").read_text().splitlines()) == report["runs"]


@pytest.mark.parametrize("status", [301, 302, 307])
def test_a_redirect_of_the_fixture_is_explained(holder, status):
    shop = Shop(holder, f"status, body, headers = {status}, b'', {{'Location': '/orders/'}}")
    report = report_of(*FUZZ, *shop.started())
    if status == 302:  # The server has read the order, since it refuses malformed text.
        assert report["status"] == "passed" and "Location '/orders/'" in str(report["notes"])
    else:
        assert "redirects the fixture" in problem(report) and "Location: /orders/" in problem(report)


@pytest.mark.parametrize("command", [FUZZ, PROBE], ids=["fuzz", "probe"])
def test_a_redirect_to_a_login_is_not_tested(holder, command):
    target = Shop(holder, "status, headers = 302, {'Location': '/login'}").started()
    assert "Location: /login" in problem(report_of(*command, *target))
    assert report_of(*command, "--no-control", *target)["status"] == "passed"


def test_a_login_that_expires_during_the_run_is_not_tested(holder):
    shop = Shop(holder, "seen.append(1)\nif len(seen) > 12: status, headers = 302, {'Location': '/door'}")
    assert "Location: /door" in problem(report_of(*FUZZ, "--only=int8-edge", *shop.started()))
    with shop.running() as url:
        assert "Location: /door" in problem(report_of(*FUZZ, "--only=int8-edge", *url))


def test_headers_are_sent_as_given(holder):
    code = "status = 200 if (request.headers['X-Empty'], request.headers['Accept-Encoding']) == ('', None) else 400"
    assert is_clean(report_of(*FUZZ, "--header", "X-Empty:", *Shop(holder, code).started()))


def test_ready_waits_for_a_server_whose_port_opens_early(holder):
    shop = Shop(holder, "status = 200 if is_ready else 500")
    assert is_clean(report_of(*FUZZ, "--ready=/health", *shop.started()))
    with shop.running() as url:
        assert is_clean(report_of(*FUZZ, "--ready=/health", *url))
        done = jostle("fuzz", "order.json", "--ready=/absent", "--timeout=0.1", *url)
    assert done.returncode == 2 and "--ready with HTTP 503" in done.stderr


def test_a_variable_in_the_url_is_neither_printed_nor_saved(holder):
    shop = Shop(holder, "if zero: status, body = 500, request.path.encode()")
    environment = os.environ | {"BASE": f"http://127.0.0.1:{shop.port}", "KEY": SECRET}
    with shop.running():
        report = report_of(*FUZZ, "--url", "${BASE}/orders?key=${KEY}", f"--reset=test {SECRET} = {SECRET}",
                           f"--against=sh -c 'echo {{}}' {SECRET}", env=environment)
        assert jostle("replay", "--all", env=environment).returncode == 1
    assert causes(report) == [("crashed", "/qty")] and report["programs"][0] == "/orders"
    saved = b"".join(path.read_bytes() for path in Path(".jostle").rglob("*") if path.is_file())
    assert SECRET not in json.dumps(report) + saved.decode()
    assert "variable KEY, which is not set" in jostle("replay", "--all").stderr
    assert "variable BASE, which is not set" in jostle("replay", "--all", env=os.environ | {"KEY": SECRET}).stderr


@pytest.mark.parametrize("length", range(270, 300, 6))
def test_a_secret_is_masked_before_a_log_is_cut(holder, length):
    start = f"sh -c 'echo $TOKEN; printf %0{length}d 0'"
    done = jostle("probe", "-", "--url", Shop(holder, "").url, "--start", start, "--header", "X-Key: ${TOKEN}",
                  input="{}", env=os.environ | {"TOKEN": SECRET})
    assert done.returncode == 2 and "000" in done.stderr and SECRET[-4:] not in done.stderr


def test_an_accepted_post_hides_no_put_but_an_old_entry_keeps_both(holder):
    target = Shop(holder, "if zero: status = 500").started()
    post = report_of(*FUZZ, *target)["findings"][0]["id"]
    assert jostle("accept", post, "--reason=known").returncode == 0
    assert report_of(*FUZZ, *target)["status"] == "passed"
    assert report_of(*FUZZ, "--method=PUT", *target)["findings"][0]["id"] != post
    accepted = json.loads(Path("jostle.accepted.json").read_text())
    del accepted["accepted"][0]["http_method"]
    Path("jostle.accepted.json").write_text(json.dumps(accepted))
    assert [finding["id"] for finding in report_of(*FUZZ, "--method=PUT", *target)["accepted"]] == [post]
