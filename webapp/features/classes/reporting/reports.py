"""What a class made of an assignment: scores, each question's difficulty, and the mistakes behind them.

Nothing here unpacks a problem, so a report stays quick however long the questions are.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from statistics import mean, median
from typing import NamedTuple

import sqlalchemy as sa

from webapp.features.classes import assignments, classes, marks
from webapp.features.classes.assignments import Outline
from webapp.features.classes.classes import Member
from webapp.features.classes.locks import Gone
from webapp.features.classes.marks import Mark
from webapp.features.classes.reporting import marked_answers
from webapp.features.classes.reporting.marked_answers import MarkedAnswer, with_overrides
from webapp.features.classes.terms import Assignment, Task
from webapp.features.exams import adjustments
from webapp.features.exams.adjustments import Marking
from webapp.features.exams.part_results import Outcome
from webapp.features.exams.sittings import sittings
from webapp.platform.marks import total
from webapp.platform.storage.database import Database

BANDS = 10


class Standing(NamedTuple):
    member: Member
    task: Task
    running: bool
    out_of_time: bool
    """Whether the clock ended their test."""
    answers: list[MarkedAnswer]
    """Empty until homework is started, or a test is over."""
    mark: Mark
    original: Fraction
    """What the answers earned before any correction or penalty."""

    @property
    def earned(self) -> Fraction | None:
        return self.mark.earned


class QuestionResults(NamedTuple):
    """How one question or one part went. Each student who has it is counted once."""

    question: Outline
    marking: Marking
    answers: list[MarkedAnswer]
    letter: str = ""

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(answer.outcome for answer in self.answers)

    @property
    def facility(self) -> Fraction:
        """The share of its marks that the class earned, leaving aside adjustments and negative marks."""
        earned = total(each.original for each in _by_part(self.answers) if each.original.numerator > 0)
        return earned / sum(answer.marks for answer in self.answers)

    @property
    def parts(self) -> dict[str, "QuestionResults"]:
        """By letter, if there are several."""
        return {
            letter: self._replace(answers=[answer.parts[index] for answer in self.answers], letter=letter)
            for index, letter in enumerate(self.question.lettered)
        }


class SharedMistake(NamedTuple):
    """A mistake, and the answers that show it."""

    code: str
    did: str
    students: int
    questions: list[str]
    answers: list[MarkedAnswer]
    perhaps: list[MarkedAnswer]
    """The answers that it fits together with other mistakes. They are not counted."""


class AssignmentReport(NamedTuple):
    assignment: Assignment
    standings: list[Standing]
    outcomes: list[QuestionResults]

    @property
    def scores(self) -> list[Fraction]:
        return [standing.earned for standing in self.standings if standing.earned is not None]

    @property
    def averages(self) -> tuple[float, float]:
        """The mean and the median."""
        scores = self.scores
        return float(mean(scores)), float(median(scores))

    @property
    def bands(self) -> list[int]:
        """How many scored in each tenth of the marks. A negative score counts in the first."""
        full = self.assignment.marks
        counts = Counter(min(max(BANDS * score // full, 0), BANDS - 1) for score in self.scores)
        return [counts[band] for band in range(BANDS)]

    @property
    def answers(self) -> list[MarkedAnswer]:
        return [answer for outcome in self.outcomes for answer in outcome.answers]


def _by_part(answers: Iterable[MarkedAnswer]) -> list[MarkedAnswer]:
    return [part for answer in answers for part in answer.parts or [answer]]


def shared_mistakes(answers: Iterable[MarkedAnswer]) -> list[SharedMistake]:
    """The mistake that the most students made comes first, and those that are only possible last."""
    showing: dict[str, list[MarkedAnswer]] = {}
    for answer in _by_part(answers):
        for code in (*answer.mistakes, *answer.possible):
            showing.setdefault(code, []).append(answer)
    found = []
    for code, fitted in showing.items():
        made = [answer for answer in fitted if code in answer.mistakes]
        perhaps = [answer for answer in fitted if code not in answer.mistakes]
        did = made[0].mistakes[code] if made else perhaps[0].possible[code]
        ordered = sorted(made or perhaps, key=lambda answer: (answer.question.number, answer.letter))
        questions = list(dict.fromkeys(answer.name for answer in ordered))
        students = len({answer.member.id for answer in made})
        found.append(SharedMistake(code, did, students, questions, made, perhaps))
    return sorted(found, key=lambda each: (-each.students, -len(each.answers), -len(each.perhaps), each.code))


def unexplained(answers: Iterable[MarkedAnswer]) -> list[MarkedAnswer]:
    """One that earns all its marks by follow-through has its explanation in an earlier part."""
    return [
        answer
        for answer in _by_part(answers)
        if answer.typed
        and not (answer.correct or answer.mistakes or answer.possible)
        and answer.original < answer.marks
    ]


def report(database: Database, assignment: Assignment) -> AssignmentReport:
    """Removed students are left out."""
    its = sittings.c.occasion == assignment.occasion
    marks.score_ended(database, assignment)
    with database.snapshot() as connection:
        if assignments.find(connection, assignment.id) is None:
            raise Gone
        roll = [member for member in classes.roll(connection, assignment.class_id) if not member.removed]
        outline = assignments.outline(connection, assignment.id)
        adjusted = adjustments.of(connection, assignment.occasion)
        tasks = assignments.tasks_in(connection, assignment.id)
        running, out_of_time = (
            set(connection.scalars(sa.select(sittings.c.person_id).where(its, which)))
            for which in (sittings.c.earned.is_(None), sittings.c.ended_at >= sittings.c.deadline)
        )
        answers = marked_answers.by_person(connection, assignment, roll, outline)
        final = marks.of_tasks(connection, list(tasks.values()))
    standings = [
        Standing(
            member,
            tasks[member.person_id],
            member.person_id in running,
            member.person_id in out_of_time,
            with_overrides(answers[member.person_id], final[member.person_id]),
            final[member.person_id],
            total(answer.original for answer in answers[member.person_id]),
        )
        for member in roll
    ]
    sheets = [standing.answers for standing in standings if standing.answers]
    outcomes = [
        QuestionResults(question, adjusted[question.number], [sheet[index] for sheet in sheets])
        for index, question in enumerate(outline)
    ]
    return AssignmentReport(assignment, standings, outcomes)
