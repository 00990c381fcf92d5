"""The kinds of land, and the words that phrases and maps use for them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

Biome = Literal[
    "arctic",
    "beach",
    "desert",
    "forest",
    "hills",
    "jungle",
    "lake",
    "mountain",
    "ocean",
    "plains",
    "swamp",
    "underground",
    "underwater",
    "urban",
]
BIOMES: tuple[Biome, ...] = get_args(Biome)
OPEN_WATER: frozenset[Biome] = frozenset({"lake", "ocean", "underwater"})

# Plains come last, since "flat" and "grassy" mostly qualify another word.
SLOWEST_FIRST: tuple[Biome, ...] = (
    "underwater",
    "lake",
    "ocean",
    "mountain",
    "swamp",
    "jungle",
    "underground",
    "arctic",
    "forest",
    "hills",
    "desert",
    "beach",
    "urban",
    "plains",
)

_SYNONYMS: dict[Biome, str] = {
    "arctic": "tundra glacier glaciers icefield icefields snowfield snowfields permafrost polar",
    "beach": "beaches island islands isle coast coastal coastline shore shoreline seashore",
    "desert": "deserts dune dunes sand sands dust oasis cactus waste wastes wasteland wastelands "
    "barren barrens",
    "forest": "forests forested woodlands woodland woods wood wooded tree trees fir firs pine "
    "pines taiga grove thicket evergreen deciduous coniferous",
    "hills": "hill hilly foothills highland highlands upland uplands downs badlands badland moor "
    "moors moorland ridge ridges canyon canyons mesa plateau crags",
    "jungle": "jungles rainforest rainforests",
    "lake": "lakes loch lagoon",
    "mountain": "mountains mountainous peak peaks alpine volcano volcanoes volcanic",
    "ocean": "oceans sea seas bay gulf reef shoals",
    "plains": "plain grassland grasslands grass farmland farmlands farm farms field fields "
    "cultivated meadow meadows pasture prairie steppe steppes savanna savannah heath heathland "
    "scrub scrubland shrubland brush brushland bush bushes lowland lowlands",
    "swamp": "swamps swampy swampland swamplands marsh marshes marshy marshland marshlands wetland "
    "wetlands bog bogs fen fens mire bayou mangrove mangroves",
    "underground": "cave caves cavern caverns tunnel tunnels subterranean",
    "underwater": "undersea seabed",
    "urban": "city metropolis",
}
BIOME_WORDS: Mapping[str, Biome] = {
    word: biome for biome, words in _SYNONYMS.items() for word in words.split()
}

# In a phrase "water" is a store and "ice" is weather. As a hex's terrain they are plain enough.
_TERRAIN_WORDS: dict[str, Biome] = {
    **{biome: biome for biome in BIOMES},
    **BIOME_WORDS,
    "water": "lake",
    "ice": "arctic",
    "snow": "arctic",
    "rain forest": "jungle",
    "sea ice": "arctic",
    "snow fields": "arctic",
    "salt flats": "desert",
    "salt water": "ocean",
    "ocean water": "ocean",
    "sea water": "ocean",
    "water ocean": "ocean",
    "water sea": "ocean",
    "water shoals": "ocean",
    "water reef": "ocean",
    "water kelp": "ocean",
    "broken lands": "hills",
    "underdark": "underground",
    "swamp2": "swamp",  # Text Mapper's second drawing of one.
    "sea coast": "beach",
    "sea shore": "beach",
    "lake shore": "beach",
    "sand beach": "beach",
}
# Words that say nothing by themselves, and are not worth asking about beside one that does.
_QUALIFIERS = frozenset(
    re.findall(
        r"\w+",
        "a and or of the with some classic flat open light heavy dense sparse thick deep shallow "
        "high low dark mixed rolling rocky sandy grassy snowy snowcapped cold hot dry dead land "
        "other hard clay",
    )
)
_LONGEST_TERM = 6


@dataclass(frozen=True, slots=True)
class Terrain:
    """What a text says of the land. `biome` is None if none of its words is known."""

    biome: Biome | None
    unknown: tuple[str, ...] = ()


def terrain_key(text: str) -> str:
    """Spell a term as it is taught and looked up: "Moss-Bed" is "moss bed"."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def read_terrain(text: str, taught: Mapping[str, Biome] | None = None) -> Terrain:
    """Read free text, such as "Hills / Badlands". Of several lands, the slowest counts.

    The keys of `taught` are spelt by `terrain_key`, and override the usual words. Unknown words
    that stand together are named as one term.
    """
    terms = [term for part in re.split(r"[/,;+&|()]", text) for term in _terms(part, taught or {})]
    found = [biome for _, biome in terms if biome]
    unknown = [
        words
        for words, biome in terms
        if not biome and not (found and _QUALIFIERS.issuperset(words.split()))
    ]
    return Terrain(min(found, key=SLOWEST_FIRST.index, default=None), tuple(dict.fromkeys(unknown)))


def plain_biome(text: str) -> Biome | None:
    """Return the land that a text names, if it says nothing else."""
    terrain = read_terrain(text)
    return None if terrain.unknown else terrain.biome


def _terms(text: str, taught: Mapping[str, Biome]) -> list[tuple[str, Biome | None]]:
    """Split a text into known terms, the longest first, and the runs of words between them."""
    words = terrain_key(text).split()
    terms: list[tuple[str, Biome | None]] = []
    at = 0
    while at < len(words):
        for end in range(min(len(words), at + _LONGEST_TERM), at, -1):
            term = " ".join(words[at:end])
            if biome := taught.get(term) or _TERRAIN_WORDS.get(term):
                break
        if not biome and terms and not terms[-1][1] and terms[-1][0].count(" ") + 1 < _LONGEST_TERM:
            term = f"{terms.pop()[0]} {term}"
        terms.append((term, biome))
        at = end
    return terms
