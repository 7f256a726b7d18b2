"""What the gateway keeps of the app's replies, and how it lets requests in."""

import asyncio
import gzip
import threading
from types import SimpleNamespace

import pytest
from werkzeug import Response

from tests.harness import run_async
from webapp import resources
from webapp.cli import gateway, replies
from webapp.platform.traffic import Traffic
from webapp.platform.web.static_files import static_url

SCRIPT = static_url("js/exam.js")


@pytest.fixture
def postgresql():
    """The kind of database makes no difference here."""


async def get(served, path, method="GET", **headers):
    sent = []
    request = dict.fromkeys(("client", "query_string"), "") | {"server": "drill:80", "http_version": "1.1"}
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    scope = SimpleNamespace(**request, scheme="http", method=method, path=path, headers=named)
    await served(scope, SimpleNamespace(write_bytes=lambda *reply: sent.extend(reply)))
    return sent[0], dict(sent[1]), sent[2]


@pytest.fixture
def fetch(app):
    def counted(environ, start):
        fetch.calls += 1
        return app(environ, start)

    def fetch(path, **headers):
        return run_async(get(served, path, **headers))

    served, fetch.calls = gateway.Gateway(counted, Traffic()), 0
    return fetch


def test_a_file_is_made_once_for_each_way_of_asking(fetch):
    content = (resources.STATIC / "js" / "exam.js").read_bytes()
    for _ in range(2):
        assert fetch(SCRIPT)[2] == content
        assert gzip.decompress(fetch(SCRIPT, accept_encoding="gzip")[2]) == content
        assert "Strict-Transport-Security" in fetch(SCRIPT, x_forwarded_proto="https")[1]
    assert fetch.calls == 3
    assert {"Strict-Transport-Security", "Date"}.isdisjoint(fetch(SCRIPT)[1])


@pytest.mark.parametrize("path", ["/", "/static/js@0a/nothing.js"])
def test_nothing_else_is_kept(fetch, path):
    assert fetch(path)[0] == fetch(path)[0]
    assert fetch.calls == 2


def test_made_up_addresses_cannot_fill_the_memory(fetch, monkeypatch):
    monkeypatch.setattr(replies, "BYTES_KEPT", 50_000)
    for edition in (*range(20), 0):
        fetch(f"/static/js@{edition}/exam.js")
    assert fetch.calls == 21


def test_a_slow_request_does_not_hold_up_the_next():
    second_came = threading.Event()

    def app(environ, start):
        if environ["PATH_INFO"] == "/second":
            second_came.set()
        return Response(str(second_came.wait(60)))(environ, start)

    async def both():
        served = gateway.Gateway(app, Traffic())
        return await asyncio.gather(get(served, "/first"), get(served, "/second"))

    assert [body for _, _, body in run_async(both())] == [b"True", b"True"]


@pytest.mark.parametrize(
    ("overtaking_seconds", "expected"), [(60, ["/read", "/1", "/2"]), (-1, ["/1", "/2", "/read"])]
)
def test_a_read_overtakes_writes_unless_they_are_far_behind(monkeypatch, overtaking_seconds, expected):
    monkeypatch.setattr(gateway, "OVERTAKING_SECONDS", overtaking_seconds)
    monkeypatch.setattr(gateway, "QUICK_SECONDS", 60)
    served_in_order, go_on = [], threading.Event()

    def app(environ, start):
        if environ["PATH_INFO"] == "/1":
            go_on.wait(60 if expected[0] == "/read" else 0)
        served_in_order.append(environ["PATH_INFO"])
        go_on.set()
        return Response()(environ, start)

    async def every():
        served = gateway.Gateway(app, Traffic())
        await asyncio.gather(get(served, "/1", "POST"), get(served, "/2", "POST"), get(served, "/read"))

    run_async(every())
    assert served_in_order == expected
