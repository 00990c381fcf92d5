"""The export: one gzipped JSON file with a whole party and no Discord id."""

import gzip
import io
import time
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import from_json, to_json

from rules import limits
from rules.core import roster
from rules.core.atlas import Atlas
from rules.core.game import Plan
from rules.core.journal import Page
from rules.core.state import FORMAT, Party
from rules.core.tables import Table, Tables
from rules.core.turn import AnyTurn, Turn
from rules.errors import Refusal
from rules.formats.codec import Newer, Stored, Unreadable
from rules.games.registry import GAMES
from rules.journey import day, house, placing
from rules.maps.model import HexMap, PackedMap
from rules.service import pages
from rules.service.export_bounds import (
    AGAIN,
    MAP_BOUNDS,
    PAGE_BOUNDS,
    STATE_BOUNDS,
    TABLE_BOUNDS,
    Bounds,
    Piece,
    declared_lengths,
    malformed,
    parse,
    parts,
    past_play,
)
from rules.service.party.stored import PARTIES
from rules.service.stored_maps import MAP, write_stored
from rules.store.rows import JournalRow
from rules.text import clean_name

T = TypeVar("T")

_MEGABYTES = limits.UNPACKED_BYTES // 2**20
_MOST_SECTIONS = 20
_BATCH_BYTES = 2**20
_DAY_BYTES = 8 * 2**20
_LIGHTEST_PAGE = 1_000
_MOST_SCENES = 100
# Every briefing rehearses a day, on the event loop. For the largest party it takes a tenth of this.
_REHEARSAL_SECONDS = 1.0


class TooLarge(Refusal):
    """A party whose export could not be imported again."""


class _Leaf(BaseModel):
    page: Page
    withdrawn: bool = False


class _Export(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    trailwarden: int
    system: Annotated[str, Field(pattern=f"^({'|'.join(GAMES)})$")]
    party: dict[str, Any]
    tables: dict[str, Table]
    journal: Annotated[list[_Leaf], Field(max_length=limits.EXPORTED_PAGES)]
    # Without the key to its weather, which other parties may share.
    map: PackedMap | None = None


EXPORT = Stored("export", _Export, sparse=True)


class Unpacked(NamedTuple):
    game_key: str
    party: Party
    tables: Tables
    journal: list[JournalRow]
    # The map, and its document.
    map: tuple[HexMap, str] | None = None


def pack(
    game_key: str,
    party: Party,
    tables: Tables,
    journal: Sequence[JournalRow],
    map_document: str = "",
) -> bytes:
    if len(journal) > limits.EXPORTED_PAGES or pages.size_of(journal) > 2 * limits.UNPACKED_BYTES:
        raise _too_large()
    whole = partial(pages.whole, members=party.public.everyone)
    export = _Export(
        trailwarden=FORMAT,
        system=game_key,
        party=from_json(PARTIES[game_key].dump(party)),
        tables=dict(tables),
        journal=[_Leaf(page=whole(row), withdrawn=row.withdrawn) for row in journal],
        map=MAP.load(map_document) if map_document else None,
    )
    text = EXPORT.dump(export).encode()
    packed = gzip.compress(text, compresslevel=6, mtime=0)
    if len(text) > limits.UNPACKED_BYTES or len(packed) > limits.UPLOAD_BYTES:
        raise _too_large()
    return packed


def _too_large() -> TooLarge:
    return TooLarge(
        f"An export holds {_MEGABYTES} MiB and {limits.EXPORTED_PAGES:,} journal entries, and this "
        "party has more. Ask whoever hosts the bot for a backup."
    )


def unpack(data: bytes) -> Unpacked:
    """Read a file a piece at a time, so that memory grows with the file and no faster."""
    whole = Piece("the start", memoryview(_decompress(data)))
    pieces = {piece.key: piece for piece in parts(whole, _MOST_SECTIONS)}
    if missing := {"trailwarden", "party", "tables", "journal"} - pieces.keys():
        raise malformed(min(missing))
    journal, tables = pieces.pop("journal"), pieces.pop("tables")
    packed_map = pieces.pop("map", None)
    version = parse(pieces["trailwarden"], STATE_BOUNDS, {})
    if isinstance(version, int) and version > FORMAT:
        raise _newer()
    head = {key: parse(piece, STATE_BOUNDS, _declared()) for key, piece in pieces.items()}
    head |= {"tables": {}, "journal": []}
    export = _load(EXPORT, head)
    game, party = GAMES[export.system], _load(PARTIES[export.system], export.party)
    own = _read_tables(tables, head)
    hex_map = packed_map and _read_map(packed_map, head)
    atlas = Atlas(hex_map, party.secret.key) if hex_map else None
    _require_playable(Turn(game, party, tables=own, atlas=atlas))
    rows = _read_journal(journal, head)
    return Unpacked(
        game.key, party, own, rows, (hex_map, write_stored(hex_map)) if hex_map else None
    )


@cache
def _declared() -> dict[str, int]:
    shapes: list[Stored[Any]] = [EXPORT, *PARTIES.values()]
    lengths = (pair for shape in shapes for pair in declared_lengths(shape.schema()).items())
    # Of two fields with one name, the longer comes last. Validation holds each to its own.
    return dict(sorted(lengths))


def _load(shape: Stored[T], value: object) -> T:
    try:
        return shape.load(to_json(value))
    except Newer:
        raise _newer() from None
    except Unreadable as error:
        raise malformed(error.place) from None


def _newer() -> Refusal:
    return Refusal("That export comes from a newer Trailwarden. Ask the host to upgrade.")


def _batches(section: Piece, most: int, bounds: Bounds) -> Iterator[dict[str, Any]]:
    """Yield a section's values by key, a few at a time, for loading with the rest of the file."""
    batch, size = {}, 0
    for piece in parts(section, most):
        batch[piece.key] = parse(piece._replace(key=f"{section.key}.{piece.key}"), bounds, {})
        if (size := size + len(piece.text)) > _BATCH_BYTES:
            yield batch
            batch, size = {}, 0
    yield batch


def _read_tables(section: Piece, head: dict[str, Any]) -> Tables:
    tables: dict[str, Table] = {}
    for batch in _batches(section, limits.OWN_TABLES, TABLE_BOUNDS):
        tables |= _load(EXPORT, head | {"tables": batch}).tables
        if sum(len(table.rows) for table in tables.values()) > limits.OWN_TABLE_ROWS:
            raise past_play("tables", f"has over {limits.OWN_TABLE_ROWS:,} rows")
    return tables


def _read_map(section: Piece, head: dict[str, Any]) -> HexMap | None:
    packed = _load(EXPORT, head | {"map": parse(section, MAP_BOUNDS, _declared())}).map
    try:
        return HexMap.unpacked(packed) if packed else None
    except ValueError:
        raise malformed("map.cells") from None


def _read_journal(section: Piece, head: dict[str, Any]) -> list[JournalRow]:
    rows: list[JournalRow] = []
    sizes: Counter[int] = Counter()
    for batch in _batches(section, limits.EXPORTED_PAGES, PAGE_BOUNDS):
        for leaf in _load(EXPORT, head | {"journal": list(batch.values())}).journal:
            if not 1 <= leaf.page.day <= 10**9:
                raise Refusal(f"That export's journal has a day out of range. {AGAIN}")
            row = pages.to_row(leaf.page, len(rows) + 1, undoable=False, withdrawn=leaf.withdrawn)
            rows.append(row)
            # Many commands read a whole day.
            sizes[row.day] += max(pages.size_of([row]), _LIGHTEST_PAGE)
            if sizes[row.day] > _DAY_BYTES:
                raise past_play("journal", f"has too much on day {row.day:,}")
    return rows


def _decompress(data: bytes) -> bytes | bytearray:
    # Some browsers unpack a download unasked.
    if data.lstrip().startswith(b"{"):
        return data
    text = bytearray()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while len(text) <= limits.UNPACKED_BYTES and (more := file.read(_BATCH_BYTES)):
                text += more
    except (OSError, EOFError, zlib.error):
        raise Refusal(f"That file is not an export, or it is cut off. {AGAIN}") from None
    if len(text) > limits.UNPACKED_BYTES:
        raise Refusal(f"That file unpacks to more than the limit of {_MEGABYTES} MiB. {AGAIN}")
    return text


def _require_playable(turn: AnyTurn) -> None:
    """Check what types alone cannot, by rehearsing a day as the briefing will."""
    game, public, secret = turn.game, turn.public, turn.secret
    public.name = clean_name(public.name)
    for member in public.everyone:
        member.name = clean_name(member.name)
    roster.require_room(public, [])
    if max(Counter(secret.agenda).values(), default=0) > 2:
        raise past_play("agenda", "repeats its steps")
    if len(secret.scenes) > _MOST_SCENES:
        raise past_play("scenes", f"has {len(secret.scenes):,} items")
    started, ends = time.thread_time(), [leg.end for leg in secret.course.legs]
    try:
        sound = (
            len({member.id for member in public.everyone}) == len(public.everyone)
            and len(ends) <= limits.LEGS
            and ends == sorted(ends)
            and (not ends or ends[-1] == public.reckoning.length)
            and secret.course.leg < max(1, len(ends))
            and bool(secret.course.bearings) == bool(turn.atlas)
            and public.paused == bool(secret.scenes)
            and (public.paused or public.phase in ("dawn", "evening"))
        )
        for terms in secret.land_layers:
            for name, value in terms.items():
                game.phrases.land.slots[name].adapter.validate_python(value, strict=True)
        house.require_readable(game, turn.party)
        rehearsal = turn.copy()
        if turn.atlas:
            placing.catch_up(rehearsal)
        if sound and public.members:
            day.play_through(rehearsal, Plan())
    except Exception:
        sound = False
    if not sound or time.thread_time() - started > _REHEARSAL_SECONDS:
        raise Refusal(f"That export holds a party that cannot be played. {AGAIN}")
