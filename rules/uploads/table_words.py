"""What the headings of a table say: what a column holds, and where the table applies."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.tables import Kind
from rules.overland.encounters import Time
from rules.phrases.terms import squash
from rules.terrain import Biome, plain_biome
from rules.uploads.table_odds import DICE

Trait = Literal["kind", "type", "perception", "stealth", "hostile", "place"]
Role = Literal["roll", "to", "weight", "entry", "detail", "group"] | Trait

_HEADINGS: dict[Role, str] = {
    "roll": "roll rolls dieroll diceroll die dice range rollrange from min low",
    "to": "to max high",
    "weight": "weight weights weighting chance chances odds probability percent frequency",
    "entry": "encounter encounters randomencounter entry entries result results discovery "
    "discoveries event events name text prompt outcome monster creature",
    "detail": "description details detail effect effects number quantity qty numberappearing "
    "noappearing",
    "group": "biome region terrain environment habitat area zone table time timeofday when",
    "kind": "kind",
    "type": "type category",
    "perception": "perception per",
    "stealth": "stealth",
    "hostile": "hostile",
    "place": "placename",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_KIND_WORDS: dict[Kind, str] = {
    "enemies": "enemies enemy foe foes",
    "monsters": "monsters monster",
    "creatures": "creatures creature animal animals",
    "terrain": "terrain terrainfeature terrainfeatures feature hazard",
}
KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
# Columns that say something about an entry, and so are no table of their own.
_PARTICULARS = frozenset(
    re.findall(
        r"\w+",
        "price cost value worth rarity size level cr challenge challengerating xp hd hp ac "
        "alignment source page reference note notes comment comments remarks tags",
    )
)
_AMOUNT = re.compile(
    r"[$£€¥] ?\d[\d.,]*|\d[\d.,/d+x×–-]* ?(?:[csegp]p|gold|silver|coins?|lbs?|kg|oz|xp|ft)\.?", re.I
)
_TIME = re.compile(r"\b(day|night)(?:[ -]?time)?\b", re.I)
_FILLER = re.compile(
    r"\([^()]*\)|\b(?:random|wandering|encounters?|discover(?:y|ies)|events?|monsters|results?"
    r"|tables?|rolls?|dice|the|in|at|by|and|or|any|all)\b",
    re.I,
)


class Scope(NamedTuple):
    """Where a file suggests that a table applies. `region` is a place that is not a biome."""

    biome: Biome | None = None
    region: str = ""
    time: Time = "both"


@lru_cache(maxsize=1_024)
def _role(heading: str) -> Role | None:
    word = squash(DICE.sub("", heading))
    if DICE.search(heading) and word in ("", "roll", "result", "total", "die", "dice"):
        return "roll"
    return "weight" if heading == "%" else _ROLES.get(squash(heading.partition("(")[0]))


def role(heading: str) -> Role | None:
    """Tell what a column holds from its heading."""
    return _role(heading) if len(heading) <= 40 else None


def scope(titles: Sequence[str]) -> Scope:
    """Read titles from the outermost in. "Ash Fen" is a region: only "Fen" alone is a swamp."""
    found = Scope()
    for title in titles:
        if times := {time.lower() for time in _TIME.findall(title)}:
            found = found._replace(
                time="both" if len(times) > 1 else "day" if "day" in times else "night"
            )
        words = _FILLER.sub("", DICE.sub("", _TIME.sub("", title)))
        if not squash(place := " ".join(words.split()).strip(" :,/&-–—")):
            continue
        if biome := plain_biome(place):
            found = found._replace(biome=biome, region="")
        else:
            found = found._replace(region=place)
    return found


def names_a_scope(heading: str) -> bool:
    """Tell whether a heading is just a biome, day or night."""
    found = scope([heading]) if len(heading) <= 40 else Scope()
    return found != Scope() and not found.region


def _names_particulars(heading: str) -> bool:
    return len(heading) <= 40 and squash(heading.partition("(")[0]) in _PARTICULARS


def holds_particulars(heading: str, texts: Sequence[str]) -> bool:
    """Tell a column such as Price or Source from a column of entries."""
    amounts = sum(len(text) <= 40 and bool(_AMOUNT.fullmatch(text)) for text in texts)
    return _names_particulars(heading) or 2 * amounts > len(texts)


def is_heading(text: str) -> bool:
    return bool(role(text)) or names_a_scope(text) or _names_particulars(text)
