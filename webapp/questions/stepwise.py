"""Judging a problem step by step, carrying the student's own values forward."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sympy import Expr, Rational

from webapp.bayes.enclosure import Incalculable, approximate
from webapp.questions import expressions, numerals
from webapp.questions.answers import read_number
from webapp.questions.grading import accepts
from webapp.questions.problem import Problem, Step
from webapp.questions.syntax import Unreadable


class Judged(NamedTuple):
    step: Step
    typed: str
    outcome: Literal["right", "follows", "slip", "invalid"]
    """"follows" is the right method applied to the student's own earlier, wrong, values."""
    message: str


def judge(problem: Problem, entries: Sequence[str]) -> list[Judged]:
    """A judgement for each entry, ending at the first that cannot be read."""
    true: dict[str, Expr] = {}
    own: dict[str, Expr] = {}
    judged = []
    for step, typed in zip(problem.steps, entries, strict=False):
        right = true[step.name] = approximate(expressions.number(step.formula, true))
        try:
            value = approximate(read_number(typed, whole=step.whole))
        except (Unreadable, Incalculable) as error:
            judged.append(Judged(step, typed, "invalid", str(error)))
            break
        carried = _carried(step, own)
        slipped = any(earlier.outcome == "slip" for earlier in judged)
        drifted = carried is not None and carried != right
        follows = carried is not None and drifted and _close(value, carried, step)
        shown = _shown(right)
        if _is_right(problem, step, value, right):
            judged.append(Judged(step, typed, "right", "Right."))
        elif follows:
            cause = "your earlier slip" if slipped else "rounding the earlier values"
            judged.append(
                Judged(step, typed, "follows", f"Right method. Without {cause} it would be {shown}.")
            )
        elif carried is not None and not _close(carried, right, step):
            yours = _shown(carried)
            judged.append(
                Judged(
                    step, typed, "slip", f"Your earlier values give {yours} here; the true value is {shown}."
                )
            )
        elif _close(value, right, step):
            judged.append(Judged(step, typed, "slip", f"Close, but the answer needs more digits: {shown}."))
        else:
            judged.append(Judged(step, typed, "slip", f"There is a slip in this step: it should be {shown}."))
        own[step.name] = value
    return judged


def _carried(step: Step, own: dict[str, Expr]) -> Rational | None:
    try:
        return approximate(expressions.number(step.formula, own))
    except (Unreadable, Incalculable):  # An earlier slip may leave nothing to divide by.
        return None


def _is_right(problem: Problem, step: Step, typed: Rational, right: Rational) -> bool:
    """The step that gives the answer is marked as the answer is, so that the two verdicts agree."""
    if step is problem.steps[-1] and problem.range and accepts(problem.range, right):
        return accepts(problem.range, typed)
    return _close(typed, right, step)


def _close(typed: Rational, target: Rational, step: Step) -> bool:
    """Within 1% and 0.01, or properly rounded to three significant digits or more; below 1, to two."""
    if step.whole or not target:
        return bool(typed == target)
    gap, size = abs(typed - target), numerals.magnitude(target)
    units = (Rational(10) ** (size + 1 - figures) for figures in range(2 if size < 0 else 3, 8))
    return bool(gap * 100 <= min(abs(target), 1)) or any(
        gap * 2 <= unit and not typed % unit for unit in units
    )


def _shown(value: Rational) -> str:
    return numerals.significant(value, 4 + max(numerals.magnitude(value), 0))
