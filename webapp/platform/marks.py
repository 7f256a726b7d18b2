"""Marks are exact Fractions everywhere. This is how they are stored, and how they are written."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from sqlalchemy import Column, Dialect, Text, TypeDecorator

stored_marks = lru_cache(maxsize=1024)(Fraction)  # A report reads thousands of marks, of a few values.


class _ExactMarks(TypeDecorator[Fraction]):
    """Text such as "9/4": no unit that fits an integer column divides the cells of every table.

    The database can neither add nor order them.
    """

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Fraction | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Fraction | None:
        return None if value is None else stored_marks(value)


def earned_column(*, nullable: bool) -> Column[Fraction]:
    return Column("earned", _ExactMarks, nullable=nullable)


def total(marks: Iterable[Fraction]) -> Fraction:
    """Reduced once, where `sum` would reduce after every mark."""
    p, q = 0, 1
    for mark in marks:
        top, bottom = mark.as_integer_ratio()
        p, q = (p + top * (q // bottom), q) if q % bottom == 0 else (p * bottom + top * q, q * bottom)
    return Fraction(p, q)


def hundredths(marks: Fraction | int) -> int:
    """Rounded with halves away from zero."""
    p, q = marks.as_integer_ratio()
    size = (200 * abs(p) // q + 1) // 2
    return -size if p < 0 else size


def marks_text(marks: Fraction | int) -> str:
    """To at most two decimals, as in "2.25" or "−0.33": one form on every page and in every file."""
    return f"{hundredths(marks) / 100:.2f}".rstrip("0").removesuffix(".").replace("-", "−")
