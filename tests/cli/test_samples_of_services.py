"""What the second release stores: hints, sequences, functions, schemas and services. The files are never rewritten."""

import json
import shutil
import socket
from pathlib import Path

import pytest
from conftest import ROOT, jostle
from test_samples import holds

FINDINGS = {"sequence": "61ceb57d", "service": "471fe002", "tool": "962a9aa9"}
HINT = "fc278904"
ACCEPTED = "a529adc7"


@pytest.fixture(autouse=True)
def samples(in_empty_folder, monkeypatch):
    shutil.copytree(ROOT / "tests" / "samples" / "v1-services-and-hints", ".", dirs_exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as server:
        monkeypatch.setenv("PORT", str(server.getsockname()[1]))


def test_the_config_and_the_accepted_findings_give_the_same_ids():
    report = json.loads(jostle("run", "--format=json").stdout)
    ids = [[finding["id"] for finding in report[name]] for name in ("findings", "hints", "accepted")]
    assert ids == [[*FINDINGS.values()], [HINT], [ACCEPTED]]


@pytest.mark.parametrize("id_", [*FINDINGS.values(), HINT, ACCEPTED], ids=[*FINDINGS, "hint", "function"])
def test_a_saved_finding_replays_until_the_program_is_fixed(id_):
    shown = {HINT: f"HINT {id_}", ACCEPTED: f"{id_}: still fails, and is accepted"}.get(id_, f"FAIL {id_}")
    assert shown in jostle("replay", id_).stdout
    program = Path("shop.py")
    program.write_text(program.read_text().replace("100 //", "100 *").replace("float(", "int("))
    done = jostle("replay", id_)
    assert done.returncode == 0 and f"{id_}: fixed" in done.stdout, done.stdout + done.stderr


def test_the_report_loses_nothing_when_it_is_read_and_written():
    done = jostle("report", "report.json", "--format=json")
    assert done.returncode == 1 and holds(json.loads(done.stdout), json.loads(Path("report.json").read_text()))
