"""The build refuses an include that goes against src/layers.cmake."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("file, header, is_allowed", [
    ("oracle/a.cpp", '"target/reply.hpp"', True),
    ("oracle/a.cpp", '"target/target.hpp"', False),
    ("engine/a.hpp", '"spell/plan.hpp"', False),
    ("engine/a.hpp", '"base/../spell/plan.hpp"', False),
    ("engine/a.hpp", "<spell/plan.hpp>", False),
    ("unlisted/a.cpp", '"json/parse.hpp"', False),
    ("os/posix/a.cpp", "<unistd.h>", True),
    ("target/http/a.cpp", "<sys/socket.h>", False),
])
def test_an_include(tmp_path, file, header, is_allowed):
    shutil.copy(ROOT / "src/layers.cmake", tmp_path)
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f"#include {header}\n")
    done = subprocess.run([os.environ["CMAKE"], f"-DSOURCES={tmp_path}", "-P", ROOT / "cmake/CheckLayers.cmake"],
                          capture_output=True, text=True)
    assert (done.returncode == 0, file in done.stderr) == (is_allowed, not is_allowed)
