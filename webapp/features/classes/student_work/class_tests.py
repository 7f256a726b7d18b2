"""A class's timed test. Each student has one sitting of it."""

import time
from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, bindparam

from webapp.features.classes import assignments
from webapp.features.classes.assignment_papers import Paper
from webapp.features.classes.classes import members
from webapp.features.classes.locks import lock_task
from webapp.features.classes.terms import SET_ASIDE, Assignment, NotOpen, Task
from webapp.features.exams import sittings
from webapp.features.exams.sittings import SITTING, UPDATE_SITTING, Sitting, SittingTerms, sitting_questions
from webapp.features.exams.sittings_finishing import finish_all_ended
from webapp.platform.storage.database import Database
from webapp.platform.storage.schema import storable

CONTEXT = "test"

_columns = sittings.sittings.c
_OF_A_CLASS = SITTING.where(_columns.id == bindparam("sitting"), _columns.context == CONTEXT)


def start(database: Database, task: Task) -> Sitting:
    """The student's sitting, begun now if they have none. Raises NotOpen."""
    occasion = task.assignment.occasion
    with database.read() as connection:
        if earlier := sittings.latest(connection, task.person, occasion):
            return earlier
        had = [
            each.problem
            for old in set_aside(connection, task)
            for each in sittings.questions(connection, old.id)
        ]
        paper = Paper.of(connection, task.assignment, own=had)
    with database.write() as connection:
        task, now = lock_task(connection, task), time.time()
        if earlier := sittings.latest(connection, task.person, occasion):
            return earlier
        if not task.is_open(now):
            raise NotOpen
        rules, shows_at = task.assignment.rules, task.assignment.solutions_at
        terms = SittingTerms(
            CONTEXT, occasion, rules.title, task.deadline(now), rules.negative_marking, shows_at, shows_at
        )
        return sittings.add(connection, task.person, terms, paper.deal_packed(connection, task.assignment))


def find(connection: Connection, sitting_id: str) -> Sitting | None:
    """None for a mock."""
    row = connection.execute(_OF_A_CLASS, {"sitting": sitting_id}).first()
    return Sitting(*row) if row else None


def by_person(connection: Connection, assignment: Assignment) -> dict[str, Sitting]:
    rows = connection.execute(SITTING.where(_columns.occasion == assignment.occasion))
    return {row.person_id: Sitting(*row) for row in rows}


def of_any_time(assignment: Assignment) -> ColumnElement[bool]:
    """Its sittings, with those that are set aside."""
    return (_columns.occasion == assignment.occasion) | _columns.occasion.startswith(
        assignment.occasion + SET_ASIDE
    )


def set_aside(connection: Connection, task: Task) -> list[Sitting]:
    """The student's sittings that corrections have replaced, oldest first."""
    if not task.corrected:
        return []
    theirs = SITTING.where(_columns.person_id == task.person, _columns.set_aside_at.is_not(None))
    query = theirs.where(of_any_time(task.assignment)).order_by(_columns.set_aside_at)
    return [Sitting(*row) for row in connection.execute(query)]


def is_running(sitting: Sitting, now: float) -> bool:
    return sitting.ended_at is None and now < sitting.deadline


def ended_by_a_change(task: Task, sitting: Sitting) -> bool:
    """Whether it was still running when the instructor moved its end into the past."""
    ended_at = sitting.deadline if sitting.ended_at is None else sitting.ended_at
    return sitting.cut_off and ended_at >= sitting.deadline > task.deadline(sitting.started_at) + 1


def follow_terms(connection: Connection, assignment: Assignment, *, opened_at: float) -> None:
    """Brings the sittings in line with the rules, each student's extra time, and who is in the class.

    A clock stands still until the test opens. `opened_at` is when that was to be before this change.
    """
    rules, shows_at, now = assignment.rules, assignment.solutions_at, time.time()
    its = sa.update(sittings.sittings).where(_columns.occasion == assignment.occasion)
    connection.execute(its.values(title=rules.title, score_shows_at=shows_at, solutions_show_at=shows_at))
    removed = sa.select(members.c.person_id).filter_by(class_id=assignment.class_id, removed=True)
    connection.execute(
        its.where(_columns.person_id.in_(removed)).values(score_shows_at=None, solutions_show_at=None)
    )
    tasks, pause = (
        assignments.tasks_in(connection, assignment.id),
        max(now, rules.opens_at) - max(now, opened_at),
    )
    for person, sitting in by_person(connection, assignment).items():
        if sitting.ended_at is None:
            started_at = sitting.started_at + pause * is_running(sitting, now)
            # Answers that were given in time stay so: a running test is never cut to before this moment.
            allowed = tasks[person].deadline(started_at)
            deadline = max(allowed, min(now, sitting.deadline))
            if started_at != sitting.started_at or abs(deadline - sitting.deadline) >= 1:
                sitting = sitting._replace(started_at=started_at, deadline=deadline, cut_off=allowed < now)
                moved = {name: getattr(sitting, name) for name in ("started_at", "deadline", "cut_off")}
                connection.execute(UPDATE_SITTING, {"sitting": sitting.id} | moved)
        if ended_by_a_change(tasks[person], sitting) and not (sitting.recorded or sitting.owed):
            _show_from(connection, sitting, None)


def show_result(database: Database, task: Task, sitting: Sitting) -> None:
    """A test that a change ended tells its student nothing until they ask, since it may yet be reopened."""
    with database.write() as connection:
        _show_from(connection, sitting, lock_task(connection, task).assignment.solutions_at)
        its = sa.update(assignments.assignments).filter_by(id=task.assignment.id)
        connection.execute(its.values(changed_at=time.time()))


def _show_from(connection: Connection, sitting: Sitting, moment: float | None) -> None:
    connection.execute(
        UPDATE_SITTING, {"sitting": sitting.id, "score_shows_at": moment, "solutions_show_at": moment}
    )


def record_owed(database: Database, assignment: Assignment, only: Collection[str] | None = None) -> None:
    """Before a change to many members' sittings, which would otherwise do this under the write lock."""
    which = (_columns.occasion == assignment.occasion) & _columns.owed
    if only is not None:
        chosen = sa.select(members.c.person_id).where(members.c.id.in_(list(map(storable, only))))
        which &= _columns.person_id.in_(chosen)
    finish_all_ended(database, which)


def reopen(connection: Connection, task: Task, sitting: Sitting, until: float, *, stopped_at: float) -> None:
    """Takes back the score and keeps the answers. The start moves, so that the test keeps its length.

    The caller has settled it, if its recording was owed.
    """
    started_at, resumes_at = until - 60 * task.minutes, max(time.time(), task.assignment.rules.opens_at)
    carried = sitting.time_taken(stopped_at) - (resumes_at - started_at)
    past = {"first_started_at": sitting.began_at, "time_carried": carried}
    times = {"started_at": started_at, "deadline": until, "ended_at": None, "cut_off": False}
    unscored = {"sitting": sitting.id, "earned": None, "recorded": False}
    connection.execute(UPDATE_SITTING, unscored | past | times)
    unmarked = dict.fromkeys(sittings.MARK_COLUMNS, sa.null())
    connection.execute(sa.update(sitting_questions).filter_by(sitting_id=sitting.id).values(unmarked))
