"""Finding templates by their words."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakKeyDictionary

from webapp.engine.faults import TemplateError
from webapp.engine.loading.template import Template
from webapp.features.practice.forms import TYPES, types_offered
from webapp.render.plain import plain_blocks

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_PLACEHOLDER = re.compile(r"{{.*?}}|{%.*?%}|{#.*?#}", re.DOTALL)
_ANYWHERE = {"a", "an", "and", "about", "in", "of", "on", "the", "with", "question", "questions"}
"""People type these around the words that they mean."""

_indexed: WeakKeyDictionary[Template, str] = WeakKeyDictionary()


def matching(templates: Iterable[Template], query: str) -> list[Template]:
    """Those with a word that begins with each word of the query, in the singular."""
    starts = [
        " " + (word.removesuffix("s") if len(word) > 3 else word)
        for word in _words(query)
        if word not in _ANYWHERE
    ]
    return [template for template in templates if all(start in _index(template) for start in starts)]


def _words(text: str) -> list[str]:
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold())))


def _drawn_words(template: Template) -> list[str]:
    """The lists from which its story takes a word, since one variant shows only one of each."""
    variables = template.document.content.get("variables") or {}
    return [str(word) for drawn in variables.values() if isinstance(drawn, list) for word in drawn]


def _index(template: Template) -> str:
    """Its words, each after a space. No option, solution or number of the data is among them."""
    if template not in _indexed:
        labels = [template.id, template.title, template.source, template.difficulty]
        labels += [template.topic, template.topic_title, template.area.title]
        labels += [f"{kind} {TYPES[kind]}" for kind in types_offered(template)]
        stories = [_PLACEHOLDER.sub(" ", template.spec.text), *_drawn_words(template)]
        with suppress(TemplateError):
            stories.append(plain_blocks(template.printable(0).statement))
        words = {
            *_words(" ".join(labels)),
            *(word for word in _words(" ".join(stories)) if not word.isdigit()),
        }
        # "GATE DA 2025, Q31" is also found by 31.
        words.update(re.findall(r"\d+", template.source))
        _indexed[template] = "".join(f" {word}" for word in words)
    return _indexed[template]
