"""/help, and suggestions while someone types."""

import re
from typing import Literal

from rules import limits
from rules.errors import Refusal
from rules.games.registry import SYSTEMS
from rules.journey import route
from rules.phrases.vocabulary import Vocabulary
from rules.service.answers import Answer, Caller, Card
from rules.service.party import access
from rules.service.party.campaign import Campaign
from rules.service.party.desk import NoParty, UseCases
from rules.text import clean, listing, strong

Topic = Literal[
    "stats",
    "orders",
    "options",
    "land",
    "legs",
    "fudges",
    "adjustments",
    "templates",
    "paces",
    "forage_methods",
    "checks",
    "characters",
    "everyone",
]
_GM_TOPICS = ("options", "land", "legs", "fudges", "adjustments", "checks", "everyone")

_LEADING_COMMAND = re.compile(r"^/(?:(?:gm|party|character) )?\w+")
_FOR_EVERYONE = (
    "/character add, import, set, show · your character",
    "/orders · what you do when you are not here; “away” and nobody waits for you",
    "/status, /journal, /recap, /forecast · where things stand",
    "/roll · any dice, open or secret",
    "A command that takes a phrase lists its terms if you give none.",
)
_FOR_THE_GM = (
    "/danger · today's secrets; /gm fudge changes them",
    "/gm pause, resume, undo · scenes and mistakes",
    "/gm reveal · show the party what really happened",
    "/party set, roles, export · options, co-GMs, a copy to keep",
)


class Guidance(UseCases):
    async def help(self, caller: Caller) -> Answer:
        try:
            async with self._desk.look(caller) as campaign:
                system = campaign.system
                lines = [*system.player_help, "", *_FOR_EVERYONE]
                if campaign.is_gm:
                    lines += ["", strong("For the GM"), *system.gm_help, *_FOR_THE_GM]
                return Answer(Card(f"Trailwarden · {system.title}", list(map(_led_in_bold, lines))))
        except NoParty:
            games = listing((system.title for system in SYSTEMS.values()), "or")
            lines = [
                f"I run wilderness journeys for {games}. This channel has no party yet.",
                "The GM starts one with /party create, and players join with /character add.",
                "Then /travel, /forage and /camp play each turn.",
            ]
            return Answer(Card("Trailwarden", lines))

    async def suggest(self, caller: Caller, topic: Topic, typed: str) -> list[str]:
        try:
            async with self._desk.look(caller, gm=topic in _GM_TOPICS) as campaign:
                return _suggest(campaign, topic, typed)
        except Refusal:
            return []


def _led_in_bold(text: str) -> str:
    return _LEADING_COMMAND.sub(lambda match: strong(match[0]), text)


def _suggest(campaign: Campaign, topic: Topic, typed: str) -> list[str]:
    if topic == "legs":
        return route.suggest(campaign.system, typed)
    if topic in ("characters", "everyone"):
        members = campaign.public.everyone if campaign.is_gm else access.own_members(campaign)
        source = [member.name for member in members]
    else:
        source = getattr(campaign.system, topic)
    if isinstance(source, Vocabulary):
        return source.suggest(typed)
    start = clean(typed).casefold()
    return [word for word in source if start in word.casefold()][: limits.SUGGESTIONS]
