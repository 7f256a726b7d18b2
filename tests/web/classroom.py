"""A class made in code, for tests that are about what happens in it."""

import csv
import io
import time

from tests.web.signing import make_account, signed_in
from webapp.study.teaching import assignments, classes
from webapp.study.teaching.assignments import Rules

HOUR = 3600


class Classroom:
    def __init__(self, app):
        self.app, self.database = app, app.extensions["database"]
        self.owner = make_account(self.database, "instructor-1", instructor=True)
        with self.database.write() as connection:
            self.taught = classes.create(connection, self.owner.id, "Class 1")
        self.url = f"/teach/classes/{self.taught.id}"

    def instructor(self):
        return signed_in(self.app, "instructor-1", instructor=True)

    def enrol(self, name):
        account = make_account(self.database, name)
        with self.database.write() as connection:
            classes.join(connection, account.id, self.taught.code)
        return account

    def student(self, name):
        self.enrol(name)
        return signed_in(self.app, name)

    def member(self, name):
        with self.database.read() as connection:
            return next(each for each in classes.roll(connection, self.taught.id) if each.name == name)

    def assign(self, kind, names, **terms):
        now, bank = time.time(), self.app.extensions["bank"].templates
        rules = Rules(
            **{"title": "Week 1", "kind": kind, "opens_at": now - HOUR, "due_at": now + HOUR} | terms
        )
        with self.database.write() as connection:
            return assignments.create(
                connection, self.taught.id, rules, [(bank[n], bank[n].type) for n in names]
            )


def read_csv(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
