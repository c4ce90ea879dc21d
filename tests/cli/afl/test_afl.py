"""Programs built with AFL++'s own compilers. JOSTLE_AFL_CC names another one than afl-clang-fast."""

import functools
import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BIN, SANITIZED, jostle, write

COMPILER = os.environ.get("JOSTLE_AFL_CC", "afl-clang-fast")
DRIVER = "-DDRIVER", "-fsanitize=fuzzer"
SILENT = "--output=none", "--no-control"
WAYS = {
    "stdin": ((), ()),
    "file": ((), ("{input}",)),
    "deferred": (("-DDEFERRED",), ()),
    "persistent": (("-DLOOP=0",), ()),
    "shared memory": (("-DSHARED", "-DDEFERRED"), ()),
    "driver": (DRIVER, ()),
    "driver with a file": (DRIVER, ("{input}",)),
}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    @functools.cache
    def built(*flags, compiler=COMPILER):
        program = tmp_path_factory.mktemp("afl") / "shop"
        subprocess.run([compiler, "-w", *flags, Path(__file__).with_name("shop.c"), "-o", program],
                       capture_output=True, check=True)
        return str(program)
    return built


def fuzz(*command, options=(), cases=150, fault="abort"):
    run = jostle("fuzz", write("order.json", '{"count": 3, "name": "tea"}'), "--seed=1", "--jobs=1", "--format=json",
                 f"--max-cases={cases}", *options, "--", *command, env=os.environ | {"LOG": "log", "FAULT": fault})
    assert run.returncode in (0, 1), run.stderr
    return json.loads(run.stdout)


def outcomes(report):
    assert report["flaky"] == []
    return [finding["outcome"] for finding in report["findings"]]


def edges(report):
    return report["fixtures"][0]["edges"]


def notes(report):
    return [note for note in report["notes"] if "AFL++" in note]


def events(letter):
    return Path("log").read_text().count(letter)


@pytest.mark.parametrize("way", WAYS)
def test_each_way_to_get_input_runs_through_the_fork_server_and_tells_edges(build, way):
    flags, words = WAYS[way]
    report = fuzz(build(*flags), *words)
    assert notes(report) == []
    assert outcomes(report) == ["crashed"]
    assert report["findings"][0]["input_pointer"] == "/count"
    assert edges(report)["reached"] > edges(report)["by_fixture"] > 0
    assert events("c") > 150 > 3 * events("s")
    assert events("d") <= events("s")
    assert jostle("replay", "--all").returncode == 1


@pytest.mark.parametrize("flags", [(), ("-DSHARED", "-DDEFERRED")], ids=["fork", "persistent"])
@pytest.mark.parametrize("fault, outcome", [("hang", "hung"), ("flood", "hung"), ("garble", "invalid-output")])
def test_a_fault_is_blamed_on_its_own_case(build, flags, fault, outcome):
    report = fuzz(build(*flags), options=["--timeout=0.5", "--max-bytes=200000"], cases=60, fault=fault)
    assert notes(report) == []
    assert outcomes(report) == [outcome]
    assert report["findings"][0]["input_pointer"] == "/count"


def test_a_sanitizers_report_is_a_crash(build):
    report = fuzz(build("-DLOOP=0", "-fsanitize=address"), cases=60, fault="overrun")
    assert notes(report) == []
    assert outcomes(report) == ["crashed"]
    assert "heap-buffer-overflow" in json.dumps(report["findings"])


def test_refusals_keep_their_status_and_message(build):
    refusals = [group for group in fuzz(build())["fixtures"][0]["replies"] if "there is no count" in group["text"]]
    assert [group["kind"] for group in refusals] == ["rejected"]


def test_a_loop_that_hides_the_exit_status_is_started_for_each_case_and_still_tells_edges(build):
    report = fuzz(build("-DLOOP=1"), cases=60)
    assert "text that is not JSON gives exit 0, and without it exit 1" in notes(report)[0]
    assert outcomes(report) == ["crashed"]
    assert edges(report)["reached"] > edges(report)["by_fixture"]


def test_a_command_that_needs_a_fresh_folder_still_tells_edges(build):
    report = fuzz(build(), "{dir}/input.json", cases=60)
    assert outcomes(report) == ["crashed"]
    assert edges(report)["reached"] > edges(report)["by_fixture"]


def test_the_automatic_dictionary_gives_constants(build):
    report = fuzz(build(compiler="afl-clang-lto"), cases=600, fault="none")
    assert outcomes(report) == ["crashed"]
    assert "19088743" in json.dumps(report["findings"])


def test_a_program_that_only_names_the_map_is_started_for_each_case():
    write("plain.c", '#include <stdlib.h>\nint main() { getenv("__AFL_SHM_ID"); }')
    subprocess.run(["cc", "plain.c", "-o", "plain"], check=True)
    report = fuzz("./plain", options=SILENT, cases=10)
    assert "fork server was not used" in notes(report)[0]
    assert outcomes(report) == []


def test_jostle_does_not_take_itself_for_instrumented():
    assert notes(fuzz("jostle", "--version", options=SILENT, cases=3)) == []


def test_afls_placeholder_is_explained(build):
    run = jostle("fuzz", write("order.json", "{}"), "--", build(), "@@")
    assert run.returncode == 2
    assert "write {input} where afl-fuzz takes @@" in run.stderr


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_kill_leaves_no_process_and_no_shared_memory(build):
    program = build("-DSHARED", "-DDEFERRED")

    def processes():
        return subprocess.run(["pgrep", "-f", f"^{program}"], capture_output=True, text=True).stdout.split()

    def segments():
        return {row.split()[1]: row.split()[5] for row in Path("/proc/sysvipc/shm").read_text().splitlines()[1:]}

    ours = set()

    def has_attached():
        running = processes()
        ours.update(segment for segment, last_user in segments().items() if last_user in running)
        return len(ours) >= 2

    command = ["jostle", "fuzz", write("order.json", '{"count": 3}'), "--jobs=1", "--max-time=100", "--", program]
    with subprocess.Popen(command, env=os.environ | {"FAULT": "hang"}, stdout=subprocess.DEVNULL) as run:
        try:
            wait_until(has_attached)
        finally:
            run.kill()
    wait_until(lambda: not processes() and not ours & segments().keys())


@pytest.mark.skipif(SANITIZED, reason="afl-fuzz cannot load a sanitized library")
def test_the_mutator_lets_afl_fuzz_reach_what_only_a_mutagen_writes():
    write("exact.c", r"""
        #include <stdint.h>
        #include <stddef.h>
        static uint64_t hash(const char* text, size_t size) {
          uint64_t sum = 0;
          while (size--) sum = sum * 1099511628211 + *text++;
          return sum;
        }
        int LLVMFuzzerTestOneInput(const char* data, size_t size) {
          if (size == 26 && hash(data, size) == hash("{\"count\":9007199254740993}", 26)) __builtin_trap();
          return 0;
        }""")
    subprocess.run(["afl-clang-fast", "-fsanitize=fuzzer", "exact.c", "-o", "exact"], capture_output=True, check=True)
    write("in/seed", '{"count":3}')
    flags = "NO_UI NO_AFFINITY SKIP_CPUFREQ I_DONT_CARE_ABOUT_MISSING_CRASHES BENCH_UNTIL_CRASH DISABLE_TRIM"
    settings = {f"AFL_{flag}": "1" for flag in flags.split()}
    settings["AFL_CUSTOM_MUTATOR_LIBRARY"] = str(BIN.parent / "lib" / "jostle" / "afl-mutator.so")
    subprocess.run(["afl-fuzz", "-s", "1", "-E", "500000", "-i", "in", "-o", "out", "--", "./exact"],
                   env=os.environ | settings, capture_output=True, check=True, timeout=300)
    [crash] = Path("out/default/crashes").glob("id*")
    assert json.loads(crash.read_text()) == {"count": 2**53 + 1}
