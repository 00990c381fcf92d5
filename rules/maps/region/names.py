"""Names and notes for a new region's places, none of them used twice."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from random import Random

from pydantic import BaseModel

from rules.maps.model import Place
from rules.terrain import Biome


class _Setting(BaseModel, extra="forbid"):
    endings: list[str]
    livings: list[str]


class _Wilds(BaseModel, extra="forbid"):
    spots: list[str]
    landmarks: dict[str, str]


class _Words(BaseModel, extra="forbid"):
    regions: list[str]
    stems: list[str]
    epithets: list[str]
    troubles: list[str]
    towns: dict[str, _Setting]
    wilds: dict[Biome, _Wilds]


@cache
def _words() -> _Words:
    text = files(__package__).joinpath("names.toml").read_text(encoding="utf-8")
    return _Words.model_validate(tomllib.loads(text))


class Namer:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._used: set[str] = set()

    def region(self) -> str:
        return self._random.choice(_words().regions).format(self._fresh(_words().stems))

    def town(self, setting: str) -> Place:
        words = _words().towns[setting]
        stem = self._fresh(_words().stems)
        ending = self._fresh([end for end in words.endings if end[0] != stem[-1]])
        note = f"{self._fresh(words.livings)} {self._fresh(_words().troubles)}"
        self._used.add((stem + ending).casefold())
        return Place(stem + ending, "town", note)

    def landmark(self, biome: Biome) -> Place | None:
        found = self._claim(_words().wilds[biome].landmarks.items())
        return Place(found[0], "landmark", found[1]) if found else None

    def site(self, biome: Biome, discoveries: Iterable[tuple[str, str]]) -> Place | None:
        """Take an unused discovery. One with no name is called after the spot where it lies."""
        if not (found := self._claim(discoveries)):
            return None
        name, note = found
        if not name:
            epithet = self._fresh(_words().epithets)
            name = self._fresh([f"{epithet} {spot}" for spot in _words().wilds[biome].spots])
        return Place(name, "site", note)

    def _claim(self, entries: Iterable[tuple[str, str]]) -> tuple[str, str] | None:
        unused = [
            entry for entry in entries if self._used.isdisjoint(text.casefold() for text in entry)
        ]
        if not unused:
            return None
        entry = self._random.choice(unused)
        self._used.update(text.casefold() for text in entry if text)
        return entry

    def _fresh(self, texts: Sequence[str]) -> str:
        """Prefer a text that has not been used."""
        text = self._random.choice([t for t in texts if t.casefold() not in self._used] or texts)
        self._used.add(text.casefold())
        return text
