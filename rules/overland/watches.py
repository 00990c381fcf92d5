"""The steps of a game that travels day by day: the walk, cut into blocks, and the night."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, TypeVar

from rules.core.tables import Prompt
from rules.core.turn import Turn
from rules.errors import Refusal
from rules.overland import danger, weather
from rules.overland.state import (
    BLOCKS,
    DAYLIGHT,
    NIGHT,
    Block,
    OverlandPublic,
    OverlandSecret,
    OverlandTurn,
)

T = TypeVar("T", bound=Turn[OverlandPublic[Any], OverlandSecret])

# The daylight blocks hold 2, 4 and 2 walking hours; what happens in one happens in its middle.
_WALKS = {"walk to morning": 1.0, "walk to noon": 4.0, "walk to afternoon": 7.0, "walk on": inf}
# The agenda of a day's walk. A day in place uses `DAYLIGHT`, and every night `NIGHT`.
MARCH = (
    *("walk to morning", "morning"),
    *("walk to noon", "noon"),
    *("walk to afternoon", "afternoon"),
    "walk on",
)
SCENE_STEPS = (*MARCH, *NIGHT)


def steps(
    walk: Callable[[T, float], None],
    meet: Callable[[T, Block, Prompt], list[str] | None] = lambda *_: [],
    by_day: Callable[[T], list[str]] = lambda _: [],
) -> dict[str, Callable[[T], None]]:
    """Make the steps in `MARCH` and `NIGHT`.

    `walk` spends some hours. `meet` returns what the GM should know of an encounter, or None if
    the sides miss each other. `by_day` adds lines to any scene in daylight.
    """

    def walk_until(hour: float, turn: T) -> None:
        walk(turn, hour - turn.public.today.clock)
        weather.follow_the_land(turn)

    def pass_block(block: Block, turn: T) -> None:
        weather.follow_the_land(turn)
        danger.pass_block(turn, block, partial(meet, turn, block))
        for scene in turn.secret.scenes if turn.reported and block not in NIGHT else ():
            scene.lines += by_day(turn)

    return {
        **{name: partial(walk_until, hour) for name, hour in _WALKS.items()},
        **{block: partial(pass_block, block) for block in BLOCKS},
    }


def before_camp(turn: OverlandTurn, rest: bool) -> tuple[Block, ...]:
    """Return the blocks that pass before a d20 game's camp: the daylight, on a day in place."""
    if turn.public.phase == "dawn":
        return DAYLIGHT
    if rest:
        raise Refusal("The party has travelled today, so it is no rest day. Use a plain /camp.")
    return ()


def _end_the_watch(turn: OverlandTurn) -> None:
    turn.secret.blocks_passed = 0
    turn.secret.signs = [sign for sign in turn.secret.signs if sign.day == turn.public.day]


CLOSING = (_end_the_watch, weather.turn_over)
