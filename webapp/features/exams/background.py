"""The work on a full hall's sittings that no request waits for."""

from collections.abc import Sequence

from flask import Flask, current_app

from webapp.features.exams.sittings import sittings
from webapp.features.exams.sittings_finishing import finish_all_ended
from webapp.features.exams.sittings_marking import mark_ahead
from webapp.platform import chores
from webapp.platform.chores import Backlog, Chore
from webapp.platform.storage.database import Database

MARKED_TOGETHER = 20
"""Fewer can wait until they end. Only a wrong answer is diagnosed, and marking it at a moment that its
student cannot foresee keeps that millisecond from giving it away.
"""


def install(app: Flask) -> None:
    traffic = app.extensions["traffic"]
    for name, backlog in (
        ("to_mark", Backlog(mark_ahead, traffic, at_a_time=MARKED_TOGETHER)),
        ("to_record", Backlog(_record, traffic, at_a_time=1)),
    ):
        app.extensions[name] = backlog
        chores.add(app, Chore(backlog, pause_seconds=1))


def mark_soon(sitting_id: str) -> None:
    current_app.extensions["to_mark"].add(sitting_id)


def record_soon(sitting_id: str) -> None:
    current_app.extensions["to_record"].add(sitting_id)


def _record(database: Database, sitting_ids: Sequence[str]) -> None:
    finish_all_ended(database, sittings.c.id.in_(sitting_ids))
