"""Finding and filling in buttons, menus and forms by their labels, as a person would."""

from pathlib import Path
from typing import Any

from discord import ComponentType as Kind

from bot.demo.script import BadScript

Component = dict[str, Any]

FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class Unsendable(Exception):
    """Answers that Discord's own client would stop a person from submitting."""


def buttons(rows: list[Component]) -> list[Component]:
    return [item for row in rows for item in row["components"] if "label" in item]


def read_menus(rows: list[Component]) -> dict[str, list[str]]:
    return {menu["placeholder"]: _labels(menu) for menu in _menus(rows)}


def find_button(rows: list[Component], label: str) -> Component | None:
    return next((item for item in buttons(rows) if _same(item["label"], label)), None)


def find_menu(rows: list[Component], text: str) -> tuple[Component, str] | None:
    """Read "Name: Choice", and return the menu with the choice."""
    name, colon, choice = text.partition(":")
    named = (menu for menu in _menus(rows) if colon and _same(menu["placeholder"], name))
    return next(((menu, choice.strip()) for menu in named), None)


def choose(menu: Component, name: str, text: str) -> list[str]:
    """Return the values of the options that a text names, with commas between several."""
    known = {
        option[key].casefold(): option["value"]
        for key in ("value", "label")
        for option in menu["options"]
    }
    whole = text.strip().casefold()
    parts = [whole] if whole in known else [part.strip() for part in whole.split(",") if part]
    if not known.keys() >= set(parts):
        raise BadScript(f"{name} has no choice “{text}”; it has {', '.join(_labels(menu))}")
    return [known[part] for part in parts]


def read_form(modal: Component) -> tuple[str, dict[str, object]]:
    """Return a form's words, and each field's options or value."""
    notes = (row["content"] for row in modal["components"] if "content" in row)
    fields = {label: _labels(f) or _as_shown(f) or _empty(f) for label, f in _fields(modal).items()}
    return "\n".join([modal["title"], *notes]), fields


def fill(modal: Component, answers: dict[str, str], folder: Path) -> dict[str, Any]:
    """Return the value of every field. Those without an answer stay as they are shown."""
    fields = _fields(modal)
    values = {label: _as_shown(field) for label, field in fields.items()}
    for name, text in answers.items():
        if (label := next((label for label in fields if _same(label, name)), None)) is None:
            raise BadScript(f"the form has no field {name}; it has {', '.join(fields)}")
        values[label] = _answer(fields[label], label, text, folder)
    for label, field in fields.items():
        if field.get("required") and not values[label]:
            raise Unsendable(f"{label} needs an answer")
        if (most := field.get("max_length")) and len(values[label]) > most:
            raise Unsendable(f"{label} takes {most} characters at most")
    return {field["custom_id"]: values[label] for label, field in fields.items()}


def upload(folder: Path, path: str) -> tuple[str, bytes]:
    try:
        return Path(path).name, (folder / path).read_bytes()
    except OSError as error:
        raise BadScript(f"cannot read {path}: {error.strerror}") from None


def _answer(field: Component, label: str, text: str, folder: Path) -> Any:
    match Kind(field["type"]):
        case Kind.text_input:
            return text
        case Kind.file_upload:
            return upload(folder, text)
        case Kind.checkbox:
            if text.casefold() not in FLAGS:
                raise BadScript(f"{label} takes yes or no")
            return FLAGS[text.casefold()]
    chosen = choose(field, label, text)
    if len(chosen) > field.get("max_values", 1):
        raise BadScript(f"{label} takes one choice")
    return _as_sent(field, chosen)


def _as_shown(field: Component) -> Any:
    match Kind(field["type"]):
        case Kind.text_input:
            return field.get("value") or ""
        case Kind.checkbox:
            return bool(field.get("default"))
    return _as_sent(field, [o["value"] for o in field.get("options", ()) if o.get("default")])


def _as_sent(field: Component, values: list[str]) -> Any:
    return next(iter(values), None) if Kind(field["type"]) is Kind.radio_group else values


def _empty(field: Component) -> object:
    return False if Kind(field["type"]) is Kind.checkbox else ""


def _fields(modal: Component) -> dict[str, Component]:
    return {row["label"]: row["component"] for row in modal["components"] if "component" in row}


def _menus(rows: list[Component]) -> list[Component]:
    return [item for row in rows for item in row["components"] if "placeholder" in item]


def _labels(menu: Component) -> list[str]:
    return [option["label"] for option in menu.get("options", ())]


def _same(label: str, typed: str) -> bool:
    return label.casefold() == typed.strip().casefold()
