"""What `probe` and `fuzz` report for planted faults, on each kind of target and in every format.

Users have these ids in their accepted findings, so none may ever change. For any other change that is meant, run this
with JOSTLE_RECORD=1, and read the difference in expected/.
"""

import json
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
BIN = Path(os.environ["JOSTLE_BIN"]).resolve()
FUNCTIONS = Path(os.environ["JOSTLE_GOLDEN_FUNCTIONS"]).resolve()
IDS = set((HERE / "released_ids.txt").read_text().splitlines())

ORDER = """{
  "id": "A/7",
  "note": "ring twice",
  "items": [{"price": 21.0, "count": 3}, {"price": 0.5, "count": 100}]
}
"""

PROBE = "probe order.json --skip framing"
FUZZ = "fuzz order.json --seed 1 --only classic,huge-number,nan --max-cases 200"
FEW = "fuzz order.json --seed 1 --only set-null,empty-string,set-boolean --max-cases 40"

# jostle's words, and those of shop.py.
SCENARIOS = {
    "process-probe": (PROBE, "process float slash tab first"),
    "process-fuzz": (f"{FUZZ} --must-reject malformed --must-reject remove:/id", "process null segv inf"),
    "stream-probe": (PROBE, "stream float slash tab"),
    "stream-fuzz": (f"{FUZZ} --reject-on refused", "stream null segv exit inf"),
    "http-probe": ("probe order.json --only javascript,php,tab-after --no-enrich", "http float slash tab"),
    "http-fuzz": (FEW, "http null segv exit"),
    "fixtures-probe": ("probe order.json other.json bad.json --only number", "stream float"),
    "fixtures-fuzz": (FEW.replace("order.json", "order.json other.json bad.json") + "0", "stream null"),
    "against-probe": ("probe order.json --only string --against 'python3 -SI shop.py process slash'", "process"),
    "against-fuzz": (f"{FEW} --against 'python3 -SI shop.py process null'", "process"),
    "accepted-probe": ("probe order.json --only number,string --name accepted", "stream float slash"),
    "accepted-fuzz": (f"{FEW} --name accepted", "stream null segv"),
    "shard-fuzz": (f"{FUZZ} --shard 2/3", "stream null segv"),
    "hang-fuzz": (f"{FEW} --timeout 2", "process hang"),
    "late-probe": ("probe order.json --only integer,exponent,tab-after --no-enrich", "stream late"),
}
# These are pinned in every format, and the others as text and JSON.
MAIN = [f"{target}-{verb}" for target in ("process", "stream", "http", "function") for verb in ("probe", "fuzz")]
# The library accepts no findings, so tests/engine/rarity_test.cpp shows that these ids still match when accepted.
JOINED = {
    "fuzz-promises": {"00a107f9", "1dbe3459", "21cb491a"},
    "fuzz-generated-lenient": {"00a107f9", "03286ce8", "42c832bf", "c135a11a", "e230e237"},
}
# How many runs these take depends on timing.
TIMED = ["hang-fuzz", "late-probe"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{BIN}{os.pathsep}/usr/bin{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


def output_of(line, **environment):
    done = subprocess.run(line, shell=True, capture_output=True, text=True, env=os.environ | environment, timeout=600)
    assert done.stdout, done.stderr
    return done.stdout


def steady(name, text):
    """Without what differs from one run, machine or version to the next."""
    text = re.sub(r"<style>.*</style>", "<style/>", text, flags=re.DOTALL)
    text = re.sub(r'(seconds"?: |time=")[\d.e-]+', r"\g<1>0", text)
    text = re.sub(r"\b[\d.]+ m?s\b", "0 s", text)
    text = re.sub(r'(campaign: ")\w+', r"\1", text)
    text = re.sub(r"(?<=127\.0\.0\.1:)\d+", "PORT", text)
    text = text.replace(output_of("jostle --version").split()[1], "VERSION").replace(str(Path.cwd()), "FOLDER")
    return re.sub(r'\d+(?= runs)|(?<="runs": )\d+|(?<=runs: )\d+', "0", text) if name in TIMED else text


def by_lines(report):
    """A line for each member, and for each item of a list."""
    lines = []
    for key, value in json.loads(report).items():
        items = value if isinstance(value, list) and value else [value]
        lines += [f"{key}: {json.dumps(item, ensure_ascii=False)}\n" for item in items]
    return "".join(lines)


def released_ids_missing(name, kinds=("findings", "accepted", "flaky")):
    report = json.loads(Path("report.json").read_text())
    released = {line.split()[1] for line in IDS if line.startswith(name + " ")}
    return released - {finding["id"] for kind in kinds for finding in report[kind]}


def assert_accepted_ids_match(name, line):
    """A released id that is now part of another finding must still match for a user who has accepted it."""
    missing = released_ids_missing(name)
    if missing:
        entries = [{"id": one, "command": name.split("-")[-1], "program": "shop", "reason": "known", "places": ["/**"]}
                   for one in sorted(missing)]
        accepted = {"format": "jostle-accepted", "version": 1, "accepted": entries}
        Path("jostle.accepted.json").write_text(json.dumps(accepted))
        output_of(line)
        assert not missing & released_ids_missing(name, ["accepted"])


def compare(name, text):
    parts = {"text": text, "json": by_lines(Path("report.json").read_text())}
    if name in MAIN:
        parts |= {kind: output_of(f"jostle report report.json --format {kind}") for kind in ("junit", "sarif", "html")}
        parts["sarif"] = by_lines(json.dumps(json.loads(parts["sarif"])["runs"][0]))
        parts["github"] = output_of("jostle report report.json 2>&1 | grep '^::'", GITHUB_ACTIONS="true")
    actual = steady(name, "".join(f"==== {kind}\n{part}" for kind, part in parts.items()))
    expected = HERE / "expected" / f"{name}.txt"
    if os.environ.get("JOSTLE_RECORD"):
        expected.write_text(actual)
    assert actual == expected.read_text()


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_program(name):
    shutil.copy(HERE / "shop.py", ".")
    Path("order.json").write_text(ORDER)
    Path("other.json").write_text('{"items": [{"price": 1.0, "count": 1}, {"price": 2, "count": 2}, {"price": 3}]}')
    Path("bad.json").write_text("[1 2]")
    words, (how, *faults) = SCENARIOS[name][0], SCENARIOS[name][1].split()
    with socket.socket() as held:  # So that the port is no other server's.
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        program = f"python3 -SI shop.py {port if how == 'http' else how} {' '.join(faults)}"
        target = {"process": f"-- {program}", "stream": f"--stream lines -- {program}",
                  "http": f"--url http://127.0.0.1:{port}/orders --start '{program}'"}[how]
        line = f"jostle {words} --jobs 1 --report json=report.json {target} 2>&1"
        text = output_of(line)
    if name.startswith("accepted"):
        output_of(f"jostle accept {json.loads(Path('report.json').read_text())['findings'][0]['id']} --reason known")
        text = output_of(line)
    compare(name, text)
    assert_accepted_ids_match(name, line)


@pytest.mark.parametrize("name", output_of(f"'{FUNCTIONS}'").split())
def test_a_function(name):
    Path("report.json").write_text(output_of(f"'{FUNCTIONS}' {name} json"))
    compare(f"function-{name}", output_of(f"'{FUNCTIONS}' {name} text"))
    assert released_ids_missing(f"function-{name}") == JOINED.get(name, set())
