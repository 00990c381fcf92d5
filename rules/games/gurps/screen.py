"""What GURPS adds to the GM's screen."""

from collections.abc import Sequence

from rules.core.fudges import FudgeOffer
from rules.core.state import Scene
from rules.errors import Refusal
from rules.games.gurps import ground
from rules.games.gurps.state import Turn
from rules.journey.straying import way_back
from rules.overland import screen
from rules.phrases.vocabulary import Changes


def briefing(turn: Turn) -> list[str]:
    return screen.briefing(turn) + ground.notes(turn.public)


def advice(turn: Turn) -> list[str]:
    return [
        "Each founding member brings a week's food, 10 quarts of water, 20 shots and a trap. "
        "The party has tents and sleeping bags, and stands on the plains: see /gm land.",
        *screen.advice(turn),
    ]


def fudge(turn: Turn, changes: Changes) -> None:
    if way_back(turn.public) and changes.get("navigation") == "lost":
        raise Refusal(
            "They are retracing their own tracks, which takes no navigation. "
            'End that first with /party set options:"retrace off".'
        )
    screen.fudge(turn, changes)


def fudge_offers(turn: Turn, coming: Sequence[Scene]) -> list[FudgeOffer]:
    usual = turn.public.rules.skills.usual_foe_skill
    foes = {"Dull foes": 8, "Usual foes": usual, "Keen foes": 14}
    offers = [
        FudgeOffer(f"{name} ({level})", f"foes {level}, foe perception off, foe stealth off")
        for name, level in foes.items()
    ]
    return screen.fudge_offers(turn, coming) + offers
