"""Questions whose solutions a class is still waiting for. No page may solve, mark or hint at one.

An occasion, such as an assignment, holds its questions for a span of time. This module knows nothing
else of classes, so that every feature can ask it.
"""

import time
from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy import Column, Connection, bindparam

from webapp.engine.problem.identity import identity, scenario
from webapp.engine.problem.problem import Problem
from webapp.platform.storage.schema import metadata

holds = sa.Table(
    "holds",
    metadata,
    Column("occasion", sa.Text, primary_key=True),
    Column("starts_at", sa.Double, nullable=False),
    Column("ends_at", sa.Double),  # Null until further notice.
)
held_questions = sa.Table(
    "held_questions",
    metadata,
    Column("occasion", sa.Text, sa.ForeignKey("holds.occasion", ondelete="CASCADE"), primary_key=True),
    Column("digest", sa.Text, primary_key=True, index=True),
)
BEGUN = 0
"""The start of a span once someone has begun the work. Moving the opening then makes no difference."""

_asked = held_questions.c
_HELD = (
    sa.select(_asked.digest)
    .join(holds)
    .where(
        _asked.digest.in_(bindparam("digests", expanding=True)),
        holds.c.occasion != bindparam("besides"),
        holds.c.starts_at <= bindparam("now"),
        holds.c.ends_at.is_(None) | (holds.c.ends_at > bindparam("now")),
    )
)
_SPAN = sa.text(
    "INSERT INTO holds (occasion, starts_at, ends_at) VALUES (:occasion, :starts_at, :ends_at) "
    "ON CONFLICT (occasion) DO UPDATE SET ends_at = excluded.ends_at, "
    f"starts_at = CASE WHEN holds.starts_at = {BEGUN} THEN {BEGUN} ELSE excluded.starts_at END"
)
_ADD = sa.text(
    "INSERT INTO held_questions (occasion, digest) VALUES (:occasion, :digest) ON CONFLICT DO NOTHING"
)


def digests(problem: Problem) -> frozenset[str]:
    """Two problems that share one of these give each other away."""
    return frozenset((identity(problem), scenario(problem)))


def is_held(connection: Connection, problem: Problem, *, besides: str = "") -> bool:
    """A page that shows an occasion's own solutions, on its own terms, names it in `besides`."""
    return held_among(connection, [problem], besides=besides)[0]


def held_among(connection: Connection, problems: Sequence[Problem], *, besides: str = "") -> list[bool]:
    """Whether each is held, in one query."""
    return any_held(connection, [digests(problem) for problem in problems], besides=besides)


def any_held(connection: Connection, each: Sequence[frozenset[str]], *, besides: str = "") -> list[bool]:
    """The same, from the digests of each."""
    wanted = {"digests": list(frozenset[str]().union(*each)), "besides": besides, "now": time.time()}
    found = set(connection.scalars(_HELD, wanted))
    return [not found.isdisjoint(its) for its in each]


def set_span(connection: Connection, occasion: str, starts_at: float, ends_at: float | None) -> None:
    connection.execute(_SPAN, {"occasion": occasion, "starts_at": starts_at, "ends_at": ends_at})


def hold(connection: Connection, occasion: str, digests: Iterable[str]) -> None:
    if rows := [{"occasion": occasion, "digest": digest} for digest in sorted(set(digests))]:
        connection.execute(_ADD, rows)


def lift(connection: Connection, occasion: str) -> None:
    connection.execute(sa.delete(holds).filter_by(occasion=occasion))
