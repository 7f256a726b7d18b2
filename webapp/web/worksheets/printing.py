"""/print: a worksheet builder. The address holds the whole set, so a link prints it again."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.questions.faults import TemplateError
from webapp.questions.template import Template
from webapp.questions.topics import TOPICS
from webapp.render.archive import zipped
from webapp.render.paper.job import PrintJob
from webapp.render.paper.recipe import Recipe
from webapp.render.paper.refusal import CannotPrint
from webapp.render.variants import new_seed
from webapp.web import current
from webapp.web.worksheets.print_form import PrintForm
from webapp.web.worksheets.print_queue import download, print_job

blueprint = Blueprint("printing", __name__)

_FILES: dict[str, Callable[[PrintJob], bytes]] = {
    "paper.pdf": lambda job: job.typesetter.pdf(job.sheets.paper(1)),
    "solutions.pdf": lambda job: job.typesetter.pdf(job.sheets.solutions(1)),
    "key.pdf": lambda job: job.typesetter.pdf(job.sheets.key()),
    "set.zip": lambda job: zipped(job.files()),
}


@blueprint.get("/print")
def builder() -> ResponseReturnValue:
    """A link may fill in some choices, such as `?topic=text`."""
    return _page(PrintForm(request.args))


@blueprint.get("/print/preview", defaults={"file": None})
@blueprint.get("/print/<file>")
def printed(file: str | None) -> ResponseReturnValue:
    if file is not None and file not in _FILES:
        abort(404)
    choices = [(name, value) for name, value in request.args.items(multi=True) if value and name != "fresh"]
    if "fresh" in request.args or not request.args.get("seed"):
        seeded = [choice for choice in choices if choice[0] != "seed"] + [("seed", str(new_seed()))]
        return redirect(f"{url_for('.printed', file=file)}?{urlencode(seeded)}")
    form = PrintForm(request.args)
    if (recipe := form.recipe()) is None:
        return _page(form, fault="Some of the choices below need another look."), 400
    try:
        with print_job(recipe, _chosen(recipe)) as job:
            if file:
                return download(f"{job.sheets.code}-{file}", _FILES[file](job))
            first_page, pages = job.typesetter.preview(job.sheets.paper(1))
    except CannotPrint as error:
        return _page(form, fault=str(error)), 400
    except TemplateError:
        return _page(
            form, fault="One of these templates could not make a question. Try other questions."
        ), 400
    # Typst draws text as outlines, so nothing that was typed stands in the picture as markup.
    picture = Markup(first_page)
    return _page(form, job=job, picture=picture, pages=pages, query=urlencode(choices))


def _offered() -> Mapping[str, Template]:
    """What is published, unless teach_papers.py has let an instructor in and set others."""
    offered: Mapping[str, Template] = g.get("offered") or current.published_templates()
    return offered


def _chosen(recipe: Recipe) -> list[Template]:
    """Names are looked up among the templates on offer alone, never as files."""
    offered = _offered().values()
    names = set(recipe.templates)
    if unknown := names - {name for template in offered for name in (template.id, template.topic)}:
        raise CannotPrint(f"There is no topic or template called '{min(unknown)[:80]}'.")
    return [template for template in offered if not names or names & {template.id, template.topic}]


def by_topic(templates: Mapping[str, Template]) -> dict[str, list[Template]]:
    topics: dict[str, list[Template]] = {topic: [] for topic in TOPICS}
    for template in templates.values():
        topics.setdefault(template.topic, []).append(template)
    return {topic: found for topic, found in topics.items() if found}


def _page(form: PrintForm, **shown: Any) -> str:
    return render_template("print/builder.html", form=form, topics=by_topic(_offered()), **shown)
