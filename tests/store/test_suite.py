"""A folder of findings across runs and kills, as docs/ci.md and docs/formats.md describe it."""

import json
import os
import shutil
from pathlib import Path

import pytest
from conftest import jostle, write

# It crashes on a null in the members that the file `bugs` names.
PROGRAM = 'text=$(cat); for m in $(cat bugs); do case $text in *\\"$m\\":null*) kill -SEGV $$;; esac; done; echo 1'


def find(bug, suite="suite"):
    write("bugs", bug)
    words = "--only=set-null", "--max-cases=6", "--seed=1", "--no-control", "--findings-dir", suite
    done = jostle("fuzz", write("in.json", '{"a":1,"b":2}'), *words, "--", "sh", "-c", PROGRAM)
    assert done.returncode == (1 if bug else 0), done.stderr
    (folder,) = Path(suite).glob("[0-9a-f]*")
    return folder


def replay(bugs):
    write("bugs", bugs)
    return jostle("replay", "--all", "--findings-dir=suite")


def statuses():
    return [replay(bugs).returncode for bugs in ("a", "b", "")]


def accept(folder, *words):
    return jostle("accept", folder.name, "--reason=known", "--findings-dir=suite", *words)


def test_the_same_id_with_another_input_keeps_the_earlier_one_and_the_users_files():
    folder = find("a")
    write(folder / "notes" / "input.json", "mine")
    write(folder / "earlier" / "README", "mine")
    (folder / "ticket").symlink_to("nowhere")
    assert find("b") == find("b") == folder
    assert '"b":null' in (folder / "input.json").read_text()
    assert ['"a":null' in path.read_text() for path in folder.glob("earlier/*/input.json")] == [True]
    assert (folder / "notes/input.json").read_text() == (folder / "earlier/README").read_text() == "mine"
    assert os.readlink(folder / "ticket") == "nowhere"
    assert statuses() == [1, 1, 0]
    assert replay("a b").stdout.endswith("1 finding in suite: 1 still failing, 0 not tested\n")
    assert f"{folder.name}: fixed" not in replay("a").stdout


def test_a_link_in_place_of_an_input_is_not_written_through():
    folder = find("a")
    (folder / "input.json").rename("mine.json")
    (folder / "input.json").symlink_to("../../mine.json")
    find("b")
    assert '"a":null' in Path("mine.json").read_text() and statuses() == [1, 1, 0]


def test_accept_covers_the_newest_places_and_names_those_of_earlier_inputs():
    find("a")
    folder = find("b")
    assert "but not at  /a\n" in accept(folder).stdout
    assert statuses() == [1, 0, 0]
    assert "but not at" not in accept(folder, "--at=/a").stdout
    assert statuses() == [0, 0, 0]


def test_an_earlier_input_that_is_damaged_does_not_pass():
    find("a")
    (record,) = find("b").glob("earlier/*/finding.json")
    record.unlink()
    done = replay("")
    assert done.returncode == 2 and str(record) in done.stderr


@pytest.mark.parametrize("place", ["suite", "suite/ID", "suite/ID/earlier"])
def test_a_kill_while_files_are_prepared_leaves_the_old_finding(place):
    folder = find("a")
    scratch = Path(place.replace("ID", folder.name), ".jostle-scratch.0123456789abcdef.tmp")
    shutil.copytree(find("b", "other"), scratch)
    assert statuses() == [1, 0, 0]
    find("")
    assert not scratch.exists() and statuses() == [1, 0, 0]


@pytest.mark.parametrize("copied", [[], ["input.json"], ["finding.json"], ["input.json", "finding.json"]])
def test_a_kill_while_files_are_replaced_leaves_the_new_finding(copied):
    folder, new = find("a"), find("b", "other")
    shutil.copytree(shutil.copytree(folder, "old"), folder / "earlier" / "0123456789abcdef")
    shutil.copytree(new, folder / ".jostle-incoming")
    write(folder / "NOTES.md", "mine")
    for name in copied:
        shutil.copy(new / name, folder)
    assert statuses() == [1, 1, 0]
    assert "at          /b\n" in accept(folder).stdout
    find("")
    assert set(os.listdir(folder)) == {*os.listdir(new), "NOTES.md", "earlier"}
    assert all((folder / path.name).read_bytes() == path.read_bytes() for path in new.iterdir())
    assert json.loads((folder / "finding.json").read_text())["finding"]["input_pointer"] == "/b"
