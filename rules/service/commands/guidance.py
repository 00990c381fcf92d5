"""/help, and suggestions while someone types."""

from collections.abc import Iterable
from typing import Literal, get_args

from rules import limits
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import phrase
from rules.house.draft import Draft
from rules.journey import hex_phrase, house, route_phrase, steering
from rules.phrases.vocabulary import Vocabulary
from rules.service.actions import Action
from rules.service.actions.day import Join, OpenScreen
from rules.service.actions.panels import HelpPage, OpenPanel, ReadHelp, ShowStatus
from rules.service.actions.party import ReadPrivacy
from rules.service.answers import Answer, Caller, Card
from rules.service.buttons import Moment
from rules.service.party import access, neighbours, panels, told
from rules.service.party.open_party import OpenParty
from rules.service.service import NoParty, Service
from rules.service.views import guide
from rules.text import clean, strong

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


async def show_help(service: Service, caller: Caller, page: HelpPage = "taps") -> Answer:
    try:
        async with service.look(caller) as party:
            card = _help_page(party, page)
    except NoParty:
        lines = [
            "I run wilderness journeys. This channel has no party yet.",
            "The GM starts one with /party create. After that, everyone plays with buttons.",
            "",
            *(f"{strong(game.title)}: {game.about}" for game in GAMES.values()),
        ]
        card, page = Card("Trailwarden", lines), "taps"
    if page == "taps":
        # The policy belongs to no party, and no party has the id 0.
        card.buttons.append(Moment(0).button("Privacy policy", ReadPrivacy()))
        service.hosting.sign(card)
    return Answer(card, turns_page=True)


async def show_privacy(service: Service, caller: Caller) -> Answer:
    return Answer(service.hosting.policy())


def _help_page(party: OpenParty, page: HelpPage) -> Card:
    game, gm, button = party.game, party.is_gm, Moment(party.id).button
    pages: dict[HelpPage, str] = {"rules": "The rules", "commands": "Commands"}
    if page != "taps":
        lines = guide.rules(game) if page == "rules" else guide.commands(game, gm=gm)
        return Card(f"{pages[page]} · {game.title}", lines, [button("Back", ReadHelp("taps"))])
    seated = not party.damage and bool(access.own_members(party))
    offered: list[tuple[bool, str, Action]] = [
        (True, "Status", ShowStatus()),
        (not (seated or gm), "Join", Join()),
        (seated, "Sheet", OpenPanel("stats")),
        (seated or gm, "Orders", OpenPanel("orders")),
        (gm, "GM screen", OpenScreen()),
        (gm, "Options", OpenPanel("options")),
    ]
    buttons = [button(label, action) for holds, label, action in offered if holds]
    buttons += [button(label, ReadHelp(other)) for other, label in pages.items()]
    lines = guide.taps(game, gm=gm, seated=seated)
    return Card(f"Trailwarden · {game.title}", lines, buttons)


async def suggest(service: Service, caller: Caller, topic: Topic, typed: str) -> list[str]:
    try:
        async with service.look(caller, gm=topic in get_args(GmTopic)) as party:
            if topic == "maps":
                names = [other.name for other in await neighbours.mapped(party)]
                return _matching(["new", *names, "none"], typed)
            return _suggest(party, topic, typed)
    except Refusal:
        return []


def _suggest(party: OpenParty, topic: Topic, typed: str) -> list[str]:
    if topic == "legs":
        return route_phrase.suggest(party.game, typed)
    if topic == "hexes":
        return hex_phrase.suggest(party.game, typed)
    if topic == "rules":
        return phrase.suggest(Draft(party.game, house.wanted(party.state)), typed)
    if topic == "ways":
        public = told.public(party)
        return _matching(steering.choices(public) if public else (), typed)
    if topic == "places":
        public = told.public(party)
        chart = public.reckoning.chart if public else None
        return _matching(steering.place_names(chart) if chart else (), typed)
    game = party.game
    names = [member.name for member in panels.within_reach(party)]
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
        "everyone": names,
    }
    if isinstance(source := sources[topic], Vocabulary):
        return source.suggest(typed)
    return _matching(source, typed)


def _matching(words: Iterable[str], typed: str) -> list[str]:
    start = clean(typed).casefold()
    return [word for word in words if start in word.casefold()][: limits.SUGGESTIONS]
