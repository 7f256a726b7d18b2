"""A Problem: one solved question, frozen and complete, in no output's markup.

Attempts store it as JSON, so a change to these fields or to the blocks is a change of stored format. A new
field needs a default; anything else needs a migration.
"""

from collections.abc import Callable
from fractions import Fraction
from string import ascii_lowercase
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from webapp.engine.problem.blocks import Block, Paragraph, Table
from webapp.engine.problem.text import Text, counted, strong

QuestionType = Literal["nat", "mcq", "msq"]
Difficulty = Literal["easy", "medium", "hard"]
Change = Literal["complement", "drop", "repeat", "miscount", "unweight"]
"""What a student might do to one step: see marking/slips.py."""
TYPES: tuple[QuestionType, ...] = ("nat", "mcq", "msq")
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")
TIE = "It is a tie"
"""The option that no class or action is ahead of the others."""
LABELS = "ABCD"


class Detour(Struct, frozen=True, array_like=True):
    """How a mistake departs from the trace. Each entry is a name and its formula."""

    steps: tuple[tuple[str, str], ...]
    """Steps that only the wrong method has. Like `takes`, they read the values from before the mistake."""
    takes: tuple[tuple[str, str], ...]
    """What it puts in the place of steps, or of pieces of their formulas."""
    formulas: tuple[tuple[str, str], ...]
    """The steps of the trace that it works differently, using what it `takes`."""


class Slip(Struct, frozen=True, omit_defaults=True):
    """A mistake as it shows in this problem."""

    code: str
    did: str
    """Plain words that complete "It looks as if you …"."""
    instead: str
    value: str = ""
    """The number that it leads to, if it leads to one."""
    habit: bool = True
    """Whether it is worth recording and practising."""
    far_fetched: bool = False
    """Whether it must match more digits of an answer to be named."""
    alters: tuple[tuple[str, str], ...] = ()
    """The values that it gives to the factors and the typed steps before the answer, where they change."""
    detour: Detour | None = None
    """Kept for a common mistake, which may be made along with another, or with rounding."""

    @property
    def message(self) -> str:
        return f"It looks as if you {self.did}. {self.instead}".strip()


class Option(Struct, frozen=True, omit_defaults=True):
    label: str
    text: Text
    correct: bool
    value: str = ""
    """The bare number, class or formula in it."""
    slips: tuple[Slip, ...] = ()
    """The mistakes that together lead to it."""
    reason: Text = ""
    """Why a statement is true or false."""
    supported_by: str = ""
    """A step of the trace that is above zero when this option is the one to choose."""


class FrozenStep(Struct, frozen=True, omit_defaults=True):
    """One step of the trace. The last step of a numerical part is its answer."""

    name: str
    formula: str
    """An expression over the names of earlier steps."""
    prompt: Text = ""
    """Empty if the student is not asked for this step."""
    whole: bool = False
    noun: str = ""
    plausible: tuple[Change, ...] = ()
    answers: int | None = None
    """The position of an earlier box of the problem that asks for this value, or settles it."""
    via: str = ""
    """Where it only settles it, this value as an expression in that box's answer x, such as `1 - x`."""


class Range(Struct, frozen=True):
    """The accepted answers, ends included. An end is an exact decimal, or else a fraction."""

    low: str
    high: str
    decimals: int
    whole: bool = False
    """Whether the answer is a count."""


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One thing to answer: a number, one option, several options, or a table of numbers."""

    type: QuestionType
    marks: int
    question: tuple[Block, ...]
    options: tuple[Option, ...]
    answer: str
    """A reduced fraction, a name or a sympy expression."""
    value: str | None
    """The answer to 15 significant digits, if it is a number."""
    key: str
    """The rounded answer of a NAT, and otherwise the labels of the right options, as in "A;C"."""
    range: Range | None
    hint: Text
    trace: tuple[FrozenStep, ...]
    solution: tuple[Block, ...]
    slips: tuple[Slip, ...]
    """The wrong numbers that the subject's own mistakes give, likeliest first, all outside the range."""
    grid: Table | None = None
    """A table to fill in, whose cells are empty but for the name of each row."""
    cells: tuple["Part", ...] = ()
    """What belongs in those, row by row. They share the part's marks equally."""

    @property
    def steps(self) -> tuple[FrozenStep, ...]:
        """Those that a student can type, one at a time."""
        return tuple(step for step in self.trace if step.prompt)

    def as_asked(self) -> "Part":
        return Part(
            type=self.type,
            marks=self.marks,
            question=self.question,
            options=tuple(Option(option.label, option.text, correct=False) for option in self.options),
            answer="",
            value=None,
            key="",
            range=None,
            hint="",
            trace=(),
            solution=(),
            slips=(),
            grid=self.grid,
            cells=tuple(cell.as_asked() for cell in self.cells),
        )


class Box(NamedTuple):
    """One place on the page for an answer: a part, or one cell of a part's table."""

    position: int
    letter: str
    """That of its part, as in (b). Empty if the problem has only one."""
    part: Part
    share: Fraction
    """Its marks."""


class Problem(Struct, frozen=True, kw_only=True):
    template: str
    seed: int
    title: str
    source: str
    topic: str
    lesson: str
    difficulty: Difficulty
    stem: tuple[Block, ...]
    """The data that the parts share. Empty where an author's own words hold both data and question."""
    parts: tuple[Part, ...]
    varies: bool = True
    """False if every seed of its template asks the same thing."""

    @property
    def part(self) -> Part:
        """The only part of a problem that is not `in_parts`."""
        [only] = self.parts
        return only

    @property
    def in_parts(self) -> bool:
        """Whether it takes more than one answer."""
        return len(self.parts) > 1 or bool(self.parts[0].cells)

    @property
    def lettered(self) -> list[tuple[str, Part]]:
        return list(zip(ascii_lowercase if len(self.parts) > 1 else [""], self.parts, strict=False))

    @property
    def boxes(self) -> list[Box]:
        places = [
            (letter, each, Fraction(part.marks, len(part.cells) or 1))
            for letter, part in self.lettered
            for each in part.cells or (part,)
        ]
        return [Box(position, *place) for position, place in enumerate(places)]

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def statement(self) -> tuple[Block, ...]:
        """The stem and every question, as on paper. A page that takes answers lays the parts out itself."""
        return self.stem + self._each(lambda part: part.question + ((part.grid,) if part.grid else ()))

    @property
    def solution(self) -> tuple[Block, ...]:
        return self._each(lambda part: part.solution)

    def as_asked(self) -> "Problem":
        """With nothing of its answers, so that it can be shown but not marked."""
        return structs.replace(self, parts=tuple(part.as_asked() for part in self.parts))

    def _each(self, blocks: Callable[[Part], tuple[Block, ...]]) -> tuple[Block, ...]:
        if len(self.parts) == 1:
            return blocks(self.part)
        return tuple(
            block
            for letter, part in self.lettered
            for block in (
                Paragraph(f"{strong(f'Part ({letter})')}, {counted(part.marks, 'mark')}"),
                *blocks(part),
            )
        )
