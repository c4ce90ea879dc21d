"""The `console` blocks of the manual, run section by section. Each line that they show must be printed, in order."""

import json
import re
import shutil
import socket
import subprocess
import sys

import pytest
from conftest import ROOT, jostle, write


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def sections():
    for path in sorted(ROOT.glob("docs/*.md")):
        name, page = path.stem, path.read_text(encoding="utf-8")
        for section in re.split(r"^## ", page, flags=re.MULTILINE):
            if session := "".join(blocks(section, "console")):
                yield pytest.param(session, blocks(page, "toml"), id=f"{name}: {section.splitlines()[0]}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.mark.parametrize("session, configs", sections())
def test_the_manual_shows_what_its_commands_print(session, configs, monkeypatch):
    monkeypatch.setenv("npm_config_update_notifier", "false")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("NODE_PATH", "/usr/share/nodejs")  # Only Debian's own Node.js looks there by itself.
    shutil.copytree(ROOT / "examples", "examples")
    for config in configs:
        write("jostle.toml", config)
    session = session.replace("8080", str(free_port())).replace("\\\n", "")
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, *shown = step.splitlines()
        result = subprocess.run(["sh", "-c", command], capture_output=True, text=True, timeout=300, check=False)
        output = result.stderr + result.stdout
        printed = (line.split() for line in output.splitlines())
        for line in shown:
            assert line.split() in printed, f"{command}\n{output}"
        assert result.returncode == (1 if "\nFAIL" in step else 2 if "\njostle: " in step else 0), output


SECTIONS = "scripts", "dependencies", "devDependencies", "peerDependencies", "engines"

# These documents are Python literals too, and importing json would treble the time of a run.
DESCRIBE = """
package = eval(open(0).read().strip())
print({author}, [[*package.get(name, ())] for name in {sections}])
"""


def test_one_acceptance_covers_50_packages_and_a_new_bug_still_fails():
    for number in range(50):
        package = {"name": f"p{number}", "author": {"name": "shop", "url": "x"} if number == 43 else {"name": "shop"}}
        write(f"packages/{number}/package.json", json.dumps(package | {SECTIONS[number // 10]: {"a": "1", "b": "2"}}))

    def probe(author):
        write("describe.py", DESCRIBE.format(author=author, sections=SECTIONS))
        words = "packages", "--only=order", "--no-enrich", "--output=text", "--format=json"
        result = jostle("probe", *words, "--", sys.executable, "-SI", "describe.py")
        return result.returncode, json.loads(result.stdout)["findings"]

    _, (finding,) = probe('package["author"]["name"]')
    assert jostle("accept", finding["id"], "--reason", "listed as written").returncode == 0
    assert probe('package["author"]["name"]') == (0, [])
    status, (planted,) = probe('[*package["author"].values()][0]')
    assert (status, planted["input_pointer"], planted["place"]["fixture"]) == (1, "/author", "packages/43/package.json")
