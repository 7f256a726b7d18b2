"""Marking answers while a test runs changes nothing that anyone sees, before its end or after."""

import re
import time
from fractions import Fraction

import pytest
import sqlalchemy as sa

from tests.features.exams import paper
from tests.features.exams.exam import Exam
from tests.features.exams.test_sittings import recorded, send
from webapp.features.exams import adjustments, background, sittings, sittings_marking
from webapp.features.exams.sittings_finishing import finish_if_ended
from webapp.features.exams.sittings_marking import mark_ahead
from webapp.platform.traffic import RECEIVED_AT, Traffic


def sit(visitor, database):
    visitor.get("/mock")
    sitting = paper.start(database, visitor.person, context="mock")
    exam = Exam(visitor, visitor.get(f"/sitting/{sitting.id}"))
    exam.answer(1, "0.76")
    exam.answer(5, "0.36")
    return sitting, exam


def test_the_end_only_adds_up_what_was_marked_ahead(app, visitor, database, monkeypatch):
    sitting, exam = sit(visitor, database)
    for other in range(background.MARKED_TOGETHER - 1):
        app.extensions["to_mark"](database)
        assert sittings_marking.work_out(database, [sitting.id]), "It was marked without company."
        app.extensions["to_mark"].add(str(other))
    app.extensions["to_mark"](database)
    monkeypatch.setattr(sittings_marking, "mark_problem", lambda *_: pytest.fail("It was marked again."))
    exam.send(end="submit")
    with database.read() as connection:
        assert sittings.find(connection, sitting.id).earned == 2
    assert "It looks as if" in visitor.get(exam.url).text()


def test_nothing_shows_a_mark_while_the_test_runs(visitor, database, monkeypatch):
    sitting, exam = sit(visitor, database)
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)  # A page gives the time that is left.

    def seen():
        with database.read() as connection:
            asked = sittings.questions(connection, sitting.id)
        pages = [
            visitor.get(url).html for url in (exam.url, f"/sitting/{sitting.id}/1", "/mock", "/progress")
        ]
        state = exam.send().json
        download = visitor.client.get("/progress/download", buffered=True).json["sittings"]
        return (
            asked,
            state["responses"],
            download,
            [re.sub(r"(data-state|csrf\w*)[^>]*", "", p) for p in pages],
        )

    before = seen()
    mark_ahead(database, [sitting.id])
    assert seen() == before


@pytest.mark.parametrize(
    ("first", "then", "earned"), [("0.75", "0.2", 0), ("0.2", "0.75", 2), ("0.75", "", 0), ("", "0.75", 2)]
)
@pytest.mark.parametrize("while_it_is_marked", [False, True])
def test_a_changed_answer_is_marked_afresh(database, first, then, earned, while_it_is_marked):
    sitting = paper.start(database)
    send(database, sitting, (1, "answer" if first else "clear", 1, first))
    marks = sittings_marking.work_out(database, [sitting.id])
    if not while_it_is_marked:
        mark_ahead(database, [sitting.id])
    send(database, sitting, (1, "answer" if then else "clear", 2, then))
    with database.write() as connection:
        sittings_marking.keep(connection, marks)
    assert finish_if_ended(database, send(database, sitting, end="submit").sitting).earned == earned


def test_an_entry_that_counts_only_at_the_end_replaces_the_marked_answer(database):
    sitting = paper.start(database)
    send(database, sitting, (1, "answer", 1, "0.2"), (1, "view", 2, "0.75"))
    mark_ahead(database, [sitting.id])
    assert finish_if_ended(database, send(database, sitting, end="submit").sitting).earned == 2


def test_an_adjustment_counts_though_it_came_after_the_marking(database):
    sitting = paper.start(database)
    send(database, sitting, (1, "answer", 1, "0.78"))
    mark_ahead(database, [sitting.id])
    with database.write() as connection:
        adjustments.put(connection, sitting.occasion, 1, {"": "0.02"}, set())
        adjustments.put(connection, sitting.occasion, 2, {}, {""})
    assert send(database, sitting, end="submit").sitting.earned == Fraction(2 + 1)


def test_a_result_with_no_captions_reads_the_same(visitor, database):
    _, exam = sit(visitor, database)
    exam.send(end="submit")
    before = visitor.get(exam.url).text()
    with database.write() as connection:
        connection.execute(sa.update(sittings.sitting_questions).values(caption=None))
    assert visitor.get(exam.url).text() == before


@pytest.mark.parametrize("next_look", [None, "/q/test-nat/1", "/sitting/{}/1"])
def test_a_rush_puts_off_recording_until_the_chore_or_the_next_look(
    app, visitor, database, monkeypatch, next_look
):
    sitting, exam = sit(visitor, database)
    exam.send(end="submit")
    with monkeypatch.context() as rush:
        rush.setattr(Traffic, "in_a_rush", True)
        assert visitor.get(exam.url).text("#score") == "2"
        assert recorded(database) == []
        if next_look:
            visitor.get(next_look.format(sitting.id))
    if not next_look:
        app.extensions["to_record"](database)
    assert recorded(database) == [("0.76", "mock"), ("0.36", "mock")]


def test_a_save_counts_from_when_it_came_however_long_it_queued(visitor, database):
    sitting, exam = sit(visitor, database)
    paper.move_deadline(database, sitting.id, -60)
    visitor.client.environ_base[RECEIVED_AT] = time.time() - 61
    exam.send(changes=[{"number": 5, "action": "answer", "stamp": exam.state["now"] + 9, "typed": "0.75"}])
    assert visitor.get(exam.url).text("#score") == "3"
