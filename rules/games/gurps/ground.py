"""What terrain, roads, rain and snow leave of a party's speed."""

from typing import NamedTuple

from rules.games.gurps.rulebook import Rulebook, Terrain
from rules.games.gurps.settings import Land, Road, Transport
from rules.games.gurps.sheet import SnowGear
from rules.games.gurps.state import Public

METALLED: tuple[Road, ...] = ("average", "good")
WHEELED: tuple[Transport, ...] = ("wagons", "motor vehicles")


class Going(NamedTuple):
    rate: float
    working: str


def going(public: Public) -> Going:
    """Take the road, or the verge when that is faster."""
    land, transport = public.land, public.options.transport
    terrain, rain, full_speed = land.terrain, land.rain, public.orders.full_speed
    road = "very bad" if land.road == "none" and public.today.trail else land.road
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
    ways = [in_the_weather(rate(terrain), f"{terrain} terrain", metalled=firm)]
    if road in METALLED:
        ways.append(in_the_weather(max(1.0, rate(terrain)), f"{road} road", metalled=True))
    elif road == "bad" and rain:
        ways.append(Going(rate("very bad"), f" × {rate('very bad'):.0%} mud"))
    elif road == "bad":
        ways.append(in_the_weather(1.0, "bad road"))
    elif road == "very bad" and terrain == "very bad":
        ways.append(in_the_weather(public.rules.march.very_bad_road_speed, "very bad road"))
    return max(reversed(ways), key=lambda way: way.rate)


def through_snow(rules: Rulebook, land: Land, gear: SnowGear) -> float:
    if land.snow == "none" or gear == "none":
        return rules.snow[land.snow]
    return rules.skis[land.slope] if gear == "skis" else rules.snow["ankle"]


def notes(public: Public) -> list[str]:
    """Return the modifiers that apply today but that the bot never rolls against."""
    land, transport = public.land, public.options.transport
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
