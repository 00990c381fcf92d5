"""Time zones, which people name by a city."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules.errors import Refusal
from rules.phrases.terms import squash
from rules.text import listing, quoted

# Where each abbreviation is at home. Some are at home in several places.
_CITIES = {
    "America/New_York": "ET EST EDT EST5EDT",
    "America/Chicago": "CT CST CDT CST6CDT",
    "America/Denver": "MT MST MDT MST7MDT",
    "America/Phoenix": "MST",
    "America/Los_Angeles": "PT PST PDT PST8PDT",
    "America/Anchorage": "AKST AKDT",
    "America/Halifax": "AST ADT",
    "America/Sao_Paulo": "BRT",
    "Pacific/Honolulu": "HST",
    "Europe/London": "GMT GMT0 GREENWICH BST GB",
    "Europe/Dublin": "IST",
    "Europe/Lisbon": "WET WEST",
    "Europe/Berlin": "CET CEST MET MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Europe/Moscow": "MSK WSU",
    "Africa/Johannesburg": "SAST",
    "Asia/Kolkata": "IST",
    "Asia/Singapore": "SGT",
    "Asia/Shanghai": "CST PRC",
    "Asia/Taipei": "ROC",
    "Asia/Seoul": "KST ROK",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Brisbane": "AEST",
    "Australia/Sydney": "AET AEST AEDT",
    "Pacific/Auckland": "NZ NZT NZST NZDT",
}
_OFFSET = re.compile(r"(?:etc/)?(?:gmt|utc)? ?([+-]) ?(\d\d?)(?::?(\d\d))?", re.IGNORECASE)
_NO_PLACE = re.compile(r"Etc/.*|[^a-z/]*|Factory|localtime")
# Halves of names such as Brazil/West and Australia/West.
_COMPASS = {"north", "south", "east", "west"}
_UTC = {"utc", "etcutc", "uct", "zulu", "universal"}


@cache
def _zones() -> dict[str, str]:
    # Etc/GMT+2 is two hours behind Greenwich, the opposite of what anyone who types it means.
    zones = sorted(zone for zone in available_timezones() if not re.search(r"GMT[+-]", zone))
    return {squash(name): zone for zone in zones for name in (zone.rpartition("/")[2], zone)}


def known_zone(text: str) -> str:
    """Accept any zone that a stored party may hold."""
    if zone := _zones().get(squash(text)):
        return zone
    raise ValueError(text)


def read_zone(text: str) -> str:
    """Read a typed zone. An abbreviation or an offset cannot say when the clocks change."""
    word = squash(text)
    if word in _UTC:
        return "UTC"
    if cities := _cities_for(text):
        choices = listing((f"“timezone {city}”" for city in cities[:3]), "or")
        raise Refusal(
            f"{quoted(text)} doesn't say when your clocks change, so the recap could come an hour "
            f"off. Name a city that keeps your time, such as {choices}."
        )
    zone = known_zone(text)
    if word in _COMPASS or _NO_PLACE.fullmatch(zone):
        raise ValueError(text)
    return zone


def _cities_for(text: str) -> list[str]:
    if not (match := _OFFSET.fullmatch(text)):
        return [city for city, names in _CITIES.items() if squash(text).upper() in names.split()]
    offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0)) * int(f"{match[1]}1")
    seasons = [datetime(2025, month, 15, tzinfo=UTC) for month in (1, 7)]
    return [city for city in _CITIES if offset in map(ZoneInfo(city).utcoffset, seasons)]
