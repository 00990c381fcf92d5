"""What only the GM is told."""

from collections.abc import Sequence

from rules.core.fudges import REROLL, FudgeOffer
from rules.core.game import Plan
from rules.core.state import Scene
from rules.errors import Refusal
from rules.games.pf2e import camp
from rules.games.pf2e.state import Pf2ePublic, Pf2eTurn
from rules.journey import day
from rules.overland import screen
from rules.overland.state import rolls_weather
from rules.phrases.vocabulary import Changes
from rules.text import counted, listing


def briefing(turn: Pf2eTurn) -> list[str]:
    public = turn.public
    stand_ins = [
        f"{member.name} as {member.orders.job} with {skill}"
        for member in public.members
        if (skill := member.orders.using) and member.orders.job != "none"
    ]
    skills = [f"Not using Survival: {listing(stand_ins, most=3)}."] if stand_ins else []
    return [*screen.briefing(turn), *skills, *_want_of_food(public)]


def _want_of_food(public: Pf2ePublic) -> list[str]:
    found, need = camp.expected_rations(public), len(public.members)
    if found >= need / 2 or public.land.provides or public.today.given_up == "give up camp":
        return []
    foragers = [member for member in public.members if member.sheet.forager]
    subsisting = [member for member, plan in camp.evening(public) if "subsist" in plan]
    more = f'/party set options:"subsist {min(100, 2 * public.options.subsist)}"'
    if not foragers:
        remedy = f"A Forager changes that, and so does {more}."
    elif busy := [member.name for member in foragers if member not in subsisting]:
        remedy = f"Free {listing(busy, 'or', most=2)} to Subsist as a Forager, or use {more}."
    else:
        remedy = f"To raise every yield, use {more}."
    finds = f"Subsist finds about {counted(found, 'ration')} a day"
    return [f"{finds}, which is under half of the {need} that the party eats. {remedy}"]


def advice(turn: Pf2eTurn) -> list[str]:
    return [f"Everyone who joins on day 1 brings {turn.public.rules.starting_rations} rations."]


def _has_dice_to_reroll(turn: Pf2eTurn) -> bool:
    public, ratings = turn.public, turn.secret.ratings
    if ratings.danger or (rolls_weather(public) and not turn.atlas):
        return True
    if public.phase not in ("dawn", "travelling"):
        return False
    if ratings.discovery > 0:
        return True
    rehearsal = turn.copy()
    today = rehearsal.public.today
    coming = day.play_through(rehearsal, Plan())
    still_to_sense = public.phase == "dawn" or public.today.guided
    # A critical failure brings the secret flat check against being lost.
    risk_lost = today.bearing == public.rules.sense_direction["critical failure"]
    met = any(scene.kind in ("encounter", "discovery") for scene in coming)
    return (still_to_sense and risk_lost) or met


def fudge(turn: Pf2eTurn, changes: Changes) -> None:
    if changes.get("reroll") and not _has_dice_to_reroll(turn):
        raise Refusal(
            "Today has no secret dice left to reroll, and Sense Direction is thrown in the open. "
            'To decide the way at dawn, fudge "navigation lost" or "navigation on course".'
        )
    screen.fudge(turn, changes)


def fudge_offers(turn: Pf2eTurn, rehearsal: Pf2eTurn, coming: Sequence[Scene]) -> list[FudgeOffer]:
    offers = screen.fudge_offers(turn, rehearsal, coming)
    return [offer for offer in offers if offer != REROLL or _has_dice_to_reroll(turn)]
