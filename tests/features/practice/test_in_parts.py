"""Practising a problem in parts."""

import json

import pytest

from webapp.features.attempts import progress
from webapp.features.attempts.attempts import Aid, attempts
from webapp.features.attempts.openings import openings
from webapp.features.holds import held
from webapp.features.learn import lessons
from webapp.subjects import load_text

# The scores are 0.4 × 0.5 × 0.8 = 0.16 and 0.6 × 0.2 × 0.4 = 0.048, so P(a | x) = 10/13.
CHAIN = """\
title: A chain
model: given
priors: {a: 0.4, b: 0.6}
likelihoods: {u: {a: 0.5, b: 0.2}, v: {a: 0.8, b: 0.4}}
parts:
  - {ask: score, of: a, marks: 1}
  - {ask: posterior, of: a, marks: 3}
  - {ask: misclassification, marks: 2}
"""
# The priors are 3/5 and 2/5.
TABLE = 'title: A table\nmodel: table\ndata: "f,y\\nr,p\\nr,p\\nt,p\\nt,q\\nr,q"\nlabel: y\nask: priors\n'
URL = "/q/chain/1"


@pytest.fixture
def bank_folder(bank_folder):
    (bank_folder / "chain.yaml").write_text(CHAIN)
    (bank_folder / "table.yaml").write_text(TABLE)
    return bank_folder


def boxes(*typed):
    return {f"answer-{position}": text for position, text in enumerate(typed)}


def kept(page):
    return [node.attributes["value"] or "" for node in page.dom.css("input[name^=answer-]")]


def stored(database):
    with database.read() as connection:
        return connection.execute(attempts.select()).all()


def test_right_parts_score_once(visitor):
    page = visitor.get(URL)
    result = visitor.press(page, "Check", **boxes("0.16", "10/13", "3/13"))
    assert (result.text(".verdict h2"), result.text(".score")) == ("Correct: 6 of 6 marks", "1 of 1 right")
    late = visitor.press(page, "Check", **boxes("0.16", "0.1", ""))
    assert "(a) 0.16; (b) 0.1, would earn 1 of the 6 marks" in late.text()
    assert "This is a repeat" in visitor.follow(result, "Link to this question").text()


def test_follow_through_is_explained_and_reaches_progress_history_and_the_download(visitor, database):
    # With a score of 0.112, the posterior is 0.112 / 0.16 = 0.7.
    result = visitor.press(visitor.get(URL), "Check", **boxes("0.112", "0.70", "0.30"))
    assert result.text(".verdict h2") == "5 of 6 marks"
    assert "right on your own answer to (a)" in result.text("#answer-part-b")
    with database.read() as connection:
        [skill] = progress.load(connection, visitor.person).skills.values()
    assert skill.mastery == pytest.approx(5 / 6 / 3)
    visitor.press(result, "Bookmark")
    assert "Partly right" in visitor.get("/progress").text("#bookmarks")
    assert visitor.get("/progress/attempts/1").text(".part") == result.text(".part")
    with visitor.client.get("/progress/download") as response:
        [attempt] = json.loads(response.text)["attempts"]
    assert [(each["part"], each["key"], each["follows_through"]) for each in attempt["answers"]] == [
        ("a", "0.16", False),
        ("b", "0.77", True),
        ("c", "0.23", True),
    ]


@pytest.mark.parametrize("typed", [("0.16", "0.7.7", "0.3"), ("", "", ""), ("0.16", "", "0.3")])
def test_an_unreadable_or_blank_box_costs_nothing_loses_nothing_and_tells_nothing(visitor, database, typed):
    page = visitor.press(visitor.get(URL), "Check", **boxes(*typed))
    assert page.text("[role=alert]")
    assert (kept(page), stored(database)) == (list(typed), [])
    assert not any(word in page.text() for word in ("0.77", "0.23", "Right", "Not quite"))


def test_blanks_are_marked_once_the_student_means_it(visitor):
    typed = boxes("", "0.77", "")
    page = visitor.press(visitor.get(URL), "Check", **typed)
    assert "You have not finished (a) and (c)." in page.text()
    result = visitor.press(page, "Check anyway", **typed)
    assert (result.text(".verdict h2"), result.text().count("Left blank")) == ("3 of 6 marks", 2)


def test_a_parts_steps_keep_every_box_withhold_other_answers_and_count_as_help(visitor, database):
    typed = boxes("0.5", "", "0.9")
    page = visitor.press(visitor.get(URL), "Show a hint for (b)", **typed)
    assert [bool(page.text(f"#hint-{letter}")) for letter in "abc"] == [False, True, False]
    page = visitor.press(page, "Work (b) step by step", **typed)
    refused = visitor.press(page, "Enter this step", **typed, **{"step-b": "?"})
    assert refused.text("#step-b-note.field-error")
    visitor.press(page, "Check", **typed, **{"step-b": "0.5"})
    page = visitor.press(page, "Enter this step", **typed, **{"step-b": "0.5"})  # From a stale tab.
    page = visitor.press(page, "Enter this step", **typed, **{"step-b": "0.048"})
    assert [line.attributes["class"] for line in page.dom.css(".steps li")] == ["notice plain", "notice good"]
    assert "0.16" not in page.text()
    assert (kept(refused), kept(page), stored(database)) == (["0.5", "", "0.9"], ["0.5", "", "0.9"], [])
    result = visitor.press(visitor.get(URL), "Check", **boxes("0.16", "0.77", "0.23"))  # In another tab.
    assert "does not count towards mastery" in result.text()
    assert [row.aid for row in stored(database)] == [Aid.STEPS]


def test_the_solution_can_be_asked_for_with_nothing_typed(visitor):
    result = visitor.press(visitor.press(visitor.get(URL), "Show a hint for (a)"), "Show the solution")
    assert (result.text(".verdict h2"), result.text(".score")) == (
        "Not answered: 0 of 6 marks",
        "0 of 1 right",
    )


def test_a_table_alone_earns_marks_by_the_cell(visitor):
    page = visitor.press(visitor.get("/q/table/1?type=parts"), "Show a hint", **boxes("0.6", ""))
    assert kept(page) == ["0.6", ""]
    result = visitor.press(page, "Check", **boxes("0.6", "0.9"))
    assert [cell.attributes["class"] for cell in result.dom.css(".cells td")] == ["good", "bad"]


def test_a_question_that_has_changed_hands_every_box_back(visitor, database, make_app, bank_folder):
    page = visitor.get(URL)
    with database.write() as connection:
        connection.execute(openings.delete())
    (bank_folder / "chain.yaml").write_text(CHAIN.replace("0.8", "0.7"))
    visitor.client.application = make_app()
    page = visitor.press(page, "Check", **boxes("", "0.77", "0.23"))
    assert "so 0.77, 0.23 was not marked" in page.text()
    assert kept(page) == ["", "0.77", "0.23"]


def test_a_lessons_example_may_be_in_parts(visitor, monkeypatch):
    example = lessons.lesson("bayes-rule")._replace(example="chain")
    monkeypatch.setattr("webapp.features.learn.views.lesson", lambda topic: example)
    page = visitor.get("/learn/bayes-rule")
    assert page.text("#example .part h2") == "Part (a) Part (b) Part (c)"
    assert "0.77" in page.text("#example .solution")


def test_a_held_question_shows_the_students_answers_and_no_key(visitor, database):
    result = visitor.press(visitor.get(URL), "Check", **boxes("0.112", "0.70", "0.30"))
    with database.write() as connection:
        held.set_span(connection, "homework", 0, None)
        held.hold(connection, "homework", held.digests(load_text(CHAIN, "chain").problem(1)))
    with visitor.client.get("/progress/download") as response:
        shown = [json.dumps(json.loads(response.text)["attempts"][0]["answers"])]
    shown += [visitor.get(url).text() for url in (result.url, "/progress/attempts/1/slip?box=1")]
    for text in shown:
        assert "0.112" in text
        assert not any(word in text.lower() for word in ("0.16", "0.77", "follows", "step 1"))
