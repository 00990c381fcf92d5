"""How an encounter starts: the distance, and who notices whom."""

from rules.core.tables import Prompt
from rules.games.dnd5e import pace, rolls, terrain
from rules.games.dnd5e.state import DndTurn
from rules.overland.d20 import Edge
from rules.overland.danger import contest_number
from rules.overland.state import NIGHT, Block
from rules.text import figure

_OPENINGS = {
    (True, True): "Each side notices the other",
    (True, False): "The party notices them first, and may avoid or surprise them",
    (False, True): "They notice the party first, and may surprise it",
    (False, False): "The sides blunder into each other, and both are surprised",
}


def meet(turn: DndTurn, block: Block, prompt: Prompt) -> list[str] | None:
    """Say how the sides meet, or return None if they miss each other."""
    if prompt.kind == "terrain":
        return []
    public, rules = turn.public, turn.public.rules
    which = contest_number(block, prompt)
    sees, looking = _party_notices(turn, block, prompt, which)
    seen, hiding = _foes_notice(turn, prompt, which)
    if not (sees or seen or prompt.hostile):
        return None
    row = terrain.row(public)
    thrown = sum(turn.secret_dice.roll(row.dice, row.sides, "distance", 0, which))
    distance = (
        f"{thrown * rules.encounter_feet} feet ({row.dice}d{row.sides} × {rules.encounter_feet})"
    )
    return [f"{_OPENINGS[sees, seen]}, at {distance}.", looking, hiding]


def _party_notices(turn: DndTurn, block: Block, prompt: Prompt, which: int) -> tuple[bool, str]:
    public, rules = turn.public, turn.public.rules
    if not (awake := public.hands):
        return False, "Nobody is keeping watch."
    if block in NIGHT:
        awake = [awake[(public.day * len(NIGHT) + NIGHT.index(block)) % len(awake)]]
    edge = pace.alertness(public) if public.phase == "travelling" else None
    score, name = max(
        (rolls.passive(rules, m.bonus(rules, "Perception"), [*m.edges("Perception"), edge]), m.name)
        for m in awake
    )
    stealth = (prompt.stealth or rules.usual_foe_score) - rules.passive_base
    # A tie goes to whoever is looking.
    roll = rolls.check(
        turn.secret_dice, "foe stealth", score + 1, (("Stealth", stealth),), nth=which
    )
    who = f"{name} is on watch" if block in NIGHT else f"{name} is the most alert"
    return (
        not roll.passed,
        f"{who}, with passive Perception {score}. Their Stealth check is {figure(roll.total)}.",
    )


def _foes_notice(turn: DndTurn, prompt: Prompt, which: int) -> tuple[bool, str]:
    """The party's Stealth is a group check, which passes if at least half of them do."""
    public, rules = turn.public, turn.public.rules
    if public.land.is_water:
        return True, "There is nowhere to hide on open water."
    edge: Edge | None = None
    if public.phase == "travelling":
        edge = rules.paces[pace.kept(public, pace.ordered(public)).pace].stealth
    score, living = prompt.perception or rules.usual_foe_score, public.living
    quiet = sum(
        rolls.check(
            turn.secret_dice,
            "stealth",
            score + 1,
            member.modifiers(rules, "Stealth"),
            [*member.edges("Stealth"), edge],
            member.id,
            which,
        ).passed
        for member in living
    )
    line = f"Their passive Perception is {score}, and {quiet} of {len(living)} beat it with Stealth"
    return 2 * quiet < len(living), f"{line}, at {edge} for the pace." if edge else f"{line}."
