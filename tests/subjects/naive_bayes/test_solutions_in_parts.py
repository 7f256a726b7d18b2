"""The solution to a question in parts says each thing once, in the first part that needs it."""

import pytest

from webapp.render.plain import plain_blocks
from webapp.subjects import load_text

NOTES = """
title: Notes
model: multinomial
documents: {cooking: [oven water oven], gardening: [soil water, soil]}
observed: water the soil
smoothing: 1
"""


def parts_that_say(words, parts):
    problem = load_text(f"{NOTES}parts: {parts}", "notes").problem(1)
    solutions = [plain_blocks(part.solution) for part in problem.parts]
    return [letter for letter, solution in zip("abc", solutions, strict=False) if words in solution]


@pytest.mark.parametrize(
    ("parts", "first"),
    [
        ("[{ask: likelihoods}, {ask: posterior, of: cooking}, {ask: class}]", "a"),
        ("[{ask: prior, of: cooking}, {ask: likelihoods}, {ask: class}]", "b"),
        ("[{ask: likelihood-table}, {ask: posterior, of: cooking}]", "a"),
    ],
)
def test_the_words_are_prepared_once(parts, first):
    assert parts_that_say("Prepare the words", parts) == [first]
    assert parts_that_say("not in the vocabulary", parts) == [first]


def test_a_part_with_a_text_of_its_own_drops_its_own_words():
    parts = "[{ask: class}, {ask: class, observed: a hot oven}]"
    assert parts_that_say("Prepare the words", parts) == ["a"]
    assert parts_that_say("Leave out the,", parts) == ["a"]
    assert parts_that_say("Leave out a and hot,", parts) == ["b"]
