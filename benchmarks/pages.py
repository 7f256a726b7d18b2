"""What practice costs the server: a question page, and a graded, durably stored answer with its result."""

import re
import tempfile
from functools import partial
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode

from flask import Flask
from flask.testing import FlaskClient
from werkzeug.test import create_environ

from benchmarks.yard import cost_in_yards, report
from tests.harness import BANK
from webapp.app import create_app
from webapp.cli.worker import tune_interpreter
from webapp.platform.settings import Settings

REPEATS = 500


def measure(app: Flask, client: FlaskClient, start: str = "/q/example/{}") -> None:
    page = client.get("/q/example/0", follow_redirects=True).text
    token = re.findall(r'name="csrf_token" value="(.*?)"', page)[0]
    headers = {"Cookie": f"bayesdrill={client.get_cookie('bayesdrill').value}", "Accept-Encoding": "gzip"}
    common = create_environ(headers=headers, content_type="application/x-www-form-urlencoded")
    sizes, opened = [], []

    # The app is called as a WSGI server calls it: Flask's test client would cost as much as the page.
    def call(url: str, expected: str, body: bytes = b"") -> str:
        path, _, query = url.partition("?")
        request = {"PATH_INFO": path, "QUERY_STRING": query, "REQUEST_METHOD": "POST" if body else "GET"}
        started = []
        environ = common | request | {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        sizes.append(len(b"".join(app(environ, lambda *reply: started.extend(reply)))))
        assert started[0].startswith(expected), started[0]
        return dict(started[1]).get("Location", "")

    def ask(seed: int) -> None:
        opened.append(call(start.format(seed), "302"))
        call(opened[-1], "200")

    def answer(body: bytes, index: int) -> None:
        call(call(opened[index], "303", body), "200")

    body = urlencode({"csrf_token": token, "answer": "0.36"}).encode()
    ask(REPEATS)  # The first of each compiles its page.
    answer(body, 0)
    opened.clear()
    tune_interpreter()
    report("A question page, drawn and stored", cost_in_yards(ask, REPEATS), 4)
    report("A graded, stored answer and its result page", cost_in_yards(partial(answer, body), REPEATS), 4)
    report("The largest of those pages, compressed", max(sizes) / 1000, 60, "KB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "example.yaml").write_text(BANK["test-random"])
        served = create_app(Settings(Path(folder), banks=(Path(folder),)))
        measure(served, served.test_client())
