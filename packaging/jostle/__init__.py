"""Finds bugs in functions that read JSON. See docs/python.md.

    report = jostle.fuzz(order, shop.total, rejects=shop.Invalid)
    assert report.passed, report

Keyword arguments are the options of the command of the same name, with `_` for `-`.
"""

from ._checks import fuzz, probe
from ._command import Error
from ._documents import documents, generate, mutants, spellings
from ._report import Finding, Report

__all__ = ["Error", "Finding", "Report", "documents", "fuzz", "generate", "mutants", "probe", "spellings"]
