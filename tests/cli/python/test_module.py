"""The module `jostle`, laid out as in the wheel."""

import ctypes
import functools
import importlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BIN, ROOT, write

ORDER = {"a": 1, "b": 2, "c": 3}
REMOVALS = {"only": "remove", "learn": False, "max_cases": 3, "jobs": 1}


@pytest.fixture(scope="module")
def jostle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed") / "it's here"
    shutil.copytree(ROOT / "packaging/jostle", folder / "jostle")
    (folder / "jostle/jostle").symlink_to(BIN / "jostle")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield importlib.import_module("jostle")


def found(report):
    return [(finding.outcome, finding.input_pointer) for finding in report.findings]


def test_a_closure_is_tested_without_a_change_to_the_caller(jostle, capfd):
    class Invalid(Exception):
        pass

    class NoA(Invalid):
        pass

    calls = []

    def total(order):
        calls.append(order)
        print("noise")
        if "a" not in order:
            raise NoA
        return order["b"]

    report = jostle.fuzz(ORDER, total, rejects=Invalid, **REMOVALS)
    assert found(report) == [("crashed", "/b")] and not report.passed and not report
    assert json.loads(report.findings[0].input) == {"a": 1, "c": 3}
    assert "KeyError: 'b'" in report and "fixture:1:" in report
    assert not re.search("replay|saved|stdin|jostle-[^r]", report + json.dumps(report.json))
    assert (calls, os.listdir(), capfd.readouterr()) == ([], [], ("", ""))
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)
    assert jostle.fuzz(ORDER, total, rejects=[Invalid, KeyError], **REMOVALS).passed


def spin():
    while True:
        pass


@pytest.mark.parametrize("fault, outcome", [(functools.partial(ctypes.string_at, 0), "crashed"), (spin, "hung")])
def test_the_caller_outlives_a_native_crash_and_a_hang(jostle, fault, outcome):
    report = jostle.fuzz(ORDER, lambda order: len(order) if "b" in order else fault(), **REMOVALS,
                         timeout=1 if outcome == "hung" else 30)
    assert found(report) == [(outcome, "/b")]
    assert ("SIGSEGV" in report) == (outcome == "crashed")


def test_a_finding_has_the_inputs_that_must_come_first(jostle):
    seen = set()

    def remember(order):
        seen.update(ORDER.keys() - order.keys())
        assert len(seen) < 2 or len(order) == 3
        return order

    [finding] = jostle.fuzz(ORDER, remember, **REMOVALS).findings
    [earlier] = finding.before
    assert len(json.loads(earlier).keys() & json.loads(finding.input).keys()) == 1


@pytest.mark.parametrize("fixture, kind", [
    ({"n": 2.0}, dict), ('{"n": 2.0}', str), (b'{"n": 2.0}', bytes), (Path("fixture.json"), str)
])
def test_the_fixtures_type_says_what_is_passed(jostle, fixture, kind):
    def is_float(given):
        assert type(given) is kind
        return isinstance((given if kind is dict else json.loads(given))["n"], float)

    write("fixture.json", '{"n": 2.0}')
    assert found(jostle.probe(fixture, is_float, only=["integer"], enrich=False, control=False)) == [("changed", "/n")]


def test_a_function_that_fails_on_the_fixture_has_not_passed(jostle):
    report = jostle.fuzz(ORDER, lambda order: order["missing"])
    assert not report.passed and report.findings == [] and "KeyError: 'missing'" in report


@pytest.mark.parametrize("arguments, message", [
    ({"max_cases": 0}, "--max-cases"), ({"typo": 1}, "--typo"), ({"findings_dir": "x"}, "of the command only"),
    ({"report": "html=a.html"}, "of the command only"), ({"against": "cat"}, "of the command only"),
    ({"rejects": "ValueError"}, "rejects must be"), ({"fixture": {"a": {1}}}, "cannot be written as JSON"),
    ({"function": 3}, "must be the function"), ({"fixture": "order.json"}, "to name a file"),
])
def test_a_mistake_is_an_error(jostle, arguments, message):
    with pytest.raises(jostle.Error, match=message):
        jostle.fuzz(**{"fixture": ORDER, "function": len, **arguments})


def test_without_fork_a_function_must_be_importable(jostle, monkeypatch):
    monkeypatch.delattr(os, "fork")
    write("lib/priced.py", "def run(order):\n    return order['a']")
    monkeypatch.syspath_prepend("lib")
    run = importlib.import_module("priced").run
    assert found(jostle.fuzz(ORDER, run, **REMOVALS)) == [("crashed", "/a")]
    assert jostle.fuzz(ORDER, run, rejects=LookupError, **REMOVALS).passed
    with pytest.raises(jostle.Error, match="cannot fork"):
        jostle.fuzz(ORDER, lambda order: order)


def test_documents_are_texts_that_a_seed_repeats(jostle):
    mutants = jostle.mutants(ORDER, 3, only="remove")
    assert sorted("".join(json.loads(text)) for text in mutants) == ["ab", "ac", "bc"]
    assert jostle.mutants(ORDER, seed=4) == jostle.mutants(json.dumps(ORDER), seed=4) != jostle.mutants(ORDER, seed=5)
    spellings = jostle.spellings(ORDER, only="everyday")
    assert len(spellings) > 1 and all(json.loads(text) == ORDER for text in spellings)
    text = jostle.generate(500, root="object")
    assert len(text.encode()) == 500 and isinstance(json.loads(text), dict)


def test_a_schema_is_a_value_or_a_path_and_stands_in_for_the_fixture(jostle):
    schema = {"type": "object", "required": ["a"], "properties": {"a": {"type": "integer", "minimum": 0, "maximum": 9}}}
    assert '{"a":9}' in jostle.documents(schema) and '{"a":10}' in jostle.documents(schema, invalid=True)
    assert jostle.documents(write("schema.json", json.dumps(schema))) == jostle.documents(schema)

    def share(order):
        return 90 // (9 - order["a"])

    report = jostle.fuzz(None, share, schema=schema, rejects=(KeyError, TypeError), only="schema", max_cases=12, jobs=1)
    assert [json.loads(finding.input) for finding in report.findings] == [{"a": 9}], report


def test_pytest_shows_what_the_manual_says(jostle):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    write("test_pricing.py", "\n".join(re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)))
    shutil.copytree(ROOT / "examples", "examples")
    result = subprocess.run([sys.executable, "-m", "pytest", "test_pricing.py"], capture_output=True, text=True,
                            env={**os.environ, "PYTHONPATH": str(Path(jostle.__file__).parents[1])}, check=False)
    shown = re.findall(r"^E .*", page, re.M)
    printed = [line.split() for line in result.stdout.splitlines()]
    assert shown and [line for line in shown if line.split() not in printed] == [], result.stdout
    assert re.search(r"= 1 failed, \d+ passed", result.stdout)
