"""Characters from Pathbuilder 2e's JSON export."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from rules.core.game import SheetReading
from rules.errors import Refusal
from rules.games.pf2e.survivor import (
    FASTEST,
    HIGHEST_MODIFIER,
    LOWEST_MODIFIER,
    RANKS,
    SLOWEST,
    Sheet,
)
from rules.phrases.terms import squash
from rules.text import clean, quoted, signed

_NAMELESS = "Unknown Adventurer"
_EXPORT_AGAIN = "In Pathbuilder, use Export JSON again, or use /character add with stats."
_AVERAGE_SCORE = 10


def _tidy_keys(value: object) -> object:
    """Copying an export out of a browser leaves stray spaces inside its keys."""
    if isinstance(value, dict):
        return {squash(str(key)): item for key, item in value.items() if item is not None}
    # Some tools write an empty object as an empty list.
    return {} if value == [] else value


Number = Annotated[int, Field(ge=-1_000, le=1_000)]
Score = Annotated[int, Field(ge=1, le=40)]
Proficiency = Annotated[int, Field(ge=0, le=8, multiple_of=2)]
Bonuses = Annotated[dict[str, Number], BeforeValidator(_tidy_keys)]


class _Part(BaseModel):
    _tidy = model_validator(mode="before")(_tidy_keys)


class _Attributes(_Part):
    speed: Number
    speedbonus: Number | None = None


class _Abilities(_Part):
    con: Score
    wis: Score


class _Proficiencies(_Part):
    fortitude: Proficiency
    survival: Proficiency | None = None


class _Mods(_Part):
    fortitude: Bonuses = {}
    survival: Bonuses = {}


class _Build(_Part):
    name: Any = None
    level: Annotated[int, Field(ge=0, le=30)]
    attributes: _Attributes
    abilities: _Abilities
    proficiencies: _Proficiencies
    mods: _Mods = _Mods()
    feats: list[Any] | None = None
    specials: list[Any] = []
    equipment: list[Any] = []


def _build_in(document: object) -> dict[str, Any] | None:
    """Find the build, which some tools save without its wrapper."""
    outer = _tidy_keys(document)
    if not isinstance(outer, dict):
        return None
    build = _tidy_keys(outer.get("build", outer))
    if (
        isinstance(build, dict)
        and len(build.keys() & {"abilities", "proficiencies", "ancestry"}) > 1
    ):
        return build
    return None


def recognises(document: object) -> bool:
    return _build_in(document) is not None


def read(document: object) -> SheetReading:
    build = _validated(document)
    notes: list[str] = []
    name = clean(build.name) if isinstance(build.name, str) and build.name != _NAMELESS else ""
    speed = _speed(build.attributes, notes)
    if build.proficiencies.survival is None:
        notes.append("The file has no Survival proficiency, so I took untrained.")
    if build.feats is None:
        notes.append("The file lists no feats. If you have Forager, add it with /character set.")
    if "mods" not in build.model_fields_set:
        notes.append("The file has no mods, so bonuses from items and runes are left out.")
    feats = _names([*(build.feats or ()), *build.specials])
    sheet = Sheet(
        speed=speed,
        survival=_modifier(build, "survival", "wis", notes, _improvised(build.level, feats)),
        rank=RANKS[(build.proficiencies.survival or 0) // 2],
        fortitude=_modifier(build, "fortitude", "con", notes),
        forager="forager" in feats,
    )
    if any(item.startswith("rations") for item in _names(build.equipment)):
        notes.append('Rations carried are not counted. The GM can /gm adjust change:"packs +1".')
    return SheetReading(name, sheet, notes, unread=("encumbered",))


def _validated(document: object) -> _Build:
    build = _build_in(document)
    if build is None:
        raise Refusal(f"That file holds no Pathbuilder 2e character. {_EXPORT_AGAIN}")
    try:
        return _Build.model_validate(build)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        key = quoted(".".join(map(str, first["loc"])))
        fault = f"has no {key}" if first["type"] == "missing" else f"has an unusable {key}"
        raise Refusal(f"That Pathbuilder file {fault}. {_EXPORT_AGAIN}") from None


def _speed(attributes: _Attributes, notes: list[str]) -> int:
    if attributes.speedbonus is None:
        notes.append("The file has no speedBonus, so Speed leaves out feats and armour.")
    speed = attributes.speed + (attributes.speedbonus or 0)
    if speed > FASTEST:
        raise Refusal(f"That file gives Speed {speed}, and {FASTEST} is the most. {_EXPORT_AGAIN}")
    if speed < SLOWEST:
        notes.append(f"The file gives Speed {speed}, so I took the least there is, {SLOWEST}.")
    return max(SLOWEST, speed)


def _improvised(level: int, feats: set[str]) -> int:
    """Return what feats add to an untrained skill, as Player Core has them."""
    if "eclecticskill" in feats:
        return level
    # Clever Improviser grants Untrained Improvisation.
    if feats.isdisjoint({"untrainedimprovisation", "cleverimproviser"}):
        return 0
    return max(0, level - (level < 7) - (level < 5))


def _modifier(
    build: _Build,
    stat: Literal["survival", "fortitude"],
    ability: str,
    notes: list[str],
    untrained: int = 0,
) -> int:
    proficiency: int = getattr(build.proficiencies, stat) or 0
    training = proficiency + build.level if proficiency else untrained
    from_ability: int = (getattr(build.abilities, ability) - _AVERAGE_SCORE) // 2
    bonuses: int = sum(getattr(build.mods, stat).values())
    total = training + from_ability + bonuses
    if not LOWEST_MODIFIER <= total <= HIGHEST_MODIFIER:
        raise Refusal(
            f"That file gives {stat.title()} {signed(total)}, outside {signed(LOWEST_MODIFIER)} "
            f"to {signed(HIGHEST_MODIFIER)}. {_EXPORT_AGAIN}"
        )
    parts = [
        f"{signed(training)} {RANKS[proficiency // 2]}",
        f"{signed(from_ability)} {ability.title()}",
    ]
    if untrained and not proficiency:
        parts[0] += " (improvised)"
    if bonuses:
        parts.append(f"{signed(bonuses)} items and other bonuses")
    notes.append(f"{stat.title()} {signed(total)} at level {build.level}: {', '.join(parts)}.")
    return total


def _names(rows: list[Any]) -> set[str]:
    """A feat or an item is its name, or a list that starts with its name."""
    names = (row[0] if isinstance(row, list) and row else row for row in rows)
    return {squash(name) for name in names if isinstance(name, str)}
