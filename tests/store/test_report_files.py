"""A report replaces no input, and outlasts no later run, as docs/reports.md describes it."""

import json
import os
import signal
from pathlib import Path

import pytest
from conftest import jostle, write

DOCUMENT = '{"a": 1, "b": "c"}'
FORMATS = "text", "json", "junit", "sarif", "html"
FILES = [f"--report={name}=out/{name}" for name in FORMATS]
CHECK = '[probe.one]\nfixtures = "in"\ncommand = "cat"\nonly = "order"\n'
CONFIG = "report = [\n" + "".join(f'  "{name}=out/{name}",  # it\'s = {name}\n' for name in FORMATS) + "]\n" + CHECK
PROBE = "probe", "in", "--only=order"
CAT = "--", "cat"


@pytest.fixture(autouse=True)
def project(in_empty_folder):
    os.mkdir(".git")
    write("in/a.json", DOCUMENT)


def passes(*words):
    assert jostle(*words).returncode == 0
    assert sorted(os.listdir("out")) == sorted(FORMATS)


def refused(done, *kept):
    assert done.returncode == 2 and "would overwrite" in done.stderr, done.stderr
    assert [Path(path).read_text() for path in kept] == [DOCUMENT] * len(kept)


@pytest.mark.parametrize("command", ["probe", "fuzz"])
@pytest.mark.parametrize(
    "fixture, report",
    [
        ("in/a.json", "./in/a.json"),
        ("in/a.json", "absent/../in/a.json"),
        ("in/a.json", "link"),
        ("link", "in/a.json"),
        ("in", "in/a.json"),
        (".", "link"),
        ("links", "in/a.json"),
        ("-", "in/a.json"),
    ],
)
def test_no_report_is_written_over_a_fixture(command, fixture, report):
    write("in/b.json", DOCUMENT)
    os.symlink("in/a.json", "link")
    os.mkdir("links")
    os.symlink("../in/a.json", "links/b.json")
    with open("in/a.json") as stdin:
        refused(jostle(command, fixture, f"--report=html={report}", *CAT, stdin=stdin), "in/a.json")


@pytest.mark.parametrize("fixture", ["-", "/dev/stdin"])
@pytest.mark.parametrize("report", ["in/a.json", "no-extension"])
def test_no_report_is_written_over_what_may_have_been_piped(fixture, report):
    refused(jostle("fuzz", fixture, f"--report=json={write(report, DOCUMENT)}", *CAT, input=DOCUMENT), report)


def test_a_piped_fixture_replaces_its_earlier_reports():
    for _ in range(2):
        assert jostle("probe", "-", "--only=order", *FILES, *CAT, input=DOCUMENT).returncode == 0


@pytest.mark.parametrize("fixtures", ["in", "in/a.json", "i*/*.json"])
def test_run_spares_the_fixtures_of_every_check_from_any_folder(fixtures):
    other = CHECK.replace("one", "two").replace('"in"', '"other.json"')
    write("other.json", DOCUMENT)
    write("jostle.toml", 'report = "json=in/a.json"\n' + CHECK.replace('"in"', f'"{fixtures}"') + other)
    refused(jostle("run"), "in/a.json")
    refused(jostle("run", "two", "--report=json=a.json", cwd="in"), "in/a.json")


@pytest.mark.parametrize("name", ["init", "jostle.toml", "jostle.accepted.json"])
def test_no_report_is_written_over_settings(name):
    write("init", DOCUMENT)
    refused(jostle(*PROBE, "--stream=lines", "--init=init", f"--report=json={write(name, DOCUMENT)}", *CAT), name)


def test_no_report_is_written_over_a_saved_input():
    assert jostle(*PROBE, "--output=text", *CAT).returncode == 1
    (baseline,) = Path(".jostle").glob("*/baseline.json")
    refused(jostle(*PROBE, f"--report=json={baseline}", *CAT), baseline)


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("fixtures", ["in", "in/*.json"])
def test_an_earlier_report_among_the_fixtures_is_replaced(format_, fixtures):
    write("jostle.toml", f'report = "{format_}=in/report.json"\n' + CHECK.replace('"in"', f'"{fixtures}"'))
    for _ in range(2):
        done = jostle("run", cwd="in")
        assert done.returncode == 0 and done.stdout.startswith("a.json: "), done.stderr


def test_a_report_that_is_named_as_a_fixture_is_one():
    passes(*PROBE, *FILES, *CAT)
    before = Path("out/json").read_text()
    for words in [], ["--nonsense"]:
        assert jostle("probe", "out/json", *words, *FILES, *CAT).returncode == 2
        assert os.listdir("out") == ["json"] and Path("out/json").read_text() == before


@pytest.mark.parametrize(
    "words",
    [
        [*PROBE, "--nonsense", *FILES, *CAT],
        [*PROBE, "--timeout=soon", *FILES, *CAT],
        [*PROBE, *FILES, "--only=nonsense", *CAT],
        [*PROBE, *FILES, "--jobs"],
        [*PROBE, "--report=pdf=a", *" ".join(FILES).replace("--report=", "--report ").split(), *CAT],
        [*PROBE, *FILES],
        ["fuzz", "in", "--shard=1/2", *FILES, *CAT],
        ["fuzz", *FILES, *CAT],
        ["prob", "in", *FILES, *CAT],
        ["run", *FILES],
        ["report", "in/a.json", *FILES],
        ["report", "absent.json", *FILES],
        ["report", "-", *FILES],
        ["report", *FILES],
    ],
)
def test_a_run_that_cannot_start_leaves_no_old_report(words):
    passes(*PROBE, *FILES, *CAT)
    assert (jostle(*words, input="").returncode, os.listdir("out")) == (2, [])


@pytest.mark.parametrize(
    "config, words",
    [
        ("timeout = \n" + CONFIG, []),
        (CONFIG + "[[", []),
        (CONFIG + "timout = 1", []),
        (CONFIG + "timeout = -1", []),
        ("version = 2\n" + CONFIG, []),
        (CONFIG, ["nonsense"]),
        (CONFIG, ["--jobs=0"]),
    ],
)
def test_a_broken_project_leaves_no_old_report(config, words):
    write("jostle.toml", CONFIG)
    passes("run")
    write("jostle.toml", config)
    assert (jostle("run", *words, cwd="in").returncode, os.listdir("out")) == (2, [])


@pytest.mark.parametrize("damage", [lambda: write("jostle.accepted.json", "{"), lambda: os.remove("in/a.json")])
def test_a_run_that_reads_a_broken_file_reports_that(damage):
    passes(*PROBE, *FILES, *CAT)
    damage()
    assert jostle(*PROBE, *FILES, *CAT).returncode == 2
    assert json.loads(Path("out/json").read_text())["status"] == "not-tested"


def test_a_killed_run_leaves_no_old_report():
    passes("fuzz", "in", "--max-cases=2", *FILES, *CAT)
    done = jostle(*PROBE, *FILES, "--", "sh", "-c", 'kill -KILL $(cat "$0"); sleep 60', "pid", "out/json",
                  preexec_fn=lambda: write("pid", str(os.getpid())))
    assert (done.returncode, os.listdir("out")) == (-signal.SIGKILL, [])


def test_what_runs_nothing_or_reports_elsewhere_removes_nothing():
    write("jostle.toml", CONFIG)
    passes("run")
    for words in ["run", "--list"], ["run", "--help"], ["probe", *FILES, "-h"], ["run", "--report=json=other"]:
        passes(*words)


def test_a_run_that_cannot_start_removes_only_reports():
    os.mkfifo("pipe")
    jostle(*PROBE, "--report=json=log", *CAT)
    files = "--report=json=in/a.json", "--report=text=pipe", "--report=html=/dev/stdout"
    assert jostle("probe", "in", "--nonsense", *files, *CAT).returncode == 2
    assert os.system("jostle probe --report json=/dev/stdout >>log") != 0
    assert Path("in/a.json").read_text() == DOCUMENT and Path("pipe").is_fifo() and Path("log").exists()


def test_a_link_to_a_report_stays_a_link():
    os.symlink("../real.json", "in/link.json")
    for _ in range(2):
        assert jostle(*PROBE, "--report=json=in/link.json", *CAT).returncode == 0
        assert Path("in/link.json").is_symlink() and json.loads(Path("real.json").read_text())["status"] == "passed"
    jostle(*PROBE, "--report=json=in/link.json")
    assert not Path("real.json").exists()


def shards(*words):
    for index in 1, 2:
        assert jostle("probe", *words, f"--shard={index}/2", f"--report=json={index}.json", *CAT).returncode == 0
    return "1.json", "2.json"


@pytest.mark.parametrize(
    "words",
    [["1.json"], ["1.json", "absent"], ["1.json", "--nonsense"], ["-"], ["-", "absent"], ["-", "--nonsense"]],
)
@pytest.mark.parametrize("is_piped", [False, True])
def test_report_keeps_its_input_when_it_fails(words, is_piped):
    before = Path(shards("in", "--only=order")[0]).read_text()
    with open("1.json") as file:
        done = jostle("report", *words, "--report=json=1.json", **({"input": before} if is_piped else {"stdin": file}))
    assert (done.returncode, Path("1.json").read_text()) == (2, before)


def test_report_replaces_an_input_only_with_json():
    files = shards("in", "--only=order")
    refused(jostle("report", *files, "--report=html=1.json"))
    assert jostle("report", *files, "--report=json=1.json").returncode == 0
    assert json.loads(Path("1.json").read_text())["shard"] == [1, 1]


def test_shards_that_together_ran_no_case_of_a_fixture_do_not_pass():
    words = "in", write("text.json", '["a"]'), "--only=number", "--no-enrich"
    for index in 1, 2:
        jostle("probe", *words, f"--shard={index}/2", f"--report=json={index}.json", *CAT)
    done = jostle("report", "1.json", "2.json")
    assert done.returncode == 2 and "text.json: none of the chosen spellings changes it" in done.stderr
    assert "a.json" not in done.stderr
    done = jostle("report", *shards("in", "--only=number", "--max-time=1e-9"))
    assert done.returncode == 2 and "not tested: no shard ran a case" in done.stderr


def test_one_shard_may_have_no_case():
    files = shards("in", "--only=number", "--max-cases=1")
    assert json.loads(Path("2.json").read_text())["fixtures"][0]["cases"] == 0
    assert jostle("report", *files).returncode == 0


def test_a_whole_report_without_a_case_does_not_pass():
    report = json.loads(jostle(*PROBE, "--format=json", *CAT).stdout)
    report["fixtures"][0]["cases"] = 0
    done = jostle("report", "-", input=json.dumps(report))
    assert done.returncode == 2 and "in/a.json: not tested" in done.stderr


@pytest.mark.parametrize("command, name", [("mutate", "in/000002.json"), ("respell", "in/javascript.json")])
def test_out_does_not_replace_the_input(command, name):
    refused(jostle(command, write(name, DOCUMENT), "--out=in"), name)
    with open(name) as stdin:
        refused(jostle(command, "-", "--out=in", stdin=stdin), name)


def test_a_servers_log_is_not_replaced(holder):
    url, log = f"http://127.0.0.1:{holder.getsockname()[1]}/", write("server.log", DOCUMENT)
    write("jostle.toml", f'report = "json={log}"\n[probe.one]\nfixtures = "in"\nurl = "{url}"\nlog = "{log}"\n')
    for words in [*PROBE, f"--url={url}", f"--log={log}", f"--report=json={log}"], ["run"]:
        done = jostle(*words)
        refused(done, log)
        assert "the --log file" in done.stderr
