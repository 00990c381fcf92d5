"""The Travel action: the party's Speed, Sense Direction, and being Hopelessly Lost."""

from rules.games.pf2e.state import ACTION_HOURS, Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import SLOWEST, Survivor
from rules.games.pf2e.tables import TABLES
from rules.journey import walking
from rules.overland.d20 import Check, Modifiers, check
from rules.text import figure, listing, signed, strong

CATEGORY_FEET = 5
CATEGORY_MILES = 4
AID_DC = 15
FLAT_DC = 11
PROLONGED_HUNGER = 4


def slowest(public: Pf2ePublic) -> Survivor:
    return min(public.members, key=lambda member: member.speed)


def hunger_shift(public: Pf2ePublic) -> int:
    if not public.short_days or not any(member.npc for member in public.members):
        return 0
    return -2 if public.short_days >= PROLONGED_HUNGER else -1


def hindrances(public: Pf2ePublic) -> Modifiers:
    """Return the speed categories that last night costs."""
    return (("poor camp", -public.poor_camp), ("hungry NPCs", hunger_shift(public)))


def party_speed(public: Pf2ePublic) -> int:
    categories = public.today.bearing + sum(shift for _, shift in hindrances(public))
    return max(SLOWEST, slowest(public).speed + CATEGORY_FEET * categories)


def miles_an_action(public: Pf2ePublic) -> float:
    miles = party_speed(public) / CATEGORY_FEET * CATEGORY_MILES
    return miles / TABLES.terrain[public.land.terrain]


def miles_an_hour(public: Pf2ePublic) -> float:
    return miles_an_action(public) / ACTION_HOURS if public.members else 0.0


def speed_line(public: Pf2ePublic) -> str:
    member = slowest(public)
    shifts = (("Sense Direction", public.today.bearing), *hindrances(public))
    causes = [f"{signed(CATEGORY_FEET * shift)} {cause}" for cause, shift in shifts if shift]
    line = f"Speed {party_speed(public)} ft"
    lags = any(other.speed > member.speed for other in public.members)
    who = (member.name if lags else "everyone") + (" (Encumbered)" if member.encumbered else "")
    if causes:
        return f"{line}: {member.speed} for {who}, {', '.join(causes)}"
    return f"{line}, set by {who}" if lags else line


def navigator(public: Pf2ePublic) -> Survivor | None:
    """The Fatigued cannot explore, so the job passes to the best of the rest."""
    return max(
        (member for member in public.members if not member.fatigued),
        key=lambda m: (m.orders.job == "navigator", m.sheet.survival, not m.npc),
        default=None,
    )


def sense_direction(turn: Pf2eTurn) -> None:
    public, journal = turn.public, turn.journal
    guide = navigator(public)
    if guide is None:
        who, result = "everyone is Fatigued, so a flat check", check(turn.dice, "flat", FLAT_DC)
    else:
        modifiers = (("Survival", guide.sheet.survival), *_aid(turn, guide))
        who = guide.name
        # The party has one throw, whoever navigates.
        result = check(turn.dice, "sense direction", public.land.dc, modifiers)
    public.today.bearing = TABLES.sense_direction[result.outcome]
    if journal.kept:
        public.today.lines.append(f"Sense Direction: {who}, {result.brief}")
        journal.explain(guide.name if guide else "Travel", f"Sense Direction: {result}")
        journal.explain("Travel", speed_line(public))
        journal.explain(
            "Travel",
            f"each {CATEGORY_FEET} ft is {CATEGORY_MILES} mi in {ACTION_HOURS} hours: half that in "
            "difficult terrain, a third in greater difficult",
        )
        journal.note(f"Sense Direction ({who}): {result}.")
    _keep_course(turn, result)


def _aids(member: Survivor) -> bool:
    if member.orders.aid == "if trained":
        return not member.npc and member.sheet.trained
    return member.orders.aid == "always"


def _aid(turn: Pf2eTurn, guide: Survivor) -> Modifiers:
    """Bonuses of one type do not stack: only the best and the worst count."""
    best = worst = 0
    for member in turn.public.members:
        if member is guide or member.fatigued or not _aids(member):
            continue
        result = check(turn.dice, "aid", AID_DC, (("Survival", member.sheet.survival),), member.id)
        if result.outcome == "critical success":
            best = max(best, TABLES.ranks[member.sheet.proficiency].aid)
        elif result.outcome == "success":
            best = max(best, 1)
        elif result.outcome == "critical failure":
            worst = -1
        if turn.journal.kept:
            turn.journal.explain(member.name, f"Aid: {result}")
    return (("Aid", best), ("botched Aid", worst))


def _keep_course(turn: Pf2eTurn, result: Check) -> None:
    course, fudge = turn.secret.course, turn.secret.fudges.navigation
    if fudge == "lost":
        course.lost = True
    elif course.lost and result.passed:
        walking.realise(turn)
        turn.journal.note("They find the way again, and learn where they are.")
    elif fudge == "on course":
        course.lost = False
    elif not course.lost and result.outcome == "critical failure":
        flat = check(turn.secret_dice, "hopelessly lost", FLAT_DC)
        course.lost = not flat.passed
        turn.journal.note(f"Flat check against being Hopelessly Lost: {flat}.")
    if course.lost:
        course.headway = 0.0
        turn.journal.alert(f"{strong('Hopelessly Lost')}: today's miles gain them nothing.")


def unable_to_travel(public: Pf2ePublic) -> str:
    return listing((member.name for member in public.members if member.unable), most=3)


def walked(public: Pf2ePublic) -> str:
    today = public.today
    if today.sacrifice is None:
        return f"A day in place · {walking.progress(public)}"
    usual = abs(today.hours_walked - ACTION_HOURS) < 0.05
    hours = "" if usual else f" in {figure(today.hours_walked)} h"
    return f"{figure(today.miles)} mi walked{hours} · {walking.progress(public)}"
