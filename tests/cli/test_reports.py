"""The formats of reports, and --redact, as docs/reports.md describes them."""

import json
import os
import re
import signal
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import jostle, write
from subjects import ORDER, bill, probe_bill

FORMATS = "text", "json", "junit", "sarif", "html"
ALL_FILES = [f"--report={name}=out/{name}" for name in FORMATS]


def read(name):
    return Path("out", name).read_text()


def page(text):
    """The page is well-formed XML too."""
    return ElementTree.fromstring(text)


def marked(figure):
    return ["".join(mark.itertext()) for mark in figure.iter("mark")]


def accept_first(result):
    id_ = re.search(r"FAIL (\w+)", result.stdout)[1]
    assert jostle("accept", id_, "--reason", "known").returncode == 0
    return id_


def test_junit_has_a_case_for_each_fixture_and_skips_what_is_accepted():
    write("in/a.json", ORDER)
    write("in/b.json", '{"price": 2.5}')
    write("in/c.json", "{,}")
    id_ = accept_first(probe_bill(fixture="in"))
    result = probe_bill("--format=junit", fixture="in")
    assert result.returncode == 1
    (suite,) = ElementTree.fromstring(result.stdout)
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]
    endings = {case.get("name"): [child.tag for child in case] for case in suite.iter("testcase")}
    assert endings == {
        "in/a.json": ["failure"],
        "in/b.json": [],
        "in/c.json": ["error"],
        f"accepted {id_}": ["skipped"],
    }
    assert r'"order/7" -> "order\/7"' in suite.find(".//failure").text


def sarif_run(result):
    log = json.loads(result.stdout)
    (run,) = log["runs"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    return run


def test_sarif_points_at_the_line_and_character_and_has_what_github_requires():
    fixture = write("my data/é.json", ORDER)
    id_ = re.search(r"FAIL (\w+)", probe_bill(fixture=fixture, bugs=["float"]).stdout)[1]
    run = sarif_run(probe_bill("--format=sarif", fixture=fixture, bugs=["float"]))
    (result,), (rule,) = run["results"], run["tool"]["driver"]["rules"]
    assert (rule["id"], result["ruleId"], result["level"]) == ("probe/number/changed", rule["id"], "error")
    assert rule["shortDescription"]["text"] == "a number's spelling changes the result"
    assert rule["shortDescription"]["text"] in rule["fullDescription"]["text"] and "replay" in rule["help"]["text"]
    assert result["partialFingerprints"] == {"jostleFinding/v1": id_, "primaryLocationLineHash": f"{id_}:1"}
    column = ORDER.splitlines()[2].index("21.0") + 1
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20data/%C3%A9.json"},
        "region": {"startLine": 3, "startColumn": column, "endLine": 3, "endColumn": column + 1},
    }


def test_an_accepted_finding_is_no_result_in_sarif():
    id_ = accept_first(probe_bill())
    run = sarif_run(probe_bill("--format=sarif"))
    assert [result["ruleId"] for result in run["results"]] == ["probe/string/crashed"]
    notes = [note["message"]["text"] for note in run["invocations"][0]["toolExecutionNotifications"]]
    assert f"accepted {id_}: a number's spelling changes the result: known" in notes


def test_a_result_in_no_file_still_has_a_location():
    words = "probe", "-", "--only=number", "--format=json", "--stream=lines", "--", *bill("float")
    report = json.loads(jostle(*words, input=ORDER).stdout)
    report["findings"][0].update(input="", baseline="")
    (result,) = sarif_run(jostle("report", "-", "--format=sarif", input=json.dumps(report)))["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "input"}


def test_a_line_of_json_lines_is_located_in_its_file():
    fixture = write("orders.jsonl", '{"price": 2.5}\n\n{"price": 21.0}\n')
    probe_bill(*ALL_FILES, fixture=fixture)
    (result,) = json.loads(read("sarif"))["runs"][0]["results"]
    region = result["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 3, "startColumn": 11, "endLine": 3, "endColumn": 12}
    cases = ElementTree.fromstring(read("junit")).iter("testcase")
    assert {case.get("name"): len(case) for case in cases} == {"orders.jsonl:1": 0, "orders.jsonl:3": 1}


def test_github_gets_annotations_with_paths_from_the_top_of_the_checkout(monkeypatch):
    assert "::error" not in probe_bill().stdout
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", os.getcwd())
    os.mkdir("a,b")
    monkeypatch.chdir("a,b")
    expected = "::error file=a%2Cb/order.json,line=3,col=20,title=jostle "
    assert probe_bill(bugs=["float"]).stdout.startswith(expected)
    result = probe_bill("--format=json", bugs=["float"])
    assert (json.loads(result.stdout)["status"], result.stderr.startswith(expected)) == ("failed", True)


def test_the_page_marks_the_edit_and_the_difference_that_counts():
    result = probe_bill("--format=html", bugs=["float"])
    assert [marked(figure) for figure in page(result.stdout).iter("figure")] == [["21.0"], ["21"], ["63.0"], ["0"]]


def test_the_page_does_not_mark_what_a_rule_ignores():
    script = 'printf \'{"pid": %s, "dots": %s}\' $$ $(tr -cd . | wc -c)'
    words = write("a.json", "[1.0]"), "--only=integer", "--ignore=/pid", "--format=html"
    figures = page(jostle("probe", *words, "--", "sh", "-c", script).stdout).iter("figure")
    assert [marked(figure) for figure in figures][2:] == [["1"], ["0"]]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_report_of_a_large_fixture_holds_only_the_surroundings_of_the_edit(indent):
    fixture = write("large.json", json.dumps(["é" * 9] * 9000 + [21.0] + ["é" * 9] * 9000, indent=indent))
    words = "--only=integer", "--no-enrich", "--output=text", *ALL_FILES
    assert jostle("probe", fixture, *words, "--", "cat").returncode == 1
    assert all(len(read(name)) < 50_000 for name in FORMATS)
    assert [marked(figure) for figure in page(read("html")).iter("figure")][:2] == [["21.0"], ["21"]]
    assert Path(json.loads(read("json"))["findings"][0]["baseline"]).read_text() == Path(fixture).read_text()


def test_a_difference_near_the_end_of_a_long_line_is_shown():
    fixture = write("a.json", json.dumps(["abcdefg" * 90, 21.0]))
    result = jostle("probe", fixture, "--only=integer", "--no-enrich", "--output=text", "--", "cat")
    assert re.search(r'line 1 .*g", 21\.0] -> .*g", 21]\n', result.stdout), result.stdout


def test_the_matrix_shows_who_agrees_with_whom():
    against = [f"--against={' '.join(bill(*bugs))}" for bugs in (["float"], ["other"])]
    result = probe_bill("--format=html", *against, bugs=[])
    rows = page(result.stdout).findall(".//table[@class='grid matrix']/tbody/tr")
    assert [["".join(cell.itertext()) for cell in row.iter("td")] for row in rows] == [
        ["–", "differ in 1", "agree"],
        ["differ in 1", "–", "differ in 1"],
        ["agree", "differ in 1", "–"],
    ]


def test_a_json_report_converts_to_what_the_run_itself_wrote():
    accept_first(probe_bill())
    probe_bill(*ALL_FILES)
    for name in FORMATS:
        result = jostle("report", "out/json", "--format", name)
        assert (result.returncode, result.stdout) == (1, read(name))


def test_an_interrupted_run_says_so_in_every_format():
    script = 'text=$(cat); case $text in *e*) kill -INT $PPID; sleep 60;; esac; echo "$text"'
    words = write("a.json", "1.5"), "--only=number", "--no-control", *ALL_FILES
    result = jostle("probe", *words, "--", "sh", "-c", script)
    assert result.returncode == -signal.SIGINT
    assert json.loads(read("json"))["status"] == "interrupted"
    assert ElementTree.fromstring(read("junit")).find(".//error").get("type") == "interrupted"
    assert json.loads(read("sarif"))["runs"][0]["invocations"][0]["executionSuccessful"] is False
    assert page(read("html")).find(".//h1").text == "Interrupted"
    assert jostle("report", "out/json").returncode == 2


def test_the_checks_of_jostle_toml_make_one_report():
    write("order.json", ORDER)
    config = 'fixtures = "order.json"\nstream = "lines"\nonly = "number"\n'
    for name, bugs in ("good", []), ("bad", ["float"]):
        config += f"[probe.{name}]\ncommand = {json.dumps(bill(*bugs))}\n"
    write("jostle.toml", config)
    assert jostle("run", *ALL_FILES).stdout.endswith("2 checks: 1 failed (bad), 1 passed\n")
    report = json.loads(read("json"))
    assert (report["command"], report["status"], len(report["findings"])) == ("run", "failed", 1)
    assert [check["status"] for check in report["checks"]] == ["passed", "failed"]
    assert [suite.get("name") for suite in ElementTree.fromstring(read("junit"))] == ["probe good", "probe bad"]
    assert jostle("report", "out/json", "--format=html").stdout == read("html")


@pytest.mark.parametrize(
    "script",
    [
        "cat",
        "tee /dev/stderr | grep -F 7731.0",
        'text=$(cat); echo "$text" | grep -F 7731.0 || echo "not $text"',
        'text=$(cat); echo "$text" | grep -F 7731.0 || { echo "panic: $text\n\ngoroutine 1 [running]:" >&2; exit 2; }',
        "tee /dev/stderr; exit 3",
        "cat; echo $$",
        "sed s/^/x/",
    ],
)
@pytest.mark.parametrize("output", ["json", "text"])
def test_redact_leaves_no_value_argument_or_stderr(script, output, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    write("in/a.json", '{"card": "secret", "pin": 7731.0}')
    write("in/b.json", '{"card": secret}')
    words = "probe", "in", "--only=integer", "--no-enrich", "--output", output
    program = "--", "sh", "-c", script, "secret"
    plain = jostle(*words, "--report=json=plain.json", *program)
    direct = jostle(*words, "--redact", *ALL_FILES, *program)
    later = jostle("report", "plain.json", "--redact", "--format=json")
    assert "secret" in plain.stderr
    assert plain.returncode == direct.returncode == later.returncode
    for text in direct.stdout, direct.stderr, later.stdout, later.stderr, *map(read, FORMATS):
        assert not re.search(r"secret|\b7731\b", text)
    assert ("/pin" in direct.stdout) == ("/pin" in plain.stdout)


@pytest.mark.parametrize(
    "value, message",
    [
        ("pdf=a", "expected one of text, json, junit, sarif, html"),
        ("a.html", "expected FORMAT=FILE"),
        ("html=.", "is a folder"),
        ("html=order.json/a", "order.json is not a folder"),
        ("html=./one", "named twice"),
    ],
)
def test_a_bad_report_option_is_refused_before_the_run(value, message):
    result = probe_bill("--report=json=one", "--report", value)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_report_that_cannot_be_written_loses_no_other():
    result = probe_bill("--report=html=/dev/full", "--report=json=out/json")
    assert (result.returncode, "FAIL" in result.stdout, "/dev/full" in result.stderr) == (2, True, True)
    assert json.loads(read("json"))["status"] == "failed"
