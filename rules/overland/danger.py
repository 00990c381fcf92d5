"""Six blocks of danger a day, one chance of a discovery, and which of them stop play."""

from collections.abc import Callable
from statistics import mean
from zlib import crc32

from rules.core.tables import Prompt
from rules.errors import Refusal
from rules.overland import hits
from rules.overland.encounters import built_in
from rules.overland.hits import Hit
from rules.overland.state import (
    BLOCKS,
    DAYLIGHT,
    NIGHT,
    SIGNS_KEPT,
    Block,
    Drawn,
    OverlandTurn,
    Sign,
)
from rules.text import strong


def pass_block(
    turn: OverlandTurn, block: Block, meet: Callable[[Prompt], list[str] | None]
) -> None:
    turn.secret.blocks_passed = BLOCKS.index(block) + 1
    for hit in hits.encounters_in(turn, block, turn.secret.drawn):
        prompt = hit.prompt
        what = f"{prompt.text} ({prompt.kind})" if prompt.kind else prompt.text
        if (details := meet(prompt)) is None:
            missed = "encounter, where each side misses the other"
            turn.journal.missed(f"{block.title()} {missed}: {what}")
        else:
            _stop_or_pass(turn, hit, block, [what, *details])
    if hits.finds_something(turn, block) and (found := hits.discovery(turn)):
        takes = f"Exploring takes {turn.public.rules.danger.exploring_hours:g} walking hours"
        lines = [found.prompt.text, f"{takes}: Resume if they do, Skip if not."]
        _stop_or_pass(turn, found, block, lines)


def contest_number(block: Block, prompt: Prompt) -> int:
    """Two encounters can share a block, and each has its own dice for who notices whom."""
    return crc32(f"{block} {prompt.text}".encode())


def _stop_or_pass(turn: OverlandTurn, hit: Hit, block: Block, lines: list[str]) -> None:
    secret = turn.secret
    sign = Sign(
        number=secret.signs[-1].number + 1 if secret.signs else 1,
        day=turn.public.day,
        kind="discovery" if hit.source == "discovery" else "encounter",
        block=block,
        lines=lines,
    )
    if hit.cause == "played" or _stops_play(turn, hit):
        # Unless a number limits the day, what the GM adds takes nothing away from the rest of it.
        capped = isinstance(turn.public.options.scenes, int) and hit.cause == "added"
        secret.stops_today += capped or not hit.is_extra
        _stage(turn, sign)
    else:
        secret.signs = [*secret.signs, sign][-SIGNS_KEPT:]
        turn.journal.missed(f"{sign.title}, only as signs and tracks: {lines[0]}")


def _stage(turn: OverlandTurn, sign: Sign) -> None:
    hours = turn.public.rules.danger.exploring_hours if sign.kind == "discovery" else 0.0
    turn.stop(sign.kind, sign.title, sign.lines, hours, sign.block)


def play_sign(turn: OverlandTurn, number: int) -> None:
    """Stop play now for something that has passed as signs."""
    sign = next((sign for sign in turn.secret.signs if sign.number == number), None)
    if sign is None or sign.played:
        raise Refusal(f"There is no sign {number} left to play. /danger lists those that are.")
    sign.played = True
    _stage(turn, sign)
    turn.public.paused = True


def _stops_play(turn: OverlandTurn, hit: Hit) -> bool:
    setting, stops = turn.public.options.scenes, turn.secret.stops_today
    if setting == "all":
        return True
    if isinstance(setting, int):
        return stops < setting
    if hit.cause != "rolled":
        return True
    return not stops and _wins_a_scene(turn, hit) and not _gives_way(turn, hit)


def _scene_die(turn: OverlandTurn) -> int:
    book = turn.public.rules.danger
    return book.rare_scene_die if turn.public.options.scenes == "rare" else book.usual_scene_die


def _wins_a_scene(turn: OverlandTurn, hit: Hit) -> bool:
    sides = _scene_die(turn)
    return turn.secret_dice.roll(1, sides, f"scene {hit.source}")[0] > sides - hit.faces


def _gives_way(turn: OverlandTurn, hit: Hit) -> bool:
    """Keep the day's one stop for a hostile encounter that is still to come."""
    if hit.prompt.hostile:
        return False
    drawn = copy_of_drawn(turn)
    return any(
        later.prompt.hostile and _wins_a_scene(turn, later)
        for block in BLOCKS[turn.secret.blocks_passed :]
        for later in hits.encounters_in(turn, block, drawn)
        if not later.is_extra
    )


def copy_of_drawn(turn: OverlandTurn) -> Drawn:
    """Return rows to look ahead with, which uses none up."""
    return {key: list(rows) for key, rows in turn.secret.drawn.items()}


def dice_line(turn: OverlandTurn) -> str:
    """Show the GM today's dice, with the hits at the ratings in force here."""
    ratings = turn.secret.ratings

    def shown(name: str, face: int, rating: int) -> str:
        return strong(f"{name} {face}") if face <= rating else f"{name} {face}"

    blocks = ", ".join(
        shown(b, face, ratings.danger) for b in BLOCKS for face in hits.danger_dice(turn, b)
    )
    discovery = shown("rolled", hits.discovery_die(turn), ratings.discovery)
    return " · ".join(
        f"{name} {rating}: {dice}" if rating else f"{name} 0"
        for name, rating, dice in (
            (
                "Danger",
                ratings.danger,
                f"rolled {blocks}" if blocks else "no checks, by your house rules",
            ),
            ("Discovery", ratings.discovery, discovery),
        )
    )


def chance_of_a_stop(turn: OverlandTurn) -> float:
    """Return the share of travelling days that stop here, by the built-in tables."""
    ratings, setting = turn.secret.ratings, turn.public.options.scenes
    if setting == 0:
        return 0.0

    def winning(faces: float) -> float:
        return faces / _scene_die(turn) if setting in ("usual", "rare") else 1.0

    book = turn.public.rules.danger
    quiet = 1 - min(1, ratings.discovery / book.discovery_die) * winning(book.discovery_faces)
    miss = max(0, 1 - ratings.danger / book.danger_die)
    for listed, blocks in (("encounters", DAYLIGHT), ("night", NIGHT)):
        rows = built_in(turn.public.land.biome)[listed].rows
        faces = mean(book.hostile_faces if row.hostile else book.peaceful_faces for row in rows)
        for block in blocks:
            quiet *= 1 - (1 - miss ** hits.checks_in(turn, block)) * winning(faces)
    return 1 - quiet
