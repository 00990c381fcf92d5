"""Reading a route from a phrase."""

import re
from functools import cache
from itertools import combinations, pairwise, starmap
from typing import NamedTuple

from rules import limits
from rules.core.game import AnyGame
from rules.core.ledgers import Leg
from rules.errors import Refusal
from rules.phrases.suggestions import offered
from rules.phrases.vocabulary import Changes, Vocabulary, normalise, split_terms
from rules.text import KM_A_MILE, clean_name, figure, quoted

HEX_MILES = 24

_UNITS = {"m": 1.0, "k": 1 / KM_A_MILE, "h": HEX_MILES}
_DISTANCE = re.compile(
    r"(?<![\w.])(-?\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})[ -]?"
    r"(miles?|mi|kilomet(?:er|re)s?|km|hex(?:es)?)\b\.?(?: of\b)?",
    re.IGNORECASE,
)
# "12 plains". A term that starts with a number of its own, such as "20 F", is not a distance.
_BARE_DISTANCE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)(?: +(?:of )?(.*))?")
_TOWN = re.compile(
    r"(?:^| )(?:(?:ends? (?:at|in)|to) (?:the town of |town )?|town(?: of)?:? )(?!off$)(.+)",
    re.IGNORECASE,
)
_MOST_WORDS = 8


def read_legs(game: AnyGame, text: str, destination: str = "") -> list[Leg]:
    """Read "12 mi plains, good road to Ashby; 18 mi forest, danger 2"."""
    parts = [part for part in normalise(text.replace("\n", ";")).split(";") if part.strip()]
    phrases = [leg for part in parts[: limits.LEGS + 1] for leg in _at_commas(game, part)]
    if not 1 <= len(phrases) <= limits.LEGS:
        raise Refusal(f"A route has from 1 to {limits.LEGS} legs, with a semicolon between them.")
    legs: list[Leg] = []
    for number, phrase in enumerate(phrases, 1):
        try:
            leg = read_leg(game, phrase, destination if number == len(phrases) else "")
        except Refusal as refusal:
            raise Refusal(f"Leg {number}: {refusal}") from None
        if legs:
            continue_from(game, legs[-1], leg)
        leg.end += legs[-1].end if legs else 0.0
        legs.append(leg)
    return legs


def read_leg(game: AnyGame, phrase: str, place: str = "") -> Leg:
    """Read one leg, as if it began at mile 0. A plain "town" at its end is called `place`."""
    distances = _DISTANCE.findall(phrase)
    if len(distances) != 1:
        raise Refusal(
            f"{quoted(phrase)} needs one distance, in mi, km or hexes. "
            "Put a semicolon between legs: “12 mi; 18 mi”."
        )
    return read_land(game, _DISTANCE.sub(",", phrase), _miles(*distances[0]), place)


def read_distance(game: AnyGame, text: str) -> float:
    """Read a distance alone, in miles."""
    if not (distance := _DISTANCE.fullmatch(_with_unit(game, normalise(text)).strip())):
        raise Refusal(
            f"{quoted(text)} is not a distance. Give one such as 12 mi, 20 km or 2 hexes."
        )
    return _miles(*distance.groups())


def _miles(amount: str, unit: str) -> float:
    miles = float(amount) * _UNITS[unit[0].casefold()]
    if not 0.1 <= miles <= limits.LEG_MILES:
        raise Refusal(f"A leg is from 0.1 to {limits.LEG_MILES:,} miles long.")
    return miles


def read_land(game: AnyGame, phrase: str, miles: float, place: str, kind: str = "") -> Leg:
    """Read a leg's terms. Its `kind` of land may have been picked from a list."""
    vocabulary, town = game.phrases.land, ""
    key = "" if kind in game.terrains else vocabulary.slots[game.phrases.kind].key
    terms = [f"{key} {kind}"] if kind else []
    for term in split_terms(phrase):
        if not vocabulary.sets(term) and (named := _TOWN.search(term)):
            town, term = clean_name(named[1]), term[: named.start()]
        terms += _apart(vocabulary, term)
    changes = vocabulary.parse(",".join(terms))
    # Only in a city is a whole leg in town.
    if changes.get("town") and changes.get("biome") != "urban":
        del changes["town"]
        town = town or place or "a town"
    return Leg(end=miles, terms=game.phrases.leg_defaults | changes, town=town)


def continue_from(game: AnyGame, before: Leg, leg: Leg) -> None:
    """A leg that names no biome has that of the one before."""
    if "biome" in before.terms and "biome" not in leg.terms:
        leg.terms = game.phrases.land.with_presets(_kind_of(game, before.terms)) | leg.terms


def stated_terms(game: AnyGame, leg: Leg) -> Changes:
    """Return the fewest terms that give a leg as it is now, its kind of land first."""
    terms = leg.terms | {k: v for k, v in leg.changes.items() if k != game.phrases.wear}
    kind = _kind_of(game, terms)
    implied = game.phrases.leg_defaults | game.phrases.land.with_presets(kind)
    return kind | {k: v for k, v in terms.items() if k not in implied or implied[k] != v}


class Parts(NamedTuple):
    """A leg as a form shows it."""

    distance: str = ""
    kind: str = ""
    terms: str = ""


def in_parts(game: AnyGame, leg: Leg | None) -> Parts:
    if leg is None:
        return Parts()
    terms, kind = stated_terms(game, leg), ""
    if terms.get("called") in game.terrains:
        kind = terms.pop("called")
    elif (name := game.phrases.kind) in terms:
        kind = game.phrases.land.slots[name].show_one(terms.pop(name))
    unit = game.phrases.unit
    return Parts(f"{figure(leg.end / _UNITS[unit[0]])} {unit}", kind, game.phrases.land.show(terms))


def _kind_of(game: AnyGame, terms: Changes) -> Changes:
    if terms.get("called") in game.terrains:
        return {"called": terms["called"]}
    return {name: terms[name] for name in (game.phrases.kind, "called") if name in terms}


def _at_commas(game: AnyGame, part: str) -> list[str]:
    """Split legs that have only a comma between them, if each begins with its distance."""
    terms = [_with_unit(game, term) for term in split_terms(part)]
    if not (terms and _DISTANCE.match(terms[0])):
        return [", ".join(terms)]
    starts = [index for index, term in enumerate(terms) if _DISTANCE.match(term)]
    return [", ".join(terms[start:end]) for start, end in pairwise([*starts, len(terms)])]


def _with_unit(game: AnyGame, term: str) -> str:
    bare = _BARE_DISTANCE.fullmatch(term)
    if not bare or _DISTANCE.match(term) or game.phrases.land.sets(term):
        return term
    return f"{bare[1]} {game.phrases.unit} {bare[2] or ''}"


def _apart(vocabulary: Vocabulary, term: str) -> list[str]:
    """Read "plains good road" as the fewest terms that it can be, if there is one such reading."""
    words = term.split()
    if len(words) > _MOST_WORDS or vocabulary.sets(term):
        return [term]
    reads = cache(lambda start, end: vocabulary.sets(" ".join(words[start:end])))
    for count in range(1, len(words)):
        readings = [
            spans
            for cuts in combinations(range(1, len(words)), count)
            if all(starmap(reads, spans := list(pairwise((0, *cuts, len(words))))))
        ]
        if readings:
            apart = [" ".join(words[start:end]) for start, end in readings[0]]
            return apart if len(readings) == 1 else [term]
    return [term]


def suggest(game: AnyGame, typed: str) -> list[str]:
    """Complete the land terms of the last leg, once it has its distance."""
    distances = list(_DISTANCE.finditer(typed, typed.rfind(";") + 1))
    if not distances:
        return []
    cut = distances[-1].end()
    lands = game.phrases.land.suggest(typed[cut:].lstrip(" ,"))
    return offered(f"{typed[:cut]} {terms}" for terms in lands)
