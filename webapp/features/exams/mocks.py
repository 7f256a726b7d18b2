"""Mock tests: sittings that anyone may start, within bounds that keep the database from filling."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from webapp.engine.loading.template import Template, title_for
from webapp.features.attempts import repeats
from webapp.features.attempts.freshness import freshness
from webapp.features.exams import footprints
from webapp.features.exams.mock_papers import draw_paper
from webapp.features.exams.sittings import SITTING, Sitting, SittingTerms, begin, questions, sittings
from webapp.features.people.people import people
from webapp.platform.marks import marks_text
from webapp.platform.storage import rates
from webapp.platform.storage.database import Database
from webapp.platform.storage.packing import Packed
from webapp.platform.storage.schema import metadata
from webapp.subjects import topic_title
from webapp.subjects.bank import select

CONTEXT = "mock"
USUAL_QUESTIONS = 10
MOST_QUESTIONS = 65
MOST_MINUTES = 180
STARTS_AN_HOUR = 30
STARTS_AN_HOUR_BY_ADDRESS = 3_000
BLANK_KEPT = 2_000
LISTED = 50

_MOCKS = sittings.c.context == CONTEXT


class MockPlan(NamedTuple):
    topics: tuple[str, ...] = ()
    questions: int = USUAL_QUESTIONS
    minutes: int | None = None
    """None for the exam's own pace."""
    subjects: tuple[str, ...] = ()
    """For a plan with no topics. With neither, it is on everything."""


def exam_minutes(count: int) -> int:
    return round(count * MOST_MINUTES / MOST_QUESTIONS)


def wait_to_start(database: Database, person: str, address: str) -> float:
    """Counts a start. A visitor past their own limit uses up nothing of their classroom's."""
    with database.write() as connection:
        return rates.wait_needed(
            connection, f"mock by {person}", count=STARTS_AN_HOUR, window=3600
        ) or rates.wait_needed(
            connection, f"mock from {address}", count=STARTS_AN_HOUR_BY_ADDRESS, window=3600
        )


def start(
    database: Database, person: str, templates: Iterable[Template], plan: MockPlan, address: str
) -> Sitting | None:
    """None if no question fits. While a test runs, starting the same plan again gives that test.

    Raises NoRoom.
    """
    within = select(templates, plan.topics, subjects=plan.subjects)
    with database.read() as connection:
        judge = partial(freshness, connection, person)
        problems = draw_paper(within, plan.questions, judge, evenly=bool(plan.topics))
    if not problems:
        return None
    subject = topic_title(plan.topics[0]) if len(plan.topics) == 1 else title_for(within)
    # Running mocks are stored under a digest of these very words.
    named = f"Plan(topics={plan.topics!r}, questions={plan.questions}, minutes={plan.minutes})"
    named += " ".join(plan.subjects)
    terms = SittingTerms(
        CONTEXT,
        occasion=f"mock-{hashlib.blake2b(named.encode(), digest_size=8).hexdigest()}",
        title=f"Mock test: {subject}",
        deadline=time.time() + 60 * (plan.minutes or exam_minutes(len(problems))),
    )
    with database.write() as connection:
        sitting = begin(connection, person, terms, list(map(Packed.of, problems)))
        footprints.charge(connection, person, address)
    with database.write() as connection:
        prune(connection)
    return sitting


def count_repeats(connection: Connection, sitting: Sitting) -> int:
    asked = questions(connection, sitting.id)
    return sum(repeats.is_repeat(connection, sitting.person_id, each.problem) for each in asked)


def recent(connection: Connection, person: str) -> list[Sitting]:
    theirs = SITTING.where(_MOCKS, sittings.c.person_id == person)
    return [
        Sitting(*row)
        for row in connection.execute(theirs.order_by(sittings.c.started_at.desc()).limit(LISTED))
    ]


def prune(connection: Connection, keep: int = BLANK_KEPT) -> None:
    """Drops the oldest mocks in which nothing was answered, and visitors who had nothing else."""
    blank = _MOCKS & (sittings.c.blank == sa.true())
    surplus = sa.select(sittings.c.id).where(blank).order_by(sittings.c.started_at.desc()).offset(keep)
    owners = connection.scalars(
        sa.delete(sittings).where(blank, sittings.c.id.in_(surplus)).returning(sittings.c.person_id)
    ).all()
    if owners:
        unused = [
            ~sa.exists().where(key.parent == people.c.id)
            for table in metadata.tables.values()
            for key in table.foreign_keys
            if key.references(people) and table is not footprints.footprints
        ]
        connection.execute(sa.delete(people).where(people.c.id.in_(owners), *unused))
        footprints.measure_again(connection, owners)


def download(connection: Connection, person: str, final: Mapping[str, Fraction]) -> Iterator[dict[str, Any]]:
    """Every sitting of theirs, with no key, and no score that is still held back.

    `final` has the mark of each class's test, by occasion.
    """
    for row in connection.execute(SITTING.where(sittings.c.person_id == person)).all():
        sitting = Sitting(*row)
        yield {
            "title": sitting.title,
            "started_at": sitting.began_at,
            "ended_at": sitting.ended_at,
            "marks": sitting.marks,
            "score": marks_text(final.get(sitting.occasion, sitting.earned or 0))
            if sitting.shows_score(time.time())
            else None,
            "answers": [
                {"number": question.number, "typed": question.typed, "seconds": question.seconds}
                for question in questions(connection, sitting.id)
            ],
        }


def reset(connection: Connection, person: str) -> None:
    """An instructor's test is not the student's to sit afresh, so only mocks go."""
    connection.execute(sa.delete(sittings).where(_MOCKS, sittings.c.person_id == person))
