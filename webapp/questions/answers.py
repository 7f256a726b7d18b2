"""Reading the number that a student typed."""

import re

from sympy import Expr

from webapp.bayes.enclosure import time_limit
from webapp.questions import expressions, limits
from webapp.questions.syntax import Unreadable

_WITH_COMMAS = re.compile(r"[\d.]*,[\d.,]*")
_GROUPED = re.compile(r"(?!0)(\d{1,3}(,\d{3})+|\d{1,2}(,\d\d)+,\d{3})(\.\d*)?")
_TIMES = re.compile(r"(?<=[\d)])\s*[xX]\s*(?=[\d(.])")


def read_number(typed: str, *, whole: bool) -> Expr:
    """The exact value of a typed answer. Raises Unreadable with a message for the student."""
    if not typed.strip():
        raise Unreadable("Type an answer first.")
    if len(typed) > limits.ANSWER_CHARACTERS:
        raise Unreadable(f"That answer is longer than {limits.ANSWER_CHARACTERS} characters.")
    text = _WITH_COMMAS.sub(lambda number: _without_commas(number[0], whole=whole), typed.replace("，", ","))
    try:
        with time_limit(limits.ANSWER_SECONDS):
            return expressions.number(_TIMES.sub("*", text.strip().lstrip("=≈")), {})
    except Unreadable as error:
        example = "a whole number, such as 14" if whole else "a decimal or a fraction, such as 0.25 or 1/4"
        raise Unreadable(f"That answer cannot be read: {error}. Type {example}.") from None


def _without_commas(number: str, *, whole: bool) -> str:
    grouped = _GROUPED.fullmatch(number)
    bare, pointed = number.replace(",", ""), number.replace(",", ".")
    if whole and grouped:
        return bare
    if pointed.count(".") > 1 or pointed.endswith("."):
        raise Unreadable(f"The commas in {number} are not clear. Type it without them.")
    if whole or grouped:
        raise Unreadable(f"The comma in {number} could mean {pointed} or {bare}. Type the one you mean.")
    return pointed
