"""Storing and finding assignments, with their questions and each student's own time."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Column, Connection, Row, bindparam

from webapp.engine.loading.template import Template
from webapp.engine.problem.problem import QuestionType
from webapp.features.classes import variety
from webapp.features.classes.classes import classes, members, new_id
from webapp.features.classes.terms import Assignment, Rules, Task
from webapp.features.holds import held
from webapp.features.library import library
from webapp.features.library.authored import Source
from webapp.platform.storage.schema import metadata, storable

MOST_QUESTIONS = 65
MOST_TRIES = 10
MOST_MINUTES = 600
MOST_EXTRA_DAYS = 365

assignments = sa.Table(
    "assignments",
    metadata,
    Column("id", sa.Text, primary_key=True),
    Column("class_id", sa.Text, sa.ForeignKey("classes.id", ondelete="CASCADE"), nullable=False, index=True),
    *(Column(name, sa.Text, nullable=False) for name in ("title", "kind", "solutions")),
    *(Column(name, sa.Double, nullable=False) for name in ("opens_at", "due_at")),
    *(Column(name, sa.Integer, nullable=False) for name in ("minutes", "tries", "questions", "marks")),
    Column("negative_marking", sa.Boolean, nullable=False),
    Column("longest_extra", sa.Integer, nullable=False),
    Column("mcq_tries", sa.Integer, nullable=False, server_default="1"),
    Column("reopened_until", sa.Double, nullable=False, server_default="0"),
    *(
        Column(name, sa.Integer, nullable=False, server_default="0")
        for name in ("late_minutes", "late_percent")
    ),
    Column("late_daily", sa.Boolean, nullable=False, server_default=sa.false()),
    Column("changed_at", sa.Double, nullable=False, server_default="0"),  # See marks.may_have_changed.
    Column("released_from", sa.Text),  # What `solutions` was, if they were released by hand.
)
assignment_questions = sa.Table(
    "assignment_questions",
    metadata,
    Column("assignment_id", sa.Text, sa.ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("number", sa.Integer, primary_key=True),
    *(Column(name, sa.Text, nullable=False) for name in ("template_id", "title", "type")),
    Column("marks", sa.Integer, nullable=False),
    Column("varies", sa.Boolean, nullable=False),
    Column("parts", sa.Text, nullable=False, server_default=""),
    # The template as it was when the assignment was made. Later edits change nothing here.
    *(Column(name, sa.Text, nullable=False) for name in ("yaml", "data_name", "data")),
    *(Column(name, sa.Text, nullable=False, server_default="") for name in ("picture_name", "picture")),
)
# What the log of corrections comes to for one student, so that their pages need not read it.
extra_time = sa.Table(
    "extra_time",
    metadata,
    Column("assignment_id", sa.Text, sa.ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("member_id", sa.Text, sa.ForeignKey("members.id", ondelete="CASCADE"), primary_key=True),
    Column("minutes", sa.Integer, nullable=False),
    Column("reopened_until", sa.Double, nullable=False, server_default="0"),
    Column("postponed", sa.Integer, nullable=False, server_default="0"),
    Column("waived", sa.Boolean, nullable=False, server_default=sa.false()),
)

Asked = tuple[Template, QuestionType]


class Outline(NamedTuple):
    """What a question has in common for every student."""

    number: int
    template_id: str
    title: str
    type: QuestionType
    marks: int
    varies: bool
    parts: str
    """The type of each part with spaces between, if it is in parts."""

    @classmethod
    def of(cls, number: int, template: Template, type_: QuestionType) -> "Outline":
        parts = " ".join(plan.type for plan in template.plans if template.in_parts)
        return cls(
            number, template.id, storable(template.title), type_, template.marks, template.varies, parts
        )

    @property
    def lettered(self) -> dict[str, str]:
        """The type of each part, if there are several."""
        types = self.parts.split()
        return dict(zip(ascii_lowercase, types, strict=False)) if len(types) > 1 else {}


_OWN = len(Assignment._fields) - 1
_ASSIGNMENT = sa.select(*(assignments.c[name] for name in (*Assignment._fields[:_OWN], *Rules._fields)))
_THIS = assignments.c.id == bindparam("assignment")
_TASKS = (
    _ASSIGNMENT.add_columns(
        members.c.person_id,
        members.c.id,
        extra_time.c.member_id.is_not(None),
        *(sa.func.coalesce(extra_time.c[name], 0) for name in ("minutes", "postponed", "reopened_until")),
        sa.func.coalesce(extra_time.c.waived, sa.false()),
        classes.c.archived_at,
    )
    .join(members, members.c.class_id == assignments.c.class_id)
    .join(classes, classes.c.id == assignments.c.class_id)
    .outerjoin(
        extra_time,
        (extra_time.c.assignment_id == assignments.c.id) & (extra_time.c.member_id == members.c.id),
    )
)
_THEIR_TASKS = _TASKS.where(members.c.person_id == bindparam("person"), ~members.c.removed)
_THEIR_TASK = _THEIR_TASKS.where(_THIS)
_questions = assignment_questions.c
_OUTLINE, _PINNED = (
    sa.select(*(_questions[name] for name in names))
    .where(_questions.assignment_id == bindparam("assignment"))
    .order_by(_questions.number)
    for names in (Outline._fields, ("template_id", "type", *Source._fields))
)


def create(
    connection: Connection, class_id: str, rules: Rules, asked: Sequence[Asked], assignment_id: str = ""
) -> Assignment:
    marks = sum(each.marks for each, _ in asked)
    made = Assignment(assignment_id or new_id(), class_id, len(asked), marks, 0, 0, rules)
    own = dict(zip(Assignment._fields[:_OWN], made, strict=False))
    connection.execute(sa.insert(assignments), own | rules._asdict())
    pin(connection, made, asked)
    return made


def pin(connection: Connection, assignment: Assignment, asked: Sequence[Asked]) -> None:
    """Keeps a copy of each question's template, and holds the variants that could be looked up."""
    rows = [
        {"assignment_id": assignment.id}
        | Outline.of(number, each, type_)._asdict()
        | Source.of(each)._asdict()
        for number, (each, type_) in enumerate(asked, 1)
    ]
    connection.execute(sa.insert(assignment_questions), rows)
    held.set_span(connection, assignment.occasion, assignment.rules.opens_at, assignment.held_until)
    held.hold(connection, assignment.occasion, reserve(asked))


def reserve(asked: Sequence[Asked]) -> set[str]:
    """The digests of the variants that a student could look up, one by one, before starting."""
    variants = (variant for question in asked for variant in variety.if_few(*question))
    return {digest for variant in variants for digest in (variant.identity, variant.scenario)}


def find(connection: Connection, assignment_id: str) -> Assignment | None:
    row = connection.execute(_ASSIGNMENT.where(_THIS), {"assignment": assignment_id}).first()
    return _assignment(row) if row else None


def of_class(connection: Connection, class_id: str) -> list[Assignment]:
    query = _ASSIGNMENT.where(assignments.c.class_id == class_id)
    rows = connection.execute(query.order_by(assignments.c.due_at, assignments.c.id))
    return [_assignment(row) for row in rows]


def task(connection: Connection, person: str, assignment_id: str) -> Task | None:
    """None unless the person is in the assignment's class."""
    row = connection.execute(_THEIR_TASK, {"person": person, "assignment": assignment_id}).first()
    return _task(row) if row else None


def task_of_member(connection: Connection, assignment_id: str, member_id: str) -> Task | None:
    """Even if they have been removed."""
    query = _TASKS.where(_THIS, members.c.id == member_id)
    row = connection.execute(query, {"assignment": assignment_id}).first()
    return _task(row) if row else None


def tasks_of(connection: Connection, person: str) -> list[Task]:
    rows = connection.execute(_THEIR_TASKS, {"person": person})
    return sorted(map(_task, rows), key=lambda each: each.due_at)


def tasks_in(connection: Connection, assignment_id: str, *, present: bool = False) -> dict[str, Task]:
    """By person, for the whole class. `present` leaves out removed students and deleted accounts."""
    here = ~members.c.removed & members.c.former_name.is_(None)
    rows = connection.execute(
        _TASKS.where(_THIS, here if present else sa.true()), {"assignment": assignment_id}
    )
    return {row.person_id: _task(row) for row in rows}


def outline(connection: Connection, assignment_id: str) -> list[Outline]:
    return [Outline(*row) for row in connection.execute(_OUTLINE, {"assignment": assignment_id})]


def pinned(connection: Connection, assignment_id: str) -> list[Asked]:
    """Raises TemplateError if this release finds a fault that an earlier one did not."""
    rows = connection.execute(_PINNED, {"assignment": assignment_id}).all()
    return [(library.loaded(name, Source(*written)), type_) for name, type_, *written in rows]


def _assignment(row: Row[*tuple[Any, ...]]) -> Assignment:
    return Assignment._make((*row[:_OWN], Rules(*row[_OWN : _OWN + len(Rules._fields)])))


def _task(row: Row[*tuple[Any, ...]]) -> Task:
    return Task(_assignment(row), *row[1 - len(Task._fields) :])
