"""What foraging rolls come to, at the pace really walked."""

from typing import NamedTuple

from rules.games.gurps import abilities, jobs, rolls, stamina
from rules.games.gurps.rolls import Modifiers, Roll
from rules.games.gurps.rulebook import Damage, Pace, Rulebook
from rules.games.gurps.state import Attempt, Hiker, Turn
from rules.text import counted

VERBS = {"gather": "gathers", "hunt": "hunts", "fish": "fishes", "trap": "sets a trap"}


def of_the_march(
    rules: Rulebook, pace: Pace | None, navigating: bool, *, stopped: bool
) -> Modifiers | None:
    """Return what the day's travel does to a roll, or None if the pace rules it out."""
    for_pace = 0 if pace is None or stopped else rules.paces[pace].forage
    if for_pace is None:
        return None
    return {"pace": for_pace, "navigating": rules.forage.navigator_forage_penalty * navigating}


def tracked(made: Attempt, penalty: int) -> bool:
    """Tell whether the hunter got a shot. Only a stopped hunt has to find its game first."""
    return not made.tracking_faces or rolls.score(made.tracking_faces, made.tracking + penalty).made


def _result(made: Attempt, penalty: int) -> Roll | None:
    """Return the roll that decides an attempt, or None if it never came to one."""
    roll = rolls.score(made.faces, made.skill + penalty)
    return roll if roll.faces and tracked(made, penalty) else None


def _poison_in(rules: Rulebook, made: Attempt, roll: Roll) -> str:
    if made.method != "gather":
        return ""
    if sum(roll.faces) >= rules.forage.poison_all_on:
        return "poison for the whole party"
    return "something poisonous" if sum(roll.faces) >= rules.forage.poison_one_on else ""


def _in_words(rules: Rulebook, made: Attempt, roll: Roll | None) -> str:
    if roll is None:
        return "nothing"
    poison = _poison_in(rules, made, roll)
    if roll.made:
        times = 2 if roll.outcome == "critical success" else 1
        if made.tracking_faces:
            return f"1d+{rules.forage.big_game_extra_meals} meals" + ", doubled" * (times - 1)
        meals = counted(rules.meals[made.method] * times, "meal")
        # House rules can put poison on a total that succeeds.
        return f"{meals} and {poison}" if poison else meals
    if made.method == "gather":
        return poison or "nothing"
    if roll.outcome != "critical failure":
        return "nothing"
    if made.method == "hunt":
        return "a wound" if made.melee else "nothing, for two shots"
    return "damaged gear" if made.method == "fish" else "a lost trap"


class Working(NamedTuple):
    """An attempt's dice and odds, with what the march adds."""

    made: Attempt
    modifiers: Modifiers

    def __str__(self) -> str:
        made, modifiers = self
        penalty, march = sum(modifiers.values()), rolls.itemised(modifiers)
        faces = (sum(made.faces),) if made.elsewhere else made.faces
        roll = rolls.score(faces, made.skill + penalty)
        text = f"{made.working}{march} ({rolls.chance(roll.skill):.0%}): {roll}"
        if not made.tracking_faces:
            return text
        tracking = rolls.score(made.tracking_faces, made.tracking + penalty)
        return f"{made.tracking_working}{march}: {tracking}" + f". {text}" * tracking.made


def preview(rules: Rulebook, made: Attempt, modifiers: Modifiers) -> str:
    words = _in_words(rules, made, _result(made, sum(modifiers.values())))
    when = "At dawn" if made.method == "trap" else "At camp"
    return f"{Working(made, modifiers)}. {when}: {words}."


def bring_in(turn: Turn, *, traps: bool) -> None:
    """Score the day's rolls at supper, or the traps at dawn."""
    public = turn.public
    for hiker in public.members:
        for nth, made in enumerate(hiker.condition.day.attempts):
            if (made.method == "trap") == traps:
                meals = _score(turn, hiker, made, nth)
                public.stores.meals += meals
                public.today.found += meals


def _score(turn: Turn, hiker: Hiker, made: Attempt, nth: int) -> int:
    public, day = turn.public, hiker.condition.day
    modifiers = of_the_march(public.rules, public.today.pace, day.navigating, stopped=made.stopped)
    if modifiers is None or (day.scouting and not made.stopped):
        why = "scouting" if day.scouting else "the pace"
        stamina.befall(turn, hiker, f"Foraging lost to {why}")
        turn.journal.explain(hiker, f"the {made.method} roll does not count, because of {why}")
        # The food is forfeit, but a mishap that was announced cannot be dodged.
        if announced := _result(made, made.expected):
            _pay(turn, hiker, made, announced, nth)
        return 0
    roll = _result(made, sum(modifiers.values()))
    words, doing = _in_words(public.rules, made, roll), VERBS[made.method] + " (auto)" * made.auto
    turn.journal.explain(hiker, doing, ": ", Working(made, modifiers), ": ", words)
    if words != _in_words(public.rules, made, _result(made, made.expected)):
        stamina.befall(turn, hiker, f"The day's real pace changed a roll to {words}")
    if roll is None:
        return 0
    _pay(turn, hiker, made, roll, nth)
    if not roll.made:
        return 0
    meals = public.rules.meals[made.method]
    if made.tracking_faces:
        big_game = Damage(1, public.rules.forage.big_game_extra_meals)
        meals, working = rolls.throw(turn.dice, big_game, "game", hiker.id, nth)
        turn.journal.explain(hiker, f"{meals} meals of game{working}")
    return meals * 2 if roll.outcome == "critical success" else meals


def _pay(turn: Turn, hiker: Hiker, made: Attempt, roll: Roll, nth: int) -> None:
    """Take what an attempt cost: ammunition, gear or health."""
    stores, botched = turn.public.stores, roll.outcome == "critical failure"
    if _poison_in(turn.public.rules, made, roll):
        total, forage = sum(roll.faces), turn.public.rules.forage
        for eater in jobs.people(turn.public):
            if total >= forage.poison_all_on or (eater is hiker and total >= forage.poison_one_on):
                _poison(turn, eater, f"{hiker.id} {nth}")
    elif made.method == "hunt" and not made.melee:
        spent = min(stores.ammunition, 1 + botched)
        stores.ammunition -= spent
        turn.public.today.shots_spent += spent
    elif botched and made.method == "hunt":
        damage, working = rolls.throw(turn.dice, rolls.ONE_DIE, "hunting wound", hiker.id, nth)
        stamina.injure(turn, hiker, damage, "a hunting wound", working)
    elif botched and made.method == "fish":
        hiker.condition.tackle_damage += turn.public.rules.forage.tackle_damage
        stamina.befall(turn, hiker, "Damaged their fishing gear")
    elif botched:
        stores.traps = max(0, stores.traps - 1)
        stamina.befall(turn, hiker, "Lost a trap")


def _poison(turn: Turn, eater: Hiker, dish: str) -> None:
    if eater.sheet.doesnt_eat:
        return
    health = abilities.health(turn.public.rules, eater.sheet)
    roll = rolls.attempt(turn.dice, health, f"poison {dish}", eater.id)
    damage, working = 1, ""
    if not roll.made:
        damage, working = rolls.throw(turn.dice, rolls.ONE_DIE, f"poison damage {dish}", eater.id)
    stamina.injure(turn, eater, damage, "poison", f": HT {roll}{working}")
