"""Imports the user's code."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from . import scope
from .tracebacks import format_exception, format_summary


class LoadError(Exception):
    """Its first line says what is wrong."""


def make_importable(folder: str, preloaded: set[str]) -> None:
    """Puts the folder first in the path. Its modules then also win over those that only the driver has imported."""
    sys.path.insert(0, folder)
    for top in {name.partition(".")[0] for name in sys.modules} - preloaded - set(sys.builtin_module_names):
        spec = PathFinder.find_spec(top, [folder])
        if spec is not None and spec.origin not in (None, getattr(sys.modules.get(top), "__file__", None)):
            for name in [name for name in sys.modules if name.partition(".")[0] == top]:
                del sys.modules[name]


def cache_only_libraries() -> None:
    """Keeps __pycache__ out of the user's folders. Installed packages still get theirs, or each start would be slow."""
    write = SourceFileLoader.set_data

    def set_data(loader: SourceFileLoader, path: str, *arguments: Any, **options: Any) -> None:
        if scope.library_of(path):
            write(loader, path, *arguments, **options)

    setattr(SourceFileLoader, "set_data", set_data)


def load_function(name: str, preloaded: set[str]) -> tuple[Callable[[Any], object], str]:
    """The function that FILE:FUNCTION or MODULE:FUNCTION names, and the file of that module."""
    place, _, path = name.rpartition(":")
    is_file = place.endswith(".py") or os.path.dirname(place) != ""
    if is_file and not os.path.isfile(place):
        raise LoadError(f"there is no file {place}")
    cache_only_libraries()
    sys.argv = [place]
    try:
        module = _import_file(os.path.abspath(place), preloaded) if is_file else _import_module(place, preloaded)
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and f"{place}.".startswith(f"{error.name}.") and not is_file:
            raise LoadError(f"{sys.executable} has no module {place}") from None
        raise LoadError(f"importing {place} raised {format_summary(error)}\n{format_exception(error)}") from None

    function: object = module
    for part in path.split("."):
        try:
            function = getattr(function, part)
        except Exception:
            raise LoadError(f"{place} has no function {path}") from None
    if not callable(function):
        raise LoadError(f"{path} in {place} is of type {type(function).__name__}, which cannot be called")
    return function, getattr(module, "__file__", None) or ""


def _import_module(name: str, preloaded: set[str]) -> ModuleType:
    make_importable(os.getcwd(), preloaded)
    return importlib.import_module(name)


def _import_file(file: str, preloaded: set[str]) -> ModuleType:
    folder, stem = os.path.split(os.path.splitext(file)[0])
    root, packages = folder, list[str]()
    while os.path.isfile(os.path.join(root, "__init__.py")) and os.path.basename(root).isidentifier():
        root, package = os.path.split(root)
        packages.insert(0, package)
    make_importable(root, preloaded)
    # These come last, since a module in a package may be named like one of the standard library.
    sys.path += [extra for extra in (folder, os.getcwd()) if extra not in sys.path]
    if packages and stem.isidentifier() and file.endswith(".py"):
        return importlib.import_module(".".join(packages if stem == "__init__" else [*packages, stem]))

    name = stem if stem not in sys.modules and "." not in stem else f"_{stem.replace('.', '_')}_"
    loader = SourceFileLoader(name, file)
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module
