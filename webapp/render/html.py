"""A Problem's prose as HTML, with MathML for its mathematics. Every piece of text is escaped here."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape, unescape
from typing import assert_never

from webapp.engine.exact import numerals
from webapp.engine.problem.blocks import Bars, Block, Bullets, Curves, Formula, Paragraph, Picture, Table
from webapp.engine.problem.diagram import Diagram
from webapp.engine.problem.problem import Part
from webapp.engine.problem.text import CODE, EMPHASIS, MATH, STRONG, Text, text_runs
from webapp.engine.trace.notation import as_prose
from webapp.render.figures import figure_svg
from webapp.render.mathml import for_browsers
from webapp.render.pictures import data_url, img

_MARKED = re.compile(f"[{MATH}{STRONG}{EMPHASIS}{CODE}]")
_TAG = re.compile("<[^>]*>")
_SIGNS_A_LINE = 32


@lru_cache(maxsize=4096)
def _math(tex: str, display: bool) -> str:
    # The empty group gives a leading = its proper spacing; \displaystyle keeps pieces on one line.
    return for_browsers(rf"\displaystyle{{}}{tex}" if display else tex)


@lru_cache(maxsize=2048)
def _may_scroll(tex: str) -> bool:
    """Whether a piece may be wider than a phone, so that the keyboard has to be able to scroll it."""
    return len(tex) > _SIGNS_A_LINE and len(unescape(_TAG.sub("", _math(tex, True)))) > _SIGNS_A_LINE


@lru_cache(maxsize=4096)
def text_html(text: Text) -> str:
    if not _MARKED.search(text):
        return escape(text)
    pieces = []
    for content, math, strong, emphasis, code in text_runs(text):
        piece = _math(content, False) if math else escape(content)
        piece = f"<code>{piece}</code>" if code else piece
        piece = f"<em>{piece}</em>" if emphasis else piece
        pieces.append(f"<strong>{piece}</strong>" if strong else piece)
    return "".join(pieces)


def blocks_html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def range_text(part: Part) -> Text:
    """The accepted range in words; empty for a question with options."""
    if part.range is None or part.options:
        return ""
    low, high = (
        as_prose(numerals.readable(numerals.inward(end, 6, upper=upper)))
        for end, upper in ((part.range.low, False), (part.range.high, True))
    )
    return f"exactly {low}" if low == high else f"{low} to {high}"


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return f"<p>{text_html(block.text)}</p>"
        case Formula():
            pieces = "".join([_math(part, True) for part in block.parts])
            reachable = ' tabindex="0"' if any(map(_may_scroll, block.parts)) else ""
            return f'<div class="formula"{reachable}>{pieces}</div>'
        case Table():
            return _table(block)
        case Bullets():
            tag = "ol" if block.numbered else "ul"
            return f"<{tag}>{''.join(f'<li>{text_html(item)}</li>' for item in block.items)}</{tag}>"
        case Bars() | Curves() | Diagram():
            caption = f"<figcaption>{escape(block.caption)}</figcaption>"
            return f'<figure class="figure">{figure_svg(block)}{caption}</figure>'
        case Picture():
            return f'<div class="picture">{img(block, data_url(block))}</div>'
        case _:
            assert_never(block)


def _table(table: Table) -> str:
    head = "".join(
        [f'<th scope="col">{text_html(cell)}</th>' if cell else "<td></td>" for cell in table.header]
    )
    body = "".join([_row(row, table.row_headers) for row in table.rows])
    # A wide table scrolls sideways on a phone, and the keyboard must be able to scroll it too.
    return (
        '<div class="table-scroll" tabindex="0"><table'
        f' class="data"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def _row(cells: tuple[Text, ...], headed: bool) -> str:
    name, *rest = map(text_html, cells)
    first = f'<th scope="row">{name}</th>' if headed else f"<td>{name}</td>"
    return f"<tr>{first}<td>{'</td><td>'.join(rest)}</td></tr>" if rest else f"<tr>{first}</tr>"
