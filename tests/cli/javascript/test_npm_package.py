"""The npm package, as `node --test` uses it."""

import shutil
import subprocess
from pathlib import Path

from conftest import BIN, ROOT


def test_the_package():
    subprocess.run([ROOT / "packaging/npm/assemble", BIN / "jostle", "node_modules/jostle"], check=True)
    for name in "faults.js", "package.test.mjs":
        shutil.copy(Path(__file__).parent / name, ".")
    result = subprocess.run(["node", "--test", "package.test.mjs"], capture_output=True, encoding="utf-8",
                            timeout=300, check=False)
    assert result.returncode == 0, result.stdout[-8000:] + result.stderr
    assert "PANIC" not in result.stdout
