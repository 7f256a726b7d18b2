"""What a view needs from its surroundings: the database, the visitor and the templates."""

import time
from collections.abc import Mapping

from flask import current_app, session

from webapp.questions.bank import Bank
from webapp.questions.template import Template
from webapp.study import people
from webapp.study.database import Database

_WEEK = 7 * 86_400


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def person() -> str:
    """The visitor's id, from their cookie. They have a row only after `people.ensure`."""
    week = int(time.time() // _WEEK)
    if session.get("week") != week:  # A changed cookie is sent again, which renews its life.
        session["week"] = week
        session.permanent = True
    if "person" not in session:
        session["person"] = people.new_id()
    return str(session["person"])


def published_templates() -> Mapping[str, Template]:
    """Every template that a student may reach, by id. Pages get templates from here alone."""
    bank: Bank = current_app.extensions["bank"]
    known = bank.findings
    bank.refresh()
    if bank.findings is not known:
        for finding in sorted(set(bank.findings) - set(known)):
            current_app.logger.warning("Left out: %s", finding)
    return bank.templates
