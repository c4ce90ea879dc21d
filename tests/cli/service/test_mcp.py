"""`jostle mcp`, on a server whose tools each test chooses."""

import json
import sys
from pathlib import Path

import pytest
from conftest import jostle, write

SERVER = [sys.executable, "-S", str(Path(__file__).with_name("tool_server.py"))]


def report_of(tools, *options):
    result = jostle("mcp", "--seed=1", "--max-cases=300", "--format=json", *options, "--", *SERVER, *tools.split())
    return result.returncode, json.loads(result.stdout)


def outcomes(report):
    return sorted((finding["operation"], finding["outcome"]) for finding in report["findings"])


def called():
    return set(Path("calls").read_text(encoding="utf-8").split())


def test_the_list_has_every_page_and_calls_nothing():
    result = jostle("mcp", "--list", "--", *SERVER, "measure", "erase", "browse")
    assert result.stdout.splitlines() == ["measure  -                        tested",
                                          "erase    destructive, idempotent  left out unless --operation names it",
                                          "browse   read-only, open-world    left out unless --operation names it"]
    assert called() == set()


def test_a_correct_server_passes_and_its_dangerous_tools_are_never_called():
    status, report = report_of("measure make_box pick erase browse", "--operation=*")
    assert (status, report["findings"], report["flaky"]) == (0, [], [])
    assert [(row["name"], row["problem"]) for row in report["fixtures"]] == [
        ("measure", None), ("make_box", None), ("pick", None)]
    assert called() == {"measure", "make_box", "pick"}
    assert any(note.endswith("in full: erase, browse") for note in report["notes"])


def test_a_dangerous_tool_is_tested_only_by_its_name():
    result = jostle("mcp", "--operation=era*", "--", *SERVER, "measure", "erase")
    assert (result.returncode, called()) == (2, set())
    assert report_of("measure erase", "--operation=erase")[0] == 0
    assert called() == {"erase"}


def test_a_tool_that_is_named_for_a_change_gets_a_made_up_id_only_by_its_name():
    status, report = report_of("measure remove_row")
    assert (status, called()) == (0, {"measure"})
    assert "it may change what jostle has not made" in report["fixtures"][1]["problem"]
    report_of("measure remove_row", "--operation=remove_row")
    assert "remove_row" in called()


def test_both_schemas_are_held_to_and_a_replay_reads_them_anew():
    _, report = report_of("miscount lenient")
    assert outcomes(report) == [("lenient", "not-rejected"), ("miscount", "invalid-output")]
    for finding in report["findings"]:
        assert jostle("replay", finding["id"]).returncode == 1
        repaired = jostle("replay", finding["id"], "--", *SERVER, "miscount", "lenient", "no-limit")
        assert repaired.returncode == (0 if finding["operation"] == "lenient" else 1), repaired.stdout + repaired.stderr


def test_a_tool_gets_the_id_that_another_makes_also_in_a_replay():
    status, report = report_of("fill_box make_box")
    assert (status, outcomes(report)) == (1, [("fill_box", "crashed")])
    assert jostle("replay", report["findings"][0]["id"]).returncode == 1


def test_a_tool_that_accepts_nothing_is_not_tested():
    status, report = report_of("measure refuse broken")
    problems = {row["name"]: row["problem"] for row in report["fixtures"]}
    assert status == 0 and "not today" in problems["refuse"] and "#/type: expected" in problems["broken"]
    assert report_of("refuse")[0] == 2


def test_a_tool_that_always_ends_the_server_is_a_finding():
    assert outcomes(report_of("quit measure")[1]) == [("quit", "crashed")]


def test_a_check_in_the_config_runs():
    write("jostle.toml", f"[mcp.boxes]\ncommand = {json.dumps([*SERVER, 'miscount', 'erase', 'measure'])}\n"
                         "skip-operation = ['measure']\nmax-cases = 200\nseed = 1\n")
    assert (jostle("run", "mcp.boxes").returncode, called()) == (1, {"miscount"})


@pytest.mark.parametrize("command, message", [
    ([], "put the server's command after --"),
    (["sh", "-c", "echo no config >&2; exit 4"], "ended before it answered MCP's initialize: exit 4: no config"),
    ([*SERVER, "measure", "endless"], "list of tools does not end"),
    ([*SERVER, "measure", "measure"], "lists the tool measure twice"),
])
def test_what_is_no_usable_server_is_refused(command, message):
    result = jostle("mcp", "--", *command)
    assert result.returncode == 2 and message in result.stderr, result.stderr
