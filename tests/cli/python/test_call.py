"""`--call` on Python functions. JOSTLE_PYTHON names another interpreter for them."""

import json
import os
import sys
import textwrap
from pathlib import Path

import pytest
from conftest import jostle, write

PYTHON = os.environ.get("JOSTLE_PYTHON", sys.executable)
REMOVALS = "--only=remove", "--no-learn", "--max-cases=3"


def call(source, *options, command="fuzz", name="subject.py:run", fixture='{"a": 1, "b": 2, "c": 3}'):
    write("subject.py", textwrap.dedent(source))
    result = jostle(command, write("fixture.json", fixture), f"--call={name}", f"--interpreter={PYTHON}", "--seed=1",
                    "--jobs=1", "--format=json", *options)
    return result, json.loads(result.stdout or "null")


def found(report):
    return [(finding["outcome"], finding["input_pointer"]) for finding in report["findings"]]


def notes(report):
    return "\n".join(report["notes"])


@pytest.mark.parametrize("fault, outcome, shown", [
    ("1 / 0", "crashed", "ZeroDivisionError"),
    ("ctypes.string_at(0)", "crashed", "Segmentation fault"),
    ("os.abort()", "crashed", "Aborted"),
    ("run(order)", "crashed", "RecursionError"),
    ("while True: pass", "hung", "half a line"),
])
def test_a_fault_is_blamed_on_its_own_case_whatever_is_printed(fault, outcome, shown):
    result, report = call(f"""
        import ctypes, os
        def run(order):
            print("half a line", end="", flush=True)
            if "b" not in order:
                {fault}
            return order
        """, "--pass=value", "--timeout=1" if outcome == "hung" else "--timeout=30", *REMOVALS)
    assert (result.returncode, found(report)) == (1, [(outcome, "/b")])
    assert shown in report["findings"][0]["replies"][0]["stderr"]


@pytest.mark.parametrize("leave, on_malformed, findings", [
    ("sys.exit('no b')", "sys.exit(2)", []),
    ("sys.exit('no b')", "return None", [("crashed", "/b")]),
    ("os._exit(3)", "return None", [("crashed", "/b")]),
])
def test_an_exit_is_a_crash_unless_that_is_how_malformed_text_is_refused(leave, on_malformed, findings):
    _, report = call(f"""
        import json, os, sys
        def run(text):
            try:
                order = json.loads(text)
            except ValueError:
                {on_malformed}
            if "b" not in order:
                {leave}
            return order
        """, *REMOVALS)
    assert (found(report), report["flaky"], report["fixtures"][0]["tally"]["accepted"]) == (findings, [], 2)


def test_an_exception_that_may_refuse_a_value_ranks_below_a_mistake_and_can_be_named():
    source = """
        def run(order):
            if "a" not in order:
                raise ValueError("a is required")
            return order["b"]
        """
    _, report = call(source, "--pass=value", *REMOVALS)
    assert [(each["input_pointer"], each["rarity"]) for each in report["findings"]] == [
        ("/b", "everyday"), ("/a", "unusual")
    ]
    assert "--reject-on" in notes(report)
    _, report = call(source, "--pass=value", "--reject-on=ValueError", *REMOVALS)
    assert (found(report), notes(report)) == ([("crashed", "/b")], "")


def test_a_mistake_in_the_handler_of_a_refusal_is_a_crash():
    _, report = call("""
        def run(order):
            try:
                if len(order) < 3:
                    raise ValueError("too few")
            except ValueError:
                raise RuntimeError(f"order {order['a']} is bad")
            return order
        """, "--pass=value", "--reject-on=ValueError", *REMOVALS)
    assert (found(report), report["fixtures"][0]["tally"]["rejected"]) == ([("crashed", "/a")], 2)


@pytest.mark.parametrize("usual, findings", [("12345", []), ("[12345]", [("invalid-output", "/b")])])
def test_a_string_that_is_json_only_by_chance_promises_no_json(usual, findings):
    _, report = call(f"def run(order): return '{usual}' if 'b' in order else 'unknown'", "--pass=value", *REMOVALS)
    assert found(report) == findings


def test_a_result_that_is_too_large_is_not_shown_as_printed():
    _, report = call("""
        def run(order):
            print("printed")
            return "x" * (1 if "b" in order else 3_000_000)
        """, "--pass=value", "--max-bytes=1000", *REMOVALS)
    assert [finding["replies"][0]["stderr"] for finding in report["findings"]] == ["printed\n"]


def test_a_function_that_fails_on_the_fixture_is_told_what_it_was_given():
    result, _ = call("def run(order): return order['a']")
    assert result.returncode == 2
    assert "called with --pass text" in result.stderr


@pytest.mark.parametrize("result, form, note", [
    ("1", "value", "was given values"), ("print(json.loads(given))", "text", "returns nothing"),
    ("json.loads(given)", "text", ""),
])
def test_probe_says_what_it_cannot_see_of_a_function(result, form, note):
    _, report = call(f"import json\ndef run(given): return {result}", f"--pass={form}", "--only=order", "--no-enrich",
                     command="probe")
    assert note in notes(report) if note else notes(report) == ""


def test_an_async_function_is_awaited_and_its_finding_replays():
    _, report = call("""
        import asyncio, json
        async def run(text):
            await asyncio.sleep(0)
            return json.loads(text)["c"]
        """, *REMOVALS)
    assert found(report) == [("crashed", "/c")]
    assert jostle("replay", report["findings"][0]["id"]).returncode == 1
    assert not Path("__pycache__").exists()


def test_a_fault_that_takes_an_earlier_case_has_it_as_its_before():
    _, report = call("""
        seen = set()
        def run(order):
            seen.update({"a", "b", "c"} - set(order))
            if len(seen) > 1 and len(order) < 3:
                raise KeyError("two were missing")
            return order
        """, "--pass=value", *REMOVALS)
    assert [(finding["outcome"], len(finding["before"])) for finding in report["findings"]] == [("crashed", 1)]


def test_probe_compares_what_is_returned():
    _, report = call("""
        import dataclasses, json
        @dataclasses.dataclass
        class Price:
            is_float: bool
            tags: set
        def run(data):
            return Price(isinstance(json.loads(data.decode())["price"], float), {"x", "y", "z"})
        """, "--pass=bytes", "--only=number", "--no-enrich", command="probe", fixture='{"price": 21.0}')
    assert [(each["input_pointer"], each["output_pointer"]) for each in report["findings"]] == [("/price", "/is_float")]


def test_coverage_leads_through_constants_and_the_operands_of_comparisons():
    _, report = call("""
        LEVEL = 7000 + int("340")
        def run(order, code=int("91") * 1013):
            if isinstance(order, dict) and order.get("a") == LEVEL:
                given = order.get("b")
                if given == code:
                    raise LookupError
            return 0
        """, "--pass=value", "--max-cases=2000", fixture='{"a": 1, "b": 2}')
    assert [json.loads(finding["input_text"]) for finding in report["findings"]] == [{"a": 7340, "b": 92183}]
    assert report["fixtures"][0]["lines"] == {"reached": 5, "by_fixture": 2}


def test_a_long_case_is_not_watched_to_its_end():
    _, report = call("""
        import sys
        def run(order):
            for _ in range(0 if "b" in order else 200_000):
                pass
            if "b" not in order and sys.gettrace():
                sys.exit("still watched")
            return order
        """, "--pass=value", "--only=remove", "--max-cases=3")
    assert report["fixtures"][0]["tally"]["accepted"] == 3


@pytest.mark.parametrize("name, lines", [("wrapped:count", 2), ("subject.py:run", 3)])
def test_an_installed_package_is_covered_and_its_dependencies_are_not(name, lines, monkeypatch):
    write("site-packages/needed.py", "def size(text):\n    return len(text)\n")
    write("site-packages/wrapped.py", "import needed\ndef count(text):\n    n = needed.size(text)\n    return n\n")
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("site-packages"))
    _, report = call("import wrapped\ndef run(text):\n    return wrapped.count(text)", "--max-cases=5", name=name)
    assert report["fixtures"][0]["lines"]["reached"] == lines


@pytest.mark.parametrize("name, source, message", [
    ("subject.py:total", "", "subject.py has no function total"),
    ("missing.py:run", "", "there is no file missing.py"),
    ("missing:run", "", "has no module missing"),
    ("subject:run", "import missing", "importing subject raised ModuleNotFoundError"),
    ("subject.py:run", "run = 1", "cannot be called"),
])
def test_what_cannot_be_loaded_is_named(name, source, message):
    result, _ = call(source, name=name)
    assert result.returncode == 2
    assert message in result.stderr


@pytest.mark.parametrize("form, reason", [("value", "do not parse"), ("text", "are not UTF-8")])
def test_the_note_on_skipped_cases_gives_their_reason(form, reason):
    _, report = call("def run(order): return order", f"--pass={form}", "--only=malformed", "--no-learn",
                     fixture='{"a": "b"}')
    (note,) = [note for note in report["notes"] if "skipped" in note]
    assert report["fixtures"][0]["skipped"] > 0 and reason in note
