"""An assignment's terms, for the class and for one student, and the moments that follow from them."""

from typing import Literal, NamedTuple

from webapp.engine.marking.grading import Policy
from webapp.engine.problem.problem import QuestionType
from webapp.features.exams.sittings import GRACE_SECONDS

Kind = Literal["homework", "test"]
_OCCASION = "assignment-"
SET_ASIDE = "/"
"""In the occasion of a sitting that a correction has replaced, it follows that of the assignment."""


class NotOpen(Exception):
    """The assignment cannot be started now."""


class Rules(NamedTuple):
    title: str
    kind: Kind
    opens_at: float
    due_at: float
    minutes: int = 30
    """The length of a test."""
    tries: int = 1
    """The attempts allowed at each homework question but an MCQ."""
    negative_marking: bool = False
    solutions: Literal["finished", "due", "held"] = "due"
    """When they show. Whatever this says, nobody sees one while they can still answer."""
    mcq_tries: int = 1
    """Each one is a quarter of the marks for guessing."""
    late_minutes: int = 0
    """For how long after a student's due time their work is still taken."""
    late_percent: int = 0
    """What late work loses of the marks that it earns."""
    late_daily: bool = False
    """Whether it loses that for each day, or part of a day."""

    def tries_at(self, type_: QuestionType) -> int:
        return self.mcq_tries if type_ == "mcq" else self.tries


class Assignment(NamedTuple):
    id: str
    class_id: str
    questions: int
    marks: int
    longest_extra: int
    """The most that the due time is put off for any student who is still in the class, in minutes."""
    reopened_until: float
    """The latest moment until which it has been reopened for any of them."""
    rules: Rules

    @property
    def occasion(self) -> str:
        return occasion_of(self.id)

    @property
    def timed(self) -> bool:
        return self.rules.kind == "test"

    @property
    def policy(self) -> Policy:
        """How its questions are marked, unless one is adjusted. Homework has no negative marks."""
        return Policy(self.timed and self.rules.negative_marking)

    @property
    def closes_at(self) -> float:
        """When the student with the most time can no longer answer."""
        last = self.rules.due_at + 60 * (self.longest_extra + self.rules.late_minutes)
        return max(last, self.reopened_until) + (GRACE_SECONDS if self.timed else 0)

    @property
    def held_until(self) -> float | None:
        """When every student can see the solutions. None until the instructor releases them."""
        return None if self.rules.solutions == "held" else self.closes_at

    def hold_ends_at(self, *, archived: bool) -> float | None:
        """An archived class will never release its solutions, so others do not wait for that."""
        return self.closes_at if archived else self.held_until

    @property
    def solutions_at(self) -> float | None:
        """When a student who has finished can see them."""
        return self.rules.opens_at if self.rules.solutions == "finished" else self.held_until

    def solutions_show(self, now: float) -> bool:
        return self.solutions_at is not None and self.solutions_at <= now


class Task(NamedTuple):
    """An assignment as one student has it."""

    assignment: Assignment
    person: str
    member_id: str
    corrected: bool
    """Whether the log has any correction of it for this student alone."""
    extra: int
    """Minutes added both to the due time and to the length of a test."""
    postponed: int
    """Minutes added to the due time alone."""
    reopened_until: float
    waived: bool
    """Whether they are spared the late penalty."""
    archived_at: float | None = None
    """That of its class."""

    @property
    def late_from(self) -> float:
        return self.assignment.rules.due_at + 60 * (self.extra + self.postponed)

    @property
    def due_at(self) -> float:
        return max(self.late_from, self.reopened_until)

    @property
    def closes_at(self) -> float:
        """When even late work is no longer taken."""
        last = max(self.late_from + 60 * self.assignment.rules.late_minutes, self.reopened_until)
        return min(last, self.archived_at or last)

    def late_percent_at(self, moment: float) -> int:
        """What work that is done then loses, unless it was reopened for them at the time."""
        rules = self.assignment.rules
        if self.waived or moment < self.late_from:
            return 0
        days = int((moment - self.late_from) // 86_400) + 1
        return min(rules.late_percent * (days if rules.late_daily else 1), 100)

    @property
    def minutes(self) -> int:
        return self.assignment.rules.minutes + self.extra

    def is_open(self, now: float) -> bool:
        return self.assignment.rules.opens_at <= now < self.closes_at

    def deadline(self, started_at: float) -> float:
        return min(started_at + 60 * self.minutes, self.closes_at)


def occasion_of(assignment_id: str) -> str:
    return _OCCASION + assignment_id


def assignment_id_of(occasion: str) -> str:
    return occasion.removeprefix(_OCCASION).partition(SET_ASIDE)[0]
