"""CSV that Excel opens properly: accents survive, and no cell becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_NUMBER = re.compile(r"-?\d+(\.\d+)?(e-?\d+)?")


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_formula and not _NUMBER.fullmatch(text) else text


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    written = io.StringIO()
    csv.writer(written).writerows(map(_cell, row) for row in rows)
    text = written.getvalue()
    # Excel needs the byte-order mark to read UTF-8. Scripts trip over it, so plain ASCII goes without.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
