"""Who notices whom: the scouts on the march, and the watch in camp."""

from typing import NamedTuple
from zlib import crc32

from rules.games.gurps import abilities, jobs, rolls
from rules.games.gurps.rolls import Modifiers
from rules.games.gurps.state import Public, Turn
from rules.games.gurps.tables import PACES
from rules.overland.encounters import Prompt
from rules.overland.state import Block

USUAL_FOE = 11
CAMOUFLAGE_FROM_SURVIVAL = -2


class Target(NamedTuple):
    name: str
    level: int
    modifiers: Modifiers


def meet(turn: Turn, block: Block, prompt: Prompt) -> list[str] | None:
    """Roll the contest, and say how the sides meet. Return None if they miss each other."""
    if prompt.kind == "terrain":
        return []
    public, fudges = turn.public, turn.secret.fudges
    marching = public.phase == "travelling"
    party = _scouts(public) if marching else _watch(public)
    if party is None:
        return ["Nobody is scouting: an ordinary encounter."]
    camp = public.today.camp
    targets = {
        "party perception": party[0],
        "foe stealth": Target(
            "Foes' Stealth",
            fudges.foe_stealth or fudges.foes or prompt.stealth or USUAL_FOE,
            {"sightline": -("sightline" in camp)},
        ),
        "foe perception": Target(
            "Foes' Perception",
            fudges.foe_perception or fudges.foes or prompt.perception or USUAL_FOE,
            {"concealment": -("concealment" in camp)},
        ),
        "party stealth": party[1],
    }
    # Two encounters can share a block, and each has its own dice.
    which = crc32(f"{block} {prompt.text}".encode())
    thrown = [
        rolls.attempt(turn.secret_dice, level + sum(modifiers.values()), purpose, which)
        for purpose, (_, level, modifiers) in targets.items()
    ]
    looking, foes_hiding, foes_looking, hiding = thrown
    sees = looking.made and looking.margin >= foes_hiding.margin
    seen = foes_looking.made and foes_looking.margin >= hiding.margin
    dice = [
        f"{rolls.working(*target)}: {roll}"
        for target, roll in zip(targets.values(), thrown, strict=True)
        if turn.journal.kept
    ]
    if not sees and not seen:
        turn.journal.note(f"{block.title()} contest: {' · '.join(dice)}")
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
    pace = {"pace": PACES[public.today.pace or "normal"].alertness}
    keenest, eyes = max((abilities.perception(h.sheet), h.name) for h in scouts)
    loudest, feet = min((abilities.skill(h.sheet, "stealth"), h.name) for h in scouts)
    return Target(f"{eyes}'s Perception", keenest, pace), Target(f"{feet}'s Stealth", loudest, pace)


def _watch(public: Public) -> tuple[Target, Target]:
    """Return the camp's best Perception, and the Camouflage that stands for its Stealth."""
    camp = public.today.camp
    keenest, eyes = max((abilities.perception(h.sheet), h.name) for h in public.members)
    camouflage = max(
        abilities.survival(jobs.camper(public).sheet, public.land.biome) + CAMOUFLAGE_FROM_SURVIVAL,
        *(hiker.sheet.camouflage or 0 for hiker in public.members),
    )
    return (
        Target(f"{eyes}'s Perception on watch", keenest, {"sightline": int("sightline" in camp)}),
        Target("The camp's Camouflage", camouflage, {"concealment": int("concealment" in camp)}),
    )
