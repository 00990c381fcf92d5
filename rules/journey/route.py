"""The way ahead: reading a route, and keeping the land in step with the party's reckoning."""

import re
from bisect import bisect_right

from rules import limits
from rules.core.state import Course, Leg, Reckoning
from rules.core.system import AnySystem
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.phrases.vocabulary import Changes, normalise
from rules.text import quoted

# Distances closer than this are the same place: sums of floats never land exactly.
STEP = 1e-6
HEX_MILES = 24

_UNITS = {"m": 1.0, "k": 1 / 1.609344, "h": HEX_MILES}
_DISTANCE = re.compile(
    r"(?<![\w.])(-?\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})[ -]?"
    r"(miles?|mi|kilomet(?:er|re)s?|km|hex(?:es)?)\b\.?(?: of\b)?",
    re.IGNORECASE,
)


def read_legs(system: AnySystem, text: str) -> list[Leg]:
    """Read "12 mi plains, good road; 18 mi forest, danger 2"."""
    phrases = [part for part in normalise(text.replace("\n", ";")).split(";") if part.strip()]
    if not 1 <= len(phrases) <= limits.LEGS:
        raise Refusal(f"A route has from 1 to {limits.LEGS} legs, with a semicolon between them.")
    legs: list[Leg] = []
    for number, phrase in enumerate(phrases, 1):
        try:
            miles, terms = _read_leg(system, phrase)
        except Refusal as refusal:
            raise Refusal(f"Leg {number}: {refusal}") from None
        if legs and "biome" in legs[-1].terms and "biome" not in terms:
            terms = system.land.with_presets({"biome": legs[-1].terms["biome"]}) | terms
        start = legs[-1].end if legs else 0.0
        legs.append(Leg(end=start + miles, terms={**system.leg_defaults, **terms}))
    return legs


def _read_leg(system: AnySystem, phrase: str) -> tuple[float, Changes]:
    distances = _DISTANCE.findall(phrase)
    if len(distances) != 1:
        raise Refusal(
            f"{quoted(phrase)} needs one distance, in mi, km or hexes. "
            "Put a semicolon between legs: “12 mi; 18 mi”."
        )
    amount, unit = distances[0]
    miles = float(amount) * _UNITS[unit[0].casefold()]
    if not 0.1 <= miles <= limits.LEG_MILES:
        raise Refusal(f"a leg is from 0.1 to {limits.LEG_MILES:,} miles long.")
    return miles, system.land.parse(_DISTANCE.sub(",", phrase))


def suggest(system: AnySystem, typed: str) -> list[str]:
    """Complete the land terms of the last leg, once it has its distance."""
    distances = list(_DISTANCE.finditer(typed, typed.rfind(";") + 1))
    if not distances:
        return []
    cut = distances[-1].end()
    whole = (f"{typed[:cut]} {terms}" for terms in system.land.suggest(typed[cut:].lstrip(" ,")))
    return [legs for legs in whole if len(legs) <= limits.SUGGESTION_LENGTH]


def set_route(turn: AnyTurn, destination: str, legs: list[Leg]) -> None:
    """Start a journey, which resets both ledgers."""
    public, secret = turn.public, turn.secret
    # The party stands on the same ground, but a danger set for the last leg belonged to that leg.
    land, displaced = turn.system.land, secret.course.displaced
    ground = land.with_presets(land.values(public.land))
    land.apply({k: v for k, v in displaced.items() if k not in ground}, secret.ratings)
    public.reckoning = Reckoning(destination=destination, length=legs[-1].end, first_day=public.day)
    public.today.arrived = False
    secret.course = Course(legs=legs)
    _enter(turn, 0)


def set_land(turn: AnyTurn, changes: Changes) -> None:
    """Change the land here and now. It holds until a later leg says otherwise."""
    course = turn.secret.course
    turn.system.land.apply(changes, turn.public.land, turn.secret.ratings)
    for name in changes:
        course.displaced.pop(name, None)
        if course.legs:
            course.legs[course.leg].terms.pop(name, None)


def follow(turn: AnyTurn) -> None:
    """Put in force the leg on which the party believes it is."""
    course = turn.secret.course
    if course.legs:
        position = turn.public.reckoning.position + STEP
        index = min(bisect_right(course.legs, position, key=_end), len(course.legs) - 1)
        if index != course.leg:
            _enter(turn, index)


def _end(leg: Leg) -> float:
    return leg.end


def _enter(turn: AnyTurn, index: int) -> None:
    course, land = turn.secret.course, turn.system.land
    here = (turn.public.land, turn.secret.ratings)
    land.apply(course.displaced, *here)
    terms, standing = course.legs[index].terms, land.values(*here)
    course.leg, course.displaced = index, {name: standing[name] for name in terms}
    land.apply(terms, *here)
