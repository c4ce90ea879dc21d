"""How a finding shows what was sent and what came back."""

import json
import re

import pytest
from conftest import jostle, write
from made_up import as_json, finding, group, hint, reply, report, shown


def text_of(*words, **members):
    return shown(report(findings=[finding("a", **members)]), *words)


def test_the_excerpt_is_the_error_line_between_its_neighbours():
    stderr = "start\n\n[TypeError]\n  at read (a.js:1)\nname is no string\n" + "".join(f"try {i}\n" for i in range(9))
    text = text_of(error_line="[TypeError]", replies=[reply("", stderr, 1)], baseline_reply=reply("", "start\n"))
    assert "  stderr      [TypeError]\n              name is no string\n\n" in text
    stderr = "  raise Old(\n  )\nOld: too old\n"
    assert "stderr      raise Old(\n" in text_of(error_line="Old: too old", replies=[reply("", stderr, 1)])
    stderr = "".join(f"try {i}\n" for i in range(9))
    assert "try 8" in text_of(replies=[reply("", stderr, 1)])


@pytest.mark.parametrize("size", [40, 100_000])
@pytest.mark.parametrize("form", ["text", "html"])
def test_binary_output_is_shown_by_its_size_and_first_differing_byte(size, form):
    before, after = "\0" * size, "\0" * (size // 2) + "\1" + "\0" * size
    difference = {"place": "line 1", "before": "\0" * 9, "after": "\0\0\0\0\1"}
    text = text_of("--format", form, difference=difference, baseline_reply=reply(before), replies=[reply(after)])
    assert f"{len(after)} bytes; they first differ at byte {size // 2 + 1}" in text
    assert f"binary, {size} bytes" in text and "U+0000" not in text


def test_spaces_at_the_ends_of_an_edit_or_an_output_can_be_seen():
    difference = {"place": "line 1", "before": "  a", "after": "  a  "}
    text = text_of(changes=[{"pointer": "", "before": "{", "after": " {"}], difference=difference)
    assert "{ -> <1 space>{\n" in text and "  a<2 spaces>\n" in text


def test_a_difference_in_a_hash_names_the_flag_that_ignores_it():
    difference = {"place": "/sum", "before": "1", "after": "2", "settled_by": ["--ignore", "/*/sum"]}
    assert "only a size, hash or time differs; if that is fine, add --ignore '/*/sum'" in text_of(difference=difference)


def test_a_value_that_has_no_place_in_the_output_is_not_said_to_be_at_its_root():
    text = text_of(outcome="altered", difference={"place": "", "before": "7"})
    assert "came back   7 -> (missing)\n" in text


def test_a_failure_that_the_program_probably_means_says_why():
    assert "unusual: it is thrown\n" in text_of(rarity="unusual", rarity_reason="it is thrown")


def test_a_finding_says_that_it_was_not_shrunk():
    assert "the time was over" in text_of(is_shrunk=False) and "the time was over" not in text_of()


@pytest.mark.parametrize("order", [1, -1])
def test_the_arrow_between_two_programs_starts_at_the_input(order):
    doubles = write("doubles.py", "import json, sys; print(json.dumps(json.load(sys.stdin)))")
    tested, other = [f"python3 -S {doubles}", "cat"][::order]
    words = "--seed=1", "--at=/a", "--max-cases=60", "--against", other, "--no-control", "--", *tested.split()
    done = jostle("fuzz", write("a.json", '{"a": 1.5, "b": 0.0}'), "--report=json=out.json", *words)
    arrows = re.findall(r"output +/a +\S+ -> \S+  \(from (\w+)", done.stdout)
    assert arrows and set(arrows) == {"cat"}, done.stdout


def test_redacting_leaves_no_value_in_hints_symptoms_or_replies():
    symptom = {"id": "b" * 8, "outcome": "crashed", "before": "hush", "after": "hush"}
    replies = [group(1, "exit 1: hush") | {"example": {"before": "hush", "after": "hush"}}]
    members = {"error_line": "hush", "detail": "hush", "curl": "curl hush", "symptoms": [symptom]}
    name = report(hints=[hint("a", "suspect", "--crash-on hush", **members)], fixture={"replies": replies})
    assert json.dumps(as_json(name)).count("hush") == 9
    for form in "text", "json", "junit", "sarif", "html":
        assert "hush" not in shown(name, "--redact", "--format", form)
    write("once.json", shown(name, "--redact", "--format=json"))
    assert as_json("once.json", "--redact") == as_json("once.json")
