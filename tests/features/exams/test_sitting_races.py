"""A sitting may be deleted, reopened or moved to an account between being read and being scored."""

import time

import sqlalchemy as sa

from tests.features.accounts.signing import make_account
from tests.features.exams import paper
from webapp.features.attempts.attempts import attempts
from webapp.features.exams import sittings
from webapp.features.exams.sittings_finishing import finish_if_ended
from webapp.features.exams.sittings_saving import Change, Save, save
from webapp.features.people.people import people
from webapp.features.privacy import personal_data


def submitted(database):
    sitting = paper.start(database, "visitor")
    sent = Save((Change(1, "answer", 1, "0.75"),), end="submit")
    return save(database, sitting.id, "visitor", sent, time.time()).sitting


def column(database, wanted):
    with database.read() as connection:
        return connection.scalars(sa.select(wanted)).all()


def test_scoring_does_not_bring_a_deleted_person_back(database):
    stale = submitted(database)
    with database.write() as connection:
        personal_data.delete(connection, "visitor")
    assert finish_if_ended(database, stale).earned is None
    assert column(database, people.c.id) == []


def test_a_sitting_that_moved_to_an_account_is_recorded_there(database):
    stale, account = submitted(database), make_account(database, "student-1").id
    with database.write() as connection:
        personal_data.merge(connection, "visitor", account)
    assert finish_if_ended(database, stale).earned == 2
    assert column(database, attempts.c.person_id) == [account]


def test_a_reopened_sitting_is_not_scored(database):
    stale = submitted(database)
    with database.write() as connection:
        connection.execute(sittings.UPDATE_SITTING, {"sitting": stale.id, "ended_at": None})
    assert finish_if_ended(database, stale).earned is None
    assert column(database, attempts.c.id) == []


def test_solutions_that_were_just_held_back_are_not_recorded(database):
    stale = submitted(database)
    with database.write() as connection:
        paper.show_results_at(connection, stale.id, None)
    assert finish_if_ended(database, stale).earned == 2
    assert column(database, attempts.c.id) == []
