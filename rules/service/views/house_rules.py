"""The cards and forms of /party rules."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

from rules import limits
from rules.core.house import House
from rules.core.numbers import Number, numbers_in
from rules.core.rulebook import Rules
from rules.core.state import Public
from rules.errors import Refusal
from rules.phrases.forms import LABEL_LENGTH, PAGE_FIELDS, fitted
from rules.service.actions.house import (
    ChangeNumbers,
    ChangeTerrain,
    DownloadHouseRules,
    NewTerrain,
    OpenChapter,
    ShowHouseRules,
)
from rules.service.answers import Card, Choice, Form, Input, Menu
from rules.service.buttons import Moment
from rules.text import sentence, strong

# What a phone shows with a little scrolling.
_CHAPTER_NUMBERS = 60
_LISTED = 40
_GONE = "Those numbers are no longer in the rules. Use /party rules again."


class Chapter(NamedTuple):
    title: str
    forms: list[Sequence[Number]]

    @property
    def numbers(self) -> list[Number]:
        return [number for form in self.forms for number in form]


@cache
def chapters(book: Rules) -> list[Chapter]:
    found = []
    for title, numbers in groupby(numbers_in(book).values(), key=lambda number: number.chapter):
        parts = _evenly(list(numbers), _CHAPTER_NUMBERS)
        for nth, part in enumerate(parts, 1):
            which = f" ({nth} of {len(parts)})" * (len(parts) > 1)
            found.append(Chapter(title + which, _evenly(part, PAGE_FIELDS)))
    return found


def _evenly(numbers: Sequence[Number], most: int) -> list[Sequence[Number]]:
    size = ceil(len(numbers) / ceil(len(numbers) / most))
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def form_at(book: Rules, path: str) -> tuple[Chapter, Sequence[Number]]:
    for chapter in chapters(book):
        for form in chapter.forms:
            if form[0].path == path:
                return chapter, form
    raise Refusal(_GONE)


def changes(book: Rules, old: House, new: House) -> list[str]:
    """Word how one set of rules differs from another."""
    lines = []
    for path, number in numbers_in(book).items():
        before, after = (house.numbers.get(path, number.text) for house in (old, new))
        if before != after:
            back = ", as in the text" * (after == number.text)
            lines.append(f"{number.name}: {number.show(before)} → {number.show(after)}{back}")
    for name in old.terrains | new.terrains:
        if name not in new.terrains:
            lines.append(f"{name} is no longer a terrain (it was {old.terrains[name]})")
        elif new.terrains[name] != old.terrains.get(name):
            lines.append(f"{name} = {new.terrains[name]}")
    return _bulleted(lines)


def _bulleted(lines: list[str]) -> list[str]:
    more = [f"…and {len(lines) - _LISTED} more. The file from /party rules has every rule."]
    return [f"• {sentence(line)}" for line in lines[:_LISTED]] + more * (len(lines) > _LISTED)


def _differences(book: Rules, house: House) -> Iterator[str]:
    for path, number in numbers_in(book).items():
        if path in house.numbers:
            yield number.beside_the_text(house.numbers[path])
    yield from (f"{name} = {terms}" for name, terms in house.terrains.items())


def rules_card(party_id: int, title: str, public: Public[Any], start: str) -> Card:
    """Show anyone what differs from the text."""
    lines = _bulleted(list(_differences(public.TEXT, public.house)))
    lines = lines or [f"This party has none: every number is as in the text of {title}."]
    if public.next_house:
        lines += [
            "",
            strong(sentence(start)),
            *changes(public.TEXT, public.house, public.next_house),
        ]
    download = Moment(party_id).button("Download", DownloadHouseRules())
    return Card("House rules", lines, [download])


def rating_lines(ratings: Mapping[str, str]) -> list[str]:
    return [f"🔒 {sentence(name)} also has: {terms}" for name, terms in ratings.items()]


def add_controls(card: Card, party_id: int, book: Rules, house: House) -> None:
    button = Moment(party_id).button
    card.lines += [
        "",
        "Pick a chapter to change its numbers, or type them after /party rules set: with commas "
        "between. “default” after a name puts it back, and “reset all” puts back everything.",
    ]
    choices = [
        Choice(chapter.title, chapter.numbers[0].path, _summary(chapter.numbers))
        for chapter in chapters(book)
    ]
    terrains = [Choice(sentence(name), name, fitted(t)) for name, t in house.terrains.items()]
    card.menus += [
        Menu(button("Chapter", OpenChapter()), choices),
        Menu(button("Change a terrain", ChangeTerrain()), terrains),
    ]
    card.buttons.insert(0, button("New terrain", NewTerrain()))


def chapter_card(party_id: int, chapter: Chapter, house: House) -> Card:
    button, values = Moment(party_id).button, house.numbers
    lines = [
        strong(sentence(number.beside_the_text(values[number.path])))
        if number.path in values
        else f"{sentence(number.name)} {number.show(number.text)}"
        for number in chapter.numbers
    ]
    choices = [
        Choice(fitted(sentence(form[0].name)), form[0].path, _summary(form[1:], "With "))
        for form in chapter.forms
    ]
    card = Card(f"House rules · {chapter.title}", lines, [button("Back", ShowHouseRules())])
    card.menus.append(Menu(button("Change", ChangeNumbers()), choices))
    return card


def _summary(numbers: Sequence[Number], lead: str = "") -> str:
    names = ", ".join(number.name for number in numbers)
    return fitted(sentence(lead + names)) if names else ""


def number_inputs(form: Sequence[Number], house: House) -> list[Input]:
    return [
        Input(
            f"n{nth}",
            # The end of a long name is what tells it from its neighbours.
            sentence(number.name)
            if len(number.name) <= LABEL_LENGTH
            else "…" + number.name[1 - LABEL_LENGTH :],
            hint=f"{sentence(number.takes)}. Left empty, it is {number.show(number.text)}.",
            value=number.show(house.numbers.get(number.path, number.text)),
            length=20,
        )
        for nth, number in enumerate(form)
    ]


def terrain_form(party_id: int, name: str, terms: str) -> Form:
    """With no name, ask for a new terrain."""
    hint = "The land that it is like, then any land terms, such as: forest, speed 40%"
    described = Input(
        "terms", "Land", "paragraph", hint, terms, required=True, length=limits.TERRAIN_LENGTH
    )
    if name:
        removal = Input("remove", "Remove this terrain", "tick")
        button = Moment(party_id).button(sentence(name), ChangeTerrain(name))
        return Form(button, [described, removal])
    hint = "What routes, maps and cards call it, such as: shroom forest"
    named = Input("name", "Name", hint=hint, required=True, length=limits.TERRAIN_NAME_LENGTH)
    return Form(Moment(party_id).button("New terrain", NewTerrain()), [named, described])
