"""The GM's screen in a game that travels day by day: the briefing, and fudges."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from rules.core import fudges
from rules.core.fudges import FudgeOffer
from rules.core.state import Scene
from rules.errors import Refusal
from rules.journey import arrival
from rules.journey.progress import true_progress
from rules.overland import danger
from rules.overland.state import BLOCKS, OverlandTurn
from rules.phrases.vocabulary import Changes

_MOVE = re.compile(r"\b(?:move (\w+)|(\w+) move) (?:to )?(\w+)", re.IGNORECASE)


def briefing(turn: OverlandTurn) -> list[str]:
    return [true_progress(turn), danger.dice_line(turn)]


def advice(turn: OverlandTurn) -> list[str]:
    ratings = turn.secret.ratings
    chance = danger.chance_of_a_stop(ratings.danger, ratings.discovery)
    return [
        f"Danger {ratings.danger} and Discovery {ratings.discovery} put a scene in "
        f"{chance:.0%} of travelling days, and each scene waits for you. Change them with "
        '/danger level and discovery, or cap them with /party set options:"scenes 1".'
    ]


def tidy_fudge(phrase: str) -> str:
    """Rewrite "move noon to evening" as the term "noon to evening"."""
    return _MOVE.sub(r"\1\2 to \3", phrase)


def fudge(turn: OverlandTurn, changes: Changes) -> None:
    _require_time_to_fudge(turn, changes)
    if (mile := changes.pop("position", None)) is not None:
        arrival.put_at(turn, mile)
    fudges.apply(turn, changes)


def _require_time_to_fudge(turn: OverlandTurn, changes: Changes) -> None:
    passed = BLOCKS[: turn.secret.blocks_passed]
    for block in passed:
        if block in changes or f"to {block}" in changes.values():
            raise Refusal(
                f"The {block} block has passed. Skip an open scene with its button, "
                "or go back with /gm undo."
            )
    if "navigation" in changes and turn.public.phase != "dawn":
        raise Refusal("Today's navigation is done. Fudge it at dawn, or go back with /gm undo.")
    if "discovery" in changes and danger.discovery_block(turn) in passed:
        raise Refusal("The time for today's discovery has passed. Go back with /gm undo.")
    for block in BLOCKS:
        if changes.get(block, "").startswith("to ") and not (
            danger.encounters_in(turn, block) or getattr(turn.secret.fudges, block)[:3] == "to "
        ):
            raise Refusal(f"There is no {block} encounter to move. Use “add” on a block.")


def fudge_offers(turn: OverlandTurn, coming: Sequence[Scene]) -> list[FudgeOffer]:
    offers = []
    ahead = BLOCKS[turn.secret.blocks_passed :]
    met = {scene.block for scene in coming if scene.kind == "encounter"}
    for block, later in zip_longest(ahead, ahead[1:]):
        if block not in met:
            offers.append(FudgeOffer(f"Add {block}", f"{block} add"))
            continue
        # An encounter that was moved here still answers to the block it came from.
        sources = turn.secret.fudges.moved_to(block) or [block]
        skip = ", ".join(f"{source} skip" for source in dict.fromkeys([*sources, block]))
        offers.append(FudgeOffer(f"Skip {block}", skip, prominent=True))
        if later:
            offers.append(FudgeOffer(f"Move {block} later", f"{sources[0]} to {later}"))
    if any(scene.kind == "discovery" for scene in coming):
        offers.append(FudgeOffer("Skip discovery", "discovery skip", prominent=True))
    elif turn.public.phase == "dawn":
        offers.append(FudgeOffer("Add discovery", "discovery add"))
    if turn.public.phase == "dawn":
        offers.append(FudgeOffer("Lost", "navigation lost"))
        offers.append(FudgeOffer("On course", "navigation on course"))
    return [*offers, fudges.REROLL]
