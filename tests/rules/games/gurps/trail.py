"""A quiet trail, on which only the rule under test does anything."""

from rules.core import day
from rules.core.system import Plan
from rules.games.gurps import SYSTEM, stamina
from rules.journey import route
from tests.scripted import ScriptedDice, seat


def party(*stats, land="", options="", dice=None, lost=False, tables=False):
    """Seat Ash, Bryn and so on. Unless asked, nobody navigates and no survival table is rolled."""
    names = ["Ash", "Bryn", "Cole", "Dara", "Edda", "Finn", "Gale", "Hart"]
    members = dict(zip(names, stats or [""], strict=False))
    turn = seat(SYSTEM, members, land="terrain average", dice=ScriptedDice(dice))
    turn.public.land.landmark = not lost
    turn.public.options.survival = "hazards" if tables else "off"
    set_land(turn, land)
    set_options(turn, options)
    return turn


def set_land(turn, phrase):
    route.set_land(turn, SYSTEM.land.parse(phrase))


def set_options(turn, phrase):
    SYSTEM.options.apply(SYSTEM.options.parse(phrase), turn.public.options, turn.public.orders)


def set_route(turn, legs):
    route.set_route(turn, "Greyford", route.read_legs(SYSTEM, legs))


def order(turn, phrase, who=0):
    SYSTEM.orders.apply(SYSTEM.orders.parse(phrase), member(turn, who).orders, turn.public.orders)


def adjust(turn, phrase):
    return SYSTEM.adjust(turn, SYSTEM.adjustments.parse(phrase), turn.public.members)


def member(turn, who=0):
    return turn.public.members[who]


def left(turn, who=0):
    return stamina.current(member(turn, who))


def hp(turn, who=0):
    return stamina.hit_points(member(turn, who))


def walk(turn, pace=None, hours=None):
    day.travel(turn, Plan(pace, hours))
    return turn.public.today.miles


def play(turn, pace=None, hours=None, *, stay=False):
    return day.play_through(turn, Plan(pace, hours, stay))


def said(turn, *kinds):
    entries = [entry for page in turn.journal.pages for entry in page.public]
    return [entry for entry in entries if not kinds or entry.kind in kinds]


def text(turn, *kinds):
    return "\n".join(entry.text for entry in said(turn, *kinds))


def confided(turn):
    return "\n".join(entry.text for page in turn.journal.pages for entry in page.secret)


def charged(turn, cause="", stat="Stamina", who="Ash"):
    """Add up the losses that Why? puts down to a cause."""
    return -sum(
        entry.amount
        for entry in said(turn, "reason")
        if (entry.who, entry.stat) == (who, stat) and entry.amount < 0 and cause in entry.text
    )
