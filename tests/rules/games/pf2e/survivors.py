"""A Pathfinder party to test with, and short ways to play it."""

from rules.core import roster
from rules.core.game import Foraging, Plan
from rules.games.pf2e.game import GAME
from rules.journey import day
from tests.scripted import ScriptedDice, Spare, seat

TRAINED = "Survival +5, Fortitude +0"


def party(*sheets, dice=None, npcs=0, rations=None, **setting):
    """Seat Ash, Bryn and so on. Unscripted, they keep their course and find no food."""
    members = dict(zip(("Ash", "Bryn", "Cole", "Dara", "Eli"), sheets or [TRAINED], strict=False))
    turn = seat(
        GAME,
        members,
        dice=ScriptedDice({"subsist": Spare(6), "aid": Spare(6)} | (dice or {})),
        **setting,
    )
    if npcs:
        add_npcs(turn, "Survivor", npcs)
    if rations is not None:
        adjust(turn, f"rations {rations}")
    return turn


def add_npcs(turn, name, count):
    roster.admit(
        GAME, turn.public, roster.enlist(GAME, 100, name, roster.new_sheet(GAME), count, npc=True)
    )


def adjust(turn, phrase, who=slice(1)):
    return GAME.screen.adjust(
        turn, GAME.phrases.adjustments.parse(phrase), turn.public.members[who]
    )


def order(turn, index, phrase):
    orders = turn.public.members[index].orders
    GAME.phrases.orders.apply(GAME.phrases.orders.parse(phrase), orders, turn.public.orders)


def forage(turn, index=0, hours=None):
    day.forage(turn, turn.public.members[index], Foraging(None, hours))


def miles(turn, **plan):
    """Play a whole day, and return the miles walked."""
    start = turn.public.reckoning.position
    day.play_through(turn, Plan(**plan))
    return round(turn.public.reckoning.position - start, 2)


def said(turn, *kinds):
    entries = [entry for page in turn.journal.pages for entry in page.public]
    return "\n".join(entry.text for entry in entries if not kinds or entry.kind in kinds)


def sources(turn, index=0):
    return turn.public.members[index].condition.sources


def thrown(turn, purpose):
    return [who for what, who, _ in turn.dice.thrown if what == purpose]
