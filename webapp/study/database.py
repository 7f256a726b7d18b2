"""Connections to SQLite or PostgreSQL, for reading and for durable writing."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, exc, make_url

WAIT_SECONDS = 10
SQLITE_FILE = "bayesdrill.sqlite3"

UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
"""What a database raises when it is locked, full or out of reach."""


class UnusableDatabase(Exception):
    """The app cannot start on this database. The message says why."""


def database_url(home: Path, given: str | None) -> URL:
    """The PostgreSQL database that was given, or else the SQLite file in the data folder."""
    if not given:
        file = home / SQLITE_FILE
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not file.exists():
                file.touch(mode=0o600)  # SQLite gives its log files the same permissions.
        except OSError as error:
            raise UnusableDatabase(
                f"The data folder {home} cannot be used: {error.strerror}. Set BAYESDRILL_HOME to another."
            ) from error
        return URL.create("sqlite", database=str(file))
    try:
        url = make_url(given)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise UnusableDatabase("BAYESDRILL_DATABASE_URL must look like postgresql://user:password@host/name.")
    return url.set(drivername="postgresql+psycopg")


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._writer = threading.Lock()
        try:
            self.engine = create_engine(
                url,
                # With no isolation level, sqlite3 leaves it to `write` to begin transactions.
                connect_args={"timeout": WAIT_SECONDS, "isolation_level": None}
                if self.is_sqlite
                else {"connect_timeout": WAIT_SECONDS},
                pool_pre_ping=not self.is_sqlite,
                pool_timeout=WAIT_SECONDS,
                hide_parameters=True,
            )
        except ImportError as error:
            raise UnusableDatabase("PostgreSQL needs a driver: pip install 'psycopg[binary]'.") from error
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)

    def read(self) -> Connection:
        """A connection for a `with` block that changes nothing."""
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends, or undone if it raises. Do not nest them."""
        if not self.is_sqlite:
            with self.engine.begin() as connection:
                yield connection
            return
        # SQLite waits for its lock by sleeping and trying again. Threads queue here far more promptly.
        if not self._writer.acquire(timeout=WAIT_SECONDS):
            raise exc.TimeoutError("The database is locked.")
        try:
            with self.engine.begin() as connection:
                # A transaction that began by reading could not wait for the write lock: it would fail.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._writer.release()

    def close(self) -> None:
        self.engine.dispose()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
