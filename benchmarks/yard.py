"""The yard: a unit of CPU time that scales with the machine, so that targets hold on any of them.

One yard is the time to work out and format 100 two-class posteriors with `fractions.Fraction`.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from random import Random
from statistics import median


def _hundred_posteriors(_: int) -> str:
    draw = Random(0)
    cells = []
    for _ in range(100):
        prior, hit, false_alarm = (Fraction(draw.randint(1, 9), 10) for _ in range(3))
        cells.append(f"<td>{prior * hit / (prior * hit + (1 - prior) * false_alarm)}</td>")
    return "".join(cells)


def cpu_ms(work: Callable[[int], object], repeats: int, first: int = 0) -> float:
    """Mean CPU milliseconds of `work(i)` over successive values of i."""
    start = time.process_time()
    for index in range(first, first + repeats):
        work(index)
    return (time.process_time() - start) * 1000 / repeats


def command_ms(folder: object, line: str, **environment: str) -> float:
    """CPU milliseconds of a bayesdrill command, with this folder as its data folder."""
    command, before = [sys.executable, "-c", "from webapp.cli import main; main()"], sum(os.times()[2:4])
    result = subprocess.run(
        [*command, *line.split()],
        cwd=folder,
        env=os.environ | {"BAYESDRILL_HOME": str(folder), "BAYESDRILL_DATABASE_URL": ""} | environment,
        input="three plain words\n",
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, (line, result.stdout, result.stderr)
    return 1000 * (sum(os.times()[2:4]) - before)


def yard_ms(samples: int = 9) -> float:
    return median(cpu_ms(_hundred_posteriors, 50) for _ in range(samples))


def cost_in_yards(work: Callable[[int], object], repeats: int) -> float:
    """`work` is given a different number each time, to use as a seed."""
    return cpu_ms(work, repeats) / yard_ms(3)


def report(name: str, figure: float, target: float | None = None, unit: str = "yards") -> None:
    verdict = "" if target is None else f"  target {target:,g}  {'met' if figure <= target else 'MISSED'}"
    print(f"{name:<58} {figure:>10,.2f} {unit}{verdict}", flush=True)
