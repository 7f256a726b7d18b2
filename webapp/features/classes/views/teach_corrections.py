"""A class's log of corrections, undoing one, and reopening work."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.engine.faults import TemplateError
from webapp.engine.problem.text import counted
from webapp.features.classes import assignments, classes, correction_log
from webapp.features.classes.correction_log import Entry
from webapp.features.classes.corrections import history, reopening, undoing
from webapp.features.classes.dealing.drawing import CannotDraw
from webapp.features.classes.staff.roles import Role
from webapp.features.classes.student_work import class_tests
from webapp.features.classes.terms import Assignment
from webapp.features.classes.views.access import NO_KEYS, taught_assignment, taught_class
from webapp.features.classes.views.confirming import change_with_care
from webapp.features.classes.views.correction_forms import ReasonForm, ReopenForm
from webapp.features.classes.views.teach_reports import report_page
from webapp.features.people import guards
from webapp.platform.web import current

blueprint = Blueprint("teach_corrections", __name__, url_prefix="/teach")


@blueprint.app_template_global()
def longest_reason() -> int:
    return correction_log.REASON_CHARACTERS


@blueprint.app_template_global()
def role_to_undo(entry: Entry) -> Role:
    return Role.ASSISTANT if entry.kind == "override" else Role.CO_INSTRUCTOR


@blueprint.get("/classes/<class_id>/corrections")
def of_class(class_id: str) -> str:
    """With `?assignment=`, those of one assignment."""
    taught = taught_class(class_id, Role.ASSISTANT)
    with current.database().snapshot() as connection:
        listed = {each.id: each for each in assignments.of_class(connection, taught.id)}
        only = listed.get(request.args.get("assignment", ""))
        which = {"assignment_id": only.id} if only else {"class_id": taught.id}
        lines = history.lines(correction_log.entries(connection, **which))
        roll = {each.id: each for each in classes.roll(connection, taught.id)}
    return render_template(
        "classes/reports/corrections.html",
        taught=taught,
        assignment=only,
        lines=lines,
        listed=listed,
        roll=roll,
    )


@blueprint.post("/assignments/<assignment_id>/corrections/<int(max=2147483647):entry_id>")
def undo(assignment_id: str, entry_id: int) -> ResponseReturnValue:
    """The form says whether to undo or redo, so one that is sent twice does not do both."""
    assignment = taught_assignment(assignment_id, Role.ASSISTANT, keys=NO_KEYS)
    form = ReasonForm(request.form)
    with current.database().read() as connection:
        lines = history.lines(correction_log.entries(connection, assignment_id=assignment.id))
    line = next((each for each in lines if each.entry.id == entry_id and each.entry.reversible), None)
    if line is None:
        abort(404, "This assignment has no such correction.")
    taught_assignment(assignment_id, role_to_undo(line.entry), keys=NO_KEYS)
    back = guards.own_path(request.form.get("back")) or url_for(".of_class", class_id=assignment.class_id)
    undone = request.form.get("action") != "redo"
    verb, done = ("Undo", "undone") if undone else ("Redo", "redone")
    if not form.validate():
        flash(f"Nothing was {done}. {form.reason.errors[0]}", "bad")
    elif change_with_care(
        assignment,
        lambda connection: undoing.set_undone(
            connection, assignment, entry_id, form.signature(), undone=undone
        ),
        question=f"{verb} “{line.entry.what}”?",
        button=verb,
        back=back,
    ):
        later = " A later correction had replaced it, and that one still stands." if line.replaced else ""
        flash(f"“{line.entry.what}” is {done}.{later}", "good")
    else:
        flash(f"That is {done} already.")
    return redirect(back, 303)


@blueprint.route("/assignments/<assignment_id>/reopen", methods=["GET", "POST"])
def reopen(assignment_id: str) -> ResponseReturnValue:
    assignment, posted = taught_assignment(assignment_id, keys=NO_KEYS), request.method == "POST"
    form = ReopenForm(request.form, data={} if assignment.timed else {"amount": 1, "unit": "1440"})
    if posted and form.validate() and _reopened(assignment, form):
        return redirect(url_for("teach_reports.show", assignment_id=assignment.id), 303)
    with current.database().read() as connection:
        closed = reopening.closed(connection, assignment)
    ticked = form.student.data if posted else [each.member.id for each in closed if each.cut_short]
    return report_page("reopen", assignment, form=form, closed=closed, ticked=ticked), 422 if posted else 200


def _reopened(assignment: Assignment, form: ReopenForm) -> bool:
    if not form.student.data:
        form.student.errors = ["Tick at least one student."]
        return False
    class_tests.record_owed(current.database(), assignment, only=form.student.data)
    try:
        with current.database().write() as connection:
            count = reopening.reopen(
                connection, assignment, form.student.data, form.minutes(), form.signature()
            )
    except reopening.NoTimeLeft as refusal:
        form.amount.errors = [str(refusal)]
    except (CannotDraw, TemplateError):
        form.student.errors = ["New questions could not be made, so nothing was reopened."]
    else:
        flash(f"Reopened for {counted(count, 'student')}." if count else "That work is open already.", "good")
    return not form.errors
