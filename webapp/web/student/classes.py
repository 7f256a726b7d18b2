"""/classes: a student joins a class, starts its tests and answers its homework."""

import math
import time
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.questions.faults import TemplateError
from webapp.questions.text import counted
from webapp.study.exams import sittings
from webapp.study.exams.sittings import Sitting
from webapp.study.exams.sittings_scoring import settle
from webapp.study.storage.schema import storable
from webapp.study.teaching import adjustments, assignments, class_tests, classes, homework
from webapp.study.teaching.assignment_papers import CannotDraw
from webapp.study.teaching.assignments import Task
from webapp.study.teaching.homework import Work
from webapp.web import current, guards
from webapp.web.forms import AnswerForm

blueprint = Blueprint("classes", __name__, url_prefix="/classes")


@blueprint.get("")
def index() -> str:
    if current.account() is None:
        return render_template("classes/welcome.html")
    return _index()


@blueprint.route("/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    """A shared link only fills in the code. Nothing is looked up until the student presses the button."""
    person, code = guards.signed_in().id, request.values.get("code", "")[:100]
    if request.method != "POST":
        return _index(code=code)
    with current.database().write() as connection:
        wait = classes.wait_to_join(connection, person, request.remote_addr or "")
    if wait:
        error = f"That is a lot of codes. Try again in {counted(math.ceil(wait / 60), 'minute')}."
        return _index(code=code, error=error), 429
    try:
        with current.database().write() as connection:
            joined = classes.join(connection, person, code)
    except classes.CannotJoin as refusal:
        return _index(code=code, error=str(refusal)), 422
    flash(f"You are in {joined.name}.", "good")
    return redirect(url_for(".index"), 303)


@blueprint.get("/assignments/<assignment_id>")
def assignment(assignment_id: str) -> str:
    task = _task(assignment_id)
    sitting, sheet = _begun(task)
    return render_template(
        "classes/assignment.html", task=task, sitting=sitting, sheet=sheet, now=time.time()
    )


@blueprint.post("/assignments/<assignment_id>/start")
def start(assignment_id: str) -> ResponseReturnValue:
    task, database = _task(assignment_id), current.database()
    if not task.is_open(time.time()):
        flash("This is not open now.", "warning")
        return redirect(url_for(".assignment", assignment_id=assignment_id), 303)
    try:
        if task.assignment.timed:
            return redirect(url_for("sittings.show", sitting_id=class_tests.start(database, task).id), 303)
        homework.start(database, task)
    except (CannotDraw, TemplateError):
        abort(
            503,
            "Your questions could not be made, so nothing has started. Try again, or tell your instructor.",
        )
    return redirect(url_for(".question", assignment_id=assignment_id, number=1), 303)


@blueprint.route("/assignments/<assignment_id>/<int(max=999):number>", methods=["GET", "POST"])
def question(assignment_id: str, number: int) -> ResponseReturnValue:
    task, database, now = _task(assignment_id), current.database(), time.time()
    work, form, error = _work(task, number), AnswerForm(request.form), ""
    typed = form.answer.data or ""
    if request.method == "POST":
        try:
            homework.answer(database, task, work, typed, after=form.position.data or 0, now=now)
            return redirect(request.path, 303)
        except homework.NotCounted as refusal:
            work, error = _work(task, number), str(refusal)
    solution, adjustment = work.shows_solution(task, now), None
    if solution:
        homework.show_solution(database, task, work)
        with database.read() as connection:
            adjustment = adjustments.of(connection, task.assignment.occasion).get(number)
    page = render_template(
        "classes/question.html",
        task=task,
        work=work,
        problem=adjustment.applied(work.problem) if adjustment else work.problem,
        left=work.tries_left(task, now),
        solution=solution,
        typed=typed,
        error=error,
        now=now,
    )
    return page, 422 if error else 200


def _task(assignment_id: str) -> Task:
    person = guards.signed_in().id
    with current.database().read() as connection:
        task = assignments.task(connection, person, storable(assignment_id))
    return task or abort(404, "There is no such assignment in your classes.")


def _work(task: Task, number: int) -> Work:
    with current.database().read() as connection:
        found = homework.sheet(connection, task.assignment.id, task.person, number)
    return found[0] if found else abort(404, "You have no such question. Start the homework from Classes.")


def _begun(task: Task) -> tuple[Sitting | None, list[Work]]:
    """The student's sitting of a test, or their homework. Neither is there until they start."""
    with current.database().read() as connection:
        if not task.assignment.timed:
            return None, homework.sheet(connection, task.assignment.id, task.person)
        sitting = sittings.latest(connection, task.person, task.assignment.occasion)
    return settle(current.database(), sitting) if sitting else None, []


def _index(**shown: Any) -> str:
    person = guards.signed_in().id
    with current.database().read() as connection:
        attended, tasks = classes.attended_by(connection, person), assignments.tasks_of(connection, person)
    listed = [(task, *_begun(task)) for task in tasks]
    return render_template("classes/index.html", classes=attended, listed=listed, now=time.time(), **shown)
