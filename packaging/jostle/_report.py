"""What probe() and fuzz() return."""

from __future__ import annotations

import dataclasses
import json
import re
from pathlib import Path
from typing import Any

from ._command import error_of, run

_FIXTURE = "fixture"  # The name of one that is no file.


@dataclasses.dataclass(frozen=True)
class Finding:
    """One cause of failure, confirmed and shrunk. The fields are those of the JSON report, with bytes for paths."""

    id: str
    outcome: str
    rarity: str | None
    input_pointer: str | None
    output_pointer: str | None
    baseline: bytes  # The function behaves on this,
    input: bytes  # and not on this,
    before: tuple[bytes, ...]  # once it has been given these.


class Report(str):
    """The text that the command would print. It is a string because pytest cuts any other message short."""

    passed: bool  # It was tested, and no finding fails the run.
    findings: list[Finding]
    hints: list[Finding]
    json: dict[str, Any]  # As `--format json` prints it.

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<jostle.Report: {self.json['status']}>"


def read_report(text: bytes) -> Report:
    """From a JSON report whose saved findings are about to be removed. So it names none of them, and no replay."""
    data = json.loads(text)
    findings, hints = ([_read_finding(finding) for finding in data[name]] for name in ("findings", "hints"))
    for finding in data["findings"] + data["hints"] + data["flaky"]:
        finding.update(baseline=None, input=None, before=finding["before"] and [None] * len(finding["before"]))
    data = json.loads(json.dumps(data), object_hook=_rename_stdin)
    shown = run(["report", "-", "--color=never"], json.dumps(data).encode())
    if shown.returncode not in (0, 1) and data["status"] in ("passed", "failed"):
        raise error_of(shown)
    report = Report((shown.stderr + shown.stdout).decode(errors="replace").replace("\r\n", "\n").strip())
    report.passed, report.findings, report.hints, report.json = data["status"] == "passed", findings, hints, data
    return report


def _rename_stdin(members: dict[str, Any]) -> dict[str, Any]:
    for name in "name", "fixture", "problem", "problem_without_values":
        if isinstance(members.get(name), str):
            members[name] = re.sub(r"^stdin(?=:|$)", _FIXTURE, members[name])
    return members


def _read_finding(members: dict[str, Any]) -> Finding:
    return Finding(members["id"], members["outcome"], members["rarity"], members["input_pointer"],
                   members["output_pointer"], Path(members["baseline"]).read_bytes(),
                   Path(members["input"]).read_bytes(),
                   tuple(Path(path).read_bytes() for path in members["before"] or ()))
