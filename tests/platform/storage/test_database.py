import importlib
import os
import pkgutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import exc

import webapp.features
from tests.conftest import POSTGRESQL
from webapp.features.people import people
from webapp.platform.migrations import open_database
from webapp.platform.storage import rates
from webapp.platform.storage.database import SQLITE_FILE, UnusableDatabase, database_url
from webapp.platform.storage.schema import metadata
from webapp.platform.storage.secret_key import secret_key
from webapp.platform.storage.turns import Turns


def test_migrations_make_exactly_the_declared_tables(database):
    for module in pkgutil.walk_packages(webapp.features.__path__, "webapp.features."):
        importlib.import_module(module.name)
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_concurrent_starts_migrate_once_and_agree_on_the_secret(settings):
    def start(_):
        database = open_database(settings.database_url())
        with database.write() as connection:
            key = secret_key(connection)
        database.close()
        return key

    with ThreadPoolExecutor(4) as pool:
        [key] = set(pool.map(start, range(4)))
    assert len(key) == 64


def test_a_database_from_a_newer_release_is_refused_untouched(settings, database):
    with database.write() as connection:
        connection.exec_driver_sql("DELETE FROM alembic_version")
        connection.exec_driver_sql("INSERT INTO alembic_version VALUES ('9999_future')")
    with pytest.raises(UnusableDatabase, match="newer release"):
        open_database(settings.database_url())
    with database.read() as connection:
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").all() == [("9999_future",)]


def test_a_failed_transaction_leaves_nothing(database):
    def fail():
        with database.write() as connection:
            people.ensure(connection, "student-1")
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    with database.read() as connection:
        assert connection.execute(people.people.select()).all() == []


def test_sqlite_is_durable_and_private(tmp_path):
    home = tmp_path / "what? 100% mine"
    database = open_database(database_url(home, None))
    with database.read() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == ["wal", 2, 1]
        assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (home, *home.iterdir()))
    database.close()


def test_a_file_that_is_no_database_is_named_as_the_cause(tmp_path):
    (tmp_path / SQLITE_FILE).write_text("Shopping list. " * 100)
    with pytest.raises(UnusableDatabase, match="not a database"):
        open_database(database_url(tmp_path, None))


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_every_usual_spelling_of_a_postgresql_url_is_taken(tmp_path, scheme):
    assert database_url(tmp_path, f"{scheme}://localhost/drill").drivername == "postgresql+psycopg"


@pytest.mark.parametrize("given", ["mysql://localhost/drill", "drill"])
def test_any_other_url_is_refused(tmp_path, given):
    with pytest.raises(UnusableDatabase, match="must look like"):
        database_url(tmp_path, given)


def test_a_rate_limit_holds_for_one_key_and_one_window(database):
    with database.write() as connection:

        def use(key, now):
            return rates.wait_needed(connection, key, count=2, window=60, now=now)

        assert [use("a", now) for now in (0, 1, 2, 59, 60)] == [0, 0, 58, 1, 0]
        assert [use("b\0", 61) for _ in range(3)] == [0, 0, 60]
        rates.forget(connection, "b\0")
        assert use("b\0", 61) == 0


def test_an_sqlite_that_is_too_old_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(UnusableDatabase, match=r"SQLite 3\.34\.1.*3\.35 or later"):
        database_url(tmp_path, None)


@pytest.mark.parametrize("name", ["", SQLITE_FILE])
def test_data_that_cannot_be_written_are_refused_at_the_start(tmp_path, monkeypatch, name):
    # Permissions do not stop root, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda path, _mode: path != tmp_path / name)
    with pytest.raises(UnusableDatabase, match=f"{name} cannot be written to"):
        database_url(tmp_path, None)


def test_no_other_process_writes_until_a_commit_and_its_checkpoint_are_over(tmp_path):
    database, other = open_database(database_url(tmp_path, None)), Turns(tmp_path / SQLITE_FILE)
    kept_out = []

    def commit(connection):
        connection.commit()
        with pytest.raises(exc.TimeoutError), other.take(0):
            pass
        kept_out.append(True)

    database.engine.dialect.do_commit = commit
    with database.write() as connection:
        secret_key(connection)
    with other.take(0):
        assert kept_out == [True]
    other.close()
    database.close()


@pytest.mark.parametrize("postgresql", ["postgresql"] if POSTGRESQL else [], indirect=True)
def test_no_plan_outlives_the_size_of_table_that_it_was_made_for(database):
    with database.read() as connection:
        people.ensure(connection, "ada")
        connection.exec_driver_sql("ANALYZE people")
        for _ in range(20):
            people.score(connection, "ada")
        plans = "SELECT generic_plans, custom_plans FROM pg_prepared_statements WHERE statement ~ 'streak'"
        reused, fresh = connection.exec_driver_sql(plans).one()
    assert reused == 0 < fresh


def test_a_start_waits_for_another_starts_long_upgrade(tmp_path, monkeypatch):
    monkeypatch.setattr("webapp.platform.storage.database.WAIT_SECONDS", 0.01)
    url = database_url(tmp_path, None)
    with ThreadPoolExecutor(1) as pool:
        with closing(Turns(tmp_path / SQLITE_FILE)) as other, other.take(0):
            starting = pool.submit(open_database, url)
            assert not wait([starting], timeout=2).done
        assert starting.result().is_sqlite


def test_a_damaged_file_of_turns_is_named_as_the_cause(tmp_path):
    open_database(url := database_url(tmp_path, None))
    (tmp_path / f"{SQLITE_FILE}-turns").write_text("Not a database. " * 100)
    with pytest.raises(UnusableDatabase, match=r"-turns.*delete it"):
        open_database(url)


def test_a_file_of_turns_that_could_not_keep_another_process_out_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _mode: not path.name.endswith("-turns"))
    with pytest.raises(UnusableDatabase, match=r"-turns.*delete it"):
        open_database(database_url(tmp_path, None))
