"""Questions that no page may solve: those that a class holds, and those that have been withdrawn."""

import re

import pytest

from tests.features.accounts.signing import signed_in
from tests.features.exams import paper
from tests.features.exams.exam import Exam
from tests.harness import BANK, Visitor
from webapp.features.holds import held
from webapp.subjects import load_text

NAT = "/q/test-nat/1"
GIVEAWAYS = re.compile(r"0\.7[456]\b|0\.36\b|Worked solution|Hint\.|Correct|Not quite|is (not )?right")
QUOKKA = BANK["test-nat"] + "topic: quokkas\n"


def hold(database, *problems):
    """With no problems, the one whose key is 0.75."""
    with database.write() as connection:
        held.set_span(connection, "homework", 0, None)
        for problem in problems or paper.problems()[:1]:
            held.hold(connection, "homework", held.digests(problem))


def release(database):
    with database.write() as connection:
        held.lift(connection, "homework")


def restarted(visitor, make_app):
    again = Visitor(make_app())
    again.client.set_cookie("bayesdrill", visitor.client.get_cookie("bayesdrill").value)
    return again


@pytest.mark.parametrize("url", [NAT, "/q/test-nat/77?type=mcq", "/q/test-mcq/5"])
def test_a_held_question_does_not_open_under_any_seed_or_type(visitor, database, url):
    hold(database)
    page = visitor.get(url)
    assert page.text("h1") == "This question is set work for now"
    assert not page.dom.css("main form, .options, .statement")


@pytest.mark.parametrize("button", ["Check", "Work it step by step", "Show the solution"])
def test_a_question_held_after_it_was_opened_keeps_the_answer_for_later(visitor, database, button):
    page = visitor.press(visitor.get(NAT), "Show a hint")
    hold(database)
    closed = visitor.press(page, button, answer="3/4")
    assert "You entered 3/4. It was not marked" in closed.text()
    assert not GIVEAWAYS.search(closed.text())
    release(database)
    assert (
        visitor.follow(closed, "this question's address").dom.css_first("#answer").attributes["value"]
        == "3/4"
    )


def test_an_answered_question_hides_its_solution_everywhere_until_the_release(visitor, database):
    question = visitor.get(NAT)
    result = visitor.press(question, "Check", answer="0.1")
    in_history = visitor.follow(visitor.get("/progress/history"), "A small filter").url
    hold(database)
    for page in (
        visitor.get(result.url),
        visitor.get(in_history),
        visitor.press(question, "Check", answer="3/4"),
    ):
        assert "You answered 0.1" in page.text()
        assert not GIVEAWAYS.search(page.text())
    with visitor.client.get("/progress/download") as download:
        [attempt] = download.json["attempts"]
    assert (attempt["typed"], attempt.keys() & {"key", "correct"}) == ("0.1", set())
    release(database)
    assert "Worked solution" in visitor.get(in_history).text()


def test_practice_chooses_a_variant_that_is_not_held(bank_folder, make_app, database):
    text = "title: Two\nmodel: formula\nvariables: {n: [1, 2]}\ntext: Add 3 to {{ n }}.\nanswer: n + 3\n"
    (bank_folder / "two.yaml").write_text(text)
    variants = {each.part.key: each for each in map(load_text(text, "two").problem, range(20))}
    first, second = (variants[key] for key in sorted(variants))
    visitor = Visitor(make_app())
    hold(database, first)
    for _ in range(8):
        assert "Add 3 to 2" in visitor.get("/practice?template=two").text(".statement")
    hold(database, second)
    assert "a class's set work" in visitor.get("/practice?template=two").text("#choose")


def test_a_mock_does_not_ask_a_held_question(bank_folder, make_app, database):
    (bank_folder / "quokka.yaml").write_text(QUOKKA)
    visitor = Visitor(make_app())
    hold(database)
    page = visitor.press(visitor.get("/mock"), "Start test", topic="quokkas")
    assert (page.status, "set work" in page.text()) == (422, True)


def test_a_result_hides_only_the_held_questions(visitor, database):
    visitor.get("/mock")
    exam = Exam(visitor, visitor.get(f"/sitting/{paper.start(database, visitor.person, context='mock').id}"))
    exam.answer(1, "0.1")
    exam.send(end="submit")
    hold(database)
    url = exam.url.rstrip("?")
    assert visitor.get(url).text(".outcomes").count("Key") == 1
    assert not any(GIVEAWAYS.search(visitor.get(url + rest).text()) for rest in ("", "/1", "/2"))
    assert "Worked solution" in visitor.get(f"{url}/4").text()


def test_a_lesson_works_another_example(app, visitor, database):
    before = visitor.get("/learn/bayes-rule")
    name = before.control("a", "Try another like it").attributes["href"].partition("=")[2]
    template = app.extensions["bank"].templates[name]
    hold(database, template.problem(1))
    assert visitor.get(before.url).text("#example .statement") not in ("", before.text("#example .statement"))
    hold(database, *map(template.problem, range(21)))
    assert "as set work" in visitor.get(before.url).text("#example")


def test_a_withdrawn_template_opens_only_from_ones_own_history(app, visitor):
    author, other = signed_in(app, "instructor-1", instructor=True), Visitor(app)
    editor = author.press(author.get("/teach/new"), "Publish", yaml=QUOKKA)
    url = f"/q/{editor.url.rstrip('?').rpartition('/')[2]}/1"
    answered, unanswered = visitor.press(visitor.get(url), "Check", answer="0.1"), other.get(url)
    author.press(editor, "Use privately", yaml=QUOKKA)
    assert "Worked solution" in visitor.get(answered.url).text()
    refused = other.press(unanswered, "Check", answer="3/4")
    assert "You entered 3/4. It was not marked" in refused.text()
    for page in (refused, other.get(answered.url), other.get(unanswered.url)):
        assert (page.status, page.text("h1")) == (404, "This question has been withdrawn")
        assert not page.dom.css(".statement")


def test_a_file_saved_with_a_fault_does_not_close_its_open_questions(visitor, make_app, bank_folder):
    page = visitor.get(NAT)
    (bank_folder / "test-nat.yaml").write_text("title: [")
    assert restarted(visitor, make_app).press(page, "Check", answer="0.75").text(".verdict h2") == "Correct"
