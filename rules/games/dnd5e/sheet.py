"""The few numbers of a character that bear on travel, and the ways that players write them."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import state as core
from rules.errors import Refusal
from rules.games.dnd5e.rulebook import Size
from rules.phrases.terms import Term, read_number
from rules.phrases.vocabulary import split_terms
from rules.text import quoted, signed

Test = Literal["Survival", "Navigation", "Foraging", "Perception", "Stealth", "Constitution"]
Modifier = Annotated[int, Field(ge=-10, le=30)]
Tests = Annotated[list[Test], Field(max_length=2 * len(get_args(Test)))]
Daily = Annotated[int, Field(ge=0, le=1_000)] | None

# From here up, a number with no sign is more likely a score than a modifier.
_LOWEST_SCORE = 8
_EDGE = re.compile(r"((?:dis)?adv)(?:antage)?\.?:? (?:(?:on|to|in|with) )?(.+)", re.IGNORECASE)
_FILLER = re.compile(r" (?:saves?|saving throws?|checks?|rolls?)\b", re.IGNORECASE)


def _read_modifier(text: str) -> float:
    number = read_number(text, negative=True)
    if number >= _LOWEST_SCORE and not text.startswith("+"):
        raise Refusal(
            f"{quoted(text)} looks like an ability score or a passive score. "
            "Give the modifier with its sign, such as +2."
        )
    return number


def _modifier(description: str, key: str, *aliases: str, rank: int = 9) -> Term:
    return Term(
        description,
        key,
        aliases,
        read=_read_modifier,
        takes="a modifier from -10 to +30",
        show=signed,
        examples=("+2", "+5", "+0"),
        group="Modifiers",
        rank=rank,
    )


def _trait(description: str, *aliases: str) -> Term:
    return Term(description, aliases=aliases, group="Gear and traits")


@dataclass(slots=True, kw_only=True)
class Sheet(core.Sheet):
    speed: Annotated[
        int,
        Field(ge=5, le=200),
        Term(
            "Speed in feet.",
            units=("ft", "feet"),
            examples=("30", "25", "35"),
            rank=4,
            group="Body",
        ),
    ] = 30
    size: Annotated[
        Size, Term("Sets the food and water that a day takes.", bare=True, group="Body")
    ] = "medium"
    survival: Annotated[
        Modifier | None,
        _modifier("For navigating and foraging. Left out, it is Wisdom.", "Survival", rank=2),
    ] = None
    constitution: Annotated[
        Modifier, _modifier("The saving throw.", "Constitution", "Con", rank=2)
    ] = 0
    wisdom: Annotated[Modifier, _modifier("Adds to what a forage finds.", "Wisdom", "Wis")] = 0
    perception: Annotated[
        Modifier | None,
        _modifier("For noticing and searching. Left out, it is Wisdom.", "Perception", rank=3),
    ] = None
    stealth: Annotated[Modifier, _modifier("For passing unnoticed.", "Stealth", rank=3)] = 0
    navigation: Annotated[
        Modifier | None,
        _modifier("Another skill or tool to navigate by. The GM is told.", "Navigation"),
    ] = None
    foraging: Annotated[
        Modifier | None, _modifier("Another skill to forage by. The GM is told.", "Foraging")
    ] = None
    advantage: Annotated[Tests, _trait("Tests that always have advantage.")] = field(
        default_factory=list
    )
    disadvantage: Annotated[Tests, _trait("Tests that always have disadvantage.")] = field(
        default_factory=list
    )
    armor: Annotated[
        Literal["none", "light", "medium", "heavy"],
        _trait("Medium and heavy are worse in the heat, and heavy hinders Stealth.", "armour"),
    ] = "none"
    cold_gear: Annotated[
        bool, _trait("Passes the saves against extreme cold.", "cold weather gear")
    ] = False
    cold_resistance: Annotated[
        bool, _trait("Passes the saves against extreme cold.", "resistance to cold")
    ] = False
    fire_resistance: Annotated[
        bool, _trait("Passes the saves against extreme heat.", "resistance to fire")
    ] = False
    acclimated: Annotated[bool, _trait("Is used to high altitude.", "acclimatised")] = False
    slowed: Annotated[
        bool, _trait("At half Speed or less, which holds the party to a Slow pace.", "encumbered")
    ] = False
    animal: Annotated[bool, _trait("Holds no job, grazes where it can, and eats last.")] = False
    feeds: Annotated[
        Daily,
        Term(
            "Creatures fed each day by magic such as Goodberry.", examples=("10",), group="Stores"
        ),
    ] = None
    makes_water: Annotated[
        Daily,
        Term(
            "Gallons made each day by magic.",
            aliases=("creates water",),
            units=("gal", "gallons"),
            examples=("10",),
            group="Stores",
        ),
    ] = None
    carries_water: Annotated[
        Daily,
        Term(
            "Gallons carried besides the usual load, as in casks.",
            units=("gal", "gallons"),
            examples=("20",),
            group="Stores",
        ),
    ] = None

    def modifier(self, test: Test) -> tuple[str, int]:
        """Return the number that a test adds, with the name of the stat that gives it."""
        value: int | None = getattr(self, test.casefold())
        if value is not None:
            return test, value
        if test in ("Navigation", "Foraging"):
            return self.modifier("Survival")
        return "Wisdom", self.wisdom


def tidy(phrase: str) -> str:
    """Rewrite "advantage on Perception and Con saves" as a term for each test."""
    terms = []
    for term in split_terms(phrase):
        plain = _FILLER.sub("", term)
        if edge := _EDGE.fullmatch(plain):
            tests = re.sub(r"\bcon\b", "Constitution", edge[2], flags=re.IGNORECASE)
            terms += [f"{edge[1]}antage {test}" for test in tests.split(" and ")]
        else:
            terms.append(plain)
    return ",".join(terms)
