"""Limits on how often something may happen, shared by every process."""

import hashlib
import time

from sqlalchemy import Column, Connection, Double, Integer, Table, Text, bindparam, delete, text

from webapp.study.schema import metadata

rate_limits = Table(
    "rate_limits",
    metadata,
    Column("key", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("ends_at", Double, nullable=False, index=True),
)

_EXPIRE = delete(rate_limits).where(rate_limits.c.ends_at <= bindparam("now"))
_FORGET = delete(rate_limits).where(rate_limits.c.key == bindparam("key"))
_COUNT = text(
    "INSERT INTO rate_limits (key, count, ends_at) VALUES (:key, 1, :ends_at) "
    "ON CONFLICT (key) DO UPDATE SET count = rate_limits.count + 1 RETURNING count, ends_at"
)


def wait_needed(
    connection: Connection, key: str, *, count: int, window: float, now: float | None = None
) -> float:
    """Counts one use of the key. Gives 0 for the first `count` in `window` seconds, then the seconds left."""
    now = time.time() if now is None else now
    connection.execute(_EXPIRE, {"now": now})
    used, ends_at = connection.execute(_COUNT, {"key": _hashed(key), "ends_at": now + window}).one()
    return 0.0 if used <= count else float(ends_at - now)


def forget(connection: Connection, key: str) -> None:
    connection.execute(_FORGET, {"key": _hashed(key)})


def _hashed(key: str) -> str:
    """Keys hold addresses and typed names, of any length. Neither belongs in the table."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
