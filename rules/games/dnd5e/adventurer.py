"""One member of the party: their standing orders, and their Exhaustion."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.core import state as core
from rules.core.state import Member, Orders
from rules.games.dnd5e.rulebook import MOST_LEVELS, Needs, Rulebook
from rules.games.dnd5e.sheet import Sheet, Test
from rules.overland.d20 import Check, Edge, Modifiers
from rules.phrases.terms import Term

Levels = Annotated[int, Field(ge=0, le=MOST_LEVELS)]
Found = Annotated[int, Field(ge=0, le=100)]


@dataclass(slots=True, kw_only=True)
class AdventurerOrders(Orders):
    job: Annotated[
        Literal["navigator", "none"],
        Term(
            "With nobody in the job, the best navigator leads.", bare=True, rank=1, group="Travel"
        ),
    ] = "none"
    forage: Annotated[
        Literal["when low", "always", "never"],
        Term(
            "When you are rolled for at camp, if you have not used /forage.",
            words={"forager": "always", "job forager": "always", "no foraging": "never"},
            rank=1,
            group="Food",
        ),
    ] = "when low"


@dataclass(slots=True, frozen=True)
class Haul:
    roll: Check
    # The pounds of food, and as many gallons of water, that a success brings.
    worth: Found
    auto: bool
    # For a roll made at dawn, before the day's pace was known: the edges that it had.
    early: Annotated[tuple[Edge | None, ...], Field(max_length=4)] = ()

    @property
    def found(self) -> int:
        return self.worth * self.roll.passed

    def __str__(self) -> str:
        found = f"{self.found} lb of food and {self.found} gal of water"
        return f"{self.roll}: {found if self.found else 'nothing found'}"


@dataclass(slots=True, kw_only=True)
class Condition(core.Condition):
    exhaustion: Levels = 0
    # How many of those levels no rest removes until a full day's food, or water.
    hunger: Levels = 0
    thirst: Levels = 0
    days_unfed: Annotated[int, Field(ge=0, le=10**10)] = 0
    haul: Haul | None = None

    def __post_init__(self) -> None:
        if self.hunger + self.thirst > self.exhaustion:
            raise ValueError("more levels from hunger and thirst than there are in all")


@dataclass(slots=True, kw_only=True)
class Adventurer(Member):
    sheet: Sheet = field(default_factory=Sheet)
    orders: AdventurerOrders = field(default_factory=AdventurerOrders)
    condition: Condition = field(default_factory=Condition)

    def needs(self, rules: Rulebook) -> Needs:
        return rules.sizes[self.sheet.size]

    def speed(self, rules: Rulebook) -> int:
        return max(0, self.sheet.speed - rules.exhaustion_feet * self.condition.exhaustion)

    def lags(self, rules: Rulebook) -> bool:
        return self.sheet.slowed or 2 * self.speed(rules) <= self.sheet.speed

    def fallen(self, rules: Rulebook) -> bool:
        """At the last level, a member is out of play until the GM rules."""
        return self.condition.exhaustion >= rules.fatal_level

    def immobile(self, rules: Rulebook) -> bool:
        return self.fallen(rules) or not self.speed(rules)

    def modifiers(self, rules: Rulebook, test: Test) -> Modifiers:
        penalty = -rules.exhaustion_penalty * self.condition.exhaustion
        return (self.sheet.modifier(test), ("Exhaustion", penalty))

    def bonus(self, rules: Rulebook, test: Test) -> int:
        return sum(amount for _, amount in self.modifiers(rules, test))

    def edges(self, test: Test) -> list[Edge | None]:
        sheet = self.sheet
        names = {test, "Survival"} if test in ("Navigation", "Foraging") else {test}
        clanks = test == "Stealth" and sheet.armor == "heavy"
        return [
            "advantage" if names.intersection(sheet.advantage) else None,
            "disadvantage" if clanks or names.intersection(sheet.disadvantage) else None,
        ]
