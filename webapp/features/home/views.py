"""The home page with its choice of subjects, and the addresses that machines ask for."""

from collections import Counter

from flask import Blueprint, Response, current_app, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.engine.loading.syllabus import OWN_TOPICS
from webapp.engine.loading.template import Template
from webapp.engine.problem.problem import DIFFICULTIES
from webapp.engine.problem.text import listing
from webapp.features.attempts import chosen_subjects, progress
from webapp.features.exams import footprints
from webapp.features.exams.sittings import sittings
from webapp.features.exams.sittings_finishing import finish_all_ended
from webapp.features.library.on_offer import by_topic, published_templates
from webapp.features.people import people, visitor
from webapp.features.practice.forms import TYPES, SelectionForm, types_offered
from webapp.platform.storage.secret_key import secrets
from webapp.platform.web import current
from webapp.subjects import SYLLABUS

blueprint = Blueprint("home", __name__)

Kind = tuple[str, str, int]
"""A difficulty, the types on offer with spaces between, and how many templates are so."""


@blueprint.get("/")
def index() -> str:
    person = visitor.person()
    kinds = {topic: _kinds(templates) for topic, templates in by_topic(published_templates()).items()}
    finish_all_ended(current.database(), sittings.c.person_id == person)
    with current.database().read() as connection:
        score = people.score(connection, person)
        studied = chosen_subjects.studied(connection, person, progress.load(connection, person))
    return render_template(
        "home/index.html",
        kinds=kinds,
        levels={topic: _levels(found) for topic, found in kinds.items()},
        studied=studied,
        score=score,
        form=SelectionForm(request.args),
    )


def _kinds(templates: list[Template]) -> list[Kind]:
    alike = Counter((each.difficulty, " ".join(types_offered(each))) for each in templates)
    return [(level, types, count) for (level, types), count in alike.items()]


def _levels(kinds: list[Kind]) -> dict[str, list[str]]:
    filled = {(type, level) for level, types, _ in kinds for type in types.split()}
    return {type: [level for level in DIFFICULTIES if (type, level) in filled] for type in TYPES}


@blueprint.post("/subjects")
def choose_subjects() -> ResponseReturnValue:
    person, offered = visitor.person(), SYLLABUS.by_area(by_topic(published_templates()))
    ticked = [area for area in offered if area.id in request.form.getlist("subject")]
    if not ticked:
        flash("Tick at least one subject. Yours are as they were.", "warning")
        return redirect("/", 303)
    # Nobody has declined an instructor's topics before there are any.
    areas = ticked if OWN_TOPICS in offered else [*ticked, OWN_TOPICS]
    try:
        with current.database().write() as connection:
            people.ensure(connection, person)
            chosen_subjects.save(connection, person, [area.id for area in areas])
            footprints.charge(connection, person, request.remote_addr or "")
    except footprints.NoRoom as refusal:
        flash(str(refusal), "warning")
    else:
        flash(f"Your subjects are saved: {listing([area.title for area in ticked])}.", "good")
    return redirect("/", 303)


@blueprint.get("/healthz")
def health() -> Response:
    with current.database().read() as connection:
        connection.execute(select(secrets.c.name)).all()
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/robots.txt")
def robots() -> Response:
    """Questions never run out, so a crawler would never finish."""
    return Response("User-agent: *\nDisallow: /practice\nDisallow: /q/\n", mimetype="text/plain")


@blueprint.get("/favicon.ico")
def favicon() -> Response:
    return current_app.send_static_file("favicon.svg")
