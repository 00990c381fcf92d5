"""What terrain, roads, rain and snow leave of a party's speed."""

from typing import NamedTuple

from rules.games.gurps.land import Road
from rules.games.gurps.rulebook import Terrain
from rules.games.gurps.settings import Transport
from rules.games.gurps.sheet import SnowGear
from rules.games.gurps.state import Public

METALLED: tuple[Road, ...] = ("average", "good")
WHEELED: tuple[Transport, ...] = ("wagons", "motor vehicles")
_ON_FOOT = '/party set options:"on foot"'


class Going(NamedTuple):
    rate: float
    working: str


def barred(public: Public) -> str:
    """Say why the party's transport cannot go here at all, with the remedy."""
    land, transport = public.land, public.options.transport
    if land.is_water:
        if public.options.afloat:
            return ""
        return 'Open water takes a boat. The GM can give you one with /party set options:"boat".'
    if transport == "ship" or (transport == "boat" and not land.river):
        return f"A {transport} cannot cross land. The GM can put you ashore with {_ON_FOOT}."
    if transport in WHEELED and not (going(public).rate and through_snow(public, "none")):
        return f"Wheels cannot cross this ground. Wait with /camp, or have the GM use {_ON_FOOT}."
    return ""


def on_the_water(public: Public) -> bool:
    return public.land.is_water or public.options.transport in ("boat", "ship")


def going(public: Public) -> Going:
    """Take the road, or the verge when that is faster. A road serves as any worse one."""
    if on_the_water(public):
        return Going(1.0, " on the water")
    land, transport = public.land, public.options.transport
    terrain, rain, full_speed = land.terrain, land.rain, public.orders.full_speed
    wheels, march = transport in WHEELED, public.rules.march

    def rate(of: Terrain) -> float:
        return public.rules.terrain[of].wheels if wheels else public.rules.terrain[of].legs

    def in_the_weather(dry: float, way: str, *, metalled: bool = False) -> Going:
        working = f" × {dry:.0%} {way}"
        if not rain or (metalled and transport != "motor vehicles") or (wheels and full_speed):
            return Going(dry, working)
        wet = march.rain_speed_on_wheels if wheels else march.rain_speed
        return Going(dry * wet, f"{working} × {wet:.0%} rain")

    firm = wheels and terrain == "good"
    # A speed of the land's own does not open it to wheels.
    across = rate(terrain) and (land.speed or rate(terrain))
    ground = (land.called or "this land") if land.speed else f"{terrain} terrain"
    ways = [in_the_weather(across, ground, metalled=firm)]
    trail = land.road != "none" or (public.today.trail and land.biome == "jungle")
    if trail and terrain == "very bad":
        ways.append(in_the_weather(march.very_bad_road_speed, "very bad road"))
    if land.road in METALLED:
        ways.append(in_the_weather(max(1.0, across), f"{land.road} road", metalled=True))
    elif land.road == "bad" and rain:
        ways.append(Going(rate("very bad"), f" × {rate('very bad'):.0%} mud"))
    elif land.road == "bad":
        ways.append(in_the_weather(1.0, "bad road"))
    return max(reversed(ways), key=lambda way: way.rate)


def through_snow(public: Public, gear: SnowGear) -> float:
    rules, land = public.rules, public.land
    if land.snow == "none" or on_the_water(public):
        return 1.0
    if gear == "skis":
        return rules.skis[land.slope]
    depth = "ankle" if gear == "snowshoes" else land.snow
    if land.snow == "ankle" and land.road == "good":
        return 1.0
    if depth != "deep":
        return rules.snow[depth]
    very_bad = rules.terrain["very bad"]
    most = very_bad.wheels if public.options.transport in WHEELED else very_bad.legs
    return min(rules.snow["deep"], most / (going(public).rate or 1))


def notes(public: Public) -> list[str]:
    """Return the modifiers that apply today but that the bot never rolls against."""
    land, transport = public.land, public.options.transport
    if on_the_water(public):
        return []
    found = []
    if land.snow in ("knee", "deep"):
        worse = " or worse" if land.snow == "deep" else ""
        found.append(f"The snow is −1{worse} to anything done with the legs.")
    if land.rain and transport in WHEELED:
        found.append(
            "Driving is at −2 in this rain."
            if public.orders.full_speed
            else "In rain, the order “full speed” keeps the vehicles' pace at −2 to Driving."
        )
    if land.road in METALLED and transport == "wagons":
        found.append("On this road, loads drawn on wheels count half their weight.")
    if land.road == "average" and transport == "motor vehicles":
        limit = public.rules.march.average_road_mph
        found.append(f"This road takes {limit:g} mph at most, and tracks damage it.")
    if public.orders.night_travel:
        found.append("They travel by night: read each block as twelve hours later.")
    return found
