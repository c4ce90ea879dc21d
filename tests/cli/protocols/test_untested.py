"""What was not tested does not pass, and what may vary does not stop a test."""

import json
from pathlib import Path

import pytest
from conftest import jostle, write
from servers import Shop, causes, is_clean, problem, report_of

NOISY = "import json, sys, time; {}; print(json.dumps({{'at': time.time_ns()}}))"


@pytest.mark.parametrize("command", ["probe", "fuzz"])
@pytest.mark.parametrize("bound", ["--max-cases=1", "--max-time=1e-9"])
def test_a_fixture_beyond_a_bound_is_not_tested(command, bound):
    done = jostle(command, write("a.json", "[1]"), write("b.json", "[2]"), bound, "--", "jq", ".")
    assert done.returncode == 2 and "b.json: " in done.stderr and bound.split("=")[0] in done.stderr


def test_few_cases_reach_the_last_of_many_operations(holder):
    post = {"post": {"requestBody": {"content": {"application/json": {"example": {"qty": 2, "note": "tea"}}}}}}
    paths = {f"/kind{number}": post for number in range(100)}
    description = write("openapi.json", json.dumps({"openapi": "3.1.0", "paths": paths}))
    with Shop(holder, "pass").running() as url:
        done = jostle("api", description, *url, "--seed=1", "--max-cases=400", "--format=json")
    assert done.returncode == 0 and {row["cases"] > 0 for row in json.loads(done.stdout)["fixtures"]} == {True}


def test_fuzz_takes_a_changing_result_only_if_it_compares_none():
    program = "--", "python3", "-S", "-c", NOISY.format("json.load(sys.stdin)")
    assert is_clean(report_of("fuzz", "--only=zero", "--max-cases=5", *program))
    assert "--ignore /at" in problem(report_of("fuzz", "--ignores-unknown", *program))


def test_a_changing_result_does_not_hide_that_the_input_is_ignored():
    assert "does not seem to read" in problem(report_of("fuzz", "--", "python3", "-S", "-c", NOISY.format("pass")))


def test_accepted_hangs_hide_no_new_one():
    def run(names):
        program = f'text=$(cat); case $text in *[{names}]\\":null*) sleep 9;; esac; echo "$text"'
        return report_of("fuzz", "--only=set-null", "--max-cases=6", "--timeout=0.5", "--name=p", "--", "sh", "-c",
                         program, fixture='{"a":1,"b":2,"c":3,"d":4,"e":5}')
    jostle("accept", run("abc")["findings"][0]["id"], "--reason=known")
    for name in "de":
        assert causes(run("abc" + name)) == [("hung", f"/{name}")]


def hangs_on(*values):
    arms = "|".join(f"*:{value}*" for value in values)
    return report_of("fuzz", "--only=set-null,zero,minus-one", "--at=/a", "--max-cases=3", "--timeout=0.5", "--name=p",
                     "--", "sh", "-c", f'text=$(cat); case $text in {arms}) sleep 9;; esac; echo "$text"',
                     fixture='{"a":5}')


def test_an_accepted_hang_hides_no_other_edit_at_its_place():
    known = hangs_on("null", "0")["findings"][0]["id"]
    jostle("accept", known, "--reason=known")
    assert hangs_on("null", "0")["findings"] == []
    assert [new["family"] for new in hangs_on("null", "0", "-1")["findings"]] == ["minus-one"]
    assert jostle("replay", known).returncode == 1
    jostle("accept", known, "--reason=another")
    assert hangs_on("null", "0", "-1")["findings"] == []
    entries = json.loads(Path("jostle.accepted.json").read_text())["accepted"]
    assert {one["reason"]: one["mutagens"] for one in entries} == {"known": ["set-null", "zero"],
                                                                   "another": ["minus-one"]}


def test_a_hang_is_accepted_for_each_place_with_its_own_mutagens():
    def run(arms):
        return report_of("fuzz", "--only=set-null,zero", "--at=/*", "--max-cases=4", "--timeout=0.5", "--name=p", "--",
                         "sh", "-c", f'text=$(cat); case $text in {arms}) sleep 9;; esac; echo "$text"',
                         fixture='{"a":5,"b":6}')

    jostle("accept", run("*null,*|*:0}")["findings"][0]["id"], "--reason=known")
    assert run("*null,*|*:0}")["findings"] == []
    assert causes(run("*null,*|*:0*")) == [("hung", "/a")]


def test_an_accepted_hang_without_mutagens_covers_them_all():
    jostle("accept", hangs_on("null")["findings"][0]["id"], "--reason=known", "--at=/a")
    assert "mutagens" not in Path("jostle.accepted.json").read_text()
    assert hangs_on("null", "-1")["findings"] == []


@pytest.mark.parametrize("output", ["print('[info] qty', d)", "pass", "print(json.dumps(d)); print(json.dumps(d))"])
def test_fuzz_takes_a_program_that_prints_no_json_document(output):
    program = f"import json, os, sys; d = json.load(sys.stdin); d['qty'] or os.abort(); {output}"
    report = report_of("fuzz", "--only=zero", "--max-cases=5", "--", "python3", "-S", "-c", program)
    assert causes(report) == [("crashed", "/qty")] and "--output" in " ".join(report["notes"])
    assert jostle("replay", report["findings"][0]["id"]).returncode == 1


@pytest.mark.parametrize("words", [["--output=json"], ["--ignore=/a"], ["--ignores-unknown"], ["--against=cat"]])
def test_text_is_not_tested_where_json_is_asked_for(words):
    assert "--output text" in problem(report_of("fuzz", *words, "--", "jq", "-r", '"qty \\(.qty)"'))


def test_text_with_a_time_in_it_is_tested_if_malformed_input_gets_other_words():
    script = 'case $(cat) in *not*) date "+failed at %N";; *) date "+done at %N";; esac'
    assert report_of("fuzz", "--max-cases=3", "--", "sh", "-c", script)["status"] == "passed"


def test_broken_json_and_text_that_ignores_the_input_are_not_tested():
    assert "not JSON" in problem(report_of("fuzz", "--", "head", "-c9"))
    assert "does not seem to read" in problem(report_of("fuzz", "--", "date", "+at %N"))
