"""Between granian and the app. Waiting for a client is done on the event loop, where it costs no thread.

Granian's own WSGI interface reads and writes on the app's few threads, so as many slow phones stop a worker.
"""

import asyncio
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http import HTTPStatus
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import RSGIProtocolClosed, RSGIReadError, Scope
from werkzeug.wsgi import ClosingIterator, FileWrapper

from webapp.cli.replies import KeptFiles, Reply, is_for_keeping, is_static
from webapp.platform.traffic import RECEIVED_AT, Traffic

if TYPE_CHECKING:
    from granian.rsgi._impl._asyncio import AsyncIORSGIHTTPProtocol, AsyncIORSGIHTTPWriter

THREADS = 4
QUICK_SECONDS = 0.05
"""Reads go one at a time, and so do writes to SQLite, unless they take longer than this. More would only take
turns at the interpreter, or all wait for the database while there were pages to send.
"""
OVERTAKING_SECONDS = 5
"""Once writes wait this long, this process's reads queue behind them. A page could otherwise find that a
test's time is up, and end it before a save that came in time.
"""
PATIENCE_SECONDS = 60
SLOWEST_BYTES_A_SECOND = 2_000
"""A body that keeps up this pace is waited for, however long it is."""
LARGEST_BODY = 10_000_000
"""More than any view takes."""
BYTES_IN_MEMORY = 64_000
UPLOADS_AT_ONCE = 50
"""Bodies that are too large for memory wait on disk."""


class RefusedRequest(Exception):
    def __init__(self, status: HTTPStatus, advice: str) -> None:
        super().__init__(advice)
        self.status = status


class Gateway:
    """An RSGI application that serves a WSGI one."""

    def __init__(self, app: WSGIApplication, traffic: Traffic, writers: int = 1) -> None:
        self._app, self._traffic, self._kept = app, traffic, KeptFiles()
        self._threads = ThreadPoolExecutor(THREADS, "requests")
        self._reading, self._writing = asyncio.Semaphore(1), asyncio.Semaphore(writers)
        self._uploads, self._writes_wait = 0, 0.0

    async def __call__(self, scope: Scope, protocol: "AsyncIORSGIHTTPProtocol") -> None:
        reply = self._kept.find(scope) or self._kept.keep(scope, await self._reply(scope, protocol))
        if isinstance(reply.body, bytes):
            protocol.write_bytes(reply.status, reply.headers, reply.body)
        else:
            await _send_file(protocol.writer(reply.status, reply.headers), reply.body)

    async def _reply(self, scope: Scope, protocol: "AsyncIORSGIHTTPProtocol") -> Reply:
        environ = _environ(scope)
        try:
            if environ.pop("HTTP_TRANSFER_ENCODING", None) or environ.get("CONTENT_LENGTH", "0") != "0":
                await self._receive(protocol, environ)
            return await (self._start(environ) if is_static(scope) else self._in_turn(environ))
        except RefusedRequest as refusal:
            headers = [("Content-Type", "text/plain; charset=utf-8"), ("Connection", "close")]
            return Reply(refusal.status, headers, str(refusal).encode())
        finally:
            self._uploads -= not isinstance(environ["wsgi.input"], BytesIO)
            environ["wsgi.input"].close()

    async def _in_turn(self, environ: WSGIEnvironment) -> Reply:
        environ[RECEIVED_AT] = time.time()
        far_behind = self._writing.locked() and self._writes_wait > OVERTAKING_SECONDS
        lane = self._reading if environ["REQUEST_METHOD"] == "GET" and not far_behind else self._writing
        with self._traffic.counting():
            async with lane:
                if lane is self._writing:
                    self._writes_wait = time.time() - environ[RECEIVED_AT]
                await asyncio.wait([running := self._start(environ)], timeout=QUICK_SECONDS)
            return await running

    def _start(self, environ: WSGIEnvironment) -> asyncio.Future[Reply]:
        return asyncio.get_running_loop().run_in_executor(self._threads, self._run, environ)

    async def _receive(self, protocol: "AsyncIORSGIHTTPProtocol", environ: WSGIEnvironment) -> None:
        """Too large a body is left unread. The app refuses it by its length, with its usual page."""
        if int(environ.get("CONTENT_LENGTH", 0)) > LARGEST_BODY:
            return
        loop, reader, size, ended = asyncio.get_running_loop(), protocol.reader(), 0, False
        deadline = loop.time() + PATIENCE_SECONDS
        try:
            while not ended and size <= LARGEST_BODY:
                async with asyncio.timeout_at(deadline):
                    piece, ended = await reader.read()
                earned = deadline + len(piece) / SLOWEST_BYTES_A_SECOND
                deadline = min(earned, loop.time() + PATIENCE_SECONDS)
                if size <= BYTES_IN_MEMORY < size + len(piece):
                    environ["wsgi.input"] = self._on_disk(environ["wsgi.input"])
                size += environ["wsgi.input"].write(piece)
        except (TimeoutError, RSGIReadError) as error:
            advice = "That did not all arrive, so nothing was done. Reload this page to send it again."
            raise RefusedRequest(HTTPStatus.REQUEST_TIMEOUT, advice) from error
        environ["wsgi.input"].seek(0)
        environ["CONTENT_LENGTH"] = str(size)

    def _on_disk(self, so_far: BytesIO) -> IO[bytes]:
        if self._uploads >= UPLOADS_AT_ONCE:
            advice = "Too many large forms are arriving. Reload this page in a minute to send yours again."
            raise RefusedRequest(HTTPStatus.SERVICE_UNAVAILABLE, advice)
        file = TemporaryFile()  # noqa: SIM115 (it is closed when the app has replied)
        file.write(so_far.getvalue())
        self._uploads += 1
        return file

    def _run(self, environ: WSGIEnvironment) -> Reply:
        started: list[Any] = []
        body = self._app(environ, lambda *reply: started.extend(reply))  # type: ignore[arg-type]
        status, headers = int(started[0][:3]), started[1]
        # Flask wraps everything but a file.
        if not isinstance(body, ClosingIterator) and not is_for_keeping(status, headers):
            return Reply(status, headers, body)
        with closing(ClosingIterator(body)) as pieces:
            return Reply(status, headers, b"".join(pieces))


async def _send_file(writer: "AsyncIORSGIHTTPWriter", pieces: Iterable[bytes]) -> None:
    """A piece at a time, so that a slow reader holds little memory."""
    try:
        with suppress(RSGIProtocolClosed):
            for piece in pieces:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await writer.write_bytes(piece)
    except TimeoutError:
        writer.abort()
    finally:
        ClosingIterator(pieces).close()


def _environ(scope: Scope) -> WSGIEnvironment:
    """WSGI wants the bytes of an address as Latin-1."""
    host, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host.strip("[]"),
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": lambda file, _size: FileWrapper(file, BYTES_IN_MEMORY),
    }
    for name, value in scope.headers.items():
        if "_" in name:  # It would pass for the header with hyphens, which a proxy may be vouching for.
            continue
        key = name.upper().replace("-", "_")
        if key in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[key] = value
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += f"{';' if name == 'cookie' else ','}{value}"
        else:
            environ[key] = value
    return environ
