"""What a view needs from its surroundings: the database, the visitor and the templates."""

import time
from collections.abc import Mapping

from flask import current_app, g, request, session

from webapp.questions.bank import Bank
from webapp.questions.template import Template
from webapp.study.authoring.library import Library
from webapp.study.identity import accounts, people
from webapp.study.identity.accounts import Account
from webapp.study.identity.signing_in import Caller, SignIn
from webapp.study.storage.database import Database

_WEEK = 7 * 86_400
_ACCOUNTS_REMEMBERED = 8


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def person() -> str:
    """The visitor's id, from their cookie. They have a row only after `people.ensure`."""
    account()
    week = int(time.time() // _WEEK)
    if session.get("week") != week:  # A changed cookie is sent again, which renews its life.
        session["week"] = week
        session.permanent = True
    if "person" not in session:
        session["person"] = people.new_id()
    return str(session["person"])


def account() -> Account | None:
    """Who is signed in. A cookie whose sign-in has ended becomes a fresh visitor's."""
    if "account" not in g:
        found = None
        if "sign_in" in session:
            with database().read() as connection:
                found = accounts.signed_in(connection, session["sign_in"])
            if found is None:
                for key in ("person", "sign_in", "name"):
                    session.pop(key, None)
        g.account = found
    known: Account | None = g.account
    return known


def caller() -> Caller:
    return Caller(person(), request.remote_addr or "", session.get("browser", ""), session.get("known", ()))


def sign_in(entered: SignIn) -> None:
    """The CSRF token stays, so that a question or a test that is open in another tab carries on."""
    g.account = signed = entered.account
    others = [known for known in session.get("known", ()) if known != signed.id]
    session.setdefault("browser", people.new_id())
    session["known"] = [signed.id, *others][:_ACCOUNTS_REMEMBERED]
    session.update(person=signed.id, sign_in=entered.token, name=signed.name)


def sign_out() -> None:
    if "sign_in" not in session:  # A visitor's cookie is the only way to their progress.
        return
    with database().write() as connection:
        accounts.end_sign_in(connection, session["sign_in"])
    for key in set(session) - {"browser", "known", "_permanent"}:
        del session[key]
    g.account = None


def bank() -> Bank:
    found: Bank = current_app.extensions["bank"]
    known = found.findings
    found.refresh()
    if found.findings is not known:
        for finding in sorted(set(found.findings) - set(known)):
            current_app.logger.warning("Left out: %s", finding)
    return found


def published_templates() -> Mapping[str, Template]:
    """Every template that a student may reach, by id. Pages get templates from here alone."""
    if "published" not in g:
        library: Library = current_app.extensions["library"]
        with database().read() as connection:
            authored = library.published(connection)
        files = bank().templates
        g.published = files | {name: template for name, template in authored.items() if name not in files}
    published: Mapping[str, Template] = g.published
    return published
