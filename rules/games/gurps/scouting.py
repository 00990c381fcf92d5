"""Who notices whom: the scouts on the march, and the watch in camp."""

from rules.core.tables import Prompt
from rules.games.gurps import abilities, jobs, rolls
from rules.games.gurps.rolls import Target
from rules.games.gurps.state import Public, Turn
from rules.overland.danger import contest_number
from rules.overland.state import Block


def meet(turn: Turn, block: Block, prompt: Prompt) -> list[str] | None:
    """Roll the contest, and say how the sides meet. Return None if they miss each other."""
    if prompt.kind == "terrain":
        return []
    public, fudges = turn.public, turn.secret.fudges
    marching = public.phase == "travelling"
    party = _scouts(public) if marching else _watch(public)
    if party is None:
        return ["Nobody is scouting: an ordinary encounter."]
    camp, usual = public.today.camp, public.rules.skills.usual_foe_skill
    stealth = fudges.foe_stealth or fudges.foes or prompt.stealth or usual
    eyes = fudges.foe_perception or fudges.foes or prompt.perception or usual
    targets = {
        "party perception": party[0],
        "foe stealth": Target("Foes' Stealth", stealth, {"sightline": -("sightline" in camp)}),
        "foe perception": Target(
            "Foes' Perception", eyes, {"concealment": -("concealment" in camp)}
        ),
        "party stealth": party[1],
    }
    which = contest_number(block, prompt)
    thrown = [
        rolls.attempt(turn.secret_dice, t.skill, purpose, which) for purpose, t in targets.items()
    ]
    looking, foes_hiding, foes_looking, hiding = thrown
    sees = looking.made and looking.margin >= foes_hiding.margin
    seen = foes_looking.made and foes_looking.margin >= hiding.margin
    dice = [f"{target}: {roll}" for target, roll in zip(targets.values(), thrown, strict=True)]
    if not sees and not seen:
        turn.journal.working(f"{block.title()} contest: {' · '.join(dice)}")
        return None
    if sees and seen:
        return ["Each side notices the other: an ordinary encounter.", *dice]
    if sees:
        return ["The party notices them first, and may ambush or avoid them.", *dice]
    return ["They notice the party first, and may ambush it.", *dice]


def _scouts(public: Public) -> tuple[Target, Target] | None:
    """Return the scouts' best Perception and worst Stealth."""
    scouts, _ = jobs.on_the_march(public)
    if not scouts:
        return None
    rules = public.rules
    pace = {"pace": rules.paces[public.today.pace or "normal"].alertness}
    keenest = max(scouts, key=lambda hiker: jobs.lookout(public, hiker)[1])
    skill, level = jobs.lookout(public, keenest)
    sneaking = (
        Target(
            f"{hiker.name}'s Stealth",
            abilities.skill(rules, hiker.sheet, "stealth"),
            pace | {"stores carried": -hiker.condition.packed},
        )
        for hiker in scouts
    )
    return Target(f"{keenest.name}'s {skill}", level, pace), min(sneaking, key=lambda t: t.skill)


def _watch(public: Public) -> tuple[Target, Target]:
    """Return the camp's best Perception, and the Camouflage that stands for its Stealth."""
    camp, awake = public.today.camp, jobs.able(public) or public.members
    keenest, eyes = max((abilities.perception(h.sheet), h.name) for h in awake)
    survival = jobs.campcraft(public, jobs.camper(public) or awake[0])[1]
    trained = [hiker.sheet.camouflage or 0 for hiker in awake]
    camouflage = max(survival + public.rules.skills.survival_as_camouflage, *trained)
    return (
        Target(f"{eyes}'s Perception on watch", keenest, {"sightline": int("sightline" in camp)}),
        Target("The camp's Camouflage", camouflage, {"concealment": int("concealment" in camp)}),
    )
