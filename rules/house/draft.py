"""House rules while they are being changed. Phrases, forms and files all go through this."""

import re

from rules import limits
from rules.core.game import AnyGame, Ground
from rules.core.house import House
from rules.core.numbers import Number, with_numbers
from rules.core.state import Ratings
from rules.errors import Refusal
from rules.house.names import names_in
from rules.journey.house import HouseRules
from rules.phrases.terms import squash
from rules.phrases.vocabulary import Changes, normalise, split_terms
from rules.terrain import plain_biome, terrain_key
from rules.text import quoted

RESETS = ("default", "reset", "remove")
VALUE = r"[+-]?(?:\d{1,9}(?:\.\d{1,20})?|\.\d{1,20})(?: ?(?:%|percent))?"


class Draft:
    def __init__(self, game: AnyGame, rules: HouseRules) -> None:
        self.game = game.as_written
        self.names = names_in(game.book)
        self.numbers = dict(rules.public.numbers)
        self.terrains, self.ratings = dict(rules.public.terrains), dict(rules.ratings)

    def clear(self) -> None:
        self.numbers, self.terrains, self.ratings = {}, {}, {}

    def value(self, number: Number) -> float:
        return self.numbers.get(number.path, number.text)

    def set(self, number: Number, typed: str) -> None:
        value = number.text if squash(typed) in RESETS else _read_value(number, normalise(typed))
        self.numbers[number.path] = float(value)
        if number.show(value) == number.show(number.text):
            del self.numbers[number.path]

    def define(self, typed_name: str, phrase: str) -> None:
        """Make a terrain from a kind of land that the game has, and any other land terms."""
        name, land = self._new_name(typed_name), self.game.phrases.land
        try:
            stated = self._stated(phrase)
        except Refusal as refusal:
            raise Refusal(f"Terrain {quoted(name)}: {refusal}") from None
        secret = {k: v for k, v in stated.items() if issubclass(land.slots[k].model, Ratings)}
        self.terrains[name] = land.show({k: v for k, v in stated.items() if k not in secret})
        self.ratings.pop(name, None)
        if secret:
            self.ratings[name] = land.show(secret)
        if len(self.terrains) > limits.HOUSE_TERRAINS:
            raise Refusal(
                f"A party can have {limits.HOUSE_TERRAINS} terrains of its own. Remove one first."
            )

    def definition(self, name: str) -> str:
        return ", ".join(filter(None, (self.terrains[name], self.ratings.get(name))))

    def remove(self, name: str) -> bool:
        """Drop a terrain, and tell whether there was one of that name."""
        self.ratings.pop(terrain_key(name), None)
        return self.terrains.pop(terrain_key(name), None) is not None

    def finished(self) -> HouseRules:
        try:
            with_numbers(self.game.book, self.numbers)
        except ValueError as conflict:
            raise Refusal(f"{conflict} Nothing was changed.") from None
        return HouseRules(House(numbers=self.numbers, terrains=self.terrains), self.ratings)

    def _new_name(self, typed: str) -> str:
        name, land = terrain_key(normalise(typed)), self.game.phrases.land
        if not 0 < len(name) <= limits.TERRAIN_NAME_LENGTH or re.search(r"\d", name):
            raise Refusal(
                f"A terrain's name has up to {limits.TERRAIN_NAME_LENGTH} letters and no digits, "
                f"so {quoted(typed)} will not do."
            )
        twin = next((old for old in self.terrains if squash(old) == squash(name)), name)
        if land.sets(name) or land.named(name) or name == "all":
            raise Refusal(f"{quoted(name)} already has a meaning. Give your terrain another name.")
        return twin

    def _stated(self, phrase: str) -> Changes:
        phrases, base = self.game.phrases, self.game.phrases.kind
        first, *others = split_terms(phrase) or [""]
        inherited: Changes = {}
        if (own := terrain_key(first)) in self.terrains:
            inherited = phrases.land.stated(self.definition(own))
        elif not phrases.land.sets(first) and (biome := plain_biome(first)):
            # A game with no biomes has its own word for what a map would make of one.
            inherited = {base: phrases.ground(Ground(biome))[base]}
        else:
            others.insert(0, first)
        stated = inherited | phrases.land.stated(", ".join(others))
        if base not in stated:
            raise Refusal("Begin with the land that it is like, as in “forest, speed 40%”.")
        if odd := stated.keys() & {"called", "town"}:
            raise Refusal(f"{quoted(min(odd))} belongs to one place, not to a kind of land.")
        if len(phrases.land.show(stated)) > limits.TERRAIN_LENGTH:
            raise Refusal(f"Its terms can have {limits.TERRAIN_LENGTH} characters. Give fewer.")
        return {base: stated[base]} | stated


def _read_value(number: Number, typed: str) -> float:
    refusal = Refusal(f"{quoted(number.name)} takes {number.takes}, not {quoted(typed)}.")
    if not re.fullmatch(VALUE, typed, re.IGNORECASE):
        raise refusal
    digits = typed.casefold().removesuffix("percent").rstrip("% ")
    value, in_percent = float(digits), digits != typed
    if in_percent and not number.percent:
        raise refusal
    if typed[0] == "+" and number.low >= 0:
        raise Refusal(f"{quoted(number.name)} is set, not added to. Give its value, with no sign.")
    readings = {round(value / 100, 8)} if number.percent else set()
    readings |= set() if in_percent else {round(value, 6)}
    allowed = sorted(filter(number.allows, readings))
    if len(allowed) > 1:
        low, high = map(number.show, allowed)
        raise Refusal(f"{quoted(f'{number.name} {typed}')} could mean {low} or {high}. Say which.")
    if not allowed:
        raise refusal
    return allowed[0] + 0.0
