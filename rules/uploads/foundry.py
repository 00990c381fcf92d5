"""Foundry VTT's RollTable JSON, as the rows of a table."""

import html
import re
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ValidationError

from rules.errors import Refusal
from rules.text import clean
from rules.uploads.rows import Document, Row, Section

Text = Annotated[str, BeforeValidator(lambda value: value or "")]

_REFERENCE = re.compile(r"@(\w{1,20}\[[^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?(\d*d\d[^\[\]#]*)[^\[\]]*\]\](?:\{[^{}]*\})?")


class _Result(BaseModel):
    range: tuple[int, int]
    # Version 13 has a name and a description, where earlier ones have a text.
    text: Text = ""
    name: Text = ""
    description: Text = ""
    collection: Text = ""
    documentCollection: Text = ""  # noqa: N815
    documentUuid: Text = ""  # noqa: N815


class _RollTable(BaseModel):
    name: Text = ""
    formula: Text = ""
    results: list[_Result]


def read(exported: object) -> Document:
    try:
        tables = exported if isinstance(exported, list) else [exported]
        parsed = [_RollTable.model_validate(table) for table in tables]
    except ValidationError:
        raise Refusal(
            "That file is JSON, but not a RollTable from Foundry. "
            "Use Export Data on the table there, or save it as CSV."
        ) from None
    document = Document()
    for table in parsed:
        name = clean(table.name)
        title = Row(0, (name,), name)
        rows = [Row(0, (f"Roll ({table.formula.replace(' ', '')})", "Entry", "Description"), name)]
        for number, result in enumerate(table.results, 1):
            entry = _plain(result.name or result.text)
            if "RollTable" in result.collection + result.documentCollection + result.documentUuid:
                entry = f"[[{entry}]]"
            roll = "{}-{}".format(*result.range)
            rows.append(Row(number, (roll, entry, _plain(result.description)), name))
        document.sections.append(Section("table", [title], rows))
    return document


def _plain(text: str) -> str:
    text = _INLINE_ROLL.sub(r"\1", html.unescape(re.sub(r"</?[a-z][^<>]*>", " ", text)))
    return clean(_REFERENCE.sub(_label, text))


def _label(reference: re.Match[str]) -> str:
    name = reference[2] or reference[1].partition("[")[2]
    return f"[[{name}]]" if "RollTable" in reference[1] else name
