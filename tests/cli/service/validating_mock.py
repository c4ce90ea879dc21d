#!/usr/bin/env python3
"""Usage: validating_mock.py JOSTLE DOCUMENT...

Runs `jostle api` on each OpenAPI document, against a server on loopback that holds every request to that document with
another validator than jostle's. It fails unless each operation with a JSON body gets a valid request. They are all
named, since some change what the run has not made.
"""

import itertools
import json
import re
import subprocess
import sys
import tempfile
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import jsonschema
import yaml

METHODS = "get", "put", "post", "delete", "patch"
FORMATS = jsonschema.FormatChecker(["date", "email", "ipv4", "ipv6", "uuid"])
SAMPLES = {"date": "2024-05-06", "date-time": "2024-05-06T07:08:09Z", "email": "a@example.com"}
numbers = itertools.count(1000)


class Yaml12(yaml.SafeLoader):
    """Dates, and words such as `on`, stay strings."""


Yaml12.add_constructor("tag:yaml.org,2002:timestamp", Yaml12.construct_scalar)
Yaml12.add_constructor("tag:yaml.org,2002:bool",
                       lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value))


def as_json_schema(value):
    """With `nullable` as a branch, and no `readOnly` member required."""
    if isinstance(value, list):
        return [as_json_schema(each) for each in value]
    if not isinstance(value, dict):
        return value
    schema = {str(name): as_json_schema(each) for name, each in value.items()}
    if isinstance(value.get("required"), list):
        members = value.get("properties", {})
        schema["required"] = [name for name in value["required"] if not members.get(name, {}).get("readOnly")]
    is_nullable = value.get("nullable") is True or value.get("x-nullable") is True
    return {"anyOf": [schema, {"type": "null"}]} if is_nullable and "in" not in value else schema


class Service:
    def __init__(self, path):
        text = path.read_text(encoding="utf-8")
        self.top = as_json_schema(json.loads(text) if path.suffix == ".json" else yaml.load(text, Yaml12))
        is_new = self.top.get("openapi", "").startswith("3.1")
        self.validator = jsonschema.Draft202012Validator if is_new else jsonschema.Draft4Validator
        self.resolver = jsonschema.RefResolver("", self.top)  # It remembers what it has resolved.
        self.valid, self.refusals, self.operations = set(), {}, []
        # A fixed word goes before a parameter.
        for template, item in sorted(self.top["paths"].items(), key=lambda pair: pair[0].count("{")):
            for method in set(METHODS) & set(item):
                servers = item[method].get("servers") or item.get("servers") or self.top.get("servers") or [{"url": ""}]
                defaults = {name: each["default"] for name, each in servers[0].get("variables", {}).items()}
                base = self.top.get("basePath") or urlsplit(servers[0]["url"].format(**defaults)).path
                pattern = re.escape(base.rstrip("/")) + re.sub(r"\{[^}]*\}", "([^/]+)", template)
                parameters = [*map(self.followed, item.get("parameters", []) + item[method].get("parameters", []))]
                self.operations.append((f"{method.upper()} {template}", pattern, item[method], parameters))

    def followed(self, value):
        while isinstance(value, dict) and "$ref" in value:
            value = self.resolver.resolve(value["$ref"])[1]
        return value

    def check(self, value, schema):
        self.validator(schema, resolver=self.resolver, format_checker=FORMATS).validate(value)

    def body_of(self, operation, parameters):
        """The media types and the schema of its JSON body."""
        content = self.followed(operation.get("requestBody", {})).get("content", {})
        for parameter in parameters:
            if parameter["in"] == "body":
                types = operation.get("consumes", self.top.get("consumes", ["application/json"]))
                content = dict.fromkeys(types, parameter)
        return {name: each.get("schema", {}) for name, each in content.items() if name.endswith("json")}

    def check_parameter(self, parameter, texts):
        if not texts and parameter.get("required"):
            raise ValueError(f"{parameter['name']} is required")
        schema = parameter.get("schema") or {name: each for name, each in parameter.items() if name != "required"}
        for text in texts:
            readings = [text, text.split(",")]
            if re.fullmatch(r"-?\d+(\.\d+)?|true|false", text):
                readings += [json.loads(text), [json.loads(text)]]
            self.check(readings, {"not": {"items": {"not": schema}}})

    def check_request(self, request, in_path, operation, parameters, body):
        query = parse_qs(urlsplit(request.path).query, keep_blank_values=True)
        for parameter in parameters:
            name = parameter["name"]
            places = {"path": [in_path.get(name)], "query": query.get(name, []),
                      "header": request.headers.get_all(name, [])}
            if parameter["in"] in places:
                self.check_parameter(parameter, places[parameter["in"]])
        if schemas := self.body_of(operation, parameters):
            self.check(json.loads(body), schemas[request.headers.get_content_type()])

    def sample(self, schema, depth=0):
        schema = self.followed(schema)
        if "enum" in schema:
            return schema["enum"][0]
        if branches := schema.get("allOf"):
            parts = [self.sample(each, depth) for each in branches]
            are_objects = all(isinstance(part, dict) for part in parts)
            return {name: each for part in parts for name, each in part.items()} if are_objects else parts[0]
        if branches := schema.get("oneOf") or schema.get("anyOf"):
            return self.sample(branches[0], depth)
        if "properties" in schema or schema.get("type") == "object":
            members = schema.get("properties", {}) if depth < 3 else {}
            return {name: self.sample(each, depth + 1) for name, each in members.items()}
        if "items" in schema:
            return [self.sample(schema["items"], depth + 1)]
        if schema.get("type") == "string":
            example = schema.get("example") if "pattern" in schema else None
            return example or SAMPLES.get(schema.get("format")) or str(uuid.uuid4())
        return True if schema.get("type") == "boolean" else next(numbers)

    def answer(self, request, body):
        for name, pattern, operation, parameters in self.operations:
            match = name.startswith(f"{request.command} ") and re.fullmatch(pattern, urlsplit(request.path).path)
            if not match:
                continue
            in_path = dict(zip(re.findall(r"\{([^}]*)\}", name), map(unquote, match.groups())))
            try:
                self.check_request(request, in_path, operation, parameters, body)
            except (ValueError, KeyError, RecursionError, OverflowError, jsonschema.ValidationError) as error:
                self.refusals.setdefault(name, str(error)[:200])
                return 400, {"error": str(error)[:200]}
            self.valid.add(name)
            status = min((code for code in operation["responses"] if re.fullmatch(r"2\d\d", code)), default="200")
            response = self.followed(operation["responses"].get(status, {}))
            medium = response.get("content", {}).get("application/json", response)
            return int(status), self.sample(medium.get("schema", {}))
        return 404, {"error": "no such operation"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        status, value = self.server.service.answer(self, self.rfile.read(int(self.headers.get("Content-Length", 0))))
        body = b"" if status == 204 else json.dumps(value).encode()
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_PUT = do_POST = do_DELETE = do_PATCH = answer


def has_valid_requests(jostle, path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, tempfile.TemporaryDirectory() as folder:
        service = server.service = Service(path)
        wanted = {name for name, _, *declared in service.operations if service.body_of(*declared)}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = [f"--url=http://127.0.0.1:{server.server_port}", f"--max-cases={6 * len(wanted)}",
                   *(f"--operation={name}" for name in ["*", *wanted])]
        result = subprocess.run([jostle, "api", path, *options, "--seed=1", "--no-enrich", "--format=json"], cwd=folder,
                                capture_output=True, timeout=900, check=False)
        server.shutdown()
    problems = {row["name"]: row["problem"] or "" for row in json.loads(result.stdout)["fixtures"]}
    valid = len(wanted & service.valid)
    print(f"{path.name}: {valid} of {len(wanted)} operations with a JSON body got a valid request", flush=True)
    for name in sorted(wanted - service.valid):
        print(f"  {name}: {service.refusals.get(name) or problems[name]}")
    return wanted <= service.valid


if __name__ == "__main__":
    passed = [has_valid_requests(Path(sys.argv[1]).resolve(), Path(name).resolve()) for name in sys.argv[2:]]
    sys.exit(0 if passed and all(passed) else 1)
