"""Read the encounter or discovery tables in a GM's file, and write one back."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from rules import limits
from rules.core.tables import PROMPT_LENGTH, Prompt, Skill, Table
from rules.errors import Refusal
from rules.overland.entries import LINK
from rules.phrases.terms import squash
from rules.text import clean, listing, quoted
from rules.uploads import foundry, table_odds, workbook
from rules.uploads.decoding import decode, read_json
from rules.uploads.rows import Document, Row, column_left_out, guarded, row_refusal
from rules.uploads.sections import Dialect, text_sections, write_csv
from rules.uploads.table_columns import MOST_TABLES, Plan, plans, require_few
from rules.uploads.table_odds import DICE, Cell, is_number, is_range
from rules.uploads.table_rows import Grid, grids
from rules.uploads.table_words import KINDS, Scope, is_heading, role, scope

_DIALECT = Dialect(is_heading, is_number, most_lines=10 * limits.TABLE_ROWS)
_JSON = re.compile(r'(?:(?:```|//).*\n){0,5}\s*(?:\[\s*)?\{\s*"')
_PERCHANCE = re.compile(r"^\$?output\r?\n[ \t]+\S", re.M)
_SENTENCE = re.compile(r"\. |\.$|^\W*roll\b|\[\[", re.I)
_YES_OR_NO = dict.fromkeys(("yes", "y", "x", "true", "1"), True)
_YES_OR_NO |= dict.fromkeys(("no", "n", "false", "0"), False)
_BLANK = ("", "na", "none", "null", "nan")
_SKILL: TypeAdapter[int] = TypeAdapter(Skill)


@dataclass(frozen=True, slots=True)
class Found:
    """One table. Its name is empty if the file gives none, and otherwise unique in the file."""

    name: str
    table: Table
    scope: Scope


@dataclass(frozen=True, slots=True)
class Reading:
    tables: list[Found]
    notes: list[str]


def read_tables(data: bytes) -> Reading:
    """Read every table. One that is at fault is named in the notes, unless all of them are."""
    document = _document(data)
    tables: list[tuple[list[str], Table, Row]] = []
    planned: list[Plan] = []
    used: list[Row] = []
    notes: list[str] = []
    refusals: list[Refusal] = []
    for headings, grid in grids(document):
        titles = (
            headings
            + [row for row in grid.titles if _is_name(row.text) and not role(row.text)][-1:]
        )
        try:
            parts = plans(grid)
            weighed = [_weighed(plan, [row.text for row in headings], grid) for plan in parts]
            read = [
                Table(rows=[_prompt(row, weight, plan) for row, weight in rows if weight])
                for plan, rows in zip(parts, weighed, strict=True)
            ]
        except Refusal as refusal:
            refusals.append(refusal)
            if len(refusals) > MOST_TABLES:
                raise refusals[0] from None
            notes.append(f"A table is left out. {refusal}")
            continue
        planned = require_few(planned + parts)
        for plan, table in zip(parts, read, strict=True):
            tables.append(([*(row.text for row in titles), *plan.labels], table, grid.rows[-1]))
        used += [*titles, *grid.joined, *([grid.header] if grid.header else [])]
        used += [row for rows in weighed for row, weight in rows if weight]
        notes += _columns_left_out(parts)
    if not tables:
        empty = Refusal("That file has no entries. Put one on each line and send it again.")
        raise refusals[0] if refusals else empty
    return Reading(_named(tables, document), [*dict.fromkeys(notes), *document.left_out(used)])


def describe(table: Table) -> list[str]:
    """Echo each entry with its chance, so that the GM can check the reading."""
    lines = []
    for row in table.rows:
        parts = [
            f"{row.weight:,} in {table.total:,}",
            row.text,
            row.is_blank and "no scene",
            row.kind,
            row.hostile and "hostile",
            row.perception and f"Perception {row.perception}",
            row.stealth and f"Stealth {row.stealth}",
        ]
        lines.append(" · ".join(part for part in parts if isinstance(part, str)))
    return lines


def write_table(table: Table) -> bytes:
    """Write a CSV file that reads back the same. It has weights: ranges would become dates."""
    header = ("Weight", "Encounter", "Kind", "Perception", "Stealth", "Hostile", "Place name")
    rows = [
        (
            r.weight,
            guarded(r.text),
            r.kind,
            r.perception,
            r.stealth,
            "yes" * r.hostile,
            guarded(r.name),
        )
        for r in table.rows
    ]
    return write_csv([header, *rows])


def _document(data: bytes) -> Document:
    if workbook.is_archive(data):
        return workbook.read(data, _DIALECT.most_lines)
    if _JSON.match(text := decode(data)):
        return foundry.read(read_json(data))
    if _PERCHANCE.search(text):
        raise Refusal(
            "That file is a Perchance generator, which I can't run. "
            "Send one of its lists, with an entry on each line."
        )
    return text_sections(text, _DIALECT)


def _is_name(title: str) -> bool:
    """Tell a table's name from a sentence about it."""
    return len(title) <= limits.NAME_LENGTH and not _SENTENCE.search(title)


def _named(tables: list[tuple[list[str], Table, Row]], document: Document) -> list[Found]:
    paths = [[title.strip("# :") for title in path if _is_name(title)] for path, _, _ in tables]
    lasts = Counter(squash("".join(path[-1:])) for path in paths)
    seen: Counter[str] = Counter()
    found = []
    for path, (_, table, _) in zip(paths, tables, strict=True):
        # "Night" or "Road" says little without the heading above it.
        is_vague = lasts[squash("".join(path[-1:]))] > 1 or any(scope(path[-2:-1])[:2])
        name = ": ".join(path[-1 - is_vague :])[: limits.NAME_LENGTH - 4]
        name = name or "Table" * (len(tables) > 1)
        seen[squash(name)] += 1
        name += f" {seen[squash(name)]}" if seen[squash(name)] > 1 else ""
        found.append(Found(name, table, scope(path)))
    # Obsidian links to a table by the "^id" on a line below it.
    ids = {
        (row.sheet, row.number): squash(row.text) for row in document.asides if row.text[:1] == "^"
    }
    names = {
        ids[last.sheet, last.number + gap]: each.name
        for each, (_, _, last) in zip(found, tables, strict=True)
        for gap in (1, 2)
        if each.name and (last.sheet, last.number + gap) in ids
    }
    return [replace(each, table=_relinked(each.table, names)) for each in found] if names else found


def _relinked(table: Table, names: dict[str, str]) -> Table:
    def link(match: re.Match[str]) -> str:
        return f"[[{names.get(squash(match[1].partition('#')[2]), match[1])}]]"

    texts = [LINK.sub(link, row.text)[:PROMPT_LENGTH] for row in table.rows]
    return Table(
        rows=[
            row.model_copy(update={"text": text})
            for row, text in zip(table.rows, texts, strict=True)
        ]
    )


def _columns_left_out(parts: list[Plan]) -> Iterator[str]:
    header, columns = parts[0].header, parts[0].columns
    rows = [row for plan in parts for row in plan.rows]
    taken = {n for plan in parts for n in (*plan.columns.values(), *plan.texts, *plan.groups)}
    if "type" in columns and not any(squash(row.cell(columns["type"])) in KINDS for row in rows):
        taken -= {columns["type"]} - set(parts[0].texts)
    filled = {n for row in rows for n, cell in enumerate(row.cells) if cell}
    yield from (column_left_out(header, column) for column in sorted(filled - taken))
    heading = header.cell(columns["roll"]) if "roll" in columns else ""
    if (dice := DICE.search(heading)) and re.match(r" ?[+-] ?\w", heading[dice.end() :]):
        yield f"{quoted(heading)} is rolled as {dice[0]}, with nothing added."


def _weighed(plan: Plan, headings: list[str], grid: Grid) -> list[tuple[Row, int]]:
    """Give each row its weight. In one of several columns of chances, a blank means never."""
    rows, columns, header = plan.rows, plan.columns, plan.header
    odds = columns.get("roll", columns.get("weight"))
    if odds is None or header.cell(odds) in plan.labels:
        needed = plan.texts if odds is None else [odds]
        rows = [row for row in rows if not plan.labels or any(squash(row.cell(n)) for n in needed)]
    if not rows:
        raise row_refusal(header, f"{quoted(' '.join(plan.labels))} has no entries. Add some.")
    if len(rows) > limits.TABLE_ROWS:
        raise Refusal(f"A table can have {limits.TABLE_ROWS:,} rows. Send a shorter one.")
    titles = [*headings[-1:], *(row.text for row in grid.titles), *header.cells]
    if odds is None:
        return list(zip(rows, table_odds.in_order(rows, titles), strict=True))
    cells = [Cell(row, clean(row.cell(odds))) for row in rows]
    if "roll" not in columns and not any(is_range(cell.text) for cell in cells):
        return list(zip(rows, table_odds.from_weights(cells), strict=True))
    if "to" in columns:
        cells = [Cell(row, f"{low}-{row.cell(columns['to'])}".strip("-")) for row, low in cells]
    dice = DICE.search(header.cell(odds)) or (
        DICE.search(header.text) if header.cell(odds) in plan.labels else None
    )
    weights = table_odds.from_rolls(cells, dice[0] if dice else "", [*headings[:-1], *titles])
    if columns.keys() >= {"roll", "weight"}:
        stated = [Cell(row, row.cell(columns["weight"])) for row in rows]
        if all(is_number(cell.text) for cell in stated):
            table_odds.check_agreement(stated, weights)
    return list(zip(rows, weights, strict=True))


def _prompt(row: Row, weight: int, plan: Plan) -> Prompt:
    text = ""
    for part in filter(None, (clean(row.cell(n)) for n in plan.texts)):
        if not text or (squash(part) and part != text):
            text += (": " if part[0].isupper() and plan.header.cells else ", ") * bool(text) + part
    if not text:
        raise row_refusal(row, "it has no entry. Write one, even if it is “Nothing”.")
    if len(text) > PROMPT_LENGTH:
        raise row_refusal(row, f"an entry can have {PROMPT_LENGTH:,} characters. Shorten it.")
    given = {r: row.cell(n) for r, n in plan.columns.items() if squash(row.cell(n)) not in _BLANK}
    # A column headed "Type" is the GM's own, and may hold anything.
    kind = KINDS.get(squash(given.get("kind", given.get("type", ""))))
    if "kind" in given and not kind:
        kinds = listing(dict.fromkeys(KINDS.values()), "or")
        raise row_refusal(row, f"{quoted(given['kind'])} is not a kind. Use {kinds}.")
    hostile = squash(given.get("hostile", "no"))
    if hostile not in _YES_OR_NO:
        raise row_refusal(row, f"Hostile takes yes or no, not {quoted(given['hostile'])}.")
    if len(name := clean(given.get("place", ""))) > limits.NAME_LENGTH:
        raise row_refusal(row, f"a place's name can have {limits.NAME_LENGTH} characters.")
    return Prompt(
        text=text,
        weight=weight,
        kind=kind,
        hostile=_YES_OR_NO[hostile],
        name=name,
        perception=_skill(row, "Perception", given.get("perception")),
        stealth=_skill(row, "Stealth", given.get("stealth")),
    )


def _skill(row: Row, name: str, text: str | None) -> int | None:
    try:
        return None if text is None else _SKILL.validate_python(text.replace(",", "."))
    except ValueError:
        cause = f"{name} takes a whole number from 1 to 40, not {quoted(text or '')}."
        raise row_refusal(row, cause) from None
