"""Who scouts, who navigates and who pitches camp."""

from collections.abc import Callable

from rules.games.gurps import abilities
from rules.games.gurps.orders import Job
from rules.games.gurps.rulebook import Rulebook
from rules.games.gurps.state import Hiker, Public


def scouts(public: Public) -> list[Hiker]:
    """Return the keenest volunteers: a quarter of the party, or one in a party of two or three."""
    volunteers = [hiker for hiker in public.members if hiker.orders.job == "scout"]
    size = len(public.members)
    volunteers.sort(key=lambda hiker: -abilities.perception(hiker.sheet))
    return volunteers[: max(size // public.rules.skills.members_per_scout, int(size > 1))]


def navigator(public: Public, scouting: list[Hiker]) -> Hiker:
    ahead = {hiker.id for hiker in scouting}
    main_body = [hiker for hiker in public.members if hiker.id not in ahead]
    return _holder(main_body, "navigator", lambda hiker: _sense_of_direction(public.rules, hiker))


def camper(public: Public) -> Hiker:
    rules, biome = public.rules, public.land.biome
    return _holder(public.members, "camper", lambda h: abilities.survival(rules, h.sheet, biome))


def assign(public: Public) -> None:
    """Fix the jobs of the march for today."""
    scouting = scouts(public)
    for hiker in scouting:
        hiker.condition.day.scouting = True
    navigator(public, scouting).condition.day.navigating = True


def on_the_march(public: Public) -> tuple[list[Hiker], Hiker | None]:
    """Return today's scouts and navigator, or before setting out those whom the orders name."""
    if public.phase == "dawn" and public.members:
        scouting = scouts(public)
        return scouting, navigator(public, scouting)
    return (
        [hiker for hiker in public.members if hiker.condition.day.scouting],
        next((hiker for hiker in public.members if hiker.condition.day.navigating), None),
    )


def wayfinding(rules: Rulebook, hiker: Hiker) -> tuple[str, int]:
    """Return the skill that someone navigates by."""
    sheet = hiker.sheet
    navigation = max(sheet.navigation or 0, abilities.default(rules, sheet, "navigation"))
    tracking = abilities.skill(rules, sheet, "tracking")
    return ("Tracking", tracking) if tracking > navigation else ("Navigation", navigation)


def _sense_of_direction(rules: Rulebook, hiker: Hiker) -> int:
    return 1_000 if hiker.sheet.absolute_direction else wayfinding(rules, hiker)[1]


def _holder(candidates: list[Hiker], job: Job, merit: Callable[[Hiker], int]) -> Hiker:
    """Pick the best of those who asked for a job, or else of all but the foragers."""
    named = [hiker for hiker in candidates if hiker.orders.job == job]
    if not named and job == "navigator":
        # Navigating hinders foraging; pitching camp costs nothing.
        named = [hiker for hiker in candidates if hiker.orders.job != "forager"]
    return max(named or candidates, key=merit)
