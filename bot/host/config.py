"""Settings, from config.toml and then the environment. No error repeats a value."""

import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource

from bot.exits import Exit, Stop
from rules.store.address import Address
from rules.store.rows import Shards
from rules.text import clean

DEFAULT_FILE = Path("config.toml")
_PREFIX = "TRAILWARDEN_"


class Config(BaseSettings, env_prefix=_PREFIX, env_ignore_empty=True, hide_input_in_errors=True):
    discord_token: SecretStr = Field(SecretStr(""), validation_alias="discord_token")
    database_url: str = Field("sqlite:///data/trailwarden.db", repr=False)
    host_contact: str = Field("", max_length=200)
    privacy_url: str = Field("", max_length=200)
    backup_folder: Path | None = None
    backups_kept: int = Field(14, ge=0)
    shard_count: int = Field(1, ge=1, le=4096)
    shard_ids: Annotated[list[int] | None, NoDecode, Field(min_length=1)] = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @field_validator("discord_token")
    @classmethod
    def _fits_in_a_header(cls, token: SecretStr) -> SecretStr:
        text = token.get_secret_value().strip()
        if text and not is_token(text):
            raise ValueError("should be the token alone, with no spaces or quotes")
        return SecretStr(text)

    @field_validator("database_url")
    @classmethod
    def _names_a_database(cls, url: str) -> str:
        Address(url)
        return url

    @field_validator("host_contact")
    @classmethod
    def _is_one_line(cls, contact: str) -> str:
        return clean(contact)

    @field_validator("privacy_url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        if url and not (url.isprintable() and re.fullmatch(r"https?://\S+", url)):
            raise ValueError("should be a web address that starts with https://")
        return url

    @field_validator("backup_folder")
    @classmethod
    def _could_be_a_folder(cls, folder: Path | None) -> Path | None:
        if folder and not str(folder).isprintable():
            raise ValueError(
                "should have forward slashes, since TOML reads \\t and the like as codes"
            )
        folder = folder and folder.expanduser()
        if folder and folder.is_file():
            raise ValueError("should name a folder, not a file")
        return folder

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_at_commas(cls, ids: object) -> object:
        return ids.strip("[]").split(",") if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _shards_add_up(self) -> Self:
        total, ids = self.shards
        if len(set(ids)) < len(ids) or not set(ids) <= set(range(total)):
            raise ValueError("shard_ids should be different numbers from 0 to shard_count − 1")
        if not self.shards.alone and self.database.file:
            raise ValueError("shard_ids can leave shards to other processes only on PostgreSQL")
        return self

    @property
    def database(self) -> Address:
        return Address(self.database_url)

    @property
    def shards(self) -> Shards:
        return Shards(self.shard_count, tuple(self.shard_ids or range(self.shard_count)))


def is_token(text: str) -> bool:
    return bool(re.fullmatch(r"[\w.=+/-]+", text, re.ASCII))


def load(file: Path | None = None) -> Config:
    """Read the named file, or else config.toml if there is one."""
    values = _read(file or DEFAULT_FILE) if file or DEFAULT_FILE.exists() else {}
    keys = list(Config.model_fields)
    variables = [f"{_PREFIX}{key}".upper() for key in keys if key != "discord_token"]
    _require_known(list(values), keys, str(file or DEFAULT_FILE))
    ours = [name for name in os.environ if name.startswith(_PREFIX)]
    _require_known(ours, ["DISCORD_TOKEN", *variables], "The environment")
    try:
        return Config(**values)
    except ValidationError as error:
        first = error.errors()[0]
        fault = re.sub(r"^(Value error,|Input|Value|List|String) ", "", first["msg"])
        sentence = " ".join(["The setting", *map(str, first["loc"][:1]), fault])
        raise Stop(f"{sentence}.", Exit.SETUP) from None


def _read(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except OSError as error:
        raise Stop(f"Cannot read {file}: {error.strerror}.", Exit.SETUP) from None
    except ValueError as error:
        place = "".join(re.findall(r" \(at .*\)$", str(error)))
        sentence = f"{file} is not TOML in UTF-8{place}: compare it with config.example.toml."
        raise Stop(sentence, Exit.SETUP) from None


def _require_known(names: list[str], known: list[str], source: str) -> None:
    for name in names:
        if name not in known:
            close = get_close_matches(name, known, n=1, cutoff=0.5)
            hint = f"did you mean {close[0]}?" if close else f"it takes {', '.join(known)}."
            raise Stop(f"{source} has an unknown setting, {name}: {hint}", Exit.SETUP)
