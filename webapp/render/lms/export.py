"""An export: from any templates to the file that a site imports, and what its user should know."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from webapp.questions.problem import QuestionType
from webapp.questions.template import Template
from webapp.questions.text import CONTROL
from webapp.render.lms import moodle, qti
from webapp.render.lms.pools import Pool, Site, draw_pool

MOST_VARIANTS = 1_000
MOST_IN_ALL = 50_000
TITLE_CHARACTERS = 200
TITLE = "Naive Bayes"


class Format(NamedTuple):
    site: Site
    write: Callable[[Sequence[Pool], str], bytes]
    suffix: str
    media_type: str


FORMATS = {
    "moodle": Format(moodle.SITE, moodle.write, ".xml", "application/xml"),
    "qti": Format(qti.SITE, qti.write, ".zip", "application/zip"),
}


class CannotExport(Exception):
    """The message says why, and what to change."""


class Export(NamedTuple):
    content: bytes
    pools: list[Pool]
    notes: list[str]
    """Each way in which the site will differ from bayesdrill, with the templates that it concerns."""


def export(
    templates: Sequence[Template],
    format_name: str,
    *,
    count: int,
    seed: int,
    type_: QuestionType | None = None,
    title: str = TITLE,
    advance: Callable[[], object] = lambda: None,
) -> Export:
    """Raises CannotExport, or TemplateError if a template fails. `advance` is called after each template."""
    if not 1 <= count <= MOST_VARIANTS or count * len(templates) > MOST_IN_ALL:
        raise CannotExport(
            f"An export holds 1 to {MOST_VARIANTS:,} variants a template, and at most {MOST_IN_ALL:,} in all."
        )
    if len(title) > TITLE_CHARACTERS:
        raise CannotExport(f"The title may have up to {TITLE_CHARACTERS} characters.")
    target = FORMATS[format_name]
    pools = []
    concerned: dict[str, list[str]] = {}
    for template in templates:
        pool = draw_pool(template, target.site, count, seed, type_)
        if pool.questions:
            pools.append(pool)
        for note in pool.notes:
            concerned.setdefault(note, []).append(template.id)
        advance()
    notes = [f"{note[0].upper()}{note[1:]}: {', '.join(ids)}." for note, ids in concerned.items()]
    if not pools:
        raise CannotExport(" ".join(["There is nothing to export.", *notes]))
    title = " ".join(CONTROL.sub(" ", title).split()) or TITLE
    return Export(target.write(pools, title), pools, notes)
