"""Format 2, and what maps, edits, forms and upkeep need to remember.

The first release does not read a value's format, but it refuses a database with this revision.
Each stored value is upgraded when it is read.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("parties", sa.Column("removed_at", sa.BigInteger))
    op.add_column("parties", _flag("missed_post"))
    op.add_column("outbox", _flag("urgent"))
    for name, default in {"act": "send", "slot": "", "salt": "", "reply_token": ""}.items():
        op.add_column("outbox", sa.Column(name, sa.Text, nullable=False, server_default=default))
    op.create_table(
        "slots",
        _party_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("home_id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
    )
    op.create_table(
        "drafts",
        _party_id(),
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("saved_at", sa.BigInteger, nullable=False),
        sa.Column("form_id", sa.Text, nullable=False),
        sa.Column("answers", sa.Text, nullable=False),
    )
    op.create_table(
        "maps",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "map_links",
        _party_id(),
        sa.Column("map_id", sa.Integer, sa.ForeignKey("maps.id"), primary_key=True, index=True),
        sa.Column("whereabouts", sa.Text),
        sa.Column("preview", sa.Text),
    )
    op.create_table(
        "last_purge", sa.Column("time", sa.BigInteger, primary_key=True, autoincrement=False)
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _party_id() -> sa.Column[int]:
    owner = sa.ForeignKey("parties.id", ondelete="CASCADE")
    return sa.Column("party_id", sa.Integer, owner, primary_key=True)
