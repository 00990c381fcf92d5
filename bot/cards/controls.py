"""Buttons, menus and forms as Discord's components.

The client answers each from its id, so discord.py keeps none of them and they outlive a restart.
"""

import logging
from collections.abc import Sequence
from typing import Any, TypeVar

import discord
from discord import ui

from bot.cards.markup import markdown, plain
from bot.channels import PLAYABLE
from rules.phrases.forms import CHOICES, LABEL_LENGTH, TICKS
from rules.service.actions import ACTIONS
from rules.service.answers import Button, Choice, Form, Input, Menu
from rules.service.buttons import write_id
from rules.text import cut

log = logging.getLogger(__name__)

T = TypeVar("T")

_ROWS, _ACROSS = 5, 5
# A fifth button wraps on a phone, and is left alone on its line.
_ACROSS_A_PHONE = 4
_BUTTON_LABEL, _SHORT_TEXT, _LONG_TEXT = 80, 100, 4_000


def view_of(buttons: Sequence[Button], menus: Sequence[Menu]) -> ui.View | None:
    """Fit buttons and then menus into five rows. Discord refuses an id that comes twice."""
    menus = [menu for menu in menus if menu.choices or menu.kind != "choice"]
    menus = _at_most(_ROWS - bool(buttons), menus)
    buttons = list({write_id(button): button for button in buttons}.values())
    rows = _ROWS - len(menus)
    across = _ACROSS_A_PHONE if len(buttons) <= rows * _ACROSS_A_PHONE else _ACROSS
    items = [_button(b, n // across) for n, b in enumerate(_at_most(rows * across, buttons))]
    items += map(_menu, menus)
    if not items:
        return None
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=_cut(form.button.label, LABEL_LENGTH), custom_id=write_id(form.button))
    if form.note and len(form.inputs) < _ROWS:
        modal.add_item(ui.TextDisplay(markdown(form.note)))
    for field in form.inputs:
        label, hint = _cut(field.label, LABEL_LENGTH), _cut(field.hint) or None
        modal.add_item(ui.Label(text=label, description=hint, component=_input(field)))
    modal.stop()
    return modal


def _button(button: Button, row: int) -> ui.Item[Any]:
    style = discord.ButtonStyle[ACTIONS[button.action].style]
    label = _cut(button.label, _BUTTON_LABEL)
    return ui.Button(label=label, style=style, custom_id=write_id(button), row=row)


def _menu(menu: Menu) -> ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": write_id(menu.button),
        "placeholder": _cut(menu.button.label),
    }
    if menu.kind == "user":
        return ui.UserSelect(**common, max_values=menu.most)
    if menu.kind == "channel":
        return ui.ChannelSelect(**common, channel_types=[discord.ChannelType.text])
    if menu.kind == "venue":
        return ui.ChannelSelect(**common, channel_types=list(PLAYABLE))
    options = _options(discord.SelectOption, menu.choices)
    return ui.Select(**common, options=options, max_values=min(menu.most, len(options)))


def _input(field: Input) -> ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.key, "required": field.required}
    match field.kind:
        case "text" | "paragraph":
            length = min(field.length, _LONG_TEXT)
            style = discord.TextStyle["short" if field.kind == "text" else "paragraph"]
            value = "".join(field.values)[:length] or None
            common["placeholder"] = _cut(field.placeholder) or None
            return ui.TextInput(**common, style=style, default=value, max_length=length)
        case "tick":
            return ui.Checkbox(custom_id=field.key, default=bool(field.values))
        case "file":
            return ui.FileUpload(**common)
    choices = [choice._replace(default=choice.value in field.values) for choice in field.choices]
    if field.kind == "choice" and 2 <= len(choices) <= TICKS:
        return ui.RadioGroup(**common, options=_options(discord.RadioGroupOption, choices))
    common["min_values"] = int(field.required)
    common["max_values"] = min(len(choices), CHOICES) if field.kind == "choices" else 1
    if field.kind == "choices" and len(choices) <= TICKS:
        return ui.CheckboxGroup(**common, options=_options(discord.CheckboxGroupOption, choices))
    return ui.Select(**common, options=_options(discord.SelectOption, choices))


def _options(kind: type[Any], choices: Sequence[Choice]) -> list[Any]:
    return [
        kind(
            label=_cut(choice.label),
            value=choice.value,
            description=_cut(choice.description) or None,
            default=choice.default,
        )
        for choice in _at_most(CHOICES, choices)
    ]


def _at_most(room: int, controls: Sequence[T]) -> list[T]:
    """Views must keep within Discord's limits. If one does not, its card is still worth sending."""
    if len(controls) > room:
        fault = OverflowError(f"{len(controls)} of {type(controls[0]).__name__}, and {room} fit")
        log.error("A card has lost some of its controls", exc_info=fault)
    return list(controls[:room])


def _cut(text: str, room: int = _SHORT_TEXT) -> str:
    return cut(plain(text), room)
