#!/usr/bin/env python3
"""Usage: speeds.py BIN FOLDER [STEP]

Bytes of documents in a second of CPU time, from the jostle in the folder BIN and from json-schema-faker, for each
NAME.schema.json in FOLDER, or for one in STEP. jostle's time includes starting, reading the schema and validating each
document. The other's does not, and all its documents count, valid or not.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

FAKER = "json-schema-faker@0.6.4"
SECONDS = 0.3


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def our_speed(jostle: Path, schema: Path) -> float:
    """Asks for more documents until they take long enough. 0 for a schema that is refused."""
    count = 1000
    while True:
        command = [str(jostle), "generate", "--schema", str(schema), "--seed", "1", "--lines", "-n", str(count)]
        start = children_seconds()
        done = subprocess.run(command, capture_output=True, check=False)
        seconds = children_seconds() - start
        if done.returncode != 0 or seconds >= SECONDS:
            return len(done.stdout) / seconds
        count = int(count * max(2, 1.5 * SECONDS / max(seconds, 0.01)))


def their_speed(packages: str, schemas: list[Path]) -> list[float]:
    command = ["node", str(Path(__file__).with_name("faker.cjs")), packages, str(SECONDS), *map(str, schemas)]
    return [float(line) for line in subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split()]


def main(folder: str, schemas_folder: str, step: str = "1") -> None:
    schemas = sorted(Path(schemas_folder).glob("*.schema.json"))[::int(step)]
    with tempfile.TemporaryDirectory() as packages:
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", packages, FAKER], check=True)
        theirs = their_speed(packages, schemas)
    ours = [our_speed(Path(folder).resolve() / "jostle", schema) for schema in schemas]
    ratios = sorted(mine / other for mine, other in zip(ours, theirs) if other > 0)
    print(f"{len(schemas)} schemas, of which {FAKER} gives documents for {len(ratios)}")
    print(f"median MB/s: jostle {statistics.median(ours) / 1e6:.1f}, {FAKER} {statistics.median(theirs) / 1e6:.2f}")
    print(f"times as fast: median {statistics.median(ratios):.1f}, least {ratios[0]:.1f}, most {ratios[-1]:.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
