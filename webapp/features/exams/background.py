"""The work on sittings that no request waits for."""

from flask import Flask, current_app

from webapp.features.exams.sittings_marking import mark_ahead
from webapp.features.exams.sittings_scoring import score_these
from webapp.platform import chores
from webapp.platform.chores import Backlog, Chore

_SECONDS_BEFORE_MARKING = 2
"""Only a wrong answer is diagnosed. Marked at once, it would give itself away by slowing the next request."""


def install(app: Flask) -> None:
    traffic = app.extensions["traffic"]
    app.extensions["to_mark"] = Backlog(mark_ahead, traffic, at_a_time=10)
    app.extensions["to_record"] = Backlog(score_these, traffic, at_a_time=1)
    chores.add(app, Chore(app.extensions["to_mark"], _SECONDS_BEFORE_MARKING))
    chores.add(app, Chore(app.extensions["to_record"], pause_seconds=1))


def mark_soon(sitting_id: str) -> None:
    current_app.extensions["to_mark"].add(sitting_id)


def record_soon(sitting_id: str) -> None:
    current_app.extensions["to_record"].add(sitting_id)
