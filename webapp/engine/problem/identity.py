"""When two Problems are the same question, and when they are about the same data.

These digests are stored, in holds, decks and a test's captions. A change to them needs a migration.
"""

from collections.abc import Iterable
from hashlib import blake2b

from msgspec import json

from webapp.engine.problem.blocks import Block, Paragraph, Picture
from webapp.engine.problem.diagram import Diagram
from webapp.engine.problem.problem import Problem


def identity(problem: Problem) -> str:
    """Equal for two problems that ask the same thing, as a NAT or among any wrong options in any order."""
    asked, answers = list(problem.stem), []
    for part in problem.parts:
        asked += part.question[:-1] if part.type == "nat" else part.question  # Less how to round.
        # Statements to be judged are the question itself. Other options only surround its answer.
        answers.append(sorted(option.text for option in part.options if option.reason) or part.answer)
    return digest_of(in_words(asked), *answers)


def scenario(problem: Problem) -> str:
    """Equal for two problems that show the same data, so that the working of one may answer the other."""
    return digest_of(in_words(problem.stem)) if problem.stem else identity(problem)


def in_words(blocks: Iterable[Block]) -> list[Block]:
    """For a digest. A picture's bytes and a diagram's layout may change, so their words stand for them."""
    return [_in_words(block) for block in blocks]


def _in_words(block: Block) -> Block:
    if isinstance(block, Diagram):
        return Paragraph(block.description)
    return Paragraph(block.alt) if isinstance(block, Picture) else block


def digest_of(*content: object) -> str:
    return blake2b(json.encode(content), digest_size=12).hexdigest()
