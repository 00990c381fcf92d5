"""/help, and suggestions while someone types."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from rules import limits
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import phrase
from rules.house.draft import Draft
from rules.journey import hex_phrase, house, route_phrase, steering
from rules.phrases.vocabulary import Vocabulary
from rules.service.actions import ReadPrivacy
from rules.service.answers import Answer, Caller, Card
from rules.service.buttons import Moment
from rules.service.party import access, neighbours, told
from rules.service.party.open_party import OpenParty
from rules.service.service import NoParty, Service
from rules.text import clean, listing, strong

GmTopic = Literal[
    "options",
    "land",
    "legs",
    "fudges",
    "adjustments",
    "checks",
    "everyone",
    "hexes",
    "maps",
    "rules",
]
Topic = Literal[
    "stats",
    "orders",
    "templates",
    "paces",
    "forage_methods",
    "characters",
    "ways",
    "places",
    GmTopic,
]

_LEADING_COMMAND = re.compile(r"^/(?:(?:gm|party|character) )?\w+")
_FOR_EVERYONE = (
    "/character add, import, set, show · your character",
    "/orders · what you do when you are not here; “away” and nobody waits for you",
    "/status, /journal, /recap, /forecast · where things stand",
    "/party rules · this table's house rules",
    "/roll · any dice, open or secret",
    "A command that takes a phrase lists its terms if you give none.",
)
_FOR_THE_GM = (
    "/danger · today's secrets; /gm fudge changes them",
    "/gm pause, resume, undo · scenes and mistakes",
    "/gm reveal · show the party what really happened",
    "/party set, roles, export · options, co-GMs, a copy to keep",
)


async def show_help(service: Service, caller: Caller) -> Answer:
    try:
        async with service.look(caller) as party:
            game = party.game
            lines = [*game.words.player_help, "", *_FOR_EVERYONE]
            if party.is_gm:
                lines += ["", strong("For the GM"), *game.words.gm_help, *_FOR_THE_GM]
            return _help(service, f"Trailwarden · {game.title}", map(_led_in_bold, lines))
    except NoParty:
        games = listing((game.title for game in GAMES.values()), "or")
        lines = [
            f"I run wilderness journeys for {games}. This channel has no party yet.",
            "The GM starts one with /party create, and players join with /character add.",
            "Then /travel, /forage and /camp play each turn.",
        ]
        return _help(service, "Trailwarden", lines)


async def show_privacy(service: Service, caller: Caller) -> Answer:
    return Answer(service.hosting.policy())


def _help(service: Service, title: str, lines: Iterable[str]) -> Answer:
    # The policy belongs to no party, and no party has the id 0.
    privacy = Moment(0).button("Privacy policy", ReadPrivacy())
    return Answer(Card(title, [*lines, "", *service.hosting.lines()], [privacy]))


async def suggest(service: Service, caller: Caller, topic: Topic, typed: str) -> list[str]:
    try:
        async with service.look(caller, gm=topic in get_args(GmTopic)) as party:
            if topic == "maps":
                names = [other.name for other in await neighbours.mapped(party)]
                return _matching(["new", *names, "none"], typed)
            return _suggest(party, topic, typed)
    except Refusal:
        return []


def _led_in_bold(text: str) -> str:
    return _LEADING_COMMAND.sub(lambda match: strong(match[0]), text)


def _suggest(party: OpenParty, topic: Topic, typed: str) -> list[str]:
    if topic == "legs":
        return route_phrase.suggest(party.game, typed)
    if topic == "hexes":
        return hex_phrase.suggest(party.game, typed)
    if topic == "rules":
        return phrase.suggest(Draft(party.game, house.wanted(party.state)), typed)
    game, public = party.game, told.public(party)
    members = party.public.everyone if party.is_gm else access.own_members(party)
    names = [member.name for member in members]
    sources: dict[Topic, Vocabulary | Iterable[str]] = {
        "stats": game.phrases.stats,
        "orders": game.phrases.orders,
        "options": game.phrases.options,
        "land": game.phrases.land,
        "fudges": game.phrases.fudges,
        "adjustments": game.phrases.adjustments,
        "templates": game.characters.templates,
        "paces": game.day.paces,
        "forage_methods": game.day.forage_methods,
        "checks": game.screen.checks,
        "characters": names,
        "ways": steering.choices(public) if public else (),
        "places": steering.place_names(chart)
        if public and (chart := public.reckoning.chart)
        else (),
        "everyone": names,
    }
    if isinstance(source := sources[topic], Vocabulary):
        return source.suggest(typed)
    return _matching(source, typed)


def _matching(words: Iterable[str], typed: str) -> list[str]:
    start = clean(typed).casefold()
    return [word for word in words if start in word.casefold()][: limits.SUGGESTIONS]
