"""Judging a problem step by step, carrying the student's own values forward."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sympy import Expr, Rational

from webapp.bayes.enclosure import Incalculable, approximate
from webapp.questions import expressions, numerals
from webapp.questions.answers import read_number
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
        follows = carried is not None and _close(value, carried, step)
        shown = numerals.significant(right, 4)
        if _close(value, right, step):
            judged.append(Judged(step, typed, "right", "Right."))
        elif follows:
            cause = "your earlier slip" if slipped else "rounding the earlier values"
            judged.append(
                Judged(step, typed, "follows", f"Right method. Without {cause} it would be {shown}.")
            )
        elif carried is not None and not _close(carried, right, step):
            yours = numerals.significant(carried, 4)
            judged.append(
                Judged(
                    step, typed, "slip", f"Your earlier values give {yours} here; the true value is {shown}."
                )
            )
        else:
            judged.append(Judged(step, typed, "slip", f"There is a slip in this step: it should be {shown}."))
        own[step.name] = value
    return judged


def _carried(step: Step, own: dict[str, Expr]) -> Rational | None:
    try:
        return approximate(expressions.number(step.formula, own))
    except (Unreadable, Incalculable):  # An earlier slip may leave nothing to divide by.
        return None


def _close(typed: Rational, target: Rational, step: Step) -> bool:
    """Within a unit of the second significant digit, or of the second decimal place."""
    if step.whole or not target:
        return bool(typed == target)
    return bool(abs(typed - target) * 10 ** numerals.default_places(target) < 1)
