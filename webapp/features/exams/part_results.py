"""How each part of a marked question went. It is stored, so that lists and reports need mark nothing."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from sqlalchemy import JSON, Column, Dialect, TypeDecorator

from webapp.engine.marking.grading import Verdict
from webapp.engine.problem.problem import Problem, QuestionType
from webapp.platform.marks import stored_marks
from webapp.platform.web.parts_form import filled_parts

Outcome = Literal["right", "follows", "given", "partly", "wrong", "blank"]
Mistakes = dict[str, str]
"""The code of each, with its "did" words."""
_NONE = Fraction(0)


class PartResult(NamedTuple):
    earned: Fraction
    original: Fraction
    """Before any adjustment."""
    followed: Fraction
    """The marks that came by follow-through."""
    letter: str
    type: QuestionType
    marks: int
    typed: str
    correct: bool
    mistakes: Mistakes
    possible: Mistakes
    tries: int | None = None
    """In homework, the fewest attempts used at a box that has yet to earn its marks."""

    @property
    def outcome(self) -> Outcome:
        return outcome(self.typed, self.correct, self.marks, self.earned, self.original)


class _PartResults(TypeDecorator[Sequence[PartResult]]):
    """Null for a question that is not in parts."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Sequence[PartResult] | None, dialect: Dialect) -> Any:
        return [[*map(str, part[:3]), *part[3:]] for part in value] if value else None

    def process_result_value(self, value: Any, dialect: Dialect) -> Sequence[PartResult]:
        return [PartResult._make((*map(stored_marks, row[:3]), *row[3:])) for row in value] if value else ()


def parts_column() -> Column[Sequence[PartResult]]:
    return Column("parts", _PartResults)


def outcome(typed: str, correct: bool, marks: int, earned: Fraction, original: Fraction) -> Outcome:
    """Of a part, or of a whole question."""
    if correct:
        return "right"
    if earned == marks:
        return "follows" if original == marks else "given"
    return "partly" if earned.numerator > 0 else "wrong" if typed else "blank"


def of_question(
    typed: str, correct: bool, marks: int, earned: Fraction, parts: Sequence[PartResult]
) -> Outcome:
    return outcome(typed, correct, marks, earned, original_marks(parts) if parts else _NONE)


def original_marks(parts: Iterable[PartResult]) -> Fraction:
    return Fraction(sum(part.original for part in parts))


def made_and_possible(type_: str, fitting: Mistakes) -> tuple[Mistakes, Mistakes]:
    """An option's mistakes were all made. Several that fit one typed number are only rivals."""
    return ({}, fitting) if type_ == "nat" and len(fitting) > 1 else (fitting, {})


def noting(
    type_: str, verdicts: Iterable[Verdict], made: Mistakes, possible: Mistakes
) -> tuple[Mistakes, Mistakes]:
    """The mistakes made and the possible ones, with those of these verdicts added."""
    for verdict in verdicts:
        sure, rivals = made_and_possible(type_, {slip.code: slip.did for slip in verdict.slips})
        made, possible = made | sure, possible | rivals
    return made, {code: did for code, did in possible.items() if code not in made}


def of(problem: Problem, verdict: Verdict, earlier: Sequence[PartResult] = ()) -> list[PartResult]:
    """Before any adjustment, and empty unless it is in parts. The `earlier` attempts' mistakes are kept."""
    results = []
    for index, filled in enumerate(filled_parts(problem, verdict.response, verdict) * problem.in_parts):
        part, boxes = filled.part, [box.verdict for box in filled.boxes if box.verdict]
        known = (earlier[index].mistakes, earlier[index].possible) if earlier else ({}, {})
        typed = [box.typed for box in filled.boxes]
        results.append(
            PartResult(
                filled.earned,
                filled.earned,
                Fraction(sum(box.earned for box in boxes if box.follows)),
                filled.letter,
                part.type,
                part.marks,
                ";".join(each or "blank" for each in typed) if any(typed) else "",
                all(box.correct for box in boxes),
                *noting(part.type, boxes, *known),
            )
        )
    return results


def adjusted(problem: Problem, results: Sequence[PartResult], verdict: Verdict) -> list[PartResult]:
    """With what each part earns under this verdict."""
    filled = filled_parts(problem, verdict.response, verdict)
    return [result._replace(earned=part.earned) for result, part in zip(results, filled, strict=False)]
