"""What an instructor may change once an assignment is made. Sittings and scores follow at once."""

import time

import sqlalchemy as sa
from sqlalchemy import Connection

from webapp.features.classes import assignments
from webapp.features.classes.changes import consequences
from webapp.features.classes.classes import Member, classes, members
from webapp.features.classes.locks import lock_assignment, lock_class
from webapp.features.classes.student_work import class_tests
from webapp.features.classes.terms import Assignment, Rules
from webapp.features.exams import adjustments, sittings_recording
from webapp.features.exams.sittings import sittings
from webapp.features.holds import held
from webapp.features.people.people import people

_TERMS = {
    "title": "the title",
    "opens_at": "the opening time",
    "due_at": "the due time",
    "minutes": "the length",
    "tries": "the attempts",
    "mcq_tries": "the attempts at an MCQ",
    "solutions": "when solutions show",
    "late_minutes": "the time for late work",
    "late_percent": "the late penalty",
    "late_daily": "the late penalty",
}
"""Those that can change, in words. Students may already have answered under the others."""


def differences(old: Rules, new: Rules) -> list[str]:
    """In words. A form has no seconds, so they are passed over."""
    old, new = (each._replace(opens_at=each.opens_at // 60, due_at=each.due_at // 60) for each in (old, new))
    changed = (words for name, words in _TERMS.items() if getattr(old, name) != getattr(new, name))
    return list(dict.fromkeys(changed))


def set_rules(connection: Connection, assignment: Assignment, rules: Rules) -> None:
    before = lock_assignment(connection, assignment)
    connection.execute(_changing(assignment).values({name: getattr(rules, name) for name in _TERMS}))
    follow(connection, before)


def release(connection: Connection, assignment: Assignment) -> bool:
    """False if the solutions show as each student finishes already."""
    rules = lock_assignment(connection, assignment).rules
    if rules.solutions != "finished":
        connection.execute(_changing(assignment).values(released_from=rules.solutions))
    set_rules(connection, assignment, rules._replace(solutions="finished"))
    return rules.solutions != "finished"


def follow(connection: Connection, before: Assignment) -> None:
    """Brings the sittings, and the hold on its questions, in line with an assignment that has changed."""
    lock_assignment(connection, before)
    follow_under_lock(connection, before)


def follow_under_lock(connection: Connection, before: Assignment) -> None:
    """The lock of any one student will do, since every change by staff waits for it."""
    now, tasks = time.time(), assignments.tasks_in(connection, before.id, present=True).values()
    latest = {
        "longest_extra": max((task.extra + task.postponed for task in tasks), default=0),
        "reopened_until": max((task.reopened_until for task in tasks), default=0),
    }
    connection.execute(_changing(before).values(latest | {"changed_at": now}))
    assignment = assignments.find(connection, before.id) or before
    class_tests.follow_terms(connection, assignment, opened_at=before.rules.opens_at)
    archived = bool(connection.scalar(sa.select(classes.c.archived_at).filter_by(id=assignment.class_id)))
    open_to_all = (
        assignment.solutions_show(now)
        and tasks
        and not archived
        and not consequences.prospects(connection, assignment, now).answering
    )
    ends_at = assignment.solutions_at if open_to_all else assignment.hold_ends_at(archived=archived)
    held.set_span(connection, assignment.occasion, assignment.rules.opens_at, ends_at)


def set_removed(connection: Connection, class_id: str, member: Member, *, removed: bool) -> bool:
    """False if it is so already."""
    lock_class(connection, class_id)
    theirs = sa.update(members).filter_by(id=member.id, removed=not removed)
    changed = connection.execute(theirs.values(removed=removed)).rowcount
    follow_all(connection, class_id)
    return bool(changed)


def follow_all(connection: Connection, class_id: str) -> None:
    for assignment in assignments.of_class(connection, class_id):
        follow(connection, assignment)


def delete(connection: Connection, assignment: Assignment) -> None:
    lock_assignment(connection, assignment)
    sittings_recording.settle(connection, sittings.c.occasion == assignment.occasion)
    connection.execute(sa.delete(sittings).where(class_tests.of_any_time(assignment)))
    connection.execute(sa.delete(adjustments.adjustments).filter_by(occasion=assignment.occasion))
    connection.execute(sa.delete(assignments.assignments).filter_by(id=assignment.id))
    held.lift(connection, assignment.occasion)


def delete_class_if_unused(connection: Connection, class_id: str) -> bool:
    """Assignments hold students' work, so each has to be deleted on purpose first."""
    lock_class(connection, class_id)
    if assignments.of_class(connection, class_id):
        return False
    its = sa.delete(members).filter_by(class_id=class_id).where(members.c.former_name.is_not(None))
    leavers = connection.scalars(its.returning(members.c.person_id)).all()
    in_another = sa.exists().where(members.c.person_id == people.c.id)
    connection.execute(sa.delete(people).where(people.c.id.in_(leavers), ~in_another))
    connection.execute(sa.delete(classes).filter_by(id=class_id))
    return True


def _changing(assignment: Assignment) -> sa.Update:
    return sa.update(assignments.assignments).filter_by(id=assignment.id)
