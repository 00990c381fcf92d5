"""/gm check: a survival table, a climb, a peril or any skill, rolled on request."""

import re
from collections.abc import Callable
from functools import partial

from rules.core.journal import Entry, Report
from rules.errors import Refusal
from rules.games.gurps import abilities, rolls, stamina, survival
from rules.games.gurps.rolls import Target
from rules.games.gurps.rulebook import BOOK, Trial
from rules.games.gurps.sheet import STATS, Sheet
from rules.games.gurps.sheets.printed_names import LEVELLED_TRAITS
from rules.games.gurps.state import Hiker, Public, Turn
from rules.phrases.vocabulary import normalise
from rules.terrain import BIOME_WORDS, BIOMES
from rules.text import listing, quoted, signed

SUGGESTIONS = (
    *("survival", "climb", "sandstorm", "stampede", "shark", "avalanche", "pinned", "drowning"),
    *("immersion", "HT", "DX", "Perception", "Stealth", "Tracking -2", "Survival skill"),
    *(name for name in BOOK.tables if name != "climbing"),
)
MEMBERS_SHOWN = 12
MOST_TRIES = 20

_SYNONYMS = {"climb": "climbing", "sharks": "shark", "landslide": "avalanche", **BIOME_WORDS}
# As on a sheet, "Stealth-14" is a level; "Stealth-2" and "Stealth -8" are modifiers.
_REQUEST = re.compile(r"(.+?)(?:(?: |(?<! )-(?=[7-9]|\d\d))(\d{1,2}))? ?(?:([+-]) ?(\d{1,2}))?")
_NOT_ROLLED = ("hp", "fp", "move", "dr", *LEVELLED_TRAITS)


def check(turn: Turn, what: str, hikers: list[Hiker]) -> Report:
    request = _REQUEST.fullmatch(normalise(what)[:80])
    if not request:
        raise _unknown(what)
    name, level, sign, amount = request.groups()
    modifier = int(sign + amount) if sign else 0
    roll = _procedure(turn, name, modifier, int(level) if level else None)
    today, start = turn.public.today, len(turn.journal.page.public)
    with stamina.off_the_card(turn):
        roll(hikers)
        warnings = [f"At 0 HP: {listing(today.fallen, most=4)}."] if today.fallen else []
    title = f"Check: {name} {signed(modifier)}" if modifier else f"Check: {name}"
    return Report(title, _by_member(turn.journal.page.public[start:]), warnings)


def _procedure(
    turn: Turn, name: str, modifier: int, level: int | None
) -> Callable[[list[Hiker]], None]:
    if level is not None:
        return partial(_roll_skill, turn, name, lambda _: level, modifier)
    word = re.sub(r"\b(?:survival|table|mountain(?= climbing))\b|[()]", "", name.casefold()).strip()
    word = _SYNONYMS.get(word, word) or turn.public.land.biome
    if word in turn.public.rules.tables and "(" not in name:
        return partial(_roll_table, turn, word, modifier)
    if word in turn.public.rules.perils and turn.public.rules.perils[word].trials:
        return partial(_face_peril, turn, word, modifier)
    skill = re.sub(r"(?i) skill$", "", f"Survival ({word})" if word in BIOMES else name)
    return partial(_roll_skill, turn, skill, _skill_named(turn.public, skill), modifier)


def _skill_named(public: Public, name: str) -> Callable[[Sheet], int]:
    try:
        slot, value = STATS.read(f"{name} 10")
    except Refusal:
        raise _unknown(name) from None
    if slot.name in _NOT_ROLLED:
        raise _unknown(name)
    if slot.name in ("missile", "melee"):
        return lambda sheet: int(getattr(sheet, slot.name).get(next(iter(value)), 0))
    biome = next((each for each in BIOMES if slot.is_map and each in value), public.land.biome)
    return lambda sheet: abilities.level_of(public.rules, sheet, slot.name, biome)


def _unknown(what: str) -> Refusal:
    return Refusal(
        f"I can't check {quoted(what)}. Give survival or a biome for its table, climb, a peril "
        "such as sandstorm or stampede, a skill on the sheets (“Tracking -2”), "
        "or any other skill with its level (“Lockpicking 12”)."
    )


def _roll_skill(
    turn: Turn, name: str, level_on: Callable[[Sheet], int], modifier: int, hikers: list[Hiker]
) -> None:
    for hiker in hikers:
        target = Target(name, level_on(hiker.sheet), {"from the GM": modifier})
        roll = rolls.attempt(turn.dice, target.skill, "check", hiker.id)
        turn.journal.explain(hiker, f"{target}: {roll}")


def _roll_table(turn: Turn, table: str, modifier: int, hikers: list[Hiker]) -> None:
    biome = next((each for each in BIOMES if each == table), None)

    def level(hiker: Hiker) -> int:
        skill = "survival" if biome else "climbing"
        return abilities.level_of(turn.public.rules, hiker.sheet, skill, biome or "mountain")

    guided = biome and turn.public.options.survivalist == "guide"
    for roller in [max(hikers, key=level)] if guided else hikers:
        roll = rolls.attempt(turn.dice, level(roller) + modifier, "survival")
        rows = survival.rows_for(
            turn.public, table, roll.margin, roll.outcome == "critical failure"
        )
        benefits = turn.public.rules.tables[table].benefits
        survival.explain(turn, roller, table, roll, [row.text for row in rows if row in benefits])
        perils: survival.Perils = {}
        for row in rows:
            survival.apply(turn, row, roller, hikers if guided else [roller], perils)
        for peril, victims in perils.items():
            whom = victims[0] if len(victims) == 1 else listing((h.name for h in victims), most=4)
            turn.journal.explain(whom, turn.public.rules.perils[peril].text)


def _face_peril(turn: Turn, name: str, modifier: int, hikers: list[Hiker]) -> None:
    for hiker in hikers:
        for trial in turn.public.rules.perils[name].trials:
            for nth in range(MOST_TRIES if trial.repeats else 1):
                if trial.skills and _passes(turn, name, trial, hiker, modifier, nth):
                    break
                if trial.damage:
                    damage, working = rolls.throw(turn.dice, trial.damage, "peril", hiker.id, nth)
                    stamina.injure(turn, hiker, damage, name, working)
                if stamina.hit_points(hiker) <= 0:
                    break


def _passes(turn: Turn, peril: str, trial: Trial, hiker: Hiker, modifier: int, nth: int) -> bool:
    public = turn.public
    biome = public.rules.perils[peril].biome or public.land.biome
    name, level = abilities.best_of(public.rules, hiker.sheet, trial.skills, biome)
    modifiers = {
        peril: trial.modifier,
        "no tent": trial.without_tent if public.options.shelter == "none" else 0,
        "from the GM": modifier,
    }
    target = Target(name, level, modifiers)
    roll = rolls.attempt(turn.dice, target.skill, trial.to, hiker.id, nth)
    turn.journal.explain(hiker, f"to {trial.to} ({target}): {roll}")
    return roll.made


def _by_member(entries: list[Entry]) -> list[str]:
    told: dict[str, list[str]] = {}
    for entry in entries:
        change = f"{signed(entry.amount)} {entry.stat}, " if entry.stat else ""
        told.setdefault(entry.who, []).append(change + entry.text)
    lines = [f"{who}: {' · '.join(parts)}" for who, parts in told.items()]
    if len(lines) > MEMBERS_SHOWN:
        lines[MEMBERS_SHOWN:] = [f"{len(lines) - MEMBERS_SHOWN} more are under Why?"]
    return lines
