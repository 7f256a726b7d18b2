"""Marks going back to the platform."""

import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from tests.features.classes.classroom import change, sit, start
from tests.harness import Visitor
from webapp.app import create_app
from webapp.features.classes import assignments, marks
from webapp.features.classes.correction_log import Signature
from webapp.features.classes.corrections import fresh_work, overrides
from webapp.features.exams.sittings import sittings
from webapp.features.lti import outbox, sending, services, tables
from webapp.platform.backups import backups
from webapp.platform.settings import Settings

RIGHT, WRONG = "0.75", "0.36"


@pytest.fixture
def work(course):
    """Homework with two attempts, which student 1 has got wrong once."""
    homework, link = course.set_work(tries=2)
    student = course.launch("1", link)
    question = student.press(start(student, homework), "Check", answer=WRONG)
    put_right = partial(student.press, question, "Check", answer=RIGHT)
    return SimpleNamespace(assignment=homework, full=homework.marks, put_right=put_right)


def close_long_ago(course):
    with course.database.write() as connection:
        connection.execute(sa.update(assignments.assignments).values(opens_at=1, due_at=2_000, changed_at=1))
    course.return_marks()


def report(course):
    teacher = course.launch("t")
    return teacher, teacher.follow(teacher.page, "See the marks sent")


def test_each_change_of_a_mark_is_sent_once(course, work):
    course.launch("2")
    course.return_marks()
    work.put_right()
    course.return_marks()
    course.return_marks(after=100_000)
    assert (course.lms.marks("1"), course.lms.marks("2")) == ([0, work.full], [])
    last = course.lms.scores[-1]
    assert (last["scoreMaximum"], last["gradingProgress"]) == (work.full, "FullyGraded")
    assert course.lms.requests.count("/token") == 1
    assert f"1 sent Each student Student 1 · {work.full} of {work.full}" in report(course)[1].text()


def test_a_correction_and_its_undoing_are_sent_long_after_the_due_time(course, work):
    close_long_ago(course)
    member, teacher = (
        course.roll()["Student 1"],
        Signature(course.launch("t").person, "Teacher", "A misprint"),
    )
    for mark in (Fraction(1, 2), None):
        with course.database.write() as connection:
            task = assignments.task(connection, member.person_id, work.assignment.id)
            overrides.set_mark(connection, task, 0, mark, teacher)
        course.return_marks()
    assert course.lms.marks("1") == [0, 0.5, 0]


def test_a_closed_assignment_that_nobody_changes_is_not_compared(course, work, monkeypatch):
    close_long_ago(course)
    monkeypatch.setattr(marks, "current", lambda *_: pytest.fail("It was compared."))
    course.return_marks()
    assert course.lms.marks("1") == [0]


def test_a_held_score_waits_and_is_taken_back_if_it_is_held_again(course):
    test, link = course.set_work("test", solutions="held")
    student = course.launch("1", link)
    sit(student, test, RIGHT)
    course.return_marks()
    assert (course.lms.scores, course.rows(tables.scores)) == ([], [])
    for solutions in ("finished", "held"):
        change(course, test, solutions=solutions)
        course.return_marks()
    assert course.lms.marks("1") == [test.marks, None]


def test_a_test_that_ran_out_with_nobody_looking_is_sent(course):
    test, link = course.set_work("test", solutions="finished")
    sit(course.launch("1", link), test, RIGHT, end="")
    course.return_marks()
    assert course.lms.scores == []
    with course.database.write() as connection:
        connection.execute(sa.update(sittings).values(deadline=sittings.c.started_at - 60))
    course.return_marks()
    assert course.lms.marks("1") == [test.marks]


def test_late_work_is_sent_less_its_penalty_and_a_fresh_sitting_clears_it(course):
    late = {"due_at": time.time() - 60, "late_minutes": 600, "late_percent": 25}
    test, link = course.set_work("test", solutions="finished", **late)
    course.read()  # The roll lists them before they launch.
    student, teacher = (
        course.launch("1", link),
        Signature(course.launch("t").person, "Teacher", "A power cut"),
    )
    sit(student, test, RIGHT)
    course.return_marks()
    with course.database.write() as connection:
        fresh_work.give(connection, assignments.task(connection, student.person, test.id), 0, 0, teacher)
    course.return_marks()
    assert course.lms.marks("1") == [0.75 * test.marks, None]


def test_a_mark_is_rounded_as_in_the_gradebook_and_is_never_negative():
    scores = [outbox.score_for(marks.Mark(Fraction(n, 3), 2, True, None, 0, {})) for n in (5, -1)]
    assert scores == [(1.67, 2), (0, 2)]


def test_an_outage_is_shown_and_waited_out_and_only_the_latest_mark_goes(course, work, monkeypatch):
    monkeypatch.setattr(sending, "FIRST_WAIT_SECONDS", sending.LONGEST_WAIT_IN_OUTAGE)
    lms, other = course.lms, course.launch("2")
    start(other, work.assignment)
    lms.down, lms.requests = True, []
    course.return_marks()
    course.return_marks(after=0)
    assert lms.requests == ["/token"]
    teacher, page = report(course)
    assert "2 marks could not be sent" in teacher.page.text()
    assert "2 failed" in page.text()
    assert "down or busy (HTTP 503)" in page.text()
    work.put_right()
    course.return_marks()
    lms.down = False
    course.return_marks(after=sending.LONGEST_WAIT_IN_OUTAGE)
    assert (lms.marks("1"), lms.marks("2")) == ([work.full], [0])
    assert "failed" not in report(course)[1].text()


def test_one_refused_student_holds_up_no_other_and_can_be_sent_again(course, work):
    start(course.launch("2"), work.assignment)
    course.lms.refusing = {"1"}
    course.return_marks()
    teacher, page = report(course)
    assert [badge.text() for badge in page.dom.css(".spread .badge")] == ["1 sent", "1 failed"]
    course.lms.refusing, course.lms.grants = set(), {}  # It has forgotten our access token too.
    teacher.press(page, "Send every mark again")
    course.return_marks(after=0)
    assert (course.lms.marks("1"), course.lms.marks("2")) == ([0], [0, 0])


@pytest.mark.parametrize("arrived", [False, True])
def test_a_crash_while_sending_loses_nothing(course, work, monkeypatch, arrived):
    post = services.post_score

    def crash(*score):
        if arrived:
            post(*score)
        raise SystemExit

    with monkeypatch.context() as dying:
        dying.setattr(services, "post_score", crash)
        with pytest.raises(SystemExit):
            course.return_marks()
    course.return_marks(after=sending.LEASE_SECONDS)
    assert course.lms.marks("1") == [0] * (1 + arrived)
    assert course.rows(tables.scores)[0].due_at is None


def test_a_mark_that_changes_on_its_way_follows_and_never_overtakes(course, work):
    def meanwhile():
        course.lms.on_score = lambda: None
        work.put_right()
        course.return_marks()
        in_flight.extend(course.lms.marks("1"))

    in_flight, course.lms.on_score = [], meanwhile
    course.return_marks()
    course.return_marks()
    assert (in_flight, course.lms.marks("1")) == ([0], [0, work.full])


def test_several_workers_send_each_mark_once(course, work, make_app):
    start(course.launch("2"), work.assignment)
    databases = [make_app().extensions["database"] for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        for step in (outbox.queue_changes, sending.send_due):
            list(pool.map(step, databases))
    assert (course.lms.marks("1"), course.lms.marks("2")) == ([0], [0])
    assert course.lms.requests.count("/columns/0/scores") == 2


def test_the_column_of_a_link_that_nobody_opened_is_found(course):
    homework, _ = course.set_work()
    student = course.launch("1")
    student.press(start(student, homework), "Check", answer=RIGHT)
    assert "no gradebook column yet" in report(course)[1].text()
    course.read()
    course.return_marks()
    assert course.lms.marks("1") == [homework.marks]


def test_a_link_that_is_given_another_assignment_loses_the_old_marks(course, work):
    course.return_marks()
    course.lms.links[0]["custom"] = {"assignment": course.assign("homework", ["test-mcq"]).id}
    course.launch("t", 0)
    course.return_marks()
    assert course.lms.marks("1") == [0, None]


def test_a_backup_carries_the_connection_and_the_unsent_marks(course, work, settings, tmp_path):
    outbox.queue_changes(course.database)
    keys, person = course.lms.tool_keys(), course.launch("1").person
    backups.back_up(settings.database_url(), tmp_path / "backup")
    restored = Settings(tmp_path / "restored")
    backups.restore(tmp_path / "backup", restored.database_url())
    app = create_app(restored)
    sending.send_due(app.extensions["database"])
    assert course.lms.marks("1") == [0]
    assert app.test_client().get("/lti/keys").json == keys
    assert course.launch("1", browser=Visitor(app)).person == person
    app.extensions["database"].close()
