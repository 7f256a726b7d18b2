"""A student's mark for an assignment, and whether they may see it. Every page, file and LMS asks here.

It is what their answers earned, with any question's mark that was set by hand, less the late penalty.
A mark that was set by hand for the whole assignment replaces all that.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from webapp.features.classes import assignments, correction_log
from webapp.features.classes.correction_log import WHOLE, Entry
from webapp.features.classes.student_work import homework, homework_tries
from webapp.features.classes.terms import Assignment, Task
from webapp.features.exams import adjustments
from webapp.features.exams.sittings import QUEUE_SECONDS, SITTING, Sitting, sitting_questions, sittings
from webapp.features.exams.sittings_finishing import finish_all_ended
from webapp.platform.storage.database import Database

_SLACK_SECONDS = 120
"""Longer than a test's grace and its queue, and than any transaction."""
_NONE = Fraction(0)
_SAT = SITTING.where(sittings.c.occasion == sa.bindparam("occasion"))
_SAT_BY_ONE = _SAT.where(sittings.c.person_id == sa.bindparam("person"))


class Mark(NamedTuple):
    earned: Fraction | None
    """None until homework is started or a test is over, unless it is set by hand."""
    out_of: int
    released: bool
    """Whether the student may see it. Nothing else here may be shown to them sooner."""
    for_answers: Fraction | None
    """The sum of the questions' marks."""
    penalty: Fraction
    """What late work cost."""
    overrides: dict[int, Fraction]
    """The marks that were set by hand, by question, or under WHOLE."""

    @property
    def overridden(self) -> bool:
        return WHOLE in self.overrides


class _Terms(NamedTuple):
    """What the corrections in effect mean for one student's mark."""

    task: Task
    overrides: dict[int, Fraction]
    reopened: list[tuple[float, float]]

    @classmethod
    def of(cls, task: Task, in_effect: Sequence[Entry]) -> "_Terms":
        by_hand = (each.details for each in in_effect if each.kind == "override")
        return cls(
            task,
            {each["number"]: Fraction(each["marks"]) for each in by_hand if each["marks"] is not None},
            [(each.made_at, until) for each in in_effect if (until := each.open_until(task.extra))],
        )

    def lost_at(self, moment: float) -> Fraction:
        """The share of the marks that work loses if it is done then."""
        excused = any(start <= moment < end for start, end in self.reopened)
        return _NONE if excused else Fraction(self.task.late_percent_at(moment), 100)

    def mark(self, for_answers: Fraction | None, penalty: Fraction, *, released: bool) -> Mark:
        earned = None if for_answers is None else for_answers - penalty
        if WHOLE in self.overrides:
            earned, penalty = self.overrides[WHOLE], _NONE
        shown = released and earned is not None
        return Mark(earned, self.task.assignment.marks, shown, for_answers, penalty, self.overrides)


def current(database: Database, assignment: Assignment) -> dict[str, Mark]:
    """By person, for the whole class, after scoring the tests that ran out with nobody looking."""
    score_ended(database, assignment)
    with database.snapshot() as connection:
        return of_tasks(connection, list(assignments.tasks_in(connection, assignment.id).values()))


def score_ended(database: Database, assignment: Assignment) -> None:
    unscored = (sittings.c.occasion == assignment.occasion) & sittings.c.earned.is_(None)
    finish_all_ended(database, unscored, patience=QUEUE_SECONDS)


def of(connection: Connection, task: Task) -> Mark:
    return of_tasks(connection, [task])[task.person]


def of_tasks(connection: Connection, tasks: Sequence[Task]) -> dict[str, Mark]:
    """By person. The tasks are of one assignment."""
    if not tasks:
        return {}
    assignment, logged = tasks[0].assignment, defaultdict[str | None, list[Entry]](list)
    if any(task.corrected for task in tasks):
        whose = {"member_id": tasks[0].member_id} if len(tasks) == 1 else {}
        found = correction_log.entries(connection, assignment_id=assignment.id, **whose)
        for entry in correction_log.in_effect(found):
            logged[entry.member_id].append(entry)
    terms = {task.person: _Terms.of(task, logged[task.member_id]) for task in tasks}
    return (_in_a_test if assignment.timed else _in_homework)(connection, assignment, terms)


def may_have_changed(since: float | ColumnElement[float]) -> ColumnElement[bool]:
    """Picks the assignments that have been open, or changed by their staff, since then."""
    its, since = assignments.assignments.c, since - _SLACK_SECONDS
    last_due = its.due_at + 60 * (its.longest_extra + its.late_minutes)
    was_open = (its.opens_at <= time.time()) & ((last_due >= since) | (its.reopened_until >= since))
    return was_open | (its.changed_at >= since)


def _among(person_id: ColumnElement[str], terms: dict[str, _Terms]) -> ColumnElement[bool]:
    return person_id == next(iter(terms)) if len(terms) == 1 else sa.true()


def _in_a_test(connection: Connection, assignment: Assignment, terms: dict[str, _Terms]) -> dict[str, Mark]:
    """A test is late or not as a whole, by when it was started."""
    whose = {"occasion": assignment.occasion, "person": next(iter(terms))}
    rows = connection.execute(_SAT_BY_ONE if len(terms) == 1 else _SAT, whose)
    sat = {row.person_id: Sitting(*row) for row in rows}
    found, now = {}, time.time()
    for person, theirs in terms.items():
        sitting = sat.get(person)
        if sitting is None or sitting.earned is None:
            found[person] = theirs.mark(
                None, _NONE, released=sitting is None and assignment.solutions_show(now)
            )
            continue
        rest, by_hand = sitting.earned, {n: marks for n, marks in theirs.overrides.items() if n != WHOLE}
        if by_hand:
            replaced = sa.select(sitting_questions.c.earned).filter_by(sitting_id=sitting.id)
            rest -= sum(
                filter(None, connection.scalars(replaced.where(sitting_questions.c.number.in_(by_hand))))
            )
        penalty = max(rest, _NONE) * theirs.lost_at(sitting.began_at)
        released = sitting.shows_score(now)
        found[person] = theirs.mark(rest + sum(by_hand.values()), penalty, released=released)
    return found


def _in_homework(connection: Connection, assignment: Assignment, terms: dict[str, _Terms]) -> dict[str, Mark]:
    """Its student learns right or wrong at once, so its mark is never held back."""
    work = homework.homework.c
    its = (work.assignment_id == assignment.id) & _among(work.person_id, terms)
    tries = work.tries if assignment.rules.late_percent else sa.null()
    totals, penalties = defaultdict[str, Fraction](Fraction), defaultdict[str, Fraction](Fraction)
    late = []
    for person, number, earned, made in connection.execute(
        sa.select(work.person_id, work.number, work.earned, tries).where(its)
    ).all():
        if theirs := terms.get(person):
            totals[person] += theirs.overrides.get(number, earned)
            may_lose = earned and number not in theirs.overrides
            if made and may_lose and theirs.task.late_percent_at(homework_tries.Try(*made[-1]).at):
                late.append((person, number))
    if late:
        markings, wanted = adjustments.of(connection, assignment.occasion), set(late)
        for number in {number for _, number in late}:
            whose = [person for person in terms if (person, number) in wanted]
            for person, each in homework.by_person(connection, assignment.id, number, whose).items():
                gains = homework_tries.gains(each.problem, each.tries, markings[number])
                penalties[person] += sum(gained * terms[person].lost_at(at) for at, gained in gains)
    return {
        person: theirs.mark(totals.get(person), penalties[person], released=True)
        for person, theirs in terms.items()
    }
