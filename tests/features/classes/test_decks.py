"""Decks: what is drawn ahead for a class, and how it is dealt."""

import threading
import time

import pytest
import sqlalchemy as sa

from tests.features.classes.classroom import HOUR
from tests.features.classes.test_class_questions import held_seeds, problems, room_with_dice
from webapp.engine.loading.template import Template
from webapp.engine.problem.identity import identity
from webapp.features.classes import assignments, stocking
from webapp.features.classes.changes import assignment_changes, question_changes
from webapp.features.classes.dealing.decks import cards
from webapp.features.classes.student_work import class_tests
from webapp.features.holds import held


@pytest.fixture
def room(bank_folder, make_app):
    return room_with_dice(bank_folder, make_app)


def enrol(room, count):
    for number in range(count):
        room.enrol(f"student-{number}")


def papers(room, test):
    with room.database.read() as connection:
        tasks = assignments.tasks_in(connection, test.id)
    for task in tasks.values():
        class_tests.start(room.database, task)
    return [problems(room, test, person) for person in tasks]


def stored(room):
    with room.database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(cards))


def test_a_stocked_test_starts_without_drawing(room, monkeypatch):
    enrol(room, 6)
    test = room.assign("test", ["thirty", "filter-error", "thirty"])
    stocking.stock(room.database, test.id, 6)
    stocking.stock(room.database, test.id, 6)
    assert stored(room) == 18
    monkeypatch.setattr(Template, "problem", lambda *_: pytest.fail("A question was drawn."))
    assert len({identity(problem) for paper in papers(room, test) for problem in paper}) == 18


def open_at(room, test, moment):
    with room.database.write() as connection:
        assignment_changes.set_rules(connection, test, test.rules._replace(opens_at=moment))


@pytest.mark.parametrize("begun", [False, True])
def test_stock_is_held_while_the_test_is_open_or_once_anyone_has_begun(room, begun):
    enrol(room, 30)
    test = room.assign("test", ["thirty"], opens_at=time.time() + HOUR / 2)
    stocking.stock(room.database, test.id, 30)
    assert held_seeds(room, "thirty") == {False}
    open_at(room, test, time.time() - HOUR)
    assert held_seeds(room, "thirty") == {True}
    if begun:
        papers(room, test)
    open_at(room, test, time.time() + HOUR / 2)
    assert held_seeds(room, "thirty") == {begun}


def test_a_student_who_joins_after_the_stocking_gets_a_paper_of_their_own(room):
    enrol(room, 4)
    test = room.assign("test", ["thirty"])
    stocking.stock(room.database, test.id, 2)
    assert len({paper[0].part.key for paper in papers(room, test)}) == 4


@pytest.mark.parametrize(("times", "different"), [(3, 3), (5, 5), (7, 5)])
def test_no_question_repeats_on_a_paper_while_another_is_left(room, times, different):
    enrol(room, 3)
    test = room.assign("test", ["five"] * times)
    assert [len(set(map(identity, paper))) for paper in papers(room, test)] == [different] * 3


def test_a_fixed_questions_options_come_in_several_orders(room):
    enrol(room, 8)
    test = room.assign("test", ["test-mcq"])
    assert len({paper[0].part.key for paper in papers(room, test)}) > 1


def test_the_chore_stocks_a_classs_coming_test_and_discards_it_afterwards(room, monkeypatch):
    enrol(room, 9)
    now, chore = time.time(), stocking.chore()
    room.assign("test", ["thirty"], opens_at=now + HOUR, due_at=now + 2 * HOUR)
    room.assign("test", ["thirty"], opens_at=now + 100 * HOUR, due_at=now + 101 * HOUR)
    room.assign("homework", ["thirty"])
    chore.work(room.database)
    assert stored(room) == 0
    room.enrol("the-tenth")
    chore.work(room.database)
    assert stored(room) == 10
    monkeypatch.setattr(time, "time", lambda: now + 30 * HOUR)
    chore.work(room.database)
    assert stored(room) == 0


def test_stock_that_is_drawn_while_the_questions_change_is_held(room, monkeypatch):
    enrol(room, 1)
    test, lift = room.assign("test", ["filter-error", "thirty"]), held.lift
    stocker = threading.Thread(target=stocking.stock, args=(room.database, test.id, 1))

    def lift_after_the_stocker_has_had_its_chance(connection, occasion):
        stocker.start()
        stocker.join(1)
        lift(connection, occasion)

    monkeypatch.setattr(held, "lift", lift_after_the_stocker_has_had_its_chance)
    with room.database.write() as connection:
        listed = question_changes.questions(connection, test)
        question_changes.replace(connection, test, question_changes.fingerprint(listed), listed[:1])
    stocker.join()
    [[problem]] = papers(room, test)
    with room.database.read() as connection:
        assert held.is_held(connection, problem)
