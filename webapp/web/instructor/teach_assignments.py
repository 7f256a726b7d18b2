"""Setting an assignment, changing its terms, and deleting it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.study.teaching import assignment_changes, assignments
from webapp.study.teaching.assignment_papers import CannotDraw, draw
from webapp.study.teaching.assignments import Assignment
from webapp.web import current
from webapp.web.instructor.assignment_forms import AssignmentForm, RulesForm
from webapp.web.instructor.teach import usable_templates
from webapp.web.instructor.teach_classes import own_assignment, own_class

blueprint = Blueprint("teach_assignments", __name__, url_prefix="/teach")


def to_report(assignment: Assignment) -> ResponseReturnValue:
    return redirect(url_for("teach_reports.show", assignment_id=assignment.id), 303)


@blueprint.route("/classes/<class_id>/assign", methods=["GET", "POST"])
def new(class_id: str) -> ResponseReturnValue:
    taught, posted = own_class(class_id), request.method == "POST"
    form = AssignmentForm(request.form, usable_templates())
    if posted and form.validate():
        rules, asked = form.rules(), form.asked()
        try:
            draw(asked, timed=rules.kind == "test")  # A fault is for the instructor to meet, not a student.
        except CannotDraw as fault:
            form.template.errors = [str(fault)]
        else:
            with current.database().write() as connection:
                return to_report(assignments.create(connection, taught.id, rules, asked))
    return render_template("teach/assign.html", taught=taught, form=form), 422 if posted else 200


@blueprint.route("/assignments/<assignment_id>/edit", methods=["GET", "POST"])
def edit(assignment_id: str) -> ResponseReturnValue:
    assignment, posted = own_assignment(assignment_id), request.method == "POST"
    form = RulesForm(request.form) if posted else RulesForm.showing(assignment.rules)
    if posted and form.validate():
        with current.database().write() as connection:
            assignment_changes.set_rules(connection, assignment, form.rules())
        flash("Saved. The new terms also hold for students who have started.", "good")
        return to_report(assignment)
    taught = own_class(assignment.class_id)
    return render_template(
        "teach/assign.html", taught=taught, form=form, assignment=assignment
    ), 422 if posted else 200


@blueprint.post("/assignments/<assignment_id>/release")
def release(assignment_id: str) -> ResponseReturnValue:
    assignment = own_assignment(assignment_id)
    with current.database().write() as connection:
        assignment_changes.set_rules(connection, assignment, assignment.rules._replace(solutions="finished"))
    flash("Solutions now show to every student who has finished.", "good")
    return to_report(assignment)


@blueprint.post("/assignments/<assignment_id>/delete")
def delete(assignment_id: str) -> ResponseReturnValue:
    assignment = own_assignment(assignment_id)
    if "sure" not in request.form:
        flash("Nothing was deleted. Tick the box first.", "warning")
        return redirect(url_for(".edit", assignment_id=assignment.id), 303)
    with current.database().write() as connection:
        assignment_changes.delete(connection, assignment)
    flash(f"{assignment.rules.title} is deleted.", "good")
    return redirect(url_for("teach_classes.show", class_id=assignment.class_id), 303)
