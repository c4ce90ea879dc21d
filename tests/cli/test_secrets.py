"""Header values are written nowhere, and hiding them changes no verdict."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote_plus

import pytest
from conftest import jostle, write


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            status, reply = 200, self.server.answer(body, json.loads(body))
        except ValueError:
            status, reply = 400, b""
        self.send_response(status)
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.fixture
def probe():
    """Probes a server of the test's own, which replies with answer(body, parsed body)."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def run(fixture, answer, headers, *words):
            server.answer = answer
            return jostle("probe", write("in.json", fixture), "--url", f"http://127.0.0.1:{server.server_port}/",
                          *(f"--header={header}" for header in headers), "--jobs", 1, *words)

        yield run
        server.shutdown()


def faulty(text):
    """An answer that has the text in it, and tells 1 from 1.0."""
    return lambda _, value: f'{{"n": "{value["n"]}", "text": "{text}"}}'.encode()


def written(result):
    files = [path for path in Path(".jostle").rglob("*") if path.is_file()]
    return result.stdout + result.stderr + "".join(path.read_text("utf-8") for path in files)


def replay(headers):
    pairs = (header.split(": ", 1) for header in headers)
    variables = {"JOSTLE_HEADER_" + name.upper().replace("-", "_"): value for name, value in pairs}
    return jostle("replay", "--all", env={**os.environ, **variables})


@pytest.mark.parametrize("held, value", [
    (r'"caf\u00e9-paris"', "café-paris"),
    ('"café-paris"', "café-paris"),
    (r'"\ud83d\ude00-paris"', "😀-paris"),
    (r'"\u0070aris-nord"', "paris-nord"),
    (r'"paris\/nord"', "paris/nord"),
    (r'"paris\/nord"', r"paris\/nord"),
    ('"paris%2Fnord"', "paris/nord"),
    (r'"paris\u002bnord"', "paris nord"),
    (r'"\u000aightly-build"', "nightly-build"),
    ('"é-paris-nord"', "e9-paris-nord"),
    ("1.23456789012e11", "123456789012"),
    ("1e12", "1000000000000"),
    ("[10,20,30]", "10, 20, 30"),
])
def test_an_echo_passes_however_the_fixture_spells_a_header_value(probe, held, value):
    result = probe(f'{{"store":{held}}}', lambda body, _: body, [f"X-Store: {value}"])
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("headers, echo", [
    (["X-A: abcdefgh", "X-B: abcdefgh-SECRET"], "abcdefgh-SECRET"),
    (["X-A: pässSECRET"], r"p\u00E4ssSECRET"),
    (["X-A: pässSECRET"], r"p\u00c3\u00a4ssSECRET"),
    (["X-A: pässSECRET"], "pÃ¤ssSECRET"),
    (["X-A: 😀-SECRET"], r"\ud83d\ude00-SECRET"),
    (["X-A: päss SECRET"], quote_plus("päss SECRET")),
    (["X-A: a%25/SECRET"], r"a%25\/SECRET"),
    ([r"X-A: a\\b-SECRET"], r"a\\b-SECRET"),
    (["Authorization: ApiKey my-SECRET"], "my-SECRET"),
    (['Cookie: a=b; sid="my-SECRET"'], "my-SECRET"),
])
def test_an_echoed_value_is_masked_whole(probe, headers, echo):
    result = probe('{"n": 1}', faulty(echo), headers, "--only", "point-zero")
    assert result.returncode == 1 and "SECRET" not in written(result)
    assert [json.loads(path.read_text())["text"] for path in Path(".jostle").glob("*/input.stdout")] == ["{header}"]


@pytest.mark.parametrize("headers, word", [
    (["X-A: abcdefgh", "X-B: abcdefgh-SECRET"], "abcdefgh-SECRET"),
    (["Authorization: ApiKey my-SECRET"], "my-SECRET"),
    (["Authorization: ApiKey my-SECRET"], "ApiKey my-SECRET"),
    (['Authorization: Token user=me, token="my-SECRET"'], "my-SECRET"),
    (['Cookie: sid="my-SECRET"'], "my-SECRET"),
    (['Cookie: sid="my-SECRET"'], '"my-SECRET"'),
    (['If-Match: "my-SECRET"'], "my-SECRET"),
])
def test_a_value_in_a_command_is_not_saved_and_replay_puts_it_back(probe, headers, word):
    reset = f"grep -qxFe '{word}' {write('expected', word)}"
    result = probe('{"n": 1}', faulty(""), headers, "--only", "point-zero", "--reset", reset)
    assert result.returncode == 1 and "SECRET" not in written(result)
    again = replay(headers)
    assert again.returncode == 1 and "SECRET" not in written(again)


def test_replay_fills_in_a_value_that_is_too_short_to_hide(probe):
    probe('{"n": 1}', faulty(""), ["X-A: my-SECRET"], "--only", "point-zero", "--reset", "touch my-SECRET")
    assert replay(["X-A: dev"]).returncode == 1
    assert Path("dev").exists()


def test_a_program_to_agree_with_is_masked_as_the_server_is(probe):
    headers = ["Authorization: Bearer my-SECRET"]
    script = write("peer.sh", """echo "$1" | tee given >&2; printf '{"n": "1", "text": "%s"}' "$1" """)
    options = ["--only", "point-zero", "--against", f"sh {script} my-SECRET", "--format", "json"]
    agreed = probe('{"n": 1}', lambda *_: b'{"n": "1", "text": "my-SECRET"}', headers, *options)
    assert agreed.returncode == 0, agreed.stdout

    result = probe('{"n": 1}', faulty("my-SECRET"), headers, *options)
    assert result.returncode == 1 and "SECRET" not in written(result)
    assert json.loads(result.stdout)["programs"][1] == "sh peer.sh '{header:Authorization}'"
    Path("given").unlink()
    again = replay(headers)
    assert again.returncode == 1 and "SECRET" not in written(again)
    assert Path("given").read_text() == "my-SECRET\n"
