"""Working a trace again with some of its terms changed, which is what a wrong method is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import combinations
from operator import attrgetter
from typing import Any, NamedTuple

from webapp.engine.expressions import rough
from webapp.engine.marking.mistakes import Mistake
from webapp.engine.trace.terms import SAME, Term, dependencies

_ROUGH = attrgetter("rough")
Changes = Mapping[Any, Term]
"""Terms of the trace, and what a student puts in the place of each."""
WrongMethods = Iterator[tuple[Mistake, Changes | Term]]
"""Each mistake with its changes. A bare term is given in place of the answer."""


class WrongMethod(NamedTuple):
    mistakes: tuple[Mistake, ...]
    layers: tuple[Changes, ...]
    """One for each mistake. A later one works with the values that the earlier ones leave."""


class Replay:
    """The terms that some results depend on, ready to be worked again."""

    def __init__(self, *results: Term) -> None:
        self.results = results
        self.terms = dependencies(*results)
        self.needed = frozenset(self.terms)
        self._formulas = [(term, term.parts, term.operator.rough) for term in self.terms if term.parts]

    def bearing(self, methods: WrongMethods) -> Iterator[WrongMethod]:
        """The methods that touch the results. One that cannot be worked out is passed over."""
        with suppress(ArithmeticError):
            for made, changes in methods:
                if isinstance(changes, Term):
                    yield WrongMethod((made,), ({self.results[-1]: changes},))
                    continue
                for term, new in changes.items():
                    if new.rough != term.rough and term in self.needed:
                        yield WrongMethod((made,), (changes,))
                        break

    def roughly(self, method: WrongMethod) -> dict[Term, Decimal]:
        """The value of every term that the method changes. Raises ArithmeticError."""
        first, *later = method.layers
        changed = {term: new.rough for term, new in first.items()}
        for layer in later:
            earlier = Replay(*layer.values())._carry(dict(changed))
            changed |= {term: earlier.get(new, new.rough) for term, new in layer.items()}
        return changed if len(changed) == 1 and self.results[-1] in changed else self._carry(changed)

    def _carry(self, changed: dict[Term, Decimal]) -> dict[Term, Decimal]:
        untouched, value = changed.keys().isdisjoint, changed.get
        for term, parts, formula in self._formulas:
            if not untouched(parts) and term not in changed:
                if formula is SAME.rough:
                    changed[term] = changed[parts[0]]
                elif len(parts) == 2:
                    left, right = parts
                    changed[term] = formula(value(left, left.rough), value(right, right.rough))
                else:
                    changed[term] = formula(*map(value, parts, map(_ROUGH, parts)))
        return changed

    def exactly(self, method: WrongMethod) -> Term:
        """The last result as the method has it, for a count or a formula, where rough will not do."""
        return _rebuilt(self.results[-1], method.layers)

    def rounded(self, steps: Iterable[Term], figures: int) -> Decimal:
        """The last result, if each of these steps is written down to so many significant digits."""
        written, changed = frozenset(steps), dict[Term, Decimal]()
        untouched, value = changed.keys().isdisjoint, changed.get
        for term, parts, formula in self._formulas:
            if not untouched(parts):
                changed[term] = formula(*map(value, parts, map(_ROUGH, parts)))
            if (
                term in written
                and (short := rough.to_figures(full := value(term, term.rough), figures)) != full
            ):
                changed[term] = short
        return value(self.results[-1], self.results[-1].rough)


def _rebuilt(result: Term, layers: Sequence[Changes]) -> Term:
    if not layers:
        return result
    *earlier, last = layers
    made = {term: new for layer in earlier for term, new in layer.items()}
    made |= {term: _rebuilt(new, earlier) for term, new in last.items()}
    for term in dependencies(result):
        if term not in made and not made.keys().isdisjoint(term.parts):
            made[term] = Term(term.operator, tuple(made.get(part, part) for part in term.parts))
    return made.get(result, result)


def in_pairs(methods: Sequence[WrongMethod]) -> Iterator[WrongMethod]:
    """Two mistakes made together, the one that comes earlier in the trace first."""
    ordered = sorted(methods, key=lambda method: max(term.serial for term in method.layers[0]))
    for first, second in combinations(ordered, 2):
        if first.mistakes != second.mistakes and first.layers[0].keys().isdisjoint(second.layers[0]):
            yield WrongMethod(first.mistakes + second.mistakes, first.layers + second.layers)
