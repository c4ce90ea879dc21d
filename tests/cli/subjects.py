"""Programs and fixtures with known findings, for the tests of reports."""

import json
import sys

from conftest import jostle, write

ORDER = '{\n  "name": "Zoë", "id": "order/7",\n  "é": 1, "price": 21.0\n}\n'

# One process answers all cases, which keeps these tests quick. Each argument plants a bug.
BILL = r"""
import json, sys
for line in sys.stdin.buffer:
    try:
        order = json.loads(line)
    except ValueError:
        print("null", flush=True)
        continue
    if "slash" in sys.argv and b"order\\/" in line:
        sys.exit("no such order: " + order["id"])
    price = order["price"]
    result = {"total": 0 if "float" in sys.argv and isinstance(price, int) and price == 21 else 3 * price}
    if "keys" in sys.argv:
        result["extras"] = list(order.get("extras", ()))
    print(json.dumps(result), flush=True)
"""


def bill(*bugs):
    return [sys.executable, "-SI", write("bill.py", BILL), *bugs]


def probe_bill(*words, bugs=("float", "slash"), fixture=None, **options):
    fixture = fixture or write("order.json", ORDER)
    return jostle("probe", fixture, "--stream", "lines", "--no-enrich", *words, "--", *bill(*bugs), **options)


HOSTILE = (
    "<script>document.title=1</script><img src=x onerror=document.title=1>]]>--></style>&amp;"
    "\x1b[2J\x1b]0;title\x07\x9b31m\u202e\r\n::error::forged\n  ::warning::forged ##[error]forged"
    " \"'`touch ran`$(touch ran);%0A{0}[a](b)\\"
)
HOSTILE_NAME = HOSTILE.replace("/", "_")

# The member's number decides its answer, which quotes the member's name and adds bytes that are not UTF-8.
# It refuses a tab.
PARROT = r"""
import json, sys
text = sys.stdin.buffer.read()
((name, number),) = json.loads(text).items()
noise = b"\n::error::forged\n" + name.encode() + b"\xff\xc3(\x00"
sys.stderr.buffer.write(noise + text)
sys.stdout.buffer.write(noise + type(number[1]).__name__.encode() + b"\n")
sys.exit(b"\t" in text)
"""


def probe_hostile(*words, command=("probe", "--only=number,tab-after", "--no-enrich"), **options):
    """Hostile text is in the fixture, its path, the program's arguments and output, and a fixture that is not JSON."""
    folder = HOSTILE_NAME + "\udcff"
    write(f"{folder}/good.json", json.dumps({HOSTILE: [HOSTILE, 1.0]}))
    write(f"{folder}/bad.json", HOSTILE.encode() + b"\xff")
    program = sys.executable, "-SI", write("parrot.py", PARROT), HOSTILE + "\udcff"
    flags = "--output", "text", "--findings-dir", f"{folder}/.found"
    return jostle(*command, folder, *flags, *words, "--", *program, **options)
