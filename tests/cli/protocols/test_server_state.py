"""Servers that remember, log, block or go away."""

import json
import re
from pathlib import Path

import pytest
from conftest import jostle
from servers import FUZZ, PROBE, Shop, causes, problem, report_of

UNIQUE = """
keys = [(name, json.dumps(order.get(name))) for name in {names}]
if set(keys) & set(seen): status = {status}
else:
    seen.extend(keys)
    status, body = 500 if zero else 201, json.dumps(order).encode()
"""
USER = '{"role": "admin", "email": "ann@shop.test", "id": 7, "name": "ann", "qty": 3}'
# The seed sets /a and /qty to zero last, when a server no longer gets its requests one by one.
PAIR = '{"a": 1, "b": 1, "c": 1, "d": 1, "e": 1, "qty": 3}'
OVERFLOW = "print('shop.c:8:5: runtime error: signed integer overflow: 1 * 2', file=sys.stderr, flush=True)"


@pytest.mark.parametrize("names, status", [(["name"], 409), (["id"], 400), (["email", "name"], 422)])
def test_unique_members_get_fresh_values(holder, names, status):
    with Shop(holder, UNIQUE.format(names=names, status=status)).running() as url:
        for _ in range(2):  # The second time, the server has the fixture already.
            report = report_of(*FUZZ, "--at=/qty", *url, fixture=USER, jobs=2)
            assert causes(report) == [("crashed", "/qty")]
            assert [all(f"/{name}" in note for name in names) for note in report["notes"]] == [True]
        assert jostle("replay", "--all").returncode == 1
        assert report_of(*PROBE, *url, fixture=USER)["status"] == "passed"


@pytest.mark.parametrize("status", [409, 422])
def test_a_valid_value_that_the_server_has_already_need_not_be_accepted(holder, status):
    rules = {"name": {"type": "string", "examples": ["bo"]}, "qty": {"enum": [3, 4]}}
    Path("user.json").write_text(json.dumps({"properties": rules}))
    code = f"""
if order.get('qty') == 4: status = 400
elif order.get('name') in seen + ['bo']: status = {status}
elif 'name' in order: seen.append(order['name'])
"""
    words = "fuzz", "--schema=user.json", "--must-accept=valid", "--only=schema", "--at=/name", "--at=/qty"
    with Shop(holder, code).running() as url:
        assert causes(report_of(*words, *url, fixture='{"name": "ann_lee", "qty": 3}')) == [("rejected", "/qty")]


def test_a_failure_that_uses_up_its_unique_value_is_not_tested(holder):
    code = UNIQUE.format(names=["id"], status=409).replace("if zero", "if order['id'] == 0")
    shop, words = Shop(holder, code), ("fuzz", "--only=zero", "--at=/id", "--max-cases=1")
    assert causes(report_of(*words, *shop.started(), fixture=USER)) == [("crashed", "/id")]
    with shop.running() as url:
        report = report_of(*words, *url, "--findings-dir=running", fixture=USER)
        assert "as a duplicate; --reset" in problem(report) and "random" not in str(report["notes"])
        assert [json.loads(flaky["input_text"])["id"] for flaky in report["flaky"]] == [0]
        done = jostle("replay", "--all", "--findings-dir=running/flaky")
    assert done.returncode == 2 and "as a duplicate; --reset" in done.stderr
    with shop.running() as url:
        assert "FLAKY" in jostle(*words, "order.json", *url).stdout


def test_a_unique_string_is_fresh_with_the_characters_that_probe_adds(holder):
    shop = Shop(holder, "status = 409 if order['name'] in seen else 201\nseen.append(order['name'])")
    report = report_of(*PROBE, *shop.started(), fixture='{"name": "ann_lee"}', jobs=2)
    assert (report["status"], report["flaky"], len(report["notes"])) == ("passed", [], 1)
    assert "😀" in Path("requests").read_text() and len(Path("starts").read_text()) <= 3


def test_an_edit_inside_a_unique_value_can_be_repeated(holder):
    code = UNIQUE.format(names=["name"], status=409).replace("if zero", "if not order['name'].isprintable()")
    with Shop(holder, code).running() as url:
        report = report_of("fuzz", "--only=unpaired-surrogate", "--at=/name", "--max-cases=1", *url, fixture=USER)
        assert causes(report) == [("crashed", "/name")] and report["flaky"] == []
        assert [jostle("replay", "--all").returncode for _ in range(2)] == [1, 1]


def test_a_crash_on_a_string_that_replaces_a_unique_value_can_be_repeated(holder):
    code = UNIQUE.format(names=["name"], status=409).replace("if zero", "if ' ' in order['name']")
    with Shop(holder, code).running() as url:
        for _ in range(2):  # The second time, the server has that string already.
            report = report_of("fuzz", "--only=set-string", "--at=/name", "--max-cases=1", *url, fixture=USER)
            assert causes(report) == [("crashed", "/name")] and report["flaky"] == []
        assert jostle("replay", "--all").returncode == 1


def test_a_stateless_refusal_costs_few_starts_of_a_server_with_a_unique_member(holder):
    code = "status = 413 if len(text) > 50000 else 409 if order['name'] in seen else 201\nseen.append(order['name'])"
    report = report_of("probe", *Shop(holder, code).started(), fixture='{"name": "ann_lee"}', jobs=2)
    assert [finding["outcome"] for finding in report["findings"]] == ["rejected"]
    assert len(Path("starts").read_text()) <= 5


def test_a_fixture_that_is_refused_again_for_no_member_is_not_tested(holder):
    report = report_of(*FUZZ, *Shop(holder, "status = 409 if seen else 200\nseen.append(1)").started())
    assert "--reset" in problem(report)


def test_a_change_that_only_mends_the_fixture_is_not_taken_for_a_fresh_value(holder):
    report = report_of(*FUZZ, *Shop(holder, "status = 422 if len(order['name']) < 4 else 200").started())
    assert "fails on the fixture as it is: HTTP 422" in problem(report)


def test_a_server_is_started_once_more_for_each_finding_and_not_for_each_error(holder):
    shop = Shop(holder, "if {0, -1} & set(order.values()): status = 500")
    report = report_of("fuzz", "--only=zero,minus-one,int8-edge", "--max-cases=80", *shop.started(), jobs=2)
    assert len(report["findings"]) == 1 and report["fixtures"][0]["tally"]["crashed"] > 20
    assert len(Path("starts").read_text()) <= 4


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_request_that_breaks_the_server_for_all_is_blamed(holder, jobs):
    report = report_of(*FUZZ, *Shop(holder, "if seen: status = 500\nif zero: seen.append(1)").started(), jobs=jobs)
    assert causes(report) == [("crashed", "/qty")]
    assert [json.loads(Path(name).read_text())["qty"] for name in report["findings"][0]["before"]] == [0]
    assert jostle("replay", "--all").returncode == 1


# The first case for /a waits for the one for /qty, which makes it fail. The first failure logs nothing.
OVERTAKEN = """
if order.get('a') == 0 and not os.path.exists('overtaken'):
    while not seen and time.monotonic() < STARTED + 20: time.sleep(0.01)
    open('overtaken', 'w').close()
if seen and order.get('a') == 0:
    seen.clear()
    status = 500
    if os.path.exists('failed'): print('Traceback (most recent call last):', '  File "a.py", line 3, in total',
                                       'KeyError: 1', sep='\\n', file=sys.stderr, flush=True)
    open('failed', 'w').close()
if zero: seen.append(1)
"""


def test_a_request_that_overtakes_its_victim_is_found_even_if_the_first_trace_is_lost(holder):
    shop = Shop(holder, OVERTAKEN)
    report = report_of("fuzz", "--only=zero", "--max-cases=6", *shop.started(), fixture=PAIR, jobs=2)
    assert report["flaky"] == [] and [finding["detail"][:8] for finding in report["findings"]] == ["KeyError"]
    assert [json.loads(Path(name).read_text())["qty"] for name in report["findings"][0]["before"]] == [0]


def test_a_flaky_request_does_not_show_the_log_of_another(holder):
    code = """
name = 'a' if order.get('a') == 0 else 'qty' if zero else None
if name and not os.path.exists(name):
    open(name, 'w').close()
    while not (os.path.exists('a') and os.path.exists('qty')) and time.monotonic() < STARTED + 20: time.sleep(0.01)
    print('broken by', name, file=sys.stderr, flush=True)
    status = 500 if zero else 502
"""
    report = report_of("fuzz", "--only=zero", "--max-cases=6", *Shop(holder, code).started(), fixture=PAIR, jobs=2)
    assert len(report["flaky"]) == 2 and "broken by" not in json.dumps(report["flaky"])


def test_a_crash_that_breaks_the_server_for_all_needs_nothing_before_it(holder):
    report = report_of(*FUZZ, *Shop(holder, "if zero: seen.append(1)\nif seen: status = 500").started())
    assert [(f["input_pointer"], f["before"], f["also_at"]) for f in report["findings"]] == [("/qty", [], [])]
    assert report["flaky"] == []


def test_an_accepted_order_that_uses_up_the_stock_is_not_blamed(holder):
    report = report_of(*FUZZ, *Shop(holder, "if seen: status = 403\nif zero: seen.append(1)").started())
    assert "once it has accepted another case" in problem(report) and '"qty": 0' in problem(report)


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_sanitizer_that_reports_once_is_pinned_on_its_request(holder, jobs):
    shop = Shop(holder, f"if zero and not seen: seen.append(1); {OVERFLOW}")
    assert causes(report_of(*FUZZ, *shop.started(), jobs=jobs)) == [("crashed", "/qty")]


def test_with_several_jobs_a_report_in_the_log_still_goes_to_its_own_request(holder):
    Path("server.log").touch()
    with Shop(holder, f"if zero and not seen: seen.append(1); {OVERFLOW}; time.sleep(0.3)").running() as url:
        (flaky,) = report_of(*FUZZ, *url, "--log=server.log", jobs=3)["flaky"]
    assert json.loads(flaky["input_text"])["qty"] == 0


def test_the_log_of_a_running_server_is_read_from_where_it_ended(holder):
    Path("server.log").write_text("old.c:1:1: runtime error: division by zero\n")
    with Shop(holder, f"if zero: {OVERFLOW}").running() as url:
        report = report_of(*FUZZ, *url, "--log=server.log")
    assert causes(report) == [("crashed", "/qty")] and "overflow" in report["findings"][0]["detail"]
    assert "--log: cannot read absent" in jostle("fuzz", "order.json", *url, "--log=absent").stderr


def test_replay_reads_the_log_of_a_running_server_in_place_of_starting_one(holder):
    shop = Shop(holder, f"if zero: {OVERFLOW}")
    assert causes(report_of(*FUZZ, *shop.started())) == [("crashed", "/qty")]
    with shop.running() as url:
        busy = jostle("replay", "--all")
        assert busy.returncode == 2 and "only --url" in busy.stderr and "--start" not in busy.stderr
        for words in (), url:
            done = jostle("replay", "--all", "--log=server.log", *words)
            assert done.returncode == 1 and "overflow" in done.stdout


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("code", ["if zero: os._exit(1)", "if zero: request.answer(200, b'{}', {}); os._exit(1)"])
def test_the_request_that_killed_a_running_server_is_kept(holder, code, jobs):
    with Shop(holder, code).running() as url:
        report = report_of(*FUZZ, "--timeout=0.5", *url, jobs=jobs)
    assert "has gone away" in problem(report)
    saved = [name for flaky in report["flaky"] for name in (flaky["input"], *flaky["before"])]
    assert 0 in [json.loads(Path(name).read_text())["qty"] for name in saved]


def test_an_earlier_request_is_found_on_a_running_server_that_recovers_by_failing(holder):
    code = """
value = order.get('qty')
if value == ARMS: seen.append(1)
if value == TRIPS and seen: seen.clear(); status = 500
"""
    words = "fuzz", "--no-learn", "--at=/qty", "--max-cases=40"
    with Shop(holder, "").running() as url:
        report_of(*words, *url)
    sent = [text for text in Path("requests").read_text().splitlines() if re.fullmatch(r'.*"qty": -?\d+}', text)]
    values = list(dict.fromkeys(json.loads(text)["qty"] for text in sent))
    arms, trips = values[1], values[-1]
    shop = Shop(holder, code.replace("ARMS", str(arms)).replace("TRIPS", str(trips)))
    with shop.running() as url:
        (finding,) = report_of(*words, *url)["findings"]
    files = *finding["before"], finding["input"]
    assert [json.loads(Path(name).read_text())["qty"] for name in files] == [arms, trips]
    with shop.running():
        assert jostle("replay", "--all").returncode == 1


def test_a_running_server_that_blocks_has_hung(holder):
    with Shop(holder, "if zero: time.sleep(1.5)", "one-thread").running() as url:
        assert causes(report_of("fuzz", "--only=zero", "--max-cases=2", "--timeout=0.5", *url)) == [("hung", "/qty")]
