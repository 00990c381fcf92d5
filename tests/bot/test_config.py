import re
import tomllib
from pathlib import Path

import pytest

from bot.exits import Exit, Stop
from bot.host.config import Config, load
from rules.store.rows import Shards

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
SECRET = "hunter2"


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "config.toml"


def test_with_no_settings_the_database_is_under_data():
    assert load().database.file == Path("data/trailwarden.db")
    assert load().shards == Shards(1, (0,))


def test_the_example_shows_every_setting_at_its_default():
    assert load(EXAMPLE) == load()
    uncommented = re.sub(r"(?m)^# (?=\w+ = )", "", EXAMPLE.read_text("utf-8"))
    assert tomllib.loads(uncommented).keys() == Config.model_fields.keys()


def test_the_environment_overrides_the_file(file, monkeypatch):
    file.write_text('discord_token = "filed"\nbackups_kept = 3\nshard_count = 2')
    assert load().discord_token.get_secret_value() == "filed"
    monkeypatch.setenv("DISCORD_TOKEN", f"{SECRET}\n")
    monkeypatch.setenv("TRAILWARDEN_BACKUPS_KEPT", "")
    monkeypatch.setenv("TRAILWARDEN_SHARD_COUNT", "4")
    monkeypatch.setenv("TRAILWARDEN_SHARD_IDS", "1, 3")
    monkeypatch.setenv("TRAILWARDEN_DATABASE_URL", f"postgres://me:{SECRET}@db/tw?sslmode=require")
    config = load()
    assert config.discord_token.get_secret_value() == SECRET
    assert (config.backups_kept, config.shards) == (3, Shards(4, (1, 3)))
    assert config.database.url.query == {"ssl": "require"}
    assert str(config.database) == "postgresql://me@db/tw"
    assert SECRET not in f"{config} {config!r}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f'discord_tokn = "{SECRET}"', "discord_tokn: did you mean discord_token?"),
        (f"discord_token = {SECRET}", "not TOML in UTF-8 (at line 1"),
        (f'discord_token = "Bot {SECRET}"', "discord_token should be the token alone"),
        (f'discord_token = ["{SECRET}"]', "discord_token should be a valid string"),
        (f'database_url = "mysql://me:{SECRET}@db/tw"', "database_url should look like"),
        (f'database_url = "postgresql://me:x@db:{SECRET}/tw"', "database_url should look like"),
        ('database_url = "sqlite://"', "database_url should end with"),
        ('database_url = "sqlite://data/tw.db"', "three slashes"),
        ('backup_folder = "D:\\trail"', "forward slashes"),
        ('privacy_url = "my page"', "privacy_url should be a web address"),
        (f'host_contact = "{SECRET * 30}"', "host_contact should have at most 200"),
        ("backups_kept = -1", "backups_kept should be greater"),
        ("shard_ids = [1]", "shard_ids should be different numbers"),
        ("shard_ids = []", "shard_ids should have at least 1"),
        ("shard_count = 2\nshard_ids = [1]", "only on PostgreSQL"),
    ],
)
def test_a_bad_setting_is_one_sentence_that_repeats_no_value(file, text, expected):
    file.write_text(text)
    with pytest.raises(Stop, match=re.escape(expected)) as stop:
        load()
    assert stop.value.code == Exit.SETUP
    assert not re.search(rf"{SECRET}|\n", str(stop.value))


def test_a_misspelt_variable_is_refused_rather_than_ignored(monkeypatch):
    monkeypatch.setenv("TRAILWARDEN_DATABASE", SECRET)
    with pytest.raises(Stop, match="did you mean TRAILWARDEN_DATABASE_URL"):
        load()


def test_a_named_file_must_exist():
    with pytest.raises(Stop, match=r"Cannot read other\.toml"):
        load(Path("other.toml"))


def test_a_tilde_in_a_path_is_the_home_folder(file):
    file.write_text('database_url = "sqlite:///~/tw.db"\nbackup_folder = "~/copies"')
    config = load()
    assert (config.database.file, config.backup_folder) == (
        Path.home() / "tw.db",
        Path.home() / "copies",
    )
