"""Refusing a change that can have no effect, and saying when one that has none yet will apply."""

from collections.abc import Iterator, Sequence

from rules.errors import Refusal
from rules.games.gurps import abilities, burdens, foraging, ground, jobs, march, when
from rules.games.gurps.land import LAND
from rules.games.gurps.orders import METHODS, ORDERS
from rules.games.gurps.settings import OPTIONS
from rules.games.gurps.sheet import STATS
from rules.games.gurps.state import Hiker, Public
from rules.overland import screen
from rules.phrases.vocabulary import Changes
from rules.text import counted, figure, listing, quoted

MOST_NOTES = 8
# In °F. Beyond these, a GM expects more than the usual rolls.
_BITTER, _SCORCHING = 0, 120
# Gear is chosen ahead of need, so panels always offer it.
_GEAR = {
    "snow_gear": when.IN_SNOW,
    "clothing": when.TEMPERATURE,
    "temperature_tolerance": when.TEMPERATURE,
}


def vet(public: Public, changes: Changes, hikers: Sequence[Hiker]) -> list[str]:
    _refuse_for_the_party(public, changes)
    burdens.share_out(public)
    notes = [
        *screen.vet(public, changes),
        *_not_yet(public, changes),
        *_on_the_party(public, changes),
    ]
    for hiker in hikers:
        notes += [*_on_orders(public, changes, hiker), *_on_stats(public, changes, hiker)]
    return notes[:MOST_NOTES]


def _refuse_for_the_party(public: Public, changes: Changes) -> None:
    if changes.get("mph") and public.options.on_foot:
        raise Refusal(
            "“mph” is the speed of mounts, vehicles or a boat, and the party is on foot. Give it "
            "with one of those, or use “hiking basic-move” to walk at the speed on the sheets."
        )
    if changes.get("long_term") and public.options.hiking != "expanded":
        raise Refusal("“long-term” counts the FP of expanded hiking. Add “hiking expanded” too.")
    if pace := changes.get("pace"):
        march.require_pace(public, pace)


def _not_yet(public: Public, changes: Changes) -> Iterator[str]:
    for name, value in changes.items():
        # A name can be a stat and an option too, as "hiking" is. The value tells them apart.
        vocabularies = (STATS, LAND) if type(value) is int else ()
        slot = next(
            (
                v.slots[name]
                for v in (*vocabularies, OPTIONS, ORDERS, LAND, STATS)
                if name in v.slots
            ),
            None,
        )
        if slot and value and value not in ("none", "off"):
            setting = _GEAR.get(name, slot.term.applies)
            if isinstance(setting, when.When) and not setting(public):
                yield f"{quoted(slot.key)} changes nothing yet. It will apply {setting.words}."


def _on_the_party(public: Public, changes: Changes) -> Iterator[str]:
    land, rules = public.land, public.rules
    if changes.keys() & {"transport", "biome"} and (obstacle := ground.barred(public)):
        yield f"The party cannot travel here as it is. {obstacle}"
    if changes.get("transport") in ("boat", "ship"):
        yield (
            f"At sea the party drinks what it carries, now {public.stores.water:,} quarts. "
            'Add casks with /gm adjust change:"water +100", '
            "or feed passengers with the land “food provided”."
        )
    if changes.get("weigh_stores") and public.options.on_foot:
        loads = (f"{hiker.name} {hiker.load}" for hiker in burdens.walkers(public))
        weight = f"The stores weigh {figure(burdens.weight_of_stores(public))} lb."
        yield f"{weight} Loads: {listing(loads, most=6) or 'nobody yet'}."
    if changes.get("portions") == "short":
        yield (
            f"Each eats {rules.body.short_ration_meals} meals in {rules.body.meals_a_day}, and a "
            f"night then restores {rules.camp.short_rations_recovery} Stamina, "
            f"not {rules.camp.night_recovery}. Nobody heals on short rations."
        )
    if "shelter" in changes and land.town:
        yield "Shelter is nice in a town. Yours will apply once the party leaves."
    if (
        "biome" not in changes
        and changes.get("road", "none") != "none"
        and ground.on_the_water(public)
    ):
        yield "The road will apply once the party travels by land."
    if changes.get("water", "plentiful") != "plentiful" and land.river and "biome" not in changes:
        yield "The river gives plenty of water. That will apply after “river off”."
    degrees = changes.get("temperature")
    if degrees is not None and not (_BITTER < degrees < _SCORCHING or land.exposure):
        yield (
            "The rolls against heat and cold are the same however extreme it is. To make them "
            "harder, add a penalty such as “exposure -4”."
        )
    if changes.get("temperature", 0) is None and land.temperature is not None:
        yield "Arctic land stays cold until you give it another temperature."


def _on_orders(public: Public, changes: Changes, hiker: Hiker) -> Iterator[str]:
    working = changes.get("job", "none") != "none" or changes.get("using")
    method = next((each for each in METHODS if each == changes.get("forage")), None)
    if not (working or method):
        return
    if hiker.sheet.animal:
        raise Refusal(f"{hiker.name} is an animal, and cannot hold a job or forage.")
    if not jobs.can_work(hiker):
        yield f"{hiker.name} is at 0 HP. The order will apply once they heal."
    elif working and hiker in public.members:
        yield from _on_the_job(public, hiker)
    if changes.get("using"):
        _require_skill(public, hiker)
    if working and (choice := jobs.with_another_skill(public, hiker)):
        yield f"{choice} The GM will be told."
    if method == "hunt" and not hiker.sheet.missile:
        raise Refusal(
            f"{hiker.name} has no missile weapon, and standing orders never hunt in melee. Add one "
            'with /character set stats:"Bow 12", or roll a melee hunt yourself with /forage.'
        )
    if method and jobs.can_work(hiker) and (cause := foraging.hindrance(public, hiker)):
        yield f"{hiker.name} will {method} every day, but cannot as things stand. {cause}"


def _require_skill(public: Public, hiker: Hiker) -> None:
    if hiker.orders.job == "none":
        raise Refusal(f"{hiker.name} has no job to use that for. Add one, such as “job navigator”.")
    skill = jobs.chosen_skill(public, hiker, hiker.orders.job)
    if not skill or skill[1] <= 0:
        raise Refusal(f"{hiker.name} does not have that skill. Give its level after its name.")


def _on_the_job(public: Public, hiker: Hiker) -> Iterator[str]:
    job, scouts = hiker.orders.job, jobs.scouts(public)
    if job == "scout":
        passed_over = [h.name for h in jobs.able(public) if h.orders.job == job and h not in scouts]
        if passed_over:
            yield (
                f"A party of {len(jobs.able(public))} can spare {counted(len(scouts), 'scout')}, "
                f"keenest first. {listing(passed_over, most=4)} will scout once there is room."
            )
    elif job != "forager":
        holder = jobs.camper(public) if job == "camper" else jobs.navigator(public, scouts)
        if holder and holder is not hiker:
            yield f"{holder.name} is the better {job}. {hiker.name} will take over if they stop."
    if job in ("scout", "navigator") and public.phase != "dawn":
        yield "Today's jobs are taken. This one starts at the next dawn."


def _on_stats(public: Public, changes: Changes, hiker: Hiker) -> Iterator[str]:
    sheet = hiker.sheet
    if changes.get("unencumbered_stealth") and sheet.stealth:
        yield f"{hiker.name} rolls Stealth {sheet.stealth} until you also give “Stealth none”."
    if changes.get("move") and public.options.hiking == "table":
        yield "Move will set the speed with the option “hiking basic-move” or “hiking expanded”."
    named = changes.get("survival")
    for specialty, level in named.items() if isinstance(named, dict) else ():
        biome = public.land.biome if specialty == "any" else specialty
        if level and (rolled := abilities.survival(public.rules, sheet, biome)) != level:
            yield (
                f"For Survival ({biome}), {hiker.name} rolls {rolled} and not {level}, because "
                "another skill on the sheet applies there."
            )
