"""The exam screen, its saves and the result, for any sitting. Only its owner gets past a 404."""

import time
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NoReturn
from urllib.parse import urlencode

import msgspec
from flask import (
    Blueprint,
    Response,
    abort,
    g,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from webapp.engine.limits import ANSWER_CHARACTERS
from webapp.features.exams import adjustments, background, result_lines, results, sittings, sittings_saving
from webapp.features.exams.results import Result
from webapp.features.exams.sittings import Sitting
from webapp.features.exams.sittings_finishing import finish_all_ended, finish_if_ended, score_if_ended
from webapp.features.exams.sittings_recording import attempt_slot, put_off
from webapp.features.exams.sittings_saving import Save, Sheet
from webapp.features.holds import held
from webapp.features.library.on_offer import published_templates
from webapp.features.people import visitor
from webapp.platform.storage.schema import storable
from webapp.platform.traffic import RECEIVED_AT
from webapp.platform.web import current

blueprint = Blueprint("sittings", __name__, url_prefix="/sitting/<sitting_id>")
blueprint.add_app_template_filter(result_lines.duration)
blueprint.add_app_template_filter(result_lines.percent_of)

_SAVE = msgspec.json.Decoder(Save)
_UNRECORDED = "unrecorded"
_NOT_YOURS = "There is no such test here. If you started it while signed in, sign in again."
_DELETED = "This test is no longer here. It has been deleted, so nothing more can be saved in it."


@blueprint.before_app_request
def record_what_was_put_off() -> None:
    """Someone who has seen a test's keys must not then meet its questions as if they were new."""
    if _UNRECORDED in session and request.endpoint not in ("static", "sittings.show"):
        finish_all_ended(current.database(), sittings.sittings.c.person_id == visitor.person())
        del session[_UNRECORDED]


@blueprint.get("")
def show(sitting_id: str) -> Response:
    sitting = _own(sitting_id, may_put_off=True)
    with current.database().read() as connection:
        sheet = Sheet(sitting, sittings_saving.responses(connection, sitting.id), {})
        asked = sittings.as_asked(connection, sitting.id) if sitting.ended_at is None else []
        marked = [] if sitting.ended_at is None else results.of(connection, sitting.id)
    if not (sheet.responses and (asked or marked)):  # It has been deleted or reopened since it was found.
        return show(sitting_id)
    shown = {"sitting": sitting, "state": _state(sheet), "now": (now := time.time())}
    if asked:
        page = render_template("exams/exam.html", problems=asked, longest_answer=ANSWER_CHARACTERS, **shown)
    else:
        page = render_template("exams/result.html", **_result(sheet, marked, now), **shown)
    # Back must not bring up an old clock, or the exam screen of a test that is over.
    return make_response(page, {"Cache-Control": "no-store"})


def _result(sheet: Sheet, marked: Sequence[Result], now: float) -> dict[str, Any]:
    sitting = sheet.sitting
    withheld = _withheld(sitting, {each.number: each.caption.digests for each in marked})
    if (mark := _final_mark(sitting)) and mark.overrides:
        marked = [each._replace(earned=mark.overrides.get(each.number, each.earned)) for each in marked]
    # A score would tell whether such an answer is right. A class's test has its own terms.
    uncounted = withheld if sitting.context == "mock" else set()
    return {
        "sheet": sheet,
        "lines": result_lines.lines(sheet, marked, withheld, mark.overrides if mark else {}, now),
        "answered": sum(bool(each.typed) for each in marked),
        "uncounted": len(uncounted),
        "mark": mark,
        "withheld": withheld,
        "total": results.summary([each for each in marked if each.number not in uncounted]),
        "topics": results.by_topic(each for each in marked if each.number not in withheld),
        "practice_url": _practice_url(marked),
    }


@blueprint.post("/save")
def save(sitting_id: str) -> Response:
    now = request.environ.get(RECEIVED_AT) or time.time()
    try:
        sent = _SAVE.decode(request.get_data())
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        abort(400, f"That save could not be read: {error}.")
    person, rush = visitor.person(), current.traffic().in_a_rush
    sheet = sittings_saving.save(current.database(), storable(sitting_id), person, sent, now, rush=rush)
    if sheet is None:
        _refuse(sitting_id)
    if sheet.sitting.earned is None:
        background.mark_soon(sheet.sitting.id)
    return Response(_state(sheet), mimetype="application/json")


@blueprint.get("/<int:number>")
def review(sitting_id: str, number: int) -> ResponseReturnValue:
    sitting = _own(sitting_id)
    with current.database().read() as connection:
        asked = sittings.questions(connection, sitting.id)
        markings = adjustments.of(connection, sitting.occasion, sitting.policy)
    if not sitting.shows_solutions(time.time()) or any(each.earned is None for each in asked):
        return redirect(url_for(".show", sitting_id=sitting.id))
    if not 1 <= number <= len(asked):
        abort(404, "This test has no question of that number.")
    question = asked[number - 1]
    template = question.problem.template
    return render_template(
        "exams/review.html",
        sitting=sitting,
        question=question,
        problem=adjustments.as_shown(question.problem, markings[number]),
        mark=_final_mark(sitting),
        verdict=question.verdict_under(markings[number]) if question.parts else None,
        slot=attempt_slot(sitting, number, question.typed),
        count=len(asked),
        withheld=_withheld(sitting, {number: held.digests(question.problem)}),
        similar_url=_varies(template) and f"/practice?{urlencode({'template': template})}",
    )


def _own(sitting_id: str, *, may_put_off: bool = False) -> Sitting:
    """In a rush, a page that needs no attempts may put off their recording."""
    with current.database().read() as connection:
        sitting = sittings.find(connection, storable(sitting_id))
    if sitting is None or sitting.person_id != visitor.person():
        _refuse(sitting_id)
    if not (may_put_off and current.traffic().in_a_rush):
        return finish_if_ended(current.database(), sitting)
    sitting = put_off(current.database(), score_if_ended(current.database(), sitting))
    if sitting.owed:
        background.record_soon(sitting.id)
        session[_UNRECORDED] = True
    return sitting


def _refuse(sitting_id: str) -> NoReturn:
    """Signing in helps only if the test is still there."""
    with current.database().read() as connection:
        abort(404, _NOT_YOURS if sittings.find(connection, storable(sitting_id)) else _DELETED)


def _final_mark(sitting: Sitting) -> Any:
    """For a class's test, whose guard says how to find it: the mark with any overrides and late penalty."""
    mark = g.final_mark() if "final_mark" in g and sitting.shows_score(time.time()) else None
    return mark if mark and mark.released else None


def _withheld(sitting: Sitting, digests: Mapping[int, frozenset[str]]) -> set[int]:
    """The numbers of the questions that are also class work, whose solutions are not out yet."""
    with current.database().read() as connection:
        flags = held.any_held(connection, list(digests.values()), besides=sitting.occasion)
    return {number for number, is_held in zip(digests, flags, strict=True) if is_held}


def _state(sheet: Sheet) -> str:
    """All that the exam screen knows of a sitting, as JSON. Times are in milliseconds."""
    sitting = sheet.sitting
    state = {
        "now": int(time.time() * 1000),
        "deadline": int(sitting.deadline * 1000),
        "ended": sitting.ended_at is not None,
        "place": {"number": sitting.place, "typed": sitting.draft, "stamp": sitting.place_stamp},
        "responses": sheet.responses,
        "refused": sheet.refused,
    }
    return msgspec.json.encode(state).decode()


def _varies(template_id: str) -> bool:
    template = published_templates().get(template_id)
    return template is not None and template.varies


def _practice_url(asked: Sequence[Result]) -> str:
    """Opens a fresh variant of a question that went wrong, and goes on through the topics of the others."""
    missed = [question for question in asked if not question.correct]
    missed = [question for question in missed if question.typed] or missed
    topics = [("topic", topic) for topic in dict.fromkeys(question.caption.topic for question in missed)]
    first = [("template", name) for name in islice(filter(_varies, (q.caption.template for q in missed)), 1)]
    return f"/practice?{urlencode(topics + first)}" if missed else ""
