"""Finding, in one part's trace, the values that earlier parts ask for, or that their answers settle.

Each part has a trace of its own. A value is the same one if it has the same name and value, is the same
formula over such values, or comes to the same from the same data. Equal values alone are a coincidence.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from webapp.engine.exact.arithmetic import as_text
from webapp.engine.trace.replay import Replay
from webapp.engine.trace.terms import Term
from webapp.engine.trace.trace import Step

_ALIKE = Decimal("1e-12")
_BASES = {"ln": ("exp(x)", Decimal(1).exp()), "log2": ("2^x", Decimal(2)), "log10": ("10^x", Decimal(10))}
"""For each logarithm, the expression that undoes it, and its base."""


class Link(NamedTuple):
    box: int
    via: str = ""
    """The value as an expression in the box's answer x, if it is not that answer itself."""


class _Survey:
    """What tells the terms of one trace apart."""

    def __init__(self, replay: Replay) -> None:
        self.terms, self.answer = replay.terms, replay.results[-1]
        self.signature: dict[Term, Hashable] = {}
        self.data: dict[Term, frozenset[Hashable]] = {}
        """The named inputs that each term depends on."""
        for term in self.terms:
            self.signature[term] = self._signature(term)
            own = [self.signature[term]] if _is_named(term) and not term.parts else []
            self.data[term] = frozenset(own).union(*[self.data[part] for part in term.parts])

    def _signature(self, term: Term) -> Hashable:
        parts = [self.signature[part] for part in term.parts]
        if isinstance(term, Step) and _is_named(term):
            # Words alone may be as loose as "the answer".
            return term.noun, term.symbol or hash(tuple(parts)), term.rough
        if len(parts) == 1 and term.operator.symbol in ("", "+", "*"):
            return parts[0]
        return hash((term.operator.symbol, *parts)) if parts else term.rough

    def forms_of_answer(self) -> set[Hashable]:
        """A formula of bare numbers is no form: any other with those numbers would match it."""
        terms = (self.answer, *self.answer.parts)
        return {self.signature[term] for term in terms if _is_named(term) or self.data[term]}

    def quotient(self, term: Term) -> tuple[Hashable, ...]:
        """Its numerator and denominator, if it is a fraction."""
        formula = term.parts[0] if isinstance(term, Step) and term.parts else term
        return tuple(map(self.signature.get, formula.parts)) if formula.operator.symbol == "/" else ()


def _is_named(term: Term) -> bool:
    return isinstance(term, Step) and bool(term.noun or term.symbol)


def _are_namesakes(one: Term, other: Term) -> bool:
    return isinstance(one, Step) and isinstance(other, Step) and one.noun == other.noun != ""


def _converted(earlier: _Survey) -> dict[str, Decimal]:
    """What a student gets by undoing the answer's logarithm, and by turning odds into probabilities."""
    operators, x = {term.operator.symbol for term in earlier.terms}, earlier.answer.rough
    found: dict[str, Decimal] = {}
    with suppress(ArithmeticError):
        found = {written: base**x for name, (written, base) in _BASES.items() if name in operators}
        for written, odds in list(found.items()) or [("x", x)]:
            found[f"1 / (1 + {written})"] = 1 / (1 + odds)
            found[f"{written} / (1 + {written})"] = odds / (1 + odds)
    return found


def _undivided(earlier: _Survey) -> dict[str, Decimal]:
    """What a student gets by multiplying the answer by a total that it is a share of."""
    divisors = (term.parts[1] for term in earlier.terms if term.operator.symbol == "/")
    totals = (
        each for each in divisors if _is_named(each) and earlier.data[each] == earlier.data[earlier.answer]
    )
    return {f"x * ({as_text(each.value)})": earlier.answer.rough * each.rough for each in totals}


def _alike(one: Decimal, other: Decimal) -> bool:
    return abs(one - other) <= abs(other) * _ALIKE


def _settled(earlier: _Survey, later: _Survey) -> Iterator[tuple[Term, str]]:
    """The later terms that the earlier answer settles, each with its `via`."""
    answer, forms = earlier.answer, earlier.forms_of_answer()
    same = {term for term in later.terms if later.signature[term] in forms}
    yield from ((term, "") for term in later.terms if term in same and same.isdisjoint(term.parts))
    fraction = earlier.quotient(answer)
    complements: list[Step] = []
    for term in later.terms:
        if term in same or not term.parts or not isinstance(term, Step):
            continue
        same_data = bool(earlier.data[answer]) and later.data[term] == earlier.data[answer]
        another_share = bool(fraction) and later.quotient(term)[1:] == fraction[1:]
        if (same_data or another_share) and _alike(term.rough + answer.rough, Decimal(1)):
            complements.append(term)
        elif same_data and not same and not another_share:
            # Perhaps the same result by another route, as the chance of a next observation is a later total.
            ways = {"": answer.rough} | _converted(earlier) | _undivided(earlier)
            yield from [(term, via) for via, value in ways.items() if _alike(value, term.rough)][:1]
    # Several shares of one total may happen to be its complement. The one in the same words is meant.
    namesakes = [term for term in complements if _are_namesakes(term, answer)]
    yield from ((term, "1 - x") for term in namesakes or complements)


class EarlierAnswers:
    """The numbers that a problem has asked for so far, by the position of their boxes."""

    def __init__(self) -> None:
        self._boxes: list[Replay | None] = []
        self._surveys: dict[Replay, _Survey] = {}

    def add(self, replay: Replay | None) -> None:
        """None for a box that takes no number."""
        self._boxes.append(replay)

    def _survey(self, replay: Replay) -> _Survey:
        return self._surveys.get(replay) or self._surveys.setdefault(replay, _Survey(replay))

    def within(self, replay: Replay) -> dict[Term, Link]:
        if not (self._boxes and replay.results):  # Statements about a graph, say, have no results.
            return {}
        found = [
            (not via, _are_namesakes(term, each.results[-1]), term, Link(box, via))
            for box, each in enumerate(self._boxes)
            if each
            for term, via in _settled(self._survey(each), self._survey(replay))
        ]
        # A box that asks for the very value prevails, then one in the same words, and then the latest.
        links = {term: link for *_, term, link in sorted(found, key=lambda each: each[:2])}
        asked = {term for term, link in links.items() if not link.via}
        return {term: link for term, link in links.items() if not link.via or term.parts[0] not in asked}
