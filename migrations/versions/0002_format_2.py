"""Format 2.

The first release does not read a value's format, but it refuses a database with this revision.
"""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """No table changes. Each stored value is upgraded when it is read."""
