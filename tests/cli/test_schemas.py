"""Schemas in the commands: files, references, reports, jostle.toml and replay. tests/api has what needs no process."""

import json
import resource
import sys
from pathlib import Path

import pytest
from conftest import SANITIZED, jostle, write

ITEM = {
    "type": "object",
    "required": ["count"],
    "properties": {"count": {"type": "integer", "minimum": 1, "maximum": 9}, "unit": {"enum": ["kg", "box"]}},
}

# It forgets the maximum and the units, and it answers with a string for boxes.
STOCK = """
import json, sys
for line in sys.stdin:
    try:
        item = json.loads(line)
        assert type(item) is dict and type(item["count"]) in (int, float) and item["count"] % 1 == 0
        assert item["count"] >= 1
    except Exception:
        print('"refused"', flush=True)
        continue
    print(json.dumps({"left": "some" if item.get("unit") == "box" else 1}), flush=True)
"""
RUN = "--stream", "lines", "--reject-on", "refused", "--only", "schema", "--seed", 1, "--max-cases", 60


def stock():
    return ["--", sys.executable, "-SI", write("stock.py", STOCK)]


def lines_of(*words):
    done = jostle(*words)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(autouse=True)
def item_files(in_empty_folder):
    write("item.json", '{"count": 3}')
    write("schema.json", json.dumps(ITEM))


def test_explain_names_the_rule_and_the_place():
    lines = lines_of("generate", "--schema", "schema.json", "--invalid", "--explain", "-n", 20, "--seed", 1)
    (line, *_) = [line for line in lines if line["keyword"] == "maximum"]
    assert (line["rule"], line["pointer"], line["document"]["count"]) == ("#/properties/count/maximum", "/count", 10)


def test_a_size_is_exact_with_a_schema_too():
    assert jostle("generate", "--schema", "schema.json", "--size", 300, "-n", 3, "--out", "made").returncode == 0
    assert [path.stat().st_size for path in Path("made").iterdir()] == [300] * 3


def test_references_lead_to_files_beside_the_schema_and_under_ref():
    write("api/all.yaml", "parts:\n  pair:\n    required: [a, b]\n    type: object\n    properties:\n"
          "      a: {$ref: 'near/a.json'}\n      b: {$ref: 'https://example.com/x/b.yml#/b'}\n")
    write("api/near/a.json", '{"const": 1}')
    write("far/b.yml", "b: {const: two}")
    words = "generate", "--schema", "api/all.yaml#/parts/pair"
    assert lines_of(*words, "--ref", "https://example.com/x/=far") == [{"a": 1, "b": "two"}]
    refusal = jostle(*words).stderr
    assert "api/all.yaml:7: #/parts/pair/properties/b/$ref: https://example.com/x/b.yml is never" in refusal


def test_nullable_counts_in_openapi_3_0():
    write("api.yaml", "openapi: 3.0.3\nname: {type: string, nullable: true}")
    assert None in lines_of("generate", "--schema", "api.yaml#/name", "-n", 20, "--lines")


@pytest.mark.parametrize("words, message", [
    ("generate --invalid --size 9", "--invalid needs --schema"),
    ("generate --draft 7 --size 9", "--draft needs --schema"),
    ("generate --schema schema.json --draft 5", "expected 4, 6, 7"),
    ("generate --schema schema.json --ascii", "--ascii is for documents without a schema"),
    ("generate --schema absent.json", "absent.json"),
    ("generate --schema schema.json#/absent", "has nothing at #/absent"),
    ("mutate schema.json --schema schema.json", 'breaks #/required: it lacks "count"'),
    ("mutate item.json --schema schema.json --stack 2", "one edit by the schema"),
    ("fuzz item.json --must-accept valid -- cat", "--must-accept valid needs --schema"),
    ("fuzz item.json --schema schema.json --must-accept all -- cat", "expected valid"),
    ("fuzz item.json --schema schema.json --must-reject invalid --skip schema -- cat", "needs the schema's cases"),
    ("fuzz item.json --output-schema schema.json --output text -- cat", "needs --output json or jsonl"),
    ("fuzz item.json --schema schema.json --report json=schema.json -- cat", "the schema"),
])
def test_a_mistake_is_named(words, message):
    done = jostle(*words.split())
    assert done.returncode == 2 and message in done.stderr
    assert json.loads(Path("schema.json").read_text()) == ITEM


def test_a_file_without_rules_is_not_taken_for_a_schema_that_all_documents_keep():
    write("api.yaml", "openapi: 3.1.0\ncomponents: {schemas: {Item: {type: object}}}")
    advice = "there is no rule here, so it allows any document; name a part of the file, such as api.yaml#/components/"
    for option in "--schema", "--output-schema":
        done = jostle("fuzz", "item.json", option, "api.yaml", "--", "cat")
        assert done.returncode == 2 and advice in done.stderr
    assert advice in jostle("generate", "--schema", "api.yaml").stderr


def test_mutate_edits_by_the_schema():
    valid = lines_of("mutate", "item.json", "--schema", "schema.json", "--all", "--explain")
    assert [{"op": "add", "path": "/unit", "value": "box"}] in [line["patch"] for line in valid]
    assert {"count": 9} in [line["mutant"] for line in valid]
    invalid = lines_of("mutate", "item.json", "--schema", "schema.json", "--all", "--invalid", "--at", "/count")
    assert {"count": 10} in invalid and not any("unit" in mutant for mutant in invalid)
    assert len(lines_of("mutate", "--schema", "schema.json", "-n", 2)) == 2


def test_a_finding_names_its_rule_and_is_fixed_by_a_change_to_the_schema():
    done = jostle("fuzz", "item.json", "--schema", "schema.json", "--must-reject", "invalid", "--report", "json=r.json",
                  *RUN, *stock())
    found = {finding["schema"]["rule"]: finding for finding in json.loads(Path("r.json").read_text())["findings"]}
    assert (done.returncode, set(found)) == (1, {"#/properties/count/maximum", "#/properties/unit/enum"})
    assert "the input breaks #/properties/count/maximum at /count" in jostle("report", "r.json").stdout

    too_many = found["#/properties/count/maximum"]["id"]
    assert jostle("replay", too_many).returncode == 1
    write("schema.json", json.dumps(ITEM).replace('"maximum": 9', '"maximum": 99'))
    assert jostle("replay", too_many).returncode == 0
    Path("schema.json").unlink()
    assert jostle("replay", too_many).returncode == 2


def test_a_check_in_jostle_toml_needs_no_fixture(monkeypatch):
    write("out.yaml", "properties: {left: {type: integer}}")
    write("jostle.toml", f"""
[fuzz.stock]
schema = "schema.json"
output-schema = "out.yaml"
must-accept = "valid"
stream = "lines"
reject-on = "refused"
only = "schema"
max-cases = 40
command = {json.dumps(stock()[1:])}
""")
    write("below/keep", "")
    monkeypatch.chdir("below")
    done = jostle("run")
    assert done.returncode == 1 and "the output breaks #/properties/left/type at /left" in done.stdout, done.stderr
    assert "1 still failing" in jostle("replay", "--all").stdout


def test_a_schema_in_the_folder_of_fixtures_is_no_fixture():
    write("in/a.json", '{"count": 3}')
    write("in/schema.json", json.dumps(ITEM))
    done = jostle("fuzz", "in", "--schema", "in/schema.json", "--format", "json", *RUN, *stock())
    assert [fixture["name"] for fixture in json.loads(done.stdout)["fixtures"]] == ["in/a.json"]


def test_probe_needs_no_fixture():
    done = jostle("probe", "--schema", "schema.json", "--stream", "lines", "--reject-on", "refused", *stock())
    assert done.returncode == 0 and "generated: " in done.stdout, done.stderr


@pytest.mark.skipif(SANITIZED, reason="a sanitizer reserves terabytes of address space")
@pytest.mark.parametrize("command, start, repeated, count, end, cause", [
    ("generate --schema", '{"allOf":[', "{},", 3_000_000, "{}]}", "more than a million subschemas"),
    ("generate --schema", '{"allOf":[', "{},", 900_000, "{}]}", "too large to compile"),
    ("generate --schema", '{"enum":[', "1,", 30_000_000, "1]}", "too large for the memory"),
    ("api --list", '{"log":[', "1,", 30_000_000, "1]}", "too large for the memory"),
    ("api --list", "", "\n", 20_000_000, "", "the file is empty"),
    ("generate --schema", "/**/", "[" * 100, 2_650_000, "", "nested deeper than the limit"),
    ("generate --schema", "allOf: [", "{},", 5_000_000, "{}]", "more than a million subschemas"),
    ("generate --schema", "enum: [", "1,", 20_000_000, "1]", "too large for the memory that is left, with 38 MiB"),
    ("api --list", "log: [", "1,", 20_000_000, "1]", "too large for the memory that is left, with 38 MiB"),
    ("mutate", "/**/[", "1,", 30_000_000, "1]", "too large for the memory"),
], ids=range(10))
def test_a_huge_file_is_refused_by_name_within_512_mib(command, start, repeated, count, end, cause):
    write("huge", start + repeated * count + end)
    done = jostle(*command.split(), "huge", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (512 << 20,) * 2))
    assert done.returncode == 2 and "jostle: huge:" in done.stderr and cause in done.stderr, done.stderr
