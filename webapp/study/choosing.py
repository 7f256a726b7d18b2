"""Choosing the next practice question."""

import random
from collections.abc import Mapping
from typing import NamedTuple

from webapp.questions.bank import select
from webapp.questions.faults import TemplateError
from webapp.questions.problem import Difficulty, Problem, QuestionType
from webapp.questions.template import Template
from webapp.study.database import Database

PUBLIC_SEEDS = 10**15
"""Anyone may open a seed below this. Tests and assignments draw theirs from above it."""

_SHORT_SEEDS = 10**9
_SHARE_IN_OWN_TYPE = 0.6


class Selection(NamedTuple):
    """What the student asked to practise. An empty field allows anything."""

    topics: tuple[str, ...] = ()
    type: QuestionType | None = None
    difficulty: Difficulty | None = None
    template: str = ""


class Choice(NamedTuple):
    problem: Problem
    reason: str = ""
    """One line for the student on why this question was chosen."""


def next_question(
    database: Database, person: str, templates: Mapping[str, Template], selection: Selection, after: str = ""
) -> Choice | None:
    """None if nothing fits. `after` is the template just seen, which comes again only if it must."""
    fitting = select(templates.values(), selection.topics, selection.type, selection.difficulty)
    if selection.template:
        fitting = [template for template in fitting if template.id == selection.template]
    fitting.sort(key=lambda template: (template.id == after, random.random()))
    for template in fitting:
        try:
            return Choice(
                template.problem(random.randrange(_SHORT_SEEDS), selection.type or _type_for(template))
            )
        except TemplateError:  # One seed that cannot be drawn should not stop a student's practice.
            continue
    return None


def _type_for(template: Template) -> QuestionType:
    if not template.varies or random.random() < _SHARE_IN_OWN_TYPE:
        return template.type
    return random.choice([kind for kind in template.types if select([template], type=kind)])
