import csv

import pytest

from webapp.render.spreadsheet import csv_bytes


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("+1", "'+1"),
        ("-1+2", "'-1+2"),
        ("\t=1", "'\t=1"),
        ("-0.25", "-0.25"),
        (-3, "-3"),
        (None, ""),
        ('a,"b"', 'a,"b"'),
    ],
)
def test_a_cell_is_never_a_formula(value, cell):
    assert next(csv.reader([csv_bytes([[value, "end"]]).decode()])) == [cell, "end"]


def test_only_a_file_with_accents_gets_a_byte_order_mark():
    assert csv_bytes([["café"]]) == b"\xef\xbb\xbfcaf\xc3\xa9\r\n"
    assert csv_bytes([["cafe"]]) == b"cafe\r\n"
