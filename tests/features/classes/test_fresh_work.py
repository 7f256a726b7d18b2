"""A fresh question, a fresh sitting, reopening, and undoing each. In the test bank 0.75 is right."""

from concurrent.futures import ThreadPoolExecutor

import sqlalchemy as sa

from tests.features.classes.classroom import HOUR, agree, give_time, grades, own_data, save, sit, start
from tests.features.classes.correcting import (
    answer,
    assert_mark,
    correct,
    mark_of,
    overdue_with_a_solution_seen,
    page_of,
    sheet,
    undo,
)
from webapp.features.classes.changes import assignment_changes
from webapp.features.classes.corrections import reopening, undoing
from webapp.features.exams.sittings import sittings

QUESTION, SITTING = "Give a fresh question", "Give a fresh sitting"


def minutes_left(state):
    return round((state["deadline"] - state["now"]) / 60_000)


def test_a_fresh_question_takes_no_answer_or_diagnosis_from_the_old_one_and_each_comes_back(room, teacher):
    work = room.assign("homework", ["test-numbered"], solutions="finished")
    student = room.student("student-1")
    old_tab = answer(student, work, 1)
    assert "It looks as if" in answer(student, work, 1, "0.36").text()
    correct(room, teacher, work, "Set the mark", number=1, mark="0.5")
    first, form = sheet(room, student, work), page_of(room, teacher, work)
    teacher.press(form, QUESTION, number=1, reason="A power cut")
    assert "out of date" in teacher.press(form, QUESTION, number=1, reason="A power cut").text("body")
    assert "out of date" in teacher.press(form, "Set the mark", number=1, mark="1", reason="x").text("body")
    refused = student.press(old_tab, "Check", answer="0.1")
    assert all(words in refused.text() for words in ("replaced this question", "afresh", "1 attempt left"))
    assert_mark(room, student, work, "0")
    assert "It looks as if" not in answer(student, work, 1, "0.123").text()
    second = sheet(room, student, work)
    assert first[0].problem.statement != second[0].problem.statement

    correct(room, teacher, work, QUESTION, number=1)
    undo(room, teacher, "Fresh")
    assert sheet(room, student, work) == second
    with room.database.write() as connection:
        undoing.set_undone(connection, work, 2, room.signature, undone=True)
    assert sheet(room, student, work) == first
    assert_mark(room, student, work, "0.5")


def test_work_that_comes_back_meets_the_marking_of_today(room, teacher):
    student = room.student("student-1")
    work, test = (room.assign(kind, ["test-numbered"]) for kind in ("homework", "test"))
    answer(student, work, 1, "0.78")
    sit(student, test, "0.78")
    for each, button, fields in ((work, QUESTION, {"number": 1}), (test, SITTING, {})):
        correct(room, teacher, each, button, **fields)
        question = teacher.get(f"/teach/assignments/{each.id}/questions/1")
        teacher.press(question, "Widen the range", margin="0.02", reason="Rounding")
        undo(room, teacher, "Fresh")
        assert mark_of(room, student, each).earned == 1


def test_a_fresh_sitting_after_the_due_time_holds_the_solutions_and_keeps_both_sittings(room, teacher, clock):
    test = room.assign("test", ["test-numbered"] * 2, minutes=20)
    student, classmate = room.student("student-1"), room.student("student-2")
    old, theirs = sit(student, test, "0.75", "0.36"), sit(classmate, test, "0.36")
    clock.ahead = 2 * HOUR
    assert "at least 20 minutes" in correct(room, teacher, test, SITTING, amount=5, unit="1").text("#fresh")
    correct(room, teacher, test, SITTING, amount=1, unit="60")
    assert "0.75" not in classmate.get(theirs.url).text()
    assert (mark_of(room, student, test).earned, grades(room, test)["student-1"][0]) == (None, "Not started")
    assert "set this sitting aside" in student.get(old.url).text("body")
    new = start(student, test)
    assert minutes_left(save(student, new)) == 20
    assert new.text(".statement") != old.text(".statement")
    sit_again = [{"number": n, "action": "answer", "stamp": 1, "typed": "0.75"} for n in (1, 2)]
    save(student, new, changes=sit_again, end="submit")
    assert grades(room, test)["student-1"][1] == "2"

    undo(room, teacher, "Fresh")
    assert_mark(room, student, test, "1")
    assert "Key 0.75" in classmate.get(theirs.url).text()
    assert "2 of 2" in page_of(room, teacher, test).text("#set-aside")
    undo(room, teacher, "Fresh", "Redo")
    assert grades(room, test)["student-1"][1] == "2"
    with room.database.write() as connection:
        assignment_changes.delete(connection, test)
        assert not connection.execute(sa.select(sittings)).all()


def test_a_running_test_that_is_set_aside_by_mistake_goes_on_with_its_time(room, teacher, clock):
    test, student = room.assign("test", ["test-nat"], minutes=20), room.student("student-1")
    exam = sit(student, test, "0.75", end="")
    clock.ahead = 5 * 60
    asking = correct(room, teacher, test, SITTING)
    assert "is running" in asking.text(".confirm")
    agree(teacher, asking)
    assert save(student, exam, end="submit") is None
    clock.ahead = 30 * 60
    student.get("/")  # It ends whatever has run out.
    undo(room, teacher, "Fresh")
    state = save(student, exam)
    assert (state["ended"], minutes_left(state), state["responses"][0]["typed"]) == (False, 15, "0.75")


def test_the_time_taken_is_the_time_for_which_the_test_ran(room, teacher, clock):
    test, student = room.assign("test", ["test-numbered"], minutes=30), room.student("student-1")
    exam = start(student, test)
    [began] = own_data(student)["sittings"]
    for minutes_given in (10, 30):  # Each time, they work for 3 minutes and then wait for 5.
        clock.ahead += 3 * 60
        save(student, exam, end="submit")
        clock.ahead += 5 * 60
        with room.database.write() as connection:
            reopening.reopen(connection, test, [room.member("student-1").id], minutes_given, room.signature)
    clock.ahead += 3 * 60
    agree(teacher, correct(room, teacher, test, SITTING))
    clock.ahead += 5 * 60
    undo(room, teacher, "Fresh")
    clock.ahead += 3 * 60
    save(student, exam, end="submit")
    assert student.get(exam.url).text(".facts div:last-child dd").startswith("12 min")
    assert {each["started_at"] for each in own_data(student)["sittings"]} == {began["started_at"]}


def test_undoing_a_reopening_or_the_sitting_that_it_reopened_brings_back_the_work_before(room, teacher):
    test, student = room.assign("test", ["test-nat"] * 3), room.student("student-1")
    sit(student, test, "0.75")
    correct(room, teacher, test, SITTING)
    exam = sit(student, test, "0.75", "0.75")
    with room.database.write() as connection:
        reopening.reopen(connection, test, [room.member("student-1").id], 5, room.signature)
    save(
        student, exam, changes=[{"number": 3, "action": "answer", "stamp": 1, "typed": "0.75"}], end="submit"
    )
    earned = [mark_of(room, student, test).earned]
    for words, verb in (("Fresh", "Undo"), ("Fresh", "Redo"), ("Reopened", "Undo"), ("Fresh", "Undo")):
        undo(room, teacher, words, verb)
        earned.append(mark_of(room, student, test).earned)
    assert earned == [3, 1, 3, 2, 1]


def test_undoing_reopened_homework_brings_back_each_question_and_forgets_no_solution(room, teacher):
    work, student = overdue_with_a_solution_seen(room)
    before = sheet(room, student, work)
    with room.database.write() as connection:
        reopening.reopen(connection, work, [room.member("student-1").id], 60, room.signature)
    for number in (1, 2):
        answer(student, work, number, "0.75")
    assert mark_of(room, student, work).earned == 2
    undo(room, teacher, "Reopened for 1 hour, with a fresh question 1")
    assert sheet(room, student, work) == [before[0], before[1]._replace(shown=True)]


def test_undoing_a_fresh_question_takes_back_the_others_that_its_time_reopened(room, teacher, clock):
    work, student = room.assign("homework", ["test-numbered"] * 2), room.student("student-1")
    answer(student, work, 1, "0.36")
    before, clock.ahead = sheet(room, student, work), 2 * HOUR
    assert "too little time" in correct(room, teacher, work, QUESTION, number=1, amount="").text("#fresh")
    correct(room, teacher, work, QUESTION, number=1, amount=1)
    assert "Correct" in answer(student, work, 2, "0.75").text()
    undo(room, teacher, "Fresh")
    assert sheet(room, student, work) == before


def test_two_people_who_undo_one_correction_together_undo_it_once(room, teacher):
    test, student = room.assign("test", ["test-nat"]), room.student("student-1")
    sit(student, test, "0.75")
    correct(room, teacher, test, SITTING)

    def undone(_):
        with room.database.write() as connection:
            return undoing.set_undone(connection, test, 1, room.signature, undone=True)

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(undone, range(2))) == [False, True]
    assert mark_of(room, student, test).earned == 1


def test_taking_back_extra_time_that_was_used_does_not_say_that_the_test_ended_early(room, teacher, clock):
    test, student = room.assign("test", ["test-nat"], minutes=20), room.student("student-1")
    give_time(room, test, "student-1", 10)
    sit(student, test, "0.75", end="")
    clock.ahead = 40 * 60
    undo(room, teacher, "Extra time")
    assert student.get(f"/classes/assignments/{test.id}").text("#standing") == "Time ran out"
