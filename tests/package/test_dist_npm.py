"""The npm package of `make dist`, before it counts as built."""

import re
from pathlib import Path

from conftest import ROOT, check_jostle, package, run


def test_it_installs_offline_and_finds_a_bug_from_node_test():
    Path("package.json").write_text("{}")
    run("npm", "install", "--offline", "--ignore-scripts", "--no-audit", "--cache=cache", package("*.tgz"))
    check_jostle("npx", "--offline", "--no", "jostle")
    [test] = re.findall(r"^```js\n(.*?)^```", (ROOT / "docs/javascript.md").read_text(encoding="utf-8"), re.M | re.S)
    Path("manual.test.mjs").write_text(test, encoding="utf-8")
    output = run("node", "--test", "manual.test.mjs", status=1)
    assert re.search(r"input +/items/0 .*-> null", output), output
    assert "TypeError" in output
