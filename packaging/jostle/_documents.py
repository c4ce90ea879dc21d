"""JSON texts for tests of one's own."""

from __future__ import annotations

import tempfile
from pathlib import Path

from ._command import Document, Error, Option, Schema, error_of, flags_of, operand_of, run, with_schema_files


def mutants(document: Document, count: int = 10, *, seed: int = 0, **options: Option) -> list[str]:
    """Texts that each differ from the document in one value. Fewer come if fewer exist."""
    operand, given = operand_of(document)
    options.update(count=None if options.get("all") else count, seed=seed)
    return _written(["mutate", operand], options, given)


def spellings(document: Document, *, seed: int = 1, **options: Option) -> list[str]:
    """Other texts with the document's value."""
    operand, given = operand_of(document)
    return _written(["respell", operand], {"seed": seed, **options}, given)


def generate(size: int, *, seed: int = 0, **options: Option) -> str:
    """A random JSON text that has exactly so many bytes in UTF-8."""
    if "count" in options:
        raise Error("count is an option of the command only; give each call another seed")
    return _written(["generate"], {"size": size, "seed": seed, **options}, b"")[0]


def documents(schema: Schema, count: int = 10, *, seed: int = 0, **options: Option) -> list[str]:
    """Texts that are valid by a JSON Schema, which is a path or a value. With `invalid=True`, each breaks one rule."""
    texts = _written(["generate"], {"schema": schema, "count": count, "seed": seed, **options}, b"")
    return [text.removesuffix("\n") for text in texts]


def _written(words: list[str], options: dict[str, Option], given: bytes) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="jostle-") as folder:
        out = Path(folder, "out")
        flags = flags_of(with_schema_files(options, folder), ["encoding", "explain", "list", "out"])
        result = run([*words, f"--out={out}", *flags], given)
        if result.returncode != 0:
            raise error_of(result)
        return [file.read_bytes().decode(errors="surrogateescape") for file in sorted(out.glob("*"))]
