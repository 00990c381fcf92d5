"""Moving the party on: one half of a day, or several whole days.

A large party's day is slow, so use cases play it in a thread while others are being answered.
"""

from rules import limits
from rules.core import cautions
from rules.core.game import Plan
from rules.errors import Refusal
from rules.journey import day, steering
from rules.service.party import told
from rules.service.party.counters import UndoStep
from rules.service.party.open_party import OpenParty


def require_days(days: int | None) -> None:
    if days is not None and not 1 <= days <= limits.TRAVEL_DAYS:
        raise Refusal(f"You can play from 1 to {limits.TRAVEL_DAYS} days at a time.")


def begin(party: OpenParty, label: str) -> UndoStep:
    """Once someone else has moved the party, a command that is sent again is no retry."""
    seats = party.seats
    seats.requests = {user: last for user, last in seats.requests.items() if user == party.user_id}
    return party.begin_step(label, move=True)


def accept_cautions(party: OpenParty, plan: Plan) -> None:
    party.counters.accepted_cautions = sorted(cautions.holding(party.game, party.public, plan))


def change_course(party: OpenParty, to: str) -> str:
    """Set where the party goes next, without moving it. Return the news."""
    public = party.public
    party.begin_step("a change of course", errand=not party.is_gm)
    steering.steer(party.turn, to)
    when = "The" if public.may_walk else "After camp, the"
    verb = "head" if public.reckoning.by_compass else "make for"
    return f"{when} party will {verb} {public.reckoning.destination}."


def travel(party: OpenParty, plan: Plan) -> None:
    told.remember(party)
    day.travel(party.turn, plan)


def camp(party: OpenParty, *, rest: bool = False) -> None:
    told.remember(party)
    day.camp(party.turn, rest=rest)


def finish_day(party: OpenParty, plan: Plan, *, rest: bool = False) -> None:
    if party.public.phase == "dawn" and not plan.stay:
        travel(party, plan)
    if not party.public.paused:
        camp(party, rest=rest)


def run_through(party: OpenParty, plan: Plan, last_day: int, *, rest: bool = False) -> str:
    """Play on to the end of `last_day`, and say why if anything but a scene ends the run early."""
    public, known = party.public, set(party.counters.accepted_cautions)
    while not public.paused and public.day <= last_day:
        if public.phase == "dawn":
            holding = cautions.holding(party.game, public, plan)
            if new := holding - known:
                return f"Stopped early: {cautions.in_words(new, public)}."
            if not (plan.stay or public.reckoning.has_a_course):
                return "Stopped early: the party has no course to follow."
            known = holding
        try:
            finish_day(party, plan, rest=rest)
        except Refusal as refusal:
            return f"Stopped early. {refusal}"
    return ""
