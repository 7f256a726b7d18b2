import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from tests.platform.migrations.lived_in import SAVED, install
from webapp.features.classes.dealing.decks import cards
from webapp.features.holds import held


@pytest.fixture
def postgresql():
    """The saved file is changed before it is upgraded. test_saved_databases.py covers PostgreSQL."""


def test_cards_that_were_waiting_are_held_and_so_is_begun_work_that_was_put_off(settings, make_app):
    with closing(sqlite3.connect(install(SAVED / "0019_lti.db.xz", settings))) as old, old:
        old.execute("UPDATE deck_cards SET identity = 'waiting ' || place")
        old.execute("UPDATE holds SET starts_at = 1e11, ends_at = NULL")
        dealt = [digest for (digest,) in old.execute("SELECT digest FROM held_questions WHERE dealt > 0")]
    with make_app().extensions["database"].read() as connection:
        waiting = connection.scalars(sa.select(cards.c.identity)).all()
        for digests in (dealt, waiting):
            assert set(held.any_held(connection, [frozenset([each]) for each in digests])) == {True}
