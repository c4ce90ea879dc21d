"""`jostle run` and jostle.toml, as docs/ci.md describes them."""

import json
import os
import re
from pathlib import Path

import pytest
from conftest import jostle, write

GOOD = '[probe.good]\nfixtures = "data"\ncommand = "jq -S ."\nonly = "order"\n'
BAD = "[probe.bad]\nfixtures = ['data/a.json']\ncommand = ['jq', '-f', 'keys.jq']\nonly = ['order']\n"


@pytest.fixture(autouse=True)
def project(in_empty_folder):
    write("data/a.json", '{"x": 1, "y": 2}')
    write("keys.jq", "keys_unsorted")
    os.mkdir("below")


def run(config, *words, **options):
    write("jostle.toml", config)
    return jostle("run", *words, **options)


def report_of(result):
    assert result.returncode in (0, 1), result.stderr
    return json.loads(result.stdout)


def test_checks_are_listed_in_the_files_order_and_chosen_by_name():
    assert run(GOOD + BAD, "--list").stdout.split() == ["probe.good", "probe.bad"]
    names = [], ["good"], ["probe.good"], ["bad"], ["probe"]
    assert [jostle("run", *words).returncode for words in names] == [1, 0, 0, 1, 1]
    assert "did you mean good?" in jostle("run", "goood").stderr


def test_a_check_gives_the_id_that_its_name_gives_on_the_command_line():
    direct = jostle("probe", "data", "--name=bad", "--only=order", "--format=json", "--", "jq", "keys_unsorted")
    assert report_of(run(BAD, "--format=json"))["findings"][0]["id"] == report_of(direct)["findings"][0]["id"]


def test_run_replay_and_accept_work_from_a_folder_below():
    config = 'findings-dir = "found"\nreport = "json=one.json"\n' + BAD
    (finding,) = report_of(run(config, "--format", "json", cwd="below"))["findings"]
    assert finding["input"] == f"../found/{finding['id']}/input.json"
    assert finding["place"]["fixture"] == "../data/a.json"
    assert jostle("run", "--report", "json=two.json", cwd="below").returncode == 1
    assert Path("one.json").exists() and os.listdir("below") == ["two.json"]

    assert jostle("replay", finding["id"], cwd="below").returncode == 1
    assert jostle("replay", "--all", "--", "jq", "-f", write("below/fix.jq", "keys")[6:], cwd="below").returncode == 0
    assert jostle("accept", finding["id"], "--reason", "harmless", cwd="below").returncode == 0
    assert json.loads(Path("jostle.accepted.json").read_text())["accepted"][0]["seen_in"] == "data/a.json"
    assert jostle("run").returncode == 0

    write("keys.jq", "keys")
    assert [entry["id"] for entry in report_of(jostle("run", "--format=json"))["stale"]] == [finding["id"]]


def test_a_fuzz_check_is_accepted_at_its_places_only():
    def fuzz(*promises):
        config = '[fuzz.lax]\nfixtures = "data"\ncommand = "cat"\nonly = "remove"\n'
        return report_of(run(f"{config}must-reject = {list(promises)}\n", "--format=json"))

    (finding,) = fuzz("remove:/x")["findings"]
    assert jostle("accept", finding["id"], "--reason", "x is optional").returncode == 0
    assert fuzz("remove:/x")["status"] == "passed"
    assert [finding["input_pointer"] for finding in fuzz("remove:/x", "remove:/y")["findings"]] == ["/y"]


def test_the_command_line_replaces_a_checks_key_which_replaces_the_default():
    def seed(config, *words):
        return report_of(run(config, "--format=json", *words))["seed"]

    assert seed("seed = 5\n" + GOOD) == 5
    assert seed("seed = 5\n" + GOOD + "seed = 6\n") == 6
    assert seed("seed = 5\n" + GOOD + "seed = 6\n", "--seed", 7) == 7


def test_false_turns_a_default_off():
    deaf = '[probe.deaf]\nfixtures = "data"\ncommand = "echo 1"\nonly = "order"\n'
    assert run("no-control = true\n" + deaf).returncode == 0
    assert run("no-control = true\n" + deaf + "no-control = false\n").returncode == 2


def test_words_and_numbers_reach_the_options_unchanged():
    word = "it's $HOME | \\ \n"
    reset = ["sh", "-c", 'printf %s "$0" >word', word]
    assert run(GOOD + f"reset = {json.dumps(reset)}\ntolerance = 1e-9\ntimeout = 20.5\n").returncode == 0
    assert Path("word").read_text() == word


def test_a_star_in_fixtures_stands_for_part_of_a_name():
    for name in "p/a/package.json", "p/b/package.json", "p/b/other.json", "p/.c/package.json":
        write(name, '{"x": 1, "y": 2}')
    report = report_of(run(GOOD.replace('"data"', '"p/*/pack*.json"'), "--format=json"))
    assert [fixture["name"] for fixture in report["fixtures"]] == ["p/a/package.json", "p/b/package.json"]


def test_a_program_that_cannot_start_stops_no_other_check():
    missing = '[probe.missing]\nfixtures = "data"\ncommand = "./absent"\n'
    assert run(missing + GOOD).returncode == 2
    result = run(missing + BAD)
    assert result.returncode == 1
    assert result.stderr.startswith("jostle: missing: cannot run ./absent")


@pytest.mark.parametrize("command", ["probe", "fuzz"])
def test_every_option_is_a_key(command):
    options = re.findall(r"^  --([\w-]+)", jostle(command, "--help").stdout, re.MULTILINE)
    assert len(options) > 30
    config = "".join(f"{name} = 1\n" for name in options) + f"[{command}.a]\n"
    assert run(config, "--list").stdout == f"{command}.a\n"


@pytest.mark.parametrize(
    "text, message",
    [
        ("timout = 1", "jostle.toml:9:1: timout: unknown key; did you mean timeout?"),
        ("max_cases = 1", "did you mean max-cases?"),
        ("timeout = -1", "jostle.toml:9:1: timeout: expected"),
        ("timeout = [1]", "timeout: expected one value"),
        ("minimize = 'yes'", "minimize: expected true or false"),
        ("select = 2020-01-01", "select: expected a string"),
        ('cwd = "a\\u0000b"', "U+0000"),
        ("reset = 'a | b'", "reset: '|' needs a shell"),
        ("format = 'json'", "put it above the first check"),
        ("ignore = 'time'", "jostle.toml:5:8: bad: --ignore"),
        ("init = 'hello'", "bad: --init needs --stream"),
        ("skip = 'nubmer'", "number"),
        ("timeout = ", "jostle.toml:9:"),
        pytest.param("a." * 400_000 + "a = 1", "jostle.toml:9: more than 10000 dots", id="deep"),
        ("[checks.a]", "jostle.toml:9:2: checks: unknown table"),
        ("[probe.a.b]", "needs quotes"),
        ("[probe]\ncommand = 'cat'", "a check needs a name"),
        ("[probe.a]\ncommand = 'cat'", "a: the key fixtures is missing"),
        ("[probe.a]\nfixtures = 'data'", "a: the key command, call or url is missing"),
        ('"\\u001b[2J" = 1', "<U+001B>[2J: unknown key"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(text, message):
    result = run(GOOD.replace("jq -S .", "touch ran") + BAD + text + "\n")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert not os.path.exists("ran")


def test_a_file_that_is_missing_empty_or_newer_is_refused():
    os.mkdir(".git")
    assert "there is no jostle.toml" in jostle("run").stderr
    assert "there is no check" in run("").stderr
    assert "upgrade jostle" in run("version = 2\nnovelty = 1\n" + GOOD).stderr


def test_a_generated_fixture_keeps_its_name_from_a_folder_below():
    write("schema.json", '{"type": "object", "required": ["a"]}')
    check = '[probe.made]\nschema = "schema.json"\ncommand = "jq -S ."\nonly = "whitespace"\n'
    done = run(check, "--format=json", cwd="below")
    assert json.loads(done.stdout)["fixtures"][0]["name"] == "generated"
