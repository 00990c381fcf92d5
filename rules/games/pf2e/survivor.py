"""One member of the party: their sheet, standing orders and sources of fatigue."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import state as core
from rules.core.rulebook import worded
from rules.core.state import Member, Orders
from rules.errors import Refusal
from rules.games.pf2e.rulebook import BOOK, Rank, Rulebook
from rules.overland.d20 import Check, Modifiers
from rules.phrases.terms import Term, squash
from rules.phrases.vocabulary import split_terms
from rules.text import clean, counted, sentence, signed

Source = Literal["food", "sleep", "overwork", "other"]
SOURCES: tuple[Source, ...] = get_args(Source)
RANKS: tuple[Rank, ...] = get_args(Rank)

SLOWEST = 5
FASTEST = 200
LOWEST_MODIFIER = -10
HIGHEST_MODIFIER = 60
DOWNTIME_LENGTH = 100
_SKILL_LENGTH = 30
# What training adds at level 1.
_TRAINED = 3
_RANK = re.compile(rf"\(?\b({'|'.join(RANKS)})\b\)?(?: in\b)?", re.IGNORECASE)
_SKILL = re.compile(rf"([^\W\d][^\d+:-]{{1,{_SKILL_LENGTH - 1}}}?)[ :]*([+-]? ?\d{{1,2}})")
_JOB_USING = re.compile(r"\b(navigator|camper|forager) (?:using|with)\b", re.IGNORECASE)

Job = Literal["navigator", "camper", "forager", "none"]
Modifier = Annotated[int, Field(ge=LOWEST_MODIFIER, le=HIGHEST_MODIFIER)]


@dataclass(slots=True, kw_only=True)
class Sheet(core.Sheet):
    speed: Annotated[
        int,
        Field(ge=SLOWEST, le=FASTEST),
        Term(
            "Land Speed in feet.",
            units=("ft", "feet", "foot"),
            examples=("25", "20", "30"),
            group="Movement",
            rank=1,
        ),
    ] = 25
    survival: Annotated[
        Modifier,
        Term(
            "The whole modifier.",
            "Survival",
            show=signed,
            examples=("+5", "+8", "+0"),
            group="Survival",
            rank=1,
        ),
    ] = 0
    rank: Annotated[
        Rank | None,
        Term(
            "Proficiency in Survival. Left out, it is trained from +3 or with Forager.",
            bare=True,
            group="Survival",
            rank=2,
        ),
    ] = None
    fortitude: Annotated[
        Modifier,
        Term(
            "The whole modifier.",
            "Fortitude",
            ("Fort",),
            show=signed,
            examples=("+6", "+4"),
            group="Saves",
            rank=1,
        ),
    ] = 4
    forager: Annotated[bool, Term("Has the Forager feat.", "Forager", group="Survival", rank=2)] = (
        False
    )
    encumbered: Annotated[
        bool,
        Term(
            worded(BOOK, lambda book: f"Carries too much Bulk: −{book.encumbered_feet} feet."),
            "Encumbered",
            group="Movement",
            rank=3,
        ),
    ] = False

    @property
    def proficiency(self) -> Rank:
        return self.rank or (
            "trained" if self.forager or self.survival >= _TRAINED else "untrained"
        )

    @property
    def trained(self) -> bool:
        return self.proficiency != "untrained"


def rank_apart(phrase: str) -> str:
    """Rewrite "Survival +8 (expert)" or "expert in Survival" with the rank as its own term."""
    terms = []
    for term in split_terms(phrase):
        if "survival" in term.casefold() and (rank := _RANK.search(term)):
            terms.append(rank[1])
            term = _RANK.sub("", term, count=1) if re.search(r"\d", term) else ""
        terms.append(term)
    return ",".join(terms)


def _read_downtime(text: str) -> str:
    pursuit = clean(text) or "own pursuits"
    if len(pursuit) > DOWNTIME_LENGTH:
        raise Refusal(f"A downtime order can have {DOWNTIME_LENGTH} characters. Shorten it.")
    return pursuit


@dataclass(slots=True, frozen=True)
class Skill:
    name: Annotated[str, Field(min_length=1, max_length=_SKILL_LENGTH)]
    modifier: Modifier

    def __str__(self) -> str:
        return f"{self.name} {signed(self.modifier)}"


def _read_skill(text: str) -> dict[str, object]:
    match = _SKILL.fullmatch(text)
    if not match:
        raise ValueError(text)
    if squash(match[1]) == "survival":
        raise Refusal("A job uses the Survival on your sheet after the order “using none”.")
    return {"name": sentence(match[1]), "modifier": int(match[2].replace(" ", ""))}


def skill_apart(phrase: str) -> str:
    """Rewrite "navigator using Nature +9" as two terms."""
    return _JOB_USING.sub(r"\1, using", phrase)


@dataclass(slots=True, kw_only=True)
class SurvivorOrders(Orders):
    job: Annotated[
        Job,
        Term(
            "Sense Direction, Set Camp, or Subsist. A vacant job falls to the best candidate.",
            words={"sense direction": "navigator", "set camp": "camper", "subsist": "forager"},
            bare=True,
            group="Jobs",
            rank=1,
        ),
    ] = "none"
    using: Annotated[
        Skill | None,
        Term(
            "A skill that your job rolls in place of Survival. The GM is told.",
            aliases=("use", "skill"),
            read=_read_skill,
            takes="a skill and its whole modifier, such as Nature +9, or none",
            examples=("Nature +7", "none"),
            group="Jobs",
            rank=4,
        ),
    ] = None
    aid: Annotated[
        Literal["if trained", "always", "never"],
        Term(
            "Whether to Aid the navigator. An NPC aids only on “always”.",
            words={"aid": "always", "aid on": "always", "aid off": "never", "no aid": "never"},
            group="Jobs",
            rank=3,
            applies=lambda public: len(public.members) > 1,
        ),
    ] = "if trained"
    downtime: Annotated[
        Annotated[str, Field(min_length=1, max_length=DOWNTIME_LENGTH)] | None,
        Term(
            "What you do in camp instead of Subsisting.",
            read=_read_downtime,
            takes=f"up to {DOWNTIME_LENGTH} characters with no comma, or none",
            examples=("crafting", "none"),
            group="Camp",
            rank=2,
        ),
    ] = None
    second: Annotated[
        Literal["subsist", "downtime", "none"],
        Term(
            worded(
                BOOK,
                lambda book: (
                    f"A second camp activity. Fail a DC {book.overwork_dc} Fortitude save, and you "
                    "are Fatigued tomorrow."
                ),
            ),
            aliases=("second activity",),
            group="Camp",
            rank=1,
        ),
    ] = "none"


@dataclass(slots=True, frozen=True)
class Haul:
    check: Check
    rations: Annotated[int, Field(ge=0, le=10**6)]
    auto: bool

    def __str__(self) -> str:
        return f"{self.check}: {counted(self.rations, 'ration')}"


@dataclass(slots=True, kw_only=True)
class Condition(core.Condition):
    sources: Annotated[list[Source], Field(max_length=len(SOURCES))] = field(default_factory=list)
    # Sources earned tonight, which take the place of today's on waking.
    tomorrow: list[Source] = field(default_factory=list)
    # Days left of the penalty to Subsist that a critical failure brings.
    lean_days: Annotated[int, Field(ge=0, le=100)] = 0
    hauls: Annotated[list[Haul], Field(max_length=2)] = field(default_factory=list)
    # The last skill, other than Survival, that the GM was told of.
    told_skill: Skill | None = None


@dataclass(slots=True, kw_only=True)
class Survivor(Member):
    sheet: Sheet = field(default_factory=Sheet)
    orders: SurvivorOrders = field(default_factory=SurvivorOrders)
    condition: Condition = field(default_factory=Condition)

    @property
    def fatigued(self) -> bool:
        return bool(self.condition.sources)

    def other_skill(self, job: Job) -> Skill | None:
        return self.orders.using if self.orders.job == job else None

    def skill(self, job: Job) -> tuple[str, int]:
        """Return the name and modifier of what this member rolls for a job."""
        other = self.other_skill(job)
        return (other.name, other.modifier) if other else ("Survival", self.sheet.survival)

    def trained_for(self, job: Job) -> bool:
        other = self.other_skill(job)
        return other.modifier >= _TRAINED if other else self.sheet.trained

    def encumbered(self, rules: Rulebook) -> bool:
        return (
            self.sheet.encumbered or len(self.condition.sources) >= rules.sources_until_encumbered
        )

    def unable(self, rules: Rulebook) -> bool:
        return self.would_be_unable(rules, len(self.condition.sources))

    def would_be_unable(self, rules: Rulebook, sources: int) -> bool:
        return sources + self.sheet.encumbered >= rules.sources_until_unable

    def speed(self, rules: Rulebook) -> int:
        return max(SLOWEST, self.sheet.speed - rules.encumbered_feet * self.encumbered(rules))

    def fortitude(self, rules: Rulebook) -> Modifiers:
        penalty = rules.fatigued_penalty * self.fatigued
        return (("Fortitude", self.sheet.fortitude), ("Fatigued", penalty))

    def state(self, rules: Rulebook) -> str:
        if self.unable(rules):
            return "Unable to travel"
        if self.encumbered(rules):
            return "Fatigued and Encumbered" if self.fatigued else "Encumbered"
        return "Fatigued" if self.fatigued else ""

    def ailment(self, rules: Rulebook) -> str:
        causes = [*self.condition.sources, *(["Bulk"] if self.sheet.encumbered else [])]
        return f"{self.state(rules)} ({', '.join(causes)})"
