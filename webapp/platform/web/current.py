"""What every view needs from the app that is serving it: the database, the bank and the traffic."""

from flask import current_app

from webapp.platform.storage.database import Database
from webapp.platform.traffic import Traffic
from webapp.subjects.bank import Bank


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def traffic() -> Traffic:
    found: Traffic = current_app.extensions["traffic"]
    return found


def bank() -> Bank:
    found: Bank = current_app.extensions["bank"]
    known = found.findings
    found.refresh()
    if found.findings is not known:
        for finding in sorted(set(found.findings) - set(known)):
            current_app.logger.warning("Left out: %s", finding)
    return found
