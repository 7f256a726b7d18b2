"""The `table` model: estimate from training rows, which are given as CSV or drawn."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PrivateAttr, ValidationInfo, model_validator
from sympy import Rational

from webapp.bayes import normal
from webapp.bayes.classifier import Classifier
from webapp.bayes.mistakes import Mistake, mistake
from webapp.bayes.normal import Bell
from webapp.bayes.training import Reading, Source, Tally, Training
from webapp.questions import limits, numerals
from webapp.questions.cases import Factor, X
from webapp.questions.draw import Draw
from webapp.questions.faults import Fault, suggestion
from webapp.questions.fields import RANDOM, Name, Number, Random, Span, Words, as_list, is_random
from webapp.questions.models.bells import MU, SIGMA_SQUARED, variance_convention
from webapp.questions.models.dataset import MISSING, BadData, Column, Dataset, read_csv, same
from webapp.questions.models.gaussian import Variance, check_bell
from webapp.questions.models.trained import CountedCase, CountingSpec
from webapp.questions.notation import as_prose
from webapp.questions.problem import Block, Paragraph, Table
from webapp.questions.spec import CaseType
from webapp.questions.syntax import Unreadable, parse
from webapp.questions.tex import word
from webapp.questions.text import Text, listing, math, named

MISSING_COUNTED = mistake(
    "missing-counted",
    "counted rows with a missing value in the denominator",
    "Divide by the rows of the class in which that feature is known.",
)
_MOST_SHOWN = 30
"""A longer table is shown as counts."""

Sighting = tuple[Column, Any]


class TableSpec(CountingSpec):
    """The probabilities are estimated from training rows."""

    model_name = "table"

    data: str
    """CSV text, the name of a CSV file beside the template, or `random`."""
    label: Name
    """The column that holds the class."""
    observed: dict[Name, Words] | Random | None = None
    """`{column: value or random}`, or `random`. Columns left out are unknown."""
    numeric: Annotated[list[Name], BeforeValidator(as_list)] = Field([])
    """Columns that are normally distributed within each class."""
    variance: Variance = "sample"
    """Whether variances divide by n − 1 (`sample`) or by n (`population`)."""
    columns: dict[Name, list[Name] | Span] = Field({}, max_length=limits.FEATURES)
    """Each column's possible values, or its range if it is numeric. Needed to draw rows; with CSV it
    declares values that no row has.
    """
    rows: Number = "10"
    """How many rows to draw."""
    missing: Number = "0"
    """How many drawn cells to leave missing."""

    _csv: str = PrivateAttr("")

    @model_validator(mode="after")
    def _fetch(self, info: ValidationInfo) -> Self:
        self._csv = (info.context or {})["read_file"](self.data) if self._from_file else self.data
        return self

    @property
    def _from_file(self) -> bool:
        return "\n" not in self.data.strip() and not is_random(self.data)

    @cached_property
    def case_type(self) -> CaseType:
        return TableCase

    @property
    def own_topic(self) -> str:
        numeric = self.numeric or any(isinstance(values, Span) for values in self.columns.values())
        return "gaussian" if numeric else "smoothing" if self.smooths else "tables"

    @cached_property
    def _given(self) -> "Fitted | Fault":
        """The CSV is read and fitted once, however many variants are drawn from it."""
        declared = {name: values for name, values in self.columns.items() if isinstance(values, list)}
        observed = self.observed if isinstance(self.observed, dict) else {}
        spelt = [self.label, *self.numeric, *self.columns, *observed, *observed.values(), self.of or ""]
        try:
            data = read_csv(self._csv, self.label, self.numeric, declared, spelt)
        except BadData as error:
            if self._from_file:
                return Fault(("data",), f"{self.data}, line {error.line}: {error}")
            return Fault(("data", "|"), str(error), error.line - 1)
        names = [column.name for column in data.features]
        for key, name in [("numeric", name) for name in self.numeric] + [
            ("columns", name) for name in self.columns
        ]:
            if same(name) not in map(same, names + [self.label] * (key == "columns")):
                return Fault((key, name), f"'{name}' is not a feature column. {suggestion(name, names)}")
        return Fitted(data, self.variance)

    def draw(self, draw: Draw) -> "TableCase":
        fitted = Fitted(self._draw_rows(draw), self.variance) if is_random(self.data) else self._given
        if isinstance(fitted, Fault):
            raise Fault(fitted.path, fitted.message, fitted.lines_below)
        data = fitted.data
        classes = self.check_classes(draw, "label", data.classes)
        seen = self._observe(draw, data) if draw.observes or self.observed else []
        draw.stop_on_faults()
        columns = [fitted.sources(column, value) for column, value in seen]
        sources = [[column[c] for column in columns] for c in range(len(classes))]
        return TableCase(draw, fitted, seen, self.training(draw, classes, data.sizes, sources))

    def _draw_rows(self, draw: Draw) -> Dataset:
        classes = self.columns.get(self.label)
        if not isinstance(classes, list) or len(self.columns) < 2:
            example = f"columns: {{colour: [red, green], {self.label}: [yes, no]}}"
            raise Fault(
                ("data",),
                f"To draw rows, list the values of the label and of each feature, as in '{example}'.",
            )
        self.check_classes(draw, "columns", classes)
        count = draw.whole(("rows",), self.rows, 2 * len(classes), limits.DRAWN_ROWS)
        labels = draw.dice.shuffled(_covering(draw, classes * 2, count))
        cells: dict[str, list[Any]] = {}
        for name, values in self.columns.items():
            if isinstance(values, Span):
                cells[name] = [draw.span(("columns", name), values) for _ in labels]
            elif not 0 < len(set(values)) == len(values) <= count:
                raise Fault(
                    ("columns", name), f"List different values for '{name}', and no more than there are rows."
                )
            elif name != self.label:
                cells[name] = draw.dice.shuffled(_covering(draw, values, count))
        for _ in range(draw.whole(("missing",), self.missing, 0, count)):
            draw.dice.pick(list(cells.values()))[draw.dice.below(count)] = None
        draw.stop_on_faults()
        kinds = {
            name: tuple(values) if isinstance(values, list) else None for name, values in self.columns.items()
        }
        return Dataset(
            [Column(name, cells[name], kinds[name]) for name in cells],
            Column(self.label, labels, tuple(classes)),
        )

    def _observe(self, draw: Draw, data: Dataset) -> list[Sighting]:
        names = [column.name for column in data.features]
        states = dict.fromkeys(names, RANDOM) if self.observed == RANDOM else self.observed
        if not isinstance(states, dict) or not states:
            raise Fault(
                ("ask",), f"Say what is observed, as in 'observed: {{{names[0]}: …}}', or 'observed: random'."
            )
        seen = []
        for name, state in states.items():
            path = ("observed", name)
            column = data.features[draw.choice(path, name, names, "a feature column")]
            if draw.faults or (same(state) in MISSING and state not in (column.values or ())):
                continue
            if is_random(state):
                known = column.values or [cell for cell in column.cells if cell is not None]
                if known:
                    seen.append((column, draw.dice.pick(known)))
            elif column.values is None:
                seen.append((column, draw.number(path, state)))
            elif not column.values:
                draw.complain(path, f"No row has a value for '{column.name}'.")
            else:
                what = f"a value of '{column.name}' ({_unseen_advice(state)})"
                seen.append((column, column.values[draw.choice(path, state, column.values, what)]))
        if not seen and not draw.faults:
            raise Fault(("observed",), "Nothing is observed. Give at least one column a value.")
        return seen


def _unseen_advice(state: str) -> str:
    try:
        is_number = parse(state).kind in ("number", "negate")
    except Unreadable:
        is_number = False
    return (
        "list a column of measurements under 'numeric'"
        if is_number
        else "declare a value that no row has under 'columns'"
    )


def _covering(draw: Draw, values: Sequence[str], count: int) -> list[str]:
    """Random values among which each occurs, so that the rows show what a column can hold."""
    return [*values, *(draw.dice.pick(values) for _ in range(count - len(values)))]


class Fitted:
    """A dataset with the normal distributions of its numeric columns."""

    def __init__(self, data: Dataset, variance: str) -> None:
        self.data, self._sample = data, variance == "sample"
        self._bells: dict[str, list[Bell]] = {}

    def bells(self, column: Column) -> list[Bell]:
        if column.name not in self._bells:
            samples = [list(counts.elements()) or [Rational(0)] for counts in self.data.by_class[column.name]]
            self._bells[column.name] = normal.fit(samples, sample_variance=self._sample)
        for name, bell in zip(self.data.classes, self._bells[column.name], strict=True):
            check_bell(("data",), column.name, name, bell)
        return self._bells[column.name]

    def sources(self, column: Column, value: Any) -> Sequence[Source]:
        if column.values is None:
            return [Reading(value, bell) for bell in self.bells(column)]
        return [
            Tally(counts[value], counts.total(), len(column.values))
            for counts in self.data.by_class[column.name]
        ]


def _written(value: Any) -> str:
    return value if isinstance(value, str) else numerals.exact_text(value)


class TableCase(CountedCase):
    spec: TableSpec

    def __init__(self, draw: Draw, fitted: Fitted, seen: Sequence[Sighting], training: Training) -> None:
        factors = [
            Factor(
                column.name,
                f"{word(column.name)} = {word(value) if column.values else _written(value)}",
                not column.values,
            )
            for column, value in seen
        ]
        super().__init__(draw, fitted.data.classes, factors, training)
        self.fitted, self.data, self.seen = fitted, fitted.data, seen

    def variations(self) -> Iterator[tuple[Mistake, Classifier]]:
        yield from super().variations()
        training = self.training
        padded = [
            [source._replace(total=size) if isinstance(source, Tally) else source for source in row]
            for row, size in zip(training.sources, training.sizes, strict=True)
        ]
        if padded != training.sources:
            yield MISSING_COUNTED, training.with_sources(padded).classifier()

    def fitted_bells(self) -> dict[str, Sequence[Bell]]:
        if len(self.data.label.cells) > _MOST_SHOWN:  # The statement gives these, so there is nothing to ask.
            return {}
        return {
            column.name: self.fitted.bells(column) for column in self.data.features if column.values is None
        }

    def givens(self) -> list[Block]:
        data, count = self.data, len(self.data.label.cells)
        opening = f"A Naive Bayes classifier learns to predict {named(data.label.name)} from"
        if count <= _MOST_SHOWN:
            header, *rows = data.rows()
            blocks: list[Block] = [
                Paragraph(f"{opening} these {count} rows."),
                Table(tuple(header), tuple(map(tuple, rows)), False),
            ]
        else:
            blocks = [Paragraph(f"{opening} {count:,} rows, which are summed up here."), self._summary()]
        return [*blocks, Paragraph(" ".join(self._conventions()))]

    def _relevant(self) -> Sequence[Column]:
        """The columns that the question depends on."""
        numeric = [column for column in self.data.features if column.values is None]
        return [column for column, _ in self.seen] or (numeric if self.spec.ask == "variance" else [])

    def _conventions(self) -> Iterator[Text]:
        columns = self._relevant()
        categorical = [column for column in columns if column.values]
        yield (
            self.conventions()
            if categorical or self.training.prior_smoothing.applies
            else self.prior_convention()
        )
        tallies = self.data.by_class
        for column in categorical if self.training.smoothing.applies else ():
            values = column.values or ()
            if len(self.data.label.cells) > _MOST_SHOWN:
                yield f"{named(column.name)} can take {len(values):,} values."
            elif any(all(not counts[value] for counts in tallies[column.name]) for value in values):
                yield f"{named(column.name)} can be {listing([named(value) for value in values], 'or')}."
        if numeric := [named(column.name) for column in columns if column.values is None]:
            yield (
                f"Within each class, {listing(numeric)} {'is' if len(numeric) == 1 else 'are'} normally"
                " distributed."
            )
            yield variance_convention(sample=self.spec.variance == "sample")
        if any(self._has_gaps(column) for column in columns):
            yield "A row with a missing value (?) is left out of that feature's estimates only."

    def _has_gaps(self, column: Column) -> bool:
        return sum(counts.total() for counts in self.data.by_class[column.name]) < len(column.cells)

    def _summary(self) -> Table:
        rows = [("Rows", *(f"{size:,}" for size in self.data.sizes))]
        observed = {column.name: value for column, value in self.seen}
        for column in self._relevant():
            name, tallies = column.name, self.data.by_class[column.name]
            if column.values is None:
                bells = self.fitted.bells(column)
                rows.append(
                    (f"Mean {MU} of {name}", *(as_prose(numerals.significant(b.mean, 7)) for b in bells))
                )
                rows.append(
                    (
                        f"Variance {SIGMA_SQUARED} of {name}",
                        *(as_prose(numerals.significant(b.variance, 7)) for b in bells),
                    )
                )
                continue
            for value in column.values if len(column.values) <= 4 else [observed[name]]:
                rows.append((f"{name} = {value}", *(f"{counts[value]:,}" for counts in tallies)))
            if self._has_gaps(column):
                gaps = (size - counts.total() for size, counts in zip(self.data.sizes, tallies, strict=True))
                rows.append((f"{name} = ?", *(f"{gap:,}" for gap in gaps)))
        return Table((self.data.label.name, *self.classes), tuple(rows))

    def observation(self) -> list[Block]:
        values = listing([f"{column.name} = {named(_written(value))}" for column, value in self.seen])
        sentence = f"A new {self.item} {math(X)} has {values}."
        if len(self.seen) < len(self.data.features):
            sentence += " Its other features are unknown."
        return [Paragraph(sentence)]

    def facts(self) -> dict[str, Any]:
        observed = {column.name: value for column, value in self.seen}
        return super().facts() | {"observed": observed, "rows": Rational(len(self.data.label.cells))}

    def fixed(self) -> dict[str, Any]:
        columns = [*self.data.features, self.data.label]
        return super().fixed() | {
            "data": self.data.as_csv(),
            "columns": {
                c.name: list(c.values) for c in columns if c.values and len(c.values) <= limits.FEATURES
            },
            "numeric": [column.name for column in columns if column.values is None] or None,
            "observed": {column.name: _written(value) for column, value in self.seen} or None,
            "rows": None,
            "missing": None,
        }
