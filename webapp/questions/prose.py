"""An author's Markdown, as blocks.

Placeholders are first replaced by numbered stand-ins, and filled in only after the Markdown has been
read. A value can therefore never turn into markup, and the parse is shared by all variants.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from math_core import LatexError
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sympy import Expr

from webapp.questions import limits
from webapp.questions.faults import Fault, KeyPath
from webapp.questions.notation import Notation, as_prose, as_tex
from webapp.questions.placeholders import Written, fill
from webapp.questions.problem import Block, Bullets, Formula, Paragraph, Table
from webapp.questions.syntax import Unreadable
from webapp.questions.tex import mathml, word
from webapp.questions.text import CODE, CONTROL, EMPHASIS, MATH, STRONG, Text, listing, math, strong

_STAND_IN = re.compile("\x0e(\\d+)\x0f")
_OPEN_TEXT = re.compile(r"\\text\w*\{[^{}]*$")
_MARKS = {"strong": STRONG, "em": EMPHASIS}
_MOST_VALUES = 2_000


def blocks(path: KeyPath, source: str, values: Mapping[str, Any], notation: Notation) -> list[Block]:
    held: list[Any] = []

    def hold(value: Any) -> str:
        if len(held) >= _MOST_VALUES or not isinstance(value, str | Expr | list):
            str(value)  # An undefined name raises its own, better, error.
            raise Unreadable(
                "a placeholder must give a number, a name or a list, and there may be 2,000 of them"
            )
        if isinstance(value, str) and CONTROL.search(value):
            raise Unreadable("a placeholder gives a control character")
        held.append(value)
        return f"\x0e{len(held) - 1}\x0f"

    def in_text(value: Any) -> Text:
        if isinstance(value, list):
            return listing([in_text(item) for item in value])
        return (
            as_prose(value)
            if isinstance(value, Written)
            else value
            if isinstance(value, str)
            else notation.text(value)
        )

    def in_math(match: re.Match[str]) -> str:
        value = held[int(match[1])]
        if _OPEN_TEXT.search(match.string, 0, match.start()):
            return word(notation.plain(value) if isinstance(value, Expr) else str(value))[6:-1]
        if isinstance(value, Written):
            return as_tex(value).replace("%", r"\%")
        return f"{{{notation.tex(value)}}}" if isinstance(value, Expr) else word(str(value))

    def formula(tex: str) -> str:
        return _checked(_STAND_IN.sub(in_math, tex))

    def sentence(text: Text) -> Text:
        pieces = text.split(MATH)
        pieces[1::2] = map(formula, pieces[1::2])
        pieces[::2] = (
            _STAND_IN.sub(lambda match: in_text(held[int(match[1])]), piece) for piece in pieces[::2]
        )
        return MATH.join(pieces)

    try:
        return [_filled(block, sentence, formula) for block in _parse(fill(source, values, hold))]
    except Unreadable as error:
        raise Fault(path, f"In '{path[-1]}', {error}.") from None


def line(path: KeyPath, source: str, values: Mapping[str, Any], notation: Notation) -> Text:
    """Prose that must fit in a sentence, such as an option or a hint."""
    found = blocks(path, source, values, notation)
    if not all(isinstance(block, Paragraph | Formula) for block in found):
        raise Fault(path, f"'{path[-1]}' must be running text, with no list or table.")
    return " ".join(
        b.text if isinstance(b, Paragraph) else math("".join(b.parts))
        for b in found
        if isinstance(b, Paragraph | Formula)
    )


@lru_cache(maxsize=4096)
def _checked(tex: str) -> str:
    depth = deepest = 0
    for brace in re.findall(r"[{}]|\\left|\\right", tex):
        depth += 1 if brace in ("{", r"\left") else -1
        deepest = max(deepest, depth)
    if (
        len(tex) > limits.EXPRESSION_CHARACTERS
        or deepest > limits.EXPRESSION_DEPTH
        or tex.count("\\") > limits.EXPRESSION_TOKENS
    ):
        raise Unreadable("a formula is too long or too deeply nested")
    if re.search(r"\\(new|renew|provide)command|\\[egx]?def\b|\\let\b", tex):
        raise Unreadable("LaTeX may not define commands")
    try:
        mathml(tex)
    except LatexError as error:
        raise Unreadable(f"the LaTeX ${tex[:60]}$ cannot be read: {str(error).rstrip('.')}") from None
    return tex


def _filled(block: Block, sentence: Callable[[Text], Text], formula: Callable[[str], str]) -> Block:
    match block:
        case Paragraph(text):
            return Paragraph(sentence(text))
        case Formula(parts):
            return Formula(tuple(map(formula, parts)))
        case Bullets(items, numbered):
            return Bullets(tuple(map(sentence, items)), numbered)
        case Table(header, rows):
            return Table(tuple(map(sentence, header)), tuple(tuple(map(sentence, row)) for row in rows))
    return block


@cache
def _markdown() -> MarkdownIt:
    # No space inside the dollars and no digit after them, so that "$5 or $6" stays money.
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    return reader.use(
        dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, double_inline=True
    )


@lru_cache(maxsize=2048)
def _parse(markdown: str) -> tuple[Block, ...]:
    if len(markdown) > 5 * limits.PROSE_CHARACTERS:
        raise Unreadable("the text is too long once its loops are filled in")
    return tuple(_blocks(SyntaxTreeNode(_markdown().parse(markdown)).children))


def _blocks(nodes: Sequence[SyntaxTreeNode]) -> Iterator[Block]:
    for node in nodes:
        if node.type in ("paragraph", "heading"):
            yield Paragraph(strong(_inline(node)) if node.type == "heading" else _inline(node))
        elif node.type == "math_block":
            yield Formula((node.content.strip(),))
        elif node.type in ("fence", "code_block"):
            yield from (Paragraph(f"{CODE}{row}{CODE}") for row in node.content.splitlines() if row.strip())
        elif node.type in ("bullet_list", "ordered_list"):
            yield Bullets(tuple(_inline(item) for item in node.children), node.type == "ordered_list")
        elif node.type == "table":
            header, *rows = (
                tuple(map(_inline, row.children)) for part in node.children for row in part.children
            )
            yield Table(header, tuple(rows))
        else:
            yield from _blocks(node.children)


def _inline(node: SyntaxTreeNode) -> Text:
    if node.type.startswith("math"):
        return math(node.content.strip())
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if node.type == "image":
        raise Unreadable("pictures are not supported; describe the data in a table")
    if not node.children:
        return f"{CODE}{node.content}{CODE}" if node.type == "code_inline" else node.content
    inside = (" " if node.type.endswith(("list", "list_item")) else "").join(map(_inline, node.children))
    if node.type == "link" and inside != node.attrs["href"]:  # A question must make sense on paper too.
        return f"{inside} ({node.attrs['href']})"
    mark = _MARKS.get(node.type, "")
    return f"{mark}{inside}{mark}"
