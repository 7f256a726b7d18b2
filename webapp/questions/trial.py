"""Trying a template that came over the web, in a process that ends itself if the work takes too long.

The engine bounds each step of a template, but many bounded steps can still add up to minutes, and a
thread cannot be stopped. One such process serves each web worker while someone is editing.
"""

import atexit
import faulthandler
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, json

from webapp.questions.checking import examine, failed_tests
from webapp.questions.faults import Finding, TemplateError
from webapp.questions.loading import load_text
from webapp.questions.problem import Problem, QuestionType
from webapp.questions.quality import Quality
from webapp.questions.template import Template

TRIAL_SECONDS = 15
TRIAL_MEGABYTES = 512
CHECKED_SEEDS = 100
VARIANT_SECONDS = 0.25
"""Of processor time, on average. A template that is put to use is drawn in the web workers themselves."""
_TIMED_SEEDS = 4
_IDLE_SECONDS = 300
_ADVICE = "Use smaller numbers, less data or looser conditions."


class Request(Struct, frozen=True):
    yaml: str
    files: dict[str, bytes] = {}
    seed: int = 1
    type: str = ""
    thorough: bool = False
    """Whether to try many seeds, as `check` does."""
    seconds: float = TRIAL_SECONDS
    megabytes: int = TRIAL_MEGABYTES


class Trial(Struct, frozen=True):
    findings: list[Finding]
    problem: Problem | None = None
    types: tuple[QuestionType, ...] = ()
    varies: bool = False
    quality: Quality | None = None


def _try(request: Request) -> Trial:
    try:
        template = load_text(request.yaml, "preview", request.files)
        kind = next((kind for kind in template.types if kind == request.type), None)
        problem = template.problem(request.seed, kind)
        findings, quality = (
            examine(template, CHECKED_SEEDS) if request.thorough else (list(failed_tests(template)), None)
        )
        if request.thorough and not findings and _cost(template) > VARIANT_SECONDS:
            return _refused(f"A variant takes too long to work out for use on this site. {_ADVICE}")
        return Trial(findings, problem, template.types, template.varies, quality)
    except TemplateError as error:
        return Trial(error.findings)


def _try_within_memory(request: Request) -> Trial:
    if sys.platform != "linux":  # Elsewhere this limit is missing, or covers only part of the heap.
        return _try(request)
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    most = min(limit for limit in (request.megabytes << 20, soft) if limit != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
    try:
        with suppress(MemoryError):
            return _try(request)
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
    return _refused(f"This template needs over {request.megabytes} MB of memory. {_ADVICE}")


def _cost(template: Template) -> float:
    started = time.process_time()
    for seed in range(1, _TIMED_SEEDS + 1):
        template.problem(seed)
    return (time.process_time() - started) / _TIMED_SEEDS


def _refused(message: str) -> Trial:
    return Trial([Finding("preview.yaml", 1, message)])


class Trier:
    """Starts the process when it is needed. It takes one request at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._used = 0.0
        atexit.register(self.stop)

    def run(self, request: Request) -> Trial:
        if self._process and (self._process.poll() is not None or time.time() - self._used > _IDLE_SECONDS):
            self.stop()
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],
            )
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies  # noqa: PT018
        reply, started = b"", time.monotonic()
        with suppress(BrokenPipeError):
            requests.write(json.encode(request) + b"\n")
            requests.flush()
            reply = replies.readline()
        self._used = time.time()
        if reply.endswith(b"\n"):
            return json.decode(reply, type=Trial)
        self.stop()
        if time.monotonic() - started < request.seconds:
            return _refused("This template could not be tried. The server's log has the reason.")
        return _refused(
            f"This template could not be worked out within {request.seconds:g} seconds. {_ADVICE}"
        )

    def stop(self) -> None:
        if self._process:
            with suppress(BrokenPipeError), self._process:
                self._process.kill()
            self._process = None


def _serve() -> None:
    with Path(os.devnull).open("w") as nowhere:
        # faulthandler's timer is a C thread, so it ends the process even in the middle of one long power.
        while line := sys.stdin.buffer.readline():
            request = json.decode(line, type=Request)
            faulthandler.dump_traceback_later(request.seconds, exit=True, file=nowhere)
            sys.stdout.buffer.write(json.encode(_try_within_memory(request)) + b"\n")
            sys.stdout.buffer.flush()
            faulthandler.dump_traceback_later(_IDLE_SECONDS + TRIAL_SECONDS, exit=True, file=nowhere)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _serve()
