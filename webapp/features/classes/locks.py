"""Keeping an instructor's change and a student's work from passing each other.

A student's transaction locks that student. An instructor's locks the class, then all its students. Each
then reads the assignment again, because it may have been changed or deleted while they waited.
Stocking locks a deck and then its hold, and no person. So a hold is lifted only after its decks have gone,
and while no new one can be begun.
"""

import sqlalchemy as sa
from sqlalchemy import Connection

from webapp.features.classes import assignments
from webapp.features.classes.classes import classes, members
from webapp.features.classes.terms import Assignment, Task
from webapp.features.people import people


class Gone(Exception):
    """The class or assignment has been deleted, or the student is no longer in it."""


def lock_class(connection: Connection, class_id: str) -> None:
    if not connection.scalar(sa.select(classes.c.id).filter_by(id=class_id).with_for_update()):
        raise Gone
    person, students = people.people.c.id, sa.select(members.c.person_id).filter_by(class_id=class_id)
    connection.execute(sa.select(person).where(person.in_(students)).order_by(person).with_for_update())


def lock_assignment(connection: Connection, assignment: Assignment) -> Assignment:
    """The assignment as it is now."""
    lock_class(connection, assignment.class_id)
    if found := assignments.find(connection, assignment.id):
        return found
    raise Gone


def lock_out_stocking(connection: Connection, assignment: Assignment) -> None:
    """A new deck refers to its assignment's row, and so waits for this lock on it."""
    connection.execute(sa.select(assignments.assignments.c.id).filter_by(id=assignment.id).with_for_update())


def lock_task(connection: Connection, task: Task) -> Task:
    """The task as it is now."""
    people.ensure(connection, task.person)
    if found := assignments.task(connection, task.person, task.assignment.id):
        return found
    raise Gone
