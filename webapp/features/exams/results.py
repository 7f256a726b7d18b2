"""A scored sitting as its result page lists it, read without unpacking any problem."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import Struct, json
from sqlalchemy import Connection

from webapp.engine.problem.problem import Problem
from webapp.features.exams import part_results
from webapp.features.exams.part_results import Outcome, PartResult
from webapp.features.exams.sittings import ITS_QUESTIONS, sitting_questions, sittings
from webapp.features.holds import held
from webapp.platform.marks import total
from webapp.platform.storage.packing import unpack


class Caption(Struct, frozen=True, array_like=True):
    """What a list says of a problem. It is stored as JSON: a new field needs a default."""

    template: str
    title: str
    topic: str
    marks: int
    type: str
    """Empty if it is in parts."""
    keys: tuple[str, ...]
    """One for each part."""
    digests: frozenset[str]

    @classmethod
    def of(cls, problem: Problem) -> "Caption":
        type_, keys = "" if problem.in_parts else problem.part.type, tuple(p.key for p in problem.parts)
        return cls(
            problem.template, problem.title, problem.topic, problem.marks, type_, keys, held.digests(problem)
        )

    def stored(self) -> str:
        return json.encode(self).decode()


class Result(NamedTuple):
    caption: Caption
    number: int
    typed: str
    visited: bool
    seconds: int
    correct: bool
    earned: Fraction
    message: str
    parts: Sequence[PartResult]

    @property
    def outcome(self) -> Outcome:
        return part_results.of_question(self.typed, self.correct, self.caption.marks, self.earned, self.parts)


class Summary(NamedTuple):
    right: int
    wrong: int
    unanswered: int
    marks: int
    earned: Fraction
    lost: Fraction
    """To negative marking."""
    partly: int
    """Questions in parts that earned some of their marks."""


_asked = sitting_questions.c
_RESULTS = (
    sa.select(sa.case((_asked.caption.is_(None), _asked.problem)), *(_asked[name] for name in Result._fields))
    .join_from(sitting_questions, sittings)
    .where(ITS_QUESTIONS, sittings.c.earned.is_not(None))
    .order_by(_asked.number)
)
_CAPTION = json.Decoder(Caption)


def of(connection: Connection, sitting_id: str) -> list[Result]:
    """Empty unless the sitting is scored."""
    return [
        Result(_CAPTION.decode(caption) if caption else Caption.of(unpack(problem)), *rest)
        for problem, caption, *rest in connection.execute(_RESULTS, {"sitting": sitting_id}).all()
    ]


def summary(results: Sequence[Result]) -> Summary:
    """An answer with all its marks counts as right, however it came by them."""
    outcomes = Counter([each.outcome for each in results])
    boxes = [part.earned for each in results for part in each.parts or (each,)]
    return Summary(
        outcomes["right"] + outcomes["follows"] + outcomes["given"],
        outcomes["wrong"],
        outcomes["blank"],
        sum([each.caption.marks for each in results]),
        total([each.earned for each in results]),
        -total([earned for earned in boxes if earned.numerator < 0]),
        outcomes["partly"],
    )


def by_topic(results: Iterable[Result]) -> dict[str, Summary]:
    """The weakest topic comes first."""
    topics: dict[str, list[Result]] = {}
    for each in results:
        topics.setdefault(each.caption.topic, []).append(each)
    summaries = ((topic, summary(asked)) for topic, asked in topics.items())
    return dict(sorted(summaries, key=lambda pair: float(pair[1].earned) / pair[1].marks))
