"""What was not tested does not pass, and what may vary does not stop a test."""

import pytest
from conftest import jostle, write
from servers import causes, is_clean, problem, report_of

NOISY = "import json, sys, time; {}; print(json.dumps({{'at': time.time_ns()}}))"


@pytest.mark.parametrize("command", ["probe", "fuzz"])
@pytest.mark.parametrize("bound", ["--max-cases=1", "--max-time=1e-9"])
def test_a_fixture_beyond_a_bound_is_not_tested(command, bound):
    done = jostle(command, write("a.json", "[1]"), write("b.json", "[2]"), bound, "--", "jq", ".")
    assert done.returncode == 2 and "b.json: " in done.stderr and bound.split("=")[0] in done.stderr


def test_fuzz_takes_a_changing_result_only_if_it_compares_none():
    program = "--", "python3", "-S", "-c", NOISY.format("json.load(sys.stdin)")
    assert is_clean(report_of("fuzz", "--only=zero", "--max-cases=5", *program))
    assert "--ignore /at" in problem(report_of("fuzz", "--ignores-unknown", *program))


def test_a_changing_result_does_not_hide_that_the_input_is_ignored():
    assert "does not seem to read" in problem(report_of("fuzz", "--", "python3", "-S", "-c", NOISY.format("pass")))


def test_accepted_hangs_hide_no_new_one():
    def run(names):
        program = f'text=$(cat); case $text in *[{names}]\\":null*) sleep 9;; esac; echo "$text"'
        return report_of("fuzz", "--only=set-null", "--max-cases=6", "--timeout=0.5", "--name=p", "--", "sh", "-c",
                         program, fixture='{"a":1,"b":2,"c":3,"d":4,"e":5}')
    jostle("accept", run("abc")["findings"][0]["id"], "--reason=known")
    for name in "de":
        assert causes(run("abc" + name)) == [("hung", f"/{name}")]
