"""`jostle fuzz` on real processes. tests/api/fuzz_test.cpp has what needs none."""

import json
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ROOT, jostle, write

ITEM = ROOT / "examples" / "round_trip" / "item.json"
PYTHON = ["python3", "-IS", "-c"]


def fuzz(*words, **options):
    done = jostle("fuzz", "--seed", 1, "--format", "json", *words, **options)
    return done.returncode, json.loads(done.stdout)


def causes(report):
    return {(finding["outcome"], finding["family"], finding["input_pointer"]) for finding in report["findings"]}


def shell(cases):
    """A quick program that refuses jostle's control, and does what `cases` says with other text."""
    return ["sh", "-c", 'case "$(cat)" in "{this"*) exit 1;; %s esac; echo 1' % cases]


def test_an_uncaught_exception_is_a_crash_but_the_parsers_own_is_a_refusal():
    program = [*PYTHON, "import json, sys; print(7 // json.load(sys.stdin.buffer)['id'])"]
    status, report = fuzz(ITEM, "--only", "zero,trailing-comma,bad-utf8", "--", *program)
    assert (status, causes(report)) == (1, {("crashed", "zero", "/id")})
    assert jostle("replay", "--all").returncode == 1
    assert jostle("replay", "--all", "--", "jq", ".id").returncode == 0


def test_the_summary_counts_answers_and_warns_if_all_are_refusals():
    done = jostle("fuzz", ITEM, "--max-cases", 30, "--output", "none", "--", "cmp", "-s", "-", ITEM)
    assert done.returncode == 0 and "--seed" in done.stderr
    assert "30 rejected" in done.stdout and "nearly every case was rejected" in done.stdout


def test_cases_like_one_that_hangs_are_skipped():
    write("in.json", "[1, 2, 3, 4, 5, 6, 7, 8, 9]")
    program = shell("*null*) exec sleep 60;;")
    status, report = fuzz("in.json", "--only", "set-null,zero", "--timeout", 0.4, "--max-cases", 200, "--", *program)
    assert (status, [finding["outcome"] for finding in report["findings"]]) == (1, ["hung"])
    assert report["fixtures"][0]["tally"]["hung"] < 10 and "cases like those that hung were skipped" in report["notes"]


def test_a_slow_crash_is_not_taken_for_a_hang():
    program = shell("*null*) exec sleep 60;; *99*) sleep 0.5; kill -SEGV $$;;")
    write("in.json", "1")
    report = fuzz("in.json", "--only", "set-null,set-number", "--timeout", 1, "--jobs", 1, "--", *program)[1]
    assert causes(report) == {("hung", "set-null", ""), ("crashed", "set-number", "")}


def test_against_cat_has_one_finding_for_all_numbers_that_are_lost_to_doubles():
    echo = ITEM.with_name("echo.js")
    only = "big-integer,huge-number,zero"
    status, report = fuzz(ITEM, "--only", only, "--against", "cat", "--", echo)
    assert (status, causes(report)) == (1, {("disagreed", "big-integer", "/id")})
    assert sorted(report["findings"][0]["spellings"]) == ["big-integer", "huge-number"]


def test_malformed_text_is_compared_only_when_it_is_named():
    assert fuzz(ITEM, "--skip", "valid", "--against", "cat", "--", "jq", ".")[0] == 0
    report = fuzz(ITEM, "--only", "trailing-comma", "--against", "cat", "--", "jq", ".")[1]
    assert [finding["family"] for finding in report["findings"]] == ["trailing-comma"]


@pytest.mark.parametrize("fault", ["os.abort()", "print(1, flush=True); os.abort()"])
def test_a_stream_worker_that_dies_is_restarted_and_the_right_case_is_blamed(fault):
    source = f"""import os, sys
for line in sys.stdin.buffer:
    if b':-1,' in line: {fault}
    print(len(line), flush=True)"""
    options = ["--stream", "lines", "--only", "numbers,strings", "--max-cases", 80]
    status, report = fuzz(ITEM, *options, "--", *PYTHON, source)
    assert (status, causes(report)) == (1, {("crashed", "minus-one", "/id")})


def serve(on_zero):
    """A JSON-RPC server, with what it does when `a` is 0."""
    return ["--stream", "lines", "--", *PYTHON, f"""import json, os, sys, threading
for count, line in enumerate(sys.stdin):
    try:
        reply = {{"result": json.loads(line)["params"]["a"] + 1}}
    except Exception:
        reply = {{"error": {{"code": -32600}}}}
    if '"a":0,' in line: {on_zero}
    print(json.dumps({{"jsonrpc": "2.0", **reply}}), flush=True)"""]


CALL = '{"jsonrpc": "2.0", "id": 1, "method": "add", "params": {"a": 3, "b": 4}}'


@pytest.mark.parametrize("fault", ["sys.exit(3)", "threading.Timer(0.03, os.abort).start()"])
def test_a_server_that_gives_up_or_dies_a_while_later_has_crashed(fault):
    options = ["--only", "numbers", "--skip", "huge-number", "--max-cases", 110]
    status, report = fuzz(write("call.json", CALL), *options, *serve(fault))
    assert (status, causes(report), report["flaky"]) == (1, {("crashed", "zero", "/params/a")}, [])
    assert jostle("replay", "--all").returncode == 1


def test_a_json_rpc_error_is_a_refusal():
    promises = ["--must-reject", "remove:/params/a", "--only", "remove"]
    assert fuzz(write("call.json", CALL), *promises, *serve("pass"))[0] == 0


def test_faults_in_generated_documents_do_not_hide_each_other():
    report = fuzz("--generate", 40, "--only", "valid", "--max-cases", 100, "--against", "cat", "--",
                  "sed", "s/true/false/; s/null/0/")[1]
    assert sorted(Path(finding["input"]).read_text() for finding in report["findings"]) == ["null", "true"]


def test_a_stream_of_lines_gets_only_whole_documents_on_one_line():
    write("in.json", '{\n  "a": [1, "b"]\n}\n')
    assert fuzz("in.json", "--stream", "lines", "--jobs", 1, "--max-cases", 300, "--", "tee", "-a", "log")[0] == 0
    short = {line for line in Path("log").read_bytes().splitlines() if len(line) < 500} - {b"{this is not JSON"}
    assert len([json.loads(line) for line in short]) > 200


def test_without_a_fixture_a_parser_gets_generated_documents():
    status, report = fuzz("--generate", 400, "--max-cases", 40, "--", *shell("*false*) kill -SEGV $$;;"))
    assert status == 1 and Path(report["findings"][0]["input"]).read_text() == "false"


def test_a_killed_run_has_saved_its_findings():
    command = ["jostle", "fuzz", ITEM, "--max-time", "100", "--", *shell("*99*) kill -SEGV $$;;")]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and not list(Path(".").glob(".jostle/[0-9a-f]*/finding.json")):
            time.sleep(0.02)
        run.kill()
    assert jostle("replay", "--all").returncode == 1


def test_shards_divide_the_cases_and_fixtures_share_them():
    write("in.jsonl", '{"a": 1}\n[true, "x"]\n')

    def sent(*options):
        write("log", "")
        program = ["sh", "-c", "cksum | tee -a log"]
        report = fuzz("in.jsonl", "--max-cases", 21, "--output", "text", *options, "--", *program)[1]
        return [fixture["cases"] for fixture in report["fixtures"]], set(Path("log").read_text().splitlines())

    counts, whole = sent()
    (first_counts, first), (second_counts, second) = sent("--shard", "1/2"), sent("--shard", "2/2")
    assert counts == [11, 10] and sum(first_counts + second_counts) == 21
    assert first | second == whole


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "name a fixture or give --generate"),
        ([ITEM, "--shard", "1/2"], "--shard needs --seed"),
        ([ITEM, "--at", "/nothing"], "--at /nothing matches nothing"),
        ([ITEM, "--must-reject", "remove:id"], "--must-reject: "),
        ([ITEM, "--only", "zerro"], "did you mean zero?"),
        ([ITEM, "--only", "zero", "--at", "/name"], "none of the chosen mutagens applies"),
        (["--generate", "1GB"], "--max-bytes"),
    ],
)
def test_a_mistake_is_named(words, message):
    done = jostle("fuzz", *words, "--", "cat")
    assert done.returncode == 2 and message in done.stderr
