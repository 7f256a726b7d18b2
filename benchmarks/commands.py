"""What each command costs from start to exit, on a small input and on one ten times as large."""

import time
from pathlib import Path
from random import Random

import psutil

from benchmarks.every_page import compare
from benchmarks.progress import answers, store
from benchmarks.serving import DATABASES, cpu_ms, empty_database, memory_mb, served
from benchmarks.yard import command_ms, report
from tests.harness import BANK


def costs(times):
    with served("SQLite") as (app, server):
        folder = Path(server.environment["BAYESDRILL_HOME"])
        store(app, "student-1", answers(app, 1_000 * times, Random(0)))
        for number in range(20 * times):
            (folder / "bank" / f"extra-{number}.yaml").write_text(BANK["test-random"])
        server.stop()
        began = time.monotonic()
        server.start()
        parent = psutil.Process(server.process.pid)
        found = {"serve": cpu_ms(server) + 1000 * sum(parent.cpu_times()[:2])}
        report(f"serve answers, with {20 * times} more templates, after", time.monotonic() - began, unit="s")
        report("  The parent's memory", parent.memory_info().rss / 1e6, unit="MB")
        report("  The worker's memory", memory_mb(server), 150, "MB")
        server.stop()
        app.extensions["database"].close()
        lines = [
            "--help",
            "list",
            "schema",
            "new mine.yaml",
            "instructor instructor-1",
            f"generate filter-error --count {100 * times} --json",
            "grade filter-error --seed 1" + " 0.36" * 10 * times,
            "check bank --seeds 20",
            f"print --questions 20 --versions {3 * times} --seed 1 --solutions --out papers",
            f"export filter-error --format moodle --count {100 * times} --seed 1 --out quiz.xml",
            "backup saved",
        ]
        found |= {line.split()[0]: command_ms(folder, line) for line in lines}
        found["restore"] = command_ms(folder, "restore saved", BAYESDRILL_HOME=str(folder / "restored"))
        for kind in DATABASES[1:]:
            with empty_database(kind) as url:
                found["move"] = command_ms(folder, "move", BAYESDRILL_DATABASE_URL=url)
        return found


if __name__ == "__main__":
    compare(costs(1), costs(10), "Milliseconds of processor time")
