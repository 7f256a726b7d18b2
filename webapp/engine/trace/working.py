"""The worked solution: the part of a trace that an answer depends on, in words and numbers."""

from collections.abc import Hashable, Sequence

from webapp.engine.problem.blocks import Block, Formula, Paragraph
from webapp.engine.problem.text import Text, strong
from webapp.engine.trace.notation import Notation
from webapp.engine.trace.replay import Replay
from webapp.engine.trace.terms import Term
from webapp.engine.trace.trace import Stage, Step, Trace
from webapp.engine.trace.typeset import Typesetter, bare

_SHORT_SOLUTION = 2
"""A solution of no more steps than this has room for its details."""
_CARRIED_OVER = Paragraph("Carry on from the values that were found above.")
_IN_SYMBOLS = Typesetter(lambda step, small: step.symbol)


def stages_of(trace: Trace, replay: Replay) -> dict[Stage, list[Step]]:
    """The stages that the results depend on, each with the steps of it that they do."""
    found = {stage: [step for step in stage.steps if step in replay.needed] for stage in trace.stages()}
    return {stage: steps for stage, steps in found.items() if steps}


def has_room_for_details(stages: dict[Stage, list[Step]]) -> bool:
    return sum(not step.detail for steps in stages.values() for step in steps) <= _SHORT_SOLUTION


class Working:
    def __init__(self, notation: Notation, answer: Step | None, replay: Replay, places: int = 0) -> None:
        """The `answer` is written in full, and to at least the key's number of `places`."""
        self.blocks: list[Block] = []
        self._notation, self._answer, self._replay, self._places = notation, answer, replay, places
        self._in_numbers = Typesetter(self._leaf)
        self._exact = True
        """Whether the formula being written has had no rounded number put in."""

    def write(self, trace: Trace, stages: dict[Stage, list[Step]], said: set[Hashable] | None) -> None:
        """A passage that earlier parts have `said` in full is left out, and the rest are added to that."""
        details, to_come = has_room_for_details(stages), len(stages)
        for entry in trace.entries:
            start = len(self.blocks)
            if not isinstance(entry, Stage):
                entry(self)
            elif entry in stages:
                self._stage(entry, details=details)
                to_come -= 1
            if said is not None and (passage := self.blocks[start:]):
                steps = stages[entry] if isinstance(entry, Stage) else []
                # An earlier answer was written in full, so its line differs though its step is the same.
                lines = [(step.noun, step.symbol, step.rough) for step in steps]
                known = said.issuperset(passage) or (lines and said.issuperset(lines) and passage[0] in said)
                concludes = not (steps or to_come) and self.blocks[:start] not in ([], [_CARRIED_OVER])
                if known and not concludes and self._answer not in steps:
                    self.blocks[start:] = [] if _CARRIED_OVER in self.blocks else [_CARRIED_OVER]
                said.update(passage, lines)

    def _stage(self, stage: Stage, *, details: bool) -> None:
        if stage.lead or stage.text:
            self.say(stage.text, lead=stage.lead)
        for entry in stage.entries:
            if not isinstance(entry, Step):
                entry(self)
            elif entry in self._replay.needed and (details or not entry.detail):
                self.line(entry)

    def needs(self, *steps: Term) -> bool:
        return self._replay.needed.issuperset(steps)

    def say(self, text: Text, *, lead: str = "") -> None:
        self.blocks.append(Paragraph(f"{strong(lead)} {text}".rstrip() if lead else text))

    def show(self, block: Block) -> None:
        self.blocks.append(block)

    def number(self, term: Term) -> str:
        return self._number(term, False)[0]

    def line(self, step: Step, *, symbolic: bool = False) -> None:
        links = [step.symbol] if step.symbol else []
        if symbolic:
            links += _linked("=" * bool(links), _IN_SYMBOLS.pieces(step.parts[0]))
        self.blocks.append(Formula((*links, *self._links(step, led=bool(links), lined=True))))

    def worked(self, term: Term) -> str:
        return " ".join(self._links(term if isinstance(term, Step) else Step(term), led=False))

    def _links(self, step: Step, *, led: bool, lined: bool = False) -> list[str]:
        formula = bare(step.parts[0]) if step.parts else step
        links: list[str] = []
        if formula.parts and not isinstance(formula, Step):
            self._exact = True
            pieces = self._in_numbers.pieces(formula)
            links = _linked("" if not led else "=" if self._exact else r"\approx", pieces)
        last = step is self._answer
        for written, exact in self._notation.ending(
            step.value,
            in_full=last or (lined and formula.operator.symbol == "/"),
            measured=step.form == "measurement",
            places=self._places if last else 0,
        ):
            tex = self._notation.as_tex(written)
            if not links or links[-1].removeprefix("= ") != tex:  # A fraction may be its own value.
                links.append(f"{'=' if exact else _ABOUT} {tex}" if links or led else tex)
        return links

    def _number(self, term: Term, small: bool) -> tuple[str, bool]:
        """Its LaTeX, and whether that is exact."""
        measured = isinstance(term, Step) and term.form == "measurement"
        written, exact = self._notation.written(term.value, worked_out=bool(term.parts), measured=measured)
        return self._notation.as_tex(written, inline=small), exact

    def _leaf(self, step: Step, small: bool) -> str:
        tex, exact = self._number(step, small)
        self._exact = self._exact and exact
        return tex


_ABOUT = r"\approx"


def _linked(relation: str, pieces: Sequence[str]) -> list[str]:
    return [f"{relation} {pieces[0]}".lstrip(), *pieces[1:]]
