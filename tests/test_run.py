"""run.py, which sets up a checkout."""

import runpy
from pathlib import Path

import pytest

cause = runpy.run_path(str(Path(__file__).parents[1] / "run.py"))["cause"]
NOT_FOUND = "ERROR: No matching distribution found for typst"


@pytest.mark.parametrize(
    ("complaint", "words"),
    [
        (f"WARNING: Retrying after connection broken by 'NewConnectionError(…)'\n{NOT_FOUND}", "network"),
        (f"{NOT_FOUND}\nCould not fetch URL …: 403 Client Error: Forbidden", "refused or failed"),
        (f"{NOT_FOUND}\nCould not fetch URL …: too many 503 error responses", "refused or failed"),
        (f"{NOT_FOUND}\nCould not fetch URL …: 404 Client Error: Not Found", "does not come built"),
        (NOT_FOUND, "does not come built"),
        (
            "error: subprocess-exited-with-error\nERROR: Failed building wheel for granian",
            "does not come built",
        ),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Something that nobody foresaw", "reason is above"),
    ],
)
def test_a_failed_install_is_put_down_to_its_own_cause(complaint, words):
    assert words in cause(complaint)
