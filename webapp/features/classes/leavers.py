"""A student who deletes their account leaves their name, answers and marks with each of their classes."""

import sqlalchemy as sa
from sqlalchemy import Connection

from webapp.features.classes import assignments
from webapp.features.classes.changes import assignment_changes
from webapp.features.classes.classes import classes, members
from webapp.features.classes.correction_log import corrections
from webapp.features.classes.student_work import class_tests
from webapp.features.classes.student_work.homework import homework
from webapp.features.exams import sittings_recording
from webapp.features.exams.sittings import sittings
from webapp.features.people import people
from webapp.features.people.accounts import accounts


def classes_keeping(connection: Connection, person: str) -> list[str]:
    """Their names. A class that removed the student still has their work."""
    theirs = sa.select(classes.c.name).join(members).where(members.c.person_id == person)
    return list(connection.scalars(theirs.order_by(classes.c.name)))


def has_corrected(connection: Connection, person: str) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(corrections.c.author_id == person))))


def keep_record(connection: Connection, person: str) -> None:
    """Moves it to a new person, whom no account or cookie leads to."""
    name = connection.scalar(sa.select(accounts.c.name).filter_by(person_id=person))
    if name is None or not classes_keeping(connection, person):
        return
    people.ensure(connection, keeper := people.new_id())
    _set_former_name(connection, person, name)
    # A reason may tell of an illness, and no mark depends on it.
    about_them = corrections.c.member_id.in_(sa.select(members.c.id).filter_by(person_id=person))
    connection.execute(sa.update(corrections).where(about_them).values(reason=""))
    _move(connection, person, keeper)


def give_back(connection: Connection, keeper: str, person: str) -> None:
    """To the new account of a student whom an LMS knows to be the same one."""
    _move(connection, keeper, person)
    _set_former_name(connection, person, None)


def _set_former_name(connection: Connection, person: str, name: str | None) -> None:
    with_own_time = [
        task.assignment
        for task in assignments.tasks_of(connection, person)
        if task.extra or task.postponed or task.reopened_until
    ]
    connection.execute(sa.update(members).filter_by(person_id=person).values(former_name=name))
    for assignment in with_own_time:  # The class's solutions wait only for a student who has an account.
        assignment_changes.follow_under_lock(connection, assignment)


def _move(connection: Connection, person: str, heir: str) -> None:
    sittings_recording.settle(connection, sittings.c.person_id == person)
    for change in (
        sa.update(members),
        sa.update(homework),
        sa.update(sittings).filter_by(context=class_tests.CONTEXT),
    ):
        connection.execute(change.filter_by(person_id=person).values(person_id=heir))
