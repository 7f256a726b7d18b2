"""A student's record: mastery, mistakes, history and bookmarks, and their say over that data."""

import tempfile
import time
from contextlib import ExitStack
from typing import IO

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from msgspec import json

from webapp.features.attempts import chosen_subjects, debrief, progress
from webapp.features.exams.sittings import sittings
from webapp.features.exams.sittings_finishing import finish_all_ended
from webapp.features.holds import held
from webapp.features.library.on_offer import published_templates
from webapp.features.people import guards, people, visitor
from webapp.features.privacy import personal_data
from webapp.features.progress import charts, history
from webapp.platform.storage import rates
from webapp.platform.storage.schema import storable
from webapp.platform.web import current

blueprint = Blueprint("progress", __name__, url_prefix="/progress")
blueprint.add_app_template_filter(charts.from_now)

DOWNLOADS, DOWNLOAD_SECONDS = 10, 600
_LARGEST_ID = 2**63 - 1
ATTEMPT_PATH = f"/attempts/<int(max={_LARGEST_ID}):attempt_id>"
NOT_THEIRS = "There is no such question in your history. If it is in your account, sign in first."
_LINES_IN_SUMMARY = 5
_NEWS = 30
"""For this many answers, about a mock's worth, the page announces a mistake that has been cleared."""


@blueprint.before_request
def _finish_expired_tests() -> None:
    finish_all_ended(current.database(), sittings.c.person_id == visitor.person())


@blueprint.get("")
def index() -> str:
    person = visitor.person()
    with current.database().read() as connection:
        record = progress.load(connection, person)
        studied = chosen_subjects.studied(connection, person, record)
        has_chosen = bool(chosen_subjects.chosen(connection, person))
        score = people.score(connection, person)
        recent = history.lines(connection, person, count=_LINES_IN_SUMMARY)
        bookmarks = history.lines(connection, person, "bookmarked", count=_LINES_IN_SUMMARY)
    offered = {template.topic for template in published_templates().values()}
    subjects, now = charts.subject_rows(record, offered, studied), time.time()
    rows = [row for subject in subjects if subject.studied for row in subject.topics]
    habits = sorted(record.habits.items(), key=lambda item: (-item[1].made, -item[1].made_at))
    return render_template(
        "progress/index.html",
        account=visitor.account(),
        record=record,
        score=score,
        subjects=subjects,
        offered=offered,
        readiness=charts.readiness(rows),
        due=[row.topic for row in rows if row.skill.is_due(now) and row.topic in offered],
        trend=charts.trend(record, subjects),
        plot=(charts.PLOT_WIDTH, charts.PLOT_HEIGHT),
        habits=[(code, habit) for code, habit in habits if habit.active],
        mended=[habit for _, habit in habits if habit.repeated and not habit.active],
        just_cleared=[
            habit
            for _, habit in habits
            if habit.repeated and habit.cleared_turn > max(record.turns - _NEWS, 0)
        ],
        has_chosen=has_chosen,
        recent=recent,
        bookmarks=bookmarks,
    )


@blueprint.get("/history")
def past_questions() -> str:
    person, view = visitor.person(), request.args.get("show", "all")
    topic, before = storable(request.args.get("topic", "")), request.args.get("before", type=int)
    if view not in history.VIEWS or not 0 <= (before or 0) <= _LARGEST_ID:
        abort(404)
    with current.database().read() as connection:
        lines = history.lines(connection, person, view, topic=topic, before=before, count=history.PAGE + 1)
        topics = progress.load(connection, person).skills
    return render_template(
        "progress/history.html",
        lines=lines[: history.PAGE],
        more=len(lines) > history.PAGE,
        view=view,
        topic=topic,
        topics={*topics, topic} - {""},
        before=before,
    )


@blueprint.get(ATTEMPT_PATH)
def attempt(attempt_id: int) -> str:
    person = visitor.person()
    with current.database().read() as connection:
        found = history.find(connection, person, attempt_id)
        if found is None:
            abort(404, NOT_THEIRS)
        withheld = held.is_held(connection, found.problem)
        told = None if withheld else debrief.of(connection, person, found)
    return render_template(
        "progress/attempt.html",
        found=found,
        problem=found.problem,
        withheld=withheld,
        debrief=told,
        verdict=None if withheld else debrief.verdict_on_parts(found),
        fresh_ones=found.problem.varies and found.problem.template in published_templates(),
    )


@blueprint.post(f"{ATTEMPT_PATH}/bookmark")
def bookmark(attempt_id: int) -> ResponseReturnValue:
    person, marked = visitor.person(), request.form.get("marked") == "yes"
    with current.database().write() as connection:
        found = history.bookmark(connection, person, attempt_id, marked=marked)
    if not found:
        abort(404, NOT_THEIRS)
    return redirect(guards.own_path(request.form.get("next")) or f"/progress/attempts/{attempt_id}", 303)


@blueprint.get("/download")
def download() -> Response:
    person = visitor.person()
    with current.database().write() as connection:
        wait = rates.wait_needed(connection, f"download {person}", count=DOWNLOADS, window=DOWNLOAD_SECONDS)
    if wait:
        abort(429, f"That is a lot of downloads. Try again {charts.from_now(time.time() + wait)}.")
    # On disk, a long history takes no memory, and a slow reader holds no database connection.
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        _write_data(file, person)
        file.seek(0)
        on_failure.pop_all()  # From here on, the response closes it.
    return send_file(file, "application/json", as_attachment=True, download_name="bayesdrill-data.json")


def _write_data(file: IO[bytes], person: str) -> None:
    account = visitor.account()
    file.write(b'{"name": ' + json.encode(account.name if account else None))
    with current.database().snapshot() as connection:
        for table, rows in personal_data.download(connection, person):
            file.write(b",\n%b: [" % json.encode(table))
            for index, row in enumerate(rows):
                file.write((b",\n" if index else b"\n") + json.format(json.encode(row), indent=2))
            file.write(b"\n]")
    file.write(b"}\n")


@blueprint.route("/reset", methods=["GET", "POST"])
def reset() -> ResponseReturnValue:
    person = visitor.person()
    if request.method == "POST" and request.form.get("sure"):
        with current.database().write() as connection:
            personal_data.reset(connection, person)
        flash("Your progress is reset.", "good")
        return redirect("/progress", 303)
    return render_template("progress/reset.html", account=visitor.account(), unsure=request.method == "POST")
