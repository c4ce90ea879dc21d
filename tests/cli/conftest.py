"""Fixtures for the tests that run the built executables. JOSTLE_BIN names their folder."""

import os
import socket
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("JOSTLE_BIN", ROOT / "build" / "release" / "bin")).resolve()
SANITIZED = BIN.parent.name.startswith(("asan", "tsan"))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    """Every test starts in a folder of its own, with our executables first on PATH."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{BIN}{os.pathsep}/usr/bin{os.pathsep}{os.environ['PATH']}")
    for name in ("NO_COLOR", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def holder():
    """A socket that holds a port without listening, so that a test can reach no server but its own."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        held.bind(("127.0.0.1", 0))
        yield held


def jostle(*words, **options):
    """Run jostle to its end, and return the result with both streams as text."""
    options.setdefault("encoding", "utf-8")
    return subprocess.run(["jostle", *map(str, words)], capture_output=True, timeout=300, check=False, **options)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return name
