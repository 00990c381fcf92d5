"""Read an encounter or discovery table from a GM's spreadsheet or text file."""

import re
from collections.abc import Sequence

from pydantic import TypeAdapter

from rules import limits
from rules.core.tables import PROMPT_LENGTH, Kind, Prompt, Skill, Table
from rules.errors import Refusal
from rules.phrases.terms import squash
from rules.terrain import BIOME_WORDS, BIOMES
from rules.text import clean, listing, quoted
from rules.uploads import table_odds, table_rows
from rules.uploads.decoding import decode
from rules.uploads.table_odds import DICE, Cell, is_number, is_range, is_share, row_refusal
from rules.uploads.table_rows import Grid, Role, Row

Columns = dict[Role, int]

_KIND_WORDS: dict[Kind, str] = {
    "enemies": "enemies enemy foe foes",
    "monsters": "monsters monster",
    "creatures": "creatures creature animal animals",
    "terrain": "terrain terrainfeature terrainfeatures feature hazard",
}
_KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
_BLANK = ("", "na", "none", "null", "nan")
_SKILL: TypeAdapter[int] = TypeAdapter(Skill)


def read_table(data: bytes) -> Table:
    grid = table_rows.split(decode(data))
    if not grid.rows:
        raise Refusal("That file has no entries. Put one on each line and send it again.")
    if len(grid.rows) > limits.TABLE_ROWS:
        raise table_rows.too_many_rows()
    _require_one_biome(grid.header or grid.rows[0])
    columns = _named_columns(grid.header)
    if grid.header and "entry" in columns:
        grid = grid._replace(rows=[_rejoined(row, grid, columns["entry"]) for row in grid.rows])
    if not columns.keys() & {"roll", "weight"}:
        columns |= _odds_column(grid, columns)
    texts = _text_columns(grid, columns)
    weights = _weights(grid, columns)
    rows = zip(grid.rows, weights, strict=True)
    return Table(rows=[_prompt(row, weight, columns, texts) for row, weight in rows if weight])


def describe(table: Table) -> list[str]:
    """Echo each entry with its chance, so that the GM can check the reading."""
    lines = []
    for row in table.rows:
        parts = [
            f"{row.weight:,} in {table.total:,}",
            row.text,
            row.is_blank and "no scene",
            row.kind,
            row.perception and f"Perception {row.perception}",
            row.stealth and f"Stealth {row.stealth}",
        ]
        lines.append(" · ".join(part for part in parts if isinstance(part, str)))
    return lines


def _require_one_biome(top: Row) -> None:
    headings = re.split("[,;]", ",".join(top.cells).casefold())
    if sum(heading.strip() in (*BIOMES, *BIOME_WORDS) for heading in headings) > 1:
        raise row_refusal(
            top.number, "it has a column for each biome. Send each alone, with the biome option."
        )


def _named_columns(header: Row | None) -> Columns:
    columns: Columns = {}
    if header is None:
        return columns
    for column, heading in enumerate(header.cells):
        role = table_rows.role(heading)
        # In "Result, Encounter" the result is that of the dice.
        if role == "entry" and columns == {"entry": 0} and squash(header.cells[0]) == "result":
            columns = {"roll": 0}
        if role in columns and role not in ("detail", "type"):
            both = f"{quoted(header.cells[columns[role]])} and {quoted(heading)}"
            raise row_refusal(header.number, f"{both} could both hold the {role}. Keep one.")
        if role:
            columns.setdefault(role, column)
    return columns


def _rejoined(row: Row, grid: Grid, entry: int) -> Row:
    """Mend an entry that was typed with a comma in it and no quotation marks."""
    surplus = len(row.cells) - len(grid.header.cells if grid.header else ())
    if surplus <= 0 or grid.separator not in (",", ";"):
        return row
    end = entry + surplus + 1
    text = f"{grid.separator} ".join(filter(None, row.cells[entry:end]))
    return Row(row.number, [*row.cells[:entry], text, *row.cells[end:]])


def _cells(grid: Grid, column: int) -> list[Cell]:
    return [Cell(row.number, row.cell(column)) for row in grid.rows]


def _unnamed(grid: Grid, columns: Columns) -> dict[int, list[str]]:
    """Return what is written in each column whose heading says nothing."""
    width = max(len(row.cells) for row in grid.rows)
    others = (column for column in range(width) if column not in columns.values())
    filled = {n: [row.cell(n) for row in grid.rows if row.cell(n)] for n in others}
    return {column: texts for column, texts in filled.items() if texts}


def _mostly_numbers(texts: list[str]) -> bool:
    return 2 * sum(map(is_number, texts)) > len(texts)


def _odds_column(grid: Grid, columns: Columns) -> Columns:
    """Find the chances by their look, where no heading names them."""
    unnamed = _unnamed(grid, columns)
    numeric = {column: texts for column, texts in unnamed.items() if _mostly_numbers(texts)}
    if not numeric:
        return {}
    column, texts = next(iter(numeric.items()))
    leads = column == min([*unnamed, *columns.values()])
    if len(numeric) == 1 or grid.header:
        if all(map(is_share, texts)):
            return {"weight": column}
        if leads or (not grid.header and any(map(is_range, texts))):
            return {"roll": column}
        if not grid.header and len(set(texts)) < len(texts):
            return {"weight": column}
    raise row_refusal(
        grid.rows[0].number,
        f"I can't tell what the numbers in column {max(numeric) + 1} are. "
        "Head the chances “Roll” or “Weight”, and the entries “Encounter”.",
    )


def _text_columns(grid: Grid, columns: Columns) -> list[int]:
    """Return the columns that make up an entry."""
    headings = grid.header.cells if grid.header else []
    details = [n for n, heading in enumerate(headings) if table_rows.role(heading) == "detail"]
    if "entry" in columns:
        return [columns["entry"], *details]
    words = [n for n, texts in _unnamed(grid, columns).items() if not _mostly_numbers(texts)]
    words = [column for column in words if column not in details]
    named = [quoted(headings[n]) for n in words if n < len(headings) and headings[n]]
    if grid.header and len(named) > 1:
        raise row_refusal(
            grid.header.number,
            f"the entries could be under {listing(named, 'or', most=4)}. "
            "Head one column “Encounter”.",
        )
    return [*words, *details]


def _weights(grid: Grid, columns: Columns) -> list[int]:
    if "weight" not in columns:
        return _rolled(grid, columns) if "roll" in columns else _in_order(grid)
    cells = _cells(grid, columns["weight"])
    if "roll" not in columns and any(is_range(cell.text) for cell in cells):
        return _rolled(grid, columns | {"roll": columns["weight"]})
    if "roll" not in columns:
        return table_odds.from_weights(cells)
    rolled = _rolled(grid, columns)
    if all(is_number(cell.text) for cell in cells):
        _check_agreement(cells, rolled)
    return rolled


def _check_agreement(cells: list[Cell], rolled: list[int]) -> None:
    stated = table_odds.from_weights(cells)
    stated_total, rolled_total = sum(stated), sum(rolled)
    for cell, one, other in zip(cells, stated, rolled, strict=True):
        if abs(one / stated_total - other / rolled_total) > 0.01:
            raise row_refusal(
                cell.row, "its roll and its weight disagree. Keep one of the columns."
            )


def _rolled(grid: Grid, columns: Columns) -> list[int]:
    cells = _cells(grid, columns["roll"])
    if "to" in columns:
        ends = zip(cells, _cells(grid, columns["to"]), strict=True)
        cells = [Cell(low.row, f"{low.text}-{high.text}".strip("-")) for low, high in ends]
    dice = DICE.search(grid.header.cell(columns["roll"])) if grid.header else None
    titles = grid.titles + (grid.header.cells if grid.header else [])
    return table_odds.from_rolls(cells, dice[0] if dice else "", titles)


def _in_order(grid: Grid) -> list[int]:
    """Give a list equal chances, unless its title names dice with a total for each entry."""
    if not (dice := DICE.search(" ".join(grid.titles))):
        return [1] * len(grid.rows)
    weights = list(table_odds.ways(dice[0]).values())
    if len(weights) != len(grid.rows):
        raise row_refusal(
            grid.rows[0].number,
            f"{dice[0]} has {len(weights)} results, but this list has {len(grid.rows)}. "
            "Put a roll before each entry, or remove the dice for equal chances.",
        )
    return weights


def _prompt(row: Row, weight: int, columns: Columns, texts: Sequence[int]) -> Prompt:
    text = clean(", ".join(filter(None, map(row.cell, texts))))
    if not text:
        raise row_refusal(row.number, "it has no entry. Write one, even if it is “Nothing”.")
    if text.rfind('"') == 0:
        raise row_refusal(row.number, "its quotation mark never closes. Is the file cut off?")
    if len(text) > PROMPT_LENGTH:
        raise table_rows.too_long(row.number)
    given = {role: row.cell(n) for role, n in columns.items() if squash(row.cell(n)) not in _BLANK}
    # A column headed "Type" is the GM's own, and may hold anything.
    kind = _KINDS.get(squash(given.get("kind", given.get("type", ""))))
    if "kind" in given and not kind:
        kinds = listing(_KIND_WORDS, "or")
        raise row_refusal(row.number, f"{quoted(given['kind'])} is not a kind. Use {kinds}.")
    return Prompt(
        text=text,
        weight=weight,
        kind=kind,
        perception=_skill(row, "Perception", given.get("perception")),
        stealth=_skill(row, "Stealth", given.get("stealth")),
    )


def _skill(row: Row, name: str, text: str | None) -> int | None:
    try:
        return None if text is None else _SKILL.validate_python(text.replace(",", "."))
    except ValueError:
        cause = f"{name} takes a whole number from 1 to 40, not {quoted(text or '')}."
        raise row_refusal(row.number, cause) from None
