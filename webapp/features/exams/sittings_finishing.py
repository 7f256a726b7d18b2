"""Taking a sitting on from its end: to its score, and then to the attempts in its student's record."""

import time

import sqlalchemy as sa
from sqlalchemy import ColumnElement

from webapp.features.exams import sittings_marking, sittings_recording
from webapp.features.exams.sittings import (
    GRACE_SECONDS,
    SITTING,
    Sitting,
    lock_for_scoring,
    sittings,
)
from webapp.features.exams.sittings_saving import Save, save
from webapp.platform.storage.database import Database


def finish_if_ended(database: Database, sitting: Sitting) -> Sitting:
    """Ends, scores and records the sitting, each if it is due. Call it before showing one to anyone."""
    return sittings_recording.record_if_due(database, score_if_ended(database, sitting))


def score_if_ended(database: Database, sitting: Sitting) -> Sitting:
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
    return score_if_ended(database, fresh)


def finish_all_ended(database: Database, which: ColumnElement[bool], *, patience: float = 0) -> None:
    """Those among, say, `sittings.c.person_id == person`. One query if nothing is due.

    One that the clock must end is left for `patience` seconds more.
    """
    now = time.time()
    over = sittings.c.ended_at.is_not(None) | (sittings.c.deadline < now - GRACE_SECONDS - patience)
    unfinished = sa.or_(sittings.c.earned.is_(None), sittings.c.owed, sittings.c.solutions_show_at <= now)
    with database.read() as connection:
        due = connection.execute(SITTING.where(which, ~sittings.c.recorded, over, unfinished)).all()
    for row in due:
        finish_if_ended(database, Sitting(*row))
