"""`jostle probe`, `replay` and `respell` on real processes."""

import json
import os
import pty
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ROOT, jostle, write

EXAMPLES = ROOT / "examples"
ORDER = EXAMPLES / "order.json"
# A quick program with one fault: it does not see a member that has a space before its colon.
SED = ["sh", "-c", r"""printf '"%s"' "$(tr -d '\r\n' | sed -n 's/.*"tag":[[:space:]]*"\(v[0-9]*\)".*/\1/p')" """]
NARROW = ["--only", "space-before"]


def probe(*words, **options):
    done = jostle("probe", "--format", "json", *words, **options)
    return done.returncode, json.loads(done.stdout)


def tagged(name="in.json", tag="v1"):
    return write(name, '{"id": 1,\n "tag": "%s"}\n' % tag)


def test_a_clean_run_passes_and_creates_nothing():
    status, report = probe(ORDER, "--", "jq", "-S", ".")
    assert (status, report["status"], os.listdir()) == (0, "passed", [])
    assert report["runs"] <= 100


@pytest.mark.parametrize(
    "program, options, family",
    [
        ("stable.py", [], None),
        ("order_sensitive.py", [], "order"),
        ("one_point_zero.py", [], "number"),
        ("envelope.py", ["--compare-pointer", "/result"], None),
    ],
)
def test_the_examples(program, options, family):
    status, report = probe(ORDER, "--only", "everyday,reversed", *options, "--", EXAMPLES / program)
    assert {finding["family"] for finding in report["findings"]} == ({family} if family else set())
    assert status == int(bool(family))


def test_a_bound_on_the_cases_spreads_over_the_families_and_one_on_the_time_is_no_pass():
    report = probe(ORDER, tagged(), "--max-cases", 12, "--", "cat")[1]
    tried = [(len(fixture["families"]), fixture["runs"] > 0) for fixture in report["fixtures"]]
    assert tried == [(5, True), (0, False)]
    assert probe(ORDER, "--max-time", "0.0001", "--", "cat")[0] == 2


def test_an_unstable_baseline_names_the_place_and_the_flag():
    done = jostle("probe", ORDER, "--", EXAMPLES / "envelope.py")
    assert done.returncode == 2
    assert "different results for the same input" in done.stderr and "--ignore /" in done.stderr


def test_a_finding_shows_the_edit_its_place_both_results_and_the_replay():
    done = jostle("probe", tagged(), *NARROW, "--", *SED)
    assert done.returncode == 1
    for part in ['"tag": "v1" -> "tag" : "v1"', "in.json:2:7", '"v1" -> ""', "Jackson", "3/3", "jostle replay "]:
        assert part in done.stdout
    assert "\x1b" not in done.stdout and done.stderr == ""
    assert Path(".jostle/.gitignore").read_text() == "*\n"


def test_findings_do_not_depend_on_the_number_of_jobs():
    def findings(jobs):
        report = probe(tagged(), "--jobs", jobs, "--", *SED)[1]
        return [(f["id"], f["also_at"], f["changes"], Path(f["input"]).read_bytes()) for f in report["findings"]]

    assert findings(1) == findings(4) != []


def test_a_cut_is_really_delivered_and_shrunk_to_one():
    once = "import json, os; print(json.dumps(json.loads(''.join(iter(lambda: os.read(0, 99).decode(), '')))))"
    _, report = probe(write("in.json", '["é"]'), "--only", "byte-by-byte", "--", "python3", "-ISc", once)
    assert [(finding["family"], finding["cuts"]) for finding in report["findings"]] == [("framing", [3])]


@pytest.mark.parametrize(
    "fault, outcome, words",
    [("kill -SEGV $$", "crashed", "killed by SIGSEGV"), ("echo no >&2; exit 3", "rejected", "exit 3"),
     ("sleep 30", "hung", "no answer in"), ("echo oops", "invalid-output", "oops")],
)
def test_each_way_of_failing_has_its_outcome(fault, outcome, words):
    script = f'case $(cat) in "[]") echo 1;; "[ ]") {fault};; *) exit 1;; esac'
    options = ["--only", "space-in-empty", "--timeout", "1"]
    done = jostle("probe", write("in.json", "[]"), *options, "--", "sh", "-c", script)
    assert words in done.stdout
    [record] = Path(".jostle").glob("*/finding.json")
    assert json.loads(record.read_text())["finding"]["outcome"] == outcome


def test_fifty_fixtures_with_one_cause_give_one_finding_and_a_broken_one_stops_nothing():
    for number in range(50):
        write(f"all/deep/{number}.json", f'{{"id{number}": 1, "tag": "v{number}"}}')
    write("all/broken.json", '{"a": 1;}')
    done = jostle("probe", "all", *NARROW, "--", *SED)
    assert done.returncode == 1
    assert "all/broken.json:1:8: expected ',' or '}'" in done.stderr
    assert done.stdout.count("FAIL") == 1 and "and more" in done.stdout and "1 fixture not tested" in done.stdout


def test_json_lines_and_stdin_are_fixtures():
    write("in.jsonl", '\ufeff{"tag":"v1"}\r\n\r\n{bad}\r\n{"tag":"v2"}')
    _, report = probe("in.jsonl", "-", *NARROW, "--", *SED, input='{"tag":"v3"}')
    [finding] = report["findings"]
    places = [(place["fixture"], place["line"]) for place in [finding["place"], *finding["also_at"]]]
    assert places == [("in.jsonl", 1), ("in.jsonl", 4), ("stdin", 1)]
    assert report["fixtures"][1]["problem"].startswith("in.jsonl:3:2: ")


def test_replay_needs_no_fixture_and_passes_once_the_program_is_fixed():
    _, report = probe(tagged(), *NARROW, "--findings-dir", "kept", "--", *SED)
    os.remove("in.json")
    os.rename("kept", "moved")
    assert not Path("moved/.gitignore").exists()
    again = jostle("replay", report["findings"][0]["id"], "--findings-dir", "moved")
    assert again.returncode == 1
    assert again.stdout.index("running sh -c") < again.stdout.index("FAIL")
    assert jostle("replay", "--all", "--findings-dir", "moved", "--", "jq", ".tag").returncode == 0
    assert jostle("replay", "--all", "--findings-dir", "moved", "--", "false").returncode == 2
    assert jostle("replay", "--all", "--findings-dir", "kept").returncode == 2


def test_a_finding_of_a_later_version_is_refused_by_name():
    probe(tagged(), *NARROW, "--", *SED)
    [record] = Path(".jostle").glob("*/finding.json")
    record.write_text(record.read_text().replace('"version": 1', '"version": 2'))
    done = jostle("replay", "--all")
    assert done.returncode == 2 and str(record) in done.stderr and "version 2" in done.stderr


def test_findings_are_reported_even_if_they_cannot_be_saved():
    done = jostle("probe", tagged(), *NARROW, "--findings-dir", "/proc/jostle", "--", *SED)
    assert done.returncode == 1 and "FAIL" in done.stdout and "were not saved" in done.stderr


@pytest.mark.parametrize(
    "words, message",
    [
        (["--", "echo", "{}"], "does not seem to read its input"),
        (["--", "./absent"], "no such file"),
        (["--", "./in.json"], "not executable"),
        (["--cwd", "absent", "--", "cat"], "--cwd"),
        (["--", "sh", "-c", "echo why >&2; exit 4"], "exit 4\n  stderr: why"),
        (["--max-bytes", "5", "--", "cat"], "--max-bytes"),
        (["--timeout", "1e99", "--", "cat"], "--timeout"),
        (["--jobs", "-1", "--", "cat"], "--jobs"),
        (["--shard", "3/2", "--", "cat"], "--shard"),
        (["--only", "numbr", "--", "cat"], "did you mean number?"),
        (["--timeot", "1", "--", "cat"], "did you mean --timeout?"),
        (["cat"], "--"),
    ],
)
def test_what_cannot_be_tested_is_exit_2_with_the_cause(words, message):
    done = jostle("probe", tagged(), *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_padding_past_max_bytes_is_skipped_and_counted():
    status, report = probe(tagged(), "--max-bytes", "1000", "--", "cat")
    assert status == 0 and report["fixtures"][0]["skipped"] > 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_kills_the_children_and_writes_the_partial_report(number):
    script = "sleep 60 & echo $! >p; mv p pid; wait"
    command = ["jostle", "probe", tagged(), "--format", "json", "--", "sh", "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as run:
        while not Path("pid").exists():
            time.sleep(0.01)
        run.send_signal(number)
        assert json.load(run.stdout)["status"] == "interrupted"
    assert run.returncode == -number
    status = Path("/proc", Path("pid").read_text().strip(), "cmdline")
    for _ in range(500):
        if not os.path.exists(status) or not subprocess.run(["cat", status], capture_output=True).stdout:
            return
        time.sleep(0.01)
    pytest.fail("the grandchild survived")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_progress_bar_and_colour_unless_declined(no_color):
    ours, theirs = pty.openpty()
    command = ["jostle", "probe", tagged(), *NARROW, "--", "sh", "-c", "sleep 0.4; cat"]
    subprocess.run(command, stdout=theirs, stderr=theirs, env={**os.environ, "NO_COLOR": no_color}, check=True)
    shown = ""
    while "no findings" not in shown:
        shown += os.read(ours, 1 << 16).decode()
    assert "\r[" in shown and " s left" in shown
    assert ("\x1b[1;32m" in shown) == (not no_color)


DOCUMENT = (
    '{"b": [1.0, 1e20, 1e21, 1e-7, 0.0001, 0.00001, 1.50, 1e15, 1e16, 123.456e3, 3, 0.0, -2.5e-6],\n'
    ' "10": "é/😀<\\u2028\\u0008\\u001F\x7f\\"", "2": {}, "02": [], "4294967295": true}\n'
)


@pytest.mark.parametrize(
    "name, command",
    [
        ("python", ["python3", "-c", "import json, sys; sys.stdout.write(json.dumps(json.load(sys.stdin.buffer)))"]),
        ("javascript", ["node", "-e", "process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0))))"]),
    ],
)
def test_a_profile_writes_what_the_real_serializer_does(name, command):
    real = subprocess.run(command, input=DOCUMENT.encode(), capture_output=True, check=True).stdout
    assert jostle("respell", write("in.json", DOCUMENT), "--only", name, "--out", "out").stdout == f"out/{name}.json\n"
    assert Path(f"out/{name}.json").read_bytes() == real


def test_respell_writes_distinct_files_of_one_value():
    paths = jostle("respell", ORDER, "--out", "out").stdout.split()
    texts = {Path(path).read_bytes() for path in paths}
    assert len(texts) == len(paths) > 60
    assert all(json.loads(text) == json.loads(ORDER.read_bytes()) for text in texts)
    listed = {line.split()[1] for line in jostle("respell", "--list").stdout.splitlines()}
    assert {Path(path).stem for path in paths} < listed


def test_respell_lists_the_rarity_of_each_spelling():
    rarities = dict(line.split()[1:3] for line in jostle("respell", "--list").stdout.splitlines())
    assert [rarities[name] for name in ("python", "key-letters", "zeros-400")] == ["everyday", "unusual", "extreme"]


def test_a_run_that_skips_every_case_is_not_a_pass():
    done = jostle("probe", write("in.json", "[1]"), "--only", "padding-first", "--max-bytes", 100, "--", "cat")
    assert done.returncode == 2 and "every case was skipped" in done.stderr


def test_extensions_may_be_in_capitals():
    write("data/A.JSON", "[1]")
    done = jostle("probe", "data", write("B.JSONL", "[1]\n[2]\n"), "--only", "airy", "--format", "json", "--", "cat")
    names = [fixture["name"] for fixture in json.loads(done.stdout)["fixtures"]]
    assert names == ["data/A.JSON", "B.JSONL:1", "B.JSONL:2"]


def test_a_suggested_flag_names_a_member_called_star_alone():
    program = "--", "sh", "-c", """jq -c --arg now "$(date +%N)" '{"*": $now, a: .}'"""
    done = jostle("probe", write("in.json", "[1]"), *program)
    assert done.returncode == 2 and "--ignore '/~2'" in done.stderr


def test_a_run_with_no_spelling_to_try_is_not_a_pass():
    done = jostle("probe", write("in.json", '["a"]'), "--only", "number", "--", "cat")
    assert done.returncode == 2 and "none of the chosen spellings changes it" in done.stderr
