"""What can go wrong with a database, in words for a player or for the host."""

from rules.errors import Refusal


class StoreUnavailable(Refusal):
    """The database is locked, full or out of reach."""


class Unusable(Exception):
    """A database or a backup that must be left as it is. The message is for the host."""
