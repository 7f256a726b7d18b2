"""Work that a correction has replaced. It is kept whole, and comes back if the correction is undone.

A *place* is a homework question's number, or WHOLE for the sitting of a test. What is set aside from a
place is filed under the id of the entry that gave it, or under FIRST_DEAL.
"""

import secrets
import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column, Connection

from webapp.features.classes import correction_log
from webapp.features.classes.correction_log import Entry
from webapp.features.classes.corrections import question_marking
from webapp.features.classes.student_work import class_tests, homework
from webapp.features.classes.student_work.homework import HomeworkQuestion
from webapp.features.classes.terms import SET_ASIDE, Task
from webapp.features.exams import sittings, sittings_recording
from webapp.features.exams.sittings import UPDATE_SITTING, Sitting, sitting_questions
from webapp.platform.storage.schema import metadata

set_aside_homework = sa.Table(
    "set_aside_homework",
    metadata,
    Column("assignment_id", sa.Text, sa.ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "member_id", sa.Text, sa.ForeignKey("members.id", ondelete="CASCADE"), primary_key=True, index=True
    ),
    Column("given_by", sa.BigInteger, primary_key=True),
    *homework.question_columns(),
)

_kept, _FIELDS = set_aside_homework.c, HomeworkQuestion._fields


def questions_of(connection: Connection, task: Task) -> list[HomeworkQuestion]:
    query = sa.select(*(_kept[name] for name in _FIELDS)).filter_by(**_theirs(task))
    return [homework.as_work(row) for row in connection.execute(query.order_by(_kept.number, _kept.given_by))]


def keep_copy(connection: Connection, task: Task, place: int, given_by: int) -> None:
    """Of work that is about to be reopened or dealt again."""
    if not task.assignment.timed:
        filed = _theirs(task) | {"given_by": given_by}
        work = sa.select(*map(sa.literal, filed.values()), *(homework.homework.c[name] for name in _FIELDS))
        this = homework.theirs(task.assignment.id, task.person, place)
        connection.execute(sa.insert(set_aside_homework).from_select([*filed, *_FIELDS], work.where(this)))
    elif sitting := _settled_sitting(connection, task):
        copy = secrets.token_hex(12)
        for owner in (sittings.sittings.c.id, sitting_questions.c.sitting_id):
            columns = list(owner.table.c)
            rows = sa.select(*(sa.literal(copy) if each is owner else each for each in columns))
            connection.execute(sa.insert(owner.table).from_select(columns, rows.where(owner == sitting.id)))
        _file_sitting(connection, task, copy, given_by)


def before_going_on(
    connection: Connection, task: Task, places: Sequence[int], theirs: Sequence[Entry]
) -> list[list[int]]:
    """Keeps a copy of each place's work. Gives the `continued` of the entry that reopens them."""
    for place in places:
        keep_copy(connection, task, place, correction_log.giver_at(theirs, place))
    return [[place, correction_log.deal_at(theirs, place)] for place in places]


def put_sitting_aside(connection: Connection, task: Task, given_by: int) -> None:
    if sitting := _settled_sitting(connection, task):
        _file_sitting(connection, task, sitting.id, given_by)


def exchange(connection: Connection, task: Task, place: int, *, present: int, wanted: int) -> None:
    """Sets aside the work that one entry gave, and brings back that of another."""
    if task.assignment.timed:
        put_sitting_aside(connection, task, present)
        _bring_back_sitting(connection, task, wanted)
    else:
        keep_copy(connection, task, place, present)
        _bring_back_question(connection, task, place, wanted)
    numbers = list(range(1, task.assignment.questions + 1)) if task.assignment.timed else [place]
    # Its marking may have been changed while it was away.
    question_marking.mark_again(connection, task.assignment, numbers, task.person)


def _theirs(task: Task) -> dict[str, Any]:
    return {"assignment_id": task.assignment.id, "member_id": task.member_id}


def _occasion(task: Task, given_by: int) -> str:
    return f"{task.assignment.occasion}{SET_ASIDE}{given_by}"


def _settled_sitting(connection: Connection, task: Task) -> Sitting | None:
    sitting = sittings.latest(connection, task.person, task.assignment.occasion)
    if sitting and sitting.owed:
        sittings_recording.settle(connection, sittings.sittings.c.id == sitting.id)
    return sitting


def _file_sitting(connection: Connection, task: Task, sitting_id: str, given_by: int) -> None:
    filed = {"occasion": _occasion(task, given_by), "set_aside_at": time.time()}
    hidden = {"score_shows_at": None, "solutions_show_at": None}
    connection.execute(UPDATE_SITTING, {"sitting": sitting_id} | filed | hidden)


def _bring_back_sitting(connection: Connection, task: Task, given_by: int) -> None:
    """There is none if the student did not start it. One that was running has the time that it had left."""
    if (sitting := sittings.latest(connection, task.person, _occasion(task, given_by))) is None:
        return
    since = connection.execute(
        sa.select(sittings.sittings.c.set_aside_at).filter_by(id=sitting.id)
    ).scalar_one()
    back = {"sitting": sitting.id, "occasion": task.assignment.occasion, "set_aside_at": None}
    connection.execute(UPDATE_SITTING, back)
    if since < (sitting.ended_at or sitting.deadline):
        opens_at = task.assignment.rules.opens_at
        left = max(sitting.deadline - (stopped_at := max(since, opens_at)), 0)
        class_tests.reopen(
            connection, task, sitting, max(time.time(), opens_at) + left, stopped_at=stopped_at
        )


def _bring_back_question(connection: Connection, task: Task, number: int, given_by: int) -> None:
    [leaving] = homework.sheet(connection, task.assignment.id, task.person, number)
    its = sa.delete(set_aside_homework).filter_by(**_theirs(task), number=number, given_by=given_by)
    row = connection.execute(its.returning(*(_kept[name] for name in _FIELDS))).one()._asdict()
    # A solution that they saw in between cannot be unseen.
    row["shown"] |= leaving.shown and leaving.deal == row["deal"]
    this = homework.theirs(task.assignment.id, task.person, number)
    connection.execute(sa.update(homework.homework).where(this).values(row))
