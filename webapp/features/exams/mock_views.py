"""Choosing and starting a mock test. sittings.py runs it."""

import math
import time
from collections.abc import Collection

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectMultipleField
from wtforms.validators import NumberRange, Optional

from webapp.engine.problem.text import counted
from webapp.features.attempts import chosen_subjects
from webapp.features.exams import mocks
from webapp.features.exams.footprints import NoRoom
from webapp.features.exams.mock_papers import exam_marks, in_exam_form
from webapp.features.exams.sittings import sittings
from webapp.features.exams.sittings_finishing import finish_all_ended
from webapp.features.exams.sittings_saving import responses
from webapp.features.library.on_offer import published_templates
from webapp.features.people import visitor
from webapp.platform.web import current
from webapp.platform.web.number_field import WholeNumberField

blueprint = Blueprint("mock", __name__)

_DOUBLE_CLICK_SECONDS = 5


class PlanForm(Form):
    subject = SelectMultipleField(validate_choice=False)
    topic = SelectMultipleField(validate_choice=False)
    questions = WholeNumberField(
        "Questions",
        [NumberRange(1, mocks.MOST_QUESTIONS, "Choose from %(min)s to %(max)s questions.")],
        default=mocks.USUAL_QUESTIONS,
        description=f"Up to {mocks.MOST_QUESTIONS}.",
    )
    minutes = WholeNumberField(
        "Minutes",
        [Optional(), NumberRange(1, mocks.MOST_MINUTES, "Choose from %(min)s to %(max)s minutes.")],
        description="Leave it empty for the exam's pace.",
    )

    def subjects(self, usual: Collection[str]) -> tuple[str, ...]:
        return tuple(sorted(set(self.subject.data or usual)))

    def plan(self, usual_subjects: Collection[str]) -> mocks.MockPlan:
        topics, count = (
            tuple(sorted(set(self.topic.data or ()))),
            self.questions.data or mocks.USUAL_QUESTIONS,
        )
        return mocks.MockPlan(
            topics, count, self.minutes.data, () if topics else self.subjects(usual_subjects)
        )


def _usual_subjects() -> set[str]:
    """Those that the student has chosen. Until they choose, a mock is on everything, as the exam is."""
    offered = {template.area.id for template in in_exam_form(published_templates().values())}
    with current.database().read() as connection:
        return chosen_subjects.chosen(connection, visitor.person()) & offered or offered


@blueprint.get("/mock")
def index() -> str:
    return _page(PlanForm(request.args))


@blueprint.post("/mock")
def start() -> ResponseReturnValue:
    form, database, person = PlanForm(request.form), current.database(), visitor.person()
    if not form.validate():
        return _page(form), 422
    address = request.remote_addr or ""
    if wait := mocks.wait_to_start(database, person, address):
        minutes = counted(math.ceil(wait / 60), "minute")
        abort(429, f"That is a lot of tests in one hour. Carry on with one, or start another in {minutes}.")
    asked_at, plan = time.time(), form.plan(_usual_subjects())
    try:
        sitting = mocks.start(database, person, published_templates().values(), plan, address)
    except NoRoom as refusal:
        flash(str(refusal), "warning")
        return _page(form), 429
    if sitting is None:
        flash(
            "Those topics have no questions, or only a class's set work for now. Choose others.",
            "warning",
        )
        return _page(form), 422
    with database.read() as connection:
        drawn = len(responses(connection, sitting.id))
        repeated = mocks.count_repeats(connection, sitting)
    if sitting.started_at < asked_at - _DOUBLE_CLICK_SECONDS:
        flash("You already had this test running, so here it is. Submit it to start a fresh one.")
    elif 0 < drawn < plan.questions and sitting.started_at >= asked_at:
        flash(f"This test has {counted(drawn, 'question')}: those topics have no more different ones to ask.")
    if repeated and sitting.started_at >= asked_at:
        flash(
            f"Those topics have no more fresh questions, so this test has {counted(repeated, 'repeat')}. "
            "A repeat is marked here, but does not change your running score or mastery."
        )
    return redirect(url_for("sittings.show", sitting_id=sitting.id), 303)


def _page(form: PlanForm) -> str:
    database, person = current.database(), visitor.person()
    finish_all_ended(database, sittings.c.person_id == person)
    with database.read() as connection:
        recent = mocks.recent(connection, person)
    offered = {template.topic for template in in_exam_form(published_templates().values())}
    return render_template(
        "exams/start.html",
        form=form,
        topics=offered,
        ticked=form.subjects(_usual_subjects()),
        exam_marks=exam_marks,
        running=[sitting for sitting in recent if sitting.ended_at is None],
        past=[sitting for sitting in recent if sitting.earned is not None],
        mocks=mocks,
        now=time.time(),
    )
