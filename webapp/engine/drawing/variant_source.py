"""Drawing a variant: try until the template's conditions hold and no wrong method gives the key."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from webapp.engine import limits
from webapp.engine.drawing.dice import Dice
from webapp.engine.drawing.plan import Plan
from webapp.engine.drawing.variant import Variant
from webapp.engine.faults import Fault, Faults, KeyPath

Flaw = tuple[int, str]
"""The position of a part, and what is amiss in it."""
_PATIENCE = 60
"""After this many valid but flawed draws, the first of them will do."""
_HOPELESS = 20
"""If this many draws all have a lasting fault, the author is told without waiting for more."""
_PROBES = 24
_ONE_KEPT_IN = 6
"""Flaws are put up with where avoiding them would keep fewer draws than this, and so starve the template."""


class VariantSource:
    """Draws the variants of one template."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self.plans = plans
        # The parts that share the template's observation all state it, so that they share one stem.
        self._observed = any(plan.ask.observes for plan in plans if not plan.own_observation)

    def draw(self, seed: int, rejected: Callable[[str], object] = lambda reason: None) -> list[Variant]:
        """One for each part. Raises Faults. `rejected` is told why each discarded draw was discarded."""
        dice, first = Dice(seed), None
        for tried, variants in enumerate(self._valid(dice, rejected)):
            first = first or variants
            if not dice.thrown or tried == _PATIENCE:
                break
            flaw = next((flaw for flaw in _flaws(variants) if flaw not in self.tolerated), None)
            if flaw is None:
                return variants
            rejected(flaw[1])
        assert first is not None
        return first

    def any_valid(self) -> list[Variant]:
        """It may have flaws. Raises Faults."""
        return next(self._valid(Dice(1), lambda reason: None))

    @cached_property
    def tolerated(self) -> frozenset[Flaw]:
        """The flaws of nearly every draw, as when fixed priors are equal and leaving them out is harmless.

        They come from a fixed seed, so that a variant never depends on which were drawn before it.
        """
        probes: list[set[Flaw]] = []
        for variants in islice(self._valid(Dice("probe"), lambda reason: None), _PROBES):
            probes.append(set(_flaws(variants)))
            if (sound := probes.count(set())) > 1 and sound * _ONE_KEPT_IN >= len(probes):
                return frozenset()
        tolerated: set[Flaw] = set()
        while sum(flaws <= tolerated for flaws in probes) * _ONE_KEPT_IN < len(probes):
            counts = Counter(flaw for flaws in probes for flaw in sorted(flaws - tolerated))
            tolerated.add(counts.most_common(1)[0][0])
        return frozenset(tolerated)

    def _valid(self, dice: Dice, rejected: Callable[[str], object]) -> Iterator[list[Variant]]:
        """Variants with no fault. Raises Faults if there is not even one."""
        deadline = time.thread_time() + limits.DRAW_SECONDS
        failures: Counter[KeyPath] = Counter()
        latest: dict[KeyPath, Fault] = {}
        found, lasting = False, 0
        for tried in range(1, limits.DRAWS + 1):
            try:
                yield self._attempt(dice)
                found = True
            except Faults as error:
                lasting += error.faults[0].lasting
                if not dice.thrown or lasting == tried == _HOPELESS:
                    raise
                failures.update({fault.path for fault in error.faults})
                latest |= {fault.path: fault for fault in error.faults}
                rejected(error.faults[0].message)
            if time.thread_time() > deadline:
                raise Faults(
                    [
                        Fault(
                            failures.most_common(1)[0][0] if failures else ("model",),
                            f"Drawing a variant took over {limits.DRAW_SECONDS} seconds."
                            f" {_worst(failures, latest)}",
                        )
                    ]
                )
        if not found:
            always = [latest[path] for path, count in failures.items() if count == tried]
            unmet = [latest[path] for path, _ in failures.most_common() if "require" in path[:3:2]]
            culprits = always or unmet[:1] or [latest[failures.most_common(1)[0][0]]]
            raise Faults(_after_many(fault, failures[fault.path], tried) for fault in culprits)

    def _attempt(self, dice: Dice) -> list[Variant]:
        if len(self.plans) == 1:
            return [self.plans[0].attempt(dice, observes=self.plans[0].ask.observes)]
        # Each part draws the data for itself, with dice that fall alike.
        seed, variants = dice.new_seed(), []
        for number, plan in enumerate(self.plans):
            own, alike = plan.own_observation, Dice(seed, dice)
            seen = Dice(f"{seed} {number if own else 'shared'}", alike)
            variants.append(plan.attempt(alike, observes=own or self._observed, observation_dice=seen))
        return variants


def _flaws(variants: Sequence[Variant]) -> Iterator[Flaw]:
    return ((number, flaw) for number, variant in enumerate(variants) for flaw in variant.flaws())


def _worst(failures: Counter[KeyPath], latest: dict[KeyPath, Fault]) -> str:
    return latest[failures.most_common(1)[0][0]].message if failures else "Make the template smaller."


def _after_many(fault: Fault, count: int, tried: int) -> Fault:
    if count == tried and "require" not in fault.path[:3:2]:
        return fault
    return Fault(
        fault.path, f"No good variant in {tried:,} draws. {fault.message}", fault.lines_below, near=fault.near
    )
