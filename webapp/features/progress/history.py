"""A student's own past questions: listing, opening and bookmarking.

Class work is left to its own pages, which know when its solutions may be shown.
"""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, Row, bindparam

from webapp.features.attempts import diagnoses
from webapp.features.attempts.attempts import ATTEMPT, OWN, Attempt, as_attempt, attempts
from webapp.features.attempts.findings import share_of_marks
from webapp.features.exams import mocks
from webapp.platform.storage.packing import unpack
from webapp.subjects.bank import IN_PARTS

PAGE = 25

_THIS_ONE = OWN & (attempts.c.id == bindparam("attempt"))
_LISTED = attempts.c.bookmarked | (attempts.c.context != mocks.CONTEXT) | (attempts.c.typed != "")
"""A question that was left blank in a mock is there only for its bookmark."""
VIEWS: dict[str, sa.ColumnElement[bool]] = {
    "all": _LISTED,
    "wrong": _LISTED & ~attempts.c.correct,
    "bookmarked": attempts.c.bookmarked,
}


class Line(NamedTuple):
    id: int
    title: str
    topic: str
    context: str
    typed: str
    correct: bool
    aid: int
    repeated: bool
    bookmarked: bool
    answered_at: float
    partly: bool
    """Whether it is in parts, and some but not all of them earned their marks."""


def lines(
    connection: Connection,
    person: str,
    view: str = "all",
    *,
    topic: str = "",
    before: int | None = None,
    count: int = PAGE,
) -> list[Line]:
    """Newest first. Pages are cut by id, so a new answer does not shift them."""
    in_parts = sa.case((attempts.c.type == IN_PARTS, attempts.c.problem)).label("problem")
    query = sa.select(*(attempts.c[name] for name in Line._fields[:-1]), in_parts).where(OWN, VIEWS[view])
    if topic:
        query = query.where(attempts.c.topic == topic)
    if before is not None:
        query = query.where(attempts.c.id < before)
    rows = connection.execute(query.order_by(attempts.c.id.desc()).limit(count), {"person": person})
    return [Line._make([*row[:-1], _is_partly_right(connection, person, row)]) for row in rows.all()]


def _is_partly_right(connection: Connection, person: str, row: Row[*tuple[Any, ...]]) -> bool:
    if row.correct or row.problem is None:
        return False
    return share_of_marks(unpack(row.problem), diagnoses.findings(connection, person, row.id)) > 0


def find(connection: Connection, person: str, attempt: int) -> Attempt | None:
    row = connection.execute(ATTEMPT.where(_THIS_ONE), {"person": person, "attempt": attempt}).first()
    return as_attempt(row) if row else None


def bookmark(connection: Connection, person: str, attempt: int, *, marked: bool) -> bool:
    """Whether there is such an attempt of theirs."""
    change = sa.update(attempts).where(_THIS_ONE).values(bookmarked=marked)
    return bool(connection.execute(change, {"person": person, "attempt": attempt}).rowcount)
