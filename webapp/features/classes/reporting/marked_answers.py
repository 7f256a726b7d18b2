"""Every answer of a class as it was marked, read without unpacking a problem."""

import json
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from webapp.features.classes.assignments import Outline
from webapp.features.classes.classes import Member
from webapp.features.classes.marks import Mark
from webapp.features.classes.student_work.homework import homework
from webapp.features.classes.student_work.homework_tries import Try
from webapp.features.classes.terms import Assignment
from webapp.features.exams import part_results
from webapp.features.exams.part_results import Mistakes, Outcome, PartResult
from webapp.features.exams.sittings import sitting_questions, sittings
from webapp.platform.marks import total


class Tried(NamedTuple):
    """One of the answers that a student gave in turn, with its own mistakes."""

    typed: str
    mistakes: Mistakes
    possible: Mistakes


class MarkedAnswer(NamedTuple):
    member: Member
    question: Outline
    typed: str
    correct: bool
    """As it was first marked."""
    earned: Fraction
    original: Fraction
    """What it earned before any adjustment."""
    mistakes: Mistakes
    possible: Mistakes
    """Those that fit a typed number together with others."""
    marks: int
    parts: Sequence["MarkedAnswer"] = ()
    letter: str = ""
    """Its own, if it is one of those."""
    followed: Fraction = Fraction(0)
    """The marks that came by follow-through."""
    overridden: bool = False
    """Whether `earned` was set by hand."""
    stored_tries: str | None = None
    """JSON, where homework took more than one. Few pages need it, so it is read only by `tried`."""

    @property
    def tried(self) -> list[Tried]:
        """Empty for a single try. Those that an earlier release stored do not say which showed what."""
        found: dict[str, Tried] = {}
        for each in (Try(*row) for row in json.loads(self.stored_tries or "[]")):
            if each.findings or not each.standing:
                part = ascii_lowercase.index(self.letter) if self.letter else 0
                tried = Tried(*each.findings[part]) if each.findings else Tried(each.typed, {}, {})
                found[tried.typed] = found.pop(tried.typed, tried)  # The answer that stands comes last.
        return [each for each in found.values() if each.typed]

    @property
    def unplaced(self) -> Tried:
        """The mistakes that none of `tried` accounts for."""
        placed = {code for each in self.tried for code in (*each.mistakes, *each.possible)}
        rest = (
            {code: did for code, did in its.items() if code not in placed}
            for its in (self.mistakes, self.possible)
        )
        return Tried("", *rest)

    @property
    def outcome(self) -> Outcome:
        """A mark that is set by hand makes an answer no more right than it was."""
        earned = self.original if self.overridden else self.earned
        return part_results.outcome(self.typed, self.correct, self.marks, earned, self.original)

    @property
    def name(self) -> str:
        return f"{self.question.number}({self.letter})" if self.letter else str(self.question.number)


def with_overrides(answers: list[MarkedAnswer], mark: Mark) -> list[MarkedAnswer]:
    for number, earned in mark.overrides.items():
        if 1 <= number <= len(answers):
            answers[number - 1] = answers[number - 1]._replace(earned=earned, overridden=True)
    return answers


def by_person(
    connection: Connection, assignment: Assignment, roll: Sequence[Member], outline: Sequence[Outline]
) -> dict[str, list[MarkedAnswer]]:
    """By person, in the order of the questions."""
    if assignment.timed:
        marked = sitting_questions.c
        query = sa.select(sittings.c.person_id, sa.null(), sa.null()).join(sitting_questions)
        query = query.where(sittings.c.occasion == assignment.occasion, sittings.c.earned.is_not(None))
    else:
        marked = homework.c
        several = sa.case((sa.func.json_array_length(marked.tries) > 1, sa.cast(marked.tries, sa.Text)))
        query = sa.select(marked.person_id, marked.possible, several).where(
            marked.assignment_id == assignment.id
        )
    columns = marked.number, marked.typed, marked.correct, marked.earned, sa.cast(marked.mistakes, sa.Text)
    policy = assignment.policy

    @cache  # Thousands of answers share a few sets of mistakes.
    def mistakes(type_: str, stored: str) -> tuple[Mistakes, Mistakes]:
        fitting: Mistakes = json.loads(stored)
        return part_results.made_and_possible(type_, fitting) if assignment.timed else (fitting, {})

    members = {member.person_id: member for member in roll}
    answers: dict[str, list[MarkedAnswer]] = {person: [] for person in members}
    for person, rivals, tries, number, typed, correct, earned, stored, parts in connection.execute(
        query.add_columns(*columns, marked.parts).order_by(marked.number)
    ).all():
        if member := members.get(person):
            asked = outline[number - 1]
            original = earned
            if not correct and earned.numerator > 0:  # Unless it is in parts, that takes an adjustment.
                original = -policy.penalty(asked.type) * asked.marks if typed else Fraction(0)
            made, possible = ({}, {}) if parts else mistakes(asked.type, stored)
            answer = MarkedAnswer(
                member,
                asked,
                typed,
                correct,
                earned,
                original,
                made,
                rivals or possible,
                asked.marks,
                stored_tries=tries,
            )
            answers[person].append(_in_parts(answer, parts) if parts else answer)
    return answers


def _in_parts(whole: MarkedAnswer, parts: Sequence[PartResult]) -> MarkedAnswer:
    shared = [name for name in PartResult._fields if name in MarkedAnswer._fields]
    return whole._replace(
        original=part_results.original_marks(parts),
        followed=total(part.followed for part in parts),
        parts=[whole._replace(**{name: getattr(part, name) for name in shared}) for part in parts],
    )
