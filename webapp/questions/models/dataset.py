"""Training rows from CSV, however a spreadsheet or a person saved them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sympy import Rational

from webapp.questions import limits, numerals
from webapp.questions.faults import suggestion
from webapp.questions.text import CONTROL

MISSING = frozenset(("", "?", "na", "n/a", "#n/a", "nan", "null"))
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 30
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_TOTAL = re.compile(r"(grand |sub)?totals?:?")


class BadData(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Column(NamedTuple):
    name: str
    cells: Sequence[Any]
    """A name or a Rational for each row, and None where it is missing."""
    values: tuple[str, ...] | None
    """The values that a categorical column can take; None for a numeric one."""


@dataclass
class Dataset:
    features: Sequence[Column]
    label: Column

    @property
    def classes(self) -> tuple[str, ...]:
        return self.label.values or ()

    @cached_property
    def sizes(self) -> list[int]:
        counts = Counter(self.label.cells)
        return [counts[name] for name in self.classes]

    @cached_property
    def by_class(self) -> dict[str, list[Counter[Any]]]:
        """For each feature and class, how often each value occurs. Missing cells are left out."""
        tallies = {}
        for column in self.features:
            counters: dict[str, Counter[Any]] = {name: Counter() for name in self.classes}
            for (name, cell), count in Counter(zip(self.label.cells, column.cells, strict=True)).items():
                if cell is not None:
                    counters[name][cell] = count
            tallies[column.name] = list(counters.values())
        return tallies

    def rows(self) -> list[list[str]]:
        """The header and the rows, as text."""
        columns = [*self.features, self.label]
        written = [
            [
                "?" if cell is None else cell if column.values else numerals.exact_text(cell)
                for cell in column.cells
            ]
            for column in columns
        ]
        return [[column.name for column in columns], *map(list, zip(*written, strict=True))]

    def as_csv(self) -> str:
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerows(self.rows())
        return out.getvalue()


def same(name: str) -> str:
    """What two spellings of one name have in common."""
    folded = unicodedata.normalize("NFKC", _tidy(name)).casefold().replace("’", "'").replace("−", "-")
    folded = folded.removesuffix(".")
    return folded.replace(",", ".") if _NUMBER.fullmatch(folded) else folded


def _tidy(cell: str) -> str:
    return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())


def read_csv(
    text: str,
    label: str,
    numeric: Collection[str],
    declared: Mapping[str, Sequence[str]],
    spelt: Mapping[str, str],
) -> Dataset:
    """`declared` lists the values of some columns. `spelt` has the template's spelling of some columns'
    names, each with that of one of its values or with "".
    """
    text = unicodedata.normalize("NFC", text).rstrip("\x1a")
    if hidden := CONTROL.search(text):
        raise BadData(text.count("\n", 0, hidden.start()) + 1, "This is not CSV text. Save the sheet as CSV.")
    separator, header, rows = _split(text, label)
    spellings = {same(name): name for name in spelt}
    numbers, listed = set(map(same, numeric)), {same(name): values for name, values in declared.items()}
    columns = {}
    for index, title in enumerate(header):
        cells = [(line, row[index]) for line, row in rows]
        if not title:
            if index and any(cell for _, cell in cells):  # An unnamed first column holds row numbers.
                line = next(line for line, cell in cells if cell)
                raise BadData(
                    line,
                    f"This row has more cells than the header has names. Put a cell that holds '{separator}'"
                    " in quotes.",
                )
            continue
        name = spellings.get(same(title), title)
        if same(name) in numbers:
            columns[same(name)] = Column(name, _numbers(name, cells, separator), None)
        else:
            value = spelt.get(name, "")
            columns[same(name)] = _categories(name, cells, listed.get(same(name)), {same(value): value})
    target = columns.pop(same(label))
    if None in target.cells:
        line = rows[target.cells.index(None)][0]
        raise BadData(line, f"This row has no '{target.name}'. Give it a class, or delete the row.")
    return Dataset(list(columns.values()), target)


def _split(text: str, label: str) -> tuple[str, list[str], list[tuple[int, list[str]]]]:
    lines = io.StringIO(text, newline=None).readlines()
    start, separator = _find_header(lines, label)
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        table = [(start + reader.line_num, [_tidy(cell) for cell in row]) for row in reader]
    except csv.Error as error:
        raise BadData(start + reader.line_num, f"The quotes do not match up ({error}).") from None
    header = table[0][1]
    width = max(index for index, name in enumerate(header) if name) + 1
    names = [same(name) for name in header if name]
    if len(names) > limits.FEATURES or len(table) > limits.ROWS + 1:
        raise BadData(start + 1, f"The table is over {limits.FEATURES} columns or {limits.ROWS:,} rows.")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise BadData(start + 1, f"The column '{repeated[0]}' appears twice. Rename one.")
    rows = []
    for line, row in table[1:]:
        filled = [cell for cell in row if cell]
        is_rule = all(len(cell) > 2 and not cell.strip("-:=") for cell in filled)
        if is_rule or (same(filled[0]) == names[0] and list(map(same, filled)) == names):
            continue
        if len(row) < width:
            raise BadData(
                line,
                f"This row has {len(row)} of the {width} cells. Write ? for a missing value, and delete any"
                " note below the table.",
            )
        if _TOTAL.fullmatch(filled[0].lower()) and all(_NUMBER.fullmatch(cell) for cell in filled[1:]):
            raise BadData(line, "This looks like a row of totals, not an example. Delete it.")
        if any(row[width:]):
            raise BadData(
                line,
                f"This row has more cells than the header has names. Put a cell that holds '{separator}' in"
                " quotes.",
            )
        rows.append((line, row))
    if not rows:
        raise BadData(start + 1, "There are no rows below the header.")
    return separator, header[:width], rows


def _find_header(lines: Sequence[str], label: str) -> tuple[int, str]:
    """The header is the widest early line that names the label, which also tells us the separator."""
    candidates = []
    widest: list[str] = []
    filled = [(number, line) for number, line in enumerate(lines) if line.strip(" \n" + _SEPARATORS)]
    for number, line in filled[:_LINES_ABOVE_HEADER]:
        for separator in _SEPARATORS:
            row = next(csv.reader([line[:50_000]], delimiter=separator, skipinitialspace=True))
            cells = [cell for cell in map(_tidy, row) if cell]
            widest = cells if len(cells) > len(widest) else widest
            if len(cells) > 1 and same(label) in map(same, cells):
                candidates.append((-len(cells), number, separator))
    if not candidates:
        advice = (
            suggestion(label, widest)
            if len(widest) > 1
            else "Separate the columns with commas, semicolons or tabs."
        )
        raise BadData(1, f"No header names the label column '{label}'. {advice}")
    return min(candidates)[1:]


def _categories(
    name: str, cells: Sequence[tuple[int, str]], listed: Sequence[str] | None, spellings: Mapping[str, str]
) -> Column:
    counts = Counter(cell for _, cell in cells)
    chosen = {same(value): value for value in listed or ()}
    meaning: dict[str, str | None] = {}
    for cell, _ in counts.most_common():
        key = same(cell)
        if len(cell) > limits.NAME_CHARACTERS:
            raise BadData(
                _line_of(cell, cells), f"A cell of '{name}' is over {limits.NAME_CHARACTERS} characters."
            )
        if listed and cell in listed:  # Declared values may differ in letter case alone, as genotypes do.
            meaning[cell] = cell
        elif key in MISSING and key not in chosen:
            meaning[cell] = None
        elif listed and key not in chosen:
            raise BadData(
                _line_of(cell, cells),
                f"'{cell}' is not among the values of '{name}' under 'columns'. {suggestion(cell, listed)}",
            )
        else:
            meaning[cell] = chosen.setdefault(
                key, spellings.get(key, key if _NUMBER.fullmatch(key) and "e" not in key else cell)
            )
    column = [meaning[cell] for _, cell in cells]
    return Column(name, column, tuple(listed or dict.fromkeys(cell for cell in column if cell is not None)))


def _numbers(name: str, cells: Sequence[tuple[int, str]], separator: str) -> list[Rational | None]:
    written = {
        cell: unicodedata.normalize("NFKC", cell).lower().replace("−", "-")
        for cell in dict.fromkeys(cell for _, cell in cells)
        if same(cell) not in MISSING
    }
    for cell, number in written.items():
        if len(number) > 40 or not _NUMBER.fullmatch(number):
            raise BadData(
                _line_of(cell, cells),
                f"'{cell[:40]}' in the numeric column '{name}' is not a plain number. Remove any unit or"
                " thousands separator.",
            )
    # 1,234 and 1.234 are decimals only if something else in the column or the file says so.
    decimal_marks = {
        mark
        for number in written.values()
        if not _THOUSANDS.fullmatch(number)
        for mark in ".,"
        if mark in number
    }
    if separator != ";" and "," not in decimal_marks:
        decimal_marks.add(".")
    for cell, number in written.items():
        if _THOUSANDS.fullmatch(number) and {number[-4]} != decimal_marks:
            bare, pointed = number[:-4] + number[-3:], number.replace(",", ".")
            raise BadData(
                _line_of(cell, cells),
                f"'{cell}' in '{name}' could be {bare} or {pointed}. Write {bare} or {cell}0.",
            )
    values = {cell: numerals.parse(number.replace(",", ".")) for cell, number in written.items()}
    return [values.get(cell) for _, cell in cells]


def _line_of(cell: str, cells: Sequence[tuple[int, str]]) -> int:
    return next(line for line, other in cells if other == cell)
