from webapp.features.holds import held
from webapp.subjects.past_papers import past_questions


def test_each_question_is_there_with_its_numbers_and_its_key_folded_away(visitor):
    page = visitor.get("/past-papers")
    assert [card.id for card in page.dom.css("article")] == [each.template for each in past_questions()]
    assert "2026 · Q57" in page.text("#gate-da-2026-q57")
    assert "30% of a population" in page.text("#gate-da-2026-q57 .statement")
    assert page.text("#gate-da-2026-q57 details:not([open]) p") == "0.76 to 0.78"
    assert page.text("#gate-da-2024-q20 details:not([open]) p").startswith("2K + 1 (option B")


def test_a_question_can_be_answered_and_leads_to_others_like_it(visitor):
    own, more = (
        link.attributes["href"] for link in visitor.get("/past-papers").dom.css("#gate-da-2026-q57 a")
    )
    assert "Correct" in visitor.press(visitor.get(own), "Check", answer="0.77").text()
    assert visitor.get("/past-papers").text("article .badge.good") == "Tried"
    assert visitor.get(more).url.startswith("/q/rare-condition/")


def test_nothing_shows_of_a_question_that_a_class_holds_in_any_form(visitor, app, database):
    templates = app.extensions["bank"].templates
    dealt = [templates["gate-da-2026-q57"].problem(77, "mcq"), templates["gate-da-2024-q20"].problem(77)]
    with database.write() as connection:
        held.set_span(connection, "homework", 0, None)
        held.hold(connection, "homework", [digest for each in dealt for digest in held.digests(each)])
    page = visitor.get("/past-papers")
    for problem in dealt:
        card = page.dom.css_first(f"#{problem.template}")
        assert "set work" in card.text()
        assert not card.css("details, .statement, li")
        assert [link.text() for link in card.css("a")] == ["More like this"]
