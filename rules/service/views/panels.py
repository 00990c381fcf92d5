"""Panels: a vocabulary's present values, menus for the common choices, and forms for the rest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules.core.game import AnyGame
from rules.core.state import Member, Public
from rules.phrases import forms
from rules.phrases.terms import Slot
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.service.actions.panels import OpenGroup, PickWhose, SetTerm, Topic
from rules.service.answers import Button, Card, Choice, Input, Menu
from rules.service.buttons import Moment
from rules.text import sentence, strong

# A message has five rows. The buttons take one, and the menu of groups another.
_COMMON_MENUS = 3


@dataclass(kw_only=True)
class Subject:
    """What a panel is about, as far as its reader may see and set it."""

    party_id: int
    topic: Topic
    title: str
    vocabulary: Vocabulary
    public: Public[Any]
    current: Changes
    # Those of the vocabulary's models whose terms the reader may set.
    models: Collection[type]
    # Those whose forms must also ask whom they are for.
    asks_whom: Collection[type] = ()
    member: Member | None = None
    # Everyone for whom the reader may act.
    members: Sequence[Member] = ()
    lines: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    secret: bool = False

    @property
    def whom(self) -> int:
        return self.member.id if self.member else 0

    @cached_property
    def layout(self) -> forms.Panel:
        return forms.panel(self.vocabulary, self.current, self.public, self.models, self.asks_whom)


def panel_card(subject: Subject, notes: Sequence[str] = ()) -> Card:
    """`notes` lead the card, and say what has just changed."""
    button, layout = Moment(subject.party_id).button, subject.layout
    topic, whom = subject.topic, subject.whom
    card = Card(subject.title, [*notes, *[""] * bool(notes), *subject.lines], secret=subject.secret)
    others = any(member is not subject.member for member in subject.members)
    ticks = [term for term in layout.menus if term.kind == "tick"]
    picks = [term for term in layout.menus if term.kind == "choice"][: _COMMON_MENUS - others]
    if topic != "stats" and (ticks or picks):
        card.lines += [
            "",
            *(f"{strong(t.label)} is {t.value}. When it is on: {t.hint}" for t in ticks),
        ]
        card.lines += [f"{strong(term.label)} · {term.hint}" for term in picks]
    for term in ticks:
        other = "off" if term.value == "on" else "on"
        flip = SetTerm(topic, whom, term.name, other)
        card.buttons.append(button(f"Switch {term.label} {other}", flip))
    for term in picks:
        # With a default, Discord would show that in place of the menu's name.
        choices = [
            Choice(label, value, "As it is now" if value in term.picked else "")
            for value, label in term.options
        ]
        card.menus.append(Menu(button(term.label, SetTerm(topic, whom, term.name)), choices))
    pages = [page for page in layout.pages if not set(page.fields) <= {*ticks, *picks}]
    if groups := [Choice(page.title, page.key, page.summary) for page in pages]:
        card.menus.append(Menu(button("Change", OpenGroup(topic, whom)), groups))
    if others:
        whose = button("Character", PickWhose(topic))
        card.menus.append(Menu(whose, member_choices(subject.members[: forms.CHOICES])))
        if len(subject.members) > forms.CHOICES:
            card.lines.append("For someone whom the menu leaves out, use the character option.")
    card.buttons += subject.buttons
    return card


def adjusting(game: AnyGame, *, personal: bool) -> OpenGroup:
    """Lead straight to the first form of adjustments: for members, or for the party's stores."""
    phrases = game.phrases
    slots = sorted(phrases.adjustments.slots.values(), key=lambda slot: slot.term.rank)
    first = next(s for s in slots if (s.model is phrases.member_adjustments) == personal)
    return OpenGroup("adjustments", page=forms.page_key(first.term.group, 1))


def around(choices: list[Choice], at: int) -> list[Choice]:
    """A menu holds only so many. Picking one near its end brings the next ones into it."""
    first = max(0, min(at - forms.CHOICES // 2, len(choices) - forms.CHOICES))
    return choices[first : first + forms.CHOICES]


def member_choices(members: Sequence[Member]) -> list[Choice]:
    return [Choice(m.name, str(m.id), "NPC" if m.npc else "") for m in members]


def sheet_by_group(vocabulary: Vocabulary, current: Changes, public: Public[Any]) -> list[str]:
    """Give a line to each group of stats in which something is set, as a sheet would."""
    lines = []
    for group, slots in _groups(vocabulary, current, public).items():
        if text := vocabulary.show_set({slot.name: current[slot.name] for slot in slots}):
            lines.append(f"{strong(sentence(group))}: {text.removeprefix(f'{sentence(group)} ')}")
    return lines


def settings_by_group(vocabulary: Vocabulary, current: Changes, public: Public[Any]) -> list[str]:
    """Give a line to each group in which something is set, under the names that its form uses."""
    lines = []
    for slots in _groups(vocabulary, current, public).values():
        fields = (
            forms.field(s, current) for s in slots if vocabulary.show_set({s.name: current[s.name]})
        )
        if text := " · ".join(f"{each.label}: {strong(each.value)}" for each in fields):
            lines.append(text)
    return lines


def _groups(vocabulary: Vocabulary, current: Changes, public: Public[Any]) -> dict[str, list[Slot]]:
    groups: dict[str, list[Slot]] = {}
    for slot in forms.applying(vocabulary, public):
        if slot.name in current:
            groups.setdefault(slot.term.group or "More", []).append(slot)
    return groups


def input_of(term: forms.Field) -> Input:
    choices = [Choice(label, value) for value, label in term.options]
    plain = Input(term.name, term.label, hint=term.hint)
    match term.kind:
        case "text":
            return replace(plain, value=term.value, placeholder=term.placeholder)
        case "tick":
            return replace(plain, kind="tick", value=term.value == "on")
        case "choice":
            return replace(plain, kind="choice", value=term.picked, choices=choices)
        case "several":
            return replace(plain, kind="choices", value=term.picked, choices=choices)
