"""What the result page says of each question."""

from collections.abc import Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import NamedTuple

from webapp.engine.problem.text import counted
from webapp.features.exams.results import Result
from webapp.features.exams.sittings_saving import Sheet
from webapp.platform.marks import marks_text

_FOLLOWED = " Follow-through marks are for a right method on your own earlier answers."


class Line(NamedTuple):
    number: int
    title: str
    """Empty until solutions show, since it is a hint."""
    solved: bool
    details: str
    tone: str
    verdict: str
    time: str
    time_share: int
    """Of the longest time, in percent."""
    advice: str
    in_parts: Result | None


def duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 0), 60)
    return f"{minutes} min {rest} s" if minutes and rest else f"{minutes} min" if minutes else f"{rest} s"


def percent_of(part: Fraction | int, whole: int) -> int:
    """The length of a bar."""
    return round(100 * max(part.numerator, 0) / (part.denominator * whole or 1))


def lines(
    sheet: Sheet, results: Sequence[Result], withheld: Set[int], by_hand: Mapping[int, Fraction], now: float
) -> Iterator[Line]:
    solutions, longest = sheet.sitting.shows_solutions(now), max(each.seconds for each in results)
    unsaved = sheet.sitting.place if sheet.draft_counted else None
    for each in results:
        solved = solutions and each.number not in withheld
        yield Line(
            each.number,
            each.caption.title if solutions else "",
            solved,
            _details(each, solved=solved, unsaved=each.number == unsaved),
            *(_verdict(each, by_hand=each.number in by_hand) if solved else ("", "")),
            duration(each.seconds) if each.visited else "Not visited",
            percent_of(each.seconds, longest),
            _advice(each) if solved else "",
            each if each.parts else None,
        )


def _details(result: Result, *, solved: bool, unsaved: bool) -> str:
    caption = result.caption
    if result.parts:
        return f"{counted(len(result.parts), 'part')} · {counted(caption.marks, 'mark')}"
    answer = f"You answered {result.typed}" if result.typed else "Not answered"
    said = f"{caption.type.upper()} · {answer}{' (entered but not saved)' * unsaved}"
    return (f"{said} · Key {caption.keys[0]}" if solved else said).replace(";", ", ")


def _verdict(result: Result, *, by_hand: bool) -> tuple[str, str]:
    earned, marks, gained = marks_text(result.earned), result.caption.marks, result.earned.numerator > 0
    missed = "bad" if result.typed else ""
    if by_hand:
        return "info", f"Set by hand, {earned} of {marks}"
    if result.parts:
        return "good" if result.earned == marks else "warning" if gained else missed, f"{earned} of {marks}"
    if result.correct or gained:
        return ("good", f"Right, +{earned}") if result.correct else ("info", f"Given, +{earned}")
    return missed, f"{'Wrong' if result.typed else 'Left'}, {earned}"


def _advice(result: Result) -> str:
    if not result.typed or result.outcome in ("right", "given"):
        return ""
    return result.message + _FOLLOWED * any(part.followed for part in result.parts)
