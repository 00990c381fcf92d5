"""A quiet trail, on which only the rule under test does anything."""

from rules.core.game import Plan
from rules.games.gurps import stamina
from rules.games.gurps.game import GAME
from rules.journey import day, route, route_phrase
from rules.journey.land import set_here
from tests.scripted import ScriptedDice, seat


def party(*stats, land="", options="", dice=None, lost=False, tables=False):
    """Seat Ash, Bryn and so on. Unless asked, nobody navigates and no survival table is rolled."""
    names = ["Ash", "Bryn", "Cole", "Dara", "Edda", "Finn", "Gale", "Hart"]
    members = dict(zip(names, stats or [""], strict=False))
    turn = seat(GAME, members, land="terrain average", dice=ScriptedDice(dice))
    set_land(turn, f"landmark {not lost}")
    turn.public.options.survival = "hazards" if tables else "off"
    set_land(turn, land)
    set_options(turn, options)
    return turn


def set_land(turn, phrase):
    set_here(turn, GAME.phrases.land.parse(phrase))


def set_options(turn, phrase):
    GAME.phrases.options.apply(
        GAME.phrases.options.parse(phrase), turn.public.options, turn.public.orders
    )


def set_route(turn, legs):
    route.set_route(turn, "Greyford", route_phrase.read_legs(GAME, legs))


def order(turn, phrase, who=0):
    GAME.phrases.orders.apply(
        GAME.phrases.orders.parse(phrase), member(turn, who).orders, turn.public.orders
    )


def adjust(turn, phrase):
    return GAME.screen.adjust(turn, GAME.phrases.adjustments.parse(phrase), turn.public.members)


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


def change(turn, vocabulary, phrase):
    """Set terms for Ash or the party as a command does, and return the notes on them."""
    public, terms = turn.public, getattr(GAME.phrases, vocabulary)
    changes, ash = terms.parse(phrase), member(turn)
    if vocabulary == "land":
        set_here(turn, changes)
    else:
        terms.apply(changes, ash.sheet, ash.orders, public.options, public.orders)
    GAME.characters.reconcile(public, ash)
    return GAME.phrases.vet(public, changes, [ash] if vocabulary in ("stats", "orders") else [])
