"""Replacing an assignment's copy of a template, where this release can no longer make questions from it.

Students who have started keep the questions that they were dealt.
"""

from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from webapp.engine.loading.template import Template
from webapp.engine.problem.problem import QuestionType
from webapp.features.classes import assignment_papers, assignments
from webapp.features.classes.assignments import assignment_questions
from webapp.features.classes.locks import lock_assignment
from webapp.features.classes.terms import Assignment
from webapp.features.holds import held
from webapp.features.library import library, refused
from webapp.features.library.authored import Source
from webapp.platform.storage.database import Database
from webapp.platform.storage.schema import storable

_questions = assignment_questions.c


class BrokenCopy(NamedTuple):
    template_id: str
    title: str
    type: QuestionType
    marks: int
    parts: str
    written: Source
    faults: list[str]
    numbers: list[int]
    """The questions that are made from it."""

    def fits(self, template: Template) -> bool:
        """Whether it can stand in, so that every student's paper has the same shape and total."""
        parts = assignments.Outline.of(0, template, self.type).parts
        return template.marks == self.marks and parts == self.parts and self.type in template.types


def broken_copies(connection: Connection, assignment_id: str) -> list[BrokenCopy]:
    query = sa.select(assignment_questions).filter_by(assignment_id=assignment_id).order_by(_questions.number)
    found: dict[object, BrokenCopy] = {}
    for row in connection.execute(query).all():
        written = Source(*(getattr(row, name) for name in Source._fields))
        if faults := _faults(row.template_id, written, row.type):
            copy = BrokenCopy(row.template_id, row.title, row.type, row.marks, row.parts, written, faults, [])
            found.setdefault((row.template_id, written, row.type), copy).numbers.append(row.number)
    return list(found.values())


@lru_cache(maxsize=512)
def _faults(template_id: str, written: Source, type_: QuestionType) -> list[str]:
    if findings := refused.faults(template_id, written):
        return [f"Line {finding.line}: {finding.message}" for finding in findings]
    if type_ not in library.loaded(template_id, written).types:
        return [f"It cannot be asked as an {type_.upper()}."]
    return []


def replace(database: Database, assignment: Assignment, broken: BrokenCopy, template: Template) -> bool:
    """False if it has been replaced meanwhile. Raises CannotDraw."""
    asked = [(template, broken.type)]
    assignment_papers.check(asked, timed=assignment.timed)
    reserve = assignments.reserve(asked)
    new = {"template_id": template.id, "title": storable(template.title), "varies": template.varies}
    its = sa.update(assignment_questions).filter_by(assignment_id=assignment.id, **broken.written._asdict())
    with database.write() as connection:
        lock_assignment(connection, assignment)
        changed = connection.execute(
            its.where(_questions.number.in_(broken.numbers)).values(new | Source.of(template)._asdict())
        ).rowcount
        if changed:
            held.hold(connection, assignment.occasion, reserve)
    return bool(changed)
