"""Running a function in a process of its own, within a time and a memory limit.

A thread can be neither stopped nor made to give its memory back. A process can.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")

_IDLE_SECONDS = 300
_LINGER_SECONDS = 15
"""An idle child waits this much longer than it is used, so that it never ends just as a job arrives."""
_BACKGROUND_NICENESS = 10


class JobFailed(Exception):
    """The process ended without an answer. If the job raised, its traceback is in the log."""


class TooSlow(JobFailed):
    pass


class TooLarge(JobFailed):
    pass


class Child:
    """Starts its process when it is needed. It takes one job at a time."""

    def __init__(self, *, background: bool = False) -> None:
        self._niceness = _BACKGROUND_NICENESS if background else 0
        self._process: subprocess.Popen[bytes] | None = None
        self._used = 0.0

    def run(self, job: Callable[[], T], *, seconds: float, megabytes: int | None = None) -> T:
        """The job and its result travel by pickle, so pass a `partial` of a module's own function."""
        process = self._started()
        assert process.stdin and process.stdout  # noqa: PT018
        started = time.monotonic()
        try:
            pickle.dump((job, seconds, megabytes), process.stdin)
            process.stdin.flush()
            fitted, result = pickle.load(process.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            self.close()
            raise (JobFailed if time.monotonic() - started < seconds else TooSlow) from None
        self._used = time.monotonic()
        if not fitted:
            raise TooLarge
        return cast(T, result)

    def close(self) -> None:
        if self._process:
            with suppress(BrokenPipeError), self._process:
                self._process.kill()
            self._process = None

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process and (
            self._process.poll() is not None or time.monotonic() - self._used > _IDLE_SECONDS
        ):
            self.close()
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__, str(self._niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],
            )
        return self._process


@contextmanager
def _within(megabytes: int | None) -> Iterator[None]:
    # Elsewhere than on Linux this limit is missing, or covers only part of the heap.
    if sys.platform != "linux" or megabytes is None:
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    most = min(limit for limit in (megabytes << 20, soft) if limit != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _serve(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    with Path(os.devnull).open("w") as nowhere:
        while True:
            job, seconds, megabytes = pickle.load(sys.stdin.buffer)
            # faulthandler's timer is a C thread, so it ends the process even in the middle of one long power.
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            reply = False, None
            with _within(megabytes), suppress(MemoryError):
                reply = True, job()
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            faulthandler.dump_traceback_later(_IDLE_SECONDS + _LINGER_SECONDS, exit=True, file=nowhere)


if __name__ == "__main__":
    # The parent has been stopped, or has gone. A reply that is left unsent would be tried again at exit.
    with suppress(KeyboardInterrupt, EOFError, BrokenPipeError, pickle.UnpicklingError), sys.stdout:
        _serve(int(sys.argv[1]))
