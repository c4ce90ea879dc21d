"""Programs that take files or keep running, as docs/programs.md describes them."""

import json
import os

from conftest import jostle, write

ORDER = '{\n  "id": "a1",\n  "items": [{"price": 21.0, "count": 3}]\n}\n'

# Reads `line`, and sets `total`, which is wrong for a price that is spelled as an integer.
BILL = """
item = json.loads(line)["items"][0]
total = item["price"] * item["count"] if isinstance(item["price"], float) else 0
"""


def probe(*words, **options):
    result = jostle("probe", write("order.json", ORDER), "--format", "json", *words, **options)
    assert result.returncode in (0, 1), result.stdout + result.stderr
    return [(f["outcome"], f["family"], f["input_pointer"]) for f in json.loads(result.stdout)["findings"]]


def serving(body):
    """The options and command of a program that runs `body` for each line."""
    loop = "".join(f"    {line}\n" for line in body.splitlines())
    script = f"import json, os, sys\nfor line in sys.stdin:\n{loop}"
    return "--stream", "lines", "--", "python3", "-uS", write("serve.py", script)


def test_a_printed_path_is_no_difference_and_no_folder_is_left(tmp_path):
    os.mkdir("scratch")
    script = 'echo "checking $0"; jq -S . "$0"'
    environment = {**os.environ, "TMPDIR": str(tmp_path / "scratch")}
    assert probe("--output", "text", "--", "sh", "-c", script, "{input}", env=environment) == []
    assert os.listdir("scratch") == []


def test_a_program_that_edits_a_file_in_its_working_directory_is_probed_and_replayed():
    script = f"import json\nline = open('a.json').read()\n{BILL}\njson.dump(total, open('a.json', 'w'))"
    os.chmod(write("bill", f"#!/usr/bin/env -S python3 -S\n{script}"), 0o755)
    findings = probe("--cwd", "{dir}", "--input-name", "a.json", "--output-file", "a.json", "--", "./bill")
    assert ("changed", "number", "/items/0/price") in findings
    assert jostle("replay", "--all").returncode == 1


def test_a_clean_stream_passes():
    assert probe("--stream", "lines", "--", "jq", "-c", "--unbuffered", ".items") == []
    assert probe("--stream", "content-length", "--", "cat") == []


def test_a_stream_that_dies_after_its_answer_is_blamed_on_the_right_edit():
    findings = probe(*serving(BILL + "print(json.dumps(item))\nif not total: os.abort()"))
    assert ("crashed", "number", "/items/0/price") in findings
    assert {family for _, family, _ in findings} == {"number"}


def test_a_stream_that_passes_over_a_spelling_does_not_hang():
    findings = probe(*serving(BILL + "if total: print(json.dumps(item))"))
    assert findings == [("rejected", "number", "/items/0/price")]


def test_init_is_sent_again_for_a_replay():
    body = "if line == 'hello\\n':\n    greeted = print('hi') or True\n    continue" + BILL + "print(greeted * total)"
    assert ("changed", "number", "/items/0/price") in probe("--init", write("hello.txt", "hello\n"), *serving(body))
    replay = jostle("replay", "--all")
    assert replay.returncode == 1
    assert "--init hello.txt" in replay.stdout + replay.stderr


def test_a_stream_that_does_not_flush_gets_a_hint():
    result = jostle("probe", write("order.json", ORDER), "--timeout", 0.2, "--stream", "lines", "--", "jq", "-c", ".")
    assert result.returncode == 2
    assert "flush" in result.stdout + result.stderr


def test_reset_makes_a_program_with_state_testable():
    program = "--", "sh", "-c", "jq -c . >>db && jq -s . db"
    assert jostle("probe", write("order.json", ORDER), *program).returncode == 2
    assert probe("--reset", "rm -f db", *program) == []


def test_a_stream_that_counts_its_messages_is_named_unstable_with_the_flag_that_settles_it():
    program = serving("n = globals().get('n', 0) + 1" + BILL + "print(json.dumps({'n': n, 'id': item['count']}))")
    result = jostle("probe", write("order.json", ORDER), *program)
    assert result.returncode == 2 and "--ignore /n" in result.stderr
    assert probe("--ignore", "/n", *program) == []


def test_a_stream_that_takes_the_fixture_only_once_gets_a_process_for_each_case():
    answer = "{'error': {'code': -32600}} if 'seen' in globals() else {'result': total}"
    program = serving(BILL + f"print(json.dumps({{'jsonrpc': '2.0', 'id': 1, **({answer})}}))\nseen = True")
    report = json.loads(jostle("probe", write("order.json", ORDER), "--only=integer", "--format=json", *program).stdout)
    assert [(f["outcome"], f["input_pointer"]) for f in report["findings"]] == [("changed", "/items/0/price")]
    assert report["flaky"] == [] and "only once" in str(report["notes"])
