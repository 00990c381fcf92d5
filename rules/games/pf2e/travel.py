"""The Travel action: the party's Speed, Sense Direction, and being Hopelessly Lost."""

from rules.core.game import Ground, Plan
from rules.core.success import Outcome
from rules.errors import Refusal
from rules.games.pf2e.rulebook import BOOK, Rulebook
from rules.games.pf2e.state import ACTION_HOURS, Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import SLOWEST, Survivor
from rules.journey import straying, walking
from rules.overland.boats import NO_BOAT, is_stranded
from rules.overland.d20 import Modifiers, check
from rules.overland.watches import MARCH
from rules.phrases.vocabulary import Changes
from rules.text import figure, listing, quoted, signed, strong

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}
_SHARES = {1: "all", 2: "half", 3: "a third"}


def land_terms(ground: Ground) -> Changes:
    return {
        "biome": ground.biome,
        "terrain": "normal" if ground.road else BOOK.biomes[ground.biome],
        "clear_way": ground.following == "plain",
    }


def _sails(public: Pf2ePublic) -> bool:
    return public.land.is_water and public.options.afloat and public.land.biome != "underwater"


def plans(public: Pf2ePublic) -> dict[str, Plan]:
    return {
        "Travel once": Plan(hours=ACTION_HOURS),
        "Travel twice": Plan(hours=2 * ACTION_HOURS),
    }


def set_out(turn: Pf2eTurn, plan: Plan) -> list[str]:
    public = turn.public
    hours = public.orders.hours if plan.hours is None else plan.hours
    if plan.pace is not None:
        raise Refusal(
            f"Pathfinder has no pace such as {quoted(plan.pace)}: the slowest Speed sets it. "
            f"Use a plain /travel, or hours:{2 * ACTION_HOURS} to travel twice."
        )
    if not 0 < hours <= 2 * ACTION_HOURS:
        raise Refusal(
            f"Travel takes {ACTION_HOURS} hours, and a day has room for it twice. "
            f"Give up to {2 * ACTION_HOURS}."
        )
    if names := _unable_to_travel(public):
        sources = _NUMBERS[public.rules.sources_until_unable]
        raise Refusal(
            f"{names} cannot travel, with {sources} sources of fatigue. Spend the day here with "
            "/camp, or ask the GM to end a source or leave them behind."
        )
    if is_stranded(public):
        raise Refusal(NO_BOAT)
    public.today.hours_left = hours
    public.today.sacrifice = public.orders.second_travel
    return ["sense direction", *MARCH]


def walk(turn: Pf2eTurn, hours: float) -> None:
    # The GM can add a source of fatigue during a scene.
    if turn.public.today.hours_left and (names := _unable_to_travel(turn.public)):
        turn.public.today.hours_left = 0.0
        turn.tell(f"The party halts: {names} cannot go on.")
    walking.walk(turn, hours, miles_an_hour, _enter)


def _enter(turn: Pf2eTurn) -> None:
    if turn.public.today.guided and not turn.public.land.clear_way:
        turn.public.today.guided = False
        sense_direction(turn)


def may_leave(public: Pf2ePublic, member: Survivor) -> bool:
    return not member.unable(public.rules)


def hunger_shift(public: Pf2ePublic) -> int:
    if not public.short_days or not any(member.npc for member in public.members):
        return 0
    starving = public.short_days >= public.rules.days_until_starving
    return public.rules.starving_npc_categories if starving else public.rules.hungry_npc_categories


def hindrances(public: Pf2ePublic) -> Modifiers:
    """Return the speed categories that last night costs."""
    return (("poor camp", -public.poor_camp), ("hungry NPCs", hunger_shift(public)))


def party_speed(public: Pf2ePublic) -> int:
    rules = public.rules
    categories = public.today.bearing + sum(shift for _, shift in hindrances(public))
    slowest = rules.boat_speed if _sails(public) else min(m.speed(rules) for m in public.members)
    return max(SLOWEST, slowest + rules.feet_a_category * categories)


def miles_an_action(public: Pf2ePublic) -> float:
    if is_stranded(public):
        return 0.0
    miles = party_speed(public) / public.rules.feet_a_category * public.rules.miles_a_category
    if public.land.speed:
        return miles * public.land.speed
    return miles / public.rules.terrain[public.land.terrain]


def miles_an_hour(public: Pf2ePublic) -> float:
    return miles_an_action(public) / ACTION_HOURS if public.members else 0.0


def speed_line(public: Pf2ePublic) -> str:
    rules = public.rules
    speeds = [member.speed(rules) for member in public.members]
    member = public.members[speeds.index(min(speeds))]
    shifts = (("Sense Direction", public.today.bearing), *hindrances(public))
    causes = [f"{signed(rules.feet_a_category * n)} {cause}" for cause, n in shifts if n]
    line = f"Speed {party_speed(public)} ft"
    line += f" × {public.land.speed:.0%} for the land" if public.land.speed else ""
    lags = max(speeds) > min(speeds)
    who = member.name if lags else "everyone"
    who += " (Encumbered)" if member.encumbered(rules) else ""
    base = min(speeds)
    if _sails(public):
        who, base, lags = "the boat", rules.boat_speed, True
    if causes:
        return f"{line}: {base} for {who}, {', '.join(causes)}"
    return f"{line}, set by {who}" if lags else line


def _miles_line(rules: Rulebook) -> str:
    divisors = rules.terrain["difficult"], rules.terrain["greater difficult"]
    difficult, greater = (_SHARES.get(divisor, f"1/{divisor}") for divisor in divisors)
    return (
        f"each {rules.feet_a_category} ft is {rules.miles_a_category} mi in {ACTION_HOURS} hours: "
        f"{difficult} that in difficult terrain, {greater} in greater difficult"
    )


def navigator(public: Pf2ePublic) -> Survivor | None:
    """The Fatigued cannot explore, so the job passes to the best of the rest."""
    return max(
        (member for member in public.members if not member.fatigued),
        key=lambda m: (m.orders.job == "navigator", m.skill("navigator")[1], not m.npc),
        default=None,
    )


def sense_direction(turn: Pf2eTurn) -> None:
    public, journal, rules = turn.public, turn.journal, turn.public.rules
    if not public.today.hours_walked:
        journal.explain("Travel", _miles_line(rules))
    if public.land.clear_way:
        public.today.guided = True
        journal.explain("Travel", "no Sense Direction is needed while the way is clear")
        journal.explain("Travel", speed_line(public))
        _keep_course(turn, "success")
        return
    guide = navigator(public)
    if guide is None:
        who = "everyone is Fatigued, so a flat check"
        result = check(turn.dice, "flat", rules.fatigued_navigation_dc)
    else:
        modifiers = (guide.skill("navigator"), *_aid(turn, guide))
        other = guide.other_skill("navigator")
        who = f"{guide.name} ({other.name})" if other else guide.name
        # The party has one throw, whoever navigates.
        result = check(turn.dice, "sense direction", public.land.dc, modifiers)
    public.today.bearing = rules.sense_direction[result.outcome]
    public.today.lines.append(f"Sense Direction: {who}, {result.brief}")
    journal.explain(guide or "Travel", "Sense Direction: ", result)
    if public.today.bearing or not public.today.hours_walked:
        journal.explain("Travel", speed_line(public))
    journal.note(f"Sense Direction, in the open ({who}): ", result, ".")
    _keep_course(turn, result.outcome)


def _aids(member: Survivor) -> bool:
    if member.orders.aid == "if trained":
        return not member.npc and member.sheet.trained
    return member.orders.aid == "always"


def _aid(turn: Pf2eTurn, guide: Survivor) -> Modifiers:
    """Bonuses of one type do not stack: only the best and the worst count."""
    rules, best, worst = turn.public.rules, 0, 0
    for member in turn.public.members:
        if member is guide or member.fatigued or not _aids(member):
            continue
        modifiers = (("Survival", member.sheet.survival),)
        result = check(turn.dice, "aid", rules.aid_dc, modifiers, member.id)
        if result.outcome == "critical success":
            best = max(best, rules.ranks[member.sheet.proficiency].aid)
        elif result.outcome == "success":
            best = max(best, rules.aid_bonus)
        elif result.outcome == "critical failure":
            worst = rules.botched_aid_penalty
        turn.journal.explain(member, "Aid: ", result)
    return (("Aid", best), ("botched Aid", worst))


def _keep_course(turn: Pf2eTurn, outcome: Outcome) -> None:
    lost, fudge = turn.secret.course.lost, turn.secret.fudges.navigation
    if fudge != "lost" and lost and outcome in ("success", "critical success"):
        straying.realise(turn)
        turn.journal.note("They find the way again, and learn where they are.")
        return
    if fudge == "on course":
        straying.steady(turn)
        return
    if fudge != "lost" and not lost and outcome == "critical failure":
        flat = check(turn.secret_dice, "hopelessly lost", turn.public.rules.hopelessly_lost_dc)
        lost = not flat.passed
        turn.journal.note(f"Flat check against being Hopelessly Lost: {flat}.")
    if lost or fudge == "lost":
        straying.stray(turn, 90)
        turn.journal.alert(f"{strong('Hopelessly Lost')}: today's miles gain them nothing.")


def _unable_to_travel(public: Pf2ePublic) -> str:
    return listing((m.name for m in public.members if m.unable(public.rules)), most=3)


def walked(public: Pf2ePublic) -> str:
    today = public.today
    if today.sacrifice is None:
        return "A day in place"
    usual = abs(today.hours_walked - ACTION_HOURS) < 0.05
    hours = "" if usual else f" in {figure(today.hours_walked)} h"
    return f"{figure(today.miles)} mi {'travelled' if public.options.afloat else 'walked'}{hours}"
