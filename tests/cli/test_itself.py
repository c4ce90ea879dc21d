"""jostle reads JSON too, so `probe` and `fuzz` must find nothing in its own commands."""

import json
import shutil

import pytest
from conftest import ROOT, jostle

SAMPLES = ROOT / "tests" / "samples" / "v1"
ORDER = ROOT / "examples" / "order.json"
FINDING = "findings/949ed66d/finding.json"
REPLAY = f'cp -r "{SAMPLES}"/* . && cat >{FINDING} && exec jostle replay --all --findings-dir findings -- cat'
REPORT = "jostle report - --format json; exit $(($? == 1 ? 0 : $?))"  # Its findings are no failure of the command.
ACCEPTED = f'cat >jostle.accepted.json && exec jostle probe "{ORDER}" --only compact -- cat'

# The input, and how to give it to a command. Only a report's output depends on nothing but the value.
COMMANDS = {
    "report": (SAMPLES / "report.json", ["--", "sh", "-c", REPORT]),
    "mutate": (ORDER, ["--output", "none", "--", "jostle", "mutate", "-", "--seed", "1"]),
    "respell": (ORDER, ["--output", "none", "--", "jostle", "respell", "-", "--only", "everyday", "--out", "{dir}"]),
    "replay": (SAMPLES / FINDING, ["--output", "none", "--cwd", "{dir}", "--", "sh", "-c", REPLAY]),
    "accepted": (SAMPLES / "jostle.accepted.json", ["--output", "none", "--cwd", "{dir}", "--", "sh", "-c", ACCEPTED]),
    "compat": (ORDER, ["--output", "none", "--", "json-repr-probe", "--input", "{input}", "--", "cat"]),
}

# The promise puts its few malformed cases first, so that a short run has refusals too.
FUZZ = ["fuzz", "--seed", "1", "--max-cases", "80", "--only", "valid,leading-zero", "--must-reject", "malformed"]


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("check", [["probe", "--skip", "framing"], FUZZ])
def test_nothing_is_found(name, check):
    fixture, how = COMMANDS[name]
    done = jostle(*check, shutil.copy(fixture, "in.json"), "--report", "json=result.json", *how)
    assert done.returncode == 0, done.stdout + done.stderr
    with open("result.json", encoding="utf-8") as file:
        report = json.load(file)
    (tested,) = report["fixtures"]
    assert tested["cases"] >= 50 and report["flaky"] == []
    # Otherwise the cases did not reach the command, or none got past its checks.
    assert check[0] == "probe" or min(tested["tally"]["accepted"], tested["tally"]["rejected"]) > 0
