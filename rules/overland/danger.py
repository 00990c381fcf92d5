"""Six blocks of danger a day, and one chance of a discovery."""

from collections.abc import Callable, Sequence

from rules.core.state import SceneKind
from rules.core.tables import Prompt
from rules.overland.encounters import table_for
from rules.overland.state import BLOCKS, Block, OverlandTurn
from rules.text import strong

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
    sources = fudges.moved_to(block)
    fudge, danger = getattr(fudges, block), turn.secret.ratings.danger
    if fudge == "add" or (fudge == "as rolled" and danger and danger_die(turn, block) <= danger):
        sources.append(block)
    if not sources:
        return []
    table = table_for(turn.tables, "encounters", turn.public.land.biome)
    drawn = [table.draw(turn.secret_dice, f"encounter {source}") for source in sources]
    return [prompt for prompt in drawn if fudge == "add" or not prompt.is_blank]


def pass_block(
    turn: OverlandTurn, block: Block, meet: Callable[[Prompt], list[str] | None]
) -> None:
    turn.secret.blocks_passed = BLOCKS.index(block) + 1
    if turn.public.today.arrived:
        return
    for prompt in encounters_in(turn, block):
        what = f"{prompt.text} ({prompt.kind})" if prompt.kind else prompt.text
        if (details := meet(prompt)) is None:
            missed = "encounter, where each side misses the other"
            turn.journal.missed(f"{block.title()} {missed}: {what}")
        else:
            _stop_within_limit(turn, "encounter", block, [what, *details])
    if block in BLOCKS[:2] and turn.public.phase == "travelling":
        _discover(turn, block)


def _discover(turn: OverlandTurn, block: Block) -> None:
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
        _stop_within_limit(turn, "discovery", block, lines, EXPLORING_HOURS)


def _stop_within_limit(
    turn: OverlandTurn, kind: SceneKind, block: Block, lines: Sequence[str], hours: float = 0.0
) -> None:
    """Stop for a scene, unless option `scenes` has had its fill today."""
    title, limit = f"{block.title()} {kind}", turn.public.options.scenes
    if limit is not None and turn.secret.stops_today >= limit:
        turn.journal.missed(f"{title}, only as signs and tracks: {lines[0]}")
        return
    turn.secret.stops_today += 1
    turn.stop(kind, title, lines, hours, block)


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
