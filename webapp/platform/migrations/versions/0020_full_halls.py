"""Less to read and write when a hall starts a test, and when it sees its results."""

import sqlalchemy as sa
from alembic import op

revision = "0020_full_halls"
down_revision = "0019_lti"

_BEGUN = (
    "UPDATE holds SET starts_at = 0 WHERE occasion IN (SELECT occasion FROM held_questions WHERE dealt > 0)"
)
_HOLD_THE_CARDS = """
    INSERT INTO held_questions (occasion, digest)
    SELECT DISTINCT occasion, {digest} FROM deck_cards JOIN decks ON decks.id = deck_id
        JOIN holds ON occasion = 'assignment-' || assignment_id
    WHERE true ON CONFLICT DO NOTHING
"""


def upgrade() -> None:
    # A question that has no caption is read from its problem.
    op.add_column("sitting_questions", sa.Column("caption", sa.Text))
    # SQLite would look for one student's sitting among those of the whole class.
    op.drop_index("ix_sittings_occasion", "sittings")
    op.create_index("ix_sittings_occasion_person_id", "sittings", ["occasion", "person_id"])
    # A card is held from when it is drawn, and no longer from when it is dealt.
    op.execute(_BEGUN)
    op.drop_column("held_questions", "dealt")
    for digest in ("identity", "scenario"):
        op.execute(_HOLD_THE_CARDS.format(digest=digest))
