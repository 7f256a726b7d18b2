"""Printing and exporting for instructors: any templates that they may use, or an assignment's own.

The print builder is the public one, mounted again here with other templates on offer.
"""

from collections import Counter
from typing import Any

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from webapp.questions.faults import TemplateError
from webapp.questions.text import counted
from webapp.render.lms.export import FORMATS, TITLE, CannotExport, export
from webapp.render.paper.refusal import CannotPrint
from webapp.render.variants import new_seed
from webapp.study.teaching import assignments
from webapp.web import current
from webapp.web.instructor.assignment_forms import ExportForm
from webapp.web.instructor.teach import usable_templates
from webapp.web.instructor.teach_classes import file_name, own_assignment
from webapp.web.worksheets import printing
from webapp.web.worksheets.print_queue import download, turn

any_templates = Blueprint("teach_papers", __name__, url_prefix="/teach")
of_assignment = Blueprint("assignment_papers", __name__, url_prefix="/teach/assignments/<assignment_id>")


@any_templates.before_request
def _offer_usable() -> None:
    g.offered = usable_templates()


@of_assignment.url_value_preprocessor
def _take_id(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.assignment_id = (values or {}).pop("assignment_id")


@of_assignment.url_defaults
def _give_id(_endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("assignment_id", g.get("assignment_id"))


@of_assignment.before_request
def _offer_pinned() -> None:
    g.assignment = own_assignment(g.assignment_id)
    with current.database().read() as connection:
        g.asked = assignments.pinned(connection, g.assignment.id)
    g.offered = {template.id: template for template, _ in g.asked}


@of_assignment.get("/paper")
def paper() -> ResponseReturnValue:
    """The print builder, filled in to match the assignment."""
    rules, types = g.assignment.rules, [type_ for _, type_ in g.asked]
    choices: dict[str, Any] = dict(Counter(types)) if _retyped() else {}
    choices |= {
        "title": rules.title,
        "questions": len(types),
        "negative_marks": "yes" if rules.negative_marking else "no",
    }
    if g.assignment.timed:
        choices["instructions"] = f"You have {counted(rules.minutes, 'minute')}."
    return redirect(url_for(".printing.printed", **choices))


@any_templates.get("/export")
@of_assignment.get("/export")
def export_templates() -> ResponseReturnValue:
    """What the site will mark differently is shown first. The file is one click further."""
    assignment, asked = g.get("assignment"), "format" in request.args
    form = ExportForm(_as_assigned() if assignment and not asked else request.args, g.offered)
    shown: dict[str, Any] = {}
    if asked and form.validate():
        title, templates, count = (
            assignment.rules.title if assignment else TITLE,
            form.templates(),
            form.count.data or 1,
        )
        seed = new_seed() if form.seed.data is None else form.seed.data
        type_ = None if form.type.data == "own" else form.type.data
        try:
            with turn(count * len(templates)) as advance:
                done = export(
                    templates,
                    form.format.data,
                    count=count,
                    seed=seed,
                    type_=type_,
                    title=title,
                    advance=advance,
                )
        except (CannotExport, CannotPrint, TemplateError) as fault:
            shown = {"fault": str(fault)}
        else:
            if "download" in request.args:
                return download(
                    file_name(title, form.format.data + FORMATS[form.format.data].suffix), done.content
                )
            choices: dict[str, Any] = form.data | {"seed": seed, "download": 1}
            shown = {"done": done, "file_url": url_for(".export_templates", **choices)}
    page = render_template("teach/export.html", form=form, assignment=assignment, **shown)
    return page, 400 if asked and "done" not in shown else 200


def _retyped() -> list[str]:
    """The types that the assignment asks in place of its templates' own."""
    return [type_ for template, type_ in g.asked if template.type != type_]


def _as_assigned() -> MultiDict[str, str]:
    return MultiDict({"template": list(g.offered), "type": _retyped()[:1] or ["own"]})


any_templates.register_blueprint(printing.blueprint)
of_assignment.register_blueprint(printing.blueprint)
