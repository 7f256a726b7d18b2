"""A class starts one timed test within ten seconds, saves throughout, and submits at the same moment.

    python -m benchmarks.load [STUDENTS] [SECONDS]

The test is set some minutes before, so its papers have been drawn. With COLD=1 it is set at the last moment.
The students run beside the server, on loopback. It needs the `bench` and `test` extras.
"""

import asyncio
import gc
import os
import sys
import time
from collections import Counter
from fractions import Fraction
from random import Random
from statistics import quantiles
from urllib.parse import urlsplit

import sqlalchemy as sa

from benchmarks.load_students import Hall, Plan
from benchmarks.serving import DATABASES, WORKER_MB, cookie, cpu_ms, memory_mb, served
from benchmarks.yard import report
from tests.features.classes.classroom import Classroom
from webapp import resources
from webapp.features.attempts.attempts import attempts
from webapp.features.classes import stocking
from webapp.features.exams.sittings import sitting_questions, sittings
from webapp.platform.storage.packing import unpack
from webapp.platform.web.static_files import static_url

STUDENTS, QUESTIONS, SECONDS, WORKERS, REHEARSING = 1_000, 40, 300, 2, 10
REQUESTS = {
    "overview": "The assignment's page",
    "start": "Start test",
    "exam": "The exam screen",
    "file": "A script or style sheet",
    "save": "A save",
    "submit": "Submit",
    "result": "The marked result",
    "both": "From Submit to the result",
}


def questions(app):
    """Others in each run, from every subject, and one whose key is known by hand."""
    bank = app.extensions["bank"].templates
    varied = [name for name, each in bank.items() if each.varies and not each.in_parts]
    return ["test-nat", *Random().sample(varied, QUESTIONS - 1)]


def run(kind, count, seconds):
    print(f"\n{kind}: {count:,} students, {QUESTIONS} questions, {seconds} s, {WORKERS} workers")
    with served(kind, WORKERS) as (app, server):
        room = Classroom(app)
        accounts = [room.enrol(f"student-{number}") for number in range(count)]
        cookies = [cookie(app, account) for account in accounts]
        # A fixed question that both had would stay held, and keep the test's answers out of progress.
        rehearsal = room.assign(
            "test", ["test-numbered", "filter-error"], solutions="finished", due_at=time.time() + 60
        )
        sit(server, rehearsal, cookies[:REHEARSING], 0)  # The server has not only just started.
        test = room.assign("test", questions(app), negative_marking=True, solutions="finished")
        if not os.environ.get("COLD"):
            wait_for_papers(room.database, test, count)
        before = cpu_ms(server)
        hall, memory = sit(server, test, cookies, seconds)
        show_speed(hall, memory)
        wait_for_records(room.database, hall)
        report("Server processor time, a student", (cpu_ms(server) - before) / count, unit="ms")
        return check(room.database, test, accounts, hall)


def wait_for_papers(database, test, count):
    began = time.time()
    while count >= stocking.FEWEST_STUDENTS:
        with database.read() as connection:
            if not stocking.lacking(connection, test.id, count):
                break
        time.sleep(1)
    report("Drawing the papers beforehand", time.time() - began, unit="s")


def wait_for_records(database, hall):
    unrecorded = sa.select(sa.exists().where(~sittings.c.recorded, sittings.c.earned.is_not(None)))
    while (waited := time.time() - hall.moments["bell"]) < 600:
        with database.read() as connection:
            if not connection.scalar(unrecorded):
                report("Until every answer is in its student's progress", waited, unit="s")
                return
        time.sleep(1)
    print("After ten minutes, some answers are still not in progress. They count as lost below.")


def sit(server, test, cookies, seconds):
    files = [*resources.STATIC.glob("*/exam*"), *resources.STATIC.glob("*/calculator*")]
    addresses = [static_url(f"{file.parent.name}/{file.name}") for file in files]
    plan = Plan(urlsplit(server.url).port, f"/classes/assignments/{test.id}", cookies, addresses, seconds)
    hall, memory = Hall(plan), []

    async def watch():
        sitting = asyncio.create_task(hall.sit())
        while not (await asyncio.wait([sitting], timeout=2))[0]:
            memory.append((time.time(), memory_mb(server)))
        await sitting

    gc.collect()
    gc.freeze()
    asyncio.run(watch())
    return hall, memory


def show_speed(hall, memory):
    percentiles = {name: quantiles(each, n=100, method="inclusive") for name, each in hall.timings.items()}
    for name, its in percentiles.items():
        print(
            f"{REQUESTS[name]:<28}{len(hall.timings[name]):>8,} requests"
            f"   p50 {1000 * its[49]:>7,.0f} ms   p99 {1000 * its[98]:>7,.0f} ms"
        )
    moments = hall.moments
    report(
        "From the first arrival to the last exam screen",
        moments["last start"] - moments["first arrival"],
        12,
        "s",
    )
    # The result's own request can be made quick at the cost of Submit's, and a student waits for both.
    for name in ("result", "both"):
        report(f"{REQUESTS[name]}, at the 99th percentile", percentiles[name][98], 2, "s")
    report("A worker's memory, at most", max(size for _, size in memory), WORKER_MB, "MB")


def earned(problem, typed):
    """The marks for an answer, worked out here without the product's grading."""
    if not typed:
        return 0
    if problem.template == "test-nat":  # Worked by hand in tests/harness.py.
        right = Fraction("0.74") <= Fraction(typed) <= Fraction("0.76")
    elif problem.part.type == "nat":
        right = Fraction(problem.part.range.low) <= Fraction(typed) <= Fraction(problem.part.range.high)
    else:
        right = set(typed.split(";")) == {option.label for option in problem.part.options if option.correct}
    return problem.marks if right else Fraction(-problem.marks, 3) * (problem.part.type == "mcq")


def as_number(shown):
    return Fraction(shown.replace("−", "-")).limit_denominator(3)  # Its marks are whole or thirds.


def check(database, test, accounts, hall):
    """Compares what each student was told had been saved with what is stored, and with their score."""
    asked, lost, wrong = sitting_questions.c, 0, 0
    paper = sa.select(asked.number, asked.typed, asked.problem, sittings.c.earned).join(sittings)
    with database.read() as connection:
        for student in hall.students:
            person, sent = accounts[student.number].id, student.typed
            rows = connection.execute(
                paper.where(sittings.c.person_id == person, sittings.c.occasion == test.occasion)
            ).all()
            recorded = connection.scalars(sa.select(attempts.c.typed).where(attempts.c.person_id == person))
            lost += sum(row.typed != sent.get(row.number, "") for row in rows)
            lost += (Counter(sent.values()) - Counter(recorded)).total()
            score = sum(earned(unpack(row.problem), sent.get(row.number)) for row in rows)
            whole = len(rows) == QUESTIONS and student.score
            wrong += not (whole and score == as_number(student.score) == rows[0].earned)
    faults = {
        "Errors": len(hall.errors),
        "Students who did not finish": sum(not student.score for student in hall.students),
        f"Lost answers, of {sum(len(student.typed) for student in hall.students):,}": lost,
        "Wrong or missing scores": wrong,
    }
    for name, count in faults.items():
        report(name, count, 0, "")
    for error, times in Counter(hall.errors).most_common(5):
        print(f"  {times} × {error}")
    return not any(faults.values())


if __name__ == "__main__":
    given = list(map(int, sys.argv[1:]))
    passed = [run(kind, *given, *(STUDENTS, SECONDS)[len(given) :]) for kind in DATABASES]
    sys.exit(not all(passed))
