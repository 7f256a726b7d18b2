"""Marking a sitting's answers, and adding them up to its score.

Diagnosing takes time, and a hall submits all at once. So a chore marks answers soon after they are saved, and
the end has only to add them up. A question with no `earned` is unmarked: changing its answer makes it so.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, bindparam

from webapp.engine.marking.grading import Policy
from webapp.engine.marking.parts import mark_problem
from webapp.features.exams import adjustments, part_results
from webapp.features.exams.results import Caption
from webapp.features.exams.sittings import (
    ITS_QUESTIONS,
    UPDATE_QUESTION,
    UPDATE_SITTING,
    Sitting,
    sitting_questions,
    sittings,
)
from webapp.platform.marks import total
from webapp.platform.storage.database import Database
from webapp.platform.storage.packing import unpack
from webapp.platform.storage.schema import storable

Marks = dict[str, Any]
"""One question's marks, and the answer that they are for."""

_UNANSWERED = "You left this one. Read the working, then try another like it."

_asked = sitting_questions.c
_AMONG = sittings.c.id.in_(bindparam("sittings", expanding=True)) & sittings.c.earned.is_(None)
_UNMARKED = (
    sa.select(_asked.sitting_id, _asked.number, _asked.typed, _asked.problem, sittings.c.negative_marking)
    .join(sittings)
    .where(_AMONG, _asked.earned.is_(None))
)
_LOCK_FREE = sa.select(sittings.c.id).where(_AMONG).with_for_update(skip_locked=True)
_KEEP = UPDATE_QUESTION.where(_asked.typed == bindparam("answer"), _asked.earned.is_(None))
_EARNED = sa.select(_asked.number, _asked.earned).where(ITS_QUESTIONS)
_ANSWER = sa.select(_asked.typed, _asked.problem, _asked.parts).where(
    ITS_QUESTIONS, _asked.number == bindparam("question")
)


def mark_ahead(database: Database, sitting_ids: Sequence[str]) -> None:
    """A sitting that is being changed just now is passed over, not waited for."""
    if marks := work_out(database, sitting_ids):
        with database.write() as connection:
            free = set(connection.scalars(_LOCK_FREE, {"sittings": sitting_ids}))
            keep(connection, (each for each in marks if each["sitting"] in free))


def work_out(database: Database, sitting_ids: Sequence[str]) -> list[Marks]:
    """The marks that these sittings lack, before any adjustment. It holds no lock."""
    with database.read() as connection:
        unmarked = connection.execute(_UNMARKED, {"sittings": sitting_ids}).all()
    return [_marks(*row) for row in unmarked]


def _marks(sitting_id: str, number: int, typed: str, stored: bytes, negative_marking: bool) -> Marks:
    problem = unpack(stored)
    verdict = mark_problem(problem, typed, Policy(negative_marking))
    return {
        "sitting": sitting_id,
        "question": number,
        "answer": typed,
        "correct": verdict.correct,
        "earned": verdict.earned,
        "parts": part_results.of(problem, verdict),
        "message": storable(verdict.message) if typed else _UNANSWERED,
        "mistakes": {slip.code: slip.did for slip in verdict.slips},
        "caption": Caption.of(problem).stored(),
    }


def keep(connection: Connection, marks: Iterable[Marks]) -> None:
    """Stores those whose answers still stand. The caller holds their sittings' locks."""
    if rows := list(marks):
        connection.execute(_KEEP, rows)


def score(connection: Connection, sitting: Sitting) -> Sitting:
    """Scores an ended sitting, if every question is marked. The caller holds `lock_for_scoring`."""
    which = {"sitting": sitting.id}
    earned = dict(connection.execute(_EARNED, which).all())
    if any(each is None for each in earned.values()):
        return sitting
    for number, marking in adjustments.of(connection, sitting.occasion, sitting.policy).items():
        if marking.adjusted and number in earned:
            typed, stored, parts = connection.execute(_ANSWER, this := which | {"question": number}).one()
            verdict = marking.mark(problem := unpack(stored), typed)
            earned[number], parts = verdict.earned, part_results.adjusted(problem, parts, verdict)
            connection.execute(UPDATE_QUESTION, this | {"earned": verdict.earned, "parts": parts})
    scored = sitting._replace(earned=total(earned.values()))
    connection.execute(UPDATE_SITTING, which | {"earned": scored.earned})
    return scored
