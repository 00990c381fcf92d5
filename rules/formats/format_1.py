"""From format 1 to format 2. Steps work on plain JSON, because today's types will change."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from rules.formats import format_1_party
from rules.formats.context import Context

_ENTRY = ("kind", "text", "who", "stat", "amount")
_AT_RISK = " is at risk"
_PARTY_CAUTIONS = {
    "this is the last of the food": "last of the food",
    "the party has arrived": "arrived",
}


def upgrade(value: Any, context: Context) -> Any:
    match context.shape:
        case "party":
            format_1_party.upgrade(value)
        case "counters" if sentences := value.get("accepted_cautions"):
            value["accepted_cautions"] = _cautions(sentences, _ids(context))
        case "public_page":
            entries, mark = value
            return {"entries": _entries(entries, _ids(context)), "mark": mark}
        case "secret_page":
            entries, true_position = value
            return {"entries": _secrets(entries), "true_position": true_position}
        case "card":
            (value,) = value
        case "export":
            _export(value)
    return value


def _ids(context: Context) -> dict[str, int]:
    return {member.name: member.id for member in context.roster()}


def _cautions(sentences: list[str], ids: Mapping[str, int]) -> list[dict[str, Any]]:
    cautions: list[dict[str, Any]] = []
    for sentence in sentences:
        if kind := _PARTY_CAUTIONS.get(sentence):
            cautions.append({"kind": kind})
        # A name that nobody has any longer matched no caution in format 1 either.
        elif (name := sentence.removesuffix(_AT_RISK)) in ids:
            cautions.append({"kind": "at risk", "member": ids[name]})
    return cautions


def _entries(rows: list[list[Any]], ids: Mapping[str, int]) -> list[dict[str, Any]]:
    entries = [dict(zip(_ENTRY, row, strict=True)) for row in rows]
    for entry, following in pairwise(entries):
        if entry["kind"] == "headline":
            entry["gist"] = following["text"].partition(" · ")[0]
    return [entry | {"member": ids.get(entry["who"])} for entry in entries]


def _secrets(rows: list[list[Any]]) -> list[dict[str, Any]]:
    return [{"kind": kind, "text": text} for kind, text in rows]


def _export(export: dict[str, Any]) -> None:
    """The party in an export carries its own format, and is upgraded when it is loaded."""
    public = export["party"]["public"]
    ids = {member["name"]: member["id"] for member in public["members"] + public["joining"]}
    for leaf in export["journal"]:
        page = leaf["page"]
        page["public"], page["secret"] = _entries(page["public"], ids), _secrets(page["secret"])
