"""`jostle api` finds a working request for each operation, and sends only what is safe."""

import json
import socket
from pathlib import Path

import pytest
from conftest import jostle, write
from tracker import FINISH, Tracker, api, description, requests, rows

FEW = "--only=zero,minus-one,empty-string,add-member"
NEVER_WORKS = {
    "PATCH /labels/{id}": "HTTP 404, and no operation makes its {id}",
    "PUT /settings": "it may change what jostle has not made, so it is left out unless --operation names it",
    "POST /admin/reset": "it may change what jostle has not made",
    "POST /audits": "HTTP 403: the credentials do not allow it",
    "POST /uploads": "its body is multipart/form-data, and not JSON",
}


def test_each_operation_gets_a_working_request_or_a_reason_and_nothing_foreign_is_changed(holder):
    with Tracker(holder).running() as url:
        report = api(*url, "--max-cases=1500")
    assert (report["status"], report["findings"], report["hints"], report["flaky"]) == ("passed", [], [], [])
    problems = {name: row["problem_without_values"] for name, row in rows(report).items() if row["problem"]}
    assert problems == {name: f"{name}: {reason}" for name, reason in NEVER_WORKS.items()}
    assert all(row["tally"]["accepted"] > 0 for name, row in rows(report).items() if name not in NEVER_WORKS)
    assert sum(row["cases"] for row in report["fixtures"] if row["cases"] > 1) <= 1500
    assert not Path("foreign.log").exists()
    assert not any(line.endswith(("/settings", "/reset", "/uploads")) for line in requests())


def test_what_has_no_id_is_changed_only_if_it_is_named_in_full(holder):
    with Tracker(holder).running() as url:
        assert jostle("api", description(), *url, "--operation=PUT /sett*", FEW).returncode == 2
        assert not any(line.startswith("PUT") for line in requests())
        report = api(*url, "--operation=PUT /settings", "--operation=POST /admin/reset", FEW)
    assert rows(report)["PUT /settings"]["tally"]["accepted"] > 0
    assert not any(line.endswith("/reset") for line in requests())


def test_a_mutated_id_or_name_never_reaches_what_was_there_before(holder):
    with Tracker(holder).running() as url:
        report = api(*url, "--operation=POST /projects", "--operation=POST /tags", "--operation=DELETE *",
                     "--skip=deep-arrays", "--max-cases=900", "--words", write("words.txt", "urgent alice id"))
    assert rows(report)["POST /projects"]["skipped"] > 0
    assert any(line.startswith("DELETE /v1/tags/") for line in requests())
    assert not Path("foreign.log").exists()


def test_a_recording_is_not_replayed_on_the_resources_that_it_names(holder):
    tracker = Tracker(holder)
    commands = """
        curl https://tracker.example/v1/users -H 'Authorization: Bearer recorded-secret' \\
          --json '{"username":"eve","email":"e"}'
        curl -X PATCH https://tracker.example/v1/users/1 --json '{"bio":"hello"}'
        curl -X DELETE https://tracker.example/v1/users/2
        curl -X PATCH https://tracker.example/v1/labels/3 --json '{"name":"feature"}'
    """
    with tracker.running():
        report = api("--url", tracker.url + "/v1", FEW, file=write("requests.txt", commands))
    assert [bool(row["problem"]) for row in report["fixtures"]] == [False, False, False, True]
    assert not Path("foreign.log").exists()


def har(*exchanges):
    """Each is an operation, its body or None, the status and the reply."""
    def content(value):
        return {"mimeType": "application/json", "text": json.dumps(value)}

    entries = [{"request": {"method": name.split()[0], "url": "https://tracker.example/v1" + name.split()[1],
                            **({} if body is None else {"postData": content(body)})},
                "response": {"status": status, "content": content(reply)}} for name, body, status, reply in exchanges]
    return write("traffic.har", json.dumps({"log": {"entries": entries}}))


def test_a_value_that_each_reply_repeats_is_not_taken_for_the_runs_own(holder):
    file = har(("POST /calls", {}, 201, {"id": 9, "clerk": "clerk_000001"}),
               ("DELETE /clerks/clerk_000001", None, 200, {}))
    report = api(*Tracker(holder).started(), FEW, file=file)
    assert [bool(row["problem"]) for row in report["fixtures"]] == [False, True]
    assert not Path("foreign.log").exists()


def test_a_recording_shows_what_an_action_makes(holder):
    file = har(("POST /bills", {"order": "PO-0001"}, 201, {"data": {"billNumber": "B12345"}}),
               ("POST /bills/B12345/dispute", None, 201, {"id": 1}), ("PATCH /claims/1", {"reason": "late"}, 200, {}))
    report = api(*Tracker(holder).started(), FEW, "--header=X-Branch-Id: 1", file=file)
    assert [row["problem"] for row in report["fixtures"]] == [None] * 3
    assert not Path("foreign.log").exists()


def test_an_operation_whose_id_cannot_be_made_names_the_one_that_would_make_it(holder):
    words = "--operation=PUT /bills*", "--operation=POST /tags", "--header=X-Branch-Id: 9", FEW
    problem = rows(api(*Tracker(holder).started(), *words))["PUT /bills/{billNumber}"]["problem"]
    assert "its {billNumber} would come from POST /bills, which is not tested" in problem


def test_a_host_that_the_file_names_is_not_contacted(holder):
    with socket.create_server(("127.0.0.1", 0)) as named:
        file = description(f"http://127.0.0.1:{named.getsockname()[1]}")
        assert api(*Tracker(holder).started(), "--operation=POST /tags", FEW, file=file)["status"] == "passed"
        assert "give --url" in jostle("api", file).stderr
        named.setblocking(False)
        with pytest.raises(BlockingIOError):
            named.accept()


def test_a_selected_operation_brings_only_what_it_needs_and_a_skipped_one_is_never_sent(holder):
    with Tracker(holder).running() as url:
        assert list(rows(api(*url, f"--operation={FINISH}", FEW))) == [FINISH]
        writes = {line.split()[0] + " " + line.rsplit("/", 1)[1] for line in requests() if not line.startswith("GET")}
        assert writes == {"POST users", "POST projects", "POST tasks", "POST start", "POST finish"}
        Path("requests.log").unlink()
        report = api(*url, "--operation=POST /*s", "--skip-operation=* /users*", FEW)
    assert not any("/users" in line for line in requests())
    assert "HTTP 422" in rows(report)["POST /projects"]["problem"]


def test_list_sends_nothing(holder):
    with Tracker(holder).running() as url:
        done = jostle("api", description(), *url, "--list", "--operation=* /notes/*", "--operation=POST /uploads")
    assert done.stdout.splitlines() == ["PUT /notes/{key}", "GET /notes/{key}  (no body)",
                                        "POST /uploads  (not tested: its body is multipart/form-data, and not JSON)"]
    assert not Path("requests.log").exists()


def test_a_run_in_which_no_body_is_accepted_is_not_tested_and_names_the_credentials(holder, monkeypatch):
    monkeypatch.setenv("TOKEN", "open-sesame")
    words = "--operation=POST /users", "--operation=POST /tags", FEW
    with Tracker(holder, "token").running() as url:
        done = jostle("api", description(), *url, *words)
        assert done.returncode == 2 and "POST /users: HTTP 401: the credentials are missing or wrong" in done.stderr
        assert len(requests()) < 10
        assert api(*url, *words, "--header=Authorization: Bearer ${TOKEN}")["status"] == "passed"


def test_a_limit_on_the_size_of_a_body_is_no_finding(holder):
    report = api(*Tracker(holder, "limit").started(), "--operation=PUT /notes/{key}", "--only=padding-last,two-writes")
    assert (report["status"], report["findings"]) == ("passed", [])
    assert any("HTTP 413" in note for note in report["notes"]) and not list(Path().glob(".jostle/*/finding.json"))


def test_rate_spaces_all_requests(holder):
    with Tracker(holder).running() as url:
        api(*url, "--operation=PUT /notes/{key}", "--only=empty-string", "--rate=40", "--jobs=2")
    times = [float(line.split()[0]) for line in Path("requests.log").read_text().splitlines()]
    # A slow machine only makes the time longer, apart from the delay of the first request.
    assert len(times) > 20 and times[-1] - times[0] > (len(times) - 1) / 40 / 2


def test_a_base_path_that_the_server_lacks_is_left_out(holder):
    document = json.loads(Path(description("https://tracker.example/proxy")).read_text())
    document["paths"] = {"/v1/tags": document["paths"]["/tags"]}
    assert api(*Tracker(holder).started(), FEW, file=write("other.json", json.dumps(document)))["status"] == "passed"


@pytest.mark.parametrize("words, message", [
    (["--operation=POST /user"], "matches no operation; did you mean 'POST /users'?"),
    (["--operation=GET *"], "no selected operation has a JSON body"),
    (["--skip-operation=*"], "--skip-operation leaves no operation"),
    (["--only=zeroo"], "zeroo is neither a spelling nor a mutagen"),
    (["--rate=0"], "expected a number of requests a second"),
    ([], "start the server, or let --start do it"),
])
def test_a_mistake_is_named(holder, words, message):
    done = jostle("api", description(), "--url", Tracker(holder).url, *words)
    assert done.returncode == 2 and message in done.stderr, done.stderr
