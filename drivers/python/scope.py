"""Which files are the user's own code.

They are all files outside the standard library and the installed packages, the package of the named file, and, unless
that file is itself installed, the installed packages that it imports. So a wrapper covers what it wraps, and nothing
covers the dependencies of that.
"""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterable

DRIVER_FOLDER = os.path.dirname(__file__) + os.sep
_STANDARD_FOLDER = os.path.dirname(ast.__file__) + os.sep
_INSTALLED = re.compile(r".*[/\\](?:site|dist)-packages[/\\](.+)")


def library_of(file: str) -> str:
    """The file's path from the folder that it is installed in, which may be the standard library. Or else empty."""
    if installed := _INSTALLED.match(file):
        return installed[1]
    return file[len(_STANDARD_FOLDER):] if file.startswith(_STANDARD_FOLDER) else ""


def imports_of(tree: ast.AST) -> set[str]:
    """The top-level packages that it imports anywhere."""
    names: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}


def _package_of(file: str) -> str:
    return re.split(r"[/\\.]", library_of(file))[0]


def _imports_of_file(file: str) -> set[str]:
    try:
        with open(file, "rb") as source:
            return imports_of(ast.parse(source.read()))
    except (OSError, SyntaxError, ValueError):  # It is compiled, or was typed in.
        return set()


class Scope:
    def __init__(self, named_files: Iterable[str]) -> None:
        self._folder = os.path.join(os.getcwd(), "")
        self._packages: set[str] = set()
        self._imported: set[str] = set()
        for file in set(named_files):
            if package := _package_of(file):
                self._packages.add(package)
            else:
                self._imported |= _imports_of_file(file)

    def name_of(self, file: str) -> str:
        """The name to report for a file of the user's own, and empty for any other."""
        if file.startswith(("<", DRIVER_FOLDER)):
            return ""
        package = _package_of(file)
        if not package:
            return file.removeprefix(self._folder).replace(os.sep, "/")
        is_own = package in self._packages or (package in self._imported and _INSTALLED.match(file))
        return library_of(file).replace(os.sep, "/") if is_own else ""
