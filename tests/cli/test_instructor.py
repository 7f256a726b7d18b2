import pytest
from click.testing import CliRunner

from tests.web.harness import Visitor
from tests.web.signing import PASSWORD, sign_in, signed_in
from webapp.cli import main

OTHER = "some other words"


@pytest.fixture
def run(settings):
    environment = {"BAYESDRILL_HOME": str(settings.home), "BAYESDRILL_DATABASE_URL": settings.postgresql}
    return lambda *arguments, typed: CliRunner().invoke(main, ["instructor", *arguments], typed, environment)


def role(app, name, password):
    return sign_in(Visitor(app), name, password, "/account").text(".eyebrow")


def test_it_creates_an_instructor_and_later_resets_the_password(run, app):
    assert "Created" in run("instructor-1", typed=f"{PASSWORD}\r\n").output
    before = signed_in(app, "instructor-1")
    assert before.get("/teach").status == 200
    assert "Reset" in run("Instructor-1", typed=OTHER).output
    assert before.get("/teach").text("h1") == "Sign in"
    assert [role(app, "instructor-1", password) for password in (PASSWORD, OTHER)] == ["", "Instructor"]


def test_there_is_no_default_password(run, app):
    result = run("instructor-1", typed="")
    assert (result.exit_code, "at least 8" in result.output) == (1, True)
    assert "no account" in sign_in(Visitor(app), "instructor-1", "").text(".field-error")


def test_a_student_is_never_promoted(run, app):
    signed_in(app, "student-1")
    refused = run("student-1", typed=OTHER)
    assert (refused.exit_code, "never becomes an instructor" in refused.output) == (1, True)
    assert role(app, "student-1", PASSWORD) == "Student"
    assert run("student-1", "--student", typed=OTHER).exit_code == 0
    assert role(app, "student-1", OTHER) == "Student"
    assert "No student" in run("student-2", "--student", typed=OTHER).output
