"""Setting up a mock, and coming back to it."""

import time

import pytest

from tests.features.exams.exam import Exam
from tests.harness import Visitor
from webapp.features.attempts import progress
from webapp.features.people import people


@pytest.mark.parametrize("typed", ["", "ten", "2.5"])
def test_a_number_of_questions_that_is_none_gets_one_plain_message(visitor, typed):
    page = visitor.press(visitor.get("/mock"), "Start test", questions=typed)
    assert page.text("#questions-note") == "Choose from 1 to 65 questions."


def test_a_recent_test_has_its_date(visitor):
    before = time.strftime("%Y-%m-%d", time.gmtime())
    Exam.of_mock(visitor).send(end="submit")
    shown = visitor.get("/mock").dom.css_first(".outcomes time").attributes["datetime"]
    assert before <= shown[:10] <= time.strftime("%Y-%m-%d", time.gmtime())


def test_a_solution_can_be_bookmarked_and_a_blank_one_then_costs_nothing(visitor, app, database):
    exam = Exam(visitor, visitor.press(visitor.get("/mock"), "Start test", questions="2", topic="concepts"))
    exam.answer(1, "A")
    exam.send(end="submit")
    pages = [visitor.get(f"{exam.url.rstrip('?')}/{number}") for number in (1, 2)]
    for page in pages * 2:
        marked = visitor.press(page, "Bookmark")
        assert marked.url == page.url
    kept = visitor.get("/progress").dom.css("#bookmarks li a")
    assert [visitor.get(link.attributes["href"]).text("h1") for link in reversed(kept)] == [
        page.text("h1") for page in pages
    ]
    with database.read() as connection:
        assert people.score(connection, visitor.person).answered == 1
        assert progress.load(connection, visitor.person).turns == 1
    assert visitor.press(marked, "Remove bookmark").control("button", "Bookmark")
    assert len(visitor.get("/progress").dom.css("#bookmarks li")) == 1
    assert "Not answered" not in visitor.get("/progress/history").text()

    other = Visitor(app)
    token = other.get("/mock").dom.css_first("[name=csrf_token]").attributes["value"]
    assert (
        other.client.post(f"{exam.url.rstrip('?')}/2/bookmark", data={"csrf_token": token}).status_code == 404
    )
