"""The lessons: Markdown files, and the mistakes that the bank's own problems know for each topic."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import yaml

from webapp import resources
from webapp.questions import prose
from webapp.questions.models.concept import ConceptSpec
from webapp.questions.notation import Notation
from webapp.questions.problem import Block, Formula, Slip
from webapp.questions.template import Template
from webapp.questions.text import Text

_FOLDER = resources.TEMPLATES / "learn" / "lessons"
_MISTAKES_SHOWN = 5
_SEEDS_SAMPLED = (1, 2)


class Section(NamedTuple):
    heading: str
    blocks: list[Block]


class Lesson(NamedTuple):
    summary: str
    example: str
    """The id of the template that gives the worked example."""
    sections: list[Section]


@cache
def lesson(topic: str) -> Lesson:
    """A file holds `summary` and `example` as YAML, a line of dashes, and sections under ## headings."""
    head, body = (_FOLDER / f"{topic}.md").read_text(encoding="utf-8").split("\n---\n", 1)
    _, *pieces = re.split(r"^## (.+)\n", body, flags=re.MULTILINE)
    sections = [
        Section(heading, [_wrappable(block) for block in prose.blocks((topic,), source, {}, Notation())])
        for heading, source in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    return Lesson(**yaml.safe_load(head), sections=sections)


def _wrappable(block: Block) -> Block:
    """A phone may break a displayed formula wherever its source starts a new line."""
    return Formula(tuple(block.parts[0].splitlines())) if isinstance(block, Formula) else block


@cache
def _built_in_ids() -> list[str]:
    return sorted(path.stem for path in resources.QUESTION_BANK.glob("*/*.yaml"))


def built_in(templates: Mapping[str, Template]) -> list[Template]:
    """Lessons draw on these alone, so that they read the same and cost the same on every server."""
    return [templates[name] for name in _built_in_ids() if name in templates]


@lru_cache(maxsize=512)
def _slips(template: Template) -> dict[str, Slip]:
    problems = [template.problem(seed) for seed in _SEEDS_SAMPLED]
    return {
        slip.code: slip for problem in problems for part in (problem, *problem.options) for slip in part.slips
    }


def common_mistakes(topic: str, templates: list[Template]) -> list[Slip]:
    """Those that are frequent in this topic and rare elsewhere, or every lesson would list the same few."""
    everywhere = Counter(code for template in templates for code in _slips(template))
    own = [slip for template in templates if template.lesson == topic for slip in _slips(template).values()]
    here = Counter(slip.code for slip in own)
    ranked = sorted({slip.code: slip for slip in own}.values(), key=lambda slip: slip.code)
    ranked.sort(key=lambda slip: here[slip.code] ** 2 / everywhere[slip.code], reverse=True)
    return ranked[:_MISTAKES_SHOWN]


def false_claims(topic: str, templates: list[Template]) -> Iterator[tuple[Text, Text]]:
    """False statements and their reasons, from the pools that make sense with no introduction."""
    for template in templates:
        spec = template.spec
        if template.lesson == topic and isinstance(spec, ConceptSpec) and not spec.text:
            for claim in spec.statements:
                if claim.holds == "no":
                    yield _line(claim.say), _line(claim.because)


def _line(source: str) -> Text:
    return prose.line(("statements",), source, {}, Notation())
