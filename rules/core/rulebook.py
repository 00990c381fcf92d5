"""A game's numbers and tables. Rules reach them through `public.rules`."""

import tomllib
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ConfigDict


class Rules(BaseModel):
    """A rulebook, or a chapter or row of one. Each number has the bounds that play can bear."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def read_toml(package: str, *path: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(*path).read_text("utf-8"))
