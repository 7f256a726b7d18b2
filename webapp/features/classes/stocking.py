"""Drawing a class's test before it begins, so that students who start together wait for no drawing."""

import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial

import sqlalchemy as sa
from sqlalchemy import URL, Connection

from webapp.engine.faults import TemplateError
from webapp.features.classes import assignments
from webapp.features.classes.assignment_papers import sources_of
from webapp.features.classes.classes import members
from webapp.features.classes.dealing import decks
from webapp.features.classes.dealing.drawing import CannotDraw, DeckSource
from webapp.features.classes.terms import occasion_of
from webapp.platform.child_jobs import Child
from webapp.platform.chores import Chore
from webapp.platform.storage.database import Database

FEWEST_STUDENTS = 10
"""A smaller class can start together without waiting long for its papers."""
AHEAD_SECONDS = 24 * 3600
_BATCH = 25
"""Cards to a transaction, which is then too short to hold up a student's."""
_MOST_SECONDS = 3600

_set = assignments.assignments.c
_size = sa.select(sa.func.count()).where(members.c.class_id == _set.class_id, ~members.c.removed)
_COMING = sa.select(_set.id, _size.scalar_subquery()).where(
    _set.kind == "test",
    _set.opens_at < sa.bindparam("now", type_=sa.Double) + AHEAD_SECONDS,
    _set.due_at > sa.bindparam("now"),
)


def lacking(connection: Connection, assignment_id: str, students: int) -> list[tuple[DeckSource, int]]:
    """Each question whose deck is too small for the class, with the size that it needs."""
    assignment = assignments.find(connection, assignment_id)
    times = Counter(sources_of(connection, assignment) if assignment else ())
    found = decks.find(connection, [source.deck_id(assignment_id) for source in times])
    return [
        (source, students * each)
        for (source, each), deck in zip(times.items(), found.values(), strict=True)
        if not deck.complete and deck.size < students * each
    ]


def stock(database: Database, assignment_id: str, students: int) -> None:
    """The decks grow side by side, so that whoever starts early finds a whole paper."""
    while True:
        with database.read() as connection:
            short = lacking(connection, assignment_id, students)
        if not short:
            return
        for source, size in short:
            name = source.deck_id(assignment_id)
            with database.read() as connection:
                deck = decks.find(connection, [name])[name]
                wanted = min(_BATCH, size - deck.size)
                if deck.complete or wanted <= 0:
                    continue
                drawn = source.draw(connection, deck, wanted)
            with database.write() as connection:
                for deck in decks.lock(connection, assignment_id, [name]).values():
                    decks.extend(connection, occasion_of(assignment_id), deck, drawn)


def _stock_at(url: URL, assignment_id: str, students: int) -> bool:
    """False if a question cannot be drawn, which the assignment's own pages report."""
    with closing(Database(url)) as database, suppress(CannotDraw, TemplateError):
        stock(database, assignment_id, students)
        return True
    return False


def _discard_closed(database: Database) -> None:
    """Each student's questions are stored with their work. If it is reopened, new decks are begun."""
    closed = sa.select(_set.id).where(_set.due_at < time.time() - AHEAD_SECONDS)
    with database.read() as connection:
        spent = connection.scalars(
            sa.select(decks.decks.c.id).where(decks.decks.c.assignment_id.in_(closed))
        ).all()
    for name in spent:
        with database.write() as connection:
            connection.execute(sa.delete(decks.decks).filter_by(id=name))


class Stocker:
    def __init__(self) -> None:
        self._undrawable: set[str] = set()

    def __call__(self, database: Database) -> None:
        _discard_closed(database)
        with database.read() as connection:
            coming = connection.execute(_COMING.order_by(_set.opens_at), {"now": time.time()}).all()
        for assignment_id, students in coming:
            if students < FEWEST_STUDENTS or assignment_id in self._undrawable:
                continue
            with database.read() as connection, suppress(TemplateError):
                if not lacking(connection, assignment_id, students):
                    continue
            # In a thread, the drawing would slow every page that this process serves.
            with closing(Child(background=True)) as child:
                job = partial(_stock_at, database.engine.url, assignment_id, students)
                if not child.run(job, seconds=_MOST_SECONDS):
                    self._undrawable.add(assignment_id)


def chore() -> Chore:
    return Chore(Stocker(), pause_seconds=5)
