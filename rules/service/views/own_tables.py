"""The GM's cards about their own tables, and tables as files."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence

from rules import limits
from rules.core.tables import Table, Tables
from rules.errors import Refusal
from rules.maps.model import HexMap
from rules.overland.encounters import BY_NAME
from rules.service.actions import tables as actions
from rules.service.answers import Card, Choice, File, Menu
from rules.service.buttons import Moment, digest
from rules.service.table_places import Proposal, Use, Where, dead_links, unserved
from rules.service.views.panels import around
from rules.terrain import BIOMES
from rules.text import counted, listing, quoted, sentence, strong
from rules.uploads.table_file import describe, write_table

WHERES: dict[Where, str] = {
    "all": "Every biome",
    "by name": "Only by name",
    **{biome: biome.title() for biome in BIOMES},
    "nowhere": "Leave it out",
}
USES: dict[Use, str] = {
    "both": "Day and night",
    "day": "By day",
    "night": "At night",
    "discoveries": "As discoveries",
}
_ABOUT = {
    "all": "Wherever you have no table for the biome",
    "by name": "For links, and for hexes that name it",
}
_TIMES = {"day": " by day", "night": " at night"}
_MOST_FILES = 5


def in_words(key: str) -> str:
    """Say where a table applies, as in "encounters in forest at night"."""
    if key.startswith(BY_NAME):
        return "only by name"
    purpose, where, time, *_ = *key.split("/"), "", ""
    return f"{purpose} in {'every biome' if where == 'all' else where}{_TIMES.get(time, '')}"


def proposal_card(party_id: int, draft: int, proposal: Proposal, own: Tables) -> Card:
    base, clashes = proposal.base(own), proposal.clashes
    lines = ["Check where each table applies, then press Use these. Nothing changes until then."]
    for number, (table, key) in enumerate(zip(proposal.tables, proposal.keys, strict=True), 1):
        text = f"{number}. {strong(table.name)}: {in_words(key) if key else 'left out'}."
        if key in clashes:
            text += " ⚠ Another table here has the same place."
        elif key and key in base and base[key] != table:
            text += f" It replaces {_called(base[key])}, which comes back to you as a file."
        lines.append(text)
    if any(place.where == "by name" for place in proposal.places):
        lines.append("A table that is only by name is used when a link or a hex names it.")
    lines += warnings(proposal.notes, proposal.applied_to(own))
    # The table that the menus are about comes first, since the rest may not fit.
    for table in proposal.tables[proposal.current :] + proposal.tables[: proposal.current]:
        lines += ["", strong(table.name), *entries(table)]

    button, at = Moment(party_id).button, proposal.current
    names = [Choice(t.name, str(n), default=n == at) for n, t in enumerate(proposal.tables)]
    where, use = proposal.places[at]
    wheres = [Choice(text, w, _ABOUT.get(w, ""), w == where) for w, text in WHERES.items()]
    uses = [Choice(text, each, default=each == use) for each, text in USES.items()]
    menus = [
        Menu(button("Table", actions.PickTable(draft)), around(names, at) * (len(names) > 1)),
        Menu(button("Where", actions.PlaceTable(draft, at)), wheres),
        Menu(
            button("When", actions.TimeTable(draft, at)),
            uses * (where not in ("by name", "nowhere")),
        ),
    ]
    buttons = [
        button("Use these", actions.UseTables(draft)),
        button("Cancel", actions.DropTables(draft)),
    ]
    title = f"{counted(len(proposal.tables), 'table')} in that file"
    return Card(title, lines, buttons, secret=True, menus=menus)


def change_card(
    party_id: int,
    title: str,
    own: Tables,
    gone: Sequence[tuple[str, Table]],
    said: Sequence[str],
    echo: Sequence[str],
) -> Card:
    """Say how the tables now stand, and hand back each one that has gone."""
    lines = [*said]
    if gone:
        what = listing((f"{_called(table)} ({in_words(key)})" for key, table in gone), most=6)
        lines.append(f"No longer in use, and attached for you to keep: {what}.")
    lines += [*echo, *[""] * bool(lines or echo), *inventory(own)]
    return Card(title, lines, files=as_files(gone), secret=True, menus=[menu(party_id, own)])


def unserved_hexes(hex_map: HexMap, own: Tables) -> list[str]:
    if not (names := unserved(hex_map, own)):
        return []
    return [
        f"⚠ The map asks for a table called {listing(map(quoted, names), 'or', most=10)}, which "
        "you don't have. Until you send it with /gm table, its hexes use their biome's table."
    ]


def table_card(party_id: int, own: Tables, key: str) -> Card:
    table = own[key]
    lines = [f"{sentence(_called(table))}. The attached file has it too.", *entries(table)]
    return Card(
        sentence(in_words(key)),
        [*lines, *warnings((), own), "", *inventory(own)],
        [Moment(party_id).button("Remove", actions.RemoveTable(digest(key)))],
        files=as_files([(key, table)]),
        secret=True,
        menus=[menu(party_id, own, key)],
    )


def entries(table: Table) -> list[str]:
    return [f"• {entry}" for entry in describe(table)]


def inventory(own: Tables) -> list[str]:
    if not own:
        return ["The party has only the built-in tables."]
    each = (f"• {table.name or 'Unnamed'}: {in_words(key)}" for key, table in own.items())
    return [strong("Your tables"), *each]


def menu(party_id: int, own: Tables, shown: str | None = None) -> Menu:
    choices = [
        Choice(table.name or sentence(in_words(key)), digest(key), in_words(key), key == shown)
        for key, table in own.items()
    ]
    at = list(own).index(shown) if shown else 0
    return Menu(Moment(party_id).button("Show a table", actions.ShowTable()), around(choices, at))


def as_files(tables: Iterable[tuple[str, Table]]) -> list[File]:
    """Write a file for each table, in one archive if a message cannot carry them apart."""
    written: dict[str, bytes] = {}
    for key, table in tables:
        # A file's name becomes its table's when it is sent again.
        stem = re.sub(r"\W+", "_", table.name or key).strip("_")
        while f"{stem}.csv" in written:
            stem += "_"
        written[f"{stem}.csv"] = write_table(table)
    if len(written) <= _MOST_FILES and sum(map(len, written.values())) <= limits.UPLOAD_BYTES // 2:
        return [File(name, data) for name, data in written.items()]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in written.items():
            archive.writestr(name, data)
    if packed.tell() > limits.UPLOAD_BYTES:
        raise Refusal(
            "The tables that would go are too large to hand back in one message, so nothing was "
            "changed. Remove some of them first, with /gm table."
        )
    return [File("tables.zip", packed.getvalue())]


def _called(table: Table) -> str:
    return quoted(table.name, limits.NAME_LENGTH) if table.name else "your table"


def warnings(notes: Sequence[str], tables: Tables) -> list[str]:
    lines = [f"⚠ {note}" for note in notes]
    if dead := dead_links(tables):
        lines.append(
            f"⚠ You have no table called {listing(map(quoted, dead), 'or')}. Until you send one, "
            "a link to it shows only its name."
        )
    return lines
