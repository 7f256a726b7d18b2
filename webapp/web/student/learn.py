"""The lessons, one for each built-in topic."""

from typing import Any

from flask import Blueprint, abort, render_template, request

from webapp.questions.topics import TOPICS
from webapp.web import current
from webapp.web.student import learn_explorer
from webapp.web.student.learn_lessons import built_in, common_mistakes, false_claims, lesson

blueprint = Blueprint("learn", __name__, url_prefix="/learn")

_EXAMPLE_SEED = 1


@blueprint.context_processor
def _explorer() -> dict[str, Any]:
    return {
        "explorer": learn_explorer,
        "readings": learn_explorer.readings(learn_explorer.settings(request.args)),
    }


@blueprint.get("/")
def index() -> str:
    return render_template("learn/index.html", lessons={topic: lesson(topic) for topic in TOPICS})


@blueprint.get("/<topic>")
def show(topic: str) -> str:
    if topic not in TOPICS:
        abort(404, "There is no lesson with that name. Choose Learn to see them all.")
    templates = current.published_templates()
    example, sources = templates.get(lesson(topic).example), built_in(templates)
    return render_template(
        "learn/lesson.html",
        topic=topic,
        topics=list(TOPICS),
        lesson=lesson(topic),
        example=example and example.problem(_EXAMPLE_SEED),
        mistakes=common_mistakes(topic, sources),
        false_claims=list(false_claims(topic, sources)),
    )
