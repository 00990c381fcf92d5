"""What a character brings to a journey, and the stats phrase that sets it.

A stat or skill left as None takes its default, which `abilities` works out.
"""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import state as core
from rules.games.gurps import when
from rules.phrases.terms import Term, squash
from rules.phrases.vocabulary import Vocabulary
from rules.terrain import BIOME_WORDS, BIOMES, Biome

Load = Literal["none", "light", "medium", "heavy", "extra-heavy"]
LOADS: tuple[Load, ...] = get_args(Load)
Fitness = Literal["Very Unfit", "Unfit", "Fit", "Very Fit"]

MISSILE_WEAPONS = (
    *("Bow", "Crossbow", "Sling", "Blowpipe", "Bolas", "Spear Thrower", "Thrown Weapon"),
    *("Throwing", "Guns", "Rifle", "Musket", "Shotgun", "Pistol", "Beam Weapons"),
)
MELEE_WEAPONS = (
    *("Spear", "Staff", "Polearm", "Lance", "Knife", "Shortsword", "Broadsword", "Rapier"),
    *("Saber", "Smallsword", "Main-Gauche", "Axe/Mace", "Flail", "Kusari", "Whip", "Tonfa"),
    *("Two-Handed Sword", "Two-Handed Axe/Mace", "Two-Handed Flail", "Sword", "Axe", "Mace"),
)
_SPECIALTIES: dict[str, str] = {
    "": "any",
    "any": "any",
    **{biome: biome for biome in BIOMES},
    **BIOME_WORDS,
    "Island/Beach": "beach",
    "Open Ocean": "ocean",
    "Urban Survival": "urban",
}
_LOAD_WORDS = {
    "unencumbered": "none",
    "no load": "none",
    "lt": "light",
    "med": "medium",
    "hvy": "heavy",
    "x-heavy": "extra-heavy",
    "xhvy": "extra-heavy",
}

Level = Annotated[int, Field(ge=1, le=99)]
Appetite = Annotated[int, Field(ge=1, le=4)]
Hours = Annotated[int, Field(ge=0, le=8)]

# The party's gear is set with /party set. The same terms on a sheet override it.
Clothing = Literal["inadequate", "ordinary", "arctic"]
CLOTHING = Term(
    "Inadequate clothing hinders against the cold, and arctic clothing helps.",
    group="Gear",
    aliases=("clothes",),
    words={"winter": "arctic", "poor": "inadequate"},
)
Bedding = Literal["none", "blankets", "sleeping bag"]
BEDDING = Term(
    "A sleeping bag or furs keeps out the cold. With none, a poor camp costs double.",
    group="Gear",
    words={"furs": "sleeping bag", "sleeping bags": "sleeping bag", "blanket": "blankets"},
)
SnowGear = Literal["none", "snowshoes", "skis"]
SNOW_GEAR = Term("Snowshoes make all snow ankle-deep. Skis cross it at full speed.", group="Gear")
Tackle = Literal["improvised", "proper"]
TACKLE = Term(
    "Improvised gear catches less.", key="fishing gear", aliases=("tackle",), group="Gear"
)


def _weapons(description: str, key: str, names: tuple[str, ...], *others: str) -> Term:
    qualifiers = {"": key, key: key} | {name: name for name in names}
    return Term(description, key, (*names, *others), qualifiers=qualifiers, group="Finding food")


@dataclass(slots=True, kw_only=True)
class Sheet(core.Sheet):
    st: Annotated[
        int,
        Field(ge=0, le=9_999),
        Term(
            "Strength. Your HP is the same, unless you give HP too.",
            "ST",
            ("Strength",),
            group="Attributes",
        ),
    ] = 10
    dx: Annotated[
        Level,
        Term(
            "The defaults for Stealth, Climbing and Move come from it.",
            "DX",
            ("Dexterity",),
            group="Attributes",
        ),
    ] = 10
    iq: Annotated[
        Level,
        Term(
            "The defaults for Per and Navigation come from it.",
            "IQ",
            ("Intelligence",),
            group="Attributes",
        ),
    ] = 10
    ht: Annotated[
        Level,
        Term(
            "The defaults for FP, Hiking and Move come from it.",
            "HT",
            ("Health",),
            group="Attributes",
            rank=2,
        ),
    ] = 10
    per: Annotated[
        Level | None, Term("IQ by default.", "Per", ("Perception",), group="Attributes")
    ] = None
    hp: Annotated[
        Annotated[int, Field(ge=1, le=9_999)] | None,
        Term("ST by default.", "HP", ("Hit Points",), group="Body"),
    ] = None
    fp: Annotated[
        Annotated[int, Field(ge=0, le=999)] | None,
        Term(
            "Your Stamina; HT by default. With FP 0 you have none, and never tire.",
            "FP",
            ("Stamina", "Fatigue Points", "Fatigue"),
            words={"no FP": "0", "N/A": "0"},
            group="Body",
        ),
    ] = None
    move: Annotated[
        Annotated[int, Field(ge=0, le=99)] | None,
        Term(
            "Basic Move, before load; (DX + HT) ÷ 4 by default.",
            "Move",
            ("Basic Move",),
            group="Body",
        ),
    ] = None
    load: Annotated[
        Load,
        Term(
            "Your encumbrance.",
            aliases=("encumbrance", "enc"),
            words=_LOAD_WORDS,
            group="Body",
            rank=1,
        ),
    ] = "none"
    dr: Annotated[
        int,
        Field(ge=0, le=999),
        Term(
            "Armour, against thorns and cactus.",
            "DR",
            ("armour", "armor", "Damage Resistance"),
            group="Body",
        ),
    ] = 0

    hiking: Annotated[
        Level | None, Term("HT−5 by default.", "Hiking", group="Travel skills", rank=1)
    ] = None
    survival: Annotated[
        dict[Biome | Literal["any"], Level],
        Term(
            "Per−5 by default. Name a biome, or leave it out to count everywhere.",
            "Survival",
            ("Urban Survival",),
            qualifiers=_SPECIALTIES,
            examples=("12", "(Woodlands) 12", "(Plains) 12", "(Desert) 12", "(Mountain) 12"),
            group="Travel skills",
            rank=1,
        ),
    ] = field(default_factory=dict)
    naturalist: Annotated[
        Level | None,
        Term(
            "Gathers food, and stands in for Survival at a penalty.",
            "Naturalist",
            group="Finding food",
        ),
    ] = None
    navigation: Annotated[
        Level | None,
        Term(
            "IQ−5 by default.",
            "Navigation",
            ("Navigation (Land)", "Orienteering"),
            group="Travel skills",
        ),
    ] = None
    tracking: Annotated[
        Level | None,
        Term("Can be used to navigate, and to track game.", "Tracking", group="Travel skills"),
    ] = None
    area_knowledge: Annotated[
        Level | None,
        Term(
            "Is rolled before navigation, and adds its margin if that helps.",
            "Area Knowledge",
            group="Travel skills",
        ),
    ] = None
    fishing: Annotated[Level | None, Term("Per−4 by default.", "Fishing", group="Finding food")] = (
        None
    )
    traps: Annotated[
        Level | None, Term("IQ−5 by default.", "Traps", ("Trapping",), group="Finding food")
    ] = None
    stealth: Annotated[
        Level | None, Term("DX−5 by default.", "Stealth", group="Scouting skills")
    ] = None
    unencumbered_stealth: Annotated[
        Level | None,
        Term(
            "Your Stealth before the penalty for load. Plain Stealth overrides it.",
            "Unencumbered Stealth",
            group="Scouting skills",
        ),
    ] = None
    camouflage: Annotated[
        Level | None, Term("Hides the camp at night.", "Camouflage", group="Scouting skills")
    ] = None
    breath_control: Annotated[
        Level | None,
        Term(
            "Shortens the rests in expanded hiking.",
            "Breath Control",
            group="Athletic skills",
            applies=when.EXPANDED,
        ),
    ] = None
    missile: Annotated[
        dict[Annotated[str, Field(max_length=40)], Level],
        _weapons(
            "For hunting, which uses ammunition. Give it by name: Bow 13.",
            "missile weapon",
            MISSILE_WEAPONS,
            *("missile", "ranged", "weapon", "hunting"),
        ),
    ] = field(default_factory=dict)
    melee: Annotated[
        dict[Annotated[str, Field(max_length=40)], Level],
        _weapons(
            "For hunting, at a risk of injury. Give it by name: Spear 12.",
            "melee weapon",
            MELEE_WEAPONS,
            "melee",
        ),
    ] = field(default_factory=dict)
    climbing: Annotated[
        Level | None, Term("DX−5 by default.", "Climbing", group="Athletic skills")
    ] = None
    swimming: Annotated[
        Level | None, Term("HT−4 by default.", "Swimming", group="Athletic skills")
    ] = None
    acrobatics: Annotated[
        Level | None, Term("Escapes a stampede.", "Acrobatics", group="Athletic skills")
    ] = None
    riding: Annotated[
        Level | None,
        Term(
            "Escapes a stampede; secures animals in a sandstorm.", "Riding", group="Animal skills"
        ),
    ] = None
    animal_handling: Annotated[
        Level | None,
        Term("Secures animals in a sandstorm.", "Animal Handling", group="Animal skills"),
    ] = None
    packing: Annotated[
        Level | None, Term("Secures animals in a sandstorm.", "Packing", group="Animal skills")
    ] = None
    teamster: Annotated[
        Level | None, Term("Secures animals in a sandstorm.", "Teamster", group="Animal skills")
    ] = None
    meteorology: Annotated[
        Level | None,
        Term(
            "Sees a sandstorm coming.", "Meteorology", ("Weather Sense",), group="Scouting skills"
        ),
    ] = None
    zoology: Annotated[
        Level | None,
        Term(
            "Scares off sharks.",
            "Zoology",
            ("Zoology (Ichthyology)", "Ichthyology"),
            group="Scouting skills",
        ),
    ] = None

    fitness: Annotated[
        Fitness | None,
        Term(
            "Changes HT rolls, rests and expanded hiking.",
            words={"Extra Fit": "Very Fit"},
            bare=True,
            group="Traits",
        ),
    ] = None
    recover_energy: Annotated[
        bool, Term("Halves a short rest.", "Recover Energy", group="Traits")
    ] = False
    absolute_direction: Annotated[
        bool,
        Term(
            "As navigator, you never get lost.",
            "Absolute Direction",
            ("3D Spatial Sense",),
            group="Traits",
        ),
    ] = False
    less_sleep: Annotated[
        Hours | None,
        Term("How many hours less than eight you need to sleep.", "Less Sleep", group="Sleep"),
    ] = None
    extra_sleep: Annotated[
        Hours | None,
        Term("How many hours more than eight you need to sleep.", "Extra Sleep", group="Sleep"),
    ] = None
    temperature_tolerance: Annotated[
        dict[Literal["both", "cold", "heat"], Annotated[int, Field(ge=0, le=99)]],
        Term(
            "Each level adds HT degrees of comfort. Add (Cold) or (Heat) for one side.",
            "Temperature Tolerance",
            qualifiers={"": "both", "both": "both", "cold": "cold", "heat": "heat", "hot": "heat"},
            examples=("1", "(Cold) 1", "(Heat) 1"),
            group="Traits",
        ),
    ] = field(default_factory=dict)
    reduced_consumption: Annotated[
        Appetite | None,
        Term(
            "Each level cuts the food and water that you need.",
            "Reduced Consumption",
            examples=("1", "2"),
            group="Appetite",
        ),
    ] = None
    increased_consumption: Annotated[
        Appetite | None,
        Term(
            "Each level doubles the meals that you need.",
            "Increased Consumption",
            examples=("1", "2"),
            group="Appetite",
        ),
    ] = None
    animal: Annotated[
        bool,
        Term(
            "Holds no job, grazes, eats last, and carries load or a rider.",
            aliases=("pack animal", "mount"),
            group="Traits",
        ),
    ] = False
    doesnt_eat: Annotated[
        bool, Term("Needs no meals or water.", "Doesn't Eat or Drink", group="Appetite")
    ] = False
    doesnt_sleep: Annotated[bool, Term("Needs no sleep.", "Doesn't Sleep", group="Sleep")] = False

    clothing: Annotated[Clothing | None, CLOTHING] = None
    bedding: Annotated[Bedding | None, BEDDING] = None
    snow_gear: Annotated[SnowGear | None, SNOW_GEAR] = None
    tackle: Annotated[Tackle | None, TACKLE] = None


STATS = Vocabulary(Sheet)
# The fields that someone can roll against, by their names as people write them.
ROLLED = {
    slot.key: name
    for name, slot in STATS.slots.items()
    if name in ("dx", "iq", "ht", "per", "survival")
    or (slot.term.group.endswith("skills") or name in ("naturalist", "fishing", "traps"))
}


def read_skill(text: str) -> str:
    """Read "naturalist" as a skill on the sheet, and "Cartography-13" as one with its level."""
    if match := re.fullmatch(r"([^\W\d_][\w ()/'-]*?)[ -]+([1-9]\d?)", text):
        return f"{match[1]} {match[2]}"
    for key, name in ROLLED.items():
        if squash(text) in map(squash, (key, *STATS.slots[name].term.aliases)):
            return key
    raise ValueError(text)
