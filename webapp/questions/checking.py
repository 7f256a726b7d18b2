"""Trying many variants of a template, and running the tests that it carries."""

from collections.abc import Iterator

from webapp.questions.faults import Fault, Finding, TemplateError
from webapp.questions.grading import grade
from webapp.questions.template import Template


def faults_of(template: Template, seeds: int) -> list[Finding]:
    """Each line is reported once, with the first seed that shows its fault."""
    found: dict[int, Finding] = {}
    types = [kind for kind in template.types if kind != "msq" or template.type == "msq"]
    for seed in range(1, (seeds if template.varies else min(seeds, 4)) + 1):
        try:
            for kind in types:
                template.problem(seed, kind)
        except TemplateError as error:
            if all(finding.line in found for finding in error.findings):
                break  # A fault that keeps coming back may be one that is slow to find.
            for finding in error.findings:
                found.setdefault(finding.line, finding._replace(message=f"{finding.message} (Seed {seed}.)"))
    return [*found.values(), *_failed_tests(template)]


def _failed_tests(template: Template) -> Iterator[Finding]:
    for index, test in enumerate(template.spec.tests):
        try:
            problem = template.problem(test.seed)
        except TemplateError as error:
            yield from error.findings
            continue
        verdict = grade(problem, test.answer)
        said = f"With seed {test.seed}, '{test.answer}'"
        if verdict.verdict != test.verdict:
            message = f"{said} is {verdict.verdict}, not {test.verdict}. The key is {problem.key}."
        elif test.mistake and test.mistake not in verdict.mistakes:
            message = (
                f"{said} is diagnosed as {', '.join(verdict.mistakes) or 'nothing'}, not {test.mistake}."
            )
        else:
            continue
        yield template.document.locate(Fault(("tests", index), message))
