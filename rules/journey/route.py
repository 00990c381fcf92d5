"""Reading a route from a phrase, and starting on it."""

import re

from rules import limits
from rules.core.game import AnyGame
from rules.core.ledgers import Course, Leg, Reckoning
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import land
from rules.phrases.vocabulary import Changes, normalise
from rules.text import quoted

HEX_MILES = 24

_UNITS = {"m": 1.0, "k": 1 / 1.609344, "h": HEX_MILES}
_DISTANCE = re.compile(
    r"(?<![\w.])(-?\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})[ -]?"
    r"(miles?|mi|kilomet(?:er|re)s?|km|hex(?:es)?)\b\.?(?: of\b)?",
    re.IGNORECASE,
)


def read_legs(game: AnyGame, text: str) -> list[Leg]:
    """Read "12 mi plains, good road; 18 mi forest, danger 2"."""
    phrases = [part for part in normalise(text.replace("\n", ";")).split(";") if part.strip()]
    if not 1 <= len(phrases) <= limits.LEGS:
        raise Refusal(f"A route has from 1 to {limits.LEGS} legs, with a semicolon between them.")
    legs: list[Leg] = []
    for number, phrase in enumerate(phrases, 1):
        try:
            miles, terms = _read_leg(game, phrase)
        except Refusal as refusal:
            raise Refusal(f"Leg {number}: {refusal}") from None
        if legs and "biome" in legs[-1].terms and "biome" not in terms:
            terms = game.phrases.land.with_presets({"biome": legs[-1].terms["biome"]}) | terms
        start = legs[-1].end if legs else 0.0
        legs.append(Leg(end=start + miles, terms={**game.phrases.leg_defaults, **terms}))
    return legs


def _read_leg(game: AnyGame, phrase: str) -> tuple[float, Changes]:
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
    return miles, game.phrases.land.parse(_DISTANCE.sub(",", phrase))


def suggest(game: AnyGame, typed: str) -> list[str]:
    """Complete the land terms of the last leg, once it has its distance."""
    distances = list(_DISTANCE.finditer(typed, typed.rfind(";") + 1))
    if not distances:
        return []
    cut = distances[-1].end()
    whole = (
        f"{typed[:cut]} {terms}" for terms in game.phrases.land.suggest(typed[cut:].lstrip(" ,"))
    )
    return [legs for legs in whole if len(legs) <= limits.SUGGESTION_LENGTH]


def set_route(turn: AnyTurn, destination: str, legs: list[Leg]) -> None:
    """Start a journey, which resets both ledgers."""
    public, secret, vocabulary = turn.public, turn.secret, turn.game.phrases.land
    # A first leg that names no biome continues the one that the party stands in.
    if secret.course.legs and "biome" in secret.course.legs[secret.course.leg].terms:
        secret.land |= vocabulary.with_presets({"biome": vocabulary.values(public.land)["biome"]})
    public.reckoning = Reckoning(destination=destination, length=legs[-1].end, first_day=public.day)
    public.today.arrived = False
    secret.course = Course(legs=legs)
    land.compute(turn)
