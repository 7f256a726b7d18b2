"""A Problem's prose as plain text, for the terminal and for JSON."""

import html
import re
import unicodedata
from collections.abc import Iterable
from xml.etree.ElementTree import Element, fromstring

from webapp.questions.problem import Block, Bullets, Formula, Paragraph, Table
from webapp.questions.tex import mathml
from webapp.questions.text import Text, spans

_SPACED = set("=≈<>≤≥+−×|∣∝")
_XML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot);)\w+;")


def plain_text(text: Text) -> str:
    return "".join(_formula(span.content) if span.math else span.content for span in spans(text))


def plain_blocks(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Paragraph):
            parts.append(plain_text(block.text))
        elif isinstance(block, Formula):
            parts.append("    " + _formula(" ".join(block.parts)))
        elif isinstance(block, Bullets):
            marks = (f"{n}." if block.numbered else "-" for n in range(1, len(block.items) + 1))
            parts.append(
                "\n".join(
                    f"  {mark} {plain_text(item)}" for mark, item in zip(marks, block.items, strict=True)
                )
            )
        elif isinstance(block, Table):
            rows = [list(map(plain_text, row)) for row in (block.header, *block.rows)]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            parts.append("\n".join("    " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))
        else:
            parts.append(f"[Picture: {block.caption}]")
    return "\n\n".join(parts)


def _formula(tex: str) -> str:
    tree = fromstring(_XML_ENTITY.sub(lambda entity: html.unescape(entity[0]), mathml(tex)))
    return " ".join(re.sub(r"(^|[(=≈]\s*) − ", r"\1−", _linear(tree)).split())


def _linear(element: Element) -> str:
    parts = [_linear(child) for child in element]
    joiners = {"mfrac": "/", "msup": "^", "msub": "_"}
    if element.tag == "msubsup":
        return "{}_{}^{} ".format(*map(_grouped, parts))
    if element.tag in joiners:
        # The gap keeps the next factor out of an exponent: 2^D K.
        return joiners[element.tag].join(map(_grouped, parts)) + " " * (element.tag == "msup")
    if element.tag == "msqrt":
        return f"√({''.join(parts)})"
    if parts:
        return ("; " if element.tag == "mtable" else "").join(parts)
    text = element.text or ""
    if element.tag == "mo":
        return f" {text} " if text in _SPACED else ", " if text == "," else text.replace("\u2061", " ")
    return unicodedata.normalize("NFKC", text).replace("\ufe00", "")


def _grouped(text: str) -> str:
    text = text.strip().replace("− ", "−", 1) if text.strip().startswith("−") else text.strip()
    simple = re.fullmatch(r"−?[\w.]+|\([^()]*\)|\)", text)
    return text if simple else f"({text})"
