"""What the Danger and Discovery dice, and the GM, put in a block of the day."""

from functools import cache
from math import inf
from typing import Literal, NamedTuple

from rules.core.dice import Faces
from rules.core.tables import Prompt, Table
from rules.journey import places
from rules.overland import entries
from rules.overland.encounters import Time, built_in, draw_fresh, named, own_table
from rules.overland.state import BLOCKS, NIGHT, Block, Drawn, OverlandTurn

Cause = Literal["rolled", "added", "played", "moved"]
_BY_THE_GM: dict[str, Cause] = {"add": "added", "play": "played"}
# Fewer than six checks are spread over the day and the night.
_FIRST_CHECKED = ("noon", "midnight", "morning", "evening", "afternoon", "predawn")


class Hit(NamedTuple):
    prompt: Prompt
    # The block whose dice it answers to, or "discovery".
    source: str
    # How many faces of the scene die let it stop play.
    faces: int
    cause: Cause

    @property
    def is_extra(self) -> bool:
        return self.cause in _BY_THE_GM.values()


def checks_in(turn: OverlandTurn, block: Block) -> int:
    each, more = divmod(turn.public.rules.danger.danger_checks, len(BLOCKS))
    return each + (_FIRST_CHECKED.index(block) < more)


def danger_dice(turn: OverlandTurn, block: Block) -> Faces:
    checks, sides = checks_in(turn, block), turn.public.rules.danger.danger_die
    return turn.secret_dice.roll(checks, sides, f"danger {block}") if checks else ()


def discovery_die(turn: OverlandTurn) -> int:
    return turn.secret_dice.roll(1, turn.public.rules.danger.discovery_die, "discovery")[0]


def discovery_block(turn: OverlandTurn) -> Block:
    """Pick a block early enough to leave the hours that exploring takes."""
    return BLOCKS[turn.secret_dice.roll(1, 2, "discovery block")[0] - 1]


def is_safe(turn: OverlandTurn) -> bool:
    """Tell whether the party is in a town, or still at the end of its route."""
    public, reckoning = turn.public, turn.public.reckoning
    arrived = public.today.arrived or reckoning.at_the_end
    return public.land.town or (arrived and not reckoning.chart)


def encounters_in(turn: OverlandTurn, block: Block, drawn: Drawn) -> list[Hit]:
    """Return a block's encounters, and add their rows to `drawn`."""
    fudges, danger = turn.secret.fudges, turn.secret.ratings.danger
    hits = [_encounter(turn, source, "moved", drawn) for source in fudges.moved_to(block)]
    fudge = getattr(fudges, block)
    if fudge in _BY_THE_GM:
        hits.append(_encounter(turn, block, _BY_THE_GM[fudge], drawn))
    elif fudge == "as rolled" and danger and min(danger_dice(turn, block), default=inf) <= danger:
        hits += [] if is_safe(turn) else [_encounter(turn, block, "rolled", drawn)]
    return [hit for hit in hits if hit.is_extra or not hit.prompt.is_blank]


def _encounter(turn: OverlandTurn, source: Block, cause: Cause, drawn: Drawn) -> Hit:
    own = _own_encounters(turn, "night" if source in NIGHT else "day")
    listed = "night" if source in NIGHT else "encounters"
    prompt = _draw(turn, own, listed, f"encounter {source}", drawn)
    book = turn.public.rules.danger
    faces = book.hostile_faces if prompt.hostile else book.peaceful_faces
    if own and not own.marks_hostile and not prompt.hostile:
        faces = book.unmarked_faces
    return Hit(prompt, source, faces, cause)


def finds_something(turn: OverlandTurn, block: Block) -> bool:
    """Tell whether a table supplies a discovery in this block. A map's sites come first."""
    if block in NIGHT or turn.public.phase != "travelling":
        return False
    if block == "afternoon":
        return places.gave_up(turn) and turn.secret.fudges.discovery != "skip"
    fudge, rating = turn.secret.fudges.discovery, turn.secret.ratings.discovery
    found = fudge == "as rolled" and discovery_die(turn) <= rating and not is_safe(turn)
    return (
        (found or fudge in _BY_THE_GM)
        and discovery_block(turn) == block
        and not places.discover(turn)
    )


def discovery(turn: OverlandTurn) -> Hit | None:
    own = own_table(turn.tables, "discoveries", turn.public.land.biome)
    cause = _BY_THE_GM.get(turn.secret.fudges.discovery, "rolled")
    prompt = _draw(turn, own, "discoveries", "discovery prompt", turn.secret.drawn)
    if prompt.is_blank and cause == "rolled":
        return None
    return Hit(prompt, "discovery", turn.public.rules.danger.discovery_faces, cause)


def _own_encounters(turn: OverlandTurn, time: Time) -> Table | None:
    """A hex that names “Ash Fen” has “Ash Fen: Night” at night, if the GM has such a table."""
    if turn.tables and (name := places.table_here(turn)):
        find = named(turn.tables)
        if table := find(f"{name} {time}") or find(name):
            return table
    return own_table(turn.tables, "encounters", turn.public.land.biome, time)


def _draw(turn: OverlandTurn, own: Table | None, listed: str, purpose: str, drawn: Drawn) -> Prompt:
    """A GM's table keeps its odds. A built-in one avoids repeats, and obstacles to a camp."""
    if own:
        # Few rows have a link, so the tables' names are indexed only for one that does.
        index = cache(lambda: named(turn.tables))
        return entries.draw(own, lambda name: index()(name), turn.secret_dice, purpose)
    biome, in_camp = turn.public.land.biome, turn.public.phase == "night"
    if biome in ("lake", "ocean") and not turn.public.options.afloat:
        # The party waits on the shore, and those prompts are for a boat.
        biome = "beach"
    return draw_fresh(
        built_in(biome)[listed],
        drawn.setdefault(f"{listed}/{biome}", []),
        turn.secret_dice,
        purpose,
        fits=lambda prompt: not (in_camp and prompt.kind == "terrain"),
        share=turn.public.rules.danger.share_before_repeats,
    )
