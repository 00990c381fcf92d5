"""Alembic, run from inside the program."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

_ROOT = Path(__file__).parents[2]
# A wheel carries the migrations inside `bot`; a checkout has them at the top.
SCRIPTS = next(path for path in (_ROOT / "bot/migrations", _ROOT / "migrations") if path.is_dir())


def configured(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    command.upgrade(configured(connection), "head")
