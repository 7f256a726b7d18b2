"""Typesetting in a process of its own, for a server that must stay small and responsive.

Typst keeps hundreds of megabytes of cache after a large job, and only ending its process returns them.
"""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from typing import Any, Literal

from webapp.render.paper.refusal import CannotPrint
from webapp.render.paper.typesetter import Typesetter

_the_typesetter = cache(Typesetter)


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


def _compile(sheet: dict[str, Any], kind: Literal["pdf", "svg"]) -> bytes | list[bytes]:
    return _the_typesetter().compile(sheet, kind)


class _Remote(Typesetter):
    def __init__(self, process: Executor) -> None:
        self._process = process

    def compile(self, sheet: dict[str, Any], kind: Literal["pdf", "svg"]) -> bytes | list[bytes]:
        try:
            return self._process.submit(_compile, sheet, kind).result()
        except BrokenProcessPool:
            raise CannotPrint(
                "The typesetter stopped, perhaps for want of memory. Ask for fewer questions."
            ) from None


@contextmanager
def typesetter_apart() -> Iterator[Typesetter]:
    with ProcessPoolExecutor(1, get_context("spawn"), _give_way) as process:
        yield _Remote(process)
