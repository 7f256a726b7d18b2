"""Bringing a database up to this release's tables. Each feature has one file in versions/."""

import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, exc, func, select

from webapp.study.database import WAIT_SECONDS, Database, UnusableDatabase

_ADVISORY_LOCK = int.from_bytes(b"bayes")


def open_database(url: URL) -> Database:
    """The database, migrated. Of several processes that start together, one migrates and the rest wait."""
    database = Database(url)
    try:
        _migrate(database)
        if database.is_sqlite:
            _use_write_ahead_log(database)
    except exc.DBAPIError as error:
        raise UnusableDatabase(f"The database cannot be opened: {error.orig}") from error
    finally:
        database.close()  # It connects again when used, so no connection is carried across a fork.
    return database


def _migrate(database: Database) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with database.write() as connection:
        if not database.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        current = set(MigrationContext.configure(connection).get_current_heads())
        if current - {script.revision for script in scripts.walk_revisions()}:
            raise UnusableDatabase(
                "This database was made by a newer release of bayesdrill, and has been left untouched. "
                "Upgrade bayesdrill to use it."
            )
        if current != set(scripts.get_heads()):
            config.attributes["connection"] = connection
            command.upgrade(config, "heads")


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
