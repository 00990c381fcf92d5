import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from bot.client import Trailwarden
from bot.exits import Exit
from bot.host import checkup, cli
from bot.host.backups import Automatic
from bot.host.config import Config
from rules.store import files
from rules.store.errors import Unusable

STORED = Path(__file__).parents[1] / "stored/format-1-schema-0001/parties.db"
DATABASE = Path("data/trailwarden.db")


@pytest.fixture(autouse=True)
def trailwarden(tmp_path, monkeypatch, capsys):
    """Run a command in an empty folder, expect an exit code, and return what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Trailwarden, "start", lambda *_: pytest.fail("it tried to log in"))

    def run(command, code=Exit.DONE):
        ended = cli.main(command.split())
        printed = capsys.readouterr()
        assert ended == code, printed
        assert printed.err.count("\n") == bool(code)
        return printed.err or printed.out

    return run


@pytest.fixture
def database():
    DATABASE.parent.mkdir()
    return shutil.copy(STORED, DATABASE)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_run_with_no_token_says_so_and_creates_nothing(trailwarden):
    assert "Set DISCORD_TOKEN" in trailwarden("run", Exit.SETUP)
    assert not list(Path().iterdir())


def test_a_second_bot_on_one_sqlite_file_is_refused(trailwarden, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    with files.held(DATABASE):
        assert "stop it first" in trailwarden("run", Exit.DATABASE)


def test_a_data_folder_that_cannot_be_made_is_one_sentence(trailwarden, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    Path("data").touch()
    assert "Cannot write in data" in trailwarden("run", Exit.DATABASE)


SPOILT = {
    "newer Trailwarden": lambda path: sql(path, "UPDATE alembic_version SET version_num = 'later'"),
    "other program": lambda path: sql(path, "DROP TABLE alembic_version"),
    "not a database": lambda path: path.write_text("a shopping list\n" * 100),
    "malformed": lambda path: path.write_bytes(path.read_bytes()[:30_000]),
}


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize("fault", SPOILT)
def test_a_database_that_cannot_be_used_is_refused_untouched(
    trailwarden, database, monkeypatch, command, fault
):
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    SPOILT[fault](database)
    before = database.read_bytes()
    assert fault in trailwarden(command, Exit.DATABASE)
    assert database.read_bytes() == before


def test_check_creates_nothing(trailwarden):
    assert "run will create it" in trailwarden("check")
    assert not list(Path().iterdir())


def test_check_opens_every_party_and_names_the_damaged(trailwarden, database):
    assert "sound, with 3 parties" in trailwarden("check")
    sql(database, "UPDATE parties SET document = '{}' WHERE id = 2")
    assert "Cannot read party 2 (channel" in trailwarden("check", Exit.DATABASE)


def test_check_reads_the_tables_that_play_loads_late(trailwarden, monkeypatch):
    monkeypatch.setattr(checkup, "BIOMES", ("missing",))
    assert "missing.toml" in trailwarden("check", Exit.SETUP)


def test_restore_brings_back_a_backup_and_keeps_what_it_replaces(trailwarden, database):
    trailwarden("backup copy.db")
    assert stat.S_IMODE(Path("copy.db").stat().st_mode) == 0o600
    sql(database, "DELETE FROM parties WHERE id > 1")
    kept = trailwarden("restore copy.db").split()[-1].rstrip(".")
    assert sql(database, "SELECT count(*) FROM parties") == [(3,)]
    assert sql(kept, "SELECT count(*) FROM parties") == [(1,)]


def test_restore_works_on_a_new_machine_and_over_a_ruined_database(trailwarden):
    shutil.copy(STORED, "copy.db")
    assert "kept" not in trailwarden("restore copy.db")
    SPOILT["not a database"](DATABASE)
    assert "kept" in trailwarden("restore copy.db")
    assert "3 parties" in trailwarden("check")


@pytest.mark.parametrize("fault", [*SPOILT, "empty", "no database at"])
def test_restore_refuses_a_bad_file_and_changes_nothing(trailwarden, database, fault):
    spoil = SPOILT | {"empty": lambda path: path.write_bytes(b""), "no database at": Path.unlink}
    spoil[fault](shutil.copy(STORED, Path("copy.db")))
    assert fault in trailwarden("restore copy.db", Exit.DATABASE)
    assert database.read_bytes() == STORED.read_bytes()
    assert list(database.parent.glob("*.db")) == [database]


def test_backup_never_overwrites_and_names_a_missing_folder(trailwarden, database):
    assert "already exists" in trailwarden(f"backup {database}", Exit.DATABASE)
    assert "into nowhere" in trailwarden("backup nowhere/copy.db", Exit.DATABASE)


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_on_postgresql_backups_are_left_to_its_tools(trailwarden, monkeypatch, command, tool):
    monkeypatch.setattr(cli, "find_spec", lambda module: module)
    monkeypatch.setenv("TRAILWARDEN_DATABASE_URL", "postgresql://me:hunter2@db.invalid/tw")
    Path("copy").write_bytes(b"PGDMP")
    sentence = trailwarden(f"{command} copy", Exit.SETUP)
    assert tool in sentence
    assert "hunter2" not in sentence


def test_a_missing_extra_is_named(trailwarden, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert '".[demo]"' in trailwarden("demo", Exit.SETUP)


def test_daily_backups_rotate_and_touch_no_other_file(database):
    backups = Automatic(Config(backups_kept=2), database)
    backups.before_migration()
    Path("data/backups/.partial-crashed").mkdir()
    for day in (1, 2, 2, 3):
        backups.daily(date(2026, 1, day))
    SPOILT["not a database"](database)
    with pytest.raises(Unusable):
        backups.daily(date(2026, 1, 4))
    *dailies, other = sorted(path.name for path in Path("data/backups").iterdir())
    assert dailies == ["trailwarden-2026-01-02.db", "trailwarden-2026-01-03.db"]
    assert other.startswith("trailwarden-before-upgrade")


def test_restore_names_a_damaged_party_and_refuses_a_missing_table(trailwarden):
    sql(shutil.copy(STORED, "copy.db"), "UPDATE parties SET document = '{' WHERE id = 2")
    assert "Restored copy.db. Cannot read party 2" in trailwarden("restore copy.db", Exit.DATABASE)
    sql("copy.db", "DROP TABLE journal")
    assert "lost its table journal" in trailwarden("restore copy.db", Exit.DATABASE)


def test_check_tries_the_upgrade_and_changes_nothing(trailwarden, database):
    assert "A trial upgrade worked" in trailwarden("check")
    assert database.read_bytes() == STORED.read_bytes()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("snapshots SET document = '{}'", "undo history): restore"),
        ("journal SET secret = '[]'", "journal): restore"),
        ("""parties SET seats = '{"format": 99}'""", "counters): upgrade Trailwarden"),
    ],
)
def test_check_reads_more_than_the_party(trailwarden, database, change, words):
    sql(database, f"UPDATE {change}")
    assert words in trailwarden("check", Exit.DATABASE)


@pytest.mark.parametrize("command", ["run", "check", "backup copy.db"])
def test_a_sqlite_that_is_too_old_is_named(trailwarden, monkeypatch, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    assert "needs 3.27 or later" in trailwarden(command, Exit.DATABASE)
    assert not list(Path().iterdir())
