"""A Problem as it is stored: one byte that names the format, then compressed JSON.

Format 3 is for decks and tests, whose screen shows dozens at once. Its first line is the problem as it is
asked, which can be read alone. Four bytes before the compressed text give that line's length.
"""

import zlib
from typing import NamedTuple

from msgspec import convert, json

from webapp.engine.problem.problem import Problem
from webapp.platform.storage import problem_format_1

FORMAT, FORMAT_IN_A_TEST = 2, 3
_DECODER = json.Decoder(Problem)


def pack(problem: Problem) -> bytes:
    return bytes([FORMAT]) + zlib.compress(json.encode(problem), 1)


def _pack_for_a_test(problem: Problem) -> bytes:
    asked = json.encode(problem.as_asked()) + b"\n"
    return bytes([FORMAT_IN_A_TEST]) + len(asked).to_bytes(4) + zlib.compress(asked + json.encode(problem))


def unpack(stored: bytes) -> Problem:
    if stored[0] == 1:
        return convert(problem_format_1.upgraded(json.decode(zlib.decompress(stored[1:]))), Problem)
    if stored[0] == FORMAT:
        return _DECODER.decode(zlib.decompress(stored[1:]))
    if stored[0] == FORMAT_IN_A_TEST:
        return _DECODER.decode(zlib.decompress(stored[5:])[int.from_bytes(stored[1:5]) :])
    raise ValueError(f"A problem is stored in format {stored[0]}, which this release cannot read.")


def unpack_as_asked(stored: bytes) -> Problem:
    if stored[0] != FORMAT_IN_A_TEST:
        return unpack(stored).as_asked()
    return _DECODER.decode(zlib.decompressobj().decompress(stored[5:], int.from_bytes(stored[1:5])))


class Packed(NamedTuple):
    """A stored problem, with what a sitting must know of it without unpacking it."""

    types: str
    """That of each box, with spaces between."""
    marks: int
    problem: bytes

    @classmethod
    def of(cls, problem: Problem) -> "Packed":
        return cls(" ".join(box.part.type for box in problem.boxes), problem.marks, _pack_for_a_test(problem))
