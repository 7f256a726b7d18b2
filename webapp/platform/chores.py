"""Work that no request waits for. Every serving process does each chore, so two may do one at once."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from flask import Flask

from webapp.platform.storage.database import UNAVAILABLE, Database
from webapp.platform.traffic import Traffic


class Chore(NamedTuple):
    work: Callable[[Database], None]
    """It runs in the app's context."""
    pause_seconds: float


class Backlog:
    """A chore's work on things that this process's requests name. It waits for enough to fill a batch.
    A restart or a failure forgets them, so it must be work that is also done by whoever next needs it.
    """

    def __init__(
        self, work: Callable[[Database, Sequence[str]], None], traffic: Traffic, at_a_time: int
    ) -> None:
        self._work, self._traffic, self._at_a_time = work, traffic, at_a_time
        self._waiting: dict[str, None] = {}

    def add(self, name: str) -> None:
        self._waiting[name] = None

    def __call__(self, database: Database) -> None:
        names = list(self._waiting)
        for start in range(0, len(names) - self._at_a_time + 1, self._at_a_time):
            self._traffic.give_way()
            for name in (batch := names[start : start + self._at_a_time]):
                del self._waiting[name]
            self._work(database, batch)


def add(app: Flask, chore: Chore) -> None:
    app.extensions.setdefault("chores", []).append(chore)


def start(app: Flask) -> None:
    """Each has a thread, so that a slow one holds up no other."""
    for chore in app.extensions.get("chores", []):
        threading.Thread(target=_repeat, args=[app, chore], daemon=True).start()


def _repeat(app: Flask, chore: Chore) -> None:
    while True:
        time.sleep(chore.pause_seconds)
        try:
            with app.app_context():
                chore.work(app.extensions["database"])
        except UNAVAILABLE:
            continue  # Requests report that.
        except Exception:
            logging.getLogger(__name__).exception("A chore failed, and will be tried again.")
