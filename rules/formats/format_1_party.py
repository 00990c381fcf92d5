"""The party document, from format 1 to format 2."""

from typing import Any


def upgrade(party: dict[str, Any], game: str) -> None:
    party["format"] = 2
