"""Alembic, run from inside the program."""

from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, inspect

from rules.store.errors import Unusable
from rules.store.schema import metadata

_ROOT = Path(__file__).parents[2]
# A wheel carries the migrations inside `bot`; a checkout has them at the top.
SCRIPTS = next(path for path in (_ROOT / "bot/migrations", _ROOT / "migrations") if path.is_dir())
# Any number will do, if every process uses the same one.
_MIGRATION_LOCK = 0x7261696C
# Every version has had these.
_FIRST_TABLES = {
    "parties",
    "seated",
    "journal",
    "snapshots",
    "own_tables",
    "outbox",
    "interactions",
}

Standing = Literal["empty", "behind", "current"]


def standing(connection: Connection, name: object) -> Standing:
    """Compare a database with this version's migrations, and refuse one that they do not cover."""
    tables, known, revision = inspect(connection).get_table_names(), revisions(), None
    if "alembic_version" in tables:
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    expected = set(metadata.tables) if revision == known[-1] else _FIRST_TABLES
    if revision in known and (missing := sorted(expected.difference(tables))):
        raise Unusable(f"{name} has lost its table {missing[0]} and was left as it is.")
    if revision in known:
        return "current" if revision == known[-1] else "behind"
    if not tables:
        return "empty"
    if revision and "parties" in tables:
        raise Unusable(f"{name} comes from a newer Trailwarden and was left as it is: upgrade.")
    raise Unusable(f"{name} is some other program's database and was left as it is.")


def upgrade(connection: Connection, name: object) -> None:
    """Apply every migration or none, while any other process that is starting waits."""
    apply(connection, name)
    connection.commit()


def apply(connection: Connection, name: object) -> None:
    """Migrate in a transaction, and leave it open."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    if standing(connection, name) != "current":
        # Imported here, because it takes 12 MiB and most starts have nothing to migrate.
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
        command.upgrade(config, "head")


def revisions() -> list[str]:
    """Return the migrations in order. Each file's name begins with its revision's number."""
    return sorted(path.name.partition("_")[0] for path in SCRIPTS.glob("versions/[0-9]*_*.py"))
