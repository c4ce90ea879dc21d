"""A script or a `-m` module as `__main__`, with the start and the end that the interpreter would give it."""

from __future__ import annotations
import __future__

import ast
import atexit
import builtins
import contextlib
import importlib.util
import io
import os
import signal
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

from .call import exit_status
from .loading import LoadError
from .tracebacks import format_summary, users_part

_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_STATUS_IF_NOT_FLUSHED = 120  # The interpreter's own.


def search_folder(kind: str, name: str) -> str:
    """What the interpreter would put first in the path. With -I or -P, that is nothing."""
    if sys.flags.isolated or getattr(sys.flags, "safe_path", False):
        return ""
    return os.getcwd() if kind == "module" else os.path.dirname(os.path.realpath(name))


def _find_main(name: str) -> ModuleSpec:
    spec = importlib.util.find_spec(name)
    if spec is not None and spec.submodule_search_locations is not None:
        spec = importlib.util.find_spec(f"{name}.__main__")
    if spec is None or spec.origin is None:
        raise LoadError(f"there is no module {name} to run")
    return spec


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and any(
        isinstance(node, ast.Constant) and node.value == "__main__" for node in ast.walk(statement.test))


def _count_setup(statements: list[ast.stmt]) -> int:
    """Those that an import would run. Without a guard, those up to the last import or definition."""
    guards = [index for index, statement in enumerate(statements) if _is_main_guard(statement)]
    definitions = [index for index, statement in enumerate(statements) if isinstance(statement, _DEFINITIONS)]
    return guards[0] if guards else max(definitions, default=-1) + 1


class Script:
    def __init__(self, kind: str, words: list[str]) -> None:
        """Replaces `__main__` and `sys.argv`."""
        self.module = ModuleType("__main__")
        self.names = vars(self.module)
        try:
            spec = _find_main(words[0]) if kind == "module" else None
            self.file = str(spec.origin) if spec else os.path.join(os.getcwd(), words[0])
            with open(self.file, "rb") as source:
                self._statements = ast.parse(source.read(), self.file).body
            whole = compile(ast.Module(self._statements, []), self.file, "exec", dont_inherit=True)
        except (ImportError, OSError, SyntaxError, ValueError) as error:
            raise LoadError(format_summary(error)) from None
        self._flags = whole.co_flags & __future__.annotations.compiler_flag
        self.setup_count = _count_setup(self._statements)
        self.names.update(__file__=self.file, __builtins__=builtins, __annotations__={}, __cached__=None,
                          __loader__=SourceFileLoader("__main__", self.file))
        if spec:
            self.names.update(__spec__=spec, __package__=spec.parent, __cached__=spec.cached, __loader__=spec.loader)
        self._driver_main, sys.modules["__main__"] = sys.modules["__main__"], self.module
        sys.argv = [self.file if spec else words[0], *words[1:]]

    def compile(self, first: int, end: int | None = None) -> CodeType:
        """Those of its top-level statements."""
        statements = self._statements[first:end]
        if first > 0 and statements:  # Or a string would be taken for the docstring.
            statements.insert(0, ast.copy_location(ast.Pass(), statements[0]))
        code: CodeType = compile(ast.Module(statements, []), self.file, "exec", self._flags, dont_inherit=True)
        return code

    def end(self, error: BaseException | None, kept_names: int) -> int:
        """Returns the exit status. Of the interpreter's slow clean-up, this does only what shows from outside."""
        status = _report(error)
        if len(sys._current_frames()) > 1:
            with contextlib.suppress(BaseException):
                sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        streams = sys.stdout, sys.stderr
        if not _flush(*streams):
            status = _STATUS_IF_NOT_FLUSHED
        for name in list(self.names)[kept_names:]:  # Files that were left open are flushed by this.
            self.names[name] = None
        _flush(*streams, sys.__stdout__, sys.__stderr__)
        if isinstance(error, KeyboardInterrupt):
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.raise_signal(signal.SIGINT)
        return status


def _report(error: BaseException | None) -> int:
    if error is None:
        return 0
    if isinstance(error, SystemExit):
        return exit_status(error)
    error.__traceback__ = users_part(error.__traceback__)
    try:
        if sys.excepthook is sys.__excepthook__:  # It would make a system call for nearly each character.
            with contextlib.redirect_stderr(io.StringIO()) as stack:
                sys.excepthook(type(error), error, error.__traceback__)
            sys.stderr.write(stack.getvalue())
        else:
            sys.excepthook(type(error), error, error.__traceback__)
    except SystemExit as request:
        return exit_status(request)
    except BaseException:
        sys.__excepthook__(type(error), error, error.__traceback__)
    return 1


def _flush(*streams: object) -> bool:
    is_flushed = True
    for stream in streams:
        try:
            if stream is not None and not getattr(stream, "closed", False):
                getattr(stream, "flush")()
        except Exception:
            is_flushed = False
    return is_flushed
