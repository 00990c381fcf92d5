"""What a command shows when it is given no phrase."""

from itertools import groupby

from rules.phrases.terms import Slot
from rules.phrases.vocabulary import Vocabulary
from rules.service.answers import Card
from rules.text import strong


def form_card(title: str, vocabulary: Vocabulary, *current: object, label: str = "Now") -> Card:
    now = [f"{strong(label)}: {vocabulary.describe(*current) or 'nothing set'}", ""]
    slots = vocabulary.slots.values()
    # What every term takes is said once.
    shared = {slot.takes for slot in slots} if len(slots) > 1 else set()
    each = f" Each takes {shared.pop()}." if len(shared) == 1 else ""
    lines = [*(now if current else []), f"Put commas between terms.{each}"]
    for (takes, meaning), alike in groupby(slots, key=lambda slot: (_takes(slot), slot.term.help)):
        keys = strong(", ".join(slot.key for slot in alike))
        lines.append(f"{keys} ({takes}): {meaning}" if takes and not each else f"{keys}: {meaning}")
    return Card(title, lines)


def _takes(slot: Slot) -> str:
    return "" if slot.is_flag else slot.takes.removeprefix("a whole number from ")
