"""The values of a party that no upgrade may change. Only this knows where a party keeps them."""

from pydantic_core import to_jsonable_python

from rules.core.turn import Turn
from rules.games.registry import GAMES


def positions_and_land(game, party):
    public, secret = party.public, party.secret
    return {
        "believed": public.reckoning.position,
        "true": secret.course.position,
        "lost": secret.course.lost,
        "arrived": public.reckoning.arrived,
        "retracing": getattr(public.reckoning.way_back, "miles", None),
        "land": game.phrases.land.values(public.land, secret.ratings),
    }


def read(key, party):
    game, public = GAMES[key], party.public
    turn = Turn(game, party)
    values = {
        "when": [public.day, public.phase, public.paused],
        "stores": public.stores,
        "orders": public.orders,
        "members": {m.name: {"condition": m.condition, "orders": m.orders} for m in public.members},
        "agenda": party.secret.agenda,
        "dice": [dice.roll(4, 20, "next") for dice in (turn.dice, turn.secret_dice)],
    }
    if chart := public.reckoning.chart:
        values["map"] = {
            "believed": chart.at,
            "true": party.secret.course.bearings.at,
            "seen": sorted(at for at, _ in chart.sights()),
            "places": [[place.at, place.name, place.state] for place in chart.places],
        }
    values["house rules"] = public.house.numbers
    return to_jsonable_python(values | positions_and_land(game, party))
