"""Taking turns to write to a SQLite file, among the threads and the processes that share it.

SQLite gives up its own lock before the checkpoint that may follow a commit. Until 3.51.3, another process's
commit at that moment could corrupt the file (https://sqlite.org/wal.html#walresetbug). A turn outlasts the
checkpoint.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import exc

_SECONDS_BETWEEN_TRIES = 0.0005
_LOCKED = "The database is locked."


class Turns:
    """Processes lock an empty database beside the real one, which SQLite does quickly on every system."""

    def __init__(self, database: str) -> None:
        self._file, self._thread = Path(f"{database}-turns"), threading.Lock()
        self._process: sqlite3.Connection | None = None

    @contextmanager
    def take(self, seconds: float) -> Iterator[None]:
        """Raises TimeoutError after so many seconds of waiting."""
        deadline = time.monotonic() + seconds
        if not self._thread.acquire(timeout=seconds):
            raise exc.TimeoutError(_LOCKED)
        try:
            process = self._connection()
            when_free(lambda: process.execute("BEGIN IMMEDIATE"), deadline)
            try:
                yield
            finally:
                process.execute("ROLLBACK")
        finally:
            self._thread.release()

    def check(self) -> None:
        """Raises OperationalError if the file is damaged, or cannot be written to. It waits for no turn."""
        with self._thread:
            self._connection()

    def _connection(self) -> sqlite3.Connection:
        try:
            self._process = self._process or self._connect()
        except (OSError, sqlite3.DatabaseError) as error:
            advice = f"{self._file} cannot be used. It holds no data: stop every server, and delete it."
            raise exc.OperationalError(None, None, OSError(advice)) from error
        return self._process

    def _connect(self) -> sqlite3.Connection:
        self._file.touch(mode=0o600)
        if not os.access(self._file, os.W_OK):  # SQLite would open it for reading, and lock nobody out.
            raise PermissionError
        process = sqlite3.connect(self._file, timeout=0, isolation_level=None, check_same_thread=False)
        when_free(lambda: process.execute("PRAGMA journal_mode = MEMORY"), time.monotonic() + 1)
        return process

    def close(self) -> None:
        with self._thread:
            if self._process:
                self._process.close()
            self._process = None


def when_free(run: Callable[[], object], deadline: float) -> None:
    """SQLite itself would try only ten times a second, and a busy process could keep another out for long."""
    while True:
        try:
            run()
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise exc.OperationalError(None, None, error) from error
            if time.monotonic() > deadline:
                raise exc.TimeoutError(_LOCKED) from error
        time.sleep(_SECONDS_BETWEEN_TRIES)
