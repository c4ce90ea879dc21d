"""The curl line of a finding sends what jostle sent, and holds no secret."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import jostle, write
from servers import FUZZ, Shop, report_of

LOGS = """
names = "Authorization", "X-Key", "Content-Type", "X-Empty"
seen_now = [request.command, request.path, text.decode(), *map(request.headers.get, names)]
if zero:
    status = 500
    open("failed", "w").write(json.dumps(seen_now))
"""


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_line_repeats_the_request_with_variables_for_its_secrets(holder, monkeypatch):
    monkeypatch.setenv("TOKEN", "first-secret")
    headers = "Authorization: Bearer ${TOKEN}", "X-Key: second-secret", "Content-Type: application/x+json", "X-Empty:"
    with Shop(holder, LOGS).running() as (_, url):
        words = "--method=PUT", "--findings-dir=it's here", *(f"--header={header}" for header in headers)
        (found,) = report_of(*FUZZ, "--url", url + "?a[]=$(b)!&api_key=third-secret", *words)["findings"]
        assert "-secret" not in found["curl"]
        Path("failed").unlink()
        secrets = {"JOSTLE_HEADER_X_KEY": "second-secret", "JOSTLE_QUERY_API_KEY": "third-secret", "no_proxy": "*"}
        subprocess.run(["sh", "-c", found["curl"]], env=os.environ | secrets, capture_output=True, check=True)
    request = "PUT", "/orders?a[]=$(b)!&api_key=third-secret", Path(found["input"]).read_text()
    values = "Bearer first-secret", "second-secret", "application/x+json", ""
    assert json.loads(Path("failed").read_text()) == [*request, *values]


def test_the_line_follows_a_finding_that_was_moved(holder):
    report = report_of(*FUZZ, *Shop(holder, "status = 500 if zero else 200").started())
    write("node/report.json", json.dumps(report))
    shutil.move(".jostle", "node")
    path = f"node/{report['findings'][0]['input']}"
    assert f" --data-binary @{path}\n" in jostle("report", "node/report.json").stdout
