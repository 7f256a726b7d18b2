"""Changing, reordering and previewing an assignment's questions, until someone starts."""

import pytest

from tests.features.classes.classroom import start
from tests.harness import BANK
from webapp.features.classes import assignments
from webapp.features.classes.student_work import class_tests, homework
from webapp.features.exams import adjustments, sittings
from webapp.features.holds import held


def questions_page(teacher, work):
    return teacher.get(f"/teach/assignments/{work.id}/questions")


def templates(room, work):
    with room.database.read() as connection:
        return [each.template_id for each in assignments.outline(connection, work.id)]


def test_questions_are_added_moved_and_removed_with_their_holds(app, room):
    teacher, work = room.instructor(), room.assign("homework", ["test-nat"])
    page = teacher.press(questions_page(teacher, work), "Add", template="test-numbered", each=2)
    page = teacher.press(page, "Down question 1")
    assert templates(room, work) == ["test-numbered", "test-nat", "test-numbered"]
    assert "only once" in teacher.press(page, "Add", template="test-nat", each=1).text()
    teacher.press(page, "Remove question 2")
    assert "had changed since" in teacher.press(page, "Remove question 2").text()
    assert templates(room, work) == ["test-numbered"] * 2
    with room.database.read() as connection:
        now = assignments.find(connection, work.id)
        assert not held.is_held(connection, app.extensions["bank"].templates["test-nat"].problem(1, "nat"))
    assert (now.questions, now.marks) == (2, 2 * work.marks)
    assert "Removed question 2" in teacher.get(f"{room.url}/corrections").text()


def test_a_change_of_marking_moves_with_its_question(room):
    teacher, work = room.instructor(), room.assign("homework", ["test-nat", "test-numbered"])
    marking = teacher.get(f"/teach/assignments/{work.id}/questions/1")
    teacher.press(marking, "Give everyone the marks", reason="A misprint")
    page = teacher.press(questions_page(teacher, work), "Down question 1")
    with room.database.read() as connection:
        assert list(adjustments.of(connection, work.occasion)) == [2]
    teacher.press(page, "Remove question 2")
    with room.database.read() as connection:
        assert not adjustments.of(connection, work.occasion)


def test_an_edited_template_is_taken_only_when_asked_for(room):
    teacher = room.instructor()
    editor = teacher.press(teacher.get("/teach/new"), "Use privately", yaml=BANK["test-nat"], id="kept")
    work = room.assign("homework", ["test-random"])
    teacher.press(questions_page(teacher, work), "Add", template="kept", each=1)
    teacher.press(editor, "Use privately", yaml=BANK["test-nat"].replace("of: spam", "of: ham"))
    preview = f"/teach/assignments/{work.id}/preview/2"
    assert "0.75" in teacher.get(preview).text("#key .facts")
    teacher.press(questions_page(teacher, work), "Use the latest version question 2")
    assert "0.25" in teacher.get(preview).text("#key .facts")


@pytest.mark.parametrize("kind", ["homework", "test"])
def test_a_first_start_ends_the_changes(room, kind):
    teacher, work = room.instructor(), room.assign(kind, ["test-nat", "test-numbered"])
    page = questions_page(teacher, work)
    start(room.student("student-1"), work)
    assert "A student has started" in teacher.press(page, "Remove question 1").text(".notice")
    assert templates(room, work) == ["test-nat", "test-numbered"]


@pytest.mark.parametrize("kind", ["homework", "test"])
@pytest.mark.parametrize("overtaken", [False, True])
def test_a_student_who_is_starting_as_they_change_gets_the_new_questions(room, kind, overtaken, monkeypatch):
    teacher, work = room.instructor(), room.assign(kind, ["test-nat", "test-numbered"])
    page, person, write = questions_page(teacher, work), room.enrol("student-1").id, room.database.write
    with room.database.read() as connection:
        task = assignments.task(connection, person, work.id)

    def write_after_a_change():
        monkeypatch.undo()
        teacher.press(page, "Remove question 1")
        if overtaken:
            start(room.student("student-2"), work)
        return write()

    monkeypatch.setattr(room.database, "write", write_after_a_change)
    sitting = (class_tests if work.timed else homework).start(room.database, task)
    with room.database.read() as connection:
        dealt = (
            sittings.questions(connection, sitting.id)
            if sitting
            else homework.sheet(connection, work.id, person)
        )
    assert [each.problem.template for each in dealt] == ["test-numbered"]
