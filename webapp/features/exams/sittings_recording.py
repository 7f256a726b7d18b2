"""Putting a scored sitting's answers in its student's record, as attempts.

An attempt shows its verdict and solution in the student's history, so it waits until the sitting does.
A rush may put that work off. It is then *owed*, whatever the terms later say, and whoever deletes, reopens,
moves or sets aside a sitting calls `settle` first.
"""

import time
from collections.abc import Sequence
from zlib import crc32

from sqlalchemy import ColumnElement, Connection

from webapp.engine.marking.grading import Verdict
from webapp.engine.marking.parts import mark_problem
from webapp.features.attempts import attempts, repeats
from webapp.features.exams.sittings import (
    SITTING,
    UPDATE_SITTING,
    Sitting,
    SittingQuestion,
    lock_for_scoring,
    questions,
    sittings,
)
from webapp.features.holds import held
from webapp.platform.storage.database import Database

_Graded = Sequence[tuple[SittingQuestion, Verdict]]


def record_if_due(database: Database, sitting: Sitting) -> Sitting:
    if not _is_due(sitting):
        return sitting
    with database.read() as connection:  # The answers can no longer change, so no lock is needed yet.
        graded = _graded(connection, sitting)
    if graded is None and not sitting.owed:
        return sitting
    with database.write() as connection:
        fresh = lock_for_scoring(connection, sitting.id, sitting.person_id)
        if fresh is None or fresh.ended_at != sitting.ended_at:  # It was deleted or reopened meanwhile.
            return fresh or sitting
        return _record(connection, fresh, graded) if _is_due(fresh) else fresh


def put_off(database: Database, sitting: Sitting) -> Sitting:
    """In place of `record_if_due`."""
    if sitting.owed or not _is_due(sitting):
        return sitting
    with database.write() as connection:
        fresh = lock_for_scoring(connection, sitting.id, sitting.person_id)
        return owe(connection, fresh) if fresh else sitting


def owe(connection: Connection, sitting: Sitting) -> Sitting:
    """The caller holds `lock_for_scoring`."""
    if not _is_due(sitting):
        return sitting
    connection.execute(UPDATE_SITTING, {"sitting": sitting.id, "owed": True})
    return sitting._replace(owed=True)


def settle(connection: Connection, which: ColumnElement[bool]) -> None:
    """Records those that are owed. The caller holds their students' locks."""
    for row in connection.execute(SITTING.where(which, sittings.c.owed)).all():
        _record(connection, sitting := Sitting(*row), _graded(connection, sitting))


def attempt_slot(sitting: Sitting, number: int, response: str) -> str:
    """A test that is reopened ends again, and an answer that has changed is then another attempt."""
    return f"sitting-{sitting.id}-{number}-{crc32(response.encode())}"


def _is_due(sitting: Sitting) -> bool:
    return sitting.owed or (not sitting.recorded and sitting.shows_solutions(time.time()))


def _graded(connection: Connection, sitting: Sitting) -> _Graded | None:
    """None while other work holds one of the answered questions."""
    asked = questions(connection, sitting.id)
    answered = [each.problem for each in asked if each.typed]
    if any(held.held_among(connection, answered, besides=sitting.occasion)):
        return None
    return [(each, mark_problem(each.problem, each.typed, sitting.policy)) for each in asked]


def _record(connection: Connection, sitting: Sitting, graded: _Graded | None) -> Sitting:
    """One that is held is owed no longer: it waits, as it would have with no rush."""
    recorded = graded is not None
    connection.execute(UPDATE_SITTING, {"sitting": sitting.id, "recorded": recorded, "owed": False})
    if graded is not None:
        _add_attempts(connection, sitting, graded)
    return sitting._replace(recorded=recorded, owed=False)


def _add_attempts(connection: Connection, sitting: Sitting, graded: _Graded) -> None:
    """A question left unanswered says nothing of what the student knows, so it is not an attempt."""
    ended_at = sitting.ended_at or sitting.deadline
    for question, verdict in graded:
        if question.typed:
            attempts.record(
                connection,
                sitting.person_id,
                question.problem,
                verdict.response,
                verdict,
                context=sitting.context,
                slot=attempt_slot(sitting, question.number, verdict.response),
                opened_at=ended_at - question.seconds,
                answered_at=ended_at,
            )
    blank = [question.problem for question, _ in graded if not question.typed]
    repeats.note_met(connection, sitting.person_id, blank, blank_in=sitting.id)
