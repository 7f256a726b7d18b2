"""What a class's report costs the server, for 500 students with 20 answers each."""

import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.yard import cost_in_yards, report
from tests.features.classes.classroom import Classroom
from webapp.app import create_app
from webapp.cli.worker import tune_interpreter
from webapp.engine.exact import numerals
from webapp.engine.problem.problem import LABELS, Problem
from webapp.features.classes import assignments
from webapp.features.classes.student_work import class_tests, homework
from webapp.features.classes.terms import Assignment, Task
from webapp.features.exams import sittings
from webapp.features.exams.sittings_finishing import finish_if_ended
from webapp.features.exams.sittings_saving import Change, Save, save
from webapp.platform.settings import Settings
from webapp.platform.storage.database import Database

STUDENTS, QUESTIONS, REPEATS = 500, 20, 5


def answer_to(problem: Problem, draw: Random) -> str:
    """Right more often than not, and otherwise mostly a known mistake."""
    if draw.random() < 0.6:
        return problem.part.key
    if problem.part.options:
        return draw.choice(LABELS)
    return numerals.to_places(numerals.parse(draw.choice([*(s.value for s in problem.part.slips), "7"])), 3)


def sit(database: Database, task: Task, draw: Random) -> None:
    sitting = class_tests.start(database, task)
    with database.read() as connection:
        asked = sittings.questions(connection, sitting.id)
    changes = tuple(Change(each.number, "answer", 1, answer_to(each.problem, draw)) for each in asked)
    sheet = save(database, sitting.id, task.person, Save(changes=changes, end="submit"), time.time())
    finish_if_ended(database, sheet.sitting)


def do_homework(database: Database, task: Task, draw: Random) -> None:
    homework.start(database, task)
    with database.read() as connection:
        sheet = homework.sheet(connection, task.assignment.id, task.person)
    for work in sheet:
        homework.answer(database, task, work, answer_to(work.problem, draw), after=0, now=time.time())


def answered(room: Classroom, kind: str, questions: int) -> Assignment:
    """An assignment that the whole class has answered."""
    bank, draw = room.app.extensions["bank"].templates.values(), Random(1)
    names = [
        each.id
        for each in bank
        if each.varies and not each.in_parts and each.topic in ("classifying", "errors", "bayes-rule")
    ]
    assignment = room.assign(kind, names[:questions])
    assert assignment.questions == questions
    with room.database.read() as connection:
        tasks = assignments.tasks_in(connection, assignment.id)
    for task in tasks.values():
        (sit if assignment.timed else do_homework)(room.database, task, draw)
    return assignment


def measure(room: Classroom) -> None:
    for number in range(STUDENTS):
        room.enrol(f"student-{number}")
    client = room.instructor().client
    tune_interpreter()

    def load(url: str, _: int = 0) -> None:
        assert client.get(url, headers={"Accept-Encoding": "gzip"}).status_code == 200

    for kind in ("test", "homework"):
        url = f"/teach/assignments/{answered(room, kind, QUESTIONS).id}"
        for name, page in (("report", url), ("page of one question", f"{url}/questions/1")):
            load(page)
            report(f"A {kind}'s {name}", cost_in_yards(partial(load, page), REPEATS), 300)
    report("The gradebook of both", cost_in_yards(partial(load, f"{room.url}/grades.csv"), REPEATS))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(Classroom(create_app(Settings(Path(folder)))))
