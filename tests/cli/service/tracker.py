"""The description of tracker_server.py, and ways to run jostle on it."""

import contextlib
import json
import re
import shlex
import subprocess
import time
from pathlib import Path

from conftest import jostle, write

TEXT, COUNT = {"type": "string"}, {"type": "integer", "minimum": 0}


def record(required, **members):
    return {"type": "object", "required": required.split(), "properties": members}


def operation(body=None, status="200", reply=None, example=None, parameters=()):
    def content(schema, **more):
        return {"content": {"application/json": {"schema": schema, **more}}} if schema else {}

    given = {"example": example} if example else {}
    return {"parameters": list(parameters), "responses": {status: {"description": "", **content(reply)}},
            **({"requestBody": content(body, **given)} if body else {})}


def header(name, schema=TEXT):
    return {"name": name, "in": "header", "required": True, "schema": schema}


BILL_STATES = ["draft", "sent", "paid", "void"]
USER = record("id username email", id=COUNT, username=TEXT, email=TEXT, bio=TEXT)
PATHS = {
    "/users": {
        "post": operation(record("username email", username=TEXT, email=TEXT, bio=TEXT), "201", USER,
                          {"username": "alice", "email": "alice@example.com"}),
        "get": operation(reply={"type": "array", "items": USER}),
    },
    "/users/{id}": {
        "get": operation(reply=USER),
        "patch": operation(record("", email=TEXT, bio=TEXT), reply=USER),
        "delete": operation(status="204"),
    },
    "/projects": {"post": operation(record("name owner_id", name=TEXT, owner_id=COUNT, budget=COUNT), "201")},
    "/projects/{projectId}": {
        "get": operation(),
        "put": operation(record("name", name=TEXT, budget=COUNT), parameters=[header("If-Match")]),
    },
    "/projects/{projectId}/tasks": {
        "post": operation(record("title due label_id", title=TEXT, due=TEXT, label_id=COUNT),
                          example={"title": "Paint", "due": "2020-05-04", "label_id": 77}),
    },
    "/projects/{projectId}/tasks/{taskId}/finish": {
        "post": operation(record("hours", hours=COUNT), parameters=[header("Idempotency-Key")]),
    },
    "/projects/{projectId}/tasks/{taskId}/start": {"post": operation(status="204")},
    "/reminders": {"post": operation({"oneOf": [
        record(f"user_id by {member}", user_id=COUNT, by={"enum": [by]}, **{member: TEXT})
        for by, member in [("mail", "address"), ("text", "number")]]}, "201")},
    "/bills": {
        "post": operation(record("order", order={"type": "string", "pattern": "^PO-[0-9]{4}$"}), "201",
                          parameters=[header("X-Branch-Id", {"type": "integer", "minimum": 1, "maximum": 3})]),
    },
    "/bills/{billNumber}": {
        "put": operation(record("version", version=COUNT)),
        "patch": operation(record("", remark=TEXT, status={"enum": BILL_STATES})),
    },
    "/bills/{billNumber}/cancel": {"post": operation()},
    "/bills/{billNumber}/refund": {
        "post": operation(record("cents approver payee", cents=COUNT, approver=COUNT, payee=COUNT)),
    },
    "/bills/{billNumber}/dispute": {"post": operation(status="201", reply={"$ref": "#/components/schemas/ClaimOut"})},
    "/claims/{id}": {"patch": operation(record("", reason=TEXT))},
    "/labels": {"get": operation()},
    "/labels/{id}": {"patch": operation(record("", name=TEXT))},
    "/notes/{key}": {"put": operation(record("text", text=TEXT)), "get": operation()},
    "/tags": {"post": operation(record("name", name=TEXT), example={"name": "urgent"})},
    "/tags/{id}": {"delete": operation(status="204")},
    "/settings": {"put": operation(record("", id=TEXT, theme=TEXT))},
    "/admin/reset": {"post": operation()},
    "/audits": {"post": operation(record("", scope=TEXT))},
    "/uploads": {"post": {"requestBody": {"content": {"multipart/form-data": {}}}, "responses": {}}},
}
FINISH = "POST /projects/{projectId}/tasks/{taskId}/finish"


def description(server="https://tracker.example"):
    texts = {"key": "welcome", "billNumber": "B1"}

    def parameters(path):
        return [{"name": name, "in": "path", "required": True, "schema": TEXT if name in texts else COUNT,
                 "example": texts.get(name, 1)} for name in re.findall("{(.*?)}", path)]

    paths = {path: {"parameters": parameters(path), **methods} for path, methods in PATHS.items()}
    return write("openapi.json", json.dumps({"openapi": "3.0.3", "servers": [{"url": server + "/v1"}], "paths": paths,
                                             "components": {"schemas": {"ClaimOut": record("id", id=COUNT)}}}))


class Tracker:
    def __init__(self, holder, *faults):
        port = holder.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        self.command = ["python3", "-S", str(Path(__file__).with_name("tracker_server.py")), str(port), *faults]

    def started(self):
        return "--url", self.url, "--start", shlex.join(self.command)

    @contextlib.contextmanager
    def running(self):
        Path("listens").unlink(missing_ok=True)
        with open("server.log", "ab") as log, subprocess.Popen(self.command, stderr=log) as server:
            try:
                while not Path("listens").exists() and server.poll() is None:
                    time.sleep(0.01)
                yield "--url", self.url
            finally:
                server.kill()


def api(*words, file=None):
    done = jostle("api", file or description(), "--seed=1", "--format=json", *words)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def requests():
    """The method and the path of each that the server has had."""
    log = Path("requests.log")
    return [line.split(" ", 1)[1] for line in log.read_text().splitlines()] if log.exists() else []


def rows(report):
    return {row["name"]: row for row in report["fixtures"]}
