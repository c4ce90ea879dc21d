"""Hatchling's build hook: puts the native executables in the wheel, and tags it for where they run.

It compiles them, unless scripts/dist has: then JOSTLE_WHEEL_PREFIX is where they are installed, and
JOSTLE_WHEEL_PLATFORM their platform tag.
"""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


def build_and_install(root: Path) -> Path:
    build = root / "build" / "wheel"
    prefix = build / "prefix"
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        for arguments in (
            ["--preset", "once", "--fresh", "-B", str(build)],
            ["--build", str(build)],
            ["--install", str(build), "--component", "tools", "--strip", "--prefix", str(prefix)],
        ):
            subprocess.run(["cmake", *arguments], cwd=root, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"jostle did not build: {error}\ndocs/install.md lists the packages it needs.") from error
    return prefix


def this_machine() -> str:
    """The tag that promises nothing about other Linux systems."""
    return next(tag for tag in platform_tags() if not tag.startswith(("manylinux", "musllinux")))


class NativeTools(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters vary with the version.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if "JOSTLE_WHEEL_PREFIX" in os.environ:
            prefix, platform = Path(os.environ["JOSTLE_WHEEL_PREFIX"]), os.environ["JOSTLE_WHEEL_PLATFORM"]
        else:
            prefix, platform = build_and_install(Path(self.root)), this_machine()
        build_data["tag"] = f"py3-none-{platform}"
        build_data["pure_python"] = False

        data = f"jostle-{self.metadata.version}.data"
        [drop_in] = (prefix / "bin").glob("json-repr-probe*")
        [tool] = (prefix / "bin").glob("jostle*")
        build_data["force_include"].update({
            str(prefix / "bin"): f"{data}/scripts",
            str(prefix / "share"): f"{data}/data/share",
            str(drop_in): f"json_repr_probe/{drop_in.name}",
            str(tool): f"jostle/{tool.name}",
        })
