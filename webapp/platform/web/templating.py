"""The filters and globals that pages can use."""

from collections.abc import Hashable, MutableMapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2.runtime import Macro
from markupsafe import Markup

from webapp.engine.problem.text import counted
from webapp.platform.marks import marks_text
from webapp.platform.web.parts_form import filled_parts, response_text
from webapp.render.html import blocks_html, range_text, text_html
from webapp.subjects import SYLLABUS, topic_title

TYPE_NAMES = {"nat": "Numerical answer", "mcq": "Multiple choice", "msq": "Multiple select"}


class PageEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Every global is set before the first page, so a copy will do. Jinja's own chain of mappings is
        searched through for each of them, at every import of a macro.
        """
        return {**self.globals, **(d or {})}


@lru_cache(maxsize=4096, typed=True)
def remembered(macro: Macro, *arguments: Hashable) -> str:
    """For a macro that is imported without context, and whose markup depends on its arguments alone."""
    return macro(*arguments)


def utc(seconds: float, pattern: str) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime(pattern)


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(TYPE_NAMES=TYPE_NAMES, filled_parts=filled_parts)
    jinja.filters.update(
        blocks=lambda blocks: Markup(blocks_html(blocks)),
        text=lambda text: Markup(text_html(text)),
        range_text=range_text,
        response_text=response_text,
        topic_title=topic_title,
        area_title=SYLLABUS.area_title,
        by_area=SYLLABUS.by_area,
        counted=counted,
        marks=marks_text,
        utc=utc,
        remembered=remembered,
    )
