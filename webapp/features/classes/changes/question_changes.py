"""Changing which questions an assignment has, and their order, until a student starts it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from webapp.engine.loading.template import Template
from webapp.engine.problem.identity import digest_of
from webapp.features.classes import assignments, correction_log
from webapp.features.classes.assignments import MOST_QUESTIONS, Asked, assignment_questions
from webapp.features.classes.changes import assignment_changes
from webapp.features.classes.correction_log import Entry, corrections
from webapp.features.classes.dealing.decks import decks
from webapp.features.classes.locks import lock_assignment, lock_out_stocking
from webapp.features.classes.student_work import class_tests
from webapp.features.classes.student_work.homework import homework
from webapp.features.classes.terms import Assignment
from webapp.features.exams.adjustments import adjustments
from webapp.features.holds import held
from webapp.features.library.authored import Source
from webapp.platform.marks import marks_text

STALE = "The questions had changed since that page was opened. Here they are now."


class CannotChange(Exception):
    """The message says why."""


class Question(NamedTuple):
    asked: Asked
    was: int | None = None
    """Its number before the change. None for a new one."""

    @property
    def template(self) -> Template:
        return self.asked[0]

    def outdated_by(self, latest: Template | None) -> bool:
        """Whether that is another version of its template."""
        its = self.template
        return latest is not None and latest.id == its.id and Source.of(latest) != Source.of(its)


def questions(connection: Connection, assignment: Assignment) -> list[Question]:
    """Raises TemplateError."""
    return [
        Question(each, number) for number, each in enumerate(assignments.pinned(connection, assignment.id), 1)
    ]


def fingerprint(listed: Sequence[Question]) -> str:
    """A form sends that of the list that it showed, so that "question 2" cannot come to mean another."""
    return digest_of([(each.template.id, Source.of(each.template), each.asked[1]) for each in listed])


def started(connection: Connection, assignment: Assignment) -> bool:
    """The work of a removed student counts, and so does a sitting that was set aside."""
    answered = sa.exists().where(homework.c.assignment_id == assignment.id)
    sat = sa.exists().where(class_tests.of_any_time(assignment))
    return bool(connection.scalar(sa.select(answered | sat)))


def renewed(listed: Sequence[Question], latest: Template) -> list[Question]:
    """An assignment has one version of each template, since printing and export know it by its id."""
    return [
        Question((latest, each.asked[1] if each.asked[1] in latest.types else latest.type))
        if each.outdated_by(latest)
        else each
        for each in listed
    ]


def with_added(listed: Sequence[Question], added: Sequence[Asked]) -> list[Question]:
    for template in dict.fromkeys(template for template, _ in added):
        listed = renewed(listed, template)
    return [*listed, *map(Question, added)]


def check(wanted: Sequence[Question]) -> None:
    if not wanted:
        raise CannotChange("An assignment needs a question. Add another first.")
    if len(wanted) > MOST_QUESTIONS:
        raise CannotChange(f"That makes {len(wanted)} questions. The most is {MOST_QUESTIONS}.")
    fixed = [each.template for each in wanted if not each.template.varies]
    if twice := [each for each in fixed if [other.id for other in fixed].count(each.id) > 1]:
        raise CannotChange(f"“{twice[0].title}” has fixed numbers, so it can be asked only once.")


def replace(connection: Connection, assignment: Assignment, seen: str, wanted: Sequence[Question]) -> None:
    """`seen` is the fingerprint of what they replace. A student who is starting gets the new ones."""
    assignment = lock_assignment(connection, assignment)
    if started(connection, assignment):
        raise CannotChange("A student has started, so the questions can no longer change.")
    if fingerprint(questions(connection, assignment)) != seen:
        raise CannotChange(STALE)
    lock_out_stocking(connection, assignment)
    for table in (assignment_questions, decks):
        connection.execute(sa.delete(table).filter_by(assignment_id=assignment.id))
    held.lift(connection, assignment.occasion)
    totals = {"questions": len(wanted), "marks": sum(each.template.marks for each in wanted)}
    _keep_marks_within(connection, assignment, totals["marks"])
    connection.execute(sa.update(assignments.assignments).filter_by(id=assignment.id).values(totals))
    assignments.pin(connection, assignment, [each.asked for each in wanted])
    _move_marking(connection, assignment, {each.was: n for n, each in enumerate(wanted, 1) if each.was})
    assignment_changes.follow(connection, assignment)


def _keep_marks_within(connection: Connection, assignment: Assignment, total: int) -> None:
    """A student who has not started may have a mark by hand. One that is too high must never count again."""
    logged = correction_log.entries(connection, assignment_id=assignment.id)
    for entry in logged:
        if (mark := Fraction(entry.details.get("marks") or 0)) > total:
            if entry in correction_log.in_effect(logged):
                raise CannotChange(
                    f"A student's mark is set to {marks_text(mark)}, which is more than the new total of "
                    f"{total}. Change that mark first."
                )
            _keep_only_its_record(connection, entry)


def _keep_only_its_record(connection: Connection, entry: Entry) -> None:
    connection.execute(sa.update(corrections).filter_by(id=entry.id).values(kind="note", details={}))


def _move_marking(connection: Connection, assignment: Assignment, numbers: dict[int, int]) -> None:
    """A change to a question's marking goes with it. If the question has gone, only its record stays."""
    its = sa.delete(adjustments).filter_by(occasion=assignment.occasion).returning(adjustments)
    for row in connection.execute(its).all():
        if row.number in numbers:
            connection.execute(sa.insert(adjustments), row._asdict() | {"number": numbers[row.number]})
    for entry in correction_log.entries(connection, assignment_id=assignment.id):
        if (number := entry.details.get("number")) in numbers:
            this = sa.update(corrections).filter_by(id=entry.id)
            connection.execute(this.values(details=entry.details | {"number": numbers[number]}))
        elif number:
            _keep_only_its_record(connection, entry)
