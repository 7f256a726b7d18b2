"""A sitting remembers that its recording is owed, and how long it ran before it was reopened."""

import sqlalchemy as sa
from alembic import op

revision = "0021_owed_records"
down_revision = "0020_full_halls"


def upgrade() -> None:
    op.add_column("sittings", sa.Column("owed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("sittings", sa.Column("time_carried", sa.Double, nullable=False, server_default="0"))
