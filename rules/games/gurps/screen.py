"""What GURPS adds to the GM's screen."""

from collections.abc import Sequence

from rules.core.fudges import FudgeOffer
from rules.core.state import Scene
from rules.errors import Refusal
from rules.games.gurps import ground, jobs
from rules.games.gurps.state import Turn
from rules.journey.straying import way_back
from rules.overland import screen
from rules.phrases.vocabulary import Changes
from rules.text import counted


def briefing(turn: Turn) -> list[str]:
    chosen = [jobs.with_another_skill(turn.public, hiker) for hiker in jobs.able(turn.public)]
    return screen.briefing(turn) + ground.notes(turn.public) + [*filter(None, chosen)][:8]


def advice(turn: Turn) -> list[str]:
    kit = turn.public.rules.kit
    return [
        f"Each founding member brings food for {counted(kit.starting_days_of_food, 'day')}, "
        f"{counted(kit.starting_quarts, 'quart')} of water, "
        f"{counted(kit.starting_ammunition, 'shot')} and {counted(kit.starting_traps, 'trap')}. "
        "The party has tents and sleeping bags."
    ]


def fudge(turn: Turn, changes: Changes) -> None:
    if way_back(turn.public) and changes.get("navigation") == "lost":
        raise Refusal(
            "They are retracing their own tracks, which takes no navigation. "
            'End that first with /party set options:"retrace off".'
        )
    screen.fudge(turn, changes)


def fudge_offers(turn: Turn, rehearsal: Turn, coming: Sequence[Scene]) -> list[FudgeOffer]:
    usual = turn.public.rules.skills.usual_foe_skill
    foes = {"Dull foes": 8, "Usual foes": usual, "Keen foes": 14}
    offers = [
        FudgeOffer(f"{name} ({level})", f"foes {level}, foe perception off, foe stealth off")
        for name, level in foes.items()
    ]
    return screen.fudge_offers(turn, rehearsal, coming) + offers
