"""`jostle mutate`, with Python's json module as the independent reader."""

import json
import re
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest
from conftest import ROOT, jostle, write

EXAMPLE = '{\n  "x": "hello",\n  "y": [1, 2, 3]\n}\n'
AWKWARD = '{"a/b": [99.0, 99, [null], {"k": "7", "K": 1}, {"k": "\\u00e9 \\""}], "x": {"~": true}, "": []}'
LIGHT = ("--skip", "deep-arrays,deep-objects,long-array,long-string")


def mutate(text, *words):
    done = jostle("mutate", write("in.json", text), *words)
    assert done.returncode == 0, done.stderr
    return done.stdout.split("\n")[:-1]


def read(text):
    """The value, with numbers that are exact and never equal to a boolean."""
    def number(digits):
        return ("number", Decimal(digits))

    def members(pairs):
        assert len(dict(pairs)) == len(pairs)
        return dict(pairs)

    return json.loads(text, parse_int=number, parse_float=number, parse_constant=int, object_pairs_hook=members)


def frozen(value):
    if isinstance(value, dict):
        return frozenset((name, frozen(item)) for name, item in value.items())
    return ("array", *map(frozen, value)) if isinstance(value, list) else value


def patched(value, patch):
    holder = {"": value}

    def locate(pointer):
        *steps, last = [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")]
        parent = holder
        for step in steps:
            parent = parent[int(step) if isinstance(parent, list) else step]
        return parent, last if isinstance(parent, dict) else len(parent) if last == "-" else int(last)

    for operation in patch:
        if operation["op"] != "add":
            parent, key = locate(operation.get("from", operation["path"]))
            taken = parent.pop(key)
        if operation["op"] != "remove":
            parent, key = locate(operation["path"])
            item = taken if operation["op"] == "move" else operation["value"]
            parent.insert(key, item) if isinstance(parent, list) else parent.update({key: item})
    return holder[""]


def test_classic_gives_seventy_lines():
    lines = mutate(EXAMPLE, "--all", "--only", "classic")
    assert len(set(lines)) == len(lines) == 70
    assert {'{"y":[1,2,3],"x":"hello"}', '{"x":"hello","y":[1,2,3],"xx":-99}', '{"x":"hello","y":[1,3]}'} < set(lines)


@pytest.mark.parametrize("words", [("--all", "--skip", "reorder"), ("-n", 2000, "--stack", 2, "--seed", 1)])
def test_mutants_differ_in_value_from_each_other_and_the_original(words):
    values = [frozen(read(text)) for text in [AWKWARD, *mutate(AWKWARD, *LIGHT, *words)]]
    assert len(set(values)) == len(values) > 300


@pytest.mark.parametrize("words", [("--all", *LIGHT), ("-n", 1500, "--stack", 3, "--seed", 1, *LIGHT),
                                   ("--all", "--stack", 2, "--only", "remove,duplicate-element,rename-member")])
def test_the_patch_turns_the_original_into_the_mutant(words):
    for line in map(read, mutate(AWKWARD, "--explain", *words)):
        assert patched(read(AWKWARD), line["patch"]) == line["mutant"], line


LINKED = json.dumps({
    "entry": 0, "min": 1, "max": 7, "ref": "#/defs/a~1b", "defs": {"a/b": {"use": "#/defs/c"}, "c": {"use": None}},
    "nodes": [{"id": "a", "needs": []}, {"id": "b", "needs": ["a"], "parent": "a", 'q"~': 1},
              {"id": "c", "needs": ["b", "a"], "parent": "b"}],
    "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}],
    "tree": {"type": "list", "items": [{"type": "text"}]}})


@pytest.mark.parametrize("words", [("--all",), ("-n", 1000, "--stack", 3, "--seed", 1)])
def test_inferred_mutants_are_distinct_and_their_patches_apply(words):
    lines = [read(line) for line in mutate(LINKED, "--explain", "--only", "references,shape", *words)]
    for line in lines:
        assert patched(read(LINKED), line["patch"]) == line["mutant"], line
    assert len({frozen(line["mutant"]) for line in lines} - {frozen(read(LINKED))}) == len(lines)
    listed = {row.split()[0] for row in jostle("mutate", "--list", "--only", "references,shape").stdout.splitlines()}
    assert {name for line in lines for name in line["mutagen"].split(",")} == listed


def test_the_printed_seed_repeats_the_run_and_a_longer_run_starts_the_same():
    first = jostle("mutate", "-", input=EXAMPLE)
    seed = re.search(r"--seed (\d+)", first.stderr)[1]
    assert mutate(EXAMPLE, "--seed", seed, "-n", 20)[:10] == first.stdout.split("\n")[:-1]
    assert mutate(EXAMPLE, "--seed", 1) != mutate(EXAMPLE, "--seed", 2)


def test_asking_for_too_many_gives_all_and_says_so():
    done = jostle("mutate", write("in.json", "[1,2,3]"), "--only", "zero", "--stack", 2, "-n", 9)
    assert sorted(done.stdout.split()) == ["[0,0,3]", "[0,2,0]", "[1,0,0]"]
    assert "only 3 mutants" in done.stderr


def test_patterns_cover_what_is_inside_their_values():
    assert mutate('{"a":[1,2],"b":3}', "--all", "--only", "zero", "--at", "/a", "--except", "/*/0") == [
        '{"a":[1,0],"b":3}']


def test_files_keep_the_layout():
    [line] = mutate(EXAMPLE, "--only", "empty-string", "--out", "a/b", "--explain")
    assert Path(json.loads(line)["file"]).read_text() == EXAMPLE.replace("hello", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16le"])
def test_python_refuses_every_malformed_mutant(encoding):
    lines = mutate(AWKWARD, "--all", "--only", "malformed", "--out", "out", "--explain", "--encoding", encoding)
    assert len(lines) > 100
    for line in map(json.loads, lines):
        assert line["patch"] is None
        with pytest.raises(ValueError):
            read(Path(line["file"]).read_bytes().decode(encoding))


@pytest.mark.parametrize("encoding", ["utf-16", "UTF-16LE", "utf-16be", "utf-32", "utf-32le", "utf-32be"])
def test_encodings(encoding):
    words = ("--all", "--only", "astral,non-latin")
    lines = mutate(EXAMPLE, *words)
    output = subprocess.check_output(["jostle", "mutate", "in.json", *words, "--encoding", encoding])
    assert output.decode(encoding).split("\n")[:-1] == lines
    mutate(EXAMPLE, *words, "--encoding", encoding, "--out", "out")
    assert [json.loads(path.read_bytes()) for path in sorted(Path("out").iterdir())] == list(map(json.loads, lines))


def test_the_deepest_fixture_is_mutated():
    assert len(mutate("[" * 1024 + "]" * 1024, "-n", 50, "--seed", 1)) == 50


@pytest.mark.parametrize("words, message", [
    (("--only", "clasic"), "did you mean classic?"),
    (("--only", "malformed"), "need --out DIR"),
    (("--only", "zero", "--skip", "numbers"), "leaves no mutagen"),
    (("--only", "zero", "--at", "/x"), "none of the chosen mutagens applies"),
    (("--at", "/z"), "--at /z matches nothing"),
    (("--all", "-n", 3), "either -n or --all"),
    (("--stack", 9), "smaller --stack"),
    (("--encoding", "latin1"), "--encoding: expected utf-8"),
    (("--max-bytes", 5), "--max-bytes"),
    (("other.json",), "expected one FILE"),
])
def test_a_mistake_is_named(words, message):
    done = jostle("mutate", write("in.json", EXAMPLE), *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_closed_pipe_is_quiet_and_a_full_disk_is_an_error():
    command = f"jostle mutate {write('in.json', EXAMPLE)} --all"
    piped = subprocess.run(f"{command} | head -n 1", shell=True, capture_output=True, text=True, check=False)
    assert (piped.stdout, piped.stderr) == ("null\n", "")
    full = subprocess.run(f"{command} > /dev/full", shell=True, capture_output=True, text=True, check=False)
    assert full.returncode == 2 and "No space left" in full.stderr


def test_the_manual_has_the_catalogue():
    rows = [line.split(None, 3) for line in jostle("mutate", "--list").stdout.splitlines()]
    manual = (ROOT / "docs" / "mutagens.md").read_text(encoding="utf-8").split("## The catalogue")[1]
    assert re.findall(r"^\| `(.+?)` \| (\w+) \| (\w+) \| (.+) \|$", manual, re.M) == [
        (name, group, rarity, summary.replace("__", "\\_\\_")) for name, group, rarity, summary in rows]
