"""When the machine is short of something, jostle gives a clear error or the right result, and never a damaged file."""

import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ROOT, SANITIZED, jostle, write

ITEM = ROOT / "examples" / "round_trip" / "item.json"
CRASHING = ["--", "sh", "-c", 'case "$(cat)" in "{this"*) exit 1;; *99*) kill -SEGV $$;; esac; echo 1']
FUZZ = ["fuzz", ITEM, "--seed", "1", "--only", "set-number", "--at", "/id"]


def limited(kind, most):
    def apply():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(kind, (most, most))

    return {"preexec_fn": apply}


def saved_files():
    return sorted(path.name for path in Path(".jostle").rglob("*") if path.is_file())


def test_a_full_disk_keeps_the_earlier_finding_and_still_reports():
    assert jostle(*FUZZ, *CRASHING).returncode == 1
    before = saved_files()
    done = jostle(*FUZZ, *CRASHING, **limited(resource.RLIMIT_FSIZE, 100))
    assert done.returncode == 1 and "crashes the program" in done.stdout
    assert "findings were not saved" in done.stderr and "File too large" in done.stderr
    assert saved_files() == before and jostle("replay", "--all").returncode == 1


def test_a_report_that_cannot_be_written_leaves_the_old_one():
    write("report.json", "old")
    done = jostle(*FUZZ, "--report", "json=report.json", "--", "cat", **limited(resource.RLIMIT_FSIZE, 100))
    assert done.returncode == 2 and "report.json" in done.stderr
    assert os.listdir() == ["report.json"] and Path("report.json").read_text() == "old"


def test_a_findings_folder_that_cannot_be_made_is_named():
    done = jostle(*FUZZ, "--findings-dir", write("file", "") + "/findings", *CRASHING)
    assert done.returncode == 2 and "file/findings: Not a directory" in done.stderr


@pytest.mark.skipif(SANITIZED, reason="a sanitizer needs descriptors of its own")
@pytest.mark.parametrize("most", [6, 9, 12, 16, 24, 40])
def test_a_low_descriptor_limit_blames_no_case(most):
    done = jostle("probe", ITEM, "--jobs", 64, "--", "cat", **limited(resource.RLIMIT_NOFILE, most))
    assert done.returncode == 0 or (done.returncode == 2 and most < 24 and "open files" in done.stderr)


def test_runs_that_share_a_folder_and_are_killed_leave_whole_findings():
    command = ["jostle", *FUZZ, *CRASHING]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 1
    for delay in range(12):
        runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for _ in range(3)]
        time.sleep(delay * 0.007)
        runs[0].kill()
        assert [(run.communicate()[1], run.returncode) for run in runs][1:] == [(b"", 1)] * 2
        done = jostle("replay", "--all")
        assert (done.returncode, done.stdout.count("crashes the program")) == (1, 1)


@pytest.mark.skipif(SANITIZED, reason="a sanitizer reserves terabytes of address space")
@pytest.mark.parametrize("command", [["probe", "in.json", "--", "cat"], ["fuzz", "in.json", "--", "cat"],
                                     ["mutate", "in.json"], ["respell", "in.json", "--out", "out"]])
def test_input_past_a_limit_is_refused_within_512_mib(command):
    cap = limited(resource.RLIMIT_AS, 512 << 20)
    write("in.json", "[" * 60_000_000)
    done = jostle(*command, **cap)
    assert done.returncode == 2 and "in.json:1:1025" in done.stderr
    os.truncate("in.json", 4 << 30)
    done = jostle(*command, **cap)
    assert done.returncode == 2 and "--max-bytes" in done.stderr


@pytest.mark.skipif(SANITIZED, reason="a sanitizer reserves terabytes of address space")
@pytest.mark.parametrize("name, command", [
    ("jostle.toml", "run"),
    ("jostle.accepted.json", "run"),
    ("report.json", "report report.json"),
    ("findings/949ed66d/finding.json", "replay --all"),
    ("findings/949ed66d/input.json", "replay --all"),
    ("stdin", "report -"),
])
def test_our_own_formats_have_a_limit_too(name, command):
    shutil.copytree(ROOT / "tests" / "samples" / "v1", ".", dirs_exist_ok=True)
    os.truncate(write(name, ""), 4 << 30)
    with open(name, "rb") as file:
        done = jostle(*command.split(), stdin=file, **limited(resource.RLIMIT_AS, 512 << 20))
    assert done.returncode == 2 and done.stderr.endswith(f"{name}: larger than the limit of 256 MiB\n")


def test_init_from_a_windows_editor_is_one_message():
    server = "import json, sys\nfor line in open(0):\n    print(json.dumps(json.loads(line)), flush=True)"
    words = "probe", write("in.json", "[1]"), "--only=exponent", "--stream=lines", "--init=init", "--", "python3", "-c"
    text = '{\r\n  "a": 1\r\n}\r\n'
    for encoding in "utf-8", "utf-8-sig":
        write("init", text.encode(encoding))
        assert jostle(*words, server).returncode == 0
    for content, cause in (text.encode("utf-16"), "UTF-16"), ("[" * 2000, "init:1:1025"):
        write("init", content)
        done = jostle(*words, server)
        assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr


def test_replay_runs_a_program_whose_name_is_not_utf_8():
    script = write("caf\udce9.sh", CRASHING[-1])
    assert jostle(*FUZZ, "--against", f"sh {script}", "--", "sh", script).returncode == 1
    done = jostle("replay", "--all")
    assert done.returncode == 1 and done.stdout.count("sh $'caf\\351.sh'") >= 2


def test_a_fixture_from_a_windows_editor_works_under_an_awkward_name():
    name = write("mes données/é 1.json", b'\xef\xbb\xbf{\r\n\t"a": 1\r\n}\r\n')
    assert jostle("probe", name, "--", "cat").returncode == 0
    done = jostle("probe", write(name, '{"a": 1}'.encode("utf-16")), "--", "cat")
    assert done.returncode == 2 and name in done.stderr and "UTF-16" in done.stderr


def test_a_program_that_cannot_start_replaces_the_report_and_is_redacted():
    options = ["--report", "json=report.json", "--redact", "--only", "compact"]
    assert jostle("probe", ITEM, *options, "--", "cat").returncode == 0
    done = jostle("probe", ITEM, *options, "--reset", "sh -c 'echo SECRET >&2; exit 3'", "--", "cat", "-", "SECRET")
    report = Path("report.json").read_text()
    assert done.returncode == 2 and '"not-tested"' in report and "SECRET" not in report + done.stdout + done.stderr


def test_what_jostle_writes_never_becomes_or_replaces_a_fixture():
    done = jostle("probe", write("in.json", "[99]"), "--report", "json=in.json", "--", "cat")
    assert done.returncode == 2 and Path("in.json").read_text() == "[99]"
    write("in.json", '{"id": 7}')
    write("node_modules/a/package.json", "{}")
    for _ in range(2):
        done = jostle(*FUZZ[:1], ".", *FUZZ[2:], "--findings-dir", "kept", "--report", "json=report.json", *CRASHING)
        assert done.stdout.startswith("in.json: ")


@pytest.mark.skipif(SANITIZED, reason="the sanitizers need more address space")
def test_a_large_file_that_nests_too_deep_only_at_its_end_is_refused_under_a_memory_cap():
    name = write("late.json", '["[[\\"[",' + "0," * (30 << 20) + "[" * 2000)
    lines = write("late.jsonl", Path(name).read_text())
    for words, place in (((name,), name), ((lines,), lines), ((ITEM, "--stream=lines", "--init", name), name)):
        done = jostle("probe", *words, "--", "cat", **limited(resource.RLIMIT_AS, 512 << 20))
        assert done.returncode == 2 and f"{place}:1:{(60 << 20) + 9 + 1024}" in done.stderr + done.stdout


@pytest.mark.skipif(SANITIZED, reason="the sanitizers need more address space")
def test_probe_does_not_keep_the_replies_of_its_hundred_runs():
    program = "--", "sh", "-c", "jq -c . && head -c 8000000 /dev/zero"
    done = jostle("probe", ITEM, "--jobs", 1, "--output", "none", *program, **limited(resource.RLIMIT_AS, 300 << 20))
    assert done.returncode == 0, done.stderr
