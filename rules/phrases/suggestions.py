"""What to offer someone who is typing a term, or has mistyped one."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from rules import limits
from rules.phrases.terms import Slot, squash
from rules.text import listing, quoted

_NEAREST = 3
_EXAMPLES = 6
_ALL_NAMED = 12


def completions(slots: Iterable[Slot], start: str) -> list[str]:
    if not start:
        return [slot.samples[0] for slot in slots]
    found = [
        (not squash(sample).startswith(start), sample)
        for slot in slots
        for sample in slot.samples
        if start in squash(sample) or squash(slot.key).startswith(start)
    ]
    return [sample for _, sample in sorted(found, key=lambda pair: pair[0])]


def offered(phrases: Iterable[str]) -> list[str]:
    """Keep as many phrases as Discord shows, each once, and none that it would refuse."""
    fitting = (each for each in dict.fromkeys(phrases) if len(each) <= limits.SUGGESTION_LENGTH)
    return list(fitting)[: limits.SUGGESTIONS]


def unknown(term: str, slots: Collection[Slot]) -> str:
    """Say that a term is not known, with the nearest few that are."""
    if nearest := _nearest(term, slots):
        return f"I don't know {quoted(term)}. Did you mean {listing(map(quoted, nearest), 'or')}?"
    few = len(slots) <= _ALL_NAMED
    named = slots if few else sorted(slots, key=lambda slot: slot.term.rank)[:_EXAMPLES]
    keys = ", ".join(slot.key for slot in named)
    more = "" if few else ", and others that are suggested as you type"
    return f"I don't know {quoted(term)}. Here this game takes, with commas between: {keys}{more}."


def _nearest(term: str, slots: Iterable[Slot]) -> list[str]:
    spellings = {
        spelling.casefold(): spelling
        for slot in slots
        for spelling in (slot.key, *slot.term.aliases, *slot.choices.values(), *slot.term.words)
    }
    words = re.findall(r"[^\W\d_]+", term[:60].casefold())
    # The whole term may be mistyped, or only its key, or a comma may be missing.
    for attempt in filter(None, (" ".join(words), *words)):
        close = get_close_matches(attempt, spellings, _NEAREST, cutoff=0.72)
        longer = [word for word in spellings if len(attempt) > 2 and word.startswith(attempt)]
        if found := list(dict.fromkeys((*close, *longer)))[:_NEAREST]:
            return [spellings[word] for word in found]
    return []
