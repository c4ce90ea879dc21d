"""Hints and joined findings, from a run on a real program to their replay."""

import json
import sys

from conftest import jostle, write

ORDER = '{"id": 1042, "name": "Example Shop", "tags": ["tea"]}'

SHOP = """
import json, sys, traceback
def refuse(text): raise ValueError(text)
def answer(order):
    if type(order) is not dict or type(order.get("id")) is not int or type(order.get("name")) is not str:
        refuse("an order needs an id and a name")
    {}
    return order
for line in sys.stdin.buffer:
    try:
        order = answer(json.loads(line.decode(), parse_constant=refuse))
        print(json.dumps({{"order": order["id"], "text": "Dear " + order["name"].strip()}}), flush=True)
    except (ValueError, RecursionError) as error:
        print("invalid:", error, file=sys.stderr)
        sys.exit(1)
    except Exception:
        traceback.print_exc(file=sys.stderr)
        sys.exit({})
"""
THROUGH_A_DOUBLE = 'order["id"] = int(float(order["id"]))'
FUZZ = "fuzz", "order.json", "--seed=1", "--format=json"


def fuzz(fault, *words, only="remove,set-null,big-integer,int64-edge,off-by-one,non-latin,trailing-space", status=3):
    write("order.json", ORDER)
    done = jostle(*FUZZ, f"--only={only}", "--max-cases=40", *words, "--", sys.executable, "-SI",
                  write("shop.py", SHOP.format(fault, status)))
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def outcomes(findings):
    return [(finding["outcome"], finding["input_pointer"]) for finding in findings]


def test_a_sound_program_gets_no_hint():
    status, report = fuzz("")
    assert (status, report["findings"], report["hints"]) == (0, [], [])


def test_a_rounded_id_is_one_hint_that_can_be_replayed_and_accepted():
    status, report = fuzz(THROUGH_A_DOUBLE)
    assert (status, report["findings"], outcomes(report["hints"])) == (0, [], [("altered", "/id")])
    (hint,) = report["hints"]
    assert hint["rule"] == "--keeps /id"
    assert jostle("replay", hint["id"]).returncode == 1
    assert jostle("replay", "--all").returncode == 0
    assert jostle("accept", hint["id"], "--reason=ids are small").returncode == 0
    assert fuzz(THROUGH_A_DOUBLE, "--fail-on=hint")[0] == 0
    write("shop.py", SHOP.format("", 3))
    assert "fixed" in jostle("replay", hint["id"]).stdout


def test_keeps_makes_it_a_finding():
    status, report = fuzz(THROUGH_A_DOUBLE, "--keeps=/id")
    assert (status, outcomes(report["findings"]), report["hints"]) == (1, [("altered", "/id")], [])
    assert jostle("replay", "--all").returncode == 1
    assert fuzz("", "--keeps=/id")[0] == 0


def test_keeps_for_a_value_that_never_comes_back_does_not_pass():
    status, report = fuzz("", "--keeps=/tags")
    assert status == 2 and "--keeps /tags cannot be tested" in report["fixtures"][0]["problem"]


def test_a_name_that_is_garbled_inside_a_text_is_a_hint():
    _, report = fuzz('order["name"] = order["name"].encode().decode("latin-1")')
    assert outcomes(report["hints"]) == [("altered", "/name")]


def test_a_caught_mistake_is_a_hint_whose_rule_makes_it_a_crash():
    fault = 'len(order.get("tags"))'
    status, report = fuzz(fault)
    assert (status, outcomes(report["hints"])) == (0, [("suspect", "/tags")])
    option, text = report["hints"][0]["rule"].split(" ", 1)
    status, report = fuzz(fault, option, text.strip("'"))
    assert (status, outcomes(report["findings"]), report["hints"]) == (1, [("crashed", "/tags")], [])


def test_a_handler_that_hides_every_error_behind_a_success_is_one_finding():
    _, report = fuzz('order["tags"][0].upper()', only="classic,types", status=0)
    assert [finding["outcome"] for finding in report["findings"]] == ["invalid-output"]
