"""No process outlives a run, and none that is still needed is killed: "Processes" in docs/platforms.md."""

import contextlib
import json
import os
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import jostle, write

PROBE = ["probe", "in.json", "--only", "sorted,reversed", "--no-control"]

# `sh nap.sh FILE` notes its id and sleeps. `sh leave.sh FILE WRAPPER...` leaves one behind as an orphan.
NAP = 'echo $$ >>"$1"; [ -z "$2" ] || : >"$2"; exec sleep 299'
LEAVE = """
file=$1; shift
("$@" sh nap.sh "$file" "up.$$" &)
until [ -e "up.$$" ]; do sleep 0.01; done
"""

SERVER = """
import socketserver, sys, time
from http.server import BaseHTTPRequestHandler

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if b"null" in body:
            time.sleep(299)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"1")

socketserver.TCPServer.allow_reuse_port = True
socketserver.TCPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
"""


def noted(file):
    return [int(pid) for pid in Path(file).read_text().split()] if Path(file).exists() else []


def napping(file):
    def naps(pid):
        with contextlib.suppress(OSError):
            return Path(f"/proc/{pid}/cmdline").read_bytes().startswith((b"sleep\x00299\x00", b"sh\x00nap.sh\x00"))

    return [pid for pid in noted(file) if naps(pid)]


def state_of(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.fixture(autouse=True)
def scripts(in_empty_folder):
    write("in.json", '{"b": 1, "a": 2}')
    write("nap.sh", NAP)
    write("leave.sh", LEAVE)
    write("server.py", SERVER)
    yield
    for pid in napping("strays") + napping("daemon"):
        os.kill(pid, signal.SIGKILL)


@pytest.mark.parametrize("wrapper", ["setsid", "timeout 299"])
@pytest.mark.parametrize("place", ["command", "stream", "start", "reset", "against", "json-repr-probe"])
def test_no_process_outlives_the_run(place, wrapper, holder):
    leave = f"sh leave.sh strays {wrapper} >/dev/null 2>&1"
    port = holder.getsockname()[1]
    command = {
        "command": ["jostle", *PROBE, "--", "sh", "-c", f"{leave}; cat"],
        "stream": ["jostle", *PROBE, "--stream=lines", "--", "sh", "-c", f"{leave}; cat"],
        "start": ["jostle", *PROBE, f"--url=http://127.0.0.1:{port}/",
                  f"--start=sh -c '{leave}; python3 server.py {port}'"],
        "reset": ["jostle", *PROBE, f"--reset=sh -c '{leave}'", "--", "cat"],
        "against": ["jostle", *PROBE, f"--against=sh -c '{leave}; cat'", "--", "cat"],
        "json-repr-probe": ["json-repr-probe", "--input=in.json", "sh", "-c", f"{leave}; cat"],
    }[place]
    assert subprocess.run(command, check=False).returncode == 0
    assert noted("strays") and not napping("strays")


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
@pytest.mark.parametrize("command", [["jostle", *PROBE, "--"], ["json-repr-probe", "--input=in.json"]])
def test_no_process_outlives_a_killed_run(command, kill):
    script = "sh leave.sh strays setsid; sh nap.sh strays & timeout 299 sh nap.sh strays; :"
    with subprocess.Popen([*command[:-1], "--timeout=299", command[-1], "sh", "-c", script], stdout=subprocess.PIPE,
                          start_new_session=True) as run:
        wait_until(lambda: len(noted("strays")) == 3)
        kill(run.pid, signal.SIGKILL)
        assert run.communicate(timeout=60)[0] == b"" and run.returncode == -signal.SIGKILL
    assert not napping("strays")


def test_a_program_that_kills_its_parent_ends_the_run_and_leaves_nothing():
    done = jostle(*PROBE, "--", "sh", "-c", "sh leave.sh strays setsid; kill -KILL $PPID; sh nap.sh strays")
    assert done.returncode == -signal.SIGKILL and noted("strays") and not napping("strays")


@pytest.mark.parametrize("stream", [[], ["--stream=lines"]])
@pytest.mark.parametrize("hang", ["timeout 299 sh nap.sh strays >/dev/null 2>&1", "setsid sh nap.sh strays",
                                  "sh leave.sh strays setsid; sleep 299"])
def test_what_a_hung_case_started_dies_with_it_but_an_earlier_daemon_does_not(hang, stream):
    write("program.sh", f"""
        [ -e daemon ] || sh leave.sh daemon setsid >/dev/null 2>&1
        while read -r text || [ -n "$text" ]; do
          kill -0 $(cat daemon) || echo daemon >>wrong
          for pid in $(cat strays); do grep -qs . /proc/$pid/cmdline && echo stray >>wrong; done
          case $text in *null*) {hang};; esac
          echo 1
        done""")
    done = jostle("fuzz", "in.json", "--only=set-null", "--no-control", "--at=/a", "--jobs=1", "--timeout=0.5",
                  "--format=json", *stream, "--", "sh", "program.sh")
    assert [finding["outcome"] for finding in json.loads(done.stdout)["findings"]] == ["hung"]
    assert len(noted("strays")) > 1 and not Path("wrong").exists() and not napping("daemon")


@pytest.mark.parametrize("wrapper", ["timeout 299", "setsid"])
def test_a_hung_server_outside_its_group_frees_the_port_for_the_next(wrapper, holder):
    port = holder.getsockname()[1]
    done = jostle("fuzz", "in.json", "--only=set-null", "--no-control", "--at=/a", "--timeout=0.5", "--format=json",
                  f"--url=http://127.0.0.1:{port}/", f"--start=sh -c '{wrapper} python3 server.py {port} >log 2>&1; :'")
    assert [finding["outcome"] for finding in json.loads(done.stdout)["findings"]] == ["hung"]


def test_a_daemon_of_reset_serves_the_whole_run():
    done = jostle(*PROBE, "--reset=sh -c '[ -e daemon ] || sh leave.sh daemon setsid'", "--",
                  "sh", "-c", "grep -q . /proc/$(cat daemon)/cmdline && cat")
    assert done.returncode == 0 and len(noted("daemon")) == 1 and not napping("daemon")


def test_orphans_that_end_are_reaped_during_the_run():
    script = "pid=$(setsid true & echo $!); while [ -e /proc/$pid ]; do sleep 0.01; done; cat"
    assert jostle(*PROBE, "--", "sh", "-c", script).returncode == 0


def test_children_from_before_an_exec_are_left_alone_and_so_are_their_orphans():
    write("earlier.sh", "until [ -e running ]; do sleep 0.01; done; sh leave.sh daemon env; : >orphaned")
    write("program.sh", ": >running; until [ -e orphaned ]; do sleep 0.01; done; cat")
    line = f"sh nap.sh daemon & sh earlier.sh & exec jostle {' '.join(PROBE)} -- sh program.sh"
    assert subprocess.run(["sh", "-c", line], stdout=subprocess.DEVNULL, check=False).returncode == 0
    assert len(napping("daemon")) == 2


def test_a_reader_that_has_gone_ends_the_run_by_sigpipe():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(["jostle", *PROBE, "--", "sh", "-c", "sh leave.sh strays setsid; cat"], stdout=writer,
                          check=False)
    os.close(writer)
    assert done.returncode == -signal.SIGPIPE and not napping("strays")


def test_ctrl_z_stops_the_run_and_ctrl_c_ends_it_with_a_report():
    def as_a_job():
        os.setpgid(0, 0)
        for number in signal.SIGINT, signal.SIGTSTP:
            signal.signal(number, signal.SIG_DFL)

    script = "echo $PPID >parent; timeout 299 sh nap.sh strays; :"
    with subprocess.Popen(["jostle", *PROBE, "--timeout=299", "--format=json", "--", "sh", "-c", script],
                          stdout=subprocess.PIPE, preexec_fn=as_a_job) as run:
        wait_until(lambda: noted("strays"))
        os.killpg(run.pid, signal.SIGTSTP)
        wait_until(lambda: state_of(run.pid) == state_of(*noted("parent")) == "T")
        os.killpg(run.pid, signal.SIGCONT)
        os.killpg(run.pid, signal.SIGINT)
        assert json.load(run.stdout)["status"] == "interrupted"
    assert run.returncode == -signal.SIGINT and not napping("strays")


def test_a_fixture_can_be_typed_at_the_terminal():
    pid, terminal = os.forkpty()
    if pid == 0:
        os.execvp("jostle", ["jostle", "probe", "-", *PROBE[2:], "--", "cat"])
    os.write(terminal, b'{"b": 1, "a": 2}\n\x04')
    with contextlib.suppress(OSError):  # That is how a terminal ends.
        while select.select([terminal], [], [], 60)[0] and os.read(terminal, 4096):
            pass
    os.close(terminal)
    assert os.waitpid(pid, 0)[1] == 0
