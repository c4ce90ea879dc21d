"""Runs under the limits that `ulimit` sets."""

import json
import resource
import subprocess
from pathlib import Path

import pytest
from conftest import SANITIZED, jostle, write

needs_plain_memory = pytest.mark.skipif(SANITIZED, reason="a sanitizer reserves terabytes of address space")


def limits(**values):
    def apply():
        for name, value in values.items():
            kind = getattr(resource, f"RLIMIT_{name}")
            resource.setrlimit(kind, (value, resource.getrlimit(kind)[1]))

    return {"preexec_fn": apply}


@needs_plain_memory
@pytest.mark.parametrize("jobs", [16, 256])
@pytest.mark.parametrize("values", [{"AS": 512 << 20}, {"AS": 128 << 20}, {"DATA": 128 << 20}], ids=str)
def test_many_jobs_fit_under_a_limit_on_memory(values, jobs):
    fixture = write("in.json", json.dumps(list(range(100))))
    done = jostle("fuzz", fixture, "--jobs", jobs, "--max-cases=300", "--only=classic", "--", "cat", **limits(**values))
    assert done.returncode == 0, done.stderr


@needs_plain_memory
def test_the_deepest_document_fits_the_stacks_that_a_limit_on_memory_leaves():
    fixture = write("in.json", '{"a":[' * 512 + "1" + "]}" * 512)
    done = jostle("probe", fixture, "--jobs=4", "--only=sorted,exponent", "--", "cat", **limits(AS=512 << 20))
    assert done.returncode == 0, done.stderr


@needs_plain_memory
def test_a_run_goes_on_when_no_thread_can_start():
    # A thread's stack is as large as this limit, and no machine has the addresses for it.
    fixture = write("in.json", "[1, 2]")
    done = jostle("fuzz", fixture, "--jobs=4", "--only=set-null", "--max-cases=20", "--no-control", "--format=json",
                  "--", "sh", "-c", "grep -q '1, *null' && kill -SEGV $$; echo 1", **limits(STACK=1 << 57))
    assert [finding["outcome"] for finding in json.loads(done.stdout)["findings"]] == ["crashed"]


@pytest.mark.skipif(SANITIZED, reason="a sanitizer sets this limit itself")
@pytest.mark.parametrize("command", [["jostle", "probe", "in.json", "--only=exponent", "--"],
                                     ["json-repr-probe", "--input=in.json"]])
def test_only_the_soft_core_limit_is_lowered(command):
    write("in.json", "[1]")
    hard = subprocess.check_output(["sh", "-c", "ulimit -Hc"], text=True).strip()
    subprocess.run([*command, "sh", "-c", "echo $(ulimit -Sc) $(ulimit -Hc) >>seen; cat"], check=True,
                   **limits(CORE=resource.getrlimit(resource.RLIMIT_CORE)[1]))
    assert set(Path("seen").read_text().splitlines()) == {f"0 {hard}"}


@needs_plain_memory
@pytest.mark.parametrize("line, message", [
    ("yes 1 | head -c 60M >a.jsonl; jostle probe a.jsonl -- cat", "a.jsonl: more than the limit of 500000 lines"),
    ("truncate -s 257M a.json; jostle report a.json", "a.json: larger than the limit of 256 MiB"),
    ("yes | dd bs=3000 status=none | jostle report -", "stdin: larger than the limit of 256 MiB"),
    ("(echo [; yes 1, | head -c 99M; echo 1]) >a.json; jostle report a.json", "a.json: too large for the memory"),
])
def test_large_input_is_refused_by_name_under_a_limit_on_memory(line, message):
    done = subprocess.run(line, shell=True, capture_output=True, text=True, check=False, **limits(AS=512 << 20))
    assert done.returncode == 2 and message in done.stderr, done.stderr
