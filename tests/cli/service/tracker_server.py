"""A task tracker with the habits of real services. Usage: tracker_server.py PORT [FAULT...]

Rows with an id below 4, the bill B1, the clerk, the note "welcome" and the settings are somebody else's.
Each request is logged to requests.log, and each change to one of those to foreign.log.
"""

import datetime
import itertools
import json
import os
import re
import socketserver
import sys
import time
import traceback
from http.server import BaseHTTPRequestHandler

FAULTS = set(sys.argv[2:])
TABLES = {
    "users": {n: {"id": n, "username": name, "email": "a@example.com"} for n, name in enumerate(["alice", "bob"], 1)},
    "projects": {1: {"id": 1, "name": "theirs", "owner_id": 1}},
    "tasks": {1: {"id": 1, "project": 1, "title": "theirs", "state": "started"}},
    "labels": {3: {"id": 3, "name": "bug"}},
    "tags": {1: {"id": 1, "name": "urgent"}},
    "bills": {"B1": {"order": "PO-0001", "status": "paid", "version": 7}},
    "claims": {1: {"id": 1}},
    "notes": {"welcome": {"text": "theirs"}},
}
IDS = iter(range(4, 10**9))
LANES = itertools.cycle("aaaaaaaaaaab")
ANSWERS = {}
ROUTES = []


class Refused(Exception):
    pass


def route(method, path):
    return lambda handle: ROUTES.append((method, re.sub("{}", "([^/]+)", path), handle))


def append(name, text):
    with open(name, "a") as log:
        log.write(text + "\n")


def checked(body, required, **types):
    if not isinstance(body, dict):
        raise Refused(422, "expected an object")
    for name in required.split():
        if name not in body:
            raise Refused(422, f"{name} is required")
    clean = {name: body[name] for name in types if name in body}
    for name, value in clean.items():
        if types[name] is int and type(value) is float and value.is_integer():
            clean[name] = int(value)
        if type(clean[name]) is not types[name] or (types[name] is int and not 0 <= clean[name] < 2**53):
            raise Refused(422, f"{name} is wrong")
    return clean


def find(table, key, status=404):
    row = TABLES[table].get(int(key) if re.fullmatch("[0-9]{1,18}", str(key)) else key)
    if row is None:
        raise Refused(status, f"no such row in {table}")
    return row


def own(row):
    if row.get("id", 0) < 4 and row.get("text", "theirs") == "theirs":
        append("foreign.log", json.dumps(row))
    return row


def save(table, row, body):
    """As some frameworks do, it saves an object with an id over the row that has it."""
    key = body.get("id")
    if type(key) in (int, bool) and key in TABLES[table]:
        own(TABLES[table][key])
    row["id"] = next(IDS)
    TABLES[table][row["id"]] = row
    return row


@route("POST", "/users")
def create_user(request):
    user = checked(request.body, "username email", username=str, email=str, bio=str)
    if any(other["username"] == user["username"] for other in TABLES["users"].values()):
        assert "duplicate" not in FAULTS, "UNIQUE constraint failed"
        raise Refused(400, "that name is taken")
    if "death" in FAULTS and user.get("bio") == "":
        os._exit(3)
    stored = save("users", user | {"joined": int(time.time())}, request.body)
    reply = dict(stored)
    if "cut" in FAULTS and "bio" in stored:
        stored["bio"] = stored["bio"][:40]
    if "spelling" in FAULTS and b"\\u" in request.text:
        stored["bio"] = "escaped"
    if "no-email" in FAULTS:
        del reply["email"]
    return 201, reply


@route("GET", "/users")
def list_users(request):
    for user in TABLES["users"].values() if "list" in FAULTS else []:
        user["email"][0]
    return 200, list(TABLES["users"].values())[-20:]


route("GET", "/users/{}")(lambda request, key: (200, find("users", key)))


@route("PATCH", "/users/{}")
def update_user(request, key):
    own(find("users", key)).update(checked(request.body, "", email=str, bio=str))
    return 200, find("users", key)


route("DELETE", "/users/{}")(lambda request, key: (204, TABLES["users"].pop(own(find("users", key))["id"]) and None))


@route("POST", "/projects")
def create_project(request):
    project = checked(request.body, "name owner_id", name=str, owner_id=int, budget=int)
    own(find("users", project["owner_id"], 422))
    request.extra["Location"] = f"/v1/projects/{save('projects', project, request.body)['id']}"
    request.extra["ETag"] = '"first"'
    return 201, None


@route("GET", "/projects/{}")
def get_project(request, key):
    if "dangling" in FAULTS:
        TABLES["users"][find("projects", key)["owner_id"]]
    return 200, find("projects", key)


@route("POST", "/reminders")
def create_reminder(request):
    reminder = checked(request.body, "user_id by", user_id=int, by=str, address=str, number=str)
    own(find("users", reminder["user_id"], 422))
    if {"mail": "address", "text": "number"}.get(reminder["by"]) not in reminder:
        raise Refused(422, "it cannot be delivered")
    if "branch" in FAULTS and reminder["by"] == "text":
        reminder["number"] = reminder["number"][:40]
    return 201, reminder | {"lane": next(LANES)}


@route("PUT", "/projects/{}")
def replace_project(request, key):
    if request.headers["If-Match"] != '"first"':
        raise Refused(412, "it has changed")
    own(find("projects", key)).update(checked(request.body, "name", name=str, budget=int))
    return 200, find("projects", key)


@route("POST", "/projects/{}/tasks")
def create_task(request, key):
    project = own(find("projects", key))
    task = checked(request.body, "title due label_id", title=str, due=str, label_id=int)
    find("labels", task["label_id"], 422)
    today = datetime.date.today()
    if not str(today) < task["due"] < str(today + datetime.timedelta(90)):
        raise Refused(422, "it must be due within 90 days")
    if "dependent" in FAULTS:
        100 / project.get("budget", 1)
    return 200, {"data": save("tasks", task | {"project": project["id"], "state": "new"}, request.body)}


def task_in(project, key):
    if find("tasks", key)["project"] != find("projects", project)["id"]:
        raise Refused(404, "no such task in this project")
    return own(find("tasks", key))


@route("POST", "/projects/{}/tasks/{}/finish")
def finish_task(request, *keys):
    task, work = task_in(*keys), checked(request.body, "hours", hours=int)
    if task["state"] != "started":
        raise Refused(409, "the task is not under way")
    if request.headers["Idempotency-Key"] in ANSWERS:
        return ANSWERS[request.headers["Idempotency-Key"]]
    if "state" in FAULTS:
        100 / work["hours"]
    task["state"] = "done"
    return ANSWERS.setdefault(request.headers["Idempotency-Key"], (200, task | work))


route("POST", "/projects/{}/tasks/{}/start")(lambda request, *keys: (204, task_in(*keys).update(state="started")))
route("GET", "/labels")(lambda request: (200, {"items": list(TABLES["labels"].values())}))


@route("POST", "/bills")
def create_bill(request):
    bill = checked(request.body, "order", order=str)
    if request.headers["X-Branch-Id"] not in ("1", "2", "3") or not re.fullmatch("PO-[0-9]{4}", bill["order"]):
        raise Refused(422, "the branch or the order is wrong")
    if any(other["order"] == bill["order"] for other in TABLES["bills"].values()):
        raise Refused(409, "that order has a bill")
    number = f"B{next(IDS)}"
    TABLES["bills"][number] = bill | {"status": "draft", "version": 7, "text": "ours"}
    return 201, {"data": {"billNumber": number, "version": 7}}


@route("PUT", "/bills/{}")
def replace_bill(request, key):
    if own(find("bills", key))["version"] != checked(request.body, "version", version=int)["version"]:
        raise Refused(409, "it has changed")
    return 204, None


@route("PATCH", "/bills/{}")
def update_bill(request, key):
    bill, changes = own(find("bills", key)), checked(request.body, "", remark=str, status=str)
    if "status" in changes and (bill["status"], changes["status"]) not in [("draft", "sent"), ("sent", "paid")]:
        raise Refused(409, "it cannot get that status now")
    assert "sending" not in FAULTS or changes.get("status") != "sent"
    return 204, bill.update(changes)


@route("POST", "/bills/{}/cancel")
def cancel_bill(request, key):
    own(find("bills", key))["status"] = "void"
    return 200, {"billNumber": key}


@route("POST", "/bills/{}/refund")
def refund_bill(request, key):
    status = own(find("bills", key))["status"]
    if status != "paid":
        raise Refused(409, "it is void" if status == "void" else "the bill is not paid")
    refund = checked(request.body, "cents approver payee", cents=int, approver=int, payee=int)
    for role in "approver", "payee":
        if refund[role] not in TABLES["users"]:
            raise Refused(422, f"the {role} is unknown")
        own(TABLES["users"][refund[role]])
    return 200, refund


@route("PATCH", "/claims/{}")
def update_claim(request, key):
    return 204, own(find("claims", key)).update(checked(request.body, "", reason=str))


route("POST", "/bills/{}/dispute")(lambda request, key: (201, own(find("bills", key)) and save("claims", {}, {})))
route("POST", "/calls")(lambda request: (201, {"id": next(IDS), "clerk": "clerk_000001"}))
route("DELETE", "/clerks/{}")(lambda request, key: (204, own({}) if key == "clerk_000001" else find("users", key)))


@route("PUT", "/notes/{}")
def put_note(request, key):
    note = checked(request.body, "text", text=str)
    assert "always" not in FAULTS
    if key == "welcome":
        own(TABLES["notes"][key])
    TABLES["notes"][key] = note
    return 200, None


route("GET", "/notes/{}")(lambda request, key: (200, find("notes", key)))


@route("POST", "/tags")
def get_or_create_tag(request):
    tag = checked(request.body, "name", name=str)
    known = [other for other in TABLES["tags"].values() if other["name"] == tag["name"]]
    return 200, known[0] if known else save("tags", tag, request.body)


route("DELETE", "/tags/{}")(lambda request, key: (204, TABLES["tags"].pop(own(find("tags", key))["id"]) and None))
route("PATCH", "/labels/{}")(lambda request, key: (200, own(find("labels", key))))
route("PUT", "/settings")(lambda request: (200, own({})))
route("POST", "/admin/reset")(lambda request: (200, own({})))
route("POST", "/audits")(lambda request: (403, {"error": "only for auditors"}))


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def dispatch(self):
        if "token" in FAULTS and self.headers["Authorization"] != "Bearer open-sesame":
            raise Refused(401, "who are you?")
        if "limit" in FAULTS and len(self.text) > 20_000:
            raise Refused(413, "too large")
        path = self.path.partition("?")[0]
        for method, pattern, handle in ROUTES:
            if method == self.command and (match := re.fullmatch("/v1" + pattern, path)):
                try:
                    self.body = json.loads(self.text.decode() or "null", parse_constant=int)
                except (ValueError, RecursionError):
                    raise Refused(400, "not JSON") from None
                return handle(self, *match.groups())
        raise Refused(404, "no such path")

    def serve(self):
        self.text, self.extra = self.rfile.read(int(self.headers.get("Content-Length", 0))), {}
        append("requests.log", f"{time.monotonic()} {self.command} {self.path}")
        try:
            status, reply = self.dispatch()
        except Refused as refusal:
            status, reply = refusal.args[0], {"error": refusal.args[1]}
        except Exception:
            traceback.print_exc()
            status, reply = 500, {"error": "internal"}
        text = b"" if reply is None else json.dumps(reply).encode()
        self.send_response_only(status)
        for name, value in (self.extra | {"Content-Length": len(text)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_port = daemon_threads = True


if __name__ == "__main__":
    with Server(("127.0.0.1", int(sys.argv[1])), Handler) as server:
        append("listens", "")
        server.serve_forever()
