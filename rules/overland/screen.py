"""The GM's screen in a game that travels day by day: the briefing, and fudges."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from rules.core import fudges
from rules.core.fudges import FudgeOffer
from rules.core.state import Scene
from rules.errors import Refusal
from rules.journey import arrival
from rules.journey.progress import true_progress
from rules.overland import danger, hits
from rules.overland.state import BLOCKS, OverlandPublic, OverlandTurn, Sign, rolls_weather
from rules.phrases.vocabulary import Changes

_MOVE = re.compile(r"\b(?:move (\w+)|(\w+) move) (?:to )?(\w+)", re.IGNORECASE)


def briefing(turn: OverlandTurn) -> list[str]:
    ratings, dice = turn.secret.ratings, danger.dice_line(turn)
    if hits.is_safe(turn) and (ratings.danger or ratings.discovery):
        place = "the town" if turn.public.land.town else "the end of its route"
        dice += f". These bring nothing until the party leaves {place}, but you can add a scene."
    signs = [
        f"Sign {sign.number}, {_when(turn, sign)}: {sign.lines[0]}" for sign in _signs_to_play(turn)
    ]
    return [true_progress(turn), dice, *signs]


def _signs_to_play(turn: OverlandTurn) -> list[Sign]:
    return [sign for sign in turn.secret.signs if not sign.played]


def _when(turn: OverlandTurn, sign: Sign) -> str:
    return f"{'today' if sign.day == turn.public.day else 'yesterday'} ({sign.block})"


def how_often(turn: OverlandTurn) -> str:
    if not (turn.secret.ratings.danger or turn.secret.ratings.discovery):
        return "none, while Danger and Discovery are 0."
    return (
        f"about {danger.chance_of_a_stop(turn):.0%} of travelling days stop for one, and wait for "
        "you."
    )


def vet(public: OverlandPublic[Any], changes: Changes) -> list[str]:
    """Say when the terms that every day-by-day game has will apply, if they do not yet."""
    notes = []
    if "season" in changes and not rolls_weather(public):
        notes.append('The season applies once you use /party set options:"weather auto".')
    if public.land.town and (changes.get("danger") or changes.get("discovery")):
        notes.append("Danger and Discovery apply once the party has left the town.")
    if changes.get("weather") == "auto" and not public.reckoning.chart:
        notes.append("The first weather is rolled for tomorrow.")
    return notes


def tidy_fudge(phrase: str) -> str:
    """Rewrite "move noon to evening" as the term "noon to evening"."""
    return _MOVE.sub(r"\1\2 to \3", phrase)


def fudge(turn: OverlandTurn, changes: Changes) -> None:
    _require_time_to_fudge(turn, changes)
    if (mile := changes.pop("position", None)) is not None:
        arrival.put_at(turn, mile)
    if (number := changes.pop("sign", None)) is not None:
        danger.play_sign(turn, number)
    fudges.apply(turn, changes)


def _require_time_to_fudge(turn: OverlandTurn, changes: Changes) -> None:
    passed = BLOCKS[: turn.secret.blocks_passed]
    for block in passed:
        if block in changes or f"to {block}" in changes.values():
            raise Refusal(
                f"The {block} block has passed. /danger has buttons for an open scene and for "
                "signs, or go back with /gm undo."
            )
    if "navigation" in changes and turn.public.phase != "dawn":
        raise Refusal("Today's navigation is done. Fudge it at dawn, or go back with /gm undo.")
    still_looking = turn.secret.course.bearings and turn.secret.course.bearings.keen
    if "discovery" in changes and hits.discovery_block(turn) in passed and not still_looking:
        raise Refusal("The time for today's discovery has passed. Go back with /gm undo.")
    for block in BLOCKS:
        if changes.get(block, "").startswith("to ") and not (
            hits.encounters_in(turn, block, danger.copy_of_drawn(turn))
            or getattr(turn.secret.fudges, block)[:3] == "to "
        ):
            raise Refusal(f"There is no {block} encounter to move. Use “add” on a block.")


def fudge_offers(
    turn: OverlandTurn, rehearsal: OverlandTurn, coming: Sequence[Scene]
) -> list[FudgeOffer]:
    signs = _signs_to_come(turn, rehearsal)
    offers = [
        FudgeOffer(f"Play sign {sign.number}", f"sign {sign.number}", prominent=True)
        for sign in _signs_to_play(turn)
    ]
    ahead = BLOCKS[turn.secret.blocks_passed :]
    met = {scene.block for scene in coming if scene.kind == "encounter"}
    for block, later in zip_longest(ahead, ahead[1:]):
        if block in signs:
            offers.append(FudgeOffer(f"Play {block}", f"{block} play", prominent=True))
            continue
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
    elif "discovery" in signs:
        offers.append(FudgeOffer("Play discovery", "discovery play", prominent=True))
    elif turn.public.phase == "dawn":
        offers.append(FudgeOffer("Add discovery", "discovery add"))
    if turn.public.phase == "dawn":
        offers.append(FudgeOffer("Lost", "navigation lost"))
        offers.append(FudgeOffer("On course", "navigation on course"))
    return [*offers, fudges.REROLL]


def _signs_to_come(turn: OverlandTurn, rehearsal: OverlandTurn) -> set[str]:
    """Name the blocks, and any discovery, that will pass as signs."""
    passed = {sign.number for sign in turn.secret.signs}
    return {
        sign.block if sign.kind == "encounter" else sign.kind
        for sign in rehearsal.secret.signs
        if sign.number not in passed
    }
