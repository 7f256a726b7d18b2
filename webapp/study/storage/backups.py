"""Backing up, restoring and moving. A backup is an SQLite database, whichever kind it was taken from."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, exc

from webapp.study.migrations import migrate, open_database, revision_of
from webapp.study.storage.copying import Counts, count_rows, replace_rows
from webapp.study.storage.database import Database, UnusableDatabase, sqlite_url

_NOT_WORK = {"secrets", "rate_limits", "openings"}
"""A server that was only started and looked at has rows here, and nobody would miss them."""


def back_up(url: URL, file: Path) -> Counts:
    """One moment of a database that may be in use. It is not upgraded. The file appears only when whole."""
    if file.exists():
        raise UnusableDatabase(f"{file} exists already. Choose another name.")
    with closing(Database(url)) as source, TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        with source.read() as connection:
            revision = revision_of(connection)
        if not revision:
            raise UnusableDatabase(f"There is no bayesdrill data in {place(url)}.")
        partial = Path(folder) / "partial"
        partial.touch(mode=0o600)
        with closing(Database(sqlite_url(partial))) as copy:
            if source.is_sqlite:
                with source.read() as connection:
                    connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
            else:
                migrate(copy, revision)
                with source.snapshot() as reading, copy.write() as writing:
                    replace_rows(reading, writing)
            with copy.read() as connection:
                counts = count_rows(connection)
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.rename(file)
    return counts


def restore(file: Path, url: URL, keep_in: Path | None = None) -> tuple[Counts, Path | None]:
    """All or nothing. Work already there is refused, or with `keep_in` is first backed up to that folder."""
    if url.get_backend_name() == "sqlite":
        refuse_if_in_use(Path(url.database or ""))
    kept = None
    with _upgraded(file) as source, closing(open_database(url)) as target:
        with target.read() as connection:
            holds_work = any(rows for name, rows in count_rows(connection).items() if name not in _NOT_WORK)
        if holds_work and keep_in is None:
            raise UnusableDatabase(
                f"There is already work in {place(url)}, so nothing has been changed. "
                "Add --replace to back that up and then replace it."
            )
        if holds_work and keep_in:
            keep_in.mkdir(mode=0o700, parents=True, exist_ok=True)
            kept = keep_in / time.strftime("replaced-%Y-%m-%d-%H%M%S.sqlite3")
            back_up(url, kept)
        with source.snapshot() as reading, target.write() as writing:
            return replace_rows(reading, writing), kept


def refuse_if_in_use(file: Path) -> None:
    """A server keeps its SQLite file open, and while it does nobody can lock the file for themselves."""
    with closing(sqlite3.connect(file, timeout=0)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UnusableDatabase(f"{file} is in use. Stop the server first.") from error
            raise UnusableDatabase(f"{file} cannot be opened: {error}. Move it aside first.") from error


def place(url: URL) -> str:
    """Where a database is, with nothing secret: a URL's query may hold a password too."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return f"the PostgreSQL database {url.database or url.username} on {url.host or 'this computer'}"


@contextmanager
def _upgraded(file: Path) -> Iterator[Database]:
    """A copy of a backup in this release's format. The backup itself is never changed."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        try:
            back_up(sqlite_url(file), copy)
        except exc.DBAPIError as error:
            raise UnusableDatabase(f"{file} cannot be read as a backup: {error.orig}.") from error
        with closing(open_database(sqlite_url(copy))) as database:
            yield database
