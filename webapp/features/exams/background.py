"""The work on a full hall's sittings that no request waits for."""

from flask import Flask, current_app

from webapp.features.exams.sittings_marking import mark_ahead
from webapp.features.exams.sittings_scoring import record_these
from webapp.platform import chores
from webapp.platform.chores import Backlog, Chore

MARKED_TOGETHER = 20
"""Fewer can wait until they end. Only a wrong answer is diagnosed, so one that was marked alone might give
itself away by slowing its student's next request.
"""


def install(app: Flask) -> None:
    traffic = app.extensions["traffic"]
    for name, backlog in (
        ("to_mark", Backlog(mark_ahead, traffic, at_a_time=MARKED_TOGETHER)),
        ("to_record", Backlog(record_these, traffic, at_a_time=1)),
    ):
        app.extensions[name] = backlog
        chores.add(app, Chore(backlog, pause_seconds=1))


def mark_soon(sitting_id: str) -> None:
    current_app.extensions["to_mark"].add(sitting_id)


def record_soon(sitting_id: str) -> None:
    current_app.extensions["to_record"].add(sitting_id)
