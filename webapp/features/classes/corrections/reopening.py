"""Letting students go on with work that has closed."""

import math
import time
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from webapp.engine.problem.text import listing
from webapp.features.classes import assignments, classes, correction_log, marks
from webapp.features.classes.changes import assignment_changes, consequences
from webapp.features.classes.classes import Member
from webapp.features.classes.correction_log import WHOLE, Signature
from webapp.features.classes.corrections import fresh_work, own_terms, set_aside
from webapp.features.classes.locks import lock_assignment
from webapp.features.classes.student_work import class_tests, homework_unfinished
from webapp.features.classes.terms import Assignment, Task
from webapp.features.exams.sittings import Sitting


class NoTimeLeft(Exception):
    """The message names the student."""


class Closed(NamedTuple):
    """A student whose work can be reopened."""

    member: Member
    task: Task
    sitting: Sitting | None
    shown: list[int]
    """The homework questions that are closed only because the student has opened their solutions."""
    unfinished: list[int]
    """Those that only the time has closed."""

    @property
    def seconds_left(self) -> float:
        """How much of the test's length they have not used."""
        used = (
            (self.sitting.ended_at or self.sitting.deadline) - self.sitting.started_at if self.sitting else 0
        )
        return max(60 * self.task.minutes - used, 0)

    @property
    def cut_short(self) -> bool:
        """Whether the work closed sooner than today's terms allow."""
        if self.sitting is None:
            return bool(self.shown) and time.time() < self.task.closes_at
        ran_out = (self.sitting.ended_at or self.sitting.deadline) >= self.sitting.deadline
        return ran_out and self.sitting.deadline < self.task.deadline(self.sitting.started_at) - 1


def closed(connection: Connection, assignment: Assignment) -> list[Closed]:
    """By name. Homework with every question right or out of attempts has nothing to reopen."""
    tasks = assignments.tasks_in(connection, assignment.id, present=True)
    sat = class_tests.by_person(connection, assignment)
    answering = consequences.prospects(connection, assignment, time.time()).answering
    unfinished = homework_unfinished.unfinished(connection, assignment)
    given_up = homework_unfinished.given_up(connection, assignment)
    concerned = [task for person, task in tasks.items() if task.corrected and given_up.get(person)]
    for person, mark in marks.of_tasks(connection, concerned).items():
        # Dealing it again would take away a mark that was set by hand.
        given_up[person] = [number for number in given_up[person] if number not in mark.overrides]
    return [
        Closed(member, tasks[person], sat.get(person), given_up.get(person, []), unfinished.get(person, []))
        for member in classes.roll(connection, assignment.class_id)
        if (person := member.person_id) in tasks
        if given_up.get(person) or (person not in answering and unfinished.get(person) != [])
    ]


def reopen(
    connection: Connection,
    assignment: Assignment,
    chosen: Collection[str],
    minutes: int,
    signature: Signature,
) -> int:
    """Gives how many of these members it reopened for. With 0 minutes, a test gets back its unused time."""
    assignment = lock_assignment(connection, assignment)
    resumes_at, reopened = max(time.time(), assignment.rules.opens_at), 0
    for each in closed(connection, assignment):
        if each.member.id not in chosen:
            continue
        seconds = 60 * minutes or (each.seconds_left if assignment.timed else 0)
        if seconds < 1:
            raise NoTimeLeft(f"{each.member.name} has no time left, so say how long to reopen it for.")
        seconds = min(seconds, 60 * each.task.minutes) if each.sitting else seconds
        _reopen(
            connection,
            each,
            resumes_at + seconds,
            f"Reopened for {own_terms.span(math.ceil(seconds / 60))}",
            signature,
        )
        reopened += 1
    assignment_changes.follow(connection, assignment)
    return reopened


def _reopen(connection: Connection, work: Closed, until: float, what: str, signature: Signature) -> None:
    """The work is first copied as it stands, for an undo to bring back."""
    task = work.task
    # Questions that they could answer anyway owe nothing to it, so an undo leaves those alone.
    unfinished = work.unfinished if time.time() >= task.closes_at else []
    going_on = [WHOLE] if task.assignment.timed else unfinished
    before = own_terms.logged(connection, task)
    for place in work.shown:
        set_aside.keep_copy(connection, task, place, correction_log.giver_at(before, place))
    if work.shown:
        what += f", with a fresh question {listing([str(number) for number in sorted(work.shown)])}"
    entry = correction_log.record(
        connection,
        task.assignment,
        task.member_id,
        "reopen",
        what,
        signature,
        until=until,
        extra=task.extra,
        fresh=work.shown,
        continued=set_aside.before_going_on(connection, task, going_on, before),
    )
    own_terms.follow_log(connection, task)
    if work.sitting:
        stopped_at = work.sitting.ended_at or work.sitting.deadline
        class_tests.reopen(connection, task, work.sitting, until, stopped_at=stopped_at)
    elif work.shown:
        fresh_work.deal_again(connection, task, work.shown, entry)
