import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
import sqlalchemy as sa

from tests.features.exams import paper
from webapp.features.attempts.attempts import attempts
from webapp.features.exams import results, sittings
from webapp.features.exams.sittings import GRACE_SECONDS
from webapp.features.exams.sittings_finishing import finish_all_ended, finish_if_ended
from webapp.features.exams.sittings_saving import Change, Save, save
from webapp.features.people import people

PROBLEMS = paper.problems()


def send(database, sitting, *changes, at=None, **rest):
    sent = Save(tuple(Change(*change) for change in changes), **rest)
    return save(database, sitting.id, sitting.person_id, sent, at or time.time())


def typed(sheet):
    return [response.typed for response in sheet.responses]


def recorded(database):
    with database.read() as connection:
        return connection.execute(sa.select(attempts.c.typed, attempts.c.context).order_by("id")).all()


def test_the_latest_change_stands_in_whatever_order_they_arrive(database):
    changes = [(1, "answer", 10, "0.1"), (1, "clear", 20), (1, "answer", 30, "0.3"), (1, "mark", 15)]
    for index, order in enumerate(itertools.permutations(changes)):
        sitting = paper.start(database, occasion=str(index))
        for change in order:
            first = send(database, sitting, change).responses[0]
        assert (first.typed, first.marked) == ("0.3", True)


def test_only_clear_blanks_an_answer(database):
    sitting = paper.start(database)
    send(database, sitting, (1, "answer", 1, "0.75"), (2, "answer", 1, "B"), (4, "answer", 1, "A;C"))
    for bad in ("", "-", ".", "1.2.3", "1/4", "0,4", "٣", "1\x00", "9" * 201, "A;A", "E"):
        sheet = send(database, sitting, *((number, "answer", 5, bad) for number in (1, 2, 4, 0, 99)))
        assert (typed(sheet), set(sheet.refused)) == (["0.75", "B", "", "A;C", ""], {1, 2, 4})
    assert send(database, sitting, (2, "answer", 5, "A;C")).refused
    sheet = send(database, sitting, (1, "view", 6), (2, "clear", 7), end="submit")
    assert typed(sheet) == ["0.75", "", "", "A;C", ""]


@pytest.mark.parametrize(
    ("later", "kept"),
    [
        ([], "0.75"),
        ([(2, "view", 3)], "0.1"),
        ([(1, "view", 3, "0.7.5")], "0.1"),
        ([(1, "clear", 3)], ""),
    ],
)
def test_what_is_on_the_screen_at_the_end_counts(database, later, kept):
    sitting = paper.start(database)
    send(database, sitting, (1, "answer", 1, "0.1"), (1, "view", 2, "0.75"), *later)
    assert typed(send(database, sitting, end="time", at=sitting.deadline + 1))[0] == kept


@pytest.mark.parametrize(("saved", "kept"), [([], "0.75"), ([(1, "answer", 1, "0.1")], "0.1")])
def test_a_silent_screens_entry_counts_only_where_nothing_is_saved(database, saved, kept):
    sitting = paper.start(database)
    send(database, sitting, *saved, (1, "view", 2, "0.75"))
    sheet = send(database, sitting, end="time", at=sitting.deadline + 3600)
    assert (typed(sheet)[0], sheet.draft_counted, sheet.draft_passed_over) == (kept, not saved, bool(saved))


def test_the_grace_takes_only_what_was_done_in_time(database):
    sitting = paper.start(database)
    end = int(sitting.deadline * 1000)
    assert send(database, sitting, end="time").sitting.ended_at is None
    changes = (1, "answer", end - 1, "0.75"), (5, "answer", end + 2, "0.75")
    assert typed(send(database, sitting, *changes, at=sitting.deadline + 2)) == ["0.75", "", "", "", ""]
    sheet = send(database, sitting, (1, "clear", end), at=sitting.deadline + GRACE_SECONDS + 1)
    assert (typed(sheet)[0], sheet.sitting.ended_at) == ("0.75", sitting.deadline)
    assert typed(send(database, sitting, (1, "clear", end)))[0] == "0.75"


def test_time_spent_never_falls_nor_passes_the_time_that_has_gone(database):
    sitting = paper.start(database)
    send(database, sitting, seconds={1: 20, 2: 10**30, 9: 1}, at=sitting.started_at + 50)
    sheet = send(database, sitting, seconds={1: 5, 3: -4})
    assert [response.seconds for response in sheet.responses] == [20, 50, 0, 0, 0]


@pytest.mark.parametrize(
    ("negative_marking", "earned", "lost"), [(True, 2 - Fraction(1, 3) - Fraction(2, 3), 1), (False, 2, 0)]
)
def test_only_a_wrong_mcq_costs_marks(database, negative_marking, earned, lost):
    sitting = paper.start(database, negative_marking=negative_marking)
    wrong = [next(each.label for each in PROBLEMS[i].part.options if "0.75" not in each.text) for i in (1, 2)]
    answers = ["0.76", *wrong, paper.labels(PROBLEMS[3], "Priors add up"), "0.36"]
    changes = [(number, "answer", 1, answer) for number, answer in enumerate(answers, 1)]
    assert finish_if_ended(database, send(database, sitting, *changes, end="submit").sitting).earned == earned
    with database.read() as connection:
        asked = sittings.questions(connection, sitting.id)
        listed = results.of(connection, sitting.id)
    assert results.summary(listed)[:6] == (1, 4, 0, 8, earned, lost)
    assert asked[4].mistakes


def test_options_are_scored_and_recorded_in_one_form(database):
    sitting = paper.start(database)
    finish_if_ended(database, send(database, sitting, (4, "answer", 1, "C;A"), end="submit").sitting)
    with database.read() as connection:
        assert sittings.questions(connection, sitting.id)[3].typed == "A;C"
    assert recorded(database) == [("A;C", "test")]


def test_many_at_once_start_and_record_one_sitting(database):
    with ThreadPoolExecutor(4) as pool:
        [sitting] = set(pool.map(lambda _: paper.start(database), range(4)))
        ended = send(database, sitting, (1, "answer", 1, "0.75"), end="submit").sitting
        assert not recorded(database)
        assert {each.earned for each in pool.map(finish_if_ended, [database] * 4, [ended] * 4)} == {2}
    assert recorded(database) == [("0.75", "test")]
    assert sitting.id != paper.start(database).id


def test_held_back_results_are_scored_but_not_recorded_until_released(database):
    sitting = paper.start(database, score_shows_at=None, solutions_show_at=None)
    send(database, sitting, (1, "answer", 1, "0.75"))
    paper.move_deadline(database, sitting.id, -GRACE_SECONDS - 1)
    everyone = sittings.sittings.c.occasion == "test-1"
    finish_all_ended(database, everyone)
    with database.write() as connection:
        held = sittings.find(connection, sitting.id)
        assert (held.earned, held.shows_score(time.time())) == (2, False)
        assert people.score(connection, "student-1").answered == 0
        paper.show_results_at(connection, sitting.id, 0)
    finish_all_ended(database, everyone)
    assert recorded(database) == [("0.75", "test")]
