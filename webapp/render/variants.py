"""Seeds, and telling a new variant of a template from one that has been drawn already."""

import secrets
from collections.abc import Hashable

from webapp.questions.problem import Problem

SEEDS = 10**15
"""Seeds stay below this, so that a spreadsheet keeps every digit."""
TRIES = 60
"""After this many repeats in a row, a template is taken to have no more variants."""


def new_seed() -> int:
    """Hard to guess, because anyone who has a set's seed can work out its key."""
    return secrets.randbelow(10**9)


def identity(problem: Problem) -> Hashable:
    """Equal for two problems that ask the same thing, whatever their wrong options and their order."""
    return problem.statement, frozenset(option.text for option in problem.options if option.correct)
