import json

import pytest

from tests.features.exams import paper
from tests.features.exams.exam import Exam
from tests.harness import Visitor
from webapp.features.exams import results, sittings


def save(visitor, page, **body):
    exam = page.dom.css_first("#exam").attributes
    return visitor.client.post(exam["data-save"], json=body, headers={"X-CSRFToken": exam["data-csrf"]})


def answer(number, typed):
    return {"number": number, "action": "answer", "stamp": 1, "typed": typed}


def sit(visitor, database, **terms):
    visitor.get("/mock")
    return visitor.get(f"/sitting/{paper.start(database, visitor.person, context='mock', **terms).id}")


def test_one_click_starts_one_test_that_gives_nothing_away(visitor, database):
    form = visitor.get("/mock")
    page = visitor.press(form, "Start test")
    assert visitor.press(form, "Start test").url == page.url
    exam = page.dom.css_first("#exam").attributes
    state = json.loads(exam["data-state"])
    assert round((state["deadline"] - state["now"]) / 60_000) == 28
    with database.read() as connection:
        asked = sittings.questions(connection, exam["data-sitting"])
    assert len(asked) == 10
    sent = page.html + save(visitor, page).text + visitor.get(page.url.rstrip("?") + "/1").html
    for question in asked:
        assert str(question.problem.seed) not in sent
        assert f'{question.problem.template}"' not in sent
    assert "Worked solution" not in sent
    assert visitor.follow(visitor.get("/mock"), "Carry on").url == page.url


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"questions": "66"}, "from 1 to 65"),
        ({"questions": "ten"}, "from 1 to 65"),
        ({"minutes": "181"}, "from 1 to 180"),
        ({"topic": "astronomy"}, "no questions"),
    ],
)
def test_a_plan_out_of_bounds_is_explained(visitor, fields, words):
    page = visitor.press(visitor.get("/mock"), "Start test", **fields)
    assert (page.status, words in page.text()) == (422, True)


def test_a_test_is_only_its_owners_and_refuses_nonsense(app, visitor, database):
    page, other = sit(visitor, database), Visitor(app)
    url, theirs = page.url.rstrip("?"), sit(other, database)
    token = {"X-CSRFToken": theirs.dom.css_first("#exam").attributes["data-csrf"]}
    assert other.client.post(f"{url}/save", json={"end": "submit"}, headers=token).status_code == 404
    assert save(visitor, page, changes=[{"number": "one"}]).status_code == 400
    assert save(visitor, page, end="submit").json["ended"]
    assert [other.get(each).status for each in (url, f"{url}/1", "/sitting/%00")] == [404] * 3
    assert [visitor.get(f"{url}/{number}").status for number in (0, 5, 6)] == [404, 200, 404]


def test_an_abandoned_test_ends_when_next_seen(visitor, database):
    page = sit(visitor, database)
    save(visitor, page, changes=[answer(1, "0.75"), answer(5, "0.36")])
    paper.move_deadline(database, page.dom.css_first("#exam").attributes["data-sitting"], -60)
    result = visitor.follow(visitor.get("/mock"), "Week 3 test")
    assert result.text("#score") == "2"
    assert "It looks as if you" in result.text()
    assert "Practising Bayes' rule" in visitor.follow(result, "Practise what went wrong").text()


@pytest.mark.parametrize(("score_shows_at", "score"), [(None, ""), (0, "2")])
def test_held_back_results_stay_out_of_the_page(visitor, database, score_shows_at, score):
    page = sit(visitor, database, score_shows_at=score_shows_at, solutions_show_at=None)
    save(visitor, page, changes=[answer(1, "0.76"), answer(5, "0.36")], end="submit")
    result = visitor.get(page.url.rstrip("?") + "/5")
    assert (result.url, result.text("#score")) == (page.url, score)
    assert not [words for words in ("0.75", "It looks as if", "Wrong", "paper-") if words in result.text()]


@pytest.mark.parametrize(
    ("end", "rest", "module", "name"),
    [("", "", sittings, "as_asked"), ("submit", "", results, "of"), ("submit", "/1", sittings, "questions")],
)
def test_a_test_deleted_while_its_page_is_made_is_a_404(
    visitor, database, monkeypatch, end, rest, module, name
):
    exam, read = Exam.of_mock(visitor), getattr(module, name)
    exam.send(end=end)

    def deleted_first(connection, sitting_id):
        with database.write() as other:
            other.execute(sittings.sittings.delete())
        return read(connection, sitting_id)

    monkeypatch.setattr(module, name, deleted_first)
    assert visitor.get(exam.url.rstrip("?") + rest).status == 404


@pytest.mark.parametrize(
    ("url", "words"),
    [("/progress/history", "A small filter"), ("/progress/download", '"key": "0.75"'), ("/", "1 of 1")],
)
def test_a_mock_that_ran_out_unattended_is_in_the_record(visitor, database, url, words):
    exam = Exam(visitor, page := sit(visitor, database))
    exam.answer(1, "0.75")
    paper.move_deadline(database, page.dom.css_first("#exam").attributes["data-sitting"], -60)
    with visitor.client.get(url) as response:
        assert words in response.text
