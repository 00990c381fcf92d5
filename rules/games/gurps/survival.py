"""The daily survival tables: one roll, whose rows land on the march or at camp."""

from rules.games.gurps import abilities, exposure, rolls, stamina
from rules.games.gurps.rolls import Roll
from rules.games.gurps.rulebook import Effect, Row
from rules.games.gurps.state import Fortune, Hiker, Public, Turn
from rules.journey import straying
from rules.terrain import Biome
from rules.text import listing

# Those whom each peril threatens.
Perils = dict[str, list[Hiker]]


def rows_for(public: Public, name: str, margin: int, botched: bool) -> list[Row]:
    """Return the harms at or above a margin, and the benefits at or below it."""
    table = public.rules.tables[name]
    holds = {
        "weather": not exposure.is_rolled(public),
        "full": public.options.survival == "full",
        "by night" if public.today.by_night else "by day": True,
        public.land.city: True,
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


def roll_for_the_day(turn: Turn) -> None:
    public = turn.public
    rules, biome = public.rules, public.land.biome
    if public.options.survival == "off" or biome not in rules.tables:
        return
    if public.options.survivalist == "guide":
        guide = max(public.members, key=lambda h: abilities.survival(rules, h.sheet, biome))
        # The party has one throw, whoever turns out to be its guide.
        public.today.guide, public.today.fortune = guide.id, _fortune(turn, biome, guide, who=0)
    else:
        for hiker in public.members:
            hiker.condition.day.fortune = _fortune(turn, biome, hiker, who=hiker.id)
    if public.today.pace:
        _land_the_rows(turn, on_the_march=True)


def _fortune(turn: Turn, biome: Biome, roller: Hiker, who: int) -> Fortune:
    level = abilities.survival(turn.public.rules, roller.sheet, biome)
    roll = roll_on(turn, biome, roller, level, who)
    return Fortune(table=biome, margin=roll.margin, botched=roll.outcome == "critical failure")


def roll_on(turn: Turn, table: str, roller: Hiker, skill: int, who: int = 0) -> Roll:
    roll = rolls.attempt(turn.dice, skill, "survival", who)
    rolled_on = turn.public.rules.tables[table]
    veil = rolled_on.shown_down_to
    shown = roll if veil is None or roll.margin > veil else f"missed {skill} by {-veil} or more"
    rows = rows_for(turn.public, table, roll.margin, roll.outcome == "critical failure")
    found = ", ".join(row.text for row in rows if row in rolled_on.benefits)
    turn.journal.explain(roller, f"{table.title()} table: ", shown, found and f"; finds {found}")
    return roll


def at_camp(turn: Turn) -> None:
    if not (perils := _land_the_rows(turn, on_the_march=False)):
        return
    lines = []
    for name, victims in perils.items():
        peril = turn.public.rules.perils[name]
        check = f" Roll it with /gm check {name}." if peril.trials else ""
        lines.append(
            f"{peril.text} It befalls {listing((h.name for h in victims), most=4)}.{check}"
        )
    turn.stop("hardship", f"Survival: {next(iter(perils))}", lines)


def _land_the_rows(turn: Turn, *, on_the_march: bool) -> Perils:
    public = turn.public
    perils: Perils = {}
    for fortune, roller, covered in _fortunes(public):
        if fortune.table in public.rules.tables:
            for row in rows_for(public, fortune.table, fortune.margin, fortune.botched):
                if row.on_the_march == on_the_march:
                    apply(turn, row, roller, covered, perils)
    return perils


def _fortunes(public: Public) -> list[tuple[Fortune, Hiker, list[Hiker]]]:
    """Return today's rolls, each with who made it and whom it covers."""
    members, today = public.members, public.today
    if today.fortune:
        guide = next((hiker for hiker in members if hiker.id == today.guide), members[0])
        return [(today.fortune, guide, members)]
    return [(own, hiker, [hiker]) for hiker in members if (own := hiker.condition.day.fortune)]


def apply(turn: Turn, row: Row, roller: Hiker, covered: list[Hiker], perils: Perils) -> None:
    """Carry out one row for those whom the roll covers."""
    for effect in row.effects:
        _take_effect(turn, effect, row, roller, covered)
    if row.damage is None and row.peril is None:
        return
    victims = [h for h in covered if h.condition.injury] if row.wounded else covered
    if row.accident and len(victims) > 1:
        (face,) = turn.dice.roll(1, len(victims), "accident", roller.id, row.at)
        victims = [victims[face - 1]]
    for victim in victims:
        if row.peril:
            perils.setdefault(row.peril, []).append(victim)
        else:
            _hurt(turn, row, victim)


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


def _take_effect(turn: Turn, effect: Effect, row: Row, roller: Hiker, covered: list[Hiker]) -> None:
    """Carry out what a row does for the party or the finder, or else for each member."""
    public, today = turn.public, turn.public.today
    match effect:
        case "source":
            today.found_water = public.land.water != "none"
        case "drink":
            roller.condition.day.watered = public.land.water != "none"
        case "trail":
            today.trail = True
        case "mirage":
            _follow_a_mirage(turn)
        case "food" | "birds" if public.options.survival != "full":
            pass
        case "birds" if not _bags_a_bird(turn, roller):
            pass
        case _:
            for hiker in covered:
                _affect(turn, effect, row, hiker)


def _affect(turn: Turn, effect: Effect, row: Row, hiker: Hiker) -> None:
    day = hiker.condition.day
    match effect:
        case "food" | "birds":
            day.fed = True
            stamina.befall(turn, hiker, "Lived off the land")
        case "shelter":
            day.sheltered = True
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
