"""Bringing a database up to this release's tables. The files in versions/ form one line, in name order."""

import time
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, exc, func, inspect, select

from webapp.platform.storage.database import WAIT_SECONDS, Database, UnusableDatabase
from webapp.platform.storage.turns import when_free

_FOLDER = Path(__file__).parent
REVISIONS = sorted(file.stem for file in _FOLDER.glob("versions/[0-9]*.py"))
VERSION_TABLE = "alembic_version"
_ADVISORY_LOCK = int.from_bytes(b"bayes")


def open_database(url: URL) -> Database:
    """The database, migrated. Of several processes that start together, one migrates and the rest wait."""
    database = Database(url)
    try:
        migrate(database)
        if database.is_sqlite:
            database.turns.check()
            with database.read() as connection:
                to_wal = partial(connection.connection.execute, "PRAGMA journal_mode = WAL")
                when_free(to_wal, time.monotonic() + WAIT_SECONDS)
    except exc.DBAPIError as error:
        raise UnusableDatabase(f"The database cannot be opened: {error.orig}") from error
    except exc.TimeoutError as error:
        raise UnusableDatabase("The database cannot be opened: another program has it locked.") from error
    finally:
        database.close()  # It connects again when used, so no connection is carried across a fork.
    return database


def revision_of(connection: Connection) -> str | None:
    """The database's format, or None if bayesdrill has never used it. A newer format is refused."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    found: str | None = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if found and found not in REVISIONS:
        raise UnusableDatabase(
            "This database was made by a newer release of bayesdrill, and has been left untouched. "
            "Upgrade bayesdrill to use it."
        )
    return found


def migrate(database: Database, revision: str = REVISIONS[-1]) -> None:
    """Every step is in one transaction, so a failed upgrade leaves the database as it was."""
    with database.read() as connection:
        if revision_of(connection) == revision:
            return
    # Alembic takes 10 MB, which a worker would keep for life.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with database.write(however_long=True) as connection:
        if not database.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        revision_of(connection)  # That other start may have been a newer release.
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
