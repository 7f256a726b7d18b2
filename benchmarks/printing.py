"""The cost of printing and exporting: python -m benchmarks.printing"""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import randrange
from statistics import median

from benchmarks.yard import command_ms, cpu_ms, report, yard_ms
from webapp.engine.loading.template import Template
from webapp.render.lms.export import export
from webapp.render.lms.terms import Terms, Wanted
from webapp.render.paper.job import PrintJob
from webapp.render.paper.recipe import Recipe
from webapp.subjects import load_text
from webapp.subjects.bank import Bank

EXAMPLE = """
title: How likely is the filter to be wrong?
model: given
classes: [spam, ham]
priors: random
likelihoods: {free: random, link: random, urgent: random}
observed: random
ask: misclassification
"""
VARIANTS = 500


def _one_set(whole_bank: bool, seed: int) -> float:
    example = load_text(EXAMPLE, "example")
    templates = list(Bank().templates.values()) if whole_bank else [example]
    PrintJob(Recipe(questions=1, solutions=True), [example]).files()
    recipe = Recipe(questions=20, versions=30, solutions=True, seed=seed)
    return cpu_ms(lambda _: PrintJob(recipe, templates).files(), 1) / yard_ms(3)


def printing(*, whole_bank: bool) -> float:
    """Each set gets a process of its own, as it does from the command and on the web."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        return median(fresh.submit(_one_set, whole_bank, randrange(10**6)).result() for _ in range(5))


def printing_by_the_command(seed: int) -> float:
    """From the start of Python to its exit."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "example.yaml").write_text(EXAMPLE)
        line = f"print example.yaml --questions 20 --versions 30 --seed {seed} --solutions --out papers"
        return command_ms(folder, line) / yard_ms(3)


def exporting(template: Template, format_name: str, run: int) -> float:
    wanted = [Wanted(template, template.type)]
    cost = cpu_ms(lambda _: export(wanted, format_name, Terms(), count=VARIANTS, seed=run * 10_000), 1)
    return cost / VARIANTS / yard_ms(3)


def main() -> None:
    example, runs = load_text(EXAMPLE, "example"), range(1, 4)
    report("30 versions of 20 questions, with solutions", printing(whole_bank=False), 3_600)
    by_the_command = median(printing_by_the_command(randrange(10**6)) for _ in range(5))
    report("The same, by the command", by_the_command, 3_600)
    report("The same, from the whole bank", printing(whole_bank=True))
    report("One variant in a Moodle export", median(exporting(example, "moodle", run) for run in runs), 1.5)
    report("One variant in a Canvas export", median(exporting(example, "qti", run) for run in runs))


if __name__ == "__main__":
    main()
