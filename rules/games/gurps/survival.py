"""The daily survival tables: one roll, whose rows land on the march or at camp."""

from rules.games.gurps import abilities, ground, jobs, rations, rolls, stamina
from rules.games.gurps.rolls import Roll
from rules.games.gurps.rulebook import Effect, Row
from rules.games.gurps.state import Fortune, Hiker, Public, Today, Turn
from rules.journey import straying
from rules.terrain import Biome
from rules.text import counted, listing

# Those whom each peril threatens.
Perils = dict[str, list[Hiker]]


def rows_for(public: Public, name: str, margin: int, botched: bool) -> list[Row]:
    """Return the harms at or above a margin, and the benefits at or below it."""
    table, land = public.rules.tables[name], public.land
    cold = land.season == "winter"
    if land.temperature is not None:
        cold = land.temperature < public.rules.climate.cold_below
    holds = {
        "weather": land.temperature is None,
        "warm": not cold and land.snow == "none",
        "dry": not land.rain,
        "full": public.options.survival == "full",
        "by night" if public.today.by_night else "by day": True,
        land.city: True,
    }
    harms = [row for row in table.harms if margin <= row.at]
    if table.worst_only:
        del harms[1:]
    benefits = [row for row in table.benefits if margin >= row.at and not botched]
    if botched and table.critical:
        # One member falls ill, but a storm or a herd meets everyone.
        alone = table.critical == "illness"
        harms.insert(0, Row(at=margin, text=table.critical, peril=table.critical, accident=alone))
    return [row for row in harms + benefits if all(map(holds.get, row.when))]


def _is_rolled(public: Public, biome: Biome) -> bool:
    settled = public.land.town or public.today.arrived
    return public.options.survival != "off" and biome in public.rules.tables and not settled


def may_find_a_trail(public: Public) -> bool:
    """Tell whether wheels that are stuck here would get through on a good survival roll."""
    land = public.land
    stuck = public.options.transport in ground.WHEELED and land.snow != "deep"
    return stuck and land.biome == "jungle" and _is_rolled(public, land.biome)


def on_entering(turn: Turn) -> None:
    """Count the hours by biome. The first step into each brings its rows for the march."""
    today, biome = turn.public.today, turn.public.land.biome
    _count_the_hours(today)
    today.walking_in = biome
    if biome not in today.hours_in:
        today.hours_in[biome] = 0.0
        for fortune, roller, covered in _fortunes(turn, biome):
            for row in rows_for(turn.public, biome, fortune.margin, fortune.botched):
                if row.on_the_march:
                    apply(turn, row, roller, covered, {})


def _count_the_hours(today: Today) -> None:
    if biome := today.walking_in:
        hours = max(0.0, today.hours_walked - sum(today.hours_in.values()))
        today.hours_in[biome] = today.hours_in.get(biome, 0.0) + hours


def _fortunes(turn: Turn, biome: Biome) -> list[tuple[Fortune, Hiker, list[Hiker]]]:
    """Read the day's throws against a table. Give each with who made it and whom it covers."""
    public, today = turn.public, turn.public.today
    able = jobs.able(public)
    if not able or not _is_rolled(public, biome):
        return []

    def read(known: Fortune | None, roller: Hiker, who: int) -> Fortune:
        if known and known.table == biome:
            return known
        skill = abilities.survival(public.rules, roller.sheet, biome)
        roll = rolls.attempt(turn.dice, skill, "survival", who)
        botched = roll.outcome == "critical failure"
        return Fortune(
            table=biome, margin=roll.margin, botched=botched, faces=roll.faces, skill=skill
        )

    if today.fortune or public.options.survivalist == "guide":
        guide = max(able, key=lambda hiker: abilities.survival(public.rules, hiker.sheet, biome))
        # The party has one throw, whoever turns out to be its guide.
        if (fortune := read(today.fortune, guide, who=0)) is not today.fortune:
            today.fortune, today.guide = fortune, guide.id
        guide = next((hiker for hiker in able if hiker.id == today.guide), guide)
        return [(fortune, guide, jobs.people(public))]
    own = [(read(hiker.condition.day.fortune, hiker, hiker.id), hiker, [hiker]) for hiker in able]
    for fortune, hiker, _ in own:
        hiker.condition.day.fortune = fortune
    return own


def explain(
    turn: Turn, roller: Hiker, table: str, roll: Roll, finds: list[str], of: str = ""
) -> None:
    veil = turn.public.rules.tables[table].shown_down_to
    shown = (
        roll if veil is None or roll.margin > veil else f"missed {roll.skill} by {-veil} or more"
    )
    found = f"; finds {', '.join(finds)}" if finds else ""
    turn.journal.explain(roller, f"{table.title()} table{of}: ", shown, found)


def at_camp(turn: Turn) -> None:
    """Land the day's rows from where most hours went, and the night's from the camp."""
    today, camp = turn.public.today, turn.public.land.biome
    _count_the_hours(today)
    walked = max(today.hours_in, key=today.hours_in.__getitem__, default=camp)
    perils: Perils = {}
    for biome in dict.fromkeys((walked, camp)):
        for fortune, roller, covered in _fortunes(turn, biome):
            finds = []
            for row in rows_for(turn.public, biome, fortune.margin, fortune.botched):
                if not row.on_the_march and biome == (camp if row.at_night else walked):
                    finds += apply(turn, row, roller, covered, perils)
            if fortune.skill is not None:
                roll = rolls.score(fortune.faces, fortune.skill)
                explain(turn, roller, biome, roll, finds, ", for the night" * (biome != walked))
    if perils:
        _stop_for(turn, perils)


def _stop_for(turn: Turn, perils: Perils) -> None:
    lines = []
    for name, victims in perils.items():
        peril = turn.public.rules.perils[name]
        check = f" Roll it with /gm check {name}." if peril.trials else ""
        lines.append(
            f"{peril.text} It befalls {listing((h.name for h in victims), most=4)}.{check}"
        )
    turn.stop("hardship", f"Survival: {next(iter(perils))}", lines)


def apply(turn: Turn, row: Row, roller: Hiker, covered: list[Hiker], perils: Perils) -> list[str]:
    """Carry out one row for those whom the roll covers. Return the finds that did any good."""
    finds = [_take_effect(turn, effect, row, roller, covered) for effect in row.effects]
    if row.damage is not None or row.peril is not None:
        victims = [h for h in covered if h.condition.injury] if row.wounded else covered
        if row.accident and len(victims) > 1:
            (face,) = turn.dice.roll(1, len(victims), "accident", roller.id, row.at)
            victims = [victims[face - 1]]
        for victim in victims:
            if row.peril:
                perils.setdefault(row.peril, []).append(victim)
            else:
                _hurt(turn, row, victim)
    return [find for find in finds if find]


def _hurt(turn: Turn, row: Row, victim: Hiker) -> None:
    if row.save:
        public = turn.public
        name, level = abilities.best_of(public.rules, victim.sheet, (row.save,), public.land.biome)
        roll = rolls.attempt(turn.dice, level, "survival save", victim.id)
        turn.journal.explain(victim, f"{name} against {row.text}: {roll}")
        if roll.made:
            return
    if row.damage:
        damage, working = rolls.throw(turn.dice, row.damage, "survival damage", victim.id, row.at)
        if row.armour and victim.sheet.dr:
            damage, working = damage - victim.sheet.dr, f"{working} less DR {victim.sheet.dr}"
        stamina.injure(turn, victim, damage, row.text, working)


def _take_effect(turn: Turn, effect: Effect, row: Row, roller: Hiker, covered: list[Hiker]) -> str:
    """Carry out what a row does, and name it if it is a find that the party can use."""
    public, today = turn.public, turn.public.today
    thirsty = public.land.water == "scarce" and not rations.water_is_free(public)
    match effect:
        case "source" if thirsty:
            today.found_water = True
            return "water for all"
        case "drink" if thirsty:
            roller.condition.day.watered = True
            return row.text
        case "trail":
            today.trail = True
            if public.land.road == "none" and public.land.terrain == "very bad":
                turn.journal.explain(roller, f"finds {row.text}, which serves as a very bad road")
        case "mirage":
            _follow_a_mirage(turn)
        case "food" | "birds" if effect == "food" or _bags_a_bird(turn, roller):
            return _share_food(turn, [hiker for hiker in covered if not hiker.sheet.doesnt_eat])
        case "shelter" if public.options.shelter == "none":
            for hiker in covered:
                hiker.condition.day.sheltered = True
            return row.text
        case "parched" | "tiring" | "insects":
            for hiker in covered:
                _affect(turn, effect, row, hiker)
    return ""


def _share_food(turn: Turn, eaters: list[Hiker]) -> str:
    public = turn.public
    if public.options.survival != "full":
        meals = public.rules.forage.meals_from_a_find * len(eaters)
        public.stores.meals += meals
        public.today.found += meals
        return counted(meals, "meal") if meals else ""
    hungry = [h for h in eaters if not h.condition.day.fed and not public.land.provides]
    for hiker in hungry:
        hiker.condition.day.fed = True
        stamina.befall(turn, hiker, "Lived off the land")
    return "the day's food" if hungry else ""


def _affect(turn: Turn, effect: Effect, row: Row, hiker: Hiker) -> None:
    day = hiker.condition.day
    match effect:
        case "parched":
            day.parched = True
        case "tiring":
            stamina.tire(turn, hiker, stamina.current(hiker) // 2, row.text)
        case "insects":
            day.bitten = True
            stamina.exhaust(turn, hiker, turn.public.rules.camp.insect_nest_cost, row.text)
            stamina.befall(turn, hiker, "Camped by an insect nest")


def _follow_a_mirage(turn: Turn) -> None:
    if not turn.secret.mirage:
        turn.secret.mirage = True
        straying.stray(turn, factor=0.5)
        turn.journal.alert("A mirage draws them aside: today's true progress is halved.")


def _bags_a_bird(turn: Turn, hunter: Hiker) -> bool:
    sheet = hunter.sheet
    skill = max([sheet.dx, *sheet.missile.values(), *sheet.melee.values()])
    roll = rolls.attempt(turn.dice, skill, "birds", hunter.id)
    turn.journal.explain(hunter, f"DX or a weapon, to bag a bird: {roll}")
    return roll.made
