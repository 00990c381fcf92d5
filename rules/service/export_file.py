"""The export: one gzipped JSON file with a whole party and no Discord id."""

import gzip
import io
import re
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import from_json, to_json

from rules import limits
from rules.core import roster
from rules.core.game import AnyGame, Plan
from rules.core.journal import Page
from rules.core.state import FORMAT, Party
from rules.core.tables import Table, Tables
from rules.core.turn import Turn
from rules.errors import Refusal
from rules.formats.codec import Newer, Stored, Unreadable
from rules.games.registry import GAMES
from rules.journey import day
from rules.service import pages
from rules.service.party.stored import PARTIES
from rules.store.rows import JournalRow
from rules.text import MENTION, clean_name, quoted

_MEGABYTES = limits.UNPACKED_BYTES // 2**20
# As JSON writes it, unless its backslash is itself escaped.
_MENTION_MARK = re.compile(rb"(?<!\\)((?:\\\\)*)" + re.escape(to_json(MENTION).strip(b'"')))
_AGAIN = "Use the file that /party export gives, as it is."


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


EXPORT = Stored("export", _Export, sparse=True)


class Unpacked(NamedTuple):
    game_key: str
    party: Party
    tables: Tables
    journal: list[JournalRow]


def pack(game_key: str, party: Party, tables: Tables, journal: Sequence[JournalRow]) -> bytes:
    if len(journal) > limits.EXPORTED_PAGES:
        raise _too_large()
    whole = partial(pages.whole, members=party.public.everyone)
    export = _Export(
        trailwarden=FORMAT,
        system=game_key,
        party=from_json(PARTIES[game_key].dump(party)),
        tables=dict(tables),
        journal=[_Leaf(page=whole(row), withdrawn=row.withdrawn) for row in journal],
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
    # Nothing in a file may turn into a mention.
    text = _MENTION_MARK.sub(rb"\1 ", _decompress(data))
    try:
        export = EXPORT.load(text)
        game, party = GAMES[export.system], PARTIES[export.system].load(to_json(export.party))
    except Newer:
        raise Refusal(
            "That export comes from a newer Trailwarden. Ask the host to upgrade."
        ) from None
    except Unreadable as error:
        place = quoted(error.place)
        raise Refusal(f"That is not a whole export: it goes wrong at {place}. {_AGAIN}") from None
    _require_playable(game, party, export.tables)
    if any(not 1 <= leaf.page.day <= 10**9 for leaf in export.journal):
        raise Refusal(f"That export's journal has a day out of range. {_AGAIN}")
    rows = [
        pages.to_row(leaf.page, number, undoable=False, withdrawn=leaf.withdrawn)
        for number, leaf in enumerate(export.journal, 1)
    ]
    return Unpacked(game.key, party, export.tables, rows)


def _decompress(data: bytes) -> bytes:
    # Some browsers unpack a download unasked.
    if data.lstrip().startswith(b"{"):
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            text = file.read(limits.UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal(f"That file is not an export, or it is cut off. {_AGAIN}") from None
    if len(text) > limits.UNPACKED_BYTES:
        raise Refusal(f"That file unpacks to more than the limit of {_MEGABYTES} MiB. {_AGAIN}")
    return text


def _require_playable(game: AnyGame, party: Party, tables: Tables) -> None:
    """Check what types alone cannot, by rehearsing a day as the briefing will."""
    public, secret = party.public, party.secret
    public.name = clean_name(public.name)
    for member in public.everyone:
        member.name = clean_name(member.name)
    roster.require_room(public, [])
    try:
        sound = (
            len({member.id for member in public.everyone}) == len(public.everyone)
            and len(secret.course.legs) <= limits.LEGS
            and secret.course.leg < max(1, len(secret.course.legs))
            and public.paused == bool(secret.scenes)
            and (public.paused or public.phase in ("dawn", "evening"))
        )
        for terms in secret.land_layers:
            for name, value in terms.items():
                game.phrases.land.slots[name].adapter.validate_python(value, strict=True)
        if sound and public.members:
            day.play_through(Turn(game, party, tables=tables).copy(), Plan())
    except Exception:
        sound = False
    if not sound:
        raise Refusal(f"That export holds a party that cannot be played. {_AGAIN}")
