"""A real `bayesdrill serve` on loopback, with data of its own, and what its workers use.

Set BAYESDRILL_TEST_POSTGRESQL to a URL to measure PostgreSQL too. Each run has a schema of its own there.
"""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from flask import Flask

from tests.harness import BANK, Server
from webapp.app import create_app
from webapp.features.people import accounts
from webapp.features.people.accounts import Account
from webapp.platform.settings import Settings
from webapp.platform.storage.database import Database, database_url

_POSTGRESQL = os.environ.get("BAYESDRILL_TEST_POSTGRESQL")
DATABASES = ("SQLite", "PostgreSQL") if _POSTGRESQL else ("SQLite",)
WORKER_MB = 150


@contextmanager
def empty_database(kind: str) -> Iterator[str | None]:
    if kind == "SQLite":
        yield None
        return
    url, schema = database_url(Path(), _POSTGRESQL), f"benchmark_{secrets.token_hex(6)}"
    with closing(Database(url)) as database, database.read() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        try:
            yield url.update_query_dict({"options": f"-csearch_path={schema}"}).render_as_string(False)
        finally:
            connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")


@contextmanager
def served(kind: str, workers: int = 1) -> Iterator[tuple[Flask, Server]]:
    """The server, and an app in this process that shares its database, to set things up and check them."""
    with tempfile.TemporaryDirectory() as name, empty_database(kind) as postgresql:
        bank = Path(name) / "bank"
        bank.mkdir()
        for template, text in BANK.items():
            (bank / f"{template}.yaml").write_text(text, encoding="utf-8")
        settings = Settings(Path(name), postgresql, (bank,))
        app, server = create_app(settings), Server(settings, Path(name) / "server.log")
        server.start(f"--workers={workers}")
        try:
            yield app, server
        finally:
            server.stop()
            app.extensions["database"].close()
            logged = server.log.read_text().splitlines(keepends=True)
            print(*[line for line in logged if not line.startswith("Serving")][:20], sep="", end="")


def cookie(app: Flask, account: Account) -> str:
    """As if the account had signed in some time ago."""
    with app.extensions["database"].write() as connection:
        token = accounts.start_sign_in(connection, account)
    session = {"person": account.id, "sign_in": token, "name": account.name, "known": [account.id]}
    client = app.test_client()
    client.set_cookie("bayesdrill", app.session_interface.get_signing_serializer(app).dumps(session))
    client.get("/mock")
    return client.get_cookie("bayesdrill").value


def cpu_ms(server: Server) -> float:
    """Of the workers and the processes that they start. PostgreSQL's own time is not in it."""
    processes = [each for worker in server.workers() for each in (worker, *worker.children(recursive=True))]
    return 1000 * sum(sum(process.cpu_times()[:4]) for process in processes)


def memory_mb(server: Server) -> float:
    """The largest worker's resident memory, with the libraries that it shares."""
    return max(worker.memory_info().rss for worker in server.workers()) / 1e6
