import pytest
from msgspec import json

from webapp.platform.storage.packing import Packed, pack, unpack, unpack_as_asked
from webapp.subjects.bank import Bank

TEMPLATES = list(Bank().templates.values())


@pytest.mark.parametrize("template", TEMPLATES[::12], ids=lambda template: template.id)
def test_a_problem_comes_back_whole_or_without_its_answers(template):
    problem = template.problem(3)
    for stored in (Packed.of(problem).problem, pack(problem)):
        assert unpack(stored) == problem
        asked = unpack_as_asked(stored)
        assert (asked.statement, asked.marks) == (problem.statement, problem.marks)
        for shown, box in zip(asked.boxes, problem.boxes, strict=True):
            assert [option.text for option in shown.part.options] == [o.text for o in box.part.options]
            assert not any((shown.part.key, shown.part.answer, shown.part.solution, shown.part.range))
        assert b'"correct":true' not in json.encode(asked)
