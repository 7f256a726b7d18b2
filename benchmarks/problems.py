"""The cost of drawing, solving and rendering a problem: each part of every template, and two large inputs."""

import time
from collections.abc import Callable
from html import escape
from random import Random
from statistics import median

from benchmarks.printing import EXAMPLE
from benchmarks.yard import cost_in_yards, report
from webapp.engine.loading.template import Template
from webapp.engine.marking.grading import mark
from webapp.engine.problem.problem import Problem
from webapp.render.html import blocks_html
from webapp.subjects import load_text
from webapp.subjects.bank import Bank


def cost(draw: Callable[[int], Problem], repeats: int) -> float:
    def make(seed: int) -> None:
        problem = draw(seed + first)
        blocks_html(problem.statement)
        blocks_html(problem.solution)

    # Seeds differ from run to run, so that nothing can be tuned to them. One problem warms up.
    first = Random().randrange(10**9)
    make(-1)
    return cost_in_yards(make, repeats)


def marking(example: Template, repeats: int = 1000) -> None:
    chance = Random()
    parts = [example.problem(chance.randrange(10**9)).part for _ in range(repeats)]
    answers = {
        "right": [part.key for part in parts],
        "a common mistake": [f"{float(part.slips[0].value):.{part.range.decimals}f}" for part in parts],
        "a guess of two digits": [f"{chance.random():.2f}" for _ in parts],
        "a guess of four digits": [f"{chance.random():.4f}" for _ in parts],
    }
    for name, typed in answers.items():
        spent = cost_in_yards(lambda n, typed=typed: escape(mark(parts[n], typed[n]).message), repeats)
        report(f"Grading and diagnosing an answer: {name}", spent, 0.25)


def long_document(words: int) -> str:
    draw = Random(1)
    vocabulary = [f"word{index}" for index in range(words // 2)]

    def text(length: int) -> str:
        return " ".join(draw.choices(vocabulary, k=length))

    documents = "\n".join(f"  {name}: [{text(words)}, {text(words)}]" for name in ("news", "sport"))
    return (
        f"title: Long\nmodel: multinomial\ndocuments:\n{documents}\n"
        f"observed: {text(words)}\nsmoothing: 1\nask: posterior\nof: news\n"
    )


def long_table(rows: int) -> str:
    draw = Random(1)
    lines = (
        f"  {draw.choice('abc')},{draw.choice('de')},{draw.randint(100, 999) / 10},{draw.choice('yn')}"
        for _ in range(rows)
    )
    return (
        "title: Long\nmodel: table\nlabel: c\nnumeric: [w]\nobserved: {u: a, v: d, w: 40}\nsmoothing: 1\n"
        "ask: posterior\nof: y\ndata: |\n  u,v,w,c\n" + "\n".join(lines)
    )


def main() -> None:
    templates = Bank().templates
    # Three passes, so that a moment when the machine is busy is not blamed on one template.
    passes = [{name: cost(t.problem, 50) / len(t.plans) for name, t in templates.items()} for _ in range(3)]
    costs = {name: median(each[name] for each in passes) for name in templates}
    for name in sorted(costs, key=costs.__getitem__):
        report(name, costs[name], 3)
    example = load_text(EXAMPLE, "example")
    report("The example, drawn, solved and rendered", cost(example.printable, 3000), 0.45)
    report("The same, with what diagnosis needs", cost(example.problem, 3000))
    marking(example)
    large = {f"A {n:,}-word document": long_document(n) for n in (600, 4000)}
    large |= {f"A {n:,}-row table": long_table(n) for n in (1000, 10_000)}
    for name, text in large.items():
        start = time.process_time()
        template = load_text(text, "large")
        report(f"{name}: load", (time.process_time() - start) * 1000, unit="ms")
        report(f"{name}: solve and render", cost(template.problem, 5))


if __name__ == "__main__":
    main()
