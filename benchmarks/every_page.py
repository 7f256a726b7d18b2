"""What each page costs a real server, on a small site and on one ten times as large.

Ten times as large means ten times the students in the class, and ten times the practice, mocks, questions
in a mock, templates and versions of the people who look.
"""

import time
from contextlib import closing
from random import Random

import httpx

from benchmarks.progress import answers, store
from benchmarks.serving import cookie, cpu_ms, served
from benchmarks.yard import yard_ms
from tests.features.accounts.signing import PASSWORD, signed_in
from tests.features.classes.classroom import Classroom
from tests.features.exams.exam import Exam
from tests.harness import BANK, Remote
from webapp.features.classes import assignments
from webapp.features.classes.student_work import class_tests, homework
from webapp.features.exams.sittings_finishing import finish_if_ended
from webapp.features.exams.sittings_saving import Change, Save, save

QUESTIONS = ["test-nat", "filter-error", "rare-condition", "laplace-posterior", "spam-posterior"] * 2
SECONDS_A_PAGE = 0.5
MOST_GROWTH = 12
"""Ten times the input may cost ten times as much, and timings are noisy."""


def do_class_work(database, person, test, work):
    with database.read() as connection:
        timed, untimed = (assignments.task(connection, person, each.id) for each in (test, work))
    changes = tuple(Change(number, "answer", 1, "0.36") for number in range(1, len(QUESTIONS) + 1))
    sitting = class_tests.start(database, timed)
    finish_if_ended(
        database, save(database, sitting.id, person, Save(changes, end="submit"), time.time()).sitting
    )
    homework.start(database, untimed)
    with database.read() as connection:
        sheet = homework.sheet(connection, work.id, person)
    for question in sheet:
        homework.answer(database, untimed, question, "0.36", after=0, now=time.time())


def build(app, times):
    """The two people who look, and each page as (who, address) or (who, address, form)."""
    room = Classroom(app)
    accounts = [room.enrol(f"student-{number}") for number in range(30 * times)]
    test, work = (room.assign(kind, QUESTIONS, solutions="finished") for kind in ("test", "homework"))
    for account in accounts:
        do_class_work(room.database, account.id, test, work)
    student, teacher = signed_in(app, "student-0"), room.instructor()
    store(app, student.person, answers(app, 100 * times, Random(0)))
    for _ in range(2 * times):
        (sat := Exam.of_mock(student, 6 * times)).send(end="submit")
    running = Exam.of_mock(student, 6 * times)
    for number in range(3 * times):
        teacher.press(teacher.get("/teach/new"), "Publish", yaml=BANK["test-nat"], id=f"own-{number}")
        teacher.press(teacher.get("/teach/templates/own-0"), "Save", yaml=f"{BANK['test-nat']}# {number}\n")
    attempt = student.get("/progress/history").dom.css_first("a[href*=attempts]").attributes["href"]
    report, member = f"/teach/assignments/{test.id}", room.member("student-0").id
    paper = f"?questions={2 * times}&seed=1"
    everyone = ("/", "/healthz", "/learn", "/learn/smoothing", "/practice", "/progress", "/progress/history")
    theirs = {
        **{url: url for url in (*everyone, "/progress/download", "/mock", "/print", "/account", "/classes")},
        "A past attempt": attempt,
        "The exam screen": running.url,
        "A mock's result": sat.url,
        "A mock's solution": f"{sat.url.rstrip('?')}/1",
        "A worksheet's preview": f"/print/preview{paper}",
        "A worksheet's PDF": f"/print/paper.pdf{paper}",
        "An assignment": f"/classes/assignments/{work.id}",
        "A homework question": f"/classes/assignments/{work.id}/1",
    }
    taught = {
        **{url: url for url in ("/teach", "/teach/new", "/teach/print", "/teach/export")},
        "The editor": "/teach/templates/own-0",
        "A template's versions": "/teach/templates/own-0/versions",
        "A class": room.url,
        "A class's grades": f"{room.url}/grades.csv",
        "Assigning": f"{room.url}/assign",
        "A test's report": report,
        "A homework's report": f"/teach/assignments/{work.id}",
        "A test's grades": f"{report}/grades.csv",
        "A test's mistakes": f"{report}/mistakes",
        "One question's report": f"{report}/questions/1",
        "One student's report": f"{report}/students/{member}",
        "One student's answer": f"{report}/students/{member}/1",
        "Editing an assignment": f"{report}/edit",
    }
    pages = {name: (accounts[0], url) for name, url in theirs.items()}
    pages |= {name: (room.owner, url) for name, url in taught.items()}
    pages["The editor's preview"] = (room.owner, "/teach/preview", {"yaml": BANK["test-random"]})
    pages["Signing in"] = (None, "/account/sign-in", {"name": "student-1", "password": PASSWORD})
    return pages


def cost(app, server, account, url, form=None):
    """Yards, over as many requests as fit in the time and stay under the page's rate limit."""
    with closing((visitor := Remote(server)).client) as client:
        if account:
            client.cookies.set("bayesdrill", cookie(app, account), domain="127.0.0.1")
        token = visitor.get("/mock").dom.css_first("[name=csrf_token]").attributes["value"]
        cookies = httpx.Cookies(client.cookies)

        def ask():
            client.cookies = cookies  # So that each sign-in is a visitor's.
            method, headers = "POST" if form else "GET", {"X-CSRFToken": token}
            reply = client.request(method, url, data=form, headers=headers, follow_redirects=not form)
            assert reply.status_code < 400, (url, reply.status_code)

        ask()
        start, deadline, count = cpu_ms(server), time.monotonic() + SECONDS_A_PAGE, 0
        while time.monotonic() < deadline and count < (8 if "download" in url else 500):
            ask()
            count += 1
        return (cpu_ms(server) - start) / count / yard_ms(1)


def costs(times):
    with served("SQLite") as (app, server):
        return {name: cost(app, server, *page) for name, page in build(app, times).items()}


def compare(small, large, unit):
    print(f"{unit:<34}{'small':>10}{'ten times':>12}{'growth':>9}")
    for name, figure in small.items():
        growth = large[name] / figure
        verdict = "met" if growth <= MOST_GROWTH else "MISSED"
        print(
            f"{name:<34}{figure:>10,.1f}{large[name]:>12,.1f}{growth:>8.1f}×  target {MOST_GROWTH}  {verdict}"
        )


if __name__ == "__main__":
    compare(costs(1), costs(10), "Yards of processor time")
