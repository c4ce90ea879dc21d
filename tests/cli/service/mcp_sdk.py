"""`jostle mcp` on servers of the official SDK, which `make test-mcp` installs in the folder NODE_PATH."""

import json
import os
from pathlib import Path

import pytest
from conftest import jostle

SERVER = Path(__file__).with_name("sdk_server.cjs")


def report_of(*words):
    result = jostle("mcp", "--seed=1", "--max-cases=1500", "--format=json", *words)
    assert result.returncode in (0, 1), result.stderr
    report = json.loads(result.stdout)
    assert not [row for row in report["fixtures"] if row["problem"]]
    return report


@pytest.mark.parametrize("zod", ["zod", "zod/v3"])
def test_faults_are_found_and_a_fixed_server_is_not_blamed(zod, monkeypatch):
    monkeypatch.setenv("ZOD", zod)
    report = report_of("--", "node", SERVER)
    assert [(each["operation"], each["outcome"]) for each in report["findings"]] == [("add_task", "crashed")] * 2
    assert ("initials", "suspect") in [(each["operation"], each["outcome"]) for each in report["hints"]]
    assert jostle("replay", "--all").returncode == 1
    assert jostle("replay", "--all", "--", "node", SERVER, "--fixed").returncode == 0
    fixed = report_of("--", "node", SERVER, "--fixed")
    assert (fixed["findings"], fixed["flaky"]) == ([], [])


def test_each_harmless_tool_of_the_memory_server_is_tested(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMORY_FILE_PATH", str(tmp_path / "memory.jsonl"))
    report = report_of("--", "node", Path(os.environ["NODE_PATH"], "@modelcontextprotocol/server-memory/dist/index.js"))
    assert {row["name"] for row in report["fixtures"]} == {
        "create_entities", "create_relations", "add_observations", "read_graph", "search_nodes", "open_nodes"}
    assert (report["findings"], report["flaky"]) == ([], [])
