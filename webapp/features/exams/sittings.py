"""A sitting: one person's timed go at a list of stored problems. Mocks and timed tests are sittings.

It runs, ends, is scored, and has its attempts recorded, in that order. No process keeps a timer:
whoever looks next takes it as far as it can go (sittings_finishing.py). In a full hall, chores do some of
that work sooner or later than the request would (background.py).
"""

import secrets
import time
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Column, Connection, bindparam

from webapp.engine.marking.grading import Policy, Verdict
from webapp.engine.problem.problem import Problem
from webapp.features.exams import part_results
from webapp.features.exams.adjustments import Marking
from webapp.features.exams.part_results import Outcome, PartResult
from webapp.features.people import people
from webapp.platform.marks import earned_column
from webapp.platform.storage.database import Database
from webapp.platform.storage.packing import Packed, unpack, unpack_as_asked
from webapp.platform.storage.schema import metadata

GRACE_SECONDS = 15
"""How long after the deadline the server still takes what was done before it."""
QUEUE_SECONDS = 30
"""How long such a save may wait in one process, before a class's report ends its test in another."""

sittings = sa.Table(
    "sittings",
    metadata,
    Column("id", sa.Text, primary_key=True),
    Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("context", sa.Text, nullable=False),
    Column("occasion", sa.Text, nullable=False),
    Column("title", sa.Text, nullable=False),
    Column("marks", sa.Integer, nullable=False),
    Column("negative_marking", sa.Boolean, nullable=False),
    Column("started_at", sa.Double, nullable=False),
    Column("deadline", sa.Double, nullable=False),
    Column("score_shows_at", sa.Double),
    Column("solutions_show_at", sa.Double),
    Column("ended_at", sa.Double),
    earned_column(nullable=True),
    Column("recorded", sa.Boolean, nullable=False),
    Column("blank", sa.Boolean, nullable=False),
    Column("place", sa.Integer, nullable=False),
    Column("draft", sa.Text, nullable=False),
    Column("place_stamp", sa.BigInteger, nullable=False),
    Column("cut_off", sa.Boolean, nullable=False, server_default=sa.false()),
    Column("first_started_at", sa.Double),
    Column("set_aside_at", sa.Double),  # Null unless an instructor has replaced it.
    Column("owed", sa.Boolean, nullable=False, server_default=sa.false()),
    Column("time_carried", sa.Double, nullable=False, server_default="0"),
    sa.Index(None, "occasion", "person_id"),
    sa.Index(None, "context", "blank", "started_at"),
)

sitting_questions = sa.Table(
    "sitting_questions",
    metadata,
    Column("sitting_id", sa.Text, sa.ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    Column("number", sa.Integer, primary_key=True),
    Column("type", sa.Text, nullable=False),  # That of each box, with spaces between.
    Column("typed", sa.Text, nullable=False, server_default=""),
    Column("typed_stamp", sa.BigInteger, nullable=False, server_default="0"),
    Column("marked", sa.Boolean, nullable=False, server_default=sa.false()),
    Column("marked_stamp", sa.BigInteger, nullable=False, server_default="0"),
    Column("visited", sa.Boolean, nullable=False, server_default=sa.false()),
    Column("seconds", sa.Integer, nullable=False, server_default="0"),
    # These may be filled in while the sitting runs, and are secret until it is scored (sittings_marking.py).
    Column("correct", sa.Boolean),
    earned_column(nullable=True),
    Column("message", sa.Text),
    Column("mistakes", sa.JSON),
    # Late, so that SQLite reads the columns above without stepping over it.
    Column("problem", sa.LargeBinary, nullable=False),
    part_results.parts_column(),
    Column("caption", sa.Text),
)


class SittingTerms(NamedTuple):
    context: str
    """The context of its attempts, such as "mock"."""
    occasion: str
    """What is being sat. A person has one sitting of an occasion running at a time."""
    title: str
    deadline: float
    negative_marking: bool = True
    score_shows_at: float | None = 0.0
    """When the student may see the score of an ended sitting. None holds it back until further notice."""
    solutions_show_at: float | None = 0.0
    """The same, for verdicts, keys and solutions."""


class Sitting(NamedTuple):
    id: str
    person_id: str
    context: str
    occasion: str
    title: str
    marks: int
    negative_marking: bool
    started_at: float
    deadline: float
    score_shows_at: float | None
    solutions_show_at: float | None
    ended_at: float | None = None
    earned: Fraction | None = None
    """The score. None until it is scored."""
    recorded: bool = False
    blank: bool = True
    """Whether no answer has ever been given in it."""
    place: int = 1
    """The number of the question on the screen."""
    draft: str = ""
    """What is entered there but not saved. It may count when the sitting ends (sittings_saving.py)."""
    place_stamp: int = 0
    cut_off: bool = False
    """Whether an instructor's change put its end in the past while it was running."""
    owed: bool = False
    """Whether its student was sent to the keys, and a rush put off recording it."""
    first_started_at: float | None = None
    """None until it is reopened, which moves `started_at`."""
    time_carried: float = 0
    """The seconds for which it has run, less those that the moved start implies."""

    @property
    def began_at(self) -> float:
        return self.started_at if self.first_started_at is None else self.first_started_at

    def time_taken(self, by: float) -> float:
        return min(by, self.deadline) - self.started_at + self.time_carried

    @property
    def policy(self) -> Policy:
        """How its questions are marked, unless an instructor has adjusted one."""
        return Policy(self.negative_marking)

    @property
    def ran_out(self) -> bool:
        """Whether the clock ended it, and not its student."""
        return self.ended_at is not None and self.ended_at >= self.deadline

    def is_open(self, now: float) -> bool:
        return self.ended_at is None and now <= self.deadline + GRACE_SECONDS

    def shows_score(self, now: float) -> bool:
        return self._shows(self.score_shows_at, now) or self.shows_solutions(now)

    def shows_solutions(self, now: float) -> bool:
        return self._shows(self.solutions_show_at, now)

    def _shows(self, moment: float | None, now: float) -> bool:
        return self.earned is not None and moment is not None and moment <= now


class SittingQuestion(NamedTuple):
    number: int
    problem: Problem
    typed: str
    marked: bool
    visited: bool
    seconds: int
    correct: bool | None
    earned: Fraction | None
    message: str | None
    mistakes: dict[str, str] | None
    parts: Sequence[PartResult]

    def verdict_under(self, marking: Marking) -> Verdict:
        return marking.mark(self.problem, self.typed)

    @property
    def outcome(self) -> Outcome:
        earned = self.earned or Fraction(0)
        return part_results.of_question(
            self.typed, bool(self.correct), self.problem.marks, earned, self.parts
        )


SITTING = sa.select(*(sittings.c[name] for name in Sitting._fields))
"""Add a `where`, and make a Sitting of each row."""

THIS_SITTING = sittings.c.id == bindparam("sitting")
ITS_QUESTIONS = sitting_questions.c.sitting_id == bindparam("sitting")
UPDATE_SITTING = sa.update(sittings).where(THIS_SITTING)
UPDATE_QUESTION = sa.update(sitting_questions).where(
    ITS_QUESTIONS, sitting_questions.c.number == bindparam("question")
)

_THEIRS = sittings.c.person_id == bindparam("person")
_FIND = SITTING.where(THIS_SITTING)
_LOCK = _FIND.with_for_update()
_OF_OCCASION = SITTING.where(_THEIRS, sittings.c.occasion == bindparam("occasion")).order_by(
    sittings.c.started_at.desc()
)
_PROBLEMS = sa.select(sitting_questions.c.problem).where(ITS_QUESTIONS).order_by(sitting_questions.c.number)
MARK_COLUMNS = ("correct", "earned", "message", "mistakes", "parts")
_QUESTIONS = (
    sa.select(
        *(
            sa.case((sittings.c.earned.is_not(None), column)) if column.name in MARK_COLUMNS else column
            for column in (sitting_questions.c[name] for name in SittingQuestion._fields)
        )
    )
    .join_from(sitting_questions, sittings)
    .where(ITS_QUESTIONS)
    .order_by(sitting_questions.c.number)
)
_LOCK_PERSON = (
    sa.select(people.people.c.id)
    .where(people.people.c.id == bindparam("person"))
    .with_for_update(key_share=True)
)
_INSERT = sa.insert(sittings)
_INSERT_QUESTIONS = sa.insert(sitting_questions)


def start(database: Database, person: str, terms: SittingTerms, problems: Sequence[Problem]) -> Sitting:
    with database.write() as connection:
        return begin(connection, person, terms, list(map(Packed.of, problems)))


def begin(connection: Connection, person: str, terms: SittingTerms, problems: Sequence[Packed]) -> Sitting:
    """A new sitting, unless the person has this occasion running."""
    people.ensure(connection, person)
    earlier = latest(connection, person, terms.occasion)
    if earlier and earlier.ended_at is None and time.time() < earlier.deadline:
        return earlier
    return add(connection, person, terms, problems)


def add(connection: Connection, person: str, terms: SittingTerms, problems: Sequence[Packed]) -> Sitting:
    """The caller holds the person's lock."""
    now, marks = time.time(), sum(problem.marks for problem in problems)
    sitting = Sitting(secrets.token_hex(12), person, marks=marks, started_at=now, **terms._asdict())
    rows = [
        {"sitting_id": sitting.id, "number": number, "problem": packed.problem, "type": packed.types}
        for number, packed in enumerate(problems, 1)
    ]
    connection.execute(_INSERT, sitting._asdict())
    connection.execute(_INSERT_QUESTIONS, rows)
    return sitting


def find(connection: Connection, sitting_id: str) -> Sitting | None:
    """Anyone's sitting: the caller decides who may see it."""
    row = connection.execute(_FIND, {"sitting": sitting_id}).first()
    return Sitting(*row) if row else None


def lock(connection: Connection, sitting_id: str) -> Sitting | None:
    """As `find`, and nothing else can change or delete the sitting until this transaction ends."""
    row = connection.execute(_LOCK, {"sitting": sitting_id}).first()
    return Sitting(*row) if row else None


def lock_for_scoring(connection: Connection, sitting_id: str, person: str) -> Sitting | None:
    """The person before the sitting, as deleting, signing in and an instructor's changes lock them."""
    connection.execute(_LOCK_PERSON, {"person": person})
    return lock(connection, sitting_id)


def latest(connection: Connection, person: str, occasion: str) -> Sitting | None:
    row = connection.execute(_OF_OCCASION, {"person": person, "occasion": occasion}).first()
    return Sitting(*row) if row else None


def as_asked(connection: Connection, sitting_id: str) -> list[Problem]:
    return list(map(unpack_as_asked, connection.scalars(_PROBLEMS, {"sitting": sitting_id}).all()))


def questions(connection: Connection, sitting_id: str) -> list[SittingQuestion]:
    """With no marks until the sitting is scored."""
    rows = connection.execute(_QUESTIONS, {"sitting": sitting_id}).all()
    return [SittingQuestion(number, unpack(problem), *rest) for number, problem, *rest in rows]
