"""An account may be deleted at any moment of its own requests."""

from functools import partial

import pytest
import sqlalchemy as sa

from tests.features.accounts.signing import signed_in
from tests.features.exams.exam import Exam
from webapp.features.attempts.attempts import attempts
from webapp.features.exams.sittings import sittings
from webapp.features.people.people import people
from webapp.features.privacy import personal_data


def answer(visitor):
    page = visitor.get("/q/test-nat/1")
    return lambda: visitor.press(page, "Check", answer="0.75").status


def start(visitor):
    page = visitor.get("/mock")
    return lambda: visitor.press(page, "Start test", questions="1").status


def submit(visitor):
    exam = Exam.of_mock(visitor, 1)
    exam.answer(1, "A")
    return lambda: max(exam.send(end="submit").status_code, visitor.get(exam.url).status)


@pytest.mark.parametrize("prepare", [answer, start, submit])
def test_deletion_between_any_two_uses_of_the_database_leaves_no_error_and_no_row(
    app, database, prepare, monkeypatch
):
    served, uses_left = app.extensions["database"], [-1]

    def delete():
        with database.write() as connection:
            personal_data.delete(connection, person)

    def count_down(use):
        uses_left[0] -= 1
        if uses_left[0] == 0:
            delete()
        return use()

    for name in ("read", "snapshot", "write"):
        monkeypatch.setattr(served, name, partial(count_down, getattr(served, name)))

    for moment in range(1, 100):
        visitor = signed_in(app, f"student-{moment}")
        person, send = visitor.person, prepare(visitor)
        uses_left[0] = moment
        assert send() < 500, moment
        if uses_left[0] > 0:
            break
        with database.read() as connection:
            for owner in (people.c.id, attempts.c.person_id, sittings.c.person_id):
                assert person not in connection.scalars(sa.select(owner)).all(), moment
    assert 3 < moment < 99
