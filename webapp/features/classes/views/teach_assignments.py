"""Setting an assignment, changing its terms, reopening it, and deleting it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from webapp.engine.loading.template import Template
from webapp.engine.problem.identity import digest_of
from webapp.engine.problem.text import listing
from webapp.features.classes import assignment_papers, assignments, classes, variety
from webapp.features.classes.changes import assignment_changes
from webapp.features.classes.dealing.drawing import CannotDraw
from webapp.features.classes.locks import lock_assignment, lock_class
from webapp.features.classes.student_work import class_tests
from webapp.features.classes.terms import Assignment, Rules
from webapp.features.classes.views.access import NO_KEYS, log, taught_assignment, taught_class
from webapp.features.classes.views.confirming import change_with_care, id_from_form
from webapp.features.classes.views.forms import AssignmentForm, RulesForm
from webapp.features.library.on_offer import by_topic, published_templates, usable_templates
from webapp.platform.web import current

blueprint = Blueprint("teach_assignments", __name__, url_prefix="/teach")


class _TermsChanged(Exception):
    """Since the form was opened. The arguments are their digest, and what saving would change."""


@blueprint.app_template_global()
def private_and_published(offered: dict[str, Template]) -> tuple[list[Template], dict[str, list[Template]]]:
    """The published ones are by topic."""
    published = published_templates()
    private = [template for name, template in offered.items() if name not in published]
    return private, by_topic({name: template for name, template in offered.items() if name in published})


def _report_url(assignment: Assignment) -> str:
    return url_for("teach_reports.show", assignment_id=assignment.id)


@blueprint.route("/classes/<class_id>/assign", methods=["GET", "POST"])
def new(class_id: str) -> ResponseReturnValue:
    taught, posted = taught_class(class_id), request.method == "POST"
    form = AssignmentForm(request.form, usable_templates())
    if posted and form.validate():
        rules, asked, its_id = form.rules(), form.asked(), id_from_form()
        try:
            assignment_papers.check(asked, timed=rules.kind == "test")
        except CannotDraw as fault:
            form.template.errors = [str(fault)]
        else:
            with current.database().write() as connection:
                lock_class(connection, taught.id)
                made = assignments.find(connection, its_id)
                made = made or assignments.create(connection, taught.id, rules, asked, its_id)
            return redirect(_report_url(made), 303)
    page = render_template(
        "classes/teach/assign.html",
        taught=taught,
        form=form,
        once=classes.new_id(),
        variants={name: variety.count(template, template.type) for name, template in form.offered.items()},
        few=variety.FEW,
    )
    return page, 422 if posted else 200


@blueprint.route("/assignments/<assignment_id>/edit", methods=["GET", "POST"])
def edit(assignment_id: str) -> ResponseReturnValue:
    assignment, posted = taught_assignment(assignment_id, keys=NO_KEYS), request.method == "POST"
    form, stale = RulesForm.showing(request.form, assignment.rules), ""
    seen = request.form.get("seen", digest_of(assignment.rules))
    if posted and form.validate():
        try:
            change_with_care(
                assignment,
                lambda connection: _set_terms(connection, assignment, form.rules(), seen),
                question=f"Change the terms of {assignment.rules.title}?",
                button="Change the terms",
                back=request.path,
            )
        except _TermsChanged as changed:
            seen, stale = changed.args
        else:
            flash("Saved. The new terms also hold for students who have started.", "good")
            return redirect(_report_url(assignment), 303)
    taught = taught_class(assignment.class_id)
    page = render_template(
        "classes/teach/assign.html", taught=taught, form=form, assignment=assignment, seen=seen, stale=stale
    )
    return page, 409 if stale else 422 if posted else 200


def _set_terms(connection: Connection, assignment: Assignment, rules: Rules, seen: str) -> None:
    """`seen` is the digest of the terms that the form began with."""
    present = lock_assignment(connection, assignment).rules
    if changed := assignment_changes.differences(present, rules):
        if seen != digest_of(present):
            raise _TermsChanged(digest_of(present), listing(changed))
        assignment_changes.set_rules(connection, assignment, rules)
        log(
            connection, assignment.class_id, f"Terms changed: {listing(changed)}", assignment_id=assignment.id
        )


@blueprint.post("/assignments/<assignment_id>/release")
def release(assignment_id: str) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id, keys=NO_KEYS)

    def released(connection: Connection) -> None:
        if assignment_changes.release(connection, assignment):
            log(connection, assignment.class_id, "Solutions released", assignment_id=assignment.id)

    change_with_care(
        assignment,
        released,
        question=f"Release the solutions of {assignment.rules.title}?",
        button="Release solutions",
        back=_report_url(assignment),
    )
    flash("Solutions now show to every student who has finished.", "good")
    return redirect(_report_url(assignment), 303)


@blueprint.post("/assignments/<assignment_id>/delete")
def delete(assignment_id: str) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id, keys=NO_KEYS)
    if "sure" not in request.form:
        flash("Nothing was deleted. Tick the box first.", "warning")
        return redirect(url_for(".edit", assignment_id=assignment.id), 303)
    class_tests.record_owed(current.database(), assignment)
    with current.database().write() as connection:
        assignment_changes.delete(connection, assignment)
        log(connection, assignment.class_id, f"“{assignment.rules.title}” deleted, with its marks")
    flash(f"{assignment.rules.title} is deleted.", "good")
    return redirect(url_for("teach_classes.show", class_id=assignment.class_id), 303)
