"""Orders and settings that do nothing as things stand, and why."""

from collections.abc import Iterator, Sequence

from rules.games.pf2e import camp, night, travel
from rules.games.pf2e.state import ACTION_HOURS, Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import Survivor
from rules.overland import screen
from rules.overland.boats import ASHORE, NO_BOAT, is_stranded
from rules.phrases.vocabulary import Changes
from rules.text import listing

# The order's field, the order in words, and why it does nothing.
Idle = tuple[str, str, str]


def _idle_on_the_way(
    member: Survivor, guide: Survivor | None, *, clear_way: bool
) -> Iterator[Idle]:
    orders = member.orders
    unneeded = "nobody needs to Sense Direction on a clear way" * clear_way
    unable = unneeded or "the Fatigued can neither navigate nor Aid" * member.fatigued
    if orders.job == "navigator" and (unable or guide is not member):
        yield "job", "navigator", unable or f"{guide and guide.name} has the same job, and does it"
    if orders.aid == "always" and (unable or guide is member):
        yield "aid", "aid", unable or "the navigator cannot also Aid"


def _idle_in_camp(
    public: Pf2ePublic, member: Survivor, director: Survivor | None
) -> Iterator[Idle]:
    orders, today = member.orders, public.today
    plan = camp.activities(public, member, sets_camp=member is director)
    no_camp = "the party gave up Camp" * (today.given_up == "give up camp")
    no_work = no_camp or "nobody Sets Camp or Subsists in a town" * public.land.town
    if orders.job == "forager" and no_work:
        yield "job", "forager", no_work
    if orders.job == "camper" and director is not member:
        yield "job", "camper", no_work or f"{director.name if director else 'nobody'} Sets Camp"
    if orders.downtime and (no_camp or "downtime" not in plan):
        busy = "Set Camp" if member is director else "Subsist"
        yield "downtime", "downtime", no_camp or f"{busy} takes its place"
    idle = no_camp or "it is a rest day" * today.resting or no_work * (orders.second == "subsist")
    if orders.second != "none" and idle:
        yield "second", f"second {orders.second}", idle
    if orders.using and orders.job == "none":
        yield "using", f"using {orders.using}", "another skill is for a job, and none is held"


def spend_evening(turn: Pf2eTurn) -> None:
    """Say in Why? which orders come to nothing today, and carry out the rest."""
    if turn.reported:
        _explain_orders(turn)
    camp.spend_evening(turn)


def _explain_orders(turn: Pf2eTurn) -> None:
    public = turn.public
    guide, director = travel.navigator(public), camp.camper(public)
    for member in public.members:
        _tell_the_gm(turn, member)
        idle = list(_idle_in_camp(public, member, director))
        if public.today.sacrifice is not None:
            idle += _idle_on_the_way(member, guide, clear_way=public.today.guided)
        for _, order, cause in idle:
            turn.journal.explain(member, f"the order “{order}” did nothing: {cause}")


def _tell_the_gm(turn: Pf2eTurn, member: Survivor) -> None:
    skill, job = member.orders.using, member.orders.job
    if skill and job != "none" and skill != member.condition.told_skill:
        member.condition.told_skill = skill
        turn.journal.alert(f"{member.name} works as {job} with {skill}, in place of Survival.")


def vet(public: Pf2ePublic, changes: Changes, members: Sequence[Survivor]) -> list[str]:
    waiting: dict[tuple[str, str], list[str]] = {}
    # A new job can displace the downtime or Aid that a member already had.
    changed = changes.keys() | ({"downtime", "aid", "using"} if "job" in changes else set())
    guide, director = travel.navigator(public), camp.camper(public)
    for member in members:
        if member in public.members:
            on_the_way = _idle_on_the_way(member, guide, clear_way=public.land.clear_way)
            for name, order, cause in (*on_the_way, *_idle_in_camp(public, member, director)):
                if name in changed:
                    waiting.setdefault((order, cause), []).append(member.name)
    notes = [
        f"For {listing(names, most=3)}, “{order}” does nothing for now: {cause}."
        for (order, cause), names in waiting.items()
    ]
    return [*notes, *_party_notes(public, changes), *screen.vet(public, changes)]


def _party_notes(public: Pf2ePublic, changes: Changes) -> Iterator[str]:
    land = public.land
    if "second_travel" in changes and public.orders.hours <= ACTION_HOURS:
        yield f"An action is only given up on a day of more than {ACTION_HOURS} hours' Travel."
    if changes.get("rations", "full") != "full":
        if land.provides:
            yield "Short rations apply once food is no longer provided."
        elif public.members and night.daily_rations(public) == len(public.members):
            yield "A ration cannot be split, so short rations apply once the party has two members."
    if changes.get("boat") and not land.is_water:
        yield ASHORE
    if changes.keys() & {"biome", "boat"} and is_stranded(public):
        yield NO_BOAT
    rough = public.rules.biomes[land.biome] != "normal" and "terrain" not in changes
    if (
        "biome" in changes
        and rough
        and land.terrain == "normal"
        and not (land.speed or land.clear_way)
    ):
        yield (
            "A biome alone does not slow the party. If the going should be hard, add "
            "“difficult terrain” or “greater difficult terrain”."
        )
    if "scenes" in changes:
        yield "That applies wherever Danger or Discovery is above 0. See /danger."
    if "dc" in changes and land.clear_way:
        yield "The DC applies once the party has left the clear way."
    if changes.keys() & {"subsist", "subsist_dc"} and land.town:
        yield "Nobody Subsists in a town, so that applies once the party has left it."
