"""Bringing a database up to this release's tables. The files in versions/ form one line, in name order."""

import time
from pathlib import Path

from sqlalchemy import URL, Connection, exc, func, inspect, select

from webapp.study.database import WAIT_SECONDS, Database, UnusableDatabase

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
            _use_write_ahead_log(database)
    except exc.DBAPIError as error:
        raise UnusableDatabase(f"The database cannot be opened: {error.orig}") from error
    finally:
        database.close()  # It connects again when used, so no connection is carried across a fork.
    return database


def revisions_of(connection: Connection) -> list[str]:
    """The database's format, or nothing if bayesdrill has never used it. A newer format is refused."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return []
    found = list(connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalars())
    if set(found) - set(REVISIONS):
        raise UnusableDatabase(
            "This database was made by a newer release of bayesdrill, and has been left untouched. "
            "Upgrade bayesdrill to use it."
        )
    return found


def migrate(database: Database, revision: str = "heads") -> None:
    """Every step is in one transaction, so a failed upgrade leaves the database as it was."""
    with database.read() as connection:
        if revisions_of(connection) == REVISIONS[-1:] and revision == "heads":
            return
    # Alembic takes 10 MB, which a worker would keep for life.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with database.write() as connection:
        if not database.is_sqlite:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")  # Another start may be migrating.
            connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        revisions_of(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, revision)


def _use_write_ahead_log(database: Database) -> None:
    # SQLite does not wait for the lock that this needs, as it does for others.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            with database.read() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
            return
        except exc.OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
