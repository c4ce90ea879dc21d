"""--fail-on and hints, in every format and in saved findings."""

import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import jostle, write
from made_up import as_json, finding, hint, report, shown
from subjects import probe_bill


def mixed():
    return report(findings=[finding("b", "extreme"), finding("a", "unusual")], hints=[hint("c")], flaky=[flaky()])


def flaky():
    return finding("d", None, family=None, reproduced=[1, 9])


@pytest.mark.parametrize(
    "level, status, headings, failures, sarif, github, headline",
    [
        ("everyday", 0, "NOTE NOTE HINT", 0, "warning warning note", 0, "No everyday findings"),
        ("unusual", 1, "FAIL NOTE HINT", 1, "error warning note", 1, "1 finding"),
        ("extreme", 1, "FAIL FAIL HINT", 1, "error error note", 2, "2 findings"),
        ("hint", 1, "FAIL FAIL FAIL", 3, "error error error error", 4, "3 findings"),
    ],
)
def test_only_what_is_within_the_level_reads_as_a_failure(
    level, status, headings, failures, sarif, github, headline, monkeypatch
):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    files = [f"--report={name}=out.{name}" for name in ("junit", "sarif", "html", "json")]
    done = jostle("report", mixed(), "--fail-on", level, *files)
    assert done.returncode == status == jostle("report", "out.json").returncode
    assert re.findall(r"^(FAIL|NOTE|HINT) ", done.stdout, re.M) == headings.split()
    assert headline.lower() + ", " in done.stdout.splitlines()[-1]
    assert done.stdout.count("::error ") == github
    assert ElementTree.parse("out.junit").getroot().get("failures") == str(failures)
    results = json.loads(Path("out.sarif").read_text())["runs"][0]["results"]
    assert [result["level"] for result in results] == sarif.split()
    assert ElementTree.parse("out.html").findtext(".//h1") == headline


def test_a_hint_that_became_a_finding_is_a_hint_again_at_another_level():
    write("strict.json", shown(mixed(), "--fail-on=hint", "--format=json"))
    assert as_json("strict.json")["hints"] == []
    assert as_json("strict.json", "--fail-on=extreme") == as_json(mixed())


def test_a_flaky_failure_alone_fails_only_at_the_level_hint():
    name = report(flaky=[flaky()])
    assert jostle("report", name).returncode == 0
    done = jostle("report", name, "--fail-on=hint", "--format=html")
    assert (done.returncode, "<h1>1 flaky failure</h1>" in done.stdout) == (1, True)


def test_a_hint_names_its_rule():
    altered = hint("a", difference={"place": "/id", "before": "9007199254740993", "after": "9007199254740992"})
    text = shown(report(hints=[altered, hint("b", "lenient", "--must-reject malformed")]))
    assert "came back   /id   9007199254740993 -> 9007199254740992" in text and "add --keeps /a\n" in text
    assert "HINT bbbbbbbb  malformed text is accepted" in text and text.endswith("no findings, 2 hints\n")
    assert "add --fail-on hint; no --timeout" in shown(report(hints=[hint("c", "slow", "--fail-on hint")]))


def test_the_level_is_an_option_and_a_key_that_the_command_line_replaces():
    write("order.json", "[1]")
    write("jostle.toml", 'fail-on = "unusual"\n[probe.a]\nfixtures = "order.json"\ncommand = "jq ."\nonly = "order"')
    for words, level in ((), "unusual"), (("--fail-on=hint",), "hint"):
        assert json.loads(jostle("run", "--format=json", *words).stdout)["fail_on"] == level
    done = jostle("fuzz", "order.json", "--fail-on=often", "--", "cat")
    assert (done.returncode, "--fail-on: expected everyday, " in done.stderr) == (2, True)


def saved_with(**members):
    """The id of a real saved finding, which is given these members."""
    probe_bill(bugs=["float"])
    (path,) = Path(".jostle").glob("*/finding.json")
    record = json.loads(path.read_text())
    record["finding"] |= members
    path.write_text(json.dumps(record))
    return path.parent.name


def test_a_saved_hint_is_replayed_only_by_its_id():
    id_ = saved_with(is_hint=True)
    done = jostle("replay", "--all")
    assert done.returncode == 0
    assert done.stdout == "0 findings in .jostle: 0 still failing, 0 not tested; passed over 1 hint\n"
    done = jostle("replay", id_)
    assert (done.returncode, f"HINT {id_}" in done.stdout) == (1, True)
    assert jostle("accept", id_, "--reason=known").returncode == jostle("replay", id_).returncode == 0


@pytest.mark.parametrize("words, places", [((), ["/b"]), (("--at=/**",), ["/**"])])
def test_accepting_a_finding_accepts_its_symptoms(words, places):
    id_ = saved_with(symptoms=[{"id": "abcdef01", "family": "string", "outcome": "rejected", "shapes": ["/b"]}])
    assert jostle("accept", id_, "--reason=known", *words).returncode == 0
    entries = {entry["id"]: entry for entry in json.loads(Path("jostle.accepted.json").read_text())["accepted"]}
    assert set(entries) == {id_, "abcdef01"}
    assert [entries["abcdef01"][name] for name in ("places", "outcome", "reason")] == [places, "rejected", "known"]


MISREADS = """
import json, sys
text = sys.stdin.read()
count = json.loads(text)["count"]
if "e" in text.lower() and "exponent" in sys.argv:
    count = 1
if "." in text and "e" not in text.lower():
    sys.exit(1)
print(int(count))
"""


def test_a_finding_is_not_fixed_while_its_symptom_fails():
    program = [sys.executable, "-SI", write("misreads.py", MISREADS)]
    fixture = write("count.json", '{"count": 1000}')
    done = jostle("probe", fixture, "--only=exponent,point-zero", "--format=json", "--", *program, "exponent")
    (joined,) = json.loads(done.stdout)["findings"]
    (symptom,) = joined["symptoms"]
    assert (joined["outcome"], symptom["outcome"]) == ("changed", "rejected")
    done = jostle("replay", joined["id"], "--", *program)
    assert (done.returncode, f"{joined['id']}: fixed" in done.stdout) == (1, False)
    assert f"FAIL {symptom['id']}" in done.stdout
    assert "1 still failing" in jostle("replay", "--all", "--", *program).stdout
