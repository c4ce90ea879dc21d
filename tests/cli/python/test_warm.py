"""`--warm`. JOSTLE_PYTHON names another interpreter for the programs."""

import json
import os
import sys
import textwrap
from pathlib import Path

import pytest
from conftest import jostle, write

PYTHON = os.environ.get("JOSTLE_PYTHON", sys.executable)
REMOVALS = "--only=remove", "--no-learn", "--max-cases=3"
WIDE = json.dumps({f"m{number}": number for number in range(40)})


def warm(source, *options, command=(PYTHON, "subject.py"), fixture='{"a": 1, "b": 2, "c": 3}'):
    write("subject.py", textwrap.dedent(source))
    result = jostle("fuzz", write("fixture.json", fixture), "--warm", "--seed=1", "--jobs=1", "--format=json", *options,
                    "--", *command)
    report = json.loads(result.stdout)
    assert report["status"] != "not-tested" and report["flaky"] == [], result.stderr
    return report


def found(report):
    return [(finding["outcome"], finding["input_pointer"]) for finding in report["findings"]]


def went_cold(report):
    return any("--warm was not used" in note for note in report["notes"])


COUNTS_IMPORTS = """
    import json, sys
    with open("imports", "a") as log:
        log.write(".")
    print("[")
    def main():
        order = json.load(sys.stdin)
        print(json.dumps([len(order), __name__, sys.argv[1:]]), "]")
    """


@pytest.mark.parametrize("command", [
    (PYTHON, "-BS", "subject.py", "--flag"), (PYTHON, "-m", "subject", "x"), (PYTHON, "-m", "tool"), ("./console",)
], ids=["script", "module", "package", "console-script"])
def test_a_program_is_imported_once_for_all_cases(command):
    guarded = "if __name__ == '__main__':\n    main()\n"
    write("tool/__init__.py", "from subject import main")
    write("tool/__main__.py", f"from . import main\n{guarded}")
    os.chmod(write("console", f"#!{PYTHON}\nfrom subject import main\n{guarded}"), 0o755)
    report = warm(textwrap.dedent(COUNTS_IMPORTS) + guarded, *REMOVALS[:2], "--max-cases=40", command=command,
                  fixture=WIDE)
    assert report["fixtures"][0]["tally"]["accepted"] == 40 and not went_cold(report)
    assert len(Path("imports").read_text()) < 25


@pytest.mark.parametrize("fault, outcome", [
    ("1 / 0", "crashed"), ("os.abort()", "crashed"), ("main(order)", "crashed"), ("while True: pass", "hung")
])
def test_a_fault_is_blamed_on_its_own_case(fault, outcome):
    report = warm(f"""
        import json, os, sys
        def main(order):
            if "b" not in order:
                {fault}
            if "c" not in order:
                sys.exit("no c")
            print(len(order))
        main(json.load(sys.stdin))
        """, "--timeout=2" if outcome == "hung" else "--timeout=30", *REMOVALS)
    assert found(report) == [(outcome, "/b")] and not went_cold(report)
    assert report["fixtures"][0]["tally"] == {"accepted": 1, "rejected": 1, "crashed": 0, "hung": 0, outcome: 1}


@pytest.mark.parametrize("before, after", [
    ("order = json.load(sys.stdin)", "print(len(order))"),
    ("source = open('/dev/stdin')", "print(len(json.load(source)))"),
    ("import reader", "print(len(reader.order))"),
    ("seen = []", "seen.append(json.load(sys.stdin)); assert len(seen) == 1; print(len(seen[0]))"),
    ("import atexit; sizes = []; atexit.register(print, sizes)", "sizes.append(len(json.load(sys.stdin)))"),
    ("import threading", "threading.Timer(0.01, print, [len(json.load(sys.stdin))]).start()"),
    ("from concurrent import futures; pool = futures.ThreadPoolExecutor(1); pool.submit(int).result()",
     "print(len(pool.submit(json.load, sys.stdin).result()))"),
    ("import tempfile; folder = tempfile.TemporaryDirectory()",
     "open(folder.name + '/x', 'x').close(); print(len(json.load(sys.stdin)))"),
    ("pass", "out = open(1, 'w'); out.write(str(len(json.load(sys.stdin))))"),
    ("import subprocess", "subprocess.Popen(['sleep', '60']); print(len(json.load(sys.stdin)))"),
    ("import os", "os.mkdir('lock'); text = sys.stdin.read(); os.rmdir('lock'); print(len(json.loads(text)))"),
], ids=["reads", "opens", "import-reads", "state", "atexit", "late-thread", "thread", "folder", "unclosed", "child",
        "lock"])
def test_a_fork_behaves_as_a_new_process(before, after):
    write("reader.py", "import json, sys\norder = json.load(sys.stdin)")
    report = warm(f"import json, sys\n{before}\nif __name__ == '__main__':\n    {after}\n", *REMOVALS)
    assert report["fixtures"][0]["tally"]["accepted"] == 3 and not went_cold(report)


def test_a_program_that_differs_when_warm_is_run_cold():
    report = warm("""
        import json, os, sys
        first = os.getpid()
        if __name__ == "__main__":
            print(json.load(sys.stdin)["b"] + (os.getpid() == first))
        """, *REMOVALS)
    assert found(report) == [("crashed", "/b")] and went_cold(report)


def test_output_without_end_is_skipped():
    report = warm("""
        import json, sys
        order = json.load(sys.stdin)
        print(len(order))
        while "b" not in order:
            print(" " * 1000)
        """, "--max-bytes=100000", *REMOVALS, fixture=json.dumps({"a": "x" * 90_000, "b": 2}))
    assert (found(report), report["fixtures"][0]["skipped"], went_cold(report)) == ([], 1, False)


def test_coverage_leads_to_a_compared_number():
    report = warm("""
        import json, sys
        LEVEL = 7000 + int("340")
        def main(order):
            if isinstance(order, dict) and order.get("a") == LEVEL:
                raise LookupError
        main(json.load(sys.stdin))
        """, "--no-control", "--output=none", "--max-cases=400", fixture='{"a": 1}')
    assert '{"a": 7340}' in [finding["input_text"] for finding in report["findings"]]
    assert report["fixtures"][0]["lines"] == {"reached": 2, "by_fixture": 1}
