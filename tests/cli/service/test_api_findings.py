"""What `jostle api` finds replays on a fresh server, shows without jostle, and is in every report."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import jostle, write
from tracker import FINISH, Tracker, api, description, rows

TASKS = "POST /projects/{projectId}/tasks"

# The fault, the operations and the cases; and the finding's outcome, the operation that shows it, and its place.
FAULTS = [
    ("state", [FINISH], "zero", ("crashed", None, "/hours")),
    ("dependent", ["POST /projects", TASKS], "zero", ("crashed", TASKS, "/budget")),
    ("list", ["POST /users"], "empty-string", ("crashed", "GET /users", "/email")),
    ("death", ["PUT /notes/{key}", "POST /users"], "empty-string", ("crashed", None, "/bio")),
    ("cut", ["POST /users"], "long-string", ("altered", "GET /users/{id}", "/bio")),
    ("branch", ["POST /reminders"], "long-string", ("altered", None, "/number")),
    ("spelling", ["POST /users"], "value-letters", ("changed", "GET /users/{id}", "/username")),
    ("always", ["PUT /notes/{key}"], "zero", ("crashed", None, "")),
    ("duplicate", ["POST /users"], "empty-string", ("crashed", None, "")),
    ("no-email", ["POST /users"], "empty-string", ("invalid-output", None, "")),
    ("dangling", ["POST /projects", "DELETE /users/{id}"], "zero", ("crashed", "GET /projects/{projectId}", "")),
]


def run_on(tracker, operations, only, *words):
    selection = [f"--operation={name}" for name in operations]
    return api(*tracker.started(), *selection, f"--only={only}", "--no-enrich", "--max-cases=60", *words)


@pytest.mark.parametrize("fault, operations, only, expected", FAULTS, ids=[row[0] for row in FAULTS])
def test_a_fault_is_one_finding_that_replays_until_it_is_fixed(holder, fault, operations, only, expected):
    report = run_on(Tracker(holder, fault), operations, only, "--fail-on=hint")
    (found,) = report["findings"]
    assert (found["outcome"], found.get("failing_operation"), found["input_pointer"]) == expected
    assert found["operation"] in operations and found["id"] in rows(report)[found["operation"]]["findings"]
    assert report["flaky"] == [] and not Path("foreign.log").exists()
    assert jostle("replay", found["id"]).returncode == 1
    done = jostle("replay", found["id"], "--", *Tracker(holder).command)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
@pytest.mark.parametrize("fault, operations, only, _", FAULTS[:2], ids=[row[0] for row in FAULTS[:2]])
def test_the_curl_line_makes_what_it_needs_and_holds_no_secret(holder, monkeypatch, fault, operations, only, _):
    tracker = Tracker(holder, fault, "token")
    words = "--header=Authorization: Bearer open-sesame", "--findings-dir=it's here"
    (found,) = run_on(tracker, operations, only, *words)["findings"]
    assert all("open-sesame" not in path.read_text() for path in Path("it's here").rglob("*.*"))
    secrets = {"JOSTLE_HEADER_AUTHORIZATION": "Bearer open-sesame", "no_proxy": "*"}
    with tracker.running():
        done = subprocess.run(["sh", "-ec", found["curl"]], env=os.environ | secrets, capture_output=True, check=True)
    assert json.loads(done.stdout) == {"error": "internal"} and "ZeroDivisionError" in Path("server.log").read_text()


def test_a_failure_on_the_way_to_a_state_is_not_blamed_on_the_operation_that_needs_the_state(holder):
    operations = ["PATCH /bills/{billNumber}", "POST /bills/{billNumber}/refund"]
    (found,) = run_on(Tracker(holder, "sending"), operations, "empty-string")["findings"]
    assert (found["operation"], found.get("failing_operation")) == (operations[0], None)
    assert jostle("replay", found["id"]).returncode == 1


def test_a_saved_script_cannot_leave_its_server(holder):
    (found,) = run_on(Tracker(holder, "always"), ["PUT /notes/{key}"], "zero")["findings"]
    record = Path(found["input"]).with_name("finding.json")
    record.write_text(record.read_text().replace('"target": "/v1', '"target": "@elsewhere.example/v1'))
    done = jostle("replay", found["id"])
    assert done.returncode == 2 and "is no path" in done.stderr


def test_every_format_has_a_row_for_each_operation(holder):
    report = run_on(Tracker(holder, "state"), [FINISH, "POST /audits"], "zero")
    file = write("report.json", json.dumps(report))
    shown = {name: jostle("report", file, f"--format={name}").stdout for name in ("text", "junit", "sarif", "html")}
    assert f"{FINISH}  1 finding\n" in shown["text"] and "not tested: HTTP 403" in shown["text"]
    cases = {case.get("name"): case for case in ElementTree.fromstring(shown["junit"]).iter("testcase")}
    assert [cases[name][0].tag for name in (FINISH, "POST /audits")] == ["failure", "skipped"]
    (run,) = json.loads(shown["sarif"])["runs"]
    assert run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].endswith("/input.json")
    assert "POST" not in json.dumps(run["tool"]), "a rule is shared by all operations"
    assert "POST /audits: 0 cases, not tested: HTTP 403" in shown["sarif"]
    assert f"<code>{FINISH}</code>" in shown["html"] and "not tested: HTTP 403" in shown["html"]


def test_a_table_of_jostle_toml_is_a_check_and_its_finding_can_be_accepted(holder):
    tracker = Tracker(holder, "state")
    keys = {"file": description(), "url": tracker.url, "start": shlex.join(tracker.command), "operation": [FINISH],
            "only": ["zero"], "seed": 1}
    write("jostle.toml", "[api.tracker]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()))
    (found,) = json.loads(jostle("run", "api.tracker", "--format=json").stdout)["findings"]
    assert jostle("accept", found["id"], "--reason=known").returncode == 0
    report = json.loads(jostle("run", "--format=json").stdout)
    assert report["status"] == "passed" and [each["operation"] for each in report["accepted"]] == [FINISH]


def test_shards_merge_into_one_row_for_each_operation(holder):
    for shard in 1, 2:
        report = run_on(Tracker(holder, "state"), [FINISH, "POST /audits"], "zero,minus-one", f"--shard={shard}/2")
        write(f"{shard}.json", json.dumps(report))
    merged = json.loads(jostle("report", "1.json", "2.json", "--format=json").stdout)
    assert list(rows(merged)) == [FINISH, "POST /audits"] and len(merged["findings"]) == 1
