"""Six blocks of danger a day, and one chance of a discovery."""

from collections.abc import Sequence
from typing import Any

from rules.core.state import SceneKind
from rules.core.turn import Turn
from rules.overland.encounters import Prompt, table_for
from rules.overland.state import BLOCKS, Block, OverlandPublic, OverlandSecret
from rules.text import strong

OverlandTurn = Turn[OverlandPublic[Any], OverlandSecret]

EXPLORING_HOURS = 4.0


def danger_die(turn: OverlandTurn, block: Block) -> int:
    return turn.secret_dice.roll(1, 6, f"danger {block}")[0]


def discovery_die(turn: OverlandTurn) -> int:
    return turn.secret_dice.roll(1, 6, "discovery")[0]


def discovery_block(turn: OverlandTurn) -> Block:
    """Pick a block early enough to leave the hours that exploring takes."""
    return BLOCKS[turn.secret_dice.roll(1, 2, "discovery block")[0] - 1]


def encounters_in(turn: OverlandTurn, block: Block) -> list[Prompt]:
    """Return what the dice and the GM have put in a block."""
    fudges = turn.secret.fudges
    sources: list[Block] = []
    if fudges.moved:
        sources = [other for other in BLOCKS if getattr(fudges, other) == f"to {block}"]
    fudge, danger = getattr(fudges, block), turn.secret.ratings.danger
    if fudge == "add" or (fudge == "as rolled" and danger and danger_die(turn, block) <= danger):
        sources.append(block)
    if not sources:
        return []
    table = table_for(turn.tables, "encounters", turn.public.land.biome)
    drawn = [table.draw(turn.secret_dice, f"encounter {source}") for source in sources]
    return [prompt for prompt in drawn if fudge == "add" or not prompt.is_blank]


def discover(turn: OverlandTurn, block: Block) -> None:
    fudge = turn.secret.fudges.discovery
    found = discovery_die(turn) <= turn.secret.ratings.discovery
    if (fudge == "add" or (found and fudge != "skip")) and discovery_block(turn) == block:
        table = table_for(turn.tables, "discoveries", turn.public.land.biome)
        prompt = table.draw(turn.secret_dice, "discovery prompt")
        if prompt.is_blank and fudge != "add":
            return
        lines = [
            prompt.text,
            f"Exploring takes {EXPLORING_HOURS:g} walking hours: Resume if they do, Skip if not.",
        ]
        stop_within_limit(turn, "discovery", f"{block.title()} discovery", lines, EXPLORING_HOURS)


def stop_within_limit(
    turn: OverlandTurn, kind: SceneKind, title: str, lines: Sequence[str], hours: float = 0.0
) -> None:
    """Stop for a scene, unless option `scenes` has had its fill today."""
    limit = turn.public.options.scenes
    if limit is not None and turn.secret.stops_today >= limit:
        turn.journal.missed(f"{title}, only as signs and tracks: {lines[0]}")
        return
    turn.secret.stops_today += 1
    turn.stop(kind, title, lines, hours)


def dice_line(turn: OverlandTurn) -> str:
    """Show the GM today's dice, with the hits at the ratings in force here."""
    ratings = turn.secret.ratings

    def shown(name: str, face: int, rating: int) -> str:
        return strong(f"{name} {face}") if face <= rating else f"{name} {face}"

    blocks = ", ".join(shown(block, danger_die(turn, block), ratings.danger) for block in BLOCKS)
    discovery = shown("die", discovery_die(turn), ratings.discovery)
    return " · ".join(
        f"{name} {rating}: {dice}" if rating else f"{name} 0"
        for name, rating, dice in (
            ("Danger", ratings.danger, blocks),
            ("Discovery", ratings.discovery, discovery),
        )
    )


def chance_of_a_stop(danger: int, discovery: int) -> float:
    return 1 - (1 - danger / 6) ** len(BLOCKS) * (1 - discovery / 6)
