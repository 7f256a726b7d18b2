"""A rush puts off the recording of a test. A student who has seen its keys keeps the attempts regardless."""

import time

import pytest

from tests.features.classes.classroom import HOUR, agree, change, save, sit, start
from tests.features.classes.correcting import correct, undo
from tests.features.exams.test_sittings import recorded
from webapp.features.classes import marks
from webapp.features.classes.changes import assignment_changes
from webapp.features.classes.corrections import reopening
from webapp.features.exams import sittings
from webapp.features.exams.sittings_marking import mark_ahead
from webapp.features.privacy import personal_data
from webapp.platform.traffic import RECEIVED_AT, Traffic


def in_one_write(room, act, *arguments, **named):
    with room.database.write() as connection:
        act(connection, *arguments, **named)


def delete_on_the_page(room, test):
    teacher = room.instructor()
    teacher.press(teacher.get(f"/teach/assignments/{test.id}/edit"), "Delete", sure="yes")


def reopen_on_the_page(room, test):
    teacher, form = room.instructor(), {"student": room.member("student-1").id, "amount": "5"}
    page = teacher.get(f"/teach/assignments/{test.id}/reopen")
    assert "Reopened for 1 student" in teacher.press(page, "Reopen", reason="A power cut", **form).text()


def give_fresh_sitting(room, test):
    page = correct(room, teacher := room.instructor(), test, "Give a fresh sitting")
    return agree(teacher, page) if page.dom.css(".confirm") else page


ACTS = {
    "delete": lambda room, test: in_one_write(room, assignment_changes.delete, test),
    "delete on the page": delete_on_the_page,
    "fresh sitting": give_fresh_sitting,
    "hold solutions": lambda room, test: change(room, test, solutions="due"),
    "remove": lambda room, test: in_one_write(
        room, assignment_changes.set_removed, room.taught.id, room.member("student-1"), removed=True
    ),
    "reopen on the page": reopen_on_the_page,
    "reopen": lambda room, test: in_one_write(
        room, reopening.reopen, test, [room.member("student-1").id], 5, room.signature
    ),
}


@pytest.fixture
def rush(monkeypatch):
    monkeypatch.setattr(Traffic, "in_a_rush", True)
    monkeypatch.setattr(Traffic, "give_way", lambda _: None)


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.parametrize("next_look", ["chore", "student"])
def test_whatever_the_instructor_does_next(app, room, database, rush, act, next_look):
    test, student = room.assign("test", ["test-nat"], solutions="finished"), room.student("student-1")
    assert "Key 0.75" in student.get(sit(student, test, "0.36").url).text()
    assert recorded(database) == []
    ACTS[act](room, test)
    app.extensions["to_record"](database) if next_look == "chore" else student.get("/progress")
    assert recorded(database) == [("0.36", "test")]


def test_an_undo_keeps_the_attempts_of_the_sitting_that_it_sets_aside(room, teacher, database, rush):
    test, student = room.assign("test", ["test-numbered"], solutions="finished"), room.student("student-1")
    sit(student, test, "0.1")
    give_fresh_sitting(room, test)
    student.get(sit(student, test, "0.2").url)
    undo(room, teacher, "Fresh")
    assert ("0.2", "test") in recorded(database)


def test_a_submit_that_was_marked_ahead_leaves_the_result_nothing_to_write(room, database, rush, monkeypatch):
    test, student = room.assign("test", ["test-nat"], solutions="finished"), room.student("student-1")
    exam = sit(student, test, "0.36", end="")
    mark_ahead(database, [exam.url.rstrip("?").rpartition("/")[2]])
    save(student, exam, end="submit")
    monkeypatch.setattr(database, "write", lambda: pytest.fail("The result waited for a turn to write."))
    assert student.get(exam.url).text("#score") == "0"


def test_keys_that_nobody_saw_stay_out_of_the_history(room, database, rush, clock):
    test, student = room.assign("test", ["test-nat"]), room.student("student-1")
    sit(student, test, "0.36")
    clock.ahead = 2 * HOUR
    change(room, test, due_at=time.time() + HOUR)
    student.get("/progress")
    delete_on_the_page(room, test)
    assert recorded(database) == []


def test_a_student_who_deletes_their_account_leaves_no_attempts(app, room, database, rush):
    test, student = room.assign("test", ["test-nat"], solutions="finished"), room.student("student-1")
    student.get(sit(student, test, "0.36").url)
    in_one_write(room, personal_data.delete, student.person)
    app.extensions["to_record"](database)
    assert recorded(database) == []


def test_a_report_leaves_time_for_a_save_that_is_queued_in_another_process(room, database, clock):
    test, student = room.assign("test", ["test-nat"]), room.student("student-1")
    exam, came_at = start(student, test), time.time()
    with database.read() as connection:
        clock.ahead = sittings.latest(connection, student.person, test.occasion).deadline - came_at + 40
    assert marks.current(database, test)[student.person].earned is None
    student.client.environ_base[RECEIVED_AT] = came_at
    save(student, exam, changes=[{"number": 1, "action": "answer", "stamp": 1, "typed": "0.75"}])
    clock.ahead += 10
    assert marks.current(database, test)[student.person].earned == test.marks
