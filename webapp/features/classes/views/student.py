"""/classes: a student joins a class, starts its tests and answers its homework."""

import math
import time
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from webapp.engine.faults import TemplateError
from webapp.engine.problem.text import counted
from webapp.features.classes import assignments, classes, leavers, marks
from webapp.features.classes.corrections import history, own_terms
from webapp.features.classes.dealing.drawing import CannotDraw
from webapp.features.classes.locks import Gone
from webapp.features.classes.marks import Mark
from webapp.features.classes.student_work import class_tests, homework, homework_solutions, homework_tries
from webapp.features.classes.student_work.homework import HomeworkQuestion
from webapp.features.classes.terms import NotOpen, Task, assignment_id_of
from webapp.features.exams import adjustments, sittings
from webapp.features.exams.adjustments import Marking
from webapp.features.exams.sittings import Sitting
from webapp.features.exams.sittings_finishing import finish_if_ended
from webapp.features.people import guards, visitor
from webapp.platform.storage.schema import storable
from webapp.platform.web import current, errors
from webapp.platform.web.answer_form import AnswerForm
from webapp.platform.web.parts_form import response_in
from webapp.platform.web.shortcuts import go_on_to

blueprint = Blueprint("classes", __name__, url_prefix="/classes")


@blueprint.app_errorhandler(Gone)
def gone(_error: Gone) -> Response:
    return errors.http_error(NotFound("That class or assignment is no longer there for you."))


@blueprint.app_template_global()
def classes_keeping_a_record() -> list[str]:
    with current.database().read() as connection:
        return leavers.classes_keeping(connection, visitor.person())


@blueprint.app_template_global()
def named_in_a_log() -> bool:
    with current.database().read() as connection:
        return leavers.has_corrected(connection, visitor.person())


@blueprint.before_app_request
def guard_class_tests() -> ResponseReturnValue | None:
    """The exam screen serves a sitting to its owner. A class's test also has to be open to them."""
    if not (sitting_id := (request.view_args or {}).get("sitting_id")):
        return None
    with current.database().read() as connection:
        sitting = class_tests.find(connection, storable(sitting_id))
        task = sitting and assignments.task(connection, sitting.person_id, assignment_id_of(sitting.occasion))
    if sitting is None or sitting.person_id != visitor.person():
        return None
    if task is None:
        abort(403, "You are no longer in this class, so its test is closed to you. Ask your instructor.")
    if sitting.occasion != task.assignment.occasion:
        replaced = (
            "Your instructor has set this sitting aside. Your answers in it are kept, but do not count."
        )
        if request.method == "POST":
            abort(403, f"{replaced} Open Classes to see what to do next.")
        flash(replaced, "warning")
        return _to_overview(task)
    g.task, g.final_mark = task, partial(mark_of, task)
    now = time.time()
    paused = now < task.assignment.rules.opens_at
    if paused and request.method == "POST":
        abort(403, "Your instructor has moved this test to a later time. Your clock has stopped until then.")
    # The screen goes to the result by itself, and a mistake in the terms must not show anyone the keys.
    cut_off = request.endpoint == "sittings.show" and class_tests.ended_by_a_change(task, sitting)
    if cut_off and "asked" in request.args:
        class_tests.show_result(current.database(), task, sitting)
    unasked = cut_off and "asked" not in request.args and task.assignment.solutions_show(now)
    return _to_overview(task) if paused or unasked else None


blueprint.add_app_template_global(class_tests.ended_by_a_change)
blueprint.add_app_template_filter(own_terms.span)


@blueprint.app_template_global()
def mark_of(task: Task) -> Mark:
    with current.database().read() as connection:
        return marks.of(connection, task)


@blueprint.get("")
def index() -> str:
    if visitor.account() is None:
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
    now = time.time()
    with current.database().read() as connection:
        waits = homework_solutions.waits(connection, task, sheet, now)
        mark = marks.of(connection, task) if sitting or sheet or task.corrected else None
        lines = history.for_student(connection, task, released=bool(mark and mark.released))
    cut_off = sitting is not None and class_tests.ended_by_a_change(task, sitting)
    return render_template(
        "classes/assignment.html",
        task=task,
        sitting=sitting,
        sheet=sheet,
        waits=waits,
        mark=mark,
        lines=lines,
        cut_off=cut_off,
        now=now,
    )


@blueprint.post("/assignments/<assignment_id>/start")
def start(assignment_id: str) -> ResponseReturnValue:
    task, database = _task(assignment_id), current.database()
    try:
        if not task.is_open(time.time()):
            raise NotOpen
        if task.assignment.timed:
            return redirect(url_for("sittings.show", sitting_id=class_tests.start(database, task).id), 303)
        homework.start(database, task)
    except NotOpen:
        flash("This is not open now.", "warning")
        return _to_overview(task)
    except TemplateError:
        flash(
            "This cannot start until your instructor mends one of its questions. Please tell them.", "warning"
        )
        return _to_overview(task)
    except CannotDraw:
        abort(
            503,
            "Your questions could not be made, so nothing has started. Try again, or tell your instructor.",
        )
    return redirect(url_for(".question", assignment_id=assignment_id, number=1), 303)


@blueprint.route("/assignments/<assignment_id>/<int(max=999):number>", methods=["GET", "POST"])
def question(assignment_id: str, number: int) -> ResponseReturnValue:
    task, database, now = _task(assignment_id), current.database(), time.time()
    work, form, error = _work(task, number), AnswerForm(request.form), ""
    typed, unreadable = response_in(request.form, work.problem), None
    if request.method == "POST":
        try:
            if request.form.get("deal", 0, type=int) != work.deal:
                raise homework.NotCounted(homework.REPLACED)
            if form.action.data != "solution":
                work = homework.answer(database, task, work, typed, after=form.position.data or 0, now=now)
            if task.assignment.solutions_show(now) and not work.tries_left(task, now):
                homework_solutions.show(database, task, number)
            return go_on_to(request.path)
        except homework.NotCounted as refusal:
            task, error, unreadable = _task(assignment_id), str(refusal), refusal.unreadable
            work, typed = _work(task, number), "" if error == homework.REPLACED else typed
    if now < task.assignment.rules.opens_at:
        flash(error or "This homework is not open yet.", "warning")
        return _to_overview(task)
    with database.read() as connection:
        wait = homework_solutions.wait_of(connection, task, work, now)
        solution = work.shown and not wait
        adjusted = solution or work.has_given_marks
        marking = adjustments.of(connection, task.assignment.occasion)[number] if adjusted else Marking()
        by_hand = marks.of(connection, task).overrides if task.corrected else {}
    page = render_template(
        "classes/question.html",
        task=task,
        work=work,
        problem=adjustments.as_shown(work.problem, marking),
        verdict=work.verdict_under(marking) if solution and work.problem.in_parts else None,
        unreadable=unreadable,
        given=work.given(marking),
        by_hand=by_hand,
        slot=homework_solutions.attempt_slot(task, work),
        left=work.tries_left(task, now),
        wait=wait,
        solution=solution,
        typed=homework_tries.laid_over(work.problem, work.tries, typed, task.assignment.rules),
        error=error,
        now=now,
    )
    return page, 422 if error else 200


def _to_overview(task: Task) -> ResponseReturnValue:
    return redirect(url_for("classes.assignment", assignment_id=task.assignment.id), 303)


def _task(assignment_id: str) -> Task:
    person = guards.signed_in().id
    with current.database().read() as connection:
        task = assignments.task(connection, person, storable(assignment_id))
    return task or abort(404, "There is no such assignment in your classes.")


def _work(task: Task, number: int) -> HomeworkQuestion:
    with current.database().read() as connection:
        found = homework.sheet(connection, task.assignment.id, task.person, number)
    return found[0] if found else abort(404, "You have no such question. Start the homework from Classes.")


def _begun(task: Task) -> tuple[Sitting | None, list[HomeworkQuestion]]:
    """The student's sitting of a test, or their homework. Neither is there until they start."""
    with current.database().read() as connection:
        if not task.assignment.timed:
            return None, homework.sheet(connection, task.assignment.id, task.person)
        sitting = sittings.latest(connection, task.person, task.assignment.occasion)
    return finish_if_ended(current.database(), sitting) if sitting else None, []


def _index(**shown: Any) -> str:
    person = guards.signed_in().id
    with current.database().read() as connection:
        attended, tasks = classes.attended_by(connection, person), assignments.tasks_of(connection, person)
        shown["places"] = classes.places_of(connection, person)
        shown["rostered"] = [each.id for each in attended if classes.has_roster(connection, each.id)]
    listed = [(task, *_begun(task)) for task in tasks]
    return render_template("classes/index.html", classes=attended, listed=listed, now=time.time(), **shown)
