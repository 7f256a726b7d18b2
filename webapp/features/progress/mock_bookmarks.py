"""Bookmarking a question from a mock test's solutions."""

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.engine.marking.grading import Verdict
from webapp.features.attempts import attempts, repeats
from webapp.features.attempts.attempts import Attempt
from webapp.features.exams import footprints, mocks, sittings
from webapp.features.exams.sittings_recording import attempt_slot
from webapp.features.people import people, visitor
from webapp.features.progress import history
from webapp.platform.storage.schema import storable
from webapp.platform.web import current

blueprint = Blueprint("mock_bookmarks", __name__)


@blueprint.app_template_global()
def attempt_in(slot: str) -> Attempt | None:
    with current.database().read() as connection:
        return attempts.in_slot(connection, visitor.person(), slot)


@blueprint.post("/sitting/<sitting_id>/<int:number>/bookmark")
def keep_blank(sitting_id: str, number: int) -> ResponseReturnValue:
    """A question that was left blank is not in the history until now. It joins as a repeat, unscored."""
    person = visitor.person()
    try:
        with current.database().write() as connection:
            people.ensure(connection, person)
            sitting = sittings.find(connection, storable(sitting_id))
            if not (
                sitting
                and sitting.recorded
                and (sitting.person_id, sitting.context) == (person, mocks.CONTEXT)
            ):
                abort(404, "You have no finished mock test at that address.")
            blank = {
                each.number: each for each in sittings.questions(connection, sitting.id) if not each.typed
            }
            if number not in blank:
                abort(404, "This test has no unanswered question of that number.")
            problem, slot = blank[number].problem, attempt_slot(sitting, number, "")
            repeats.note_met(connection, person, [problem])
            verdict = Verdict("wrong", "You left this one blank in the test.")
            kept = attempts.record(
                connection,
                person,
                problem,
                "",
                verdict,
                context=mocks.CONTEXT,
                slot=slot,
                opened_at=sitting.started_at,
                answered_at=sitting.ended_at,
            )
            if found := attempts.in_slot(connection, person, slot):
                history.bookmark(connection, person, found.id, marked=True)
            if kept is not None:
                footprints.charge(connection, person, request.remote_addr or "", kept)
    except footprints.NoRoom as refusal:
        flash(str(refusal), "warning")
    return redirect(url_for("sittings.review", sitting_id=sitting_id, number=number), 303)
