"""What every installed copy must do. Each test runs in a folder outside the checkout, with a copy of examples/."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DEBIAN_PYTHON = "/usr/bin/python3"


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    """A Windows of our own. Its server stays up between commands, which start far sooner for it."""
    prefix = tmp_path_factory.mktemp("wine")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WINEPREFIX", str(prefix))
        patch.setenv("WINEDEBUG", "-all")
        # Nothing is downloaded, no menu is written, and a crash starts no debugger.
        patch.setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d")
        patch.setenv("LC_ALL", "C.UTF-8")
        patch.delenv("DISPLAY", raising=False)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent=60"], check=True, **quiet)
        try:
            subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quiet)
            program = tmp_path_factory.mktemp("windows") / "program.exe"
            run("x86_64-w64-mingw32-g++-posix", "-std=c++20", "-municode", "-static", "-s",
                ROOT / "tests/package/windows_program.cpp", "-o", program)
            yield program
        finally:
            run("wineserver", "--kill")
            shutil.rmtree(prefix)


@pytest.fixture
def windows_program(wine, outside_the_checkout):
    shutil.copy(wine, ".")


def run(*words, status=0, **options):
    """The output of a command that must end with this status."""
    result = subprocess.run(list(map(str, words)), capture_output=True, encoding="utf-8", check=False, **options)
    assert result.returncode == status, result.stdout[-4000:] + result.stderr[-4000:]
    return result.stdout


def package(pattern):
    [path] = Path(os.environ["JOSTLE_PACKAGES"]).glob(pattern)
    return path


def check_jostle(*jostle, program=("python3", "examples/one_point_zero.py")):
    report = json.loads(run(*jostle, "probe", "examples/order.json", "--format", "json", "--", *program, status=1))
    assert [(found["outcome"], found["input_pointer"]) for found in report["findings"]] == [
        ("changed", "/items/0/price")
    ]


def check_drop_in(*drop_in, program=("python3", "examples/one_point_zero.py")):
    report = json.loads(run(*drop_in, "--input", "examples/order.json", "--format", "json", "--", *program, status=1))
    assert report["status"] == "failed"
    assert [case["name"] for case in report["cases"] if case["status"] != "passed"] == ["numbers-normalized"]


def check_prefix(prefix):
    check_jostle(prefix / "bin/jostle")
    check_drop_in(prefix / "bin/json-repr-probe")
    for pattern in "man/man1/jostle.1*", "bash-completion/completions/jostle", "zsh/*/_jostle", "doc/jostle/docs/*.md":
        assert list((prefix / "share").glob(pattern))


def check_module(python, *folders):
    """The README's test, under the system's pytest."""
    [test] = re.findall(r"^```python\n(.*?)^```", (ROOT / "README.md").read_text(encoding="utf-8"), re.M | re.S)
    Path("test_readme.py").write_text(test, encoding="utf-8")
    path = os.pathsep.join([*folders, str(Path(pytest.__file__).parents[1])])
    output = run("env", f"PYTHONPATH={path}", python, "-m", "pytest", "test_readme.py", status=1)
    assert re.search(r"^E +input +/items/0/quantity +3 -> 0$", output, re.M), output
    assert "ZeroDivisionError" in output


def check_pip_install(*arguments, venv_options=()):
    venv = Path("venv").resolve()
    run(DEBIAN_PYTHON, "-m", "venv", *venv_options, venv)
    run(venv / "bin/pip", "install", "--no-index", "--no-deps", *arguments)
    check_prefix(venv)
    check_drop_in(venv / "bin/python", "-m", "json_repr_probe")
    check_module(venv / "bin/python")
    assert list(venv.glob("lib/*/site-packages/jostle/py.typed"))


def check_consumer(*options):
    shutil.copytree(ROOT / "tests/package/consumer", "consumer")
    run("cmake", "-S", "consumer", "-B", "consumer/build", "-G", "Ninja", *options)
    run("cmake", "--build", "consumer/build")
    run("ctest", "--test-dir", "consumer/build", "--no-tests=error")
