"""How many different questions a template can ask, found by drawing it over and over."""

import time
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from webapp.engine.faults import TemplateError
from webapp.engine.loading.template import Template
from webapp.engine.problem.identity import identity, scenario
from webapp.engine.problem.problem import Problem, QuestionType
from webapp.features.attempts.freshness import enough_draws
from webapp.features.holds.seeds import PUBLIC_SEEDS

FEW = 20
"""Up to this many variants are counted one by one. A student could look them all up."""
_MOST_DRAWS = 600
_MOST_SECONDS = 3


class VariantDigests(NamedTuple):
    identity: str
    scenario: str

    @classmethod
    def of(cls, problem: Problem) -> "VariantDigests":
        return cls(identity(problem), scenario(problem))


Seeds = dict[VariantDigests, list[int]]
"""For each variant, seeds that give it. Practice can open none of them."""


@lru_cache(maxsize=512)
def if_few(template: Template, type_: QuestionType) -> Seeds:
    """Every variant, or none if there are more than FEW, or they are too slow to count."""
    found, complete = _survey(template, type_)
    return found if complete else {}


def count(template: Template, type_: QuestionType) -> int | None:
    """None if there are more than FEW."""
    return len({variant.identity for variant in if_few(template, type_)}) or None


def _survey(template: Template, type_: QuestionType) -> tuple[Seeds, bool]:
    """The variants found, and whether they are all."""
    found: Seeds = {}
    stop_at = time.thread_time() + _MOST_SECONDS
    for drawn in range(_MOST_DRAWS):
        with suppress(TemplateError):  # A template's conditions can defeat one seed and not the next.
            problem = template.printable(PUBLIC_SEEDS + drawn, type_)
            found.setdefault(VariantDigests.of(problem), []).append(problem.seed)
            if not problem.varies and not any(part.options for part in problem.parts):
                return found, True
        if drawn > enough_draws(len(found)):
            return found, True
        if len(found) > FEW or time.thread_time() > stop_at:
            break
    return found, False
