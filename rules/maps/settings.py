"""The options that come with a map: where to start, its scale, and terrain words."""

import re
from dataclasses import dataclass, replace

from rules.errors import Refusal
from rules.maps.grid import Hex
from rules.maps.model import HexMap
from rules.terrain import BIOMES, Biome, read_terrain
from rules.text import KM_A_MILE, listing, quoted, unquoted

_SCALE = re.compile(
    r"(\d{1,6}(?:[.,]\d{1,3})?)[ -]?(mi|miles?|km|kilomet(?:er|re)s?)?\.?", re.IGNORECASE
)


@dataclass(frozen=True)
class MapSettings:
    start: str = ""
    miles: float | None = None
    words: tuple[tuple[str, Biome], ...] = ()

    @classmethod
    def read(cls, start: str | None, scale: str | None, terrain: str | None) -> "MapSettings":
        pairs = filter(str.strip, re.split("[,;]", unquoted(terrain or "")))
        return cls(
            unquoted(start or ""), _read_scale(unquoted(scale or "")), tuple(map(_read_word, pairs))
        )

    def applied_to(self, hex_map: HexMap) -> HexMap:
        if self.miles not in (None, hex_map.miles):
            hex_map = replace(hex_map, miles=self.miles or 0)
        return hex_map.with_words(dict(self.words)) if self.words else hex_map

    def start_on(self, hex_map: HexMap, *, must: bool = True) -> Hex | None:
        """Find the hex or place to start in, if one was given."""
        if not self.start:
            return None
        if (at := hex_map.locate(self.start)) in hex_map.cells:
            return at
        if must:
            first, last = min(hex_map.cells), max(hex_map.cells)
            raise Refusal(
                f"The map has no hex or place {quoted(self.start)} to start in. It runs from "
                f"{first} to {last}."
            )
        return None


def _read_scale(text: str) -> float | None:
    if not text:
        return None
    if not (match := _SCALE.fullmatch(text)):
        raise Refusal(
            f"The scale is the width of a hex, such as 6 mi or 10 km, not {quoted(text)}."
        )
    return float(match[1].replace(",", ".")) / (KM_A_MILE if (match[2] or "m")[0] in "kK" else 1)


def _read_word(pair: str) -> tuple[str, Biome]:
    word, _, meaning = pair.replace(":", "=").partition("=")
    if not (word.strip() and (biome := read_terrain(meaning).biome)):
        raise Refusal(
            f"I can't read {quoted(pair)}. Write it like “fin = swamp”, with "
            f"{listing(BIOMES, 'or')}."
        )
    return word.strip(), biome
