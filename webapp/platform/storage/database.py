"""Connections to SQLite or PostgreSQL, for reading and for durable writing."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, exc, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection

from webapp.platform.storage.turns import Turns

WAIT_SECONDS = 10
_A_DAY = 86_400
SQLITE_FILE = "bayesdrill.sqlite3"
_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""

UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
"""What a database raises when it is locked, full or out of reach."""


class UnusableDatabase(Exception):
    """The app cannot start on this database. The message says why."""


def database_url(home: Path, given: str | None) -> URL:
    """The PostgreSQL database that was given, or else the SQLite file in the data folder."""
    if not given:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise UnusableDatabase(
                f"This Python has SQLite {'.'.join(map(str, sqlite3.sqlite_version_info))}, and bayesdrill"
                " needs 3.35 or later. Install a newer Python, or use PostgreSQL."
            )
        file = home / SQLITE_FILE
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not file.exists():
                file.touch(mode=0o600)  # SQLite gives its log files the same permissions.
        except OSError as error:
            raise UnusableDatabase(
                f"The data folder {home} cannot be used: {error.strerror}. Set BAYESDRILL_HOME to another."
            ) from error
        # SQLite would open it for reading alone, and fail at the first answer. Its log needs the folder too.
        if barred := [path for path in (home, file) if not os.access(path, os.R_OK | os.W_OK)]:
            raise UnusableDatabase(
                f"{barred[0]} cannot be written to. Change its permissions, or set another BAYESDRILL_HOME."
            )
        return sqlite_url(file)
    try:
        url = make_url(given)
    except (exc.ArgumentError, ValueError):
        url = None
    # An @ in the host is the tail of a password, which an error about that host would show.
    if url is None or url.get_backend_name() not in ("postgres", "postgresql") or "@" in (url.host or ""):
        raise UnusableDatabase(
            "BAYESDRILL_DATABASE_URL must look like postgresql://user:password@host/name. "
            "In the password, write @ as %40."
        )
    return url.set(drivername="postgresql+psycopg")


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


class Database:
    """Neither driver begins a transaction by itself, so a read costs one round trip."""

    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.turns = Turns(str(url.database))
        try:
            self.engine = create_engine(
                url,
                connect_args={"timeout": WAIT_SECONDS, "isolation_level": None}
                if self.is_sqlite
                else {
                    "autocommit": True,
                    "client_encoding": "utf8",
                    "connect_timeout": WAIT_SECONDS,
                    "tcp_user_timeout": round(WAIT_SECONDS * 1000),  # For a host that goes silent.
                },
                pool_pre_ping=not self.is_sqlite,
                pool_timeout=WAIT_SECONDS,
                hide_parameters=True,
            )
        except ImportError as error:
            raise UnusableDatabase(
                "PostgreSQL needs a driver that is not installed. Run: pip install 'psycopg[binary]'"
            ) from error
        event.listen(self.engine, "connect", _configure_sqlite if self.is_sqlite else _configure_postgresql)

    def read(self) -> Connection:
        """A connection for a `with` block that changes nothing. Each statement sees the latest data."""
        return self.engine.connect()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection that sees the data of one moment, holds up no writer, and can stream rows."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, *, however_long: bool = False) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends, or undone if it raises. Do not nest them.

        An upgrade waits `however_long` another process of ours is at work.
        """
        turn = self.turns.take(_A_DAY if however_long else WAIT_SECONDS) if self.is_sqlite else nullcontext()
        with turn, self.engine.begin() as connection:
            # In SQLite, a transaction that began by reading could not wait for the write lock: it would fail.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            if however_long and not self.is_sqlite:
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            yield connection

    def close(self) -> None:
        self.engine.dispose()
        self.turns.close()


def _configure_sqlite(connection: DBAPIConnection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync leaves data in the drive's cache.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA cache_size = -500")  # Kilobytes. Another connection's write empties it anyway.


def _configure_postgresql(connection: DBAPIConnection, _record: object) -> None:
    connection.execute(f"SET lock_timeout = {round(WAIT_SECONDS * 1000)}")
    # A plan that is kept from when a table was small reads all of it, however much it has grown, until the
    # table is next analysed. That goes for the checks of foreign keys too.
    connection.execute("SET plan_cache_mode = force_custom_plan")
