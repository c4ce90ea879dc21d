"""The packages of `make dist`, before they count as built. JOSTLE_PACKAGES names their folder."""

import re
from pathlib import Path

from conftest import (DEBIAN_PYTHON, check_consumer, check_drop_in, check_module, check_pip_install, check_prefix,
                      package, run)


def unpacked_archive():
    run("tar", "-xf", package("*.tar.gz"))
    return Path(package("*.tar.gz").name.removesuffix(".tar.gz")).resolve()


def test_the_archive_works_wherever_it_is_unpacked():
    prefix = unpacked_archive().rename("moved here").resolve()
    check_prefix(prefix)
    check_consumer(f"-DCMAKE_PREFIX_PATH={prefix}")


def test_the_executables_need_only_the_c_library():
    for name in "jostle", "json-repr-probe":
        needed = re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "--dynamic", unpacked_archive() / "bin" / name))
        assert "libc.so.6" in needed
        assert [library for library in needed if not re.match(r"libc\.so|libm\.so|ld-linux", library)] == []


def test_the_deb_installs_and_leaves_nothing_when_removed(tmp_path):
    # An empty root, whose database says only that it has this system's C library.
    root = tmp_path / "root"
    (root / "var/lib/dpkg").mkdir(parents=True)
    (root / "var/lib/dpkg/status").write_text(re.sub(
        r"^(Depends|Conffiles):.*\n( .*\n)*", "", run("dpkg-query", "--status", "libc6"), flags=re.M
    ))
    dpkg = ("dpkg", f"--root={root}", f"--log={tmp_path}/log", "--force-not-root", "--force-bad-path")
    run(*dpkg, "--install", package("*.deb"))
    check_prefix(root / "usr")
    assert run(*dpkg, "--verify", "jostle") == ""
    run(*dpkg, "--purge", "jostle")
    assert not (root / "usr").exists()


def test_lintian_has_no_error_or_warning_for_the_deb():
    assert not re.search("^[EW]: ", run("lintian", "--fail-on", "error,warning", package("*.deb")), re.M)


def test_the_wheel_installs_in_a_virtual_environment():
    check_pip_install(package("*.whl"))


def test_the_module_works_when_installed_into_a_plain_folder():
    run(DEBIAN_PYTHON, "-m", "pip", "install", "--no-index", "--target", "vendor", package("*.whl"))
    check_drop_in("env", "PYTHONPATH=vendor", DEBIAN_PYTHON, "-m", "json_repr_probe")
    check_module(DEBIAN_PYTHON, "vendor")
