"""Taking a sitting on from its end: to its score, and then to the attempts in its student's record."""

import time
from collections.abc import Sequence
from zlib import crc32

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from webapp.engine.marking.grading import Verdict
from webapp.engine.marking.parts import mark_problem
from webapp.features.attempts import attempts, repeats
from webapp.features.exams import sittings_marking
from webapp.features.exams.sittings import (
    GRACE_SECONDS,
    SITTING,
    UPDATE_SITTING,
    Sitting,
    SittingQuestion,
    lock_for_scoring,
    questions,
    sittings,
)
from webapp.features.exams.sittings_saving import Save, save
from webapp.features.holds import held
from webapp.platform.storage.database import Database


def score_if_ended(database: Database, sitting: Sitting) -> Sitting:
    """Ends, scores and records the sitting, each if it is due. Call it before showing one to anyone."""
    return _recorded(database, score_only(database, sitting))


def score_only(database: Database, sitting: Sitting) -> Sitting:
    """The same, for a page that can do without the recording."""
    now = time.time()
    if sitting.ended_at is None and not sitting.is_open(now):
        sheet = save(database, sitting.id, sitting.person_id, Save(), now)
        sitting = sheet.sitting if sheet else sitting
    if sitting.ended_at is None or sitting.earned is not None:
        return sitting
    marks = sittings_marking.work_out(database, [sitting.id])
    with database.write() as connection:
        fresh = lock_for_scoring(connection, sitting.id, sitting.person_id)
        if fresh is None or fresh.ended_at is None or fresh.earned is not None:  # Someone else came first.
            return fresh or sitting
        sittings_marking.keep(connection, marks)
        fresh = sittings_marking.score(connection, fresh)
    # It is still unscored if it was reopened meanwhile, and ended with other answers.
    return score_only(database, fresh)


def _recorded(database: Database, sitting: Sitting) -> Sitting:
    """An attempt shows its verdict and solution in the student's history, so it waits for them."""
    if sitting.recorded or not sitting.shows_solutions(now := time.time()):
        return sitting
    with database.read() as connection:
        asked = questions(connection, sitting.id)
        answered = [each.problem for each in asked if each.typed]
        if any(held.held_among(connection, answered, besides=sitting.occasion)):
            return sitting
    # The answers can no longer change, so they are graded outside the write lock.
    graded = [(each, mark_problem(each.problem, each.typed, sitting.policy)) for each in asked]
    with database.write() as connection:
        fresh = lock_for_scoring(connection, sitting.id, sitting.person_id)
        if fresh is None or fresh.ended_at != sitting.ended_at:  # It was deleted or reopened meanwhile.
            return fresh or sitting
        return (
            _record(connection, fresh, graded) if fresh.shows_solutions(now) and not fresh.recorded else fresh
        )


def record_these(database: Database, sitting_ids: Sequence[str]) -> None:
    """Those that are due."""
    score_all_ended(database, sittings.c.id.in_(sitting_ids))


def score_all_ended(database: Database, which: ColumnElement[bool]) -> None:
    """Scores those that have ended among, say, `sittings.c.person_id == person`. One query if nothing is."""
    now = time.time()
    over = sittings.c.ended_at.is_not(None) | (sittings.c.deadline < now - GRACE_SECONDS)
    unfinished = sa.or_(sittings.c.earned.is_(None), sittings.c.solutions_show_at <= now)
    with database.read() as connection:
        due = connection.execute(SITTING.where(which, ~sittings.c.recorded, over, unfinished)).all()
    for row in due:
        score_if_ended(database, Sitting(*row))


def attempt_slot(sitting: Sitting, number: int, response: str) -> str:
    """A test that is reopened ends again, and an answer that has changed is then another attempt."""
    return f"sitting-{sitting.id}-{number}-{crc32(response.encode())}"


def _record(
    connection: Connection, sitting: Sitting, graded: Sequence[tuple[SittingQuestion, Verdict]]
) -> Sitting:
    """A question left unanswered says nothing of what the student knows, so it is not an attempt."""
    connection.execute(UPDATE_SITTING, {"sitting": sitting.id, "recorded": True})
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
    return sitting._replace(recorded=True)
