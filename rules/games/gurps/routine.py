"""The order of the day."""

from collections.abc import Callable

from rules.core.game import Plan
from rules.errors import Refusal
from rules.games.gurps import (
    burdens,
    camp,
    exposure,
    foraging,
    haul,
    hiking,
    march,
    rations,
    scouting,
    stamina,
    survival,
)
from rules.games.gurps.state import Day, Turn
from rules.overland import watches
from rules.overland.state import DAYLIGHT, NIGHT

_NIGHT = ("supper", *NIGHT, "sleep")


def set_out(turn: Turn, plan: Plan) -> list[str]:
    march.set_out(turn, plan)
    return ["begin march", *watches.MARCH, "finish march"]


def make_camp(turn: Turn, rest: bool) -> list[str]:
    if turn.public.phase == "dawn":
        turn.public.today.rest = rest or turn.public.land.town
        return ["pitch camp", *DAYLIGHT, *_NIGHT]
    if rest:
        raise Refusal("The party has travelled today. Use /camp now, and rest tomorrow.")
    return ["pitch camp", *_NIGHT]


def _supper(turn: Turn) -> None:
    foraging.by_standing_order(turn)
    haul.bring_in(turn, traps=False)
    survival.at_camp(turn)
    exposure.through_the_day(turn)
    rations.eat_and_drink(turn)
    if turn.public.today.fallen:
        stamina.take_stock(turn)


def _sleep(turn: Turn) -> None:
    camp.spend_the_night(turn)
    haul.bring_in(turn, traps=True)
    rations.add_up(turn)
    burdens.share_out(turn.public)
    stamina.take_stock(turn)


def close_day(turn: Turn) -> None:
    turn.secret.navigated = turn.secret.mirage = False
    for hiker in turn.public.members:
        condition = hiker.condition
        condition.day = Day()
        if condition.lame:
            condition.lame -= 1


STEPS: dict[str, Callable[[Turn], None]] = {
    **watches.steps(march.walk, scouting.meet, hiking.instant_fatigue),
    "begin march": march.begin,
    "finish march": march.finish,
    "pitch camp": camp.pitch,
    "supper": _supper,
    "sleep": _sleep,
}
