"""A route's legs, for the GM alone."""

import json
from collections.abc import Sequence

from rules.core.game import AnyGame
from rules.core.ledgers import Leg
from rules.core.turn import AnyTurn
from rules.journey import route
from rules.journey.progress import true_progress
from rules.journey.route_phrase import in_parts
from rules.service.actions import screen as actions
from rules.service.answers import Card, Choice, Menu
from rules.service.buttons import Moment, digest
from rules.text import strong

_PAGE = 20


def route_card(party_id: int, turn: AnyTurn, said: Sequence[str] = (), first: int = 0) -> Card:
    """`first` is the number of the first leg to list."""
    button, seen, course = Moment(party_id).button, route_digest(turn), turn.secret.course
    card = Card("Route", [*said, ""] if said else [], secret=True)
    back = [
        button("Checklist", actions.ShowChecklist()),
        button("Briefing", actions.ShowBriefing()),
    ]
    if not course.legs:
        card.lines.append(
            "The party is on a map. A route would take it off that."
            if course.bearings
            else "The party has no route. A route is a row of legs, each one kind of land, "
            "and players learn only its length."
        )
        start = (
            ("New route", actions.NewRoute) if course.bearings else ("Add a leg", actions.AddLeg)
        )
        card.buttons = [button(start[0], start[1](seen)), *back]
        return card
    first = first if 0 < first <= len(course.legs) else course.leg // _PAGE * _PAGE + 1
    listed = list(enumerate(route.apart(course.legs), 1))[first - 1 :][:_PAGE]
    words = {number: _in_words(turn.game, leg) for number, leg in listed}
    card.title = f"The way to {turn.public.reckoning.destination}"
    for number, text in words.items():
        here = f" {strong('◀ the party')}" if number == course.leg + 1 else ""
        card.lines.append(f"Leg {number} · {text}{here}")
    card.lines += ["", true_progress(turn)]
    card.buttons = [
        button("Add a leg", actions.AddLeg(seen)),
        *[button("Earlier legs", actions.ShowRoute(first - _PAGE))] * (first > _PAGE),
        *[button("Later legs", actions.ShowRoute(first + _PAGE))]
        * (first + _PAGE <= len(course.legs)),
        button("New route", actions.NewRoute(seen)),
        *back,
    ]
    for label, action, may in (
        ("Change a leg", actions.ChangeLeg(seen), route.may_change),
        ("Drop a leg", actions.DropLeg(seen), route.may_drop),
    ):
        choices = [
            Choice(f"Leg {n}", str(n), text) for n, text in words.items() if may(turn, n - 1)
        ]
        card.menus.append(Menu(button(label, action), choices))
    return card


def route_digest(turn: AnyTurn) -> str:
    legs = [(leg.end, leg.terms, leg.town) for leg in turn.secret.course.legs]
    return digest(json.dumps([turn.public.reckoning.destination, legs], sort_keys=True))


def _in_words(game: AnyGame, leg: Leg) -> str:
    _, kind, rest = in_parts(game, leg)
    terms = ", ".join(filter(None, (kind, rest))) or "the land as it is"
    return f"{game.words.distance(leg.end)}: {terms}" + f", to the town of {leg.town}" * bool(
        leg.town
    )
