"""The tables. Times are Unix seconds, and text columns named for a thing hold its JSON."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    true,
)

from rules.store.rows import Shards

metadata = MetaData()


def _party_id() -> Column[int]:
    owner = ForeignKey("parties.id", ondelete="CASCADE")
    return Column("party_id", Integer, owner, primary_key=True)


parties = Table(
    "parties",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    # Null while the party is deleted; `former_channel_id` then says where it can be restored.
    Column("channel_id", BigInteger, unique=True, index=True),
    Column("former_channel_id", BigInteger),
    Column("gm_channel_id", BigInteger, index=True),
    Column("recap_due", BigInteger, index=True),
    Column("deleted_at", BigInteger, index=True),
    Column("system", Text, nullable=False),
    Column("seats", Text, nullable=False),
    # Holds `Counters`.
    Column("pulse", Text, nullable=False),
    Column("document", Text, nullable=False),
    # When the bot was found to have been removed from the server.
    Column("removed_at", BigInteger),
    # A post could not be delivered, and no GM has been told yet.
    Column("missed_post", Boolean, nullable=False, server_default=false()),
    # Old buttons hold party ids, so one is never used twice.
    sqlite_autoincrement=True,
)

# An index of the user ids in `parties.seats`, so that erasing one does not read every party.
seated = Table(
    "seated",
    metadata,
    _party_id(),
    Column("user_id", BigInteger, primary_key=True, index=True),
)

journal = Table(
    "journal",
    metadata,
    _party_id(),
    Column("number", Integer, primary_key=True),
    Column("day", Integer, nullable=False),
    Column("undoable", Boolean, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("public", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Index("ix_journal_day", "party_id", "day", "number"),
)

snapshots = Table(
    "snapshots",
    metadata,
    _party_id(),
    Column("number", Integer, primary_key=True),
    Column("step", Text, nullable=False),
    Column("document", Text, nullable=False),
)

own_tables = Table(
    "own_tables",
    metadata,
    _party_id(),
    Column("tables", Text, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    _party_id(),
    Column("number", Integer, primary_key=True),
    Column("secret", Boolean, nullable=False),
    Column("durable", Boolean, nullable=False),
    Column("attempts", Integer, nullable=False),
    # Until then, someone is sending it.
    Column("leased_until", BigInteger, nullable=False),
    # Null when there is no point in trying again until someone acts.
    Column("retry_at", BigInteger, index=True),
    Column("card", Text, nullable=False),
    # The rest are described in `answers.Post`.
    Column("urgent", Boolean, nullable=False, server_default=false()),
    Column("act", Text, nullable=False, server_default="send"),
    Column("slot", Text, nullable=False, server_default=""),
    Column("salt", Text, nullable=False, server_default=""),
    Column("reply_token", Text, nullable=False, server_default=""),
)

# The messages that later posts may edit. See `SlotRow`.
slots = Table(
    "slots",
    metadata,
    _party_id(),
    Column("number", Integer, primary_key=True),
    Column("home_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("digest", Text, nullable=False),
)

# What waits for another tap, by the id of the interaction that brought it. See `Draft`.
drafts = Table(
    "drafts",
    metadata,
    _party_id(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("saved_at", BigInteger, nullable=False),
    Column("form_id", Text, nullable=False),
    Column("answers", Text, nullable=False),
)

maps = Table(
    "maps",
    metadata,
    Column("id", Integer, primary_key=True),
    # The dice key of its weather, and a word that is new at each edit.
    Column("key", Text, nullable=False),
    Column("stamp", Text, nullable=False),
    Column("document", Text, nullable=False),
    # Old buttons and undo snapshots hold map ids.
    sqlite_autoincrement=True,
)

# The map that a party is on, those that undo could bring back, and those that its GM previews.
map_links = Table(
    "map_links",
    metadata,
    _party_id(),
    Column("map_id", Integer, ForeignKey("maps.id"), primary_key=True, index=True),
    Column("whereabouts", Text),
    Column("preview", Text),
)

# At most one row, by which a jump of the host's clock is noticed.
last_purge = Table(
    "last_purge", metadata, Column("time", BigInteger, primary_key=True, autoincrement=False)
)

interactions = Table(
    "interactions",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("applied_at", BigInteger, nullable=False),
)


def on_shards(shards: Shards) -> ColumnElement[bool]:
    if shards.alone:
        return true()
    # Discord's rule for which shard has a server.
    return (parties.c.guild_id // 2**22 % shards.total).in_(shards.ids)
