"""docs/limits.md against the code's constants. Each is given with the words around it, and any unit."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

from webapp.engine import limits

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
KB, MB, MINUTES, HOURS = 1_000, 1_000_000, 60, 3_600
OF_THE_ENGINE = {
    "TEMPLATE_BYTES": ("CSV file | {} MB each", MB),
    "DATA_BYTES": ("An Excel workbook | {} MB", MB),
    "YAML_NODES": "aliases expanded | {} parts",
    "YAML_DEPTH": "MB, nested {} deep",
    "NAME_CHARACTERS": "CSV cell | {} characters",
    "PROSE_CHARACTERS": "`explanation` | {} characters",
    "CLASSES": "under `loss` | {} |",
    "FEATURES": "formula's mistakes | {} each",
    "VARIABLES": "formula's mistakes | {} each",
    "POINTS": "`points` template | {} |",
    "COORDINATES": "`covariance` | {} |",
    "ROWS": "CSV rows | {},",
    "DRAWN_ROWS": "drawn document | {} each",
    "WORDS": "Words | {} in",
    "OBSERVED_WORDS": "vocabulary | {} words",
    "DECIMALS": "`round` | {} |",
    "PARTS": "marks of a part | {},",
    "CELLS": "marks of a part | 10, {} and",
    "MARKS": "marks of a part | 10, 40 and {} |",
    "NODES": "name of either | {},",
    "VALUES": "name of either | 12, {} and",
    "NODE_NAME_CHARACTERS": "name of either | 12, 12 and {} |",
    "TABLE_ROWS": "one elimination | {} and",
    "ELIMINATION_TERMS": "one elimination | 128 and {} |",
    "PICTURE_FILE_BYTES": ("One a template, of {} MB", MB),
    "PICTURE_PIXELS": "and {} pixels.",
    "PICTURE_SIDE": "{} pixels a side",
    "PICTURE_BYTES": ("a side and {} KB", KB),
    "ALT_CHARACTERS": "alt text | {} characters",
    "ANSWER_CHARACTERS": "A typed answer | {} characters",
    "ANSWER_SECONDS": "{} seconds to work out",
    "EXPRESSION_CHARACTERS": "An expression | {} characters",
    "EXPRESSION_TOKENS": "and {} numbers and signs",
    "EXPRESSION_DEPTH": "signs, nested {} deep",
    "SUM_TERMS": "`sum` | {},",
    "IRRATIONAL_PARTS": "exponentials | {} parts",
    "POWER_OF_TEN": "`1e-9` | {} |",
    "DRAWS": "one variant | {} draws",
    "DRAW_SECONDS": "draws, and {} seconds",
}
ELSEWHERE = {
    "app:REQUEST_BYTES": ("says otherwise | {} KB", KB),
    "cli.gateway:LARGEST_BODY": ("body | {} MB", MB),
    "cli.gateway:PATIENCE_SECONDS": "pause for {} seconds",
    "cli.gateway:UPLOADS_AT_ONCE": "in each worker | {}.",
    "platform.storage.database:WAIT_SECONDS": "busy database | {} seconds",
    "subjects.naive_bayes.models.given_case:MOST_OUTCOMES": "`bayes-error` | {} |",
    "subjects.classifiers.trees.node_ask:MOST_BRANCHES": "of a split | {} |",
    "subjects.probability.laws.counted:MOST_COUNTED": "{} values of a count",
    "render.lms.export:MOST_VARIANTS": "{} variants a template",
    "render.lms.export:MOST_IN_ALL": "a template, {} in all",
    "render.lms.qti_items:STATEMENT_CHARACTERS": "Canvas | {} characters",
    "render.paper.recipe:MOST_QUESTIONS": "printed set | {} questions",
    "render.paper.recipe:MOST_VERSIONS": "{} versions",
    "render.paper.recipe:MOST_IN_ALL": "and {} questions in all",
    "features.accounts.signing_in:GUESSES_FROM_ONE_PLACE": "from one address | {} in 5",
    "features.accounts.signing_in:GUESSES_FROM_ALL_STRANGERS": "addresses together | {} in 5",
    "features.accounts.signing_in:GUESS_SECONDS": ("together | 40 in {} minutes", MINUTES),
    "features.accounts.signing_in:NEW_ACCOUNTS_AN_HOUR": "one address | {} an hour",
    "features.attempts.habits:MOST_KEPT": "The {} most recently made",
    "features.attempts.openings:MOST_KEPT": "frozen | The newest {},",
    "features.attempts.review:LONGEST_GAP_DAYS": "is due | {} days",
    "features.classes.assignments:MOST_QUESTIONS": "in an assignment | {} |",
    "features.classes.assignments:MOST_TRIES": "homework question | {} |",
    "features.classes.assignments:MOST_MINUTES": "A timed test | {} minutes",
    "features.classes.assignments:MOST_EXTRA_DAYS": "is taken | {} days",
    "features.classes.rosters.roster:MOST_ROWS": "A roster | {} students",
    "features.classes.stocking:FEWEST_STUDENTS": "of {} students or more",
    "features.classes.stocking:AHEAD_SECONDS": ("from {} hours before", HOURS),
    "features.editor.tools:REQUEST_BYTES": ("its data | {} MB", MB),
    "features.exams.footprints:MOST_PASSERS_BY": "Passers-by | The newest {},",
    "features.exams.mock_papers:LONGEST_KEY": "in a mock | {} characters",
    "features.exams.mocks:MOST_QUESTIONS": "A mock test | {} questions",
    "features.exams.mocks:MOST_MINUTES": "questions and {} minutes",
    "features.exams.sittings:GRACE_SECONDS": "{} seconds after the deadline",
    "features.exams.sittings:QUEUE_SECONDS": "report | {} seconds after that",
    "features.lti.calls:LARGEST_REPLY": "its body, and {} bytes",
    "features.lti.services:MOST_PAGES": "columns | {} pages",
    "features.people.accounts:LONGEST_NAME": "| A name | {} characters",
    "features.people.accounts:MOST_SIGN_INS": "one account | The newest {} |",
    "features.people.passwords:SHORTEST": "A password | {} to",
    "features.people.passwords:LONGEST": "to {} characters, and not",
    "features.progress.views:DOWNLOADS": "student's data | {} in",
    "features.worksheets.print_queue:MOST_A_PAPER": "on the web | {} questions",
    "features.worksheets.print_queue:MOST_QUESTIONS": "a paper, {} in all",
}
STATED = {f"engine.limits:{name}": words for name, words in OF_THE_ENGINE.items()} | ELSEWHERE


@pytest.mark.parametrize("name", STATED)
def test_the_manual_states_the_limit_that_the_code_has(name):
    words, unit = (STATED[name], 1) if isinstance(STATED[name], str) else STATED[name]
    assert words.format(f"{resolve_name(f'webapp.{name}') / unit:,.10g}") in PAGE


def test_no_limit_of_the_engine_is_left_out():
    assert {name for name in vars(limits) if name.isupper()} == set(OF_THE_ENGINE)
