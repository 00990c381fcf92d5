"""Read a character from a GURPS Character Sheet (.gcs) file, by the values that GCS computed."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

from rules import limits
from rules.core.game import SheetReading
from rules.errors import Refusal
from rules.games.gurps.sheet import LOADS, STATS, Load, Sheet
from rules.games.gurps.sheets.printed_names import (
    ATTRIBUTES,
    PARTIAL_CONSUMPTION,
    is_skill,
    is_trait,
    slot_for,
    take,
)
from rules.phrases.vocabulary import Changes
from rules.text import clean, figure, listing, quoted

Node = dict[str, Any]
T = TypeVar("T", str, list[Any], Node)


_LISTS = {"attributes", "profile", "advantages", "traits", "skills", "spells", "equipment", "rows"}
_SAVE_AGAIN = "Open it in a current GCS, save it again and send that file."
_LIFT_MULTIPLES = (1, 2, 3, 6, 10)
# GURPS takes a kilogram as two pounds.
_POUNDS = {"": 1, "lb": 1, "#": 1, "oz": 1 / 16, "tn": 2_000, "kg": 2, "g": 0.002, "t": 2_000}
_WEIGHT = re.compile(r"(-?\d{1,15}(?:\.\d{1,15})?) ?([a-z#]*?)s?")
_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d{1,20})?")
_STEALTH = STATS.slots["stealth"]
_LOAD_PENALTY = "encumbrance_penalty_multiplier"
_GEAR = ("clothing", "bedding", "snow_gear", "tackle")
# The skills that a day's travel rolls whether or not anyone has them.
_EVERYDAY = (
    *("hiking", "survival", "naturalist", "navigation"),
    *("tracking", "fishing", "traps", "stealth"),
)


def recognises(document: object) -> bool:
    return isinstance(document, dict) and "version" in document and not _LISTS.isdisjoint(document)


def read(document: object) -> SheetReading:
    character = _character(document)
    notes: list[str] = []
    name = clean(_part(_part(character, "profile", dict), "name", str)[:1_000])
    changes = _attributes(character, notes)
    changes["load"] = _load(character, notes)
    _traits(character, changes, notes)
    _skills(character, changes, notes)
    _armour(character, changes, notes)
    if missing := [STATS.slots[skill].key for skill in _EVERYDAY if skill not in changes]:
        notes.append(f"Not on the sheet, so at default: {listing(missing)}.")
    notes.append("Clothing, bedding and other travel gear are not read from the file.")
    _unburden_stealth(character, changes, notes)
    sheet = Sheet()
    STATS.apply(changes, sheet)
    return SheetReading(name, sheet, notes, unread=(*_GEAR, "animal"))


def _character(document: object) -> Node:
    if not isinstance(document, dict) or not recognises(document):
        raise Refusal("That is not a GURPS Character Sheet file. Send the character's .gcs file.")
    if "rows" in document:
        raise Refusal("That is a GCS library, not a character. Send the character's .gcs file.")
    kind = document.get("type", "character" if "attributes" in document else "template")
    if kind != "character":
        raise Refusal(
            "That is a GCS template, not a character. "
            "Apply it to a sheet in GCS, and send that .gcs file."
        )
    if _number(document, "version") == 1:
        raise Refusal(f"That sheet is in version 1, which holds no computed values. {_SAVE_AGAIN}")
    return document


def _part(node: Node, key: str, kind: type[T]) -> T:
    """Return what is under a key. GCS leaves out whatever is empty."""
    value = node.get(key)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise _damaged(key)
    return value


def _damaged(key: str) -> Refusal:
    return Refusal(f"That sheet's “{key}” is not as GCS writes it. {_SAVE_AGAIN}")


def _number(node: Node, key: str) -> int | None:
    value = node.get(key)
    if value is None:
        return None
    if not isinstance(value, int | float | str) or not _NUMBER.fullmatch(str(value).strip()):
        raise _damaged(key)
    return int(float(value))


def _calc(node: Node) -> Node:
    return _part(node, "calc", dict)


def _children(node: Node, key: str) -> list[Node]:
    rows = _part(node, key, list)
    if len(rows) > limits.SHEET_ROWS:
        raise _too_long()
    if not all(isinstance(row, dict) for row in rows):
        raise _damaged(key)
    return rows


def _too_long() -> Refusal:
    return Refusal(
        f"A list on a sheet can have {limits.SHEET_ROWS:,} rows. Remove some and send it again."
    )


def _enabled(node: Node, key: str) -> Iterator[Node]:
    for row in _children(node, key):
        if not row.get("disabled"):
            if "children" in row:
                yield from _enabled(row, "children")
            else:
                yield row


def _rows(node: Node, key: str) -> list[Node]:
    """List the rows in force, from inside any containers."""
    rows = list(islice(_enabled(node, key), limits.SHEET_ROWS + 1))
    if len(rows) > limits.SHEET_ROWS:
        raise _too_long()
    return rows


def _label(row: Node) -> str:
    label = _part(row, "name", str)[:200]
    if specialty := _part(row, "specialization", str)[:200]:
        label += f" ({specialty})"
    filled = _part(row, "replacements", dict)
    return clean(re.sub("@([^@]*)@", lambda at: _part(filled, at[1], str)[:80] or at[0], label))


def _attributes(character: Node, notes: list[str]) -> Changes:
    rows = _children(character, "attributes")
    computed = {_part(row, "attr_id", str).casefold(): _calc(row) for row in rows}
    changes: Changes = {}
    for name in ATTRIBUTES:
        slot = STATS.slots[name]
        calc = computed.get("basic_move" if name == "move" else name, {})
        if (value := _number(calc, "value")) is None:
            if name == "fp" and name not in computed:
                changes[name] = 0
                notes.append("The sheet has no FP, so this character never tires.")
            else:
                default = getattr(Sheet(), name) or "at its default"
                notes.append(f"The sheet has no {slot.key}, so it is {default}.")
            continue
        changes[name] = _within_bounds(name, value, notes)
        if (current := _number(calc, "current")) is not None and current < value:
            notes.append(
                f"The file's loss of {value - current} {slot.key} is left out. "
                "The GM can apply it with /gm adjust."
            )
    if not changes.keys() - {"fp"}:
        raise Refusal(f"That sheet holds no computed attributes. {_SAVE_AGAIN}")
    return changes


def _within_bounds(name: str, value: int, notes: list[str]) -> int:
    slot = STATS.slots[name]
    assert slot.span
    nearest = min(max(value, slot.span[0]), slot.span[-1])
    if nearest != value:
        notes.append(f"{slot.key} {figure(value)} is out of range here, so it is {nearest:,}.")
    return nearest


def _pounds(weight: object) -> float | None:
    if not isinstance(weight, int | float | str):
        return None
    match = _WEIGHT.fullmatch(str(weight).replace(",", "").strip().casefold())
    return float(match[1]) * _POUNDS[match[2]] if match and match[2] in _POUNDS else None


def _carried(character: Node) -> tuple[float, float] | None:
    """Return the pounds carried and the Basic Lift, if the file holds them."""
    lift = _pounds(_calc(character).get("basic_lift"))
    rows = _children(character, "equipment")
    weights = [_pounds(_calc(row).get("extended_weight")) for row in rows]
    if lift is None or None in weights:
        return None
    return round(sum(weight or 0 for weight in weights), 4), lift


def _load(character: Node, notes: list[str]) -> Load:
    """Weigh what is carried against Basic Lift, as GCS does not store the result."""
    if (carried := _carried(character)) is None:
        notes.append(
            "Load is not stored in this file, so it is none. "
            'To change it: /character set stats:"load light"'
        )
        return "none"
    total, lift = carried
    fitting = (load for load, n in zip(LOADS, _LIFT_MULTIPLES, strict=True) if total <= lift * n)
    load = next(fitting, LOADS[-1])
    notes.append(f"Load {load}: {figure(total)} lb carried, Basic Lift {figure(lift)} lb.")
    return load


def _traits(character: Node, changes: Changes, notes: list[str]) -> None:
    rows = (row for key in ("traits", "advantages") for row in _rows(character, key))
    left_out = []
    for row in rows:
        label = _label(row)
        if (slot := slot_for(label)) and is_trait(slot):
            if slot.is_map and "(" not in label:
                label += f" ({_side(row)})"
            modifiers = list(map(_label, _rows(row, "modifiers")))
            partial = next(filter(PARTIAL_CONSUMPTION.search, (label, *modifiers)), None)
            if partial and slot.name == "reduced_consumption":
                notes.append(f"Left out, as {quoted(partial)} limits it: “{slot.key}”.")
            elif not _taken(changes, label, _number(row, "levels")):
                left_out.append(label)
            elif slot.is_flag and modifiers:
                notes.append(f"{quoted(label)} counts in full, despite {quoted(modifiers[0])}.")
    _note_left_out(left_out, "as the level is out of range", notes)


def _side(row: Node) -> str:
    """Find whether Temperature Tolerance is all for cold or all for heat."""
    remarks = [_part(row, key, str) for key in ("notes", "local_notes")]
    remarks += map(_label, _rows(row, "modifiers"))
    sides = set(re.findall(r"\b(?:cold|heat)\b", " ".join(remarks).casefold()))
    return sides.pop() if len(sides) == 1 else "both"


def _skills(character: Node, changes: Changes, notes: list[str]) -> None:
    no_level, no_use, areas = [], [], []
    for key in ("skills", "spells"):
        for row in _rows(character, key):
            slot = slot_for(label := _label(row))
            if not slot or not (is_skill(slot) if key == "skills" else slot.is_flag):
                continue
            level = _number(_calc(row), "level")
            if level is None or level < 1:
                no_level.append(label)
            elif not _taken(changes, label, level):
                no_use.append(f"{label} {level}")
            elif slot.name == "area_knowledge":
                areas.append((level, label))
    _note_left_out(no_level, "as the file gives no level", notes)
    _note_left_out(no_use, "as these rules have no use for it", notes)
    if areas:
        notes.append(
            f"{quoted(max(areas)[1])} counts wherever you go. "
            'Outside that area: /character set stats:"Area Knowledge none"'
        )


def _unburden_stealth(character: Node, changes: Changes, notes: list[str]) -> None:
    """GCS has taken the load off Stealth. Add that back, so that it follows the load from now."""
    rows = [row for row in _rows(character, "skills") if slot_for(_label(row)) is _STEALTH]
    if "stealth" not in changes or not any(row.get(_LOAD_PENALTY) for row in rows):
        return
    if _carried(character) is None:
        notes.append("Stealth is as the file gives it, and will not follow a change of load.")
    else:
        level = changes.pop("stealth") + LOADS.index(changes["load"])
        changes["unencumbered_stealth"] = _within_bounds("unencumbered_stealth", level, notes)


def _taken(changes: Changes, label: str, level: int | None) -> bool:
    try:
        return (slot := slot_for(label)) is not None and take(changes, slot, label, level)
    except Refusal:
        return False


def _note_left_out(labels: list[str], reason: str, notes: list[str]) -> None:
    if labels:
        notes.append(f"Left out, {reason}: {listing(map(quoted, dict.fromkeys(labels)), most=6)}.")


def _armour(character: Node, changes: Changes, notes: list[str]) -> None:
    settings = _part(character, "settings", dict)
    body = settings.get("body_type") or settings.get("hit_locations")
    locations = _children(body, "locations") if isinstance(body, dict) else []
    torso = next((_calc(row) for row in locations if row.get("id") == "torso"), {})
    by_damage = torso.get("dr")
    dr = _number(by_damage, "all") if isinstance(by_damage, dict) else _number(torso, "dr")
    if dr is None:
        notes.append("The sheet has no DR for the torso, so DR is 0.")
    else:
        changes["dr"] = _within_bounds("dr", dr, notes)
