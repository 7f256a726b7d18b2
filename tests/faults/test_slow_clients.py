"""Phones on bad Wi-Fi: requests that stall or trickle, and replies that are not read."""

import asyncio
import socket
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from tests.harness import Remote, run_async
from webapp import resources
from webapp.cli import gateway
from webapp.platform.traffic import Traffic

POST = b"POST /mock HTTP/1.1\r\nHost: drill\r\nContent-Type: application/x-www-form-urlencoded\r\n"
FONT = max((resources.STATIC / "fonts").iterdir(), key=lambda file: file.stat().st_size)
STALLED = [
    POST + b"Content-Length: 100\r\n\r\n",
    POST + b"Content-Length: 100\r\n\r\nquestions=",
    POST + b"Transfer-Encoding: chunked\r\n\r\n5\r\nquest\r\n",
    POST + b"Content-Le",
    b"",
]


@pytest.fixture
def postgresql():
    """The kind of database makes no difference here."""


@pytest.fixture
def send(server):
    """Opens a connection to the server that reads next to nothing, and sends the bytes."""

    def open_and_send(data):
        phone = phones.enter_context(socket.socket())
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1_024)
        phone.settimeout(30)
        phone.connect(("127.0.0.1", server.port))
        phone.sendall(data)
        return phone

    with ExitStack() as phones:
        yield open_and_send


@pytest.fixture
def student(server):
    remote = Remote(server)
    yield remote
    remote.client.close()


def test_hundreds_of_stalled_requests_and_unread_replies_hold_up_nobody(send, student):
    for start in STALLED * 100:
        send(start)
    for _ in range(2 * gateway.THREADS):
        send(f"GET /static/fonts/{FONT.name} HTTP/1.1\r\nHost: drill\r\n\r\n".encode() * 30).recv(1)
    assert student.press(student.get("/q/test-nat/1"), "Check", answer="3/4").text(".score") == "1 of 1 right"


def answer_form(student):
    question = student.get("/q/test-nat/1")
    token = question.dom.css_first("[name=csrf_token]").attributes["value"]
    return question.url, urlencode({"csrf_token": token, "answer": "0.75"}).encode()


def test_an_answer_counts_when_all_of_it_has_come_and_never_in_part(send, student):
    url, body = answer_form(student)
    head = POST.replace(b"/mock", url.encode()) + b"Cookie: bayesdrill=%b\r\nContent-Length: %d\r\n\r\n" % (
        student.client.cookies["bayesdrill"].encode(),
        len(body),
    )
    cut_off, slow = send(head + body[:-1]), send(head)
    cut_off.shutdown(socket.SHUT_WR)
    assert b"303" not in cut_off.recv(12)
    for place in range(len(body)):
        slow.sendall(body[place : place + 1])
    assert slow.recv(12) == b"HTTP/1.1 303"
    assert student.get(url).text(".verdict h2") == "Correct"


def test_bodies_and_files_of_every_size_pass_whole(send, student):
    url, body = answer_form(student)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert student.client.post(url, content=iter([body[:9], body[9:]]), headers=form).status_code == 303
    assert student.client.post(url, content=iter([body, b"0" * 70_000]), headers=form).status_code == 413
    # The token comes last, and the editor takes large forms. It then sends a visitor to sign in.
    large = b"yaml=%b&%b" % (b"x" * 200_000, body)
    for _ in range(gateway.UPLOADS_AT_ONCE + 1):
        assert student.client.post("/teach/preview", content=large, headers=form).status_code == 303
    assert send(POST + b"Content-Length: 99999999999\r\n\r\n").recv(12) == b"HTTP/1.1 413"
    font = f"/static/fonts/{FONT.name}"
    assert student.client.get(font).content == FONT.read_bytes()
    assert student.client.get(font, headers={"Range": "bytes=5-9"}).content == FONT.read_bytes()[5:10]
    assert student.client.head(font).headers["Content-Length"] == str(FONT.stat().st_size)
    assert student.client.get("/progress/download").json()["attempts"][0]["typed"] == "0.75"


@pytest.mark.parametrize(("first", "status"), [(b"x", 408), (b"x" * 70_000, 503)])
def test_a_body_is_not_waited_for_without_end_or_without_room(monkeypatch, first, status):
    monkeypatch.setattr(gateway, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(gateway, "UPLOADS_AT_ONCE", 0)
    pieces, replies = [first], []

    async def read():
        return (pieces.pop(), False) if pieces else await asyncio.Future()

    request = dict.fromkeys(("server", "client", "path", "query_string", "scheme", "http_version"), "")
    scope = SimpleNamespace(**request, method="POST", headers={"content-length": "100000"})
    protocol = SimpleNamespace(
        reader=lambda: SimpleNamespace(read=read), write_bytes=lambda status, *_: replies.append(status)
    )
    run_async(gateway.Gateway(app=None, traffic=Traffic())(scope, protocol))
    assert replies == [status]
