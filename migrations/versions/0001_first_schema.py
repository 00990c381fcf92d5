"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _party_id() -> sa.Column[int]:
    owner = sa.ForeignKey("parties.id", ondelete="CASCADE")
    return sa.Column("party_id", sa.Integer, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "parties",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, unique=True, index=True),
        sa.Column("former_channel_id", sa.BigInteger),
        sa.Column("gm_channel_id", sa.BigInteger, index=True),
        sa.Column("recap_due", sa.BigInteger, index=True),
        sa.Column("deleted_at", sa.BigInteger, index=True),
        sa.Column("system", sa.Text, nullable=False),
        sa.Column("seats", sa.Text, nullable=False),
        sa.Column("pulse", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seated", _party_id(), sa.Column("user_id", sa.BigInteger, primary_key=True, index=True)
    )
    op.create_table(
        "journal",
        _party_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("undoable", sa.Boolean, nullable=False),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
        sa.Column("public", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
    )
    op.create_index("ix_journal_day", "journal", ["party_id", "day", "number"])
    op.create_table(
        "snapshots",
        _party_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table("own_tables", _party_id(), sa.Column("tables", sa.Text, nullable=False))
    op.create_table(
        "outbox",
        _party_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("durable", sa.Boolean, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("leased_until", sa.BigInteger, nullable=False),
        sa.Column("retry_at", sa.BigInteger, index=True),
        sa.Column("card", sa.Text, nullable=False),
    )
    op.create_table(
        "interactions",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("applied_at", sa.BigInteger, nullable=False),
    )
