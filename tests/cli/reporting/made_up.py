"""JSON reports with chosen contents, which `jostle report` turns into every format."""

import json

from conftest import jostle, write


def reply(output="", stderr="", code=0):
    return {"ending": "exited", "code": code, "output": output, "stderr": stderr}


def place(pointer):
    return {"fixture": "order.json", "pointer": pointer, "shape": pointer, "line": 1, "column": 2}


def finding(id_, rarity="everyday", outcome="crashed", **members):
    return {
        "id": id_ * 8,
        "rarity": rarity,
        "outcome": outcome,
        "family": "set-null",
        "edits": 1,
        "reproduced": [3, 3],
        "place": place("/a"),
        "changes": [{"pointer": "/a", "before": "1", "after": "null"}],
        "baseline_text": '{"a": 1}',
        "input_text": '{"a": null}',
        "baseline_reply": reply("{}"),
        "replies": [reply(code=1)],
    } | members


def hint(id_, outcome="altered", rule="--keeps /a", **members):
    expects = {"hint": outcome, "malformed": outcome == "lenient"}
    return finding(id_, outcome=outcome, rule=rule, is_hint=True, expects=expects, **members)


def group(count, text, kind="rejected"):
    example = {"family": "remove", "pointer": "/a", "before": "1", "after": "2"}
    return {"count": count, "kind": kind, "text": text, "example": example}


def report(name="made.json", findings=(), fixture=None, **members):
    fixture = {"name": "order.json", "cases": 10, "findings": [each["id"] for each in findings]} | (fixture or {})
    whole = {
        "format": "jostle-report",
        "version": 1,
        "command": "fuzz",
        "status": "failed" if findings else "passed",
        "shard": [1, 1],
        "programs": ["./bill"],
        "findings": findings,
        "fixtures": [fixture],
    }
    return write(name, json.dumps(whole | members))


def shown(*words):
    done = jostle("report", *words)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def as_json(*words):
    return json.loads(shown(*words, "--format=json"))
