"""The list of every kind of question, and the chooser's account of what there is."""

import pytest

from tests.features.accounts.signing import signed_in
from tests.harness import BANK, Visitor
from webapp.features.holds import held
from webapp.subjects import load_text

KILN = BANK["test-nat"].replace("A small filter", "Kilns <b>& gargoyles</b>") + (
    "topic: ceramics\ndifficulty: hard\nsource: Potters' finals 1987, Q12\n"
    "variables: {town: [Delft, Meissen]}\n"
    "text: A café sells porcelain in {{ town }}.\nexplanation: Think of zebras.\n"
)


@pytest.fixture(autouse=True)
def kiln(bank_folder):
    (bank_folder / "kiln.yaml").write_text(KILN, encoding="utf-8")


def titles(page):
    return [link.text() for link in page.dom.css("#kinds li a")]


def test_every_published_template_is_listed(visitor, app):
    listed = titles(visitor.get("/questions"))
    assert sorted(listed) == sorted(each.title for each in app.extensions["bank"].templates.values())


def test_a_template_is_found_by_any_of_its_words_but_not_by_its_solution(visitor):
    for query in (
        "GARGOYLE",
        "porcel",
        "delft meissen",
        "cafe porcelain",
        "ceramics hard nat",
        "questions on potters 1987",
        "1987 12",
    ):
        assert titles(visitor.get(f"/questions?q={query}")) == ["Kilns <b>& gargoyles</b>"], query
    for query in ("zebras", "porcelain easy", "porcelain&type=msq", "porcelain&topic=errors"):
        assert "No kind of question matches" in visitor.get(f"/questions?q={query}").text(), query
    assert visitor.get("/questions?q=%00(*&type=essay").status == 422


def test_a_past_paper_is_found_by_its_year(visitor):
    sources = [line.text() for line in visitor.get("/questions?q=GATE+2025").dom.css("#kinds li p")]
    assert len(sources) >= 2
    assert all("2025" in source for source in sources)


def test_what_was_tried_is_marked_for_that_student_alone(visitor, app):
    question = visitor.follow(visitor.get("/questions?q=porcelain&type=nat"), "Kilns <b>& gargoyles</b>")
    visitor.press(question, "Check", answer="0.75")
    page = visitor.get("/questions?tried=yes")
    assert (titles(page), page.text("#kinds .badge")) == (["Kilns <b>& gargoyles</b>"], "Tried")
    assert titles(visitor.get("/questions?tried=no&topic=ceramics")) == []
    assert titles(Visitor(app).get("/questions?tried=yes")) == []
    second = visitor.follow(page, "Kilns <b>& gargoyles</b>")
    assert {"Delft" in each.text(".statement") for each in (question, second)} == {True, False}
    visitor.press(second, "Check", action="solution")
    assert "every version of this question" in visitor.follow(page, "Kilns <b>& gargoyles</b>").text("h1")


def test_without_scripts_the_chooser_names_the_levels_of_each_type(visitor):
    [label] = [each for each in visitor.get("/").dom.css("#choose label") if "Ceramics" in each.text()]
    levels = [each.text() for each in label.css(".topic-levels")]
    assert levels == ["NAT: hard", "MCQ: hard", "MSQ: none", "In parts: none"]


def test_a_private_template_is_not_listed_even_for_its_author(app):
    teacher = signed_in(app, "teacher-1", instructor=True)
    for button, name in (("Use privately", "Quokka secret"), ("Publish", "Quokka public")):
        yaml = BANK["test-nat"].replace("A small filter", name)
        teacher.press(teacher.get("/teach/new"), button, yaml=yaml, id=name[7:])
    assert titles(teacher.get("/questions?q=quokka")) == ["Quokka public"]


def test_a_held_question_does_not_open_from_the_list(visitor, database):
    with database.write() as connection:
        held.set_span(connection, "homework", 0, None)
        for seed in range(20):
            held.hold(connection, "homework", held.digests(load_text(KILN, "kiln").problem(seed)))
    page = visitor.follow(visitor.get("/questions?q=porcelain"), "Kilns <b>& gargoyles</b>")
    assert "a class's set work" in page.text()
    assert "porcelain" not in page.text()
