"""How many requests one process has in hand, so that work which can wait gives way to them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

RECEIVED_AT = "bayesdrill.received_at"
"""In the WSGI environment: when all of the request had come, before it waited for its turn."""
RUSH = 8
"""So many at once are queueing, and not merely overlapping."""
LONGEST_WAIT_SECONDS = 5
_SECONDS_TO_CALM = 1.5
"""The other processes may be a little behind, and they write to the same database."""
_SECONDS_BETWEEN_LOOKS = 0.1


class Traffic:
    def __init__(self) -> None:
        self._requests, self._calm_at = 0, 0.0

    @contextmanager
    def counting(self) -> Iterator[None]:
        """For one request. Only the server's event loop counts, so there is no lock."""
        self._requests += 1
        try:
            yield
        finally:
            if self._requests >= RUSH:
                self._calm_at = time.monotonic() + _SECONDS_TO_CALM
            self._requests -= 1

    @property
    def in_a_rush(self) -> bool:
        return self._requests >= RUSH or time.monotonic() < self._calm_at

    def give_way(self) -> None:
        """Waits for a rush to pass, but not for ever: the work must be done even if it never does."""
        until = time.monotonic() + LONGEST_WAIT_SECONDS
        while self.in_a_rush and time.monotonic() < until:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
