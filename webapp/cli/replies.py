"""The app's replies, and a memory of those that never change, which a hall asks for a thousand times."""

from collections.abc import Iterable
from typing import NamedTuple

from granian.rsgi import Scope

BYTES_KEPT = 3_000_000
LARGEST_KEPT = 100_000
_FOR_THE_APP = (
    "range",
    "if-none-match",
    "if-modified-since",
    "if-match",
    "content-length",
    "transfer-encoding",
)

Headers = list[tuple[str, str]]
_Key = tuple[str, str | None, str | None]


class Reply(NamedTuple):
    status: int
    headers: Headers
    body: bytes | Iterable[bytes]


def is_static(scope: Scope) -> bool:
    return scope.method == "GET" and scope.path.startswith("/static/")


def is_for_keeping(status: int, headers: Headers) -> bool:
    """Whether it is a small file that any cache may keep for good."""
    named = dict(headers)
    for_good = named.get("Cache-Control", "").endswith("immutable") and "Set-Cookie" not in named
    return status == 200 and for_good and int(named["Content-Length"]) <= LARGEST_KEPT


class KeptFiles:
    def __init__(self) -> None:
        self._replies: dict[_Key | None, Reply] = {}
        self._bytes = 0

    def find(self, scope: Scope) -> Reply | None:
        return self._replies.get(_key(scope))

    def keep(self, scope: Scope, reply: Reply) -> Reply:
        """Anyone can make up more addresses for a file, so a full memory begins again."""
        if (
            (key := _key(scope))
            and isinstance(reply.body, bytes)
            and is_for_keeping(reply.status, reply.headers)
        ):
            self._bytes += len(reply.body) + len(repr((key, reply.headers)))
            if self._bytes > BYTES_KEPT:
                self._replies, self._bytes = {}, 0
            else:
                self._replies[key] = reply._replace(
                    headers=[each for each in reply.headers if each[0] != "Date"]
                )
        return reply


def _key(scope: Scope) -> _Key | None:
    """All that the reply to a plain request for a static file depends on."""
    if not is_static(scope):
        return None
    header = scope.headers.get
    return (
        None
        if any(map(header, _FOR_THE_APP))
        else (scope.path, header("accept-encoding"), header("x-forwarded-proto"))
    )
