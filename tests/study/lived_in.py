"""A small database with something in every table, made by using the app.

`python -m tests.study.lived_in` saves one in tests/study/databases/, named for its format. Add one with each
release that changes the format, and never edit or remove an older one.
"""

from pathlib import Path

from tests.web.exam import Exam
from tests.web.harness import Visitor
from tests.web.signing import PASSWORD, signed_in

SAVED = Path(__file__).with_name("databases")
TABLE = "title: Rows\nmodel: table\ndata: rows.csv\nlabel: y\nobserved: {x: café}\nask: posterior\nof: p\n"
ROWS = "x,y\ncafé,p\ncafé,p\ncafé,p\nthé,p\ncafé,q\nthé,q\n"  # Three of the four café rows are p.


def practise_and_write(app):
    """student-1 gets two of three right, and sits a mock. instructor-1 publishes the template "rows"."""
    instructor = signed_in(app, "instructor-1", instructor=True)
    instructor.press(instructor.get("/teach/new"), "Publish", yaml=TABLE, data_name="rows.csv", data=ROWS)
    student = Visitor(app)
    for template, answer in (("test-nat", "0.36"), ("rows", "3/4")):
        student.press(student.get(f"/q/{template}/1"), "Check", answer=answer)
    student.press(student.get("/account/new"), "Create account", name="student-1", password=PASSWORD)
    student.press(student.get("/q/test-nat/2"), "Check", answer="0,75")
    student.get("/q/test-random/3")
    mock = Exam.of_mock(student)
    mock.answer(mock.first("nat"), "-12345")
    mock.send(end="submit")
    student.get(mock.url)
    return instructor, student
