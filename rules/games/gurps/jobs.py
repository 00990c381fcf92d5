"""Who scouts, who navigates and who pitches camp."""

from collections.abc import Callable

from rules.games.gurps import abilities, stamina
from rules.games.gurps.orders import Job
from rules.games.gurps.sheet import ROLLED
from rules.games.gurps.state import Hiker, Public, Turn

# A skill's name, and its level.
Skill = tuple[str, int]
# The scouts, and the navigator.
Duties = tuple[list[Hiker], Hiker | None]


def people(public: Public) -> list[Hiker]:
    return [hiker for hiker in public.members if not hiker.sheet.animal]


def can_work(hiker: Hiker) -> bool:
    return not hiker.sheet.animal and not stamina.down(hiker)


def able(public: Public) -> list[Hiker]:
    return list(filter(can_work, public.members))


def most_scouts(public: Public) -> int:
    """Return a quarter of those on their feet, or one out of two or three."""
    size = len(able(public))
    return max(size // public.rules.skills.members_per_scout, int(size > 1))


def scouts(public: Public) -> list[Hiker]:
    volunteers = [hiker for hiker in able(public) if hiker.orders.job == "scout"]
    volunteers.sort(key=lambda hiker: -lookout(public, hiker)[1])
    return volunteers[: most_scouts(public)]


def navigator(public: Public, scouting: list[Hiker]) -> Hiker | None:
    def sense_of_direction(hiker: Hiker) -> int:
        return 1_000 if hiker.sheet.absolute_direction else wayfinding(public, hiker)[1]

    ahead = {hiker.id for hiker in scouting}
    main_body = [hiker for hiker in able(public) if hiker.id not in ahead]
    return _holder(main_body, "navigator", sense_of_direction)


def camper(public: Public) -> Hiker | None:
    return _holder(able(public), "camper", lambda hiker: campcraft(public, hiker)[1])


def assign(public: Public) -> None:
    """Fix the jobs of the march for today."""
    scouting = scouts(public)
    for hiker in scouting:
        hiker.condition.day.scouting = True
    if guide := navigator(public, scouting):
        guide.condition.day.navigating = True


def on_the_march(public: Public) -> Duties:
    """Return today's scouts and navigator, or before setting out those whom the orders name."""
    if public.phase == "dawn":
        scouting = scouts(public)
        return scouting, navigator(public, scouting)
    working = able(public)
    scouting = [hiker for hiker in working if hiker.condition.day.scouting]
    guide = next((hiker for hiker in working if hiker.condition.day.navigating), None)
    if guide is None and public.today.pace:
        guide = navigator(public, scouting)  # the morning's has fallen, or left
    return scouting, guide


def chosen_skill(public: Public, hiker: Hiker, job: Job) -> Skill | None:
    """Return the skill that someone's orders put in place of a job's own."""
    using = hiker.orders.using
    if not using or job == "none" or hiker.orders.job != job:
        return None
    if using in ROLLED:
        return using, abilities.level_of(
            public.rules, hiker.sheet, ROLLED[using], public.land.biome
        )
    name, _, level = using.rpartition(" ")
    return (name, int(level)) if level.isdecimal() else None


def wayfinding(public: Public, hiker: Hiker) -> Skill:
    rules, sheet = public.rules, hiker.sheet
    navigation = max(sheet.navigation or 0, abilities.default(rules, sheet, "navigation"))
    tracking = abilities.skill(rules, sheet, "tracking")
    usual = ("Tracking", tracking) if tracking > navigation else ("Navigation", navigation)
    return chosen_skill(public, hiker, "navigator") or usual


def campcraft(public: Public, hiker: Hiker) -> Skill:
    usual = "Survival", abilities.survival(public.rules, hiker.sheet, public.land.biome)
    return chosen_skill(public, hiker, "camper") or usual


def lookout(public: Public, hiker: Hiker) -> Skill:
    return chosen_skill(public, hiker, "scout") or ("Perception", abilities.perception(hiker.sheet))


def with_another_skill(public: Public, hiker: Hiker) -> str:
    if not (skill := chosen_skill(public, hiker, hiker.orders.job)):
        return ""
    return f"{hiker.name} works as {hiker.orders.job} with {skill[0]} {skill[1]}."


def tell_the_gm(turn: Turn) -> None:
    """Whisper each choice of another skill once, on the day that it is first in force."""
    for hiker in turn.public.members:
        choice = f"{hiker.orders.job} {hiker.orders.using}" if hiker.orders.using else ""
        if choice != hiker.condition.skill_told:
            hiker.condition.skill_told = choice
            if line := with_another_skill(turn.public, hiker):
                turn.journal.alert(line)


def _holder(candidates: list[Hiker], job: Job, merit: Callable[[Hiker], int]) -> Hiker | None:
    """Pick the best of those who asked for a job, or else of all but the foragers."""
    named = [hiker for hiker in candidates if hiker.orders.job == job]
    if not named and job == "navigator":
        # Navigating hinders foraging; pitching camp costs nothing.
        named = [hiker for hiker in candidates if hiker.orders.job != "forager"]
    return max(named or candidates, key=merit, default=None)
